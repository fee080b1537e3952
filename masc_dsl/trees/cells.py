"""Stretches of a file's bytes made into a column, without a Python string for each."""

import numpy as np

from masc_dsl.trees.columns import Column, Ints, Vocabulary, encode, offsets, spread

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
        return Column(rows.take(holders), Vocabulary(self._strings(starts[distinct], sizes[distinct])))

    def _strings(self, starts: Ints, sizes: Ints) -> list[str]:
        lines = np.frombuffer(self.data, np.uint8)[spread(starts, sizes + 1)[1]]
        lines[offsets(sizes + 1)[1:] - 1] = ord("\n")
        return lines.tobytes().decode().split("\n")[:-1]
