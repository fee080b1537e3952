"""Steps from a phrase node to one other, worked out from `parent` and `end` for just the nodes that are asked about."""

from collections.abc import Callable

import numpy as np

from masc_dsl.trees.columns import Ints
from masc_dsl.trees.graphs import PhraseGraph

Formula = Callable[[PhraseGraph, Ints], Ints]

_SMALL = 20_000  # nodes; in a smaller graph, a call to numpy costs more than the nodes that it handles
_FEW = 12  # for under one node in so many, climbing from each is quicker than a pass over all


class Step:
    """Indexed like a column of targets, which is built once enough of it has been asked for.

    It is built at once if the formula `is_costly` even for a few nodes.
    """

    def __init__(self, graph: PhraseGraph, formula: Formula, is_costly: bool = False) -> None:
        self._graph, self._formula, self._is_costly = graph, formula, is_costly
        self._column: Ints | None = None
        self._asked = _SMALL

    def __getitem__(self, nodes: Ints) -> Ints:
        if self._column is None:
            self._asked += len(nodes)
            if self._asked < self._graph.size and not self._is_costly:
                return self._formula(self._graph, nodes)
            self._column = self._formula(self._graph, self._graph.nodes)
        return self._column[nodes]


def inverse(back: Formula, graph: PhraseGraph, nodes: Ints) -> Ints:
    """The node from which `back` leads to each. The work is the same for one node as for all."""
    column = np.full(graph.size + 1, -1)
    column[back(graph, graph.nodes)] = graph.nodes
    return column[nodes]


def _where(holds: np.ndarray, nodes: Ints) -> Ints:
    """`np.where(holds, nodes, -1)`, in a third of the time."""
    chosen: Ints = nodes | (holds.view(np.int8) - 1)
    return chosen


def next_sister(graph: PhraseGraph, nodes: Ints) -> Ints:
    parents, after = graph.parent[nodes], graph.end[nodes]
    return _where((after < graph.end[parents]) & (parents >= 0), after)


def previous_sister(graph: PhraseGraph, nodes: Ints) -> Ints:
    """The node just before is the parent, or else the last descendant of the sister."""
    if len(nodes) * _FEW > graph.size:
        return inverse(next_sister, graph, nodes)
    parents = graph.parent[nodes]
    sisters = _where((parents >= 0) & (parents < nodes - 1), nodes - 1)
    rows = (sisters >= 0).nonzero()[0]
    while len(rows := rows.compress(graph.parent[sisters[rows]] != parents[rows])):
        sisters[rows] = graph.parent[sisters[rows]]
    return sisters


def last_child(graph: PhraseGraph, nodes: Ints) -> Ints:
    if len(nodes) * _FEW > graph.size:
        return graph.last_child[nodes]
    children = _where(graph.end[nodes] > nodes + 1, graph.end[nodes] - 1)
    rows = (children >= 0).nonzero()[0]
    while len(rows := rows.compress(graph.parent[children[rows]] != nodes[rows])):
        children[rows] = graph.parent[children[rows]]
    return children


def first_leaf(graph: PhraseGraph, nodes: Ints) -> Ints:
    """Where each node's leftmost descendants end, which in preorder follow it at once."""
    if len(nodes) * _FEW > graph.size:
        childless = (~graph.has_children).nonzero()[0]
        return childless.repeat(np.diff(childless, prepend=-1))[nodes]
    leaves, rows = nodes.copy(), np.arange(len(nodes))
    while len(rows := rows.compress(graph.end[leaves[rows]] > leaves[rows] + 1)):
        leaves[rows] += 1
    return leaves


def only_child(graph: PhraseGraph, nodes: Ints) -> Ints:
    ends = graph.end[nodes]
    return _where((graph.end.take(nodes + 1, mode="clip") == ends) & (ends > nodes + 1), nodes + 1)


def parent_of_only(graph: PhraseGraph, nodes: Ints) -> Ints:
    parents = graph.parent[nodes]
    return _where((parents == nodes - 1) & (graph.end[parents] == graph.end[nodes]), parents)


def nth_child(position: int, graph: PhraseGraph, nodes: Ints) -> Ints:
    """Counted from the first child, which is 1."""
    ends = graph.end[nodes]
    children = _skip(graph, nodes + 1, position - 1, ends)
    return _where(children < ends, children)


def parent_of_nth(position: int, graph: PhraseGraph, nodes: Ints) -> Ints:
    """The parent of each node that is child number `position`; -1 is the last."""
    parents = graph.parent[nodes]
    if position > 0:
        return _where(_skip(graph, parents + 1, position - 1, nodes + 1) == nodes, parents)
    ends = graph.end[parents]
    last = _skip(graph, nodes, -position - 1, ends)
    return _where((last < ends) & (graph.end.take(last, mode="clip") == ends), parents)


def _skip(graph: PhraseGraph, nodes: Ints, subtrees: int, limits: Ints) -> Ints:
    """The node that comes after so many subtrees, or some node at or beyond its limit."""
    for skipped in range(subtrees):
        if skipped > 1 and not (nodes < limits).any():
            break
        nodes = graph.end.take(nodes, mode="clip")
    return nodes
