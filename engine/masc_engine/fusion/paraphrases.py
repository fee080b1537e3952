"""Paraphrase rules, made ready for the aligner: where each side of each rule matches, by the word it starts from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

from masc_dsl.patterns.form import AllOf, AnyOf, Constraint, Literal, Maybe, Name, Node, Relation, Test, walk
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.hooks.alignment import ContextTable

ROOT = "#root"  # no author can write such a name

Table = frozenset[tuple[str, str]]


class Occurrence(NamedTuple):
    """One match of one side."""

    words: Mapping[str, int]
    absorbed: WordSet
    rules: tuple[str, ...] = ()  # those that imply the roles on which it matched


class Role(NamedTuple):
    """A dependent of some word, under the parser's label or under one that a rule implies."""

    label: str
    word: int
    rules: tuple[str, ...] = ()
    absorbed: WordSet = NO_WORDS


class TableTest(NamedTuple):
    """`where first second in TABLE`."""

    first: str
    second: str
    table: str
    pairs: Table
    context: ContextTable | None

    def words(self, own: Occurrence, theirs: Occurrence) -> tuple[tuple[int, int] | None, bool]:
        """The word of each match that is tested, and whether `own` has the one for the table's first column."""
        forward = self.first in own.words and self.second in theirs.words
        names = (self.first, self.second) if forward else (self.second, self.first)
        is_bound = names[0] in own.words and names[1] in theirs.words
        return (own.words[names[0]], theirs.words[names[1]]) if is_bound else None, forward


@dataclass(eq=False)
class Side:
    """One side of a rule, as it is tried at a pair of nodes: the rule's two roots, or the words of the name `at`."""

    rule: Rule
    query: RuleQuery
    absorbed: tuple[str, ...]
    shared: tuple[str, ...]  # but for `at`
    wheres: tuple[TableTest, ...]
    at: str | None
    is_plain: bool  # whether a match is a single word that is not absorbed; such a side may match every word
    is_first: bool  # or else it is the rule's `same`
    implies: str | None = None  # a label, where the rule's `same` is that one dependency and no more
    opposite: "Side" = field(init=False, repr=False)

    @cached_property
    def relates_words(self) -> bool:
        """Whether the rule pairs two words by a table, whatever stands around them."""
        tabled = {name for where in self.wheres for name in (where.first, where.second)}
        return (
            not self.shared
            and self.at is None
            and not tabled.isdisjoint(_root_names(self.query) | _root_names(self.opposite.query))
        )

    @cached_property
    def needs_context(self) -> bool:
        return any(where.context for where in self.wheres)

    @cached_property
    def needs_same_role(self) -> bool:
        """Whether it is tried only on words that are left over in the same role. Less would be too little ground."""
        return self.relates_words and any(where.context not in (None, ContextTable.KINDRED) for where in self.wheres)

    @cached_property
    def aligns_roots(self) -> bool:
        return self.at is None and not self.needs_same_role

    def plainly(self, word: int) -> Occurrence:
        return Occurrence(dict.fromkeys((ROOT, *self.query.names), word), NO_WORDS)

    def occurrences(self, forest: Forest) -> Iterator[tuple[int, int, Occurrence]]:
        """Each with the number of its tree and the word at which it is tried."""
        found = self.query.bindings(forest, root=ROOT)
        names = list(found.words)
        for tree, *row in zip(found.tree.tolist(), *(found.words[name].tolist() for name in names), strict=True):
            words = {name: word for name, word in zip(names, row, strict=True) if word >= 0}
            if (start := words.get(self.at or ROOT)) is not None:
                absorbed = [words[name] for name in self.absorbed if name in words]
                yield tree, start, Occurrence(words, WordSet.of(*absorbed) if absorbed else NO_WORDS)


def sides_of(rules: RuleSet) -> list[Side]:
    return [side for rule in rules.of_kind("paraphrase") for side in _sides(rule, rules.pairs)]


def _sides(rule: Rule, tables: Mapping[str, Table]) -> Iterator[Side]:
    assert rule.same
    shared = [name for name in rule.query.names if name in rule.same.names]
    contexts = {hook.value: hook for hook in ContextTable}
    wheres = tuple(
        TableTest(where.first.name, where.second.name, where.table, tables[where.table], contexts.get(where.table))
        for where in rule.wheres
    )
    aligned = [*shared, *(name for where in wheres for name in (where.first, where.second))]
    queries = _fully_named(rule.query), _fully_named(rule.same)
    roots = [_root_names(query) for query in queries]
    starts: Sequence[str | None] = [name for name in shared if name in roots[0] & roots[1]][:1]
    if not starts:
        crossed = all(own.intersection(shared) for own in roots)
        starts = [None, *(name for name in shared if crossed and name in roots[0] | roots[1])]
    for at in starts:
        pair: list[Side] = []
        for query, own in zip(queries, roots, strict=True):
            absorbed, others = _absorbed(query, aligned), tuple(name for name in shared if name != at)
            is_plain = not absorbed and len(query.names) == 1 and own == set(query.names)
            pair.append(Side(rule, query, absorbed, others, wheres, at, is_plain, is_first=not pair))
        pair[0].opposite, pair[1].opposite = pair[1], pair[0]
        if at and len(shared) == 2 and not wheres and rule.scheme == "spacy":
            pair[0].implies = _sole_label(rule.same, at)
        yield from pair[:1] if pair[0].implies else pair


def _root_names(query: RuleQuery) -> set[str]:
    return {node.name.text for node in query.clauses[0].alternatives if node.name}


def _sole_label(query: RuleQuery, head: str) -> str | None:
    """The label in `{}=head >label {}=dependent`, if the query is no more than that."""
    match query.on, [node for clause in query.clauses for node in clause.alternatives]:
        case "deps", [Node((), _, Name(name), Relation(">", Node((), _, Name(), None), _, Test(_, [Literal(label)])))]:
            negated = any(test.negated for test in query.clauses[0].every(Test))
            return label if name == head and not negated else None
    return None


def _fully_named(query: RuleQuery) -> RuleQuery:
    fresh = (f"#{number}" for number in count())
    clauses = [
        replace(clause, alternatives=tuple(_named(node, fresh) for node in clause.alternatives))
        for clause in query.clauses
    ]
    return RuleQuery(clauses, query.unless, query.words, query.patterns, query.first_only)


def _absorbed(query: RuleQuery, aligned: Sequence[str]) -> tuple[str, ...]:
    """The nodes that the author left unnamed, and those that this side alone names and spells out."""
    parts = (part for clause in query.clauses for part, negated in walk(clause) if not negated)
    nodes = (part for part in parts if isinstance(part, Node))
    names = (node.name.text for node in nodes if node.name and (node.name.text[0] == "#" or is_spelt(node)))
    return tuple(name for name in dict.fromkeys(names) if name not in aligned)


def is_spelt(node: Node) -> bool:
    tests = (test for test in node.description if isinstance(test, Test) and not test.negated)
    return any(test.attribute in ("lemma", "word") for test in tests)


def _named(node: Node, fresh: Iterator[str], wanted: bool = True) -> Node:
    plain = wanted and not node.negated and all(isinstance(part, Test) for part in node.description)
    name = node.name or (Name(next(fresh), node.span) if plain else None)
    return replace(node, name=name, constraint=node.constraint and _with_names(node.constraint, fresh))


def _with_names(constraint: Constraint, fresh: Iterator[str]) -> Constraint:
    match constraint:
        case Relation():
            return replace(constraint, target=_named(constraint.target, fresh, constraint.symbol != "=="))
        case Maybe():
            return replace(constraint, part=_with_names(constraint.part, fresh))
        case AllOf() | AnyOf():
            return replace(constraint, parts=tuple(_with_names(part, fresh) for part in constraint.parts))
    return constraint
