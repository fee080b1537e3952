"""From paths to text: folders, standard input, gzip, encodings, and the limit on size."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from masc_dsl.errors import InputError

STANDARD_INPUT = Path("-")
MAX_BYTES = 32 * 2**20  # of one document or one line of a corpus, unpacked


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def list_files(paths: Iterable[str | Path]) -> list[Path]:
    """The files named, and those in the folders named, hidden ones aside."""
    files: list[Path] = []
    for path in map(Path, paths):
        if path.is_dir():
            found = sorted(file for file in path.rglob("*") if file.is_file() and not _is_hidden(file, path))
            if not found:
                raise InputError(f"{path}: the folder holds no files")
            files += found
        elif path.exists() or path == STANDARD_INPUT:
            files.append(path)
        else:
            raise InputError(f"{path}: no such file or folder; check the path")
    return files


def _is_hidden(file: Path, folder: Path) -> bool:
    return any(part.startswith(".") for part in file.relative_to(folder).parts)


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader]:
    try:
        with ExitStack() as stack:
            stream = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
            if stream.peek(2).startswith(b"\x1f\x8b"):
                stream = stack.enter_context(gzip.open(stream))
            yield stream
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name_of(path)}: cannot be read: {error}") from error


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        return str(from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best())


def read_text(path: Path) -> str:
    with open_bytes(path) as stream:
        return decode(stream.read(MAX_BYTES))


def read_lines(path: Path) -> Iterator[str]:
    with open_bytes(path) as stream:
        yield from map(decode, iter(partial(stream.readline, MAX_BYTES), b""))
