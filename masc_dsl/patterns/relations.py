"""Every relation of Tregex and of Semgrex: what it means, and the path that it follows.

A relation is one entry in `_TREGEX` or `_SEMGREX`. The matcher, `explain` and the editor's help all read it there.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from masc_dsl.patterns.form import On
from masc_dsl.patterns.paths import (
    Chain,
    Either,
    NodeSet,
    Path,
    Reverse,
    Reversible,
    Same,
    Sisters,
    Step,
    Stretch,
    Walk,
)
from masc_dsl.trees.columns import Ints, Mask, chain_ends, follow
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.graphs import Graph


class Arguments(NamedTuple):
    """What is written with a relation. `nodes` are those that a chain may pass, or that bear the label."""

    numbers: tuple[int, ...]
    nodes: NodeSet | None


Route = Callable[[Forest, Arguments], Path]
ReversibleRoute = Callable[[Forest, Arguments], Reversible]
Order = Callable[[Graph, Ints, Ints], tuple[Ints, ...]]  # for pairs of source and target, keys to sort the targets by


def _forwards(_graph: Graph, _sources: Ints, targets: Ints) -> tuple[Ints, ...]:
    return (targets,)


def _backwards(_graph: Graph, _sources: Ints, targets: Ints) -> tuple[Ints, ...]:
    return (-targets,)


def _upwards(graph: Graph, _sources: Ints, targets: Ints) -> tuple[Ints, ...]:
    return (-graph.depth[targets],)


def _outermost_first(graph: Graph, sources: Ints, targets: Ints) -> tuple[Ints, ...]:
    """By the sister of an ancestor that holds the target: the highest, and then the nearest."""
    mine, theirs = sources, targets
    while (apart := graph.parent[mine] != graph.parent[theirs]).any():
        lead = graph.depth[mine] - graph.depth[theirs]
        mine = np.where(apart & (lead >= 0), graph.parent[mine], mine)
        theirs = np.where(apart & (lead <= 0), graph.parent[theirs], theirs)
    return graph.depth[theirs], abs(theirs - mine), targets


class RelationKind(NamedTuple):
    help: str  # of `A relation B`
    route: Route
    label: Literal["target", "path"] | None = None  # whether it takes a dependency label, and what that tests
    order: Order = _forwards  # in which Tregex or Semgrex meets the candidates, of which `?` binds the first
    similar: str = ""  # the wider or opposite relations that `explain` tries when this one fails
    reads_heads: bool = True  # false for a relation of word order, which holds in a file without heads too

    @property
    def runs_backwards(self) -> bool:
        """Whether its candidates are met from the last in preorder to the first."""
        return self.order in (_backwards, _upwards)


def graph_of(forest: Forest, on: On) -> Graph:
    return forest.phrases if on == "tree" else forest.deps


def same_tree(source: Graph, target: Graph) -> Path:
    """To every node of the sentence, in the same tree or in the other."""
    return Stretch(lambda nodes: (target.starts[source.tree[nodes]], target.starts[source.tree[nodes] + 1]))


def _reverse(route: ReversibleRoute) -> Route:
    return lambda forest, given: Reverse(route(forest, given))


def _step(column: str) -> ReversibleRoute:
    return lambda forest, _: Step(getattr(forest.phrases, column))


def _walk(column: str) -> ReversibleRoute:
    return lambda forest, _: Walk(getattr(forest.phrases, column))


def _chain(route: Route) -> Route:
    return lambda forest, given: Chain(route(forest, given), given.nodes) if given.nodes else route(forest, given)


def _either(first: Route, second: Route) -> Route:
    return lambda forest, given: Either(first(forest, given), second(forest, given))


def _sisters(on: On, side: int) -> Route:
    return lambda forest, _: Sisters(graph_of(forest, on).parent, side)


def _same(_forest: Forest, _: Arguments) -> Path:
    return Same()


def _descendants(forest: Forest, _: Arguments, only: Mask | None = None) -> Reversible:
    return Stretch(lambda nodes: (nodes + 1, forest.phrases.end[nodes]), only)


def _leaves(forest: Forest, given: Arguments) -> Path:
    return _descendants(forest, given, forest.phrases.is_leaf)


def _later(forest: Forest, _: Arguments) -> Reversible:
    phrases = forest.phrases
    return Stretch(lambda nodes: (phrases.end[nodes], phrases.starts[phrases.tree[nodes] + 1]))


def _next(forest: Forest, _: Arguments) -> Reversible:
    """The nodes that begin at the next word are consecutive, down to that word's leaf."""
    phrases = forest.phrases

    def bounds(nodes: Ints) -> tuple[Ints, Ints]:
        after = phrases.end[nodes]
        goes_on = (after < phrases.size) & (phrases.parent.take(after, mode="clip") >= 0)
        return after, np.where(goes_on, np.append(phrases.leaves, 0)[phrases.last_word[nodes] + 1] + 1, after)

    return Stretch(bounds)


def _opening_of_previous(forest: Forest, _: Arguments) -> Path:
    """The largest phrase that ends just before, and its leftmost descendants: what Tregex's `,+` steps to."""
    phrases = forest.phrases

    def largest_before() -> Ints:
        return phrases.previous_sister[chain_ends(np.where(phrases.previous_sister < 0, phrases.parent, -1))]

    def bounds(nodes: Ints) -> tuple[Ints, Ints]:
        before = forest.remember("largest before", largest_before)[nodes]
        return before, np.where(before < 0, -1, np.append(phrases.leaves, 0)[phrases.first_word[before]] + 1)

    return Stretch(bounds)


def _head(forest: Forest, _: Arguments) -> Reversible:
    return Step(forest.head_child)


def _heads(forest: Forest, _: Arguments) -> Reversible:
    return Walk(forest.head_child)


def _nth_child(forest: Forest, given: Arguments) -> Reversible:
    phrases, (position,) = forest.phrases, given.numbers

    def children() -> Ints:
        child = phrases.first_child if position > 0 else phrases.last_child
        for _ in range(abs(position) - 1):
            child = follow(phrases.next_sister if position > 0 else phrases.previous_sister, child)
            if child.max() < 0:
                break
        return child

    return Step(forest.remember(("child", position), children))


def _nth_leaf(forest: Forest, given: Arguments) -> Path:
    phrases, (position,) = forest.phrases, given.numbers
    word = phrases.first_word + position - 1 if position > 0 else phrases.last_word + position + 1
    return Step(follow(phrases.leaves, np.where(phrases.length >= abs(position), word, -1)))


def _governor(side: int = 0) -> ReversibleRoute:
    """To the governor, wherever it is or only on one side."""

    def route(forest: Forest, given: Arguments) -> Reversible:
        deps = forest.deps
        step = np.where((deps.parent - deps.nodes) * side > 0, deps.parent, -1) if side else deps.parent
        return Step(np.where(given.nodes.mask[:-1], step, -1) if given.nodes else step)

    return route


def _governors(forest: Forest, given: Arguments) -> Reversible:
    fewest, most = (given.numbers[0], given.numbers[-1]) if given.numbers else (1, None)
    return Walk(forest.deps.parent, fewest, most, given.nodes.mask if given.nodes else None)


def _neighbour(side: int, sharing: str) -> Route:
    """To the next word on one side, if it has the same `tree` or the same `parent`."""

    def step(deps: Graph) -> Ints:
        shared, beside = getattr(deps, sharing), deps.nodes + side
        return np.where((np.append(shared, -1)[beside] == shared) & (shared >= 0), beside, -1)

    return lambda forest, _: Step(forest.remember((sharing, side), lambda: step(forest.deps)))


def _later_words(forest: Forest, _: Arguments) -> Reversible:
    deps = forest.deps
    return Stretch(lambda words: (words + 1, deps.starts[deps.tree[words] + 1]))


_children = _reverse(_step("parent"))
_TREGEX = {
    "<": RelationKind("A is the parent of B", _children, similar="<< >"),
    ">": RelationKind("A is a child of B", _step("parent"), similar=">> <"),
    "<<": RelationKind("A dominates B", _descendants, similar=">>"),
    ">>": RelationKind("A is dominated by B", _reverse(_descendants), order=_upwards, similar="<<"),
    "<,": RelationKind("B is the first child of A", _step("first_child"), similar="< <<"),
    ">,": RelationKind("A is the first child of B", _reverse(_step("first_child")), similar="> >>"),
    "<-": RelationKind("B is the last child of A", _step("last_child"), similar="< <<"),
    ">-": RelationKind("A is the last child of B", _reverse(_step("last_child")), similar="> >>"),
    "<i": RelationKind("B is child number i of A; -1 is the last", _nth_child, similar="< <<"),
    ">i": RelationKind("A is child number i of B; -1 is the last", _reverse(_nth_child), similar="> >>"),
    "<:": RelationKind("B is the only child of A", _step("only_child"), similar="< <<"),
    ">:": RelationKind("A is the only child of B", _reverse(_step("only_child")), similar="> >>"),
    "<<,": RelationKind("B is a leftmost descendant of A", _walk("first_child"), similar="<<"),
    ">>,": RelationKind(
        "A is a leftmost descendant of B", _reverse(_walk("first_child")), order=_upwards, similar=">>"
    ),
    "<<-": RelationKind("B is a rightmost descendant of A", _walk("last_child"), similar="<<"),
    ">>-": RelationKind(
        "A is a rightmost descendant of B", _reverse(_walk("last_child")), order=_upwards, similar=">>"
    ),
    "<<:": RelationKind("A dominates B through only children", _walk("only_child"), similar="<<"),
    ">>:": RelationKind(
        "B dominates A through only children", _reverse(_walk("only_child")), order=_upwards, similar=">>"
    ),
    "<<<": RelationKind("B is a leaf under A", _leaves),
    "<<<i": RelationKind("B is leaf number i under A; -1 is the last", _nth_leaf),
    "<#": RelationKind("B is the head child of A", _head, similar="< <<"),
    ">#": RelationKind("A is the head child of B", _reverse(_head), similar="> >>"),
    "<<#": RelationKind("B heads A, at any depth", _heads, similar="<<"),
    ">>#": RelationKind("A heads B, at any depth", _reverse(_heads), order=_upwards, similar=">>"),
    "$": RelationKind("A is a sister of B", _either(_sisters("tree", 1), _sisters("tree", -1))),
    "$+": RelationKind("B is the next sister of A", _step("next_sister"), similar="$++ $- ."),
    "$-": RelationKind("B is the sister just before A", _step("previous_sister"), similar="$-- $+ ,"),
    "$++": RelationKind("B is a later sister of A", _sisters("tree", 1), order=_backwards, similar="$-- .."),
    "$--": RelationKind("B is an earlier sister of A", _sisters("tree", -1), similar="$++ ,,"),
    ".": RelationKind("B begins just after A ends", _next, similar=".."),
    ",": RelationKind("B ends just before A begins", _reverse(_next), similar=",,"),
    "..": RelationKind("B begins after A ends", _later, order=_outermost_first),
    ",,": RelationKind("B ends before A begins", _reverse(_later), order=_outermost_first),
    "<+": RelationKind("A <+(C) B: A dominates B, with only C between them", _chain(_children), similar="<<"),
    ">+": RelationKind(
        "A >+(C) B: B dominates A, with only C between them", _chain(_step("parent")), order=_upwards, similar=">>"
    ),
    ".+": RelationKind("A .+(C) B: B follows A, with only C between them", _chain(_next)),
    ",+": RelationKind("A ,+(C) B: B precedes A, with only C between them", _chain(_opening_of_previous)),
    "==": RelationKind("A and B are the same node", _same),
    "<=": RelationKind("B is A itself or a child of A", _either(_same, _children)),
    ":": RelationKind("B is anywhere in the same tree", lambda forest, _: same_tree(forest.phrases, forest.phrases)),
}
SYNONYMS = {
    "<`": "<-",
    ">`": ">-",
    "<<`": "<<-",
    ">>`": ">>-",
    "$.": "$+",
    "$,": "$-",
    "$..": "$++",
    "$,,": "$--",
}
_SEMGREX = {
    ">": RelationKind("A is the governor of B", _reverse(_governor()), "target", similar="< >>"),
    "<": RelationKind("A is a dependent of B", _governor(), "path", similar="> <<"),
    ">>": RelationKind(
        "B is below A, at any depth; a label tests B's own", _reverse(_governors), "target", similar="<<"
    ),
    "<<": RelationKind(
        "B is above A, at any depth; a label tests the edge from B", _governors, "path", order=_upwards, similar=">>"
    ),
    "<>": RelationKind("B is the governor or a dependent of A", _either(_governor(), _reverse(_governor())), "path"),
    ">++": RelationKind("B is a dependent of A, to its right", _reverse(_governor(-1)), "target", similar=">"),
    ">--": RelationKind("B is a dependent of A, to its left", _reverse(_governor(1)), "target", similar=">"),
    "<++": RelationKind("B is the governor of A, to its right", _governor(1), "path", similar="<"),
    "<--": RelationKind("B is the governor of A, to its left", _governor(-1), "path", similar="<"),
    "$+": RelationKind("B is the word after A, and has the same governor", _neighbour(1, "parent"), similar="$++"),
    "$-": RelationKind("B is the word before A, and has the same governor", _neighbour(-1, "parent"), similar="$--"),
    "$++": RelationKind("B is a later word with the same governor as A", _sisters("deps", 1)),
    "$--": RelationKind("B is an earlier word with the same governor as A", _sisters("deps", -1)),
    ".": RelationKind("B is the word after A", _neighbour(1, "tree"), similar="..", reads_heads=False),
    "-": RelationKind("B is the word before A", _neighbour(-1, "tree"), similar="--", reads_heads=False),
    "..": RelationKind("B is a later word than A", _later_words, reads_heads=False),
    "--": RelationKind("B is an earlier word than A", _reverse(_later_words), reads_heads=False),
    "==": RelationKind("A and B are the same word", _same, reads_heads=False),
    ":": RelationKind(
        "B is anywhere in the same sentence", lambda forest, _: same_tree(forest.deps, forest.deps), reads_heads=False
    ),
}

RELATIONS: dict[On, dict[str, RelationKind]] = {
    "tree": _TREGEX | {synonym: _TREGEX[symbol] for synonym, symbol in SYNONYMS.items()},
    "deps": _SEMGREX,
}
