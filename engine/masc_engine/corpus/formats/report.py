"""The HTML reports that masc-dsl writes: they are no documents, and are all that `--report` may replace."""

import re
from collections.abc import Iterator
from pathlib import Path

from masc_engine.corpus.files import OpenFile, head_of
from masc_engine.corpus.records import NothingToReadError, Record

OPENING = r"(?s)<!doctype html>.{0,1000}?<title>[^<]* · masc-dsl [\w ]+</title>"


def is_report(path: Path) -> bool:
    return re.match(OPENING, head_of(path)) is not None


def skip_report(file: OpenFile, column: str | None) -> Iterator[Record]:
    raise NothingToReadError(f"{file.name}: is a report of masc-dsl")
