"""Opens a file, or standard input, whether or not it is gzipped."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import cast

from masc_dsl.errors import InputError

STANDARD_INPUT = Path("-")
_WAITING: dict[Path, tuple[io.BufferedReader, ExitStack]] = {}


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


@contextmanager
def open_bytes(path: Path, again: bool = False) -> Iterator[io.BufferedReader]:
    """`again` promises only to peek, and to open the path once more. A pipe is then kept open, and loses nothing."""
    try:
        with ExitStack() as stack:
            if path in _WAITING:
                stream, closing = _WAITING.pop(path)
                stack.enter_context(closing)
            else:
                stream = _open(path, stack)
            yield stream
            if again and (path == STANDARD_INPUT or not path.is_file()):
                _WAITING[path] = stream, stack.pop_all()
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name_of(path)}: cannot be read: {getattr(error, 'strerror', None) or error}") from error


def _open(path: Path, stack: ExitStack) -> io.BufferedReader:
    given = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
    stream = cast(io.BufferedReader, given)
    is_gzipped = stream.peek(2).startswith(b"\x1f\x8b")
    return io.BufferedReader(stack.enter_context(gzip.open(stream))) if is_gzipped else stream


def decode(data: bytes) -> str:
    # Left to guess, charset-normalizer takes many a short UTF-8 text for Windows-1252.
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        best = from_bytes(data, cp_isolation=["utf_16", "cp1252"], threshold=float("inf")).best()
        return str(best or data.decode(errors="replace"))
