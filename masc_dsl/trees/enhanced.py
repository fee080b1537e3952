"""The enhanced dependencies of a CoNLL-U file, in which a word may have several governors and a path may be a cycle.

    1    Ana     ...  2:nsubj|5.1:nsubj
    2    sold    ...  0:root
    5.1  sold    ...  2:conj:and

The nodes are the words and the empty nodes (5.1), in the order of their lines. Each entry of DEPS is an edge. A
pattern can follow an edge either way, so each edge gives two *arcs*: one down from the governor, and one up to it.
"""

import re
import weakref
from dataclasses import replace
from functools import cached_property

import numpy as np

from masc_dsl.errors import InputError
from masc_dsl.trees.columns import Column, Ints, Mask, follow, offsets, owners, spread
from masc_dsl.trees.conllu import ConlluForest, read_conllu
from masc_dsl.trees.conllu_writing import ConlluWriter
from masc_dsl.trees.forest import Field, Forest, TreeFault
from masc_dsl.trees.graphs import Graph
from masc_dsl.trees.tree import Tree, Word

_ENTRY = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?):(.+)")
_WORD_FIELDS: tuple[Field, ...] = ("lemma", "tag", "pos", "morph", "ent")


class EnhancedGraph(Graph):
    """`parent` is the basic tree. `depth` is the shortest way from a root, and `length` all that can be reached."""

    def __init__(self, starts: Ints, parent: Ints, governors: Ints, dependents: Ints, roots: Ints) -> None:
        super().__init__(starts, parent)
        self.governors, self.dependents, self._roots = governors, dependents, roots

    @cached_property
    def depth(self) -> Ints:
        depth, reached, level = np.full(self.size, -1), self._roots, 0
        while len(reached):
            depth[reached] = level
            below = self.dependents[depth[self.governors] == level]
            reached, level = below[depth[below] < 0], level + 1
        return np.where(depth < 0, np.diff(self.starts)[self.tree], depth)  # cut off from every root

    @cached_property
    def length(self) -> Ints:
        """What each node reaches is a set of bits, which grows along the edges until it is stable."""
        reached = [1 << place for place in (self.nodes - self.starts[self.tree]).tolist()]
        deepest_first = self.depth[self.governors].argsort()[::-1]
        edges = list(zip(self.governors[deepest_first].tolist(), self.dependents[deepest_first].tolist(), strict=True))
        before = None
        while before != reached:
            before = reached.copy()
            for governor, dependent in edges:
                reached[governor] |= reached[dependent]
        return np.array([bits.bit_count() for bits in reached], np.intp)


class Arcs(Forest):
    """Arcs, in the order of their tails and then their heads. A description tests an arc as if it were a word."""

    def __init__(self, nodes: Forest, graph: EnhancedGraph, labels: Column) -> None:
        tails = np.concatenate((graph.governors, graph.dependents))
        heads = np.concatenate((graph.dependents, graph.governors))
        order = np.lexsort((heads, tails))
        self.tail, self.head = tails[order], heads[order]
        self.is_down: Mask = order < len(graph.governors)
        self.edge = np.where(self.is_down, order, order - len(graph.governors))
        self._nodes, self._labels = nodes, labels
        super().__init__(self.tail.searchsorted(graph.starts), has_phrases=False, has_deps=True)

    def _tree(self, number: int) -> Tree:
        return self._nodes[number]

    def _column(self, field: Field) -> Column:
        if field == "dep":
            return self._labels.take(self.edge)
        return self._nodes.column(field).take(np.where(self.is_down, self.head, self.tail))


class EnhancedForest(Forest):
    """A sentence whose DEPS are all `_` has its basic edges. One with a faulty DEPS has none, and is in `faults`."""

    is_enhanced = True

    def __init__(self, forest: Forest) -> None:
        self.basic = basic = _as_conllu(forest)
        self._lines, self._is_word, starts = basic.node_lines()
        super().__init__(starts, has_phrases=False, has_deps=True)
        self.numbers = basic.numbers
        self.node_ids = self._cells("ID")
        self.faults: list[TreeFault] = []
        self.is_annotated = not self._cells("DEPS").is_blank
        self._words_before = offsets(self._is_word)
        node_of_word = self._is_word.nonzero()[0]
        parent = np.full(len(self._lines), -1)
        parent[node_of_word] = follow(node_of_word, basic.deps.parent)
        governors, dependents, labels = self._edges(parent)
        inner = (governors >= 0).nonzero()[0]
        # For a drawing, an empty node hangs from a word that governs it.
        hanging = inner[~self._is_word[dependents[inner]] & self._is_word[governors[inner]]]
        parent[dependents[hanging]] = governors[hanging]
        self._labels = labels.take(inner)
        self.deps: EnhancedGraph = EnhancedGraph(
            starts, parent, governors[inner], dependents[inner], dependents[governors < 0]
        )

    @cached_property
    def arcs(self) -> Arcs:
        return Arcs(weakref.proxy(self), self.deps, self._labels)  # in a cycle, a batch would outlive its turn

    @cached_property
    def ids(self) -> list[str]:
        return self.basic.ids

    def _cells(self, name: str) -> Column:
        return self.remember(("cells", name), lambda: self.basic.cells_at(self._lines, name))

    def _edges(self, basic_parent: Ints) -> tuple[Ints, Ints, Column]:
        """The governor, the dependent and the label of each edge. The governor of a root is -1."""
        cells, tree = self._cells("DEPS"), owners(self.word_starts)
        entries = [cell.split("|") if cell else [] for cell in cells.vocabulary.values]
        parts = [_ENTRY.fullmatch(entry) for some in entries for entry in some]
        sizes = np.array([len(some) for some in entries], np.intp)
        dependents, rows = spread(offsets(sizes)[cells.ids], sizes[cells.ids])
        head_ids = [part[1] if part else "" for part in parts]
        governors = self._nodes_with_ids(tree[dependents], head_ids, rows)
        is_root = np.array([head == "0" for head in head_ids], bool)[rows]
        is_sound = self._sound(dependents, tree, (governors < 0) & ~is_root)
        plain = (self._is_word & ~np.isin(tree, tree[dependents])).nonzero()[0]
        basic_labels = self._cells("DEPREL")
        labels = Column.of([*(part[2] if part else "" for part in parts), *basic_labels.vocabulary.values])
        return (
            np.concatenate((governors[is_sound], basic_parent[plain])),
            np.concatenate((dependents[is_sound], plain)),
            labels.take(np.concatenate((rows[is_sound], basic_labels.ids[plain] + len(parts)))),
        )

    def _nodes_with_ids(self, trees: Ints, ids: list[str], rows: Ints) -> Ints:
        """In each tree, the node whose ID is `ids[row]`, or -1."""
        known = self.node_ids.vocabulary.numbers
        keys = owners(self.word_starts) * (len(known) + 1) + self.node_ids.ids
        wanted = trees * (len(known) + 1) + np.array([known.get(each, len(known)) for each in ids], np.intp)[rows]
        order = keys.argsort()
        found = order.take(keys[order].searchsorted(wanted), mode="clip")
        return np.where(keys[found] == wanted, found, -1)

    def _sound(self, dependents: Ints, tree: Ints, is_faulty: Mask) -> Mask:
        """Note the first faulty DEPS of each sentence, and tell which edges belong to the other sentences."""
        faulty = dependents[is_faulty]
        trees, firsts = np.unique(tree[faulty], return_index=True)
        for node in faulty[firsts].tolist():
            reason = "DEPS must list HEAD:LABEL with `|` between, and each HEAD must be 0 or an ID of this sentence"
            self.faults.append(
                TreeFault(
                    self.basic.lines_before + int(self._lines[node]) + 1,
                    f"{reason}, not {self._cells('DEPS').at(node)[:40]!r}",
                )
            )
        return ~np.isin(tree[dependents], trees)

    def _column(self, field: Field) -> Column:
        if field == "after":
            return self.basic.column(field).take(np.maximum(self._words_before[1:] - 1, 0))
        return self.basic.field_from(self._cells, field)

    def _tree(self, number: int) -> Tree:
        """The basic tree, with each empty node as a word without width."""
        tree, (start, end) = self.basic[number], self.word_starts[number : number + 2].tolist()
        if end - start == len(tree.words):
            return tree
        basic_words, words = iter(tree.words), list[Word]()
        for node in range(start, end):
            if self._is_word[node]:
                word = next(basic_words)
            else:
                place, known = words[-1].end if words else 0, (self.column(field).at(node) for field in _WORD_FIELDS)
                word = Word(self.column("text").at(node), place, place)._replace(
                    **dict(zip(_WORD_FIELDS, known, strict=True))  # type: ignore[arg-type]
                )
            words.append(word._replace(head=max(int(self.deps.parent[node]) - start, -1)))
        return replace(tree, words=tuple(words), block=None)


def enhanced(forest: Forest) -> EnhancedForest:
    """The DEPS graphs of sentences from CoNLL-U. A faulty DEPS raises InputError."""
    if isinstance(forest, EnhancedForest):
        return forest
    graphs = forest.remember("enhanced", lambda: EnhancedForest(forest))
    for fault in graphs.faults:
        raise InputError(f"line {fault.line}: {fault.reason}")
    return graphs


def _as_conllu(forest: Forest) -> ConlluForest:
    if isinstance(source := forest.as_read(), ConlluForest):
        return source
    written = read_conllu("".join(map(ConlluWriter().write, forest)))[0]
    written.numbers = forest.numbers
    return written
