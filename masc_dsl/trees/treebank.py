"""Treebank files, read whole or a batch at a time."""

import codecs
import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Literal, Protocol

from masc_dsl.errors import InputError
from masc_dsl.streams import decode, name_of, open_bytes
from masc_dsl.trees.conllu import ConlluReader
from masc_dsl.trees.forest import Forest, TreeFault
from masc_dsl.trees.penn import PennReader
from masc_dsl.trees.tree import wrong_type

BATCH_BYTES = 2**20
MAX_TREE_BYTES = 8 * BATCH_BYTES
MAX_FILE_BYTES = 512 * BATCH_BYTES  # of a file that is read whole

Format = Literal["ptb", "conllu"]
FaultHandler = Callable[[InputError], object]
Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


class TreebankReader(Protocol):
    """A treebank format. One reader reads the batches of one file, in order."""

    suffixes: tuple[str, ...]

    @staticmethod
    def recognises(opening: str) -> bool:
        """Whether a file that begins so is in this format."""

    @staticmethod
    def end_of_whole_trees(text: str) -> int:
        """How much of the start of a longer text can be read by itself."""

    def read(self, text: str) -> tuple[Forest, list[TreeFault]]:
        """The sound trees of a text, and what is wrong with the others."""


_READERS: dict[Format, Callable[[], TreebankReader]] = {"conllu": ConlluReader, "ptb": PennReader}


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


def stream_treebank(path: Paths, on_fault: FaultHandler | None = None) -> Iterator[Forest]:
    """The same trees as `read_treebank` gives, in batches, so that a file of any size can be searched."""
    return (forest for each in _paths("stream_treebank", path, on_fault) for forest in _batches(each, on_fault))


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
    return _TreebankFile(path, text, on_fault).read(text)


def _batches(path: Path, on_fault: FaultHandler | None) -> Iterator[Forest]:
    file, text = None, ""
    with open_bytes(path) as stream:
        for block in _blocks(stream):
            text += block
            file = file or _TreebankFile(path, text, on_fault)
            end = file.reader.end_of_whole_trees(text)
            if not end and len(text) > MAX_TREE_BYTES:
                end = text.rfind("\n") + 1 or len(text)
            if end:
                yield file.read(text[:end])
                file.lines += text.count("\n", 0, end)
                text = text[end:]
    if file and text.strip():
        yield file.read(text)


class _TreebankFile:
    """Reads a file's batches in order, and gives their faults and trees their numbers in the file."""

    def __init__(self, path: Path, opening: str, on_fault: FaultHandler | None) -> None:
        self.reader = _reader(path, opening)
        self._name, self._on_fault = name_of(path), on_fault
        self.lines = self._trees = 0  # in the batches read so far

    def read(self, text: str) -> Forest:
        forest, faults = self.reader.read(text)
        for fault in faults:
            error = InputError(f"{self._name}:{self.lines + fault.line}: {fault.reason}")
            if self._on_fault is None:
                raise error
            self._on_fault(error)
        forest.numbers, forest.lines_before = forest.numbers + self._trees, self.lines
        self._trees += len(forest) + sum(fault.is_tree for fault in faults)
        return forest


def _blocks(stream: io.BufferedReader) -> Iterator[str]:
    if stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        wide = io.TextIOWrapper(stream, "utf-16", errors="replace")
        yield from iter(lambda: wide.read(BATCH_BYTES), "")
    while block := stream.read(BATCH_BYTES) + stream.readline(MAX_TREE_BYTES):
        yield _with_plain_line_ends(decode(block))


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


def _reader(path: Path, opening: str) -> TreebankReader:
    if "\0" in opening[:1000]:
        raise InputError(f"{name_of(path)}: is binary data, or UTF-16 without a byte-order mark; save it as UTF-8")
    found = _format(path, opening) or ("ptb" if opening.lstrip()[:1] in "(" else None)
    if found is None:
        raise InputError(f"{name_of(path)}: this is neither Penn brackets nor CoNLL-U; `masc-dsl parse` makes them")
    return _READERS[found]()
