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
from masc_engine.corpus.paths import documents_under

MAX_BYTES = 32 * 2**20  # of one document, or one line of a corpus, unpacked
MAX_UNPACKING = 100  # times its size on disk; text reaches about 3
_CHECK_EVERY = 2**20  # characters unpacked
TOO_LARGE = f"is larger than the limit of {MAX_BYTES // 2**20} MB; split it up"
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")


@dataclass(frozen=True, slots=True)
class OpenFile:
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

    @property
    def suffix(self) -> str:
        return Path(self.short_name).suffix.lower()

    def data(self) -> bytes:
        data = self.stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(f"{self.name}: {TOO_LARGE}")
        return data

    def text(self) -> str:
        self.require_text()
        return decode(self.data())

    def lines(self) -> Iterator[str]:
        self.require_text()
        # Latin-1 passes bytes through, so that one line in Windows-1252 need not be foreseen from the head.
        reader = io.TextIOWrapper(self.stream, "utf-16" if self.is_utf16 else "latin-1", "replace", newline="")
        size = checked = 0
        try:
            for number, line in enumerate(iter(lambda: reader.readline(MAX_BYTES + 1), ""), 1):
                if len(line) > MAX_BYTES:
                    raise InputError(f"{self.name}:{number}: the line {TOO_LARGE}")
                size += len(line)
                if size > checked + _CHECK_EVERY:
                    checked = size
                    self._limit_unpacking(size)
                yield line if self.is_utf16 or line.isascii() else decode(line.encode("latin-1"))
        finally:
            if not reader.closed:
                reader.detach()

    def require_text(self) -> None:
        is_binary = len(_NOT_TEXT.findall(self.head)) * 100 > len(self.head)
        if is_binary or self.head.startswith(("%PDF", "{\\rtf", "<svg")):
            cause = _describe(self.stream.peek(), self.path)
            raise InputError(f"{self.name}: {cause}; save its text as UTF-8 and give that")

    def _limit_unpacking(self, unpacked: int) -> None:
        if unpacked > MAX_UNPACKING * self.bytes_read() > 0:
            raise InputError(f"{self.name}: unpacks to over {MAX_UNPACKING} times its size; unpack it first")

    def bytes_read(self) -> int:
        """Of the file on disk; 0 for a pipe."""
        return os.lseek(self.stream.fileno(), 0, os.SEEK_CUR) if self.path.is_file() else 0


def list_files(paths: Iterable[str | Path]) -> list[Path]:
    """The files named, and the documents in the folders named."""
    files: list[Path] = []
    for path in map(Path, paths):
        if path != STANDARD_INPUT and not os.path.exists(path):  # noqa: PTH110  # Path.exists raises on a long name
            raise InputError(f"{path!s:.300}: no such file or folder; check the path")
        if path == STANDARD_INPUT or not path.is_dir():
            files.append(path)
        elif found := documents_under(path):
            files += found
        else:
            raise InputError(f"{path}: the folder holds no files")
    return files


def read_text(path: Path) -> str:
    with open_source(path) as file:
        return file.text()


def read_lines(path: Path) -> Iterator[str]:
    with open_source(path) as file:
        yield from file.lines()


def head_of(path: Path) -> str:
    """Nothing, for a file that cannot be read."""
    try:
        with open_source(path) as file:
            return file.head
    except InputError:
        return ""


@contextmanager
def open_source(path: Path) -> Iterator[OpenFile]:
    with open_bytes(path) as stream:
        head = stream.peek()
        is_utf16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        opening = head.decode("utf-16" if is_utf16 else "utf-8-sig", "replace")
        yield OpenFile(path, opening, stream, is_utf16)


def _describe(head: bytes, path: Path) -> str:
    import puremagic

    with suppress(puremagic.PureError):
        for kind in puremagic.magic_string(head, path.name):
            if kind.byte_match:  # and not a guess from the name alone
                return f"is not text ({kind.name})"
    return "is binary data, or UTF-16 without a byte-order mark"
