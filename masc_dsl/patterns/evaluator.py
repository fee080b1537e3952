"""The evaluator, which works in two passes over a whole forest at once. Take `VP < (NP=object < DT)`.

1. `sift` works from the innermost nodes of the pattern outwards, and finds the candidates of each: all DTs, then the
   NPs above one of those, then the VPs above one of those. Each relation is followed from whichever end has fewer
   candidates. To count the matches, that is enough. The forest keeps the answers for other patterns.
2. `join` works from the candidate roots inwards, and grows a table with a line for each slot (a name or a variable)
   and a column for each way to match. A VP with two such NPs gets two columns. `< DT` binds nothing, so it is `idle`
   and this pass skips it.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from masc_dsl.patterns.descriptions import Description, shared
from masc_dsl.patterns.form import On
from masc_dsl.patterns.paths import NO_NODES, NodeRange, NodeSet, Same, TooManyRowsError, Traversal, mask_of
from masc_dsl.patterns.relations import Arguments, Order, Route, graph_of, same_tree
from masc_dsl.trees.columns import Ints, Mask
from masc_dsl.trees.forest import Forest

MAX_CELLS = 20_000_000
_WORTH_THINNING = 64
_WORTH_AGREEING = 2  # pairs for each node
_MANY = 2000  # nodes or columns, from which it pays to choose how to handle them
_MAX_KEPT = 50_000_000  # the limit on a forest's remembered answers, multiplied by its number of words

Joined = tuple[Ints, Ints]  # for each way to go on, the column that it grew from; and the new table


class Search:
    """What one evaluation has found so far."""

    def __init__(self, forest: Forest) -> None:
        if len(forest.answers) * forest.word_starts[-1] > _MAX_KEPT:
            forest.answers.clear()
        self.forest = forest
        self.passing: dict[Hashable, Any] = {}  # the answers that depend on `was:` marks, which may change
        self.strings: dict[str, int] = {}  # variables hold these numbers

    def numbers(self, strings: Sequence[str | None]) -> Ints:
        known = self.strings
        return np.array([-1 if text is None else known.setdefault(text, len(known)) for text in strings], np.intp)


# Given the table, and the source and target of each column, writes slots and tells which columns stay; None is all.
Binder = Callable[[Search, Ints, Ints, Ints], Mask | None]
# Given the table and some nodes: the value that each column wants, and the value of each node. None if one is unbound.
Agreement = Callable[[Search, Ints, Ints], tuple[Ints, Ints] | None]


class Question:
    """What `sift` asks, whatever names are bound. Equal parts of any patterns share one, and so its answer."""

    __slots__ = ("reads_marks",)

    def __init__(self, _form: Hashable, *parts: "Question | Description | None") -> None:
        self.reads_marks: bool = True in [part.reads_marks for part in parts if part]

    def answers(self, search: Search) -> dict[Hashable, Any]:
        return search.passing if self.reads_marks else search.forest.answers


def take(table: Ints, columns: Ints) -> Ints:
    if len(table) * len(columns) > MAX_CELLS:
        raise TooManyRowsError
    return table.take(columns, axis=1)


def distinct(table: Ints) -> Ints:
    """The distinct columns, sorted by the first line, then the second, and so on."""
    if table.shape[1] < 2:
        return table
    if (table[0, 1:] > table[0, :-1]).all():
        return table
    order: Ints
    if table.shape[1] > _MANY and (width := int(table.max()) + 2) ** len(table) < 2**63:
        order = reduce(lambda keys, line: keys * width + line, table).argsort(kind="stable")
    else:
        order = np.lexsort(table[::-1])
    table = table.take(order, axis=1)
    repeats: Mask = (table[:, 1:] == table[:, :-1]).all(axis=0)
    return table[:, np.append(True, ~repeats)] if repeats.any() else table


class Condition(ABC):
    exact: bool  # whether `sift` alone decides it, which is so unless it refers to a name or a variable
    idle: bool  # whether, on sifted nodes, `join` would change nothing
    writes: bool  # whether `join` may fill a slot
    question: Question | None  # None if `sift` passes every node

    @abstractmethod
    def sift(self, search: Search, nodes: Ints) -> Mask:
        """Which nodes may meet the condition."""

    @abstractmethod
    def join(self, search: Search, nodes: Ints, table: Ints) -> Joined:
        """Every way in which the sifted nodes, one for each column of the table, meet the condition."""

    def required(self) -> list[Description]:
        """Descriptions that some node must fit. If no node of a forest does, the search is skipped."""
        return []

    def breadth(self, search: Search) -> float:
        """How many nodes it leads to. The narrowest condition is tried first."""
        return math.inf

    def origins(self, search: Search, sources: int) -> NodeSet | None:
        """`sift` for every node at once, if that is no more work than for so many sources."""
        return None

    def attempt(self, search: Search, nodes: Ints, table: Ints) -> Joined:
        """`join`, for nodes that have not been sifted."""
        columns = self.sift(search, nodes).nonzero()[0]
        table = take(table, columns)
        if self.idle or not len(columns):
            return columns, table
        grown, table = self.join(search, nodes[columns], table)
        return columns[grown], table


class NodeFinder:
    """`consults` tells whether a binder reads a slot, and `binds` whether one fills a slot."""

    def __init__(
        self, description: Description, binders: list[Binder], conditions: list[Condition], consults: bool, binds: bool
    ) -> None:
        self.description, self.binders, self.conditions = description, binders, conditions
        self.exact = not consults and all(condition.exact for condition in conditions)
        self.writes = binds or any(condition.writes for condition in conditions)
        self.busy = [condition for condition in conditions if not condition.idle]
        self.idle = not binders and not self.busy
        own = [description] if description.checks else []
        self.required = own + [each for condition in conditions for each in condition.required()]
        self._sieves = _in_sifting_order(conditions)
        self.question = shared(Question, "node", description, *[condition.question for condition in self._sieves])

    def candidates(self, search: Search) -> NodeSet:
        if not self._sieves and not self.question.reads_marks:
            return self.description.nodes(search.forest)
        answers = self.question.answers(search)
        found: NodeSet | None = answers.get(self.question)
        if found is None:
            found = answers[self.question] = self._sifted(search)
        return found

    def _sifted(self, search: Search) -> NodeSet:
        """Among many nodes, start from the relations that lead to fewer."""
        found, sieves = self.description.nodes(search.forest), self._sieves
        if found.count > _MANY and found.size > 10 * _MANY:
            sieves = []
            for condition in sorted(self._sieves, key=lambda each: each.breadth(search)):
                if found.count and (origins := condition.origins(search, found.count)) is not None:
                    found = found.common(origins)
                else:
                    sieves.append(condition)
        return NodeSet(_narrow(search, found.nodes, sieves), found.size) if sieves and found.count else found

    def join(self, search: Search, sources: Ints, nodes: Ints, table: Ints) -> Joined:
        """Bind the candidates that were reached from `sources`. The table is written to."""
        columns = np.arange(len(nodes))
        for binder in self.binders:
            if (stay := binder(search, table, sources, nodes)) is not None:
                kept = stay.nonzero()[0]
                columns, sources, nodes, table = columns[kept], sources[kept], nodes[kept], take(table, kept)
        if not self.busy:
            return columns, table
        grown, table = _join_in_turn(search, nodes, table, self.busy)
        return columns[grown], table


def _in_sifting_order(conditions: list[Condition]) -> list[Condition]:
    """A relation that must hold leaves fewer nodes than a negation or a choice does."""
    sieves = [each for each in conditions if each.question]
    return sorted(sieves, key=lambda each: type(each) is not Related) if len(sieves) > 1 else sieves


def _narrow(search: Search, nodes: Ints, conditions: list[Condition]) -> Ints:
    for condition in conditions:
        if not len(nodes):
            break
        nodes = nodes.compress(condition.sift(search, nodes))
    return nodes


def _join_in_turn(search: Search, nodes: Ints, table: Ints, conditions: list[Condition]) -> Joined:
    columns = None
    for condition in conditions:
        if not len(nodes):
            return NO_NODES, table
        grown, table = condition.join(search, nodes, table)
        columns, nodes = grown if columns is None else columns[grown], nodes[grown]
    return np.arange(len(nodes)) if columns is None else columns, table


@dataclass(eq=False)
class Related(Condition):
    """Without a route, the target may be anywhere in the sentence. `slot` holds the target, if it is bound already."""

    on: On
    route: Route | None
    target: NodeFinder
    numbers: tuple[int, ...] = ()
    through: Description | None = None
    slot: int | None = None
    binds_target: bool = False
    order: Order | None = None  # where only the first way to match will be kept
    agreement: Agreement | None = None  # where the target must have the label or the variable of an earlier node

    def __post_init__(self) -> None:
        self.exact, self.idle, self.writes = self.target.exact, self.target.idle, self.target.writes
        self._way = shared(Question, (self.on, self.route or self.target.description.on, self.numbers), self.through)
        self._leads = self.question = shared(Question, "leads", self._way, self.target.question)

    def required(self) -> list[Description]:
        return self.target.required

    def path(self, search: Search) -> Traversal:
        answers, forest = self._way.answers(search), search.forest
        path: Traversal | None = answers.get(self._way)
        if path is None:
            if self.route is None:
                path = same_tree(graph_of(forest, self.on), graph_of(forest, self.target.description.on))
            else:
                path = self.route(forest, Arguments(self.numbers, self.through.nodes(forest) if self.through else None))
            answers[self._way] = path
        return path

    def breadth(self, search: Search) -> float:
        return self.target.candidates(search).count

    def origins(self, search: Search, sources: int) -> NodeSet | None:
        answers = self._leads.answers(search)
        origins: NodeSet | None = answers.get(self._leads)
        if origins is None and (targets := self.target.candidates(search)).count:
            origins = answers[self._leads] = self.path(search).origins(targets, sources)
        return origins

    def sift(self, search: Search, nodes: Ints) -> Mask:
        answers = self._leads.answers(search)
        origins: NodeSet | None = answers.get(self._leads)
        if origins is None:
            if not (targets := self.target.candidates(search)).count:
                return np.zeros(len(nodes), bool)
            path = self.path(search)
            if (origins := path.origins(targets, len(nodes))) is None:
                return path.leads(nodes, targets)
            answers[self._leads] = origins
        return origins.mask[nodes]

    def _pairs(self, search: Search, nodes: Ints, table: Ints) -> tuple[Ints, Ints]:
        """Pairs that the target's binders would reject for certain are not listed, where there would be many."""
        targets, path = self.target.candidates(search), self.path(search)
        if self.slot is not None and (bound := table[self.slot]).min() >= 0:
            columns, found = Same().pairs(bound, targets)
            if self.route is None:
                return columns, found
            holding = path.holds(nodes[columns], found, targets.size)
            return columns[holding], found[holding]
        if self.agreement and isinstance(path, NodeRange) and len(nodes) > _MANY:
            low, high = path.bounds(nodes)
            expected = np.maximum(high - low, 0).sum() * (targets.count / targets.size)
            are_many = expected > _WORTH_AGREEING * (len(nodes) + targets.count)
            if are_many and (sides := self.agreement(search, table, targets.nodes)):
                return path.agreeing(nodes, sides[0], targets, sides[1])
        return path.pairs(nodes, targets)

    def join(self, search: Search, nodes: Ints, table: Ints) -> Joined:
        columns, found = self._pairs(search, nodes, table)
        if not self.writes:  # so all that matters is which columns have some way to go on
            grown, _ = self.target.join(search, nodes[columns], found, take(table, columns))
            columns = mask_of(columns[grown], len(nodes)).nonzero()[0]
            return columns, take(table, columns)
        if self.order:
            keys = self.order(graph_of(search.forest, self.on), nodes[columns], found)
            in_order = np.lexsort((*reversed(keys), columns))
            columns, found = columns[in_order], found[in_order]
        grown, table = self.target.join(search, nodes[columns], found, take(table, columns))
        columns = columns[grown]
        if self.binds_target or self.order or len(columns) < _WORTH_THINNING + len(nodes):
            return columns, table
        # Columns that differ only in an unnamed node are duplicates, and would multiply in later joins.
        thinned = distinct(np.vstack((columns, table)))
        return thinned[0], thinned[1:]


class _Junction(Condition):
    def __init__(self, parts: list[Condition]) -> None:
        self.parts = parts
        self.exact, self.idle = all(part.exact for part in parts), all(part.idle for part in parts)
        self.writes = any(part.writes for part in parts)


class Every(_Junction):
    def __init__(self, parts: list[Condition]) -> None:
        super().__init__(parts)
        self._sieves = _in_sifting_order(parts)
        self.question = shared(Question, "every", *[part.question for part in self._sieves]) if self._sieves else None

    def required(self) -> list[Description]:
        return [each for part in self.parts for each in part.required()]

    def sift(self, search: Search, nodes: Ints) -> Mask:
        passing = np.ones(len(nodes), bool)
        for part in self._sieves:
            passing &= part.sift(search, nodes)
            if not np.count_nonzero(passing):
                break
        return passing

    def join(self, search: Search, nodes: Ints, table: Ints) -> Joined:
        return _join_in_turn(search, nodes, table, [part for part in self.parts if not part.idle])


class Some(_Junction):
    def __init__(self, parts: list[Condition]) -> None:
        super().__init__(parts)
        questions = [part.question for part in parts]
        self.question = shared(Question, "some", *questions) if all(questions) else None

    def sift(self, search: Search, nodes: Ints) -> Mask:
        return reduce(np.logical_or, [part.sift(search, nodes) for part in self.parts])

    def join(self, search: Search, nodes: Ints, table: Ints) -> Joined:
        ways, cells = [], 0
        for part in self.parts:
            ways.append(part.attempt(search, nodes, table))
            if (cells := cells + ways[-1][1].size + len(ways[-1][0])) > MAX_CELLS:
                raise TooManyRowsError
        return _together(ways)


class Negated(Condition):
    def __init__(self, part: Condition) -> None:
        self.part = part
        self.exact = self.idle = part.exact
        self.writes = False
        self.question = shared(Question, "not", part.question) if part.exact else None

    def sift(self, search: Search, nodes: Ints) -> Mask:
        return ~self.part.sift(search, nodes) if self.exact else np.ones(len(nodes), bool)

    def join(self, search: Search, nodes: Ints, table: Ints) -> Joined:
        return _others(self.part.attempt(search, nodes, table)[0], table)


class Optionally(Condition):
    def __init__(self, part: Condition, first_only: bool) -> None:
        self.part, self.first_only = part, first_only
        self.exact, self.idle = part.exact, part.idle
        self.writes, self.question = part.writes, None

    def sift(self, search: Search, nodes: Ints) -> Mask:
        return np.ones(len(nodes), bool)

    def join(self, search: Search, nodes: Ints, table: Ints) -> Joined:
        columns, met = self.part.attempt(search, nodes, table)
        if self.first_only:
            columns, firsts = np.unique(columns, return_index=True)
            met = take(met, firsts)
        return _together([(columns, met), _others(columns, table)])


def _others(columns: Ints, table: Ints) -> Joined:
    untouched = np.ones(table.shape[1], bool)
    untouched[columns] = False
    others = untouched.nonzero()[0]
    return others, take(table, others)


def _together(ways: list[Joined]) -> Joined:
    """The ways from each column stay side by side, in the order in which they were found."""
    if len(ways := [way for way in ways if len(way[0])] or ways[:1]) == 1:
        return ways[0]
    columns, tables = zip(*ways, strict=True)
    in_order = (joined := np.concatenate(columns)).argsort(kind="stable")
    return joined[in_order], np.concatenate(tables, axis=1).take(in_order, axis=1)
