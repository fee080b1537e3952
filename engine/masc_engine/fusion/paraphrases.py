"""Paraphrase rules, made ready for the aligner: where each side of each rule matches, by the word it starts from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from masc_dsl.matching.form import AllOf, AnyOf, Constraint, Maybe, Name, Node, Relation, Test, walk
from masc_dsl.matching.query import Query
from masc_dsl.rules import Rule, RuleSet
from masc_dsl.trees.forest import Forest

_ROOT = "#root"  # no author can write such a name

Table = frozenset[tuple[str, str]]


class Side(NamedTuple):
    query: Query
    roots: frozenset[str]  # the names of the node that a match starts from
    absorbed: tuple[str, ...]


class Occurrence(NamedTuple):
    """One match of one side."""

    words: Mapping[str, int]
    absorbed: int


@dataclass(frozen=True, eq=False)
class Paraphrase:
    """A rule, as it is tried at one pair of nodes: its two roots, or the two words of the shared name `at`."""

    rule: Rule
    sides: tuple[Side, Side]
    shared: tuple[str, ...]  # but for `at`
    wheres: tuple[tuple[str, str, Table], ...]
    at: str | None

    @property
    def relates_words(self) -> bool:
        """Whether it pairs two words by a table, whatever stands around them."""
        return bool(self.wheres) and not self.shared and self.at is None

    def occurrences(self, side: int, forest: Forest) -> Iterator[tuple[int, int, Occurrence]]:
        """Each with the number of its tree and the word at which it is tried."""
        query, _, absorbed = self.sides[side]
        found = query.bindings(forest, root=_ROOT)
        names = list(found.words)
        for tree, *row in zip(found.tree.tolist(), *(found.words[name].tolist() for name in names), strict=True):
            words = {name: word for name, word in zip(names, row, strict=True) if word >= 0}
            if (start := words.get(self.at or _ROOT)) is not None:
                yield tree, start, Occurrence(words, sum({1 << words[name] for name in absorbed if name in words}))


def paraphrases_of(rules: RuleSet) -> list[Paraphrase]:
    return [paraphrase for rule in rules.of_kind("paraphrase") for paraphrase in _compiled(rule, rules.pairs)]


def _compiled(rule: Rule, tables: Mapping[str, Table]) -> Iterator[Paraphrase]:
    assert rule.same
    shared = [name for name in rule.query.names if name in rule.same.names]
    wheres = tuple((where.first.name, where.second.name, tables[where.table]) for where in rule.wheres)
    aligned = [*shared, *(name for first, second, _ in wheres for name in (first, second))]
    first, second = _side(rule.query, aligned), _side(rule.same, aligned)
    starts: Sequence[str | None] = [name for name in shared if name in first.roots & second.roots][:1]
    if not starts:
        crossed = first.roots.intersection(shared) and second.roots.intersection(shared)
        starts = [None, *(name for name in shared if crossed and name in first.roots | second.roots)]
    for at in starts:
        yield Paraphrase(rule, (first, second), tuple(name for name in shared if name != at), wheres, at)


def _side(query: Query, aligned: Sequence[str]) -> Side:
    """A side absorbs the nodes that it leaves unnamed, and those that it alone names and spells out."""
    fresh = (f"#{number}" for number in count())
    clauses = [
        replace(clause, alternatives=tuple(_named(node, fresh) for node in clause.alternatives))
        for clause in query.clauses
    ]
    nodes = [part for clause in clauses for part, negated in walk(clause) if isinstance(part, Node) and not negated]
    absorbed = (node.name.text for node in nodes if node.name and (node.name.text[0] == "#" or _is_spelt(node)))
    return Side(
        Query(clauses, query.unless, query.words, query.patterns, query.first_only),
        frozenset(node.name.text for node in clauses[0].alternatives if node.name),
        tuple(name for name in dict.fromkeys(absorbed) if name not in aligned),
    )


def _is_spelt(node: Node) -> bool:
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
