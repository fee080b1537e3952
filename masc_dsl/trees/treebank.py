"""Treebank files, read whole or a batch at a time.

A stream can keep each batch's columns in the cache. The key of a batch is a hash of all the bytes of the file up to its
end, so the file is still read and hashed, which is some fifty times as quick as making its columns again.
"""

import codecs
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np

from masc_dsl.errors import InputError
from masc_dsl.streams import STANDARD_INPUT, decode, name_of, open_bytes
from masc_dsl.trees.column_cache import CacheEntry, ColumnCache, cache_key
from masc_dsl.trees.conllu import ConlluReader
from masc_dsl.trees.forest import Field, Forest, TreeFault
from masc_dsl.trees.penn import PennReader
from masc_dsl.trees.stored_forests import entry_of, forest_of
from masc_dsl.trees.tree import Tree, wrong_type

BATCH_BYTES = 2**20
MAX_TREE_BYTES = 8 * BATCH_BYTES
MAX_FILE_BYTES = 512 * BATCH_BYTES  # of a file that is read whole

Format = Literal["ptb", "conllu"]
FaultHandler = Callable[[InputError], object]
Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


class TreebankReader(Protocol):
    """A treebank format. A reader reads one batch, given what the reader of the batch before had learnt of the file."""

    suffixes: tuple[str, ...]
    stored_fields: tuple[Field, ...]  # those that the cache keeps for each word

    @staticmethod
    def recognises(opening: str) -> bool:
        """Whether a file that begins so is in this format."""

    @staticmethod
    def end_of_whole_trees(text: str) -> int:
        """How much of the start of a longer text can be read by itself."""

    def read(self, text: str) -> tuple[Forest, list[TreeFault]]:
        """The sound trees of a text, and what is wrong with the others."""

    def learnt(self) -> Sequence[Any]:
        """After `read`: the arguments for the next batch's reader, as JSON can hold them."""

    def extents(self) -> Sequence[int]:
        """After `read`: where each tree starts and ends in the text's UTF-8, if each can be read alone from there."""


_READERS: dict[Format, Callable[..., TreebankReader]] = {"conllu": ConlluReader, "ptb": PennReader}


def treebank_format(path: str | Path) -> Format | None:
    """By its suffix, or else by how it begins. A pipe is not consumed."""
    path = Path(path)
    if named := _format(path, ""):
        return named
    with open_bytes(path, again=True) as stream:
        return _format(path, _opening(stream))


def read_treebank(path: Paths, on_fault: FaultHandler | None = None) -> Forest:
    """Penn brackets or CoNLL-U, from a file or several.

    A malformed tree raises InputError, or is left out and given to `on_fault`.
    """
    forests = [_whole(each, on_fault) for each in _paths("read_treebank", path, on_fault)]
    return forests[0] if len(forests) == 1 else Forest.of(chain.from_iterable(forests))


def stream_treebank(path: Paths, on_fault: FaultHandler | None = None, cache: bool = False) -> Iterator[Forest]:
    """The same trees as `read_treebank` gives, in batches, so that a file of any size can be searched.

    With `cache`, the columns of a file of over a megabyte are kept on disk, and the next search need not make them.
    """
    paths = _paths("stream_treebank", path, on_fault)
    return (batch.reported(each, on_fault) for each in paths for batch in _batches(each, cache) if batch)


def _paths(function: str, given: Paths, on_fault: FaultHandler | None) -> list[Path]:
    if on_fault is not None and not callable(on_fault):
        raise wrong_type(function, "a function as `on_fault`", on_fault, "put several paths in a list")
    is_several = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping | io.IOBase)
    paths = list(given) if is_several and isinstance(given, Iterable) else [given]
    for path in paths:
        if not isinstance(path, str | PathLike):
            raise wrong_type(function, "the path of a file, or a list of paths", path)
        if isinstance(path, str) and ("\n" in path or PennReader.recognises(path)):
            raise TypeError(f"{function} takes the path of a file, not its text; for one tree, call Tree.from_penn")
    return [Path(path) for path in paths if isinstance(path, str | PathLike)]


def _whole(path: Path, on_fault: FaultHandler | None) -> Forest:
    with open_bytes(path) as stream:
        data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name_of(path)}: over {MAX_FILE_BYTES // 2**20} MB, too much at once; use stream_treebank")
    text = _with_plain_line_ends(decode(data))
    return _read(_Position(_required_format(path, text)), text)[1].reported(path, on_fault)


class _Position(NamedTuple):
    """All that the reading of a file carries from one block to the next."""

    format: Format
    learnt: Sequence[Any] = ()
    unread: str = ""  # the start of a tree that the last block cut through
    lines: int = 0
    trees: int = 0


class _Batch(NamedTuple):
    forest: Forest
    faults: Sequence[tuple[int, str]]  # each with its line in the file

    def __bool__(self) -> bool:
        return bool(len(self.forest) or self.faults)

    def reported(self, path: Path, on_fault: FaultHandler | None) -> Forest:
        for line, reason in self.faults:
            error = InputError(f"{name_of(path)}:{line}: {reason}")
            if on_fault is None:
                raise error
            on_fault(error)
        return self.forest


def _read(start: _Position, text: str) -> tuple[TreebankReader, _Batch, int]:
    """The reader, the batch with its numbers in the file, and how many trees it has, sound or not."""
    reader = _READERS[start.format](*start.learnt)
    forest, faults = reader.read(text)
    forest.numbers, forest.lines_before = forest.numbers + start.trees, start.lines
    batch = _Batch(forest, [(start.lines + fault.line, fault.reason) for fault in faults])
    return reader, batch, len(forest) + sum(fault.is_tree for fault in faults)


@dataclass(frozen=True)
class _Block:
    """Some bytes of a file. An empty block marks its end."""

    start: _Position
    data: bytes

    @cached_property
    def _parts(self) -> tuple[str, str]:
        """The whole trees, and the rest."""
        text = self.start.unread + _with_plain_line_ends(decode(self.data))
        end = _READERS[self.start.format]().end_of_whole_trees(text) if self.data else len(text)
        if not end and len(text) > MAX_TREE_BYTES:
            end = text.rfind("\n") + 1 or len(text)
        return text[:end], text[end:]

    def read(self, cache: ColumnCache | None = None, key: bytes = b"") -> tuple[_Batch, _Position]:
        (text, unread), start = self._parts, self.start
        reader, batch, trees = _read(start, text)
        end = _Position(start.format, reader.learnt(), unread, start.lines + text.count("\n"), start.trees + trees)
        if cache and not cache.is_full:
            notes, arrays = entry_of(batch.forest, reader.stored_fields)
            notes |= {"end": end, "faults": batch.faults}
            cache.put(key, CacheEntry(notes, {**arrays, "extents": np.array(reader.extents(), np.uint32)}))
        return batch, end

    def restored(self, entry: CacheEntry) -> tuple[_Batch, _Position]:
        end, extents = _Position(*entry.notes["end"]), entry.arrays["extents"]

        def single(number: int) -> Tree:
            data = self._encoded[extents[2 * number] : extents[2 * number + 1]]
            return _READERS[end.format](*end.learnt).read(data.decode())[0][0]

        forest = forest_of(entry, lambda: self.read()[0].forest, single if len(extents) else None)
        return _Batch(forest, entry.notes["faults"]), end

    @cached_property
    def _encoded(self) -> bytes:
        return self._parts[0].encode(errors="replace")


def _batches(path: Path, use_cache: bool) -> Iterator[_Batch]:
    with open_bytes(path) as stream:
        blocks = _blocks(stream)
        if not (first := next(blocks, b"")):
            return
        position = _Position(_required_format(path, _with_plain_line_ends(decode(first))))
        is_large = len(first) >= BATCH_BYTES and path != STANDARD_INPUT and path.is_file()
        cache, key = ColumnCache() if use_cache and is_large else None, position.format.encode()
        for data in chain([first], blocks, [b""]):
            if not data and not position.unread.strip():
                break
            block, key = _Block(position, data), cache_key(key, data) if cache else key
            entry = cache.get(key) if cache else None
            batch, position = block.restored(entry) if entry else block.read(cache, key)
            yield batch


def _blocks(stream: io.BufferedReader) -> Iterator[bytes]:
    if stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        wide = io.TextIOWrapper(stream, "utf-16", errors="replace")
        yield from iter(lambda: wide.read(BATCH_BYTES).encode(), b"")
    while block := stream.read(BATCH_BYTES) + stream.readline(MAX_TREE_BYTES):
        yield block


def _opening(stream: io.BufferedReader) -> str:
    data = stream.peek()
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return _with_plain_line_ends(data.decode("utf-16" if wide else "utf-8-sig", errors="ignore"))


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _format(path: Path, opening: str) -> Format | None:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    by_opening = (name for name, reader in _READERS.items() if reader().recognises(opening))
    by_suffix = (name for name, reader in _READERS.items() if suffix in reader().suffixes)
    return next(by_opening, None) or next(by_suffix, None)


def _required_format(path: Path, opening: str) -> Format:
    if "\0" in opening[:1000]:
        raise InputError(f"{name_of(path)}: is binary data, or UTF-16 without a byte-order mark; save it as UTF-8")
    found = _format(path, opening) or ("ptb" if opening.lstrip()[:1] in "(" else None)
    if found is None:
        raise InputError(f"{name_of(path)}: this is neither Penn brackets nor CoNLL-U; `masc-dsl parse` makes them")
    return found
