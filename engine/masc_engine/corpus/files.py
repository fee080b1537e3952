"""From paths to text: folders, standard input, gzip, encodings, and the limit on size."""

import codecs
import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from masc_dsl.errors import InputError
from masc_dsl.streams import STANDARD_INPUT, decode, name_of, open_bytes

UNFINISHED_SUFFIX = ".partial"  # marks an output that is still being written
MAX_BYTES = 32 * 2**20  # of one document, or one line of a corpus, unpacked
MAX_UNPACKING = 100  # times its size on disk; text reaches about 3
_CHECK_EVERY = 2**20  # characters unpacked
_TOO_LARGE = f"is larger than the limit of {MAX_BYTES // 2**20} MB; split it up"
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")


@dataclass(frozen=True, slots=True)
class Source:
    """An open file, unpacked, of which nothing has been consumed yet."""

    path: Path
    head: str  # its first few thousand characters
    stream: io.BufferedReader
    is_utf16: bool

    @property
    def name(self) -> str:
        return name_of(self.path)

    @property
    def short_name(self) -> str:
        return "stdin" if self.path == STANDARD_INPUT else self.path.name.removesuffix(".gz")

    def text(self) -> str:
        data = self.stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(f"{self.name}: {_TOO_LARGE}")
        return decode(data)

    def lines(self) -> Iterator[str]:
        # Latin-1 passes bytes through, so that one line in Windows-1252 need not be foreseen from the head.
        reader = io.TextIOWrapper(self.stream, "utf-16" if self.is_utf16 else "latin-1", "replace", newline="")
        size = checked = 0
        try:
            for number, line in enumerate(iter(lambda: reader.readline(MAX_BYTES + 1), ""), 1):
                if len(line) > MAX_BYTES:
                    raise InputError(f"{self.name}:{number}: the line {_TOO_LARGE}")
                size += len(line)
                if size > checked + _CHECK_EVERY:
                    checked = size
                    self._limit_unpacking(size)
                yield line if self.is_utf16 or line.isascii() else decode(line.encode("latin-1"))
        finally:
            if not reader.closed:
                reader.detach()

    def _limit_unpacking(self, unpacked: int) -> None:
        if unpacked > MAX_UNPACKING * self.bytes_read() > 0:
            raise InputError(f"{self.name}: unpacks to over {MAX_UNPACKING} times its size; unpack it first")

    def bytes_read(self) -> int:
        """Of the file on disk; 0 for a pipe."""
        return os.lseek(self.stream.fileno(), 0, os.SEEK_CUR) if self.path.is_file() else 0


def list_files(paths: Iterable[str | Path]) -> list[Path]:
    """The files named, and those in the folders named, hidden ones aside."""
    files: list[Path] = []
    for path in map(Path, paths):
        if path == STANDARD_INPUT or (path.exists() and not path.is_dir()):
            files.append(path)
        elif not path.exists():
            raise InputError(f"{path}: no such file or folder; check the path")
        elif found := sorted(file for file in path.rglob("*") if _is_content(file, path)):
            files += found
        else:
            raise InputError(f"{path}: the folder holds no files")
    return files


def _is_content(file: Path, folder: Path) -> bool:
    is_hidden = any(part.startswith((".", "__MACOSX")) for part in file.relative_to(folder).parts)
    is_litter = file.name.endswith((UNFINISHED_SUFFIX, "~")) or file.name.lower() in ("thumbs.db", "desktop.ini")
    return not is_hidden and not is_litter and file.is_file()


def read_text(path: Path) -> str:
    with open_source(path) as source:
        return source.text()


def read_lines(path: Path) -> Iterator[str]:
    with open_source(path) as source:
        yield from source.lines()


@contextmanager
def open_source(path: Path) -> Iterator[Source]:
    with open_bytes(path) as stream:
        head = stream.peek()
        is_utf16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        opening = head.decode("utf-16" if is_utf16 else "utf-8-sig", "replace")
        if opening.startswith(("%PDF", "{\\rtf", "<svg")) or len(_NOT_TEXT.findall(opening)) * 100 > len(opening):
            raise InputError(f"{name_of(path)}: {_describe(head, path)}; save its text as UTF-8 and give that")
        yield Source(path, opening, stream, is_utf16)


def _describe(head: bytes, path: Path) -> str:
    import puremagic

    with suppress(puremagic.PureError):
        for kind in puremagic.magic_string(head, path.name):
            if kind.byte_match:  # and not a guess from the name alone
                return f"is not text ({kind.name})"
    return "is binary data, or UTF-16 without a byte-order mark"
