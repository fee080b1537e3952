"""A tree while it is being operated on.

It is kept as arrays in preorder, with each node's depth and the number of its label. An operation splices the arrays,
and they go back into a forest as they are, so that matching again after each operation is cheap.
"""

from array import array
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from masc_dsl.rules.surgery.faults import SurgeryError
from masc_dsl.trees.columns import Column, ColumnVocabulary, Ints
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


class DraftSource:
    """A forest's columns, from which its drafts are cut. It numbers the labels that they add, too."""

    def __init__(self, forest: Forest) -> None:
        self.forest = forest
        self.starts: list[int] = forest.phrases.starts.tolist()
        self.labels = array("i", forest.labels.ids.astype(np.intc).tobytes())
        self.depths = array("i", forest.phrases.depth.astype(np.intc).tobytes())
        self._vocabulary = forest.labels.vocabulary
        self.names = list(self._vocabulary.values)
        self._numbers = self._vocabulary.numbers.copy()

    def number_of(self, label: str) -> int:
        if label not in self._numbers:
            self._numbers[label] = len(self.names)
            self.names.append(label)
        return self._numbers[label]

    def column(self, labels: Ints) -> Column:
        """The vocabulary is kept while it can be, since it remembers which labels pass each test."""
        if len(labels) < len(self.names):
            return Column.of(map(self.names.__getitem__, labels.tolist()))
        if len(self._vocabulary.values) < len(self.names):
            self._vocabulary = ColumnVocabulary(self.names[:])
        return Column(labels, self._vocabulary)


class TreeDraft:
    """Until `settle`, what has been removed stays in the arrays after the tree, since a name may still refer to it."""

    def __init__(self, source: DraftSource, number: int) -> None:
        start, end = source.starts[number : number + 2]
        self.source, self.source_size = source, end - start
        self.nodes = list(range(self.source_size))
        self.labels, self.depths = source.labels[start:end], source.depths[start:end]
        self._copied: list[Node | None] = []  # for each new node, the source's that it copies
        self.is_closed = False  # to further operations
        self._removed = 0
        self._has_grown = False
        self._thinned: list[Node] = []

    def new_node(self, origin: Node | None = None) -> Node:
        self._copied.append(origin)
        return self.source_size + len(self._copied) - 1

    def origin(self, node: Node) -> Node | None:
        """The source's node that it is or copies."""
        return node if node < self.source_size else self._copied[node - self.source_size]

    def spelled(self, labels: "array[int]") -> list[str]:
        return list(map(self.source.names.__getitem__, labels))

    def label(self, node: Node) -> str:
        return self.source.names[self.labels[self.nodes.index(node)]]

    def relabel(self, node: Node, label: str) -> None:
        self.labels[self.nodes.index(node)] = self.source.number_of(label)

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
        depths = [depth - top for depth in self.depths[start:end]]
        return Piece(self.nodes[start:end], self.spelled(self.labels[start:end]), depths)

    def copy(self, start: int, end: int) -> Piece:
        nodes, labels, depths = self.view(start, end)
        return Piece([self.new_node(self.origin(node)) for node in nodes], labels, depths)

    def cut(self, start: int, end: int) -> Piece:
        piece = self.view(start, end)
        self._removed -= (end - start) * (start >= len(self.nodes) - self._removed)
        del self.nodes[start:end], self.labels[start:end], self.depths[start:end]
        return piece

    def paste(self, piece: Piece, index: int, depth: int, outside: bool = False) -> None:
        self.nodes[index:index] = piece.nodes
        self.labels[index:index] = array("i", map(self.source.number_of, piece.labels))
        self.depths[index:index] = array("i", [depth + below for below in piece.depths])
        self._removed += len(piece.nodes) * outside
        self._has_grown |= not outside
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

    def settle(self, top: int) -> None:
        """Drop the phrases that were left empty. If nothing is left, a top node with this label stands for it."""
        while self._thinned:
            self.prune_upwards(self._thinned.pop())
        if self._removed:
            size, self._removed = len(self.nodes) - self._removed, 0
            del self.nodes[size:], self.labels[size:], self.depths[size:]
        if not self.nodes:
            self.paste(Piece([self.new_node()], [self.source.names[top]], [0]), 0, 0)
            self.is_closed = True
        if self._has_grown and self.depths.count(0) > 1:
            raise SurgeryError("the tree would have more than one top node")
        if self._has_grown and len(self.depths) > MAX_DEPTH and max(self.depths) > MAX_DEPTH:
            raise SurgeryError(f"the tree grows past {MAX_DEPTH:,} levels")
