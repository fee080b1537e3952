"""The exceptions that users meet. Each prints as one line: file, place, cause and remedy."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple


@dataclass(frozen=True, slots=True)
class Place:
    """A stretch of one line of a file. Lines and columns count from 1."""

    file: str
    line: int
    column: int = 1
    length: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    @property
    def brief(self) -> str:
        """With neither folder nor column."""
        return f"{Path(self.file).name}:{self.line}"


class Identifier(NamedTuple):
    """A word of a rule file, and where it stands."""

    text: str
    place: Place


Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One fault in a rule file or a pattern. The message includes the suggestion."""

    place: Place
    code: str
    severity: Severity
    message: str
    source_line: str = ""
    subject: str = ""  # the name that the fault is about, if it is about one

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class MascError(Exception):
    """The base of every error that bad input, and not a bug, can cause."""


class InputError(MascError):
    """A file, or one item in it, cannot be read."""


class RuleError(MascError):
    """A rule file or a pattern is faulty, or a rule cannot be carried out."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(tuple(diagnostics))
        self.diagnostics = tuple(diagnostics)

    def __str__(self) -> str:
        first, *others = self.diagnostics
        return f"{first} (and {len(others)} more)" if others else str(first)
