"""The flags that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, validators

Input = Annotated[Path, Parameter(name="INPUT", help="Files or folders; `-` is standard input.")]
Rules = Annotated[str | None, Parameter(help="A .trim file, or the name of a shipped rule set.")]
Column = Annotated[str | None, Parameter(help="The column of a CSV file that holds the text.")]
Trace = Annotated[bool, Parameter(help="Show what was done, and why, on standard error.")]
Report = Annotated[Path | None, Parameter(help="Write an HTML report to this file.")]


@Parameter(name="*")
@dataclass(frozen=True)
class Parsing:
    parser: str = "sm"
    "sm, md, trf, benepar, or the path of a spaCy pipeline."

    no_cache: bool = False
    "Neither read nor write the parse cache."

    @property
    def cache(self) -> bool:
        return not self.no_cache


@Parameter(name="*")
@dataclass(frozen=True)
class Running:
    jobs: Annotated[int, Parameter(validator=validators.Number(gte=1))] = 1
    "How many processes share the work."


@Parameter(name="*")
@dataclass(frozen=True)
class Destination:
    """A command with formats of its own narrows `format` in a subclass."""

    output: Annotated[Path | None, Parameter(alias="-o")] = None
    "Write the results to this file in place of standard output."

    format: str = "text"


@Parameter(name="*")
@dataclass(frozen=True)
class Output(Destination):
    format: Literal["text", "jsonl"] = "text"
    "Text for people, or JSON Lines for programs."
