"""A forest as an entry of the column cache, and the forest that stands in for it in a later search."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from masc_dsl.trees.cells import SortedVocabulary
from masc_dsl.trees.column_cache import CacheEntry
from masc_dsl.trees.columns import Column, ColumnVocabulary, Ints
from masc_dsl.trees.forest import Field, Forest
from masc_dsl.trees.graphs import Graph, PhraseGraph
from masc_dsl.trees.penn import PennForest
from masc_dsl.trees.tree import Tree

_FEW_TREES = 8  # which are made one by one in less time than the whole batch


def entry_of(forest: Forest, fields: Sequence[Field]) -> CacheEntry:
    """The trees' shapes and labels, and these fields of their words."""
    arrays = {"word_starts": _narrow(forest.word_starts), "numbers": _narrow(forest.numbers)}
    columns: dict[str, Column] = {field: forest.column(field) for field in fields}
    if forest.has_phrases:
        phrases, columns["labels"] = forest.phrases, forest.labels
        to_parent = phrases.nodes - phrases.parent
        to_parent[phrases.starts[:-1][np.diff(phrases.starts) > 0]] = 0
        arrays |= {"starts": _narrow(phrases.starts), "to_parent": _narrow(to_parent)}
        arrays |= {"to_end": _narrow(phrases.end - phrases.nodes)}
    if not isinstance(forest, PennForest):
        arrays["heads"] = _narrow(forest.deps.parent + 1)
    values = {}
    for name, column in columns.items():
        arrays[f"{name}.codes"] = column.codes
        if isinstance(column.vocabulary, SortedVocabulary):
            arrays[f"{name}.values"] = np.frombuffer(column.vocabulary.encoded, np.uint8)
        else:
            values[name] = column.vocabulary.values
    notes = {"has": (forest.has_phrases, forest.has_deps), "values": values, "respelled": forest.respelled}
    return CacheEntry(notes, arrays)


def forest_of(entry: CacheEntry, whole: Callable[[], Forest], single: Callable[[int], Tree] | None) -> Forest:
    """For what the entry lacks, `whole` makes the forest as it was the first time, and `single` one of its trees."""
    if "heads" in entry.arrays:
        return StoredForest(entry, whole, single)
    forest = PennForest(_phrases(entry), _column(entry, "labels"))
    forest.numbers = _wide(entry, "numbers")
    return forest


class StoredForest(Forest):
    def __init__(self, entry: CacheEntry, whole: Callable[[], Forest], single: Callable[[int], Tree] | None) -> None:
        super().__init__(_wide(entry, "word_starts"), *entry.notes["has"])
        self._entry, self._whole, self._single = entry, whole, single
        self._singles: dict[int, Tree] = {}
        self.numbers, self.respelled = _wide(entry, "numbers"), entry.notes["respelled"]
        self.deps = Graph(self.word_starts, _wide(entry, "heads") - 1)
        if self.has_phrases:
            self.phrases, self.labels = _phrases(entry), _column(entry, "labels")

    def __iter__(self) -> Iterator[Tree]:
        return iter(self.as_read())

    @cached_property
    def ids(self) -> list[str]:
        return self.as_read().ids

    def as_read(self) -> Forest:
        return self.remember("as read", self._whole)

    def penn(self, number: int) -> str:
        return self[number].penn()

    def _column(self, field: Field) -> Column:
        return _column(self._entry, field) if f"{field}.codes" in self._entry.arrays else self.as_read().column(field)

    def _tree(self, number: int) -> Tree:
        if self._single and number not in self._singles and len(self._singles) < _FEW_TREES:
            self._singles[number] = self._single(number)
        return self._singles.get(number) or self.as_read()[number]


def _narrow(numbers: Ints) -> NDArray[Any]:
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def _wide(entry: CacheEntry, name: str) -> Ints:
    return entry.arrays[name].astype(np.intp)


def _column(entry: CacheEntry, name: str) -> Column:
    if name in entry.notes["values"]:
        vocabulary = ColumnVocabulary(entry.notes["values"][name])
    else:
        vocabulary = SortedVocabulary(entry.arrays[f"{name}.values"].tobytes())
    return Column(entry.arrays[f"{name}.codes"], vocabulary)


class _StoredPhrases(PhraseGraph):
    _to_end: NDArray[Any]

    @cached_property
    def end(self) -> Ints:
        end: Ints = self.nodes + self._to_end
        return end


@lru_cache(maxsize=2)
def _counting(bits: int) -> Ints:
    """Batches share the numbers of their nodes, since fresh memory costs as much as a search."""
    numbers = np.arange(2**bits)
    numbers.flags.writeable = False
    return numbers


def _phrases(entry: CacheEntry) -> PhraseGraph:
    starts, nodes = _wide(entry, "starts"), _counting((size := len(entry.arrays["to_parent"])).bit_length())[:size]
    parent = nodes - entry.arrays["to_parent"]
    parent[starts[:-1][np.diff(starts) > 0]] = -1
    phrases = _StoredPhrases(starts, parent)
    phrases.nodes, phrases.word_starts, phrases._to_end = nodes, _wide(entry, "word_starts"), entry.arrays["to_end"]
    return phrases
