"""Where something stands in a file."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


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


class Name(NamedTuple):
    """A word of a rule file, and where it stands."""

    text: str
    place: Place
