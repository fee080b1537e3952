"""Strings held as arrays of numbers, and the array operations that trees and the matcher share."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
T = TypeVar("T", bound=Hashable)


class ColumnVocabulary:
    """The distinct strings of a column."""

    def __init__(self, values: Sequence[str]) -> None:
        self.values = values
        self.accepted: dict[Hashable, list[int]] = {}  # for each test made so far, the numbers of the values that pass

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.values, count()))

    def find(self, strings: Iterable[str]) -> list[int]:
        """The numbers of those that are here."""
        return [self.numbers[string] for string in strings if string in self.numbers]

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


@dataclass(frozen=True, slots=True)
class Column:
    """A string for each word or node, as its number in the vocabulary."""

    ids: Ints
    vocabulary: ColumnVocabulary

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Column":
        ids, values = encode(strings)
        return cls(ids, ColumnVocabulary(values))

    @classmethod
    def of_numbers(cls, numbers: Ints) -> "Column":
        return cls(numbers, ColumnVocabulary([str(number) for number in range(numbers.max(initial=0) + 1)]))

    def take(self, rows: Ints) -> "Column":
        return Column(self.ids[rows], self.vocabulary)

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
        wanted = np.zeros(len(self.vocabulary.values), bool)
        wanted[self.vocabulary.find(strings)] = True
        return wanted[self.ids]

    def at(self, row: int) -> str:
        return self.vocabulary.values[self.ids.item(row)]

    def strings(self, start: int, end: int) -> list[str]:
        return list(map(self.vocabulary.values.__getitem__, self.ids[start:end].tolist()))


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


_KEY_BYTES, _SLOTS = 8, 2**17
# What fills a key beyond a short cell. No UTF-8 text holds the byte FF, so cells that differ have keys that differ.
_FILLING = np.array([2**64 - 256**size for size in range(_KEY_BYTES + 1)], np.uint64)
_SCATTER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing


class Cells:
    """UTF-8 text, whose cells hold no line break."""

    def __init__(self, data: bytes) -> None:
        self.data = data + b"\n" * _KEY_BYTES

    def column(self, starts: Ints, ends: Ints) -> Column:
        """A cell of up to 8 bytes is hashed as one number. Longer cells, and those that collide, go through a dict."""
        sizes, rows = ends - starts, np.arange(len(starts))
        words = np.ndarray(len(self.data) - _KEY_BYTES + 1, "<u8", self.data, strides=1)
        keys = words[starts] | _FILLING.take(sizes, mode="clip")
        slots = (keys * _SCATTER // np.uint64(2**64 // _SLOTS)).view(np.int64)
        is_long = sizes > _KEY_BYTES
        slots[is_long] = -1
        table = np.empty(_SLOTS + 1, np.int32)
        table[slots] = rows
        holders = table.take(slots).astype(np.intp)
        others = (is_long | (keys.take(holders) != keys)).nonzero()[0]
        bounds = map(slice, starts[others].tolist(), ends[others].tolist())
        numbers, spellings = encode(map(self.data.__getitem__, bounds))
        one_of_each = np.empty(len(spellings), np.intp)
        one_of_each[numbers] = others
        holders[others] = one_of_each[numbers]
        distinct = (holders == rows).nonzero()[0]
        rows[distinct] = np.arange(len(distinct))
        return Column(rows.take(holders), ColumnVocabulary(self._strings(starts[distinct], sizes[distinct])))

    def _strings(self, starts: Ints, sizes: Ints) -> list[str]:
        lines = np.frombuffer(self.data, np.uint8)[spread(starts, sizes + 1)[1]]
        lines[offsets(sizes + 1)[1:] - 1] = ord("\n")
        return lines.tobytes().decode().split("\n")[:-1]
