"""Semgrex's relations in a graph of enhanced dependencies.

Two words may be joined by several edges, so a relation that follows an edge takes two steps, and the arc between them
is matched like a node: `A >nsubj=e B` is "A leaves by an arc that has the label nsubj and the name e, and that arc
arrives at B". `>>` and `<<` may walk before they leave by their last arc.
"""

from dataclasses import dataclass
from typing import cast

import numpy as np

from masc_dsl.patterns import paths
from masc_dsl.patterns.descriptions import Description
from masc_dsl.patterns.evaluator import Search
from masc_dsl.patterns.paths import (
    NO_NODES,
    Hop,
    NodeSet,
    TooManyRowsError,
    Traversal,
    gather,
    in_ranges,
    mask_of,
    without_repeats,
)
from masc_dsl.patterns.relations import Arguments, Route
from masc_dsl.trees.columns import Ints, Mask
from masc_dsl.trees.enhanced import Arcs, EnhancedForest, EnhancedGraph
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import MAX_DEPTH

_UP, _EITHER, _DOWN = -1, 0, 1


def _graphs(forest: Forest) -> EnhancedForest:
    return cast(EnhancedForest, forest)


@dataclass(frozen=True, eq=False)
class ArcDescription(Description):
    def nodes(self, forest: Forest) -> NodeSet:
        return super().nodes(_graphs(forest).arcs)


@dataclass(slots=True)
class Departure(Traversal):
    """From nodes to the last arc of each path of `fewest` to `most` usable arcs. A path may pass a node again."""

    arcs: Arcs
    size: int  # the number of nodes
    usable: Mask
    fewest: int = 1
    most: int | None = 1

    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        tails, heads = self.arcs.tail[self.usable], self.arcs.head[self.usable]
        leading = np.zeros(self.size + 1, bool)
        nodes, taken = self.arcs.tail[targets.nodes[self.usable[targets.nodes]]], 1
        while len(nodes) and self._may_take(taken):
            if taken >= self.fewest:
                nodes = nodes[~leading[nodes]]
                leading[nodes] = True
            nodes, taken = tails[mask_of(nodes, self.size)[heads]], taken + 1
        return leading[sources]

    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        usable = self.usable.nonzero()[0]
        wanted = usable[targets.mask[usable]]
        found, total, seen = [], 0, NO_NODES
        visits, taken = np.arange(len(sources)) * self.size + sources, 1  # a row and a node, as one number
        while len(visits) and self._may_take(taken):
            if taken >= self.fewest:
                visits = np.setdiff1d(visits, seen, assume_unique=True)
                seen = np.concatenate((seen, visits))
                found.append(self._leaving(visits, wanted))
                if max(total := total + len(found[-1][0]), len(seen)) > paths.MAX_BINDINGS:
                    raise TooManyRowsError
            if self._may_take(taken := taken + 1):
                rows, arcs = self._leaving(visits, usable)
                visits = without_repeats(rows * self.size + self.arcs.head[arcs])
        return gather(found)

    def _may_take(self, arcs: int) -> bool:
        """A cycle has paths of any length, so one that must be longer than any tree is deep is not looked for."""
        return self.fewest <= MAX_DEPTH and (self.most is None or arcs <= self.most)

    def _leaving(self, visits: Ints, arcs: Ints) -> tuple[Ints, Ints]:
        (rows, nodes), tails = np.divmod(visits, self.size), self.arcs.tail[arcs]
        positions, found = in_ranges(tails.searchsorted(nodes), tails.searchsorted(nodes, "right"))
        return rows[positions], arcs[found]


@dataclass(slots=True)
class Codependents(Traversal):
    """To the nodes on one side that share a governor with the source."""

    graph: EnhancedGraph
    arcs: Arcs
    side: int

    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        graph = self.graph
        furthest, edges = np.full(graph.size, -graph.size), targets.mask[graph.dependents]
        np.maximum.at(furthest, graph.governors[edges], graph.dependents[edges] * self.side)
        return mask_of(graph.dependents[furthest[graph.governors] > graph.dependents * self.side], graph.size)[sources]

    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        arcs, size = self.arcs, self.graph.size
        rows, up = Departure(arcs, size, ~arcs.is_down).pairs(sources, NodeSet(arcs.deps.nodes, arcs.deps.size))
        arriving = NodeSet(targets.mask[arcs.head].nonzero()[0], arcs.deps.size)
        positions, down = Departure(arcs, size, arcs.is_down).pairs(arcs.head[up], arriving)
        rows, nodes = rows[positions], arcs.head[down]
        on_side = (nodes - sources[rows]) * self.side > 0
        return np.divmod(without_repeats(rows[on_side] * size + nodes[on_side]), size)


def _departure(direction: int, side: int = 0, walks: bool = False) -> Route:
    def route(forest: Forest, given: Arguments) -> Traversal:
        arcs = _graphs(forest).arcs
        usable = (arcs.is_down == (direction == _DOWN)) | (direction == _EITHER)
        if side:
            usable &= (arcs.head - arcs.tail) * side > 0
        fewest, most = (given.numbers[0], given.numbers[-1]) if given.numbers else (1, None if walks else 1)
        return Departure(arcs, forest.deps.size, usable, fewest, most)

    return route


def arrival(forest: Forest, _: Arguments) -> Traversal:
    return Hop(_graphs(forest).arcs.head)


def arc_edge(search: Search, _sources: Ints, arcs: Ints) -> Ints:
    return _graphs(search.forest).arcs.edge[arcs]


def arc_label(search: Search, _sources: Ints, arcs: Ints) -> Ints:
    labels = _graphs(search.forest).arcs.column("dep")
    return search.numbers(labels.vocabulary.values)[labels.ids[arcs]]


def _nearest_word(forest: EnhancedForest, side: int) -> Ints:
    """Empty nodes are passed over, so that two words are neighbours just where they are in the basic tree."""
    graph = forest.deps
    words = forest.node_ids.is_in(filter(str.isdecimal, forest.node_ids.vocabulary.values)).nonzero()[0]
    beside = np.append(words, -1)[words.searchsorted(graph.nodes, "right" if side > 0 else "left") - (side < 0)]
    return np.where(graph.tree[beside] == graph.tree, beside, -1)


def _neighbour(side: int, shares_governor: bool) -> Route:
    def step(forest: EnhancedForest) -> Ints:
        graph, beside = forest.deps, _nearest_word(forest, side)
        if not shares_governor:
            return beside
        edges = graph.governors * (graph.size + 1)
        is_shared = np.isin(edges + beside[graph.dependents], edges + graph.dependents)
        return np.where(mask_of(graph.dependents[is_shared], graph.size)[:-1], beside, -1)

    return lambda forest, _: Hop(forest.remember(("beside", side, shares_governor), lambda: step(_graphs(forest))))


DEPARTURES: dict[str, Route] = {
    ">": _departure(_DOWN),
    "<": _departure(_UP),
    "<>": _departure(_EITHER),
    ">>": _departure(_DOWN, walks=True),
    "<<": _departure(_UP, walks=True),
    ">++": _departure(_DOWN, 1),
    ">--": _departure(_DOWN, -1),
    "<++": _departure(_UP, 1),
    "<--": _departure(_UP, -1),
}
# These take one step. The relations in neither table follow the same route as in a tree.
ENHANCED_ROUTES: dict[str, Route] = {
    "$++": lambda forest, _: Codependents(_graphs(forest).deps, _graphs(forest).arcs, 1),
    "$--": lambda forest, _: Codependents(_graphs(forest).deps, _graphs(forest).arcs, -1),
    "$+": _neighbour(1, shares_governor=True),
    "$-": _neighbour(-1, shares_governor=True),
    ".": _neighbour(1, shares_governor=False),
    "-": _neighbour(-1, shares_governor=False),
}
