"""Columns made straight from the bytes of a file, with no string for each cell."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from masc_dsl.trees.columns import Column, ColumnVocabulary, Ints, encode, offsets, spread

Keys = NDArray[np.uint64]

_KEY_BYTES, _SLOT_BITS = 8, 17
# What fills a key beyond a short cell. No UTF-8 text holds the byte FF, so cells that differ have keys that differ.
_FILLING = np.array([2**64 - 256**size for size in range(_KEY_BYTES + 1)], np.uint64)
_LONG = np.uint64(0xFE)  # the first byte of a long cell's key, which no UTF-8 text holds either
_SCATTER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing
_IS_LETTER = np.array([bytes([byte]).isalpha() for byte in range(256)])
_FEW = 200  # strings, which are looked up more quickly than a dict of all the values is built


class Cells:
    """UTF-8 text, whose cells hold no line break."""

    def __init__(self, data: bytes) -> None:
        self.data = data + b"\n" * _KEY_BYTES
        # Typed as bytes, since numpy is slow to gather numbers that are not aligned.
        self._eights = np.ndarray(len(self.data) - _KEY_BYTES + 1, "V8", self.data, strides=1)

    def column(self, starts: Ints, ends: Ints, blank: bytes = b"") -> Column:
        """A cell that holds just `blank` counts as empty."""
        sizes = ends - starts
        keys = self._keys(starts, sizes)
        if blank:
            blanks = (keys == np.uint64(int.from_bytes(blank.ljust(_KEY_BYTES, b"\xff"), "little"))).nonzero()[0]
            keys[blanks], sizes[blanks] = _FILLING[0], 0
        holders = self._holders(starts, sizes, keys)
        distinct = (holders == np.arange(len(starts))).nonzero()[0]
        distinct = distinct[self.openings(starts[distinct], sizes[distinct]).argsort()]
        numbers = np.empty(len(starts), np.intp)
        numbers[distinct] = np.arange(len(distinct))
        lines = np.frombuffer(self.data, np.uint8)[spread(starts[distinct], sizes[distinct] + 1)[1]]
        lines[offsets(sizes[distinct] + 1)[1:] - 1] = ord("\n")
        return Column(numbers.take(holders), SortedVocabulary(lines.tobytes()))

    def openings(self, starts: Ints, sizes: Ints) -> Keys:
        """The first 8 bytes of each cell, as numbers that sort as the texts do."""
        openings: Keys = (self._eights[starts].view("<u8") & ~_FILLING.take(sizes, mode="clip")).byteswap()
        return openings

    def _keys(self, starts: Ints, sizes: Ints) -> Keys:
        keys: Keys = self._eights[starts].view("<u8") | _FILLING.take(sizes, mode="clip")
        return keys

    def _holders(self, starts: Ints, sizes: Ints, keys: Keys) -> Ints:
        """For each cell, the one that stands for all with its text. A cell of up to 8 bytes is its own key."""
        long = (sizes > _KEY_BYTES).nonzero()[0]
        if not len(long):
            return _one_for_each(keys)
        # A long cell's key is a hash of its pieces, so its pieces are then compared with its holder's.
        counts = (sizes[long] + _KEY_BYTES - 1) // _KEY_BYTES
        (cells, places), firsts = spread(np.zeros_like(counts), counts), offsets(counts)[:-1]
        skipped = places * _KEY_BYTES
        pieces = self._keys(starts[long][cells] + skipped, sizes[long][cells] - skipped)
        mixed = (pieces + skipped.view(np.uint64)) * _SCATTER
        keys[long] = np.add.reduceat((mixed ^ mixed >> np.uint64(32)) * _SCATTER, firsts) & ~np.uint64(0xFF) | _LONG
        holders = _one_for_each(keys)
        first_piece = np.empty(len(starts), np.intp)
        first_piece[long] = firsts
        theirs = pieces.take(first_piece[holders[long]][cells] + places, mode="clip")
        if (theirs != pieces).any() or (sizes[holders[long]] != sizes[long]).any():
            bounds = map(slice, starts[long].tolist(), (starts + sizes)[long].tolist())
            holders[long] = long[_one_for_each(encode(map(self.data.__getitem__, bounds))[0].astype(np.uint64))]
        return holders


def _one_for_each(keys: Keys) -> Ints:
    """For each key, the position of the one among its equals that stands for them."""
    slots = (keys * _SCATTER >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
    table = np.empty(2**_SLOT_BITS, np.int32)
    table[slots] = np.arange(len(keys), dtype=np.int32)
    holders = table.take(slots).astype(np.intp)
    if len(displaced := (keys.take(holders) != keys).nonzero()[0]):
        holders[displaced] = displaced[_one_by_sorting(keys[displaced])]
    return holders


def _one_by_sorting(keys: Keys) -> Ints:
    order = keys.argsort()
    holders = np.empty_like(order)
    holders[order] = order[keys[order].searchsorted(keys[order])]
    return holders


class SortedVocabulary(ColumnVocabulary):
    """Values in the order of their first 8 bytes, each followed by a line break. They are decoded only if need be."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.accepted = {}

    @cached_property
    def values(self) -> Sequence[str]:  # type: ignore[override]
        return self.data.decode().split("\n")[:-1]

    @cached_property
    def encoded(self) -> bytes:
        return self.data

    @cached_property
    def size(self) -> int:
        return len(self.bounds[0])

    def find(self, strings: Collection[str]) -> list[int]:
        if len(strings) > _FEW or "numbers" in vars(self):
            return super().find(strings)
        texts, (starts, ends) = [string.encode(errors="surrogatepass") for string in strings], self.bounds
        firsts, lasts = self._between(texts, texts)
        near = ((text, number) for text, *run in zip(texts, firsts, lasts, strict=True) for number in range(*run))
        return [number for text, number in near if self.data[starts.item(number) : ends.item(number)] == text]

    def with_first_word(self, word: str) -> list[tuple[int, str]]:
        """The values that begin so and go on with no letter, such as S and S-TPC but not SBAR; and their numbers."""
        text, (starts, ends) = word.encode(errors="surrogatepass"), self.bounds
        (first,), (end,) = self._between([text], [text + b"\xff" * _KEY_BYTES])
        following = np.frombuffer(self.data, np.uint8).take(starts[first:end] + len(text), mode="clip")
        numbers = (~_IS_LETTER.take(following)).nonzero()[0] + first
        values = map(self.data.__getitem__, map(slice, starts[numbers].tolist(), ends[numbers].tolist()))
        return [
            (n, value.decode()) for n, value in zip(numbers.tolist(), values, strict=True) if value.startswith(text)
        ]

    def _between(self, lowest: list[bytes], highest: list[bytes]) -> tuple[list[int], list[int]]:
        """The run of values between each pair of texts, by their first 8 bytes."""
        low, high = np.array([lowest, highest], "S8").view(">u8").astype(np.uint64)
        return self._openings.searchsorted(low).tolist(), self._openings.searchsorted(high, "right").tolist()

    @cached_property
    def _openings(self) -> Keys:
        starts, ends = self.bounds
        return Cells(self.data).openings(starts, ends - starts)
