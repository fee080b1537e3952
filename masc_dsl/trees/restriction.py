"""Trimmed copies of a forest's trees, made with array operations so that they can be matched again at once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from masc_dsl.trees.columns import Column, Ints, Mask, chain_ends, follow, offsets, spread
from masc_dsl.trees.forest import Field, Forest
from masc_dsl.trees.graphs import Graph, PhraseGraph
from masc_dsl.trees.tree import Tree

# When a governor is cut, the dependent with the lowest rank takes its place.
_ORDINARY, _NEVER = 2, 3
_RANKS = {
    "conj": 0,
    **dict.fromkeys(("ccomp", "xcomp", "pcomp", "pobj", "appos", "parataxis"), 1),
    **dict.fromkeys(("punct", "cc", "preconj", "det", "predet", "case", "mark", "aux", "auxpass", "neg"), _NEVER),
}


class RestrictedForest(Forest):
    """A copy keeps its sentence's whole `text`, so its words keep their offsets."""

    def __init__(self, source: Forest, numbers: Ints, kept: Sequence[int]) -> None:
        self._source, self._numbers = source, numbers
        # First every word of every copy is laid out, and then those that are cut are left out.
        self._copy_starts, self._all_words, self._shift = _copies(source.word_starts, numbers)
        self._kept = _bits(kept, np.diff(self._copy_starts))
        self._kept_before = offsets(self._kept)
        self._words = self._all_words[self._kept]
        super().__init__(self._kept_before[self._copy_starts], source.has_phrases, source.has_deps)
        self.marks = {name: mark[self._words] for name, mark in source.marks.items()}

    @cached_property
    def origins(self) -> Ints:
        return self._source.origins[self._words]

    @cached_property
    def phrases(self) -> PhraseGraph:
        return self._phrases[0]

    @cached_property
    def labels(self) -> Column:
        return self._source.labels.take(self._phrases[1])

    @cached_property
    def categories(self) -> Column:
        return self._source.categories.take(self._phrases[1])

    @cached_property
    def deps(self) -> Graph:
        return Graph(self.word_starts, self._attachments[0])

    def _column(self, field: Field) -> Column:
        return self._source.column(field).take(self._attachments[1] if field == "dep" else self._words)

    def _tree(self, number: int) -> Tree:
        whole = self._source[int(self._numbers[number])]
        start, end = self.word_starts[number : number + 2]
        indices = self._words[start:end] - self._source.word_starts[self._numbers[number]]
        heads = np.maximum(self.deps.parent[start:end] - start, -1)
        attached = zip(indices.tolist(), heads.tolist(), self.column("dep").strings(start, end), strict=True)
        words = tuple(whole.words[index]._replace(head=head, dep=dep) for index, head, dep in attached)
        labels, parents = self._phrase_tree(number)
        return replace(whole, words=words, labels=labels, parents=parents, block=None)

    @cached_property
    def _phrases(self) -> tuple[PhraseGraph, Ints]:
        """The phrases that still have a word, and their numbers in the source."""
        whole = self._source.phrases
        starts, nodes, shift = _copies(whole.starts, self._numbers)
        word_shift = (self._copy_starts[:-1] - self._source.word_starts[self._numbers]).repeat(np.diff(starts))
        before = self._kept_before
        stays = before[whole.last_word[nodes] + word_shift + 1] > before[whole.first_word[nodes] + word_shift]
        stays |= whole.parent[nodes] < 0
        renumbered = offsets(stays)
        parent = whole.parent[nodes[stays]]
        parent = np.where(parent < 0, -1, renumbered[np.maximum(parent + shift[stays], 0)])
        return PhraseGraph(renumbered[starts], parent), nodes[stays]

    @cached_property
    def _attachments(self) -> tuple[Ints, Ints]:
        """Each kept word's governor, and the source word whose label it bears."""
        words, kept = self._all_words, self._kept
        parent = self._source.deps.parent[words]
        parent = np.where(parent < 0, -1, parent + self._shift)
        under_gap = (parent >= 0) & ~kept[parent]
        orphans = (kept & under_gap).nonzero()[0]
        labelled_as = words.copy()
        if len(orphans):
            topmost = chain_ends(np.where(under_gap, parent, -1))[parent[orphans]]
            ancestors = parent[topmost]
            heirs = self._heirs(orphans, topmost, must_succeed=ancestors < 0)
            is_heir = heirs == orphans
            parent[orphans] = np.where(is_heir | (heirs < 0), ancestors, heirs)
            labelled_as[orphans[is_heir]] = words[topmost[is_heir]]
        return follow(self._kept_before, parent[kept]), labelled_as[kept]

    def _heirs(self, orphans: Ints, topmost: Ints, must_succeed: Mask) -> Ints:
        """For each orphan, the word that takes the place of its topmost dropped governor; -1 if none is fit to."""
        labels, words = self._source.column("dep"), self._all_words[orphans]
        ranks = np.array([_RANKS.get(label, _ORDINARY) for label in labels.vocabulary.values])[labels.ids[words]]
        order = np.lexsort((self._source.deps.depth[words], ranks, topmost))
        best = order[topmost[order].searchsorted(topmost)]
        return np.where(must_succeed | (ranks[best] < _NEVER), orphans[best], -1)


def _copies(starts: Ints, numbers: Ints) -> tuple[Ints, Ints, Ints]:
    """Where each copy starts, the source of each of its items, and how far each item has moved."""
    sizes = starts[numbers + 1] - starts[numbers]
    _, sources = spread(starts[numbers], sizes)
    return offsets(sizes), sources, np.arange(len(sources)) - sources


def _bits(numbers: Sequence[int], sizes: Ints) -> Mask:
    """The lowest `sizes[i]` bits of each number, end to end."""
    widths = sizes // 8 + 1
    packed = b"".join(
        (int(number) % 256**width).to_bytes(width, "little")
        for number, width in zip(numbers, widths.tolist(), strict=True)
    )
    bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").view(bool)
    return bits[spread(8 * offsets(widths)[:-1], sizes)[1]]
