"""The shape of a batch of trees. Nodes are numbered through the whole batch, and -1 stands for no node."""

from functools import cached_property

import numpy as np

from masc_dsl.trees.columns import Ints, Mask, chain_ends, follow, offsets, owners


class Graph:
    """Trees whose nodes may come in any order, as the words of dependency trees do."""

    def __init__(self, starts: Ints, parent: Ints) -> None:
        self.starts = starts  # of each tree, and last the number of nodes
        self.parent = parent
        self.size = len(parent)

    @cached_property
    def nodes(self) -> Ints:
        return np.arange(self.size)

    @cached_property
    def tree(self) -> Ints:
        return owners(self.starts)

    @cached_property
    def depth(self) -> Ints:
        depth = (self.parent >= 0).astype(np.intp)
        above = self.parent
        while (climbing := above >= 0).any():
            depth = depth + depth[above] * climbing
            above = follow(above, above)
        return depth

    @cached_property
    def length(self) -> Ints:
        """The number of words at or below each node."""
        length = np.zeros(self.size, np.intp)
        nodes = self.nodes
        while len(nodes):
            np.add.at(length, nodes, 1)
            nodes = self.parent[nodes]
            nodes = nodes[nodes >= 0]
        return length


class PhraseGraph(Graph):
    """Phrase trees, in preorder with their leaves."""

    @cached_property
    def has_children(self) -> Mask:
        has_children: Mask = np.zeros(self.size, bool)
        np.equal(self.parent[1:], self.nodes[:-1], out=has_children[:-1])
        return has_children

    @cached_property
    def is_leaf(self) -> Mask:
        """The top node of an empty sentence has no children, but is not a leaf."""
        return ~self.has_children & (self.parent >= 0)

    @cached_property
    def leaves(self) -> Ints:
        """The node of each word."""
        return self.is_leaf.nonzero()[0]

    @cached_property
    def first_child(self) -> Ints:
        return np.where(self.has_children, self.nodes + 1, -1)

    @cached_property
    def last_child(self) -> Ints:
        last = np.full(self.size + 1, -1)
        np.maximum.at(last, self.parent, self.nodes)
        return last[:-1]

    @cached_property
    def only_child(self) -> Ints:
        return np.where(self.first_child == self.last_child, self.first_child, -1)

    @cached_property
    def end(self) -> Ints:
        """The first node after each node's subtree."""
        return chain_ends(self.last_child) + 1

    @cached_property
    def next_sister(self) -> Ints:
        has_one = (self.parent.take(self.end, mode="clip") == self.parent) & (self.parent >= 0) & (self.end < self.size)
        return np.where(has_one, self.end, -1)

    @cached_property
    def previous_sister(self) -> Ints:
        previous = np.full(self.size + 1, -1)
        previous[self.next_sister] = self.nodes
        return previous[:-1]

    @cached_property
    def first_word(self) -> Ints:
        return self._words_before[:-1]

    @cached_property
    def last_word(self) -> Ints:
        return self._words_before[self.end] - 1

    @cached_property
    def length(self) -> Ints:
        return self.last_word - self.first_word + 1

    @cached_property
    def word_starts(self) -> Ints:
        return self._words_before[self.starts]

    @cached_property
    def _words_before(self) -> Ints:
        return offsets(self.is_leaf)
