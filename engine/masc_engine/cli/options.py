"""The flags that several commands share."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter, validators

from masc_engine.cli.invocation import Invocation

if TYPE_CHECKING:
    from masc_engine.parsing.parser import Parser

Input = Annotated[Path, Parameter(name="INPUT", help="Files or folders; `-`, or none, is standard input.")]
Rules = Annotated[str | None, Parameter(help="A .trim file, or the name of a shipped rule set.")]
Column = Annotated[str | None, Parameter(help="The column of a CSV file that holds the text.")]
Trace = Annotated[bool, Parameter(help="Show what was done, and why, on standard error.")]
Report = Annotated[Path | None, Parameter(help="Write an HTML report to this file.")]
Jobs = Annotated[
    int | None,
    Parameter(
        validator=validators.Number(gte=1),
        help="How many processes share the work. Without it, a large input in files takes the cores that are free.",
    ),
]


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

    def chosen(self, notices: bool = True) -> "Parser":
        from masc_engine.parsing.parser import Parser

        return Parser(self.parser, self.cache, notices)


@Parameter(name="*")
@dataclass(frozen=True)
class Running:
    jobs: Jobs = None

    scheduler: str | None = None
    "The address of a Dask scheduler, whose workers then do the work."

    resume: bool = False
    "Go on with the -o file of a run that was stopped."


@Parameter(name="*")
@dataclass(frozen=True)
class Destination:
    """A command with formats of its own narrows `format` in a subclass."""

    output: Annotated[Path | None, Parameter(alias="-o")] = None
    "Write the results to this file in place of standard output."

    format: str = "text"
    invocation: Annotated[Invocation, Parameter(parse=False)] = field(default_factory=Invocation, kw_only=True)


@Parameter(name="*")
@dataclass(frozen=True)
class Output(Destination):
    format: Literal["text", "jsonl"] = "text"
    "Text for people, or JSON Lines for programs."
