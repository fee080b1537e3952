"""The columns of batches that were searched before, a file for each batch.

An entry's name is a hash of all that its columns were made from, so a changed input finds no entry, and there is
nothing to go stale. The file holds a checksum, a header in JSON, and the arrays, which are mapped into memory.
A file that fails its checksum counts as absent. If the cache cannot be written, a search is only slower.
"""

import json
import mmap
import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_128

from masc_dsl.cache import cache_folder, cache_limit
from masc_dsl.errors import InputError

_CHECKSUM_BYTES, _ALIGNMENT = 16, 8
_SUFFIX = ".columns"


class CacheEntry(NamedTuple):
    notes: dict[str, Any]  # anything that JSON can hold
    arrays: Mapping[str, NDArray[Any]]  # of unsigned numbers


def cache_key(*parts: bytes) -> bytes:
    """It covers the code that makes columns too."""
    digest = xxh3_128(_source_digest())
    for part in parts:
        digest.update(len(part).to_bytes(8))
        digest.update(part)
    return digest.digest()


@cache
def _source_digest() -> bytes:
    here = Path(__file__).parent
    return xxh3_128(b"".join(map(Path.read_bytes, [*sorted(here.glob("*.py")), here.parent / "streams.py"]))).digest()


class ColumnCache:
    """For one pass over an input. Room is made at the cost of the least recently used entries, but never of this
    pass's own: an input that is larger than the cache keeps its first batches, where otherwise it would keep none."""

    def __init__(self) -> None:
        self._folder = columns_folder()
        self._used = set[str]()
        self._oldest_last: list[tuple[Path, int]] | None = None
        self._room = 0
        self.is_full = False

    def get(self, key: bytes) -> CacheEntry | None:
        file = self._file(key)
        try:
            with file.open("rb") as stream:
                content = memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))
        except (OSError, ValueError):  # an empty file cannot be mapped
            return None
        checksum, body = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if checksum != _checksum(key, body):
            return None
        self._used.add(file.name)
        with suppress(OSError):
            os.utime(file)
        return _decoded(body)

    def put(self, key: bytes, entry: CacheEntry) -> None:
        file, body = self._file(key), _encoded(entry)
        unfinished = file.with_name(f"{secrets.token_hex(8)}.unfinished{_SUFFIX}")
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.is_full = not self._make_room(_CHECKSUM_BYTES + len(body))
            if not self.is_full:
                with unfinished.open("xb") as stream:
                    stream.writelines((_checksum(key, body), body))
                unfinished.replace(file)  # so no reader ever maps a file that is being written
                self._used.add(file.name)
        except OSError:
            self.is_full = True
            with suppress(OSError):
                unfinished.unlink()

    def _file(self, key: bytes) -> Path:
        return self._folder / (key.hex() + _SUFFIX)

    def _make_room(self, size: int) -> bool:
        if self._oldest_last is None:
            self._oldest_last = _entries()
            parses = sum(file.stat().st_size for file in cache_folder().glob("*.sqlite"))
            self._room = cache_limit() - parses - sum(size for _, size in self._oldest_last)
        while self._room < size and self._oldest_last:
            file, freed = self._oldest_last.pop()
            if file.name not in self._used:
                file.unlink(missing_ok=True)
                self._room += freed
        self._room -= size
        return self._room >= 0


def keep_within_limit() -> None:
    """For when the parses have grown."""
    with suppress(OSError):
        ColumnCache()._make_room(0)


def columns_folder() -> Path:
    return cache_folder() / "columns"


def columns_size() -> int:
    return sum(size for _, size in _entries())


def clear_columns() -> None:
    for file, _ in _entries():
        try:
            file.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"{file}: cannot be removed ({error.strerror}); check its permissions") from error


def _entries() -> list[tuple[Path, int]]:
    """Each with its size, the most recently used first."""
    found = []
    for file in columns_folder().glob(f"*{_SUFFIX}"):
        with suppress(OSError):  # another process has removed it
            found.append((file.stat(), file))
    return [(file, status.st_size) for status, file in sorted(found, key=lambda each: -each[0].st_mtime_ns)]


def _checksum(key: bytes, body: bytes | memoryview) -> bytes:
    digest = xxh3_128(key)
    digest.update(body)
    return digest.digest()


def _encoded(entry: CacheEntry) -> bytes:
    layout = [(name, array.dtype.str, len(array)) for name, array in entry.arrays.items()]
    header = json.dumps([entry.notes, layout]).encode()
    parts = [len(header).to_bytes(_ALIGNMENT), header, *(array.tobytes() for array in entry.arrays.values())]
    return b"".join(piece for part in parts for piece in (part, bytes(-len(part) % _ALIGNMENT)))


def _decoded(body: memoryview) -> CacheEntry:
    offset = _ALIGNMENT + int.from_bytes(body[:_ALIGNMENT])
    notes, layout = json.loads(bytes(body[_ALIGNMENT:offset]))
    arrays = {}
    for name, kind, length in layout:
        offset += -offset % _ALIGNMENT
        arrays[name] = np.frombuffer(body, kind, length, offset)
        offset += arrays[name].nbytes
    return CacheEntry(notes, arrays)
