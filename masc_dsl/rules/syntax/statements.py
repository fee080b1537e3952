"""The definitions and clauses of one rule file, each with its place, before names are looked up."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeVar

from masc_dsl.errors import Diagnostic, Name
from masc_dsl.patterns.form import On
from masc_dsl.rules.model import Delete, Keep, Kind, Order, Protect, RuleTest, SetFeature, Step, Where
from masc_dsl.rules.surgery.operands import Operation
from masc_dsl.rules.syntax.embedded import Embedded
from masc_dsl.rules.syntax.layout import Passage
from masc_dsl.trees.tree import Scheme


@dataclass(frozen=True, slots=True, eq=False)
class PatternText:
    """A pattern as it is written. Only what a one-line `pattern` refers to can tell which tree it is on."""

    passage: Passage
    on: On | None
    role: Literal["match", "unless", "same"] = "match"
    parsed: Embedded | None = None  # if it is sound on the tree that it seems to be on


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
    pairs: tuple[tuple[Name, Name], ...]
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
    """`unread` holds the clauses with a slip in them; what the rule then seems to lack is not reported."""

    name: Name
    kind: Kind
    required: bool = False
    clauses: tuple[Clause, ...] = ()
    unread: tuple[Passage, ...] = ()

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

    def working_texts(self) -> list[str]:
        """The clauses that decide what the rule does."""
        return [
            clause.passage.text for clause in self.clauses if not isinstance(clause.parts[0], Explanation | RuleTest)
        ]

    def wording(self) -> tuple[str | bool, ...]:
        """The same for two rules that behave alike, wherever they stand."""
        return self.kind, self.name.text, self.required, *self.working_texts()


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A definition with a syntax error. It holds its name, so that what refers to it draws no second error."""

    name: Name
    kind: str


Definition = WordList | PairTable | StrategyText | RuleText | Unreadable
Statement = Definition | Use | Labels


@dataclass(frozen=True, eq=False)
class RuleFile:
    name: str
    text: str
    scheme: Scheme
    uses: tuple[Use, ...]
    definitions: tuple[Definition, ...]
    diagnostics: tuple[Diagnostic, ...]
    complete: bool = True  # false if a line that could not be read may have brought in any name

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


def as_operations(item: Delete | Operation | tuple[Operation, ...]) -> tuple[Operation, ...]:
    """`delete` reads the same in a trim and in a rewrite; in a rewrite it is an operation like the others."""
    if isinstance(item, Delete):
        names = tuple(Name(target.name, target.place) for target in item.targets)
        return (Operation("delete", names, names[0].place),)
    return item if isinstance(item, tuple) else (item,)
