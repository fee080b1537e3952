"""The evaluator, which works in two passes over a whole forest at once. Take `VP < (NP=object < DT)`.

1. `sift` works from the innermost nodes of the pattern outwards, and finds the candidates of each: all DTs, then the
   NPs above one of those, then the VPs above one of those. To count the matches, that is enough.
2. `join` works from the candidate roots inwards, and grows a table with a line for each slot (a name or a variable)
   and a column for each way to match. A VP with two such NPs gets two columns. `< DT` binds nothing, so it is `idle`
   and this pass skips it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from masc_dsl.patterns.descriptions import Description
from masc_dsl.patterns.form import On
from masc_dsl.patterns.paths import NO_NODES, NodeSet, Same, TooManyRowsError, Traversal
from masc_dsl.patterns.relations import Arguments, Order, Route, graph_of, same_tree
from masc_dsl.trees.columns import Ints, Mask
from masc_dsl.trees.forest import Forest

MAX_CELLS = 20_000_000
_WORTH_THINNING = 64
_MAX_KEPT = 50_000_000  # the limit on a forest's remembered answers, multiplied by its number of words

Joined = tuple[Ints, Ints]  # for each way to go on, the column that it grew from; and the new table


class Search:
    """What one evaluation has found so far."""

    def __init__(self, forest: Forest) -> None:
        if len(forest.answers) * forest.word_starts[-1] > _MAX_KEPT:
            forest.answers.clear()
        self.forest = forest
        self.candidates: dict[NodeFinder, NodeSet] = {}
        self.strings: dict[str, int] = {}  # variables hold these numbers

    def numbers(self, strings: Sequence[str | None]) -> Ints:
        known = self.strings
        return np.array([-1 if text is None else known.setdefault(text, len(known)) for text in strings], np.intp)


# Given the table, and the source and target of each column, writes slots and tells which columns stay; None is all.
Binder = Callable[[Search, Ints, Ints, Ints], Mask | None]


def take(table: Ints, columns: Ints) -> Ints:
    if len(table) * len(columns) > MAX_CELLS:
        raise TooManyRowsError
    return table.take(columns, axis=1)


def distinct(table: Ints) -> Ints:
    """The distinct columns, sorted by the first line, then the second, and so on."""
    if table.shape[1] < 2:
        return table
    table = table.take(np.lexsort(table[::-1]), axis=1)
    repeats = (table[:, 1:] == table[:, :-1]).all(axis=0)
    return table[:, np.append(True, ~repeats)] if repeats.any() else table


class Condition(ABC):
    exact: bool  # whether `sift` alone decides it, which is so unless it refers to a name or a variable
    idle: bool  # whether, on sifted nodes, `join` would change nothing

    @abstractmethod
    def sift(self, search: Search, nodes: Ints) -> Mask:
        """Which nodes may meet the condition."""

    @abstractmethod
    def join(self, search: Search, nodes: Ints, table: Ints) -> Joined:
        """Every way in which the sifted nodes, one for each column of the table, meet the condition."""

    def required(self) -> list[Description]:
        """Descriptions that some node must fit. If no node of a forest does, the search is skipped."""
        return []

    def attempt(self, search: Search, nodes: Ints, table: Ints) -> Joined:
        """`join`, for nodes that have not been sifted."""
        columns = self.sift(search, nodes).nonzero()[0]
        table = take(table, columns)
        if self.idle or not len(columns):
            return columns, table
        grown, table = self.join(search, nodes[columns], table)
        return columns[grown], table


class NodeFinder:
    def __init__(
        self, description: Description, binders: list[Binder], conditions: list[Condition], consults: bool
    ) -> None:
        self.description, self.binders, self.conditions = description, binders, conditions
        self.exact = not consults and all(condition.exact for condition in conditions)
        self.busy = [condition for condition in conditions if not condition.idle]
        self.idle = not binders and not self.busy
        own = [description] if description.checks else []
        self.required = own + [each for condition in conditions for each in condition.required()]

    def candidates(self, search: Search) -> NodeSet:
        if (found := search.candidates.get(self)) is None:
            found = self.description.nodes(search.forest)
            if self.conditions:
                found = NodeSet(_narrow(search, found.nodes, self.conditions), found.size)
            search.candidates[self] = found
        return found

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


def _narrow(search: Search, nodes: Ints, conditions: list[Condition]) -> Ints:
    for condition in conditions:
        if not len(nodes):
            break
        nodes = nodes[condition.sift(search, nodes)]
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
    """Without a route, the target may be anywhere in the sentence; `slot` then holds it, if it is bound already."""

    on: On
    route: Route | None
    target: NodeFinder
    numbers: tuple[int, ...] = ()
    through: Description | None = None
    slot: int | None = None
    binds_target: bool = False
    order: Order | None = None  # where only the first way to match will be kept

    def __post_init__(self) -> None:
        self.exact, self.idle = self.target.exact, self.target.idle

    def required(self) -> list[Description]:
        return self.target.required

    def path(self, forest: Forest) -> Traversal:
        if self.route is None:
            return same_tree(graph_of(forest, self.on), graph_of(forest, self.target.description.on))
        return self.route(forest, Arguments(self.numbers, self.through.nodes(forest) if self.through else None))

    def sift(self, search: Search, nodes: Ints) -> Mask:
        targets = self.target.candidates(search)
        return self.path(search.forest).leads(nodes, targets) if len(targets.nodes) else np.zeros(len(nodes), bool)

    def join(self, search: Search, nodes: Ints, table: Ints) -> Joined:
        targets = self.target.candidates(search)
        if self.route is None and self.slot is not None and table[self.slot].min() >= 0:
            columns, found = Same().pairs(table[self.slot], targets)
        else:
            columns, found = self.path(search.forest).pairs(nodes, targets)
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


class Every(_Junction):
    def sift(self, search: Search, nodes: Ints) -> Mask:
        return reduce(np.logical_and, (part.sift(search, nodes) for part in self.parts))

    def join(self, search: Search, nodes: Ints, table: Ints) -> Joined:
        return _join_in_turn(search, nodes, table, [part for part in self.parts if not part.idle])


class Some(_Junction):
    def sift(self, search: Search, nodes: Ints) -> Mask:
        return reduce(np.logical_or, (part.sift(search, nodes) for part in self.parts))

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

    def sift(self, search: Search, nodes: Ints) -> Mask:
        return ~self.part.sift(search, nodes) if self.exact else np.ones(len(nodes), bool)

    def join(self, search: Search, nodes: Ints, table: Ints) -> Joined:
        return _others(self.part.attempt(search, nodes, table)[0], table)


class Optionally(Condition):
    def __init__(self, part: Condition, first_only: bool) -> None:
        self.part, self.first_only = part, first_only
        self.exact, self.idle = part.exact, part.idle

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
