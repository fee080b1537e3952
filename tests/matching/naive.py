"""A matcher that is too slow to use and too plain to be wrong: every relation is tried on every pair of nodes.

It shares nothing with the real one but `Tree` and the table of Collins's heads. Its patterns print themselves.
"""

import re
from dataclasses import dataclass, field
from functools import cache

from masc_dsl import Forest


class Shape:
    """One of a sentence's two trees."""

    def __init__(self, tree, on):
        self.tree, self.on = tree, on
        self.parent = list(tree.parents) if on == "tree" else [word.head for word in tree.words]
        self.nodes = range(len(self.parent))
        self.children = [[child for child in self.nodes if self.parent[child] == node] for node in self.nodes]
        self.above = [list(self._ancestors(node)) for node in self.nodes]
        self.under = [[other for other in self.nodes if node in (other, *self.above[other])] for node in self.nodes]
        self.leaves = [[other for other in under if not self.children[other]] for under in self.under]
        self.head_child = Forest.of([tree]).head_child.tolist() if on == "tree" else None

    def _ancestors(self, node):
        while (node := self.parent[node]) >= 0:
            yield node

    def head_word(self, node):
        """The phrase's word that stands highest among the dependencies."""
        if self.on == "deps":
            return node
        depths = shape_of(self.tree, "deps").above
        return min((self.leaves[0].index(leaf) for leaf in self.leaves[node]), key=lambda word: len(depths[word]))

    def value(self, node, attribute):
        if attribute in ("label", "category"):
            label = self.tree.labels[node]
            return label if attribute == "label" else label.split("-")[0]
        index = self.head_word(node)
        word = self.tree.words[index]
        features = dict(pair.split("=") for pair in word.morph.split("|") if pair)
        length = len((self.leaves if self.on == "tree" else self.under)[node])
        values = {"word": word.text, "tag": word.tag, "lemma": word.lemma, "Number": features.get("Number")}
        return str((values | {"idx": index + 1, "length": length, "depth": len(self.above[node])})[attribute] or "0")


shape_of = cache(Shape)


def nth(items, number):
    return items[number - 1 if number > 0 else number] if abs(number) <= len(items) else None


def child(number):
    return lambda s, a, b: nth(s.children[a], number) == b


def leaf(number):
    return lambda s, a, b: nth(s.leaves[a], number) == b


def flipped(holds):
    return lambda s, a, b: holds(s, b, a)


def repeated(step, passes=lambda s, node: True):
    def holds(s, a, b):
        return step(s, a, b) or any(step(s, a, via) and passes(s, via) and holds(s, via, b) for via in s.nodes)

    return cache(holds)


def parent_of(s, a, b):
    return s.parent[b] == a


def dominates(s, a, b):
    return a in s.above[b]


def only_child(s, a, b):
    return s.children[a] == [b]


def headed_by(s, a, b):
    return s.head_child[a] == b


def later_sister(s, a, b):
    return s.parent[a] == s.parent[b] >= 0 and a < b


def next_sister(s, a, b):
    return later_sister(s, a, b) and not any(a < other < b for other in s.children[s.parent[a]])


def precedes(s, a, b):
    return s.leaves[a][-1] < s.leaves[b][0]


def adjoins(s, a, b):
    return s.leaves[0].index(s.leaves[a][-1]) + 1 == s.leaves[0].index(s.leaves[b][0])


def opens_previous(s, a, b):
    """Tregex's `,+` steps to the largest phrase that ends just before, and to all that begins it."""
    largest = next((node for node in s.nodes if adjoins(s, node, a)), None)
    return largest is not None and b in s.under[largest] and s.leaves[b][0] == s.leaves[largest][0]


def with_flipped(relations):
    return {
        symbol: each
        for (forwards, backwards), holds in relations.items()
        for symbol, each in ((forwards, holds), (backwards, flipped(holds)))
    }


ANYWHERE = {"==": lambda s, a, b: a == b, ":": lambda s, a, b: True}
TREGEX = ANYWHERE | {
    **with_flipped(
        {
            ("<", ">"): parent_of,
            ("<<", ">>"): dominates,
            ("<,", ">,"): child(1),
            ("<-", ">-"): child(-1),
            ("<`", ">`"): child(-1),
            ("<2", ">2"): child(2),
            ("<-3", ">-3"): child(-3),
            ("<:", ">:"): only_child,
            ("<<,", ">>,"): repeated(child(1)),
            ("<<-", ">>-"): repeated(child(-1)),
            ("<<`", ">>`"): repeated(child(-1)),
            ("<<:", ">>:"): repeated(only_child),
            ("<#", ">#"): headed_by,
            ("<<#", ">>#"): repeated(headed_by),
            ("$+", "$-"): next_sister,
            ("$.", "$,"): next_sister,
            ("$++", "$--"): later_sister,
            ("$..", "$,,"): later_sister,
            (".", ","): adjoins,
            ("..", ",,"): precedes,
        }
    ),
    "$": lambda s, a, b: later_sister(s, a, b) or later_sister(s, b, a),
    "<=": lambda s, a, b: a == b or parent_of(s, a, b),
    "<<<": lambda s, a, b: a != b and b in s.leaves[a],
    "<<<1": leaf(1),
    "<<<-2": leaf(-2),
}
CHAINS = {"<+": parent_of, ">+": flipped(parent_of), ".+": adjoins, ",+": opens_previous}
SEMGREX_ORDER = with_flipped(
    {
        ("$+", "$-"): lambda s, a, b: later_sister(s, a, b) and a + 1 == b,
        ("$++", "$--"): later_sister,
        (".", "-"): lambda s, a, b: a + 1 == b,
        ("..", "--"): lambda s, a, b: a < b,
    }
) | {"==": ANYWHERE["=="]}
SEMGREX_EDGES = {
    **with_flipped({(">", "<"): parent_of, (">>", "<<"): dominates}),
    **with_flipped({("2,3>>", "2,3<<"): lambda s, a, b: a in s.above[b][1:3]}),
    **with_flipped({(">++", "<--"): lambda s, a, b: parent_of(s, a, b) and a < b}),
    **with_flipped({(">--", "<++"): lambda s, a, b: parent_of(s, a, b) and a > b}),
    "<>": lambda s, a, b: parent_of(s, a, b) or parent_of(s, b, a),
}
RELATIONS = {"tree": TREGEX, "deps": ANYWHERE | SEMGREX_ORDER | SEMGREX_EDGES}


def bind(names, name, value):
    """The names with one more, or None if it is bound to something else."""
    if names is None or not name:
        return names
    return names | {name: value} if names.get(name, value) == value else None


@dataclass(frozen=True)
class Is:
    """A test of one attribute: a value, some with bars between, a /regex/, or >number."""

    attribute: str
    wanted: str
    negated: bool = False

    def holds(self, s, node):
        value = s.value(node, self.attribute)
        if self.wanted.startswith("/"):
            test = re.search if self.attribute in ("label", "category") else re.fullmatch
            found = value != "0" and bool(test(self.wanted[1:-1], value))
        elif self.attribute == "Number":
            found = self.wanted in value.split(",")
        else:
            found = int(value) > int(self.wanted[1:]) if self.wanted[0] == ">" else value in self.wanted.split("|")
        return found != self.negated

    def __str__(self):
        return f"{self.attribute}{'!' * self.negated}:{self.wanted}"


@dataclass(frozen=True)
class Node:
    on: str
    label: Is | None = None
    tests: tuple = ()
    negated: bool = False
    name: str = ""
    same_as: str = ""
    labelled_as: str = ""
    variable: str = ""  # takes the first letter of the label
    whole_label: bool = False  # or all of it
    constraint: object = None

    def fits(self, s, node):
        return all(test.holds(s, node) for test in filter(None, (self.label, *self.tests))) != self.negated

    def ways(self, s, node, names):
        if self.same_as:
            fits = names.get(("tree", self.same_as)) == node
        elif self.labelled_as:
            other = names.get(("tree", self.labelled_as))
            fits = other is not None and s.value(other, "label") == s.value(node, "label")
        else:
            fits = self.fits(s, node)
        if self.variable:
            names = bind(names, ("variable", self.variable), s.value(node, "label")[: None if self.whole_label else 1])
        if self.name:
            names = bind(bind(names, (self.on, self.name), node), ("deps", self.name), s.head_word(node))
        if fits and names is not None:
            yield from self.constraint.ways(s, node, names) if self.constraint else [names]

    def __str__(self):
        braces = "{" + ";".join(map(str, self.tests)) + "}"
        if self.same_as or self.labelled_as or self.variable:
            text = self.variable and f"{'__#0' if self.whole_label else '/^(.)/#1'}%{self.variable}"
            text = text or (f"={self.same_as}" if self.same_as else f"~{self.labelled_as}")
        elif self.on == "tree":
            text = "@" * (self.label.attribute == "category") + self.label.wanted if self.label else "__"
            text += braces * bool(self.tests)
        else:
            text = braces
        text = "!" * self.negated + text + f"={self.name}" * bool(self.name)
        return f"({text} {self.constraint})" if self.constraint else text


@dataclass(frozen=True)
class Relation:
    symbol: str
    target: Node
    via: Node | None = None
    label: str = ""
    variable: str = ""
    edge: str = ""
    _chain: dict = field(default_factory=dict, compare=False)

    def ways(self, s, node, names):
        if self.via:
            holds = self._chain.setdefault("holds", repeated(CHAINS[self.symbol], self.via.fits))
        else:
            holds = RELATIONS[s.on][self.symbol]
        for other in s.nodes:
            if holds(s, node, other) and (bound := self._over_edge(s, node, other, names)) is not None:
                yield from self.target.ways(s, other, bound)

    def _over_edge(self, s, source, target, names):
        """The dependency that counts is the one at the target's end of the path."""
        if not (self.label or self.variable or self.edge):
            return names
        lower = (
            target
            if source in s.above[target]
            else next(a for a in (source, *s.above[source]) if s.parent[a] == target)
        )
        label = s.tree.words[lower].dep
        if self.label and not re.fullmatch(self.label.strip("/"), label):
            return None
        return bind(
            bind(names, self.variable and ("variable", self.variable), label), self.edge and ("edge", self.edge), lower
        )

    def __str__(self):
        names = f"~{self.variable}" * bool(self.variable) + f"={self.edge}" * bool(self.edge)
        return f"{self.symbol}{f'({self.via})' if self.via else self.label}{names} {self.target}"


@dataclass(frozen=True)
class Group:
    """Relations under `&`, `|`, `!` or `?`."""

    operator: str
    parts: tuple

    def ways(self, s, node, names):
        if self.operator == "|":
            return [way for part in self.parts for way in part.ways(s, node, names)]
        found = [names]
        for part in self.parts:
            found = distinct(way for earlier in found for way in part.ways(s, node, earlier))
        return {"&": found, "!": [] if found else [names], "?": found or [names]}[self.operator]

    def __str__(self):
        inside = (" | " if self.operator == "|" else " ").join(map(str, self.parts))
        return f"{self.operator * (self.operator in '!?')}[{inside}]"


def distinct(ways):
    return list({frozenset(way.items()): way for way in ways}.values())


def anywhere(clause, tree, names):
    s = shape_of(tree, clause.on)
    return [way for node in s.nodes for way in clause.ways(s, node, names)]


def find(pattern, trees):
    """Each tree's number, root and names, as `Match` has them."""
    first = int(pattern.on == "deps")
    return {
        (number, node + first, frozenset((name, at + first) for (kind, name), at in way.items() if kind == pattern.on))
        for number, s in enumerate(shape_of(tree, pattern.on) for tree in trees)
        for node in s.nodes
        for way in pattern.ways(s, node, {})
    }


def join(clauses, unless, trees):
    """Each tree's number, with what the names stand for in either tree."""
    found = set()
    for number, tree in enumerate(trees):
        ways = [{}]
        for clause in clauses:
            ways = distinct(way for earlier in ways for way in anywhere(clause, tree, earlier))
        for way in ways:
            if not any(anywhere(clause, tree, way) for clause in unless):
                found.add((number, frozenset(item for item in way.items() if item[0][0] in ("tree", "deps"))))
    return found
