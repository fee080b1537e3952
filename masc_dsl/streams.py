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


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader]:
    try:
        with ExitStack() as stack:
            stream = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
            buffered = cast(io.BufferedReader, stream)
            if buffered.peek(2).startswith(b"\x1f\x8b"):
                buffered = io.BufferedReader(stack.enter_context(gzip.open(buffered)))
            yield buffered
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name_of(path)}: cannot be read: {getattr(error, 'strerror', None) or error}") from error
