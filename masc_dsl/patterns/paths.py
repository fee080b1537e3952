"""The ways to get from nodes to related nodes (one hop, a walk, a range, ...), each as array operations."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from masc_dsl.trees.columns import Ints, Mask, offsets, spread

MAX_BINDINGS = 1_000_000
NO_NODES = np.zeros(0, np.intp)
_LARGE, _SPARSE = 20_000, 30
_DENSE = 8  # where one node in so many is looked up, a table for every node is quicker than a search for each


class TooManyRowsError(Exception):
    """A table of bindings would outgrow the limit."""


class NodeSet:
    """Some nodes, in order and as a mask. The mask has a last, false entry, so that node -1 is in no set."""

    __slots__ = ("_mask", "_nodes", "count", "size")

    def __init__(self, nodes: Ints | None, size: int, mask: Mask | None = None) -> None:
        """One of the two forms is enough. The other is made if it is asked for."""
        self._nodes, self.size, self._mask = nodes, size, mask
        self.count = int(np.count_nonzero(self.mask)) if nodes is None else len(nodes)

    @classmethod
    def where(cls, mask: Mask) -> "NodeSet":
        return cls(None, len(mask) - 1, mask)

    @classmethod
    def of(cls, nodes: Ints, size: int) -> "NodeSet":
        """From nodes that may repeat and come in any order. Sorting a few is quicker than reading a long mask."""
        if size > _LARGE and len(nodes) * _SPARSE < size:
            return cls(without_repeats(nodes), size)
        return cls.where(mask_of(nodes, size))

    def common(self, other: "NodeSet") -> "NodeSet":
        fewer, more = (self, other) if self.count < other.count else (other, self)
        if fewer._nodes is None:
            return NodeSet.where(fewer.mask & more.mask)
        return NodeSet(fewer.nodes.compress(more.mask[fewer.nodes]), self.size)

    @property
    def nodes(self) -> Ints:
        if self._nodes is None:
            self._nodes = self.mask.nonzero()[0]
        return self._nodes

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
    """In order, and without -1. `np.unique` takes several times as long."""
    numbers = np.sort(numbers)
    return numbers.compress(_gaps(numbers, -1) > 0)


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


class Targets(Protocol):
    """One target for each node, or -1: a column, or a `Step` that works them out."""

    def __getitem__(self, nodes: Ints, /) -> Ints: ...


class Traversal(ABC):
    """A way from source nodes, which may repeat and come in any order, to target nodes."""

    @abstractmethod
    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        """Which sources lead to some target."""

    @abstractmethod
    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        """Each source's position in `sources`, beside each target that it leads to."""

    def holds(self, sources: Ints, ends: Ints, size: int) -> Mask:
        """Whether each source leads to the node beside it in `ends`."""
        rows, found = self.pairs(sources, NodeSet.of(ends, size))
        return mask_of(rows[found == ends[rows]], len(sources))[:-1]

    def origins(self, targets: NodeSet, sources: int) -> NodeSet | None:
        """All the nodes that lead to some target, if finding them is no more work than trying that many sources."""
        return None


class Reversible(Traversal):
    @abstractmethod
    def reached(self, sources: NodeSet, targets: Ints) -> Mask:
        """Which targets some source leads to."""

    def image(self, sources: NodeSet) -> NodeSet | None:
        """All the nodes that the sources lead to, if `reached` would have to find them anyway."""
        return None

    def reversed(self) -> Traversal:
        return Reverse(self)


class Same(Traversal):
    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        return targets.mask[sources]

    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        rows = targets.mask[sources].nonzero()[0]
        return rows, sources[rows]

    def holds(self, sources: Ints, ends: Ints, size: int) -> Mask:
        same: Mask = sources == ends
        return same

    def origins(self, targets: NodeSet, sources: int) -> NodeSet:
        return targets


@dataclass(slots=True)
class Hop(Reversible):
    """To at most one node: the parent, say, or the next sister. `back` undoes it, if one node alone leads to each."""

    step: Targets
    back: Targets | None = None

    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        return targets.mask[self.step[sources]]

    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        return Same().pairs(self.step[sources], targets)

    def reached(self, sources: NodeSet, targets: Ints) -> Mask:
        return self.image(sources).mask[targets]

    def image(self, sources: NodeSet) -> NodeSet:
        return NodeSet.of(self.step[sources.nodes], sources.size)

    def holds(self, sources: Ints, ends: Ints, size: int) -> Mask:
        return Same().holds(self.step[sources], ends, size)

    def origins(self, targets: NodeSet, sources: int) -> NodeSet | None:
        return Hop(self.back).image(targets) if self.back is not None and targets.count < sources else None

    def reversed(self) -> Traversal:
        return Reverse(self) if self.back is None else Hop(self.back, self.step)


@dataclass(slots=True)
class Walk(Reversible):
    """One step, taken again and again. `last` holds the nodes from which the last step may be taken."""

    step: Targets
    fewest: int = 1
    most: int | None = None
    last: Mask | None = None
    back: Targets | None = None  # as for a hop, in a walk without `last`

    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        leads = np.zeros(len(sources), bool)
        self._walk(sources, lambda rows, nodes: leads.__setitem__(rows[targets.mask[nodes]], True))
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
        return self.image(sources).mask[targets]

    def image(self, sources: NodeSet) -> NodeSet:
        reached = np.zeros(sources.size + 1, bool)
        if (self.fewest, self.most) != (1, None) or self.last is not None:
            self._walk(sources.nodes, lambda _, nodes: reached.__setitem__(nodes, True))
        else:  # a walk ends where another has been
            nodes, reached[-1] = sources.nodes, True
            while len(nodes):
                nodes = self.step[nodes]
                nodes = nodes.compress(~reached[nodes])
                reached[nodes] = True
        reached[-1] = False
        return NodeSet.where(reached)

    def origins(self, targets: NodeSet, sources: int) -> NodeSet | None:
        return (
            replace(self, step=self.back).image(targets) if self.back is not None and targets.count < sources else None
        )

    def reversed(self) -> Traversal:
        return Reverse(self) if self.back is None else replace(self, step=self.back, back=self.step)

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
        nodes = np.concatenate((nodes, [targets.size]))
        if len(sources) * _DENSE < targets.size:
            return nodes[nodes.searchsorted(low)] < high
        return nodes.repeat(_gaps(nodes, -1))[low] < high

    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        (low, high), nodes = self.bounds(sources), self._nodes(targets.nodes)
        rows, positions = in_ranges(nodes.searchsorted(low), nodes.searchsorted(high))
        return rows, nodes[positions]

    def reached(self, sources: NodeSet, targets: Ints) -> Mask:
        low, high = self.bounds(sources.nodes)
        order = low.argsort(kind="stable")
        furthest = np.concatenate(([0], np.maximum.accumulate(high[order])))
        if len(targets) * _DENSE < sources.size:
            return furthest[low[order].searchsorted(targets, "right")] > targets
        return furthest.repeat(_gaps(np.concatenate((low[order], [sources.size])), 0))[targets] > targets

    def holds(self, sources: Ints, ends: Ints, size: int) -> Mask:
        low, high = self.bounds(sources)
        within: Mask = (low <= ends) & (ends < high)
        return within if self.only is None else within & self.only[ends]

    def agreeing(self, sources: Ints, wanted: Ints, targets: NodeSet, values: Ints) -> tuple[Ints, Ints]:
        """The `pairs` in which the target's value is the one that the source wants. The others are never listed."""
        (low, high), width = self.bounds(sources), targets.size + 1
        keys = np.sort((values * width + targets.nodes)[slice(None) if self.only is None else self.only[targets.nodes]])
        order = (wanted * width + low).argsort()  # sorted queries are several times as quick
        low, high = ((wanted * width + bound)[order] for bound in (low, high))
        rows, positions = in_ranges(keys.searchsorted(low), keys.searchsorted(high))
        return order[rows], keys[positions] % width

    def _nodes(self, nodes: Ints) -> Ints:
        return nodes if self.only is None else nodes[self.only[nodes]]


def _gaps(ascending: Ints, before: int) -> Ints:
    """`np.diff` with `prepend`, which is slow for a short array."""
    gaps = ascending - before
    gaps[1:] = ascending[1:] - ascending[:-1]
    return gaps


@dataclass(slots=True)
class Reverse(Traversal):
    forward: Reversible

    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        return self.forward.reached(targets, sources)

    def pairs(self, sources: Ints, targets: NodeSet) -> tuple[Ints, Ints]:
        positions, origins = self.forward.pairs(targets.nodes, NodeSet.of(sources, targets.size))
        if (sources[1:] > sources[:-1]).all():  # so each origin is one row, and the pairs need no grouping
            if len(origins) * _DENSE < targets.size:
                return sources.searchsorted(origins), targets.nodes[positions]
            row_of = np.empty(targets.size + 1, np.intp)
            row_of[sources] = np.arange(len(sources))
            return row_of[origins], targets.nodes[positions]
        order = origins.argsort(kind="stable")
        if len(sources) * _DENSE < targets.size:
            origins = origins[order]
            rows, found = in_ranges(origins.searchsorted(sources), origins.searchsorted(sources, "right"))
        else:
            firsts = offsets(np.bincount(origins, minlength=targets.size))
            rows, found = in_ranges(firsts[sources], firsts[sources + 1])
        return rows, targets.nodes[positions[order[found]]]

    def holds(self, sources: Ints, ends: Ints, size: int) -> Mask:
        return self.forward.holds(ends, sources, size)

    def origins(self, targets: NodeSet, sources: int) -> NodeSet | None:
        return self.forward.image(targets)


@dataclass(slots=True)
class Sisters(Traversal):
    """To the later sisters where `side` is 1, and to the earlier where it is -1."""

    parent: Ints
    side: int

    def leads(self, sources: Ints, targets: NodeSet) -> Mask:
        furthest, edge = np.zeros(targets.size + 1, np.int32), 0 if self.side > 0 else targets.size
        np.maximum.at(furthest, self.parent[targets.nodes], abs(targets.nodes - edge).astype(np.int32))
        furthest[-1] = 0
        leads: Mask = furthest[self.parent[sources]] > abs(sources - edge)
        return leads

    def holds(self, sources: Ints, ends: Ints, size: int) -> Mask:
        parents = self.parent[sources]
        holds: Mask = (parents == self.parent[ends]) & (parents >= 0) & ((ends - sources) * self.side > 0)
        return holds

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

    def holds(self, sources: Ints, ends: Ints, size: int) -> Mask:
        return self.first.holds(sources, ends, size) | self.second.holds(sources, ends, size)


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
