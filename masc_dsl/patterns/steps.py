"""Steps from a phrase node to one other, worked out from `parent` and `end` for just the nodes that are asked about."""

from collections.abc import Callable

import numpy as np

from masc_dsl.trees.columns import Ints
from masc_dsl.trees.graphs import PhraseGraph

Formula = Callable[[PhraseGraph, Ints], Ints]

_SMALL = 20_000  # nodes; in a smaller graph, a call to numpy costs more than the nodes that it handles


class Step:
    """Indexed like a column of targets, which is built once enough of it has been asked for.

    Without a formula, the column is the inverse of `back`.
    """

    def __init__(self, graph: PhraseGraph, formula: Formula | None, back: Formula | None = None) -> None:
        self._graph, self._formula, self._back = graph, formula, back
        self._column: Ints | None = None
        self._asked = _SMALL

    def __getitem__(self, nodes: Ints) -> Ints:
        if self._column is None:
            graph, self._asked = self._graph, self._asked + len(nodes)
            if self._formula and self._asked < graph.size:
                return self._formula(graph, nodes)
            if self._formula:
                self._column = self._formula(graph, graph.nodes)
            else:
                assert self._back
                self._column = np.full(graph.size + 1, -1)
                self._column[self._back(graph, graph.nodes)] = graph.nodes
        return self._column[nodes]


def _where(holds: np.ndarray, nodes: Ints) -> Ints:
    """`np.where(holds, nodes, -1)`, in a third of the time."""
    chosen: Ints = nodes | (holds.view(np.int8) - 1)
    return chosen


def next_sister(graph: PhraseGraph, nodes: Ints) -> Ints:
    parents, after = graph.parent[nodes], graph.end[nodes]
    return _where((after < graph.end[parents]) & (parents >= 0), after)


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
