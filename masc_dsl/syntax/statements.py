"""The definitions and clauses of one rule file, each with its place, before names are looked up."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeVar

from masc_dsl.editing.surgery_operands import Name, Operation
from masc_dsl.errors import Diagnostic
from masc_dsl.matching.form import On
from masc_dsl.rules import Delete, Keep, Kind, Order, Protect, RuleTest, SetFeature, Step, Where
from masc_dsl.syntax.layout import Passage
from masc_dsl.trees.tree import Scheme


@dataclass(frozen=True, slots=True)
class PatternText:
    """A pattern as it is written. Only what a one-line `pattern` refers to can tell which tree it is on."""

    passage: Passage
    on: On | None
    role: Literal["match", "unless", "same"] = "match"


@dataclass(frozen=True, slots=True)
class Explanation:
    text: str


@dataclass(frozen=True, slots=True)
class Option:
    edits: tuple[Delete | Keep, ...]


Part = PatternText | Explanation | Option | Delete | Keep | Order | Protect | SetFeature | Where | RuleTest | Operation
P = TypeVar("P")


@dataclass(frozen=True, slots=True)
class Clause:
    passage: Passage
    parts: tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Use:
    target: Name
    shipped: bool


@dataclass(frozen=True, slots=True)
class Labels:
    scheme: Scheme


@dataclass(frozen=True, slots=True)
class WordList:
    name: Name
    words: tuple[Name, ...]
    includes: tuple[Name, ...]
    kind = "words"


@dataclass(frozen=True, slots=True)
class PairTable:
    name: Name
    pairs: tuple[tuple[str, str], ...]
    source: Name | None = None
    kind = "pairs"


@dataclass(frozen=True, slots=True)
class StrategyText:
    name: Name
    steps: tuple[Step, ...]
    mentions: tuple[Name, ...]
    kind = "strategy"


@dataclass(frozen=True, slots=True)
class RuleText:
    """`intact` is false if a clause could not be read; what the rule then seems to lack is not reported."""

    name: Name
    kind: Kind
    required: bool = False
    clauses: tuple[Clause, ...] = ()
    intact: bool = True

    def parts(self, *types: type[P]) -> list[P]:
        return [part for clause in self.clauses for part in clause.parts if isinstance(part, types)]

    def sides(self) -> list[tuple[list[PatternText], list[PatternText]]]:
        """The patterns and the `unless` patterns of the rule; and then those from a paraphrase's `same` on."""
        sides: list[tuple[list[PatternText], list[PatternText]]] = [([], []), ([], [])]
        side = 0
        for part in self.parts(PatternText):
            side = side if part.role == "unless" else int(part.role == "same")
            sides[side][part.role == "unless"].append(part)
        return sides

    def wording(self) -> tuple[str | bool, ...]:
        """What decides the rule's behaviour, wherever in its file it stands."""
        working = (c.passage.text for c in self.clauses if not isinstance(c.parts[0], Explanation | RuleTest))
        return self.kind, self.name.text, self.required, *working


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A definition with a syntax error. It holds its name, so that what refers to it draws no second error."""

    name: Name
    kind: str


Definition = WordList | PairTable | StrategyText | RuleText | Unreadable
Statement = Definition | Use | Labels


@dataclass(frozen=True)
class RuleFile:
    name: str
    text: str
    scheme: Scheme
    uses: tuple[Use, ...]
    definitions: tuple[Definition, ...]
    diagnostics: tuple[Diagnostic, ...]

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")
