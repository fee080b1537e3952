"""Strings held as arrays of numbers, and the array operations that trees and the matcher share."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
T = TypeVar("T", bound=Hashable)

_LONG_COLUMN, _FEW_RUNS = 20_000, 6


class ColumnVocabulary:
    """The distinct strings of a column."""

    def __init__(self, values: Sequence[str]) -> None:
        self.values = values
        self.accepted: dict[Hashable, Selection | None] = {}  # for each test made so far, the values that pass

    @cached_property
    def size(self) -> int:
        return len(self.values)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.values, range(len(self.values)), strict=True))

    def find(self, strings: Collection[str]) -> list[int]:
        """The numbers of those that are here."""
        return [self.numbers[string] for string in strings if string in self.numbers]

    @cached_property
    def encoded(self) -> bytes:
        """The values in UTF-8, each before a line break."""
        return (self.lines[0][1:] + "\n" * bool(self.values)).encode(errors="surrogatepass")

    @cached_property
    def bounds(self) -> tuple[Ints, Ints]:
        """Where each value starts and ends in `encoded`."""
        ends = (np.frombuffer(self.encoded, np.uint8) == ord("\n")).nonzero()[0]
        return np.concatenate(([0], ends + 1))[:-1], ends

    @cached_property
    def caseless_numbers(self) -> dict[str, list[int]]:
        numbers = defaultdict(list)
        for number, value in enumerate(self.values):
            numbers[value.lower()].append(number)
        return dict(numbers)

    @cached_property
    def lines(self) -> tuple[str, Ints]:
        """The values in one text, each after a line break, and where each starts."""
        text = "\n".join(["", *self.values])
        if text.count("\n") > len(self.values):
            text = "\n".join(["", *(value.replace("\n", "\r") for value in self.values)])
        return text, offsets(np.fromiter(map(len, self.values), np.intp) + 1)[:-1] + 1

    @cached_property
    def features(self) -> "Features":
        """The values read as morphology. PronType=Int,Rel has the values Int, Rel and Int,Rel."""
        return self._pairs(lambda value: dict.fromkeys([value, *value.split(",")]))

    @cached_property
    def notes(self) -> "Features":
        """The values read as MISC, where a comma is only a comma."""
        return self._pairs(lambda value: [value])

    def _pairs(self, readings: Callable[[str], Iterable[str]]) -> "Features":
        pairs = [
            (number, (name, each))
            for number, morphology in enumerate(self.values)
            for name, sign, value in (pair.partition("=") for pair in morphology.split("|"))
            for each in readings(value)
            if sign
        ]
        names, values = Column.of(pair[0] for _, pair in pairs), Column.of(pair[1] for _, pair in pairs)
        rows = zip((number for number, _ in pairs), names.ids.tolist(), values.ids.tolist(), strict=True)
        return Features(names.vocabulary, values.vocabulary, list(rows))


class Features(NamedTuple):
    names: ColumnVocabulary
    values: ColumnVocabulary
    rows: list[tuple[int, int, int]]  # the numbers of a morphology, of a feature in it, and of that feature's value


class Selection:
    """Some values of a vocabulary, in the form that is quickest to look for in a column."""

    def __init__(self, numbers: Sequence[int], size: int) -> None:
        self._numbers, self._size = numbers, size

    def mask(self, column: "Column") -> Mask:
        """A flag for each row, and a last one that is false."""
        mask = np.zeros(len(column) + 1, bool)
        if len(self._numbers) == 1:
            np.equal(column.codes, self._numbers[0], out=mask[:-1])
        elif len(column) > _LONG_COLUMN and len(self._runs) <= _FEW_RUNS:
            for first, last in self._runs:  # codes are unsigned, so those below the first wrap round
                mask[:-1] |= column.codes == first if first == last else column.codes - first <= last - first
        else:
            self._flags.take(column.ids, out=mask[:-1], mode="clip")
        return mask

    @cached_property
    def _flags(self) -> Mask:
        flags = np.zeros(self._size, bool)
        flags[self._numbers] = True
        return flags

    @cached_property
    def _runs(self) -> list[tuple[int, int]]:
        """The first and the last of each run of consecutive numbers."""
        padded = np.concatenate(([False], self._flags, [False]))
        edges = (padded[1:] != padded[:-1]).nonzero()[0]
        return list(zip(edges[::2].tolist(), (edges[1::2] - 1).tolist(), strict=True))


class Column:
    """A string for each word or node, as its number in the vocabulary."""

    def __init__(self, ids: NDArray[Any], vocabulary: ColumnVocabulary) -> None:
        self._given, self.vocabulary = ids, vocabulary

    def __len__(self) -> int:
        return len(self._given)

    @cached_property
    def ids(self) -> Ints:
        return self._given.astype(np.intp, copy=False)

    @cached_property
    def codes(self) -> NDArray[Any]:
        """The ids in the narrowest unsigned type, which is the quickest to compare."""
        return self._given.astype(np.min_scalar_type(self.vocabulary.size), copy=False)

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Column":
        ids, values = encode(strings)
        return cls(ids, ColumnVocabulary(values))

    @classmethod
    def of_numbers(cls, numbers: Ints) -> "Column":
        return cls(numbers, ColumnVocabulary([str(number) for number in range(numbers.max(initial=0) + 1)]))

    @property
    def is_blank(self) -> bool:
        """Whether no value is given at all."""
        return self.vocabulary.size < 2 and not any(self.vocabulary.values)

    def take(self, rows: Ints) -> "Column":
        return Column(self._given[rows], self.vocabulary)

    def map(self, change: Callable[[str], str]) -> "Column":
        changed = Column.of(map(change, self.vocabulary.values))
        return changed.take(self.ids)

    def map_where(self, sign: re.Pattern[str], change: Callable[[str], str]) -> "Column":
        """`map`, for a change to only the few values that hold some sign. The old values stay in the vocabulary."""
        old, (text, starts) = self.vocabulary, self.vocabulary.lines
        numbers, renumbered = old.numbers.copy(), np.arange(len(old.values))
        signed = starts.searchsorted([found.start() for found in sign.finditer(text)], "right") - 1
        renumbered[signed] = [
            numbers.setdefault(change(old.values[number]), len(numbers)) for number in signed.tolist()
        ]
        new = ColumnVocabulary(list(numbers))
        new.numbers = numbers
        return Column(renumbered.take(self.ids), new)

    def is_in(self, strings: Iterable[str]) -> Mask:
        wanted = np.zeros(self.vocabulary.size, bool)
        wanted[self.vocabulary.find(list(strings))] = True
        return wanted[self.ids]

    def at(self, row: int) -> str:
        number: int = self._given.item(row)
        return self.vocabulary.values[number]

    def strings(self, start: int, end: int) -> list[str]:
        return list(map(self.vocabulary.values.__getitem__, self._given[start:end].tolist()))


def value_in(pairs: str, *keys: str) -> str | None:
    """Sing, for the key Number in Number=Sing|Person=3."""
    parts = (pair.partition("=") for pair in pairs.strip(" ").split("|"))
    return next((value for key, _, value in parts if key in keys), None)


def encode(items: Iterable[T]) -> tuple[Ints, list[T]]:
    """Each item's number, and the distinct items in the order of those numbers."""
    numbers: defaultdict[T, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, items), np.intp), list(numbers)


def offsets(sizes: Sequence[int] | Ints | Mask) -> Ints:
    """Where each of some consecutive runs starts, and last where they end."""
    starts = np.zeros(len(sizes) + 1, np.intp)
    np.cumsum(sizes, out=starts[1:])
    return starts


def owners(starts: Ints) -> Ints:
    """For each item of some consecutive runs, the number of its run."""
    return np.arange(len(starts) - 1).repeat(starts[1:] - starts[:-1])


def spread(lows: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Every number in each of some ranges, after the number of its range."""
    ranges = np.arange(len(sizes)).repeat(sizes)
    return ranges, np.arange(len(ranges)) + (lows + sizes - sizes.cumsum())[ranges]


def chain_ends(step: Ints) -> Ints:
    """The last node that each node reaches by taking `step` again and again, until that gives -1."""
    ends = np.where(step < 0, np.arange(len(step)), step)
    while ((further := ends[ends]) != ends).any():
        ends = further
    return ends


def follow(step: Ints, nodes: Ints) -> Ints:
    """`step[nodes]`, where -1 stays -1."""
    return np.where(nodes < 0, -1, step[nodes]) if len(step) else nodes
