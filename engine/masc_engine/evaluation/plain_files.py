"""References and summaries as two plain files with a text on each line, as other scorers take them."""

import re
from collections.abc import Sequence
from pathlib import Path

from masc_dsl.errors import InputError
from masc_dsl.streams import name_of, open_bytes
from masc_engine.corpus.documents import Cluster
from masc_engine.corpus.files import read_text

_STRUCTURED = {".json", ".jsonl", ".ndjson", ".csv", ".tsv"}


def is_plain(path: Path) -> bool:
    if path.is_dir() or not _STRUCTURED.isdisjoint(suffix.lower() for suffix in path.suffixes):
        return False
    with open_bytes(path, again=True) as stream:
        return not re.match(rb'\W*\{\W*"', stream.peek(64))


def plain_references(path: Path) -> list[Cluster]:
    """Each line is a cluster, and its number is its id."""
    lines = _lines(path)
    if blank := [number for number, line in enumerate(lines, 1) if not line.strip()]:
        raise InputError(f"{name_of(path)}:{blank[0]}: the line is empty; give a reference on every line")
    return [Cluster(str(number), (), references=(line,)) for number, line in enumerate(lines, 1)]


def plain_summaries(path: Path, references: Sequence[Cluster]) -> dict[str, str]:
    """An empty line is an empty summary."""
    lines = _lines(path, at_least=len(references))
    if len(lines) != len(references):
        raise InputError(
            f"{name_of(path)}: the number of lines is {len(lines):,}, and that of the references {len(references):,}; "
            "give one summary for each reference, in the same order"
        )
    return {cluster.id: line for cluster, line in zip(references, lines, strict=True)}


def _lines(path: Path, at_least: int = 0) -> list[str]:
    """Less the blank lines at the end."""
    lines = re.split(r"\r\n?|\n", re.sub(r"(?:\r\n?|\n)\Z", "", read_text(path)))
    while len(lines) > at_least and not lines[-1].strip():
        lines.pop()
    return lines
