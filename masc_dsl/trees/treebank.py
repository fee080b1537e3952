"""Treebank files, read whole or a batch at a time."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from masc_dsl.errors import InputError
from masc_dsl.streams import decode, name_of, open_bytes
from masc_dsl.trees.conllu import end_of_whole_sentences, read_conllu
from masc_dsl.trees.faults import TreeFault
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.penn import end_of_whole_trees, read_penn

BATCH_BYTES = 2**20
MAX_TREE_BYTES = 8 * BATCH_BYTES
MAX_FILE_BYTES = 512 * BATCH_BYTES  # of a file that is read whole

Format = Literal["ptb", "conllu"]
FaultHandler = Callable[[InputError], object]


class _Reader(NamedTuple):
    suffixes: tuple[str, ...]
    opening: re.Pattern[str]
    read: Callable[[str], tuple[Forest, list[TreeFault]]]
    end_of_whole: Callable[[str], int]


_READERS: dict[Format, _Reader] = {
    "ptb": _Reader(
        (".ptb", ".mrg", ".penn", ".psd", ".tree", ".trees"),
        # Prose may open with brackets too, so labels that are not capitals need one more bracket to count.
        re.compile(
            r"(?:\s|(?:\*x\*|#|%|;;).*\n)*+\(\s*"
            r"(?:(?:[A-Z][^\s()]*\s*)?\([A-Z`'.,:$#-][^\s()]*\s+[^\s)]"
            r"|[^\s()]*\s*\([^\s()]+\s*(?:[^\s()]+\)\s*)?\()"
        ),
        read_penn,
        end_of_whole_trees,
    ),
    "conllu": _Reader(
        (".conllu", ".conll"),
        re.compile(r"(?:\s|#.*\n)*+1(?:-\d+)?(?:\t[^\t\n]*){9}"),
        read_conllu,
        end_of_whole_sentences,
    ),
}


def treebank_format(path: str | Path) -> Format | None:
    """By its suffix, or else by how it begins. A pipe is not consumed."""
    path = Path(path)
    if named := _format(path, ""):
        return named
    with open_bytes(path, again=True) as stream:
        return _format(path, _opening(stream))


def read_treebank(path: str | Path, on_fault: FaultHandler | None = None) -> Forest:
    """Penn brackets or CoNLL-U. A malformed tree raises InputError, or is left out and given to `on_fault`."""
    path = Path(path)
    with open_bytes(path) as stream:
        data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name_of(path)}: over {MAX_FILE_BYTES >> 20} MB, too much at once; use stream_treebank")
    text = _with_plain_line_ends(decode(data))
    return _read(_reader(path, text), text, path, 1, on_fault)


def stream_treebank(path: str | Path, on_fault: FaultHandler | None = None) -> Iterator[Forest]:
    """The same trees as `read_treebank` gives, in batches, so that a file of any size can be searched."""
    path = Path(path)
    reader, text, line = None, "", 1
    with open_bytes(path) as stream:
        for block in _blocks(stream):
            text += block
            reader = reader or _reader(path, text)
            end = reader.end_of_whole(text)
            if not end and len(text) > MAX_TREE_BYTES:
                end = text.rfind("\n") + 1 or len(text)
            if end:
                yield _read(reader, text[:end], path, line, on_fault)
                text, line = text[end:], line + text.count("\n", 0, end)
    if reader and text.strip():
        yield _read(reader, text, path, line, on_fault)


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
    by_opening = (name for name, reader in _READERS.items() if reader.opening.match(opening))
    by_suffix = (name for name, reader in _READERS.items() if suffix in reader.suffixes)
    return next(by_opening, None) or next(by_suffix, None)


def _reader(path: Path, opening: str) -> _Reader:
    if "\0" in opening[:1000]:
        raise InputError(f"{name_of(path)}: is binary data, or UTF-16 without a byte-order mark; save it as UTF-8")
    found = _format(path, opening) or ("ptb" if opening.lstrip()[:1] in "(" else None)
    if found is None:
        raise InputError(f"{name_of(path)}: this is neither Penn brackets nor CoNLL-U; `masc-dsl parse` makes them")
    return _READERS[found]


def _read(reader: _Reader, text: str, path: Path, first_line: int, on_fault: FaultHandler | None) -> Forest:
    forest, faults = reader.read(text)
    for fault in faults:
        error = InputError(f"{name_of(path)}:{first_line + fault.line - 1}: {fault.reason}")
        if on_fault is None:
            raise error
        on_fault(error)
    return forest
