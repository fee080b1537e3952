"""Why a rule does not match a sentence: the `unless` that rejected it, or where its patterns come nearest.

Every forest here holds one tree. The matcher itself gives each answer, on patterns with some steps left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from masc_dsl.patterns.faults import PatternError
from masc_dsl.patterns.form import (
    AllOf,
    AnyOf,
    Constraint,
    Name,
    Node,
    Not,
    On,
    Part,
    Pattern,
    PatternSpan,
    Reference,
    Relation,
    Test,
    either_node,
    walk,
)
from masc_dsl.patterns.loosening import Loosened, Requirement, name_of
from masc_dsl.patterns.query import ROOT, RuleQuery
from masc_dsl.patterns.relations import RELATIONS
from masc_dsl.trees.columns import Ints
from masc_dsl.trees.forest import Forest

_FOUND = " found"  # a name that no rule can have
_MAX_FAILURES = 3
_MAX_STEPS_TO_WEIGH = 40  # each is left out in turn, so the time grows with the square of their number


class Spot(NamedTuple):
    on: On
    node: int  # a phrase node, or a word counted from 0


Row = dict[str, Spot]  # what the names stand for in one way to match


class Rejection(NamedTuple):
    unless: Pattern
    names: Row  # with those of the `unless`
    spot: Spot  # where the `unless` matched


@dataclass(frozen=True, slots=True)
class Failure:
    """`found` stands where the step wanted something else; or, if the step is a negation, where it wanted nothing."""

    step: Requirement
    span: PatternSpan
    source: Spot | None  # that the relation starts from
    found: tuple[Spot, ...]
    inside: "tuple[str, Miss] | None"  # a named pattern that the step wanted, and why the one found is not that
    remedy: str | None = None  # a relation with which the patterns would match


@dataclass(frozen=True, slots=True)
class Miss:
    failures: tuple[Failure, ...] = ()
    further: int = 0  # failures that are not listed
    rejection: Rejection | None = None


def rows(query: RuleQuery, forest: Forest, root: str | None = ROOT) -> list[Row]:
    """Each match, in the order of `Query.bindings`. A name that is in both trees is given as its phrase."""
    found = query.bindings(forest, root)
    table: list[Row] = [{} for _ in range(len(found))]
    kinds: dict[On, dict[str, Ints]] = {"deps": found.words, "tree": found.nodes}
    for on, lines in kinds.items():
        for name, line in lines.items():
            for row, node in zip(table, line.tolist(), strict=True):
                if node >= 0:
                    row[name] = Spot(on, node)
    return table


def as_word(spot: Spot, forest: Forest) -> Spot:
    return spot if spot.on == "deps" else Spot("deps", int(forest.head_words[spot.node]))


def rejections(query: RuleQuery, forest: Forest) -> list[Rejection]:
    """Each match of the patterns that an `unless` rejects, with the first that does."""
    found: dict[tuple[Spot | None, ...], Rejection] = {}
    for unless in query.unless:
        root = either_node(unless.alternatives)
        name = root.name or Name(_FOUND, root.span)
        joined = [*query.clauses, replace(unless, alternatives=(replace(root, name=name),))]
        for row in rows(RuleQuery(joined, (), query.words, query.patterns), forest):
            spot = row[name.text] if unless.on == "tree" else as_word(row[name.text], forest)
            key = tuple(as_word(row[name], forest) if name in row else None for name in query.names or [ROOT])
            found.setdefault(key, Rejection(unless, _own_names(row), spot))
    return list(found.values())


def nearest_miss(query: RuleQuery, forest: Forest, at: Spot | None = None) -> Miss:
    """For a query that has no match, or none at that spot."""
    return _NearestMiss(forest, at).miss(query)


def _own_names(row: Row) -> Row:
    return {name: spot for name, spot in row.items() if not name.startswith(" ") or name == ROOT}


class _Attempt(NamedTuple):
    pattern: Loosened
    kept: list[Requirement]
    failed: list[Requirement]
    distance: tuple[float, int]


@dataclass(frozen=True, slots=True)
class _NearestMiss:
    forest: Forest
    at: Spot | None

    def miss(self, query: RuleQuery) -> Miss:
        best = self._nearest(Loosened.of(query))
        if not best.failed:
            rejection = next(each for each in rejections(query, self.forest) if self._is_here(each.names))
            return Miss(rejection=rejection)
        steps = _causes(best.failed)
        sources = [step.node for step in steps[:_MAX_FAILURES]]
        row = min(self._rows(best.pattern.only(best.kept, sources)), key=self._depth)
        failures = tuple(self._failure(best, step, sources, row) for step in steps[:_MAX_FAILURES])
        return Miss(failures, len(steps) - len(failures))

    def _nearest(self, pattern: Loosened) -> _Attempt:
        """A disjunction that fails is replaced by its best branch, so that the report can name one relation."""
        while True:
            steps = pattern.steps()
            left_out = [None, *steps] if len(steps) <= _MAX_STEPS_TO_WEIGH else [None]
            best = min((self._attempt(pattern, steps, step) for step in left_out), key=_distance)
            failing = (step.part for step in best.failed if step.after not in best.failed)
            if not (disjunction := next((part for part in failing if isinstance(part, AnyOf)), None)):
                return best
            branches = [pattern.replacing(disjunction, branch) for branch in disjunction.parts]
            pattern = min((self._attempt(each, each.steps(), None) for each in branches), key=_distance).pattern

    def _attempt(self, pattern: Loosened, steps: list[Requirement], last: Requirement | None) -> _Attempt:
        """Keep each step that can hold together with those kept before it."""
        kept: list[Requirement] = []
        for step in sorted(steps, key=lambda step: _rests_on(step, last)):
            if (step.after is None or step.after in kept) and self._holds(pattern.only([*kept, step])):
                kept.append(step)
        failed = [step for step in steps if step not in kept]
        # A writer is least likely to be wrong about the root, so a failure there costs more. Ties go to later failures.
        at_root = any(step.node is pattern.roots[0] and step.part in step.node.description for step in failed)
        other_tests_hold = sum(isinstance(step.part, Test) for step in kept) > 1
        faults = len(failed) + at_root * (0.5 if other_tests_hold else 1.5)
        return _Attempt(pattern, kept, failed, (faults, -steps.index(failed[0]) if failed else 0))

    def _failure(self, attempt: _Attempt, step: Requirement, sources: list[Node], row: Row) -> Failure:
        source, relation, part = self._spot(row, name_of(step.node), step), step.relation, step.part
        if isinstance(part, Not):
            names, more = _with_named_targets(part.part)
            query = attempt.pattern.only(attempt.kept, sources, (step.node, more))
        elif relation is part and relation:
            blank = Node((), relation.span, Name(_FOUND, relation.span))
            names, more = [_FOUND], replace(relation, target=blank, label=None, variable=None, edge=None)
            query = attempt.pattern.only(attempt.kept, sources, (step.node, more))
        elif relation:
            names, query = [name_of(relation.target)], attempt.pattern.only(attempt.kept, [*sources, relation.target])
        else:
            return Failure(step, step.node.span, None, (source,), self._inside(attempt, step, [source]))
        pinned = {name: row[name] for name in (ROOT, name_of(step.node))}
        others = [other for other in self._rows(query) if pinned.items() <= other.items()]
        found = sorted({self._spot(other, name, step) for other in others for name in names if name in other})
        inside = self._inside(attempt, step, found)
        return Failure(step, _span(step), source, tuple(found), inside, self._remedy(attempt.pattern, step))

    def _remedy(self, pattern: Loosened, step: Requirement) -> str | None:
        if not step.relation or step.relation.span == step.relation.target.span:
            return None
        for symbol in RELATIONS[step.clause.on][step.relation.symbol].similar.split():
            changed = pattern.replacing(step.relation, replace(step.relation, symbol=symbol, numbers=(), via=None))
            if self._holds(changed.only(changed.steps())):
                return symbol
        return None

    def _inside(self, attempt: _Attempt, step: Requirement, found: list[Spot]) -> tuple[str, Miss] | None:
        """If the step wanted one node to match a named pattern: that name, and why the node does not."""
        node = step.relation.target if step.relation else step.node
        match step.part:
            case Test(_, (Reference(name),), negated=False) if len(found) == 1 and not node.negated:
                whole = attempt.pattern.query
                query = None if name in whole.words else whole.patterns[name]
                if query and not query.root_mask(self.forest, found[0].on)[found[0].node]:
                    return name, nearest_miss(query, self.forest, found[0])
        return None

    def _holds(self, query: RuleQuery) -> bool:
        try:
            if self.at:
                return bool(query.root_mask(self.forest, self.at.on)[self.at.node])
            return len(query.roots(self.forest)) > 0
        except PatternError:  # so loose that it passes the limit on bindings
            return False

    def _rows(self, query: RuleQuery) -> list[Row]:
        return list(filter(self._is_here, rows(query, self.forest)))

    def _is_here(self, row: Row) -> bool:
        if self.at is None or self.at.on == row[ROOT].on:
            return self.at in (None, row[ROOT])
        return as_word(self.at, self.forest) == as_word(row[ROOT], self.forest)

    def _spot(self, row: Row, name: str, step: Requirement) -> Spot:
        return row[name] if step.clause.on == "tree" else as_word(row[name], self.forest)

    def _depth(self, row: Row) -> int:
        on, node = row[ROOT]
        return int((self.forest.phrases if on == "tree" else self.forest.deps).depth[node])


def _distance(attempt: _Attempt) -> tuple[float, int]:
    return attempt.distance


def _causes(failed: list[Requirement]) -> list[Requirement]:
    """The failed steps, less those that fail only because an earlier step found the wrong node or none."""
    wrong: set[int] = set()
    causes = []
    for step in failed:
        node = step.relation.target if step.relation else step.node
        if id(step.node) not in wrong and id(node) not in wrong:
            causes.append(step)
        if step.relation or step.part in node.description:
            wrong.update(id(part) for part, _ in walk(node))
    return causes


def _rests_on(step: Requirement | None, other: Requirement | None) -> bool:
    return step is not None and (step is other or _rests_on(step.after, other))


def _with_named_targets(negated: Constraint) -> tuple[list[str], Constraint]:
    """What a negation denies, with a name on each node that it leads to directly."""
    if isinstance(negated, Relation):
        name = name_of(negated.target)
        return [name], replace(negated, target=replace(negated.target, name=Name(name, negated.span)))
    if isinstance(negated, AllOf | AnyOf):
        names, parts = zip(*map(_with_named_targets, negated.parts), strict=True)
        return [name for some in names for name in some], replace(negated, parts=parts)
    return [], negated


def _span(step: Requirement) -> PatternSpan:
    """From the relation to the end of the description that it leads to; or all of a negation."""
    parts: list[Part] = (
        [step.relation, step.relation.target] if step.relation else [part for part, _ in walk(step.part)]
    )
    spans: Iterator[PatternSpan] = (part.span for part in parts if not isinstance(part, AllOf | AnyOf | Pattern))
    start, *_, end = sorted(offset for span in spans for offset in (span.offset, sum(span)))
    return PatternSpan(start, end - start)
