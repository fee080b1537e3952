"""The ways to get from nodes to related nodes (one hop, a walk, a range, ...), each as array operations."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from masc_dsl.trees.columns import Ints, Mask, spread

MAX_BINDINGS = 1_000_000
NO_NODES = np.zeros(0, np.intp)


class TooManyRowsError(Exception):
    """A table of bindings would outgrow the limit."""


class NodeSet:
    """Some nodes, in order and as a mask. The mask has a last, false entry, so that node -1 is in no set."""

    __slots__ = ("_mask", "nodes", "size")

    def __init__(self, nodes: Ints, size: int, mask: Mask | None = None) -> None:
        self.nodes, self.size, self._mask = nodes, size, mask

    @classmethod
    def of(cls, nodes: Ints, size: int) -> "NodeSet":
        """From nodes that may repeat and come in any order."""
        mask = mask_of(nodes, size)
        return cls(mask.nonzero()[0], size, mask)

    @property
    def mask(self) -> Mask:
        if self._mask is None:
            self._mask = mask_of(self.nodes, self.size)
        return self._mask


def mask_of(nodes: Ints, size: int) -> Mask:
    mask = np.zeros(size + 1, bool)
    mask[nodes] = True
    mask[-1] = False
    return mask


def without_repeats(numbers: Ints) -> Ints:
    """In order. `np.unique` takes several times as long."""
    numbers = np.sort(numbers)
    return numbers[np.diff(numbers, prepend=-1).nonzero()[0]]


def in_ranges(lows: Ints, highs: Ints) -> tuple[Ints, Ints]:
    sizes = np.maximum(highs - lows, 0)
    if sizes.sum() > MAX_BINDINGS:
        raise TooManyRowsError
    return spread(lows, sizes)


def gather(found: list[tuple[Ints, Ints]]) -> tuple[Ints, Ints]:
    if len(found) == 1:
        return found[0]
    rows, nodes = zip((NO_NODES, NO_NODES), *found, strict=True)
    return np.concatenate(rows), np.concatenate(nodes)


class Traversal(ABC):
    """A way from source nodes, which may repeat and come in any order, to target nodes."""

    @abstractmethod
    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        """Which sources lead to some target."""

    @abstractmethod
    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        """Each source's position in `sources`, beside each target that it leads to."""


class Reversible(Traversal):
    @abstractmethod
    def reached(self, sources: NodeSet, targets: Ints) -> Mask:
        """Which targets some source leads to."""


class Same(Traversal):
    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        return targets.mask[sources]

    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        rows = targets.mask[sources].nonzero()[0]
        return rows, sources[rows]


@dataclass(slots=True)
class Hop(Reversible):
    """To at most one node: the parent, say, or the next sister."""

    step: Ints

    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        return targets.mask[self.step[sources]]

    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        return Same().pairs(self.step[sources], targets)

    def reached(self, sources: NodeSet, targets: Ints) -> Mask:
        return mask_of(self.step[sources.nodes], sources.size)[targets]


@dataclass(slots=True)
class Walk(Reversible):
    """One step, taken again and again. `last` holds the nodes from which the last step may be taken."""

    step: Ints
    fewest: int = 1
    most: int | None = None
    last: Mask | None = None

    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        leads = np.zeros(len(sources), bool)
        self._walk(sources, lambda rows, nodes: leads.put(rows[targets.mask[nodes]], True))
        return leads

    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        found, total = [], 0

        def collect(rows: Ints, nodes: Ints) -> None:
            nonlocal total
            hits = targets.mask[nodes].nonzero()[0]
            found.append((rows[hits], nodes[hits]))
            if (total := total + len(hits)) > MAX_BINDINGS:
                raise TooManyRowsError

        self._walk(sources, collect)
        return gather(found)

    def reached(self, sources: NodeSet, targets: Ints) -> Mask:
        reached = np.zeros(sources.size + 1, bool)
        self._walk(sources.nodes, lambda _, nodes: reached.put(nodes, True))
        return reached[targets]

    def _walk(self, nodes: Ints, visit: Callable[[Ints, Ints], None]) -> None:
        rows, taken = np.arange(len(nodes)), 0
        while len(rows) and taken != self.most:
            ahead, taken = self.step[nodes], taken + 1
            if taken >= self.fewest:
                visit(rows, ahead if self.last is None else np.where(self.last[nodes], ahead, -1))
            going = (ahead >= 0).nonzero()[0]
            rows, nodes = rows[going], ahead[going]


@dataclass(slots=True)
class NodeRange(Reversible):
    """To a run of consecutive nodes, as descendants are in preorder. `bounds` gives its start and its end."""

    bounds: Callable[[Ints], tuple[Ints, Ints]]
    only: Mask | None = None

    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        (low, high), nodes = self.bounds(sources), self._nodes(targets.nodes)
        return np.concatenate((nodes, [targets.size]))[nodes.searchsorted(low)] < high

    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        (low, high), nodes = self.bounds(sources), self._nodes(targets.nodes)
        rows, positions = in_ranges(nodes.searchsorted(low), nodes.searchsorted(high))
        return rows, nodes[positions]

    def reached(self, sources: NodeSet, targets: Ints) -> Mask:
        low, high = self.bounds(sources.nodes)
        order = low.argsort(kind="stable")
        furthest = np.concatenate(([0], np.maximum.accumulate(high[order])))
        return furthest[low[order].searchsorted(targets, "right")] > targets

    def _nodes(self, nodes: Ints) -> Ints:
        return nodes if self.only is None else nodes[self.only[nodes]]


@dataclass(slots=True)
class Reverse(Traversal):
    forward: Reversible

    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        return self.forward.reached(targets, sources)

    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        positions, origins = self.forward.pairs(targets.nodes, NodeSet.of(sources, targets.size))
        order = origins.argsort(kind="stable")
        origins = origins[order]
        rows, found = in_ranges(origins.searchsorted(sources), origins.searchsorted(sources, "right"))
        return rows, targets.nodes[positions[order[found]]]


@dataclass(slots=True)
class Sisters(Traversal):
    """To the later sisters where `side` is 1, and to the earlier where it is -1."""

    parent: Ints
    side: int

    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        furthest = np.full(targets.size + 1, -targets.size)
        np.maximum.at(furthest, self.parent[targets.nodes], targets.nodes * self.side)
        furthest[-1] = -targets.size
        return furthest[self.parent[sources]] > sources * self.side

    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        rows, sisters = Reverse(Hop(self.parent)).pairs(self.parent[sources], targets)
        on_side = ((sisters - sources[rows]) * self.side > 0).nonzero()[0]
        return rows[on_side], sisters[on_side]


@dataclass(slots=True)
class Either(Traversal):
    first: Traversal
    second: Traversal

    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        return self.first.leads(sources, targets) | self.second.leads(sources, targets)

    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        return gather([self.first.pairs(sources, targets), self.second.pairs(sources, targets)])


@dataclass(slots=True)
class Chain(Traversal):
    """One path, taken again and again so long as it passes through the nodes of `via`."""

    link: Traversal
    via: NodeSet

    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        return self.link.leads(
            sources, NodeSet.of(np.concatenate((targets.nodes, self._stages(targets))), targets.size)
        )

    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        found, total, rows = [], 0, np.arange(len(sources))
        stages, seen = NodeSet.of(self._stages(targets), targets.size), NO_NODES
        while len(rows):
            positions, nodes = self.link.pairs(sources, targets)
            found.append((rows[positions], nodes))
            positions, nodes = self.link.pairs(sources, stages)
            # Several routes can reach the same node. Going on from it once is enough.
            visits = without_repeats(rows[positions] * targets.size + nodes)
            visits = visits[np.append(seen, -1)[seen.searchsorted(visits)] != visits]
            seen = np.sort(np.concatenate((seen, visits)), kind="stable")
            rows, sources = np.divmod(visits, targets.size)
            if max(total := total + len(found[-1][1]), len(seen)) > MAX_BINDINGS:
                raise TooManyRowsError
        return gather(found)

    def _stages(self, targets: NodeSet) -> Ints:
        """The nodes of `via` from which the chain can go on to a target."""
        goals, unsettled = [targets.nodes], self.via.nodes
        while len(goals[-1]) and len(unsettled):
            arrive = self.link.leads(unsettled, NodeSet(goals[-1], targets.size))
            goals.append(unsettled[arrive])
            unsettled = unsettled[~arrive]
        return np.concatenate([NO_NODES, *goals[1:]])
