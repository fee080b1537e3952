"""A tree while it is being operated on.

It is kept as lists in preorder, with a depth for each node. An operation splices the lists, and they go back into a
forest as they are, so that matching again after each operation is cheap.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from masc_dsl.rules.surgery.faults import SurgeryError
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.penn import parents_by_depth
from masc_dsl.trees.tree import MAX_DEPTH

MAX_NODES = 50_000
_OUTSIDE = -1  # the depth of a node that has been removed

Node = int  # stays the same wherever the node is moved; at first, its index in the source tree


class Piece(NamedTuple):
    """Sisters that are in no tree, with all that lies below them. Theirs is depth 0."""

    nodes: list[Node]
    labels: list[str]
    depths: list[int]


class TreeDraft:
    """Until `settle`, what has been removed stays in the lists after the tree, since a name may still refer to it."""

    def __init__(self, forest: Forest, number: int) -> None:
        start, end = forest.phrases.starts[number : number + 2].tolist()
        self.source_size = end - start
        self.nodes = list(range(self.source_size))
        self.labels = forest.labels.strings(start, end)
        self.depths: list[int] = forest.phrases.depth[start:end].tolist()
        self.origins: list[Node | None] = list(self.nodes)  # for each node, the source's that it is or copies
        self.is_closed = False  # to further operations
        self._removed = 0
        self._thinned: list[Node] = []

    def new_node(self, origin: Node | None = None) -> Node:
        self.origins.append(origin)
        return len(self.origins) - 1

    def label(self, node: Node) -> str:
        return self.labels[self.nodes.index(node)]

    def relabel(self, node: Node, label: str) -> None:
        self.labels[self.nodes.index(node)] = label

    def holds(self, node: Node) -> bool:
        return node in self.nodes[: len(self.nodes) - self._removed]

    def end(self, index: int) -> int:
        """The index after the subtree at this one."""
        depths, depth = self.depths, self.depths[index]
        last = len(depths) - (self._removed if index < len(depths) - self._removed else 0)
        index += 1
        while index < last and depths[index] > depth:
            index += 1
        return index

    def parent(self, index: int) -> Node | None:
        depths, depth = self.depths, self.depths[index]
        while index and depths[index] >= depth > _OUTSIDE:
            index -= 1
        return self.nodes[index] if depths[index] < depth else None

    def parents(self) -> tuple[int, ...]:
        """As a `Tree` has them."""
        return tuple(parents_by_depth(np.array(self.depths, np.int16)).tolist())

    def children(self, index: int) -> Iterator[int]:
        depth = self.depths[index] + 1
        return (child for child in range(index + 1, self.end(index)) if self.depths[child] == depth)

    def view(self, start: int, end: int) -> Piece:
        top = self.depths[start] if start < end else 0
        return Piece(self.nodes[start:end], self.labels[start:end], [depth - top for depth in self.depths[start:end]])

    def copy(self, start: int, end: int) -> Piece:
        nodes, labels, depths = self.view(start, end)
        return Piece([self.new_node(self.origins[node]) for node in nodes], labels, depths)

    def cut(self, start: int, end: int) -> Piece:
        piece = self.view(start, end)
        self._removed -= (end - start) * (start >= len(self.nodes) - self._removed)
        del self.nodes[start:end], self.labels[start:end], self.depths[start:end]
        return piece

    def paste(self, piece: Piece, index: int, depth: int, outside: bool = False) -> None:
        self.nodes[index:index] = piece.nodes
        self.labels[index:index] = piece.labels
        self.depths[index:index] = [depth + below for below in piece.depths]
        self._removed += len(piece.nodes) * outside
        if len(self.nodes) > MAX_NODES:
            raise SurgeryError(f"the tree grows past {MAX_NODES:,} nodes")

    def take(self, node: Node) -> Piece:
        """Cut out a node with all that is below it."""
        index = self.nodes.index(node)
        if (parent := self.parent(index)) is not None:
            self._thinned.append(parent)
        return self.cut(index, self.end(index))

    def take_children(self, node: Node) -> Piece:
        index = self.nodes.index(node)
        return self.cut(index + 1, self.end(index))

    def give_children(self, node: Node, piece: Piece) -> None:
        """They go before any that it has."""
        index = self.nodes.index(node)
        self.paste(piece, index + 1, self.depths[index] + 1, not self.holds(node))

    def swap(self, node: Node, new: Piece) -> None:
        """Put any number of nodes in the place of one."""
        index = self.nodes.index(node)
        depth, outside = self.depths[index], not self.holds(node)
        old = self.take(node)
        self.paste(new, index, depth, outside)
        self.set_aside(old)

    def set_aside(self, piece: Piece) -> None:
        self.paste(piece, len(self.nodes), _OUTSIDE, outside=True)

    def prune_upwards(self, node: Node | None) -> None:
        while node is not None and self.holds(node):
            index = self.nodes.index(node)
            if self.end(index) > index + 1:
                return
            parent = self.parent(index)
            self.set_aside(self.cut(index, index + 1))
            node = parent

    def settle(self, top: str) -> None:
        """Drop the phrases that were left empty. If nothing is left, a top node with this label stands for it."""
        while self._thinned:
            self.prune_upwards(self._thinned.pop())
        if self._removed:
            size, self._removed = len(self.nodes) - self._removed, 0
            del self.nodes[size:], self.labels[size:], self.depths[size:]
        if not self.nodes:
            self.paste(Piece([self.new_node()], [top], [0]), 0, 0)
            self.is_closed = True
        if self.depths.count(0) > 1:
            raise SurgeryError("the tree would have more than one top node")
        if len(self.depths) > MAX_DEPTH and max(self.depths) > MAX_DEPTH:
            raise SurgeryError(f"the tree grows past {MAX_DEPTH:,} levels")
