"""The definitions and clauses of one rule file, each with its place, before names are looked up."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeVar

from masc_dsl.errors import Diagnostic, Identifier
from masc_dsl.patterns.form import On
from masc_dsl.rules.model import (
    Append,
    Differ,
    Edit,
    Inflected,
    Insert,
    Kind,
    Order,
    PairedWord,
    Protect,
    Replace,
    RuleTest,
    Step,
    Where,
)
from masc_dsl.rules.surgery.operands import DependencyOperation, Operation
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
class ExplanationText:
    text: str


@dataclass(frozen=True, slots=True)
class Option:
    edits: tuple[Edit, ...]


@dataclass(frozen=True, slots=True)
class Exemption:
    """A `despite` clause."""

    guards: tuple[Identifier, ...]


Surgery = Operation | DependencyOperation
Part = PatternText | ExplanationText | Option | Edit | Exemption | Order | Protect | Where | Differ | RuleTest | Surgery
Scope = Literal["", "local", "override"]  # the word before a definition
P = TypeVar("P")


@dataclass(frozen=True, slots=True)
class ClauseText:
    passage: Passage
    parts: tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class UseLine:
    target: Identifier
    shipped: bool
    without: tuple[Identifier, ...] = ()


@dataclass(frozen=True, slots=True)
class Labels:
    scheme: Scheme


@dataclass(frozen=True, slots=True)
class LabelList:
    """`labels dep = subj mod`: the labels of one kind that the author's trees have."""

    kind: Identifier
    labels: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class WordList:
    name: Identifier
    words: tuple[Identifier, ...]
    includes: tuple[Identifier, ...]
    scope: Scope = ""
    kind = "words"


@dataclass(frozen=True, slots=True)
class PairTable:
    name: Identifier
    pairs: tuple[tuple[Identifier, Identifier], ...]
    source: Identifier | None = None
    scope: Scope = ""
    kind = "pairs"


@dataclass(frozen=True, slots=True)
class StrategyText:
    name: Identifier
    steps: tuple[Step, ...]
    mentions: tuple[Identifier, ...]
    scope: Scope = ""
    kind = "strategy"


@dataclass(frozen=True, slots=True)
class RuleText:
    """`unread` holds the clauses with a mistake in them; what the rule then seems to lack is not reported."""

    name: Identifier
    kind: Kind
    required: bool = False
    clauses: tuple[ClauseText, ...] = ()
    unread: tuple[Passage, ...] = ()
    scope: Scope = ""

    @property
    def all_parts(self) -> list[Part]:
        return [part for clause in self.clauses for part in clause.parts]

    @property
    def edits(self) -> list[Edit]:
        """Those of its options too."""
        parts = (edit for part in self.all_parts for edit in (part.edits if isinstance(part, Option) else (part,)))
        return [part for part in parts if isinstance(part, Edit)]

    @property
    def tables(self) -> list[Identifier]:
        """The tables of pairs that it names, after `where` or in a template."""
        items = (item for edit in self.edits if isinstance(edit, Replace | Insert | Append) for item in edit.template)
        users = (*self.parts(Where), *(item.item if isinstance(item, Inflected) else item for item in items))
        return [Identifier(each.table, each.place) for each in users if isinstance(each, Where | PairedWord)]

    def parts(self, *types: type[P]) -> list[P]:
        return [part for clause in self.clauses for part in clause.parts if isinstance(part, types)]

    def sides(self) -> list[tuple[list[PatternText], list[PatternText]]]:
        """The patterns and the `unless` patterns of the rule; and then those of its second side, if it has one."""
        sides: list[tuple[list[PatternText], list[PatternText]]] = [([], []), ([], [])]
        side = 0
        for part in self.parts(PatternText):
            side = side if part.role == "unless" else int(part.role == "same")
            sides[side][part.role == "unless"].append(part)
        return sides

    def working_texts(self) -> list[str]:
        """The clauses that decide what the rule does."""
        return [
            clause.passage.text
            for clause in self.clauses
            if not isinstance(clause.parts[0], ExplanationText | RuleTest)
        ]

    def wording(self) -> tuple[str | bool, ...]:
        """The same for two rules that behave alike, wherever they stand."""
        return self.kind, self.name.text, self.scope, self.required, *self.working_texts()


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A definition with a syntax error. It holds its name, so that what refers to it draws no second error."""

    name: Identifier
    kind: str
    scope: Scope = ""


Definition = WordList | PairTable | StrategyText | RuleText | Unreadable
Directive = UseLine | Labels | LabelList  # a line that defines no name
Statement = Definition | Directive


@dataclass(frozen=True, eq=False)
class RuleFile:
    name: str
    text: str
    scheme: Scheme
    uses: tuple[UseLine, ...]
    definitions: tuple[Definition, ...]
    diagnostics: tuple[Diagnostic, ...]
    complete: bool = True  # false if a line that could not be read may have brought in any name
    label_lists: tuple[LabelList, ...] = ()

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")
