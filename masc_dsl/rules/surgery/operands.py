"""The operations of a `rewrite` or `correct` rule as they are written, before any tree is at hand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, Protocol

from masc_dsl.errors import Identifier, Place
from masc_dsl.patterns.query import RuleQuery

# A label, then an unescaped `@` if it is the foot, then an unescaped `=name`.
_TEMPLATE_LABEL = re.compile(r"(?P<label>(?:\\.|.)*?)(?P<foot>@)?(?:=(?P<name>[^=\\@]+)(?P<late_foot>@)?)?")
_REPLACEMENT_PIECE = re.compile(
    r"\$(?P<group>[0-9]|\{\w+\})|=\{(?P<node>[\w-]+)\}|%\{(?P<variable>[\w-]+)\}|\\?(?P<text>.)"
)


def unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


@dataclass(frozen=True, slots=True)
class TreeLiteral:
    """A tree that is spelt out in a rule. `VP@` is the foot of an adjunction, and `RB=r` names a new node."""

    written: str
    children: tuple["TreeLiteral", ...]
    place: Place
    depth: int = 1

    def __str__(self) -> str:
        return f"({' '.join([self.written, *map(str, self.children)])})" if self.children else self.written

    def walk(self, depth: int = 0) -> Iterator[tuple["TreeLiteral", int]]:
        """Each node in preorder, with its depth."""
        yield self, depth
        for child in self.children:
            yield from child.walk(depth + 1)

    def read(self) -> tuple[str, str | None, bool]:
        """The node's label, its name, and whether it is the foot."""
        parts = _TEMPLATE_LABEL.fullmatch(self.written)
        assert parts is not None
        marked = bool(parts["foot"] or parts["late_foot"])
        if self.children:
            return unescape(parts["label"]) + "@" * marked, parts["name"], False
        return unescape(parts["label"]), parts["name"], marked

    @property
    def feet(self) -> int:
        return sum(node.read()[2] for node, _ in self.walk())


@dataclass(frozen=True, slots=True)
class Position:
    """`$+ x` is just before x, `$- x` just after it, `>2 x` its second child and `>-1 x` its last."""

    relation: str
    anchor: Identifier


@dataclass(frozen=True, slots=True)
class NewLabel:
    """A fixed label, or with `regex` what each match in the old label becomes."""

    text: str
    regex: str | None
    place: Place

    def pieces(self) -> tuple[tuple[str, str], ...]:
        return replacement_pieces(self.text)


@lru_cache(maxsize=256)
def replacement_pieces(text: str) -> tuple[tuple[str, str], ...]:
    """The replacement of a `relabel`, as pairs of a kind (`group`, `node`, `variable` or `text`) and its content."""
    pieces = ((piece.lastgroup or "text", piece) for piece in _REPLACEMENT_PIECE.finditer(text))
    return tuple((kind, piece[kind].strip("{}") if kind == "group" else piece[kind]) for kind, piece in pieces)


Operand = Identifier | TreeLiteral | Position | NewLabel
Conditions = tuple[tuple[Identifier, bool], ...]  # from `if [not] exists`: a name, and whether it must be bound
Side = Literal["before", "after"]

# The columns of CoNLL-U that `set` writes whole. Any other key is a feature (`Case`) or a part of MISC (`MISC.Gloss`).
COLUMNS = ("word", "lemma", "upos", "tag", "feats", "dep", "deps", "misc")


@dataclass(frozen=True, slots=True)
class Operation:
    """One of Tsurgeon's operations on a phrase tree."""

    keyword: str
    operands: tuple[Operand, ...]
    place: Place
    conditions: Conditions = ()


@dataclass(frozen=True, slots=True)
class Attach:
    """`attach x to y as LABEL`: give a word another head, another label, or both."""

    word: Identifier
    head: Identifier
    label: Identifier
    place: Place
    conditions: Conditions = ()


@dataclass(frozen=True, slots=True)
class SetColumn:
    """`set x lemma=be`: write one of `COLUMNS`, a feature or a part of MISC. The value `""` empties or removes it."""

    word: Identifier
    key: Identifier
    value: Identifier
    place: Place
    conditions: Conditions = ()


@dataclass(frozen=True, slots=True)
class DeleteWord:
    """`delete word x` hands the word's dependents to its head; `delete x` removes them with it."""

    word: Identifier
    with_dependents: bool
    place: Place
    conditions: Conditions = ()


@dataclass(frozen=True, slots=True)
class AddWord:
    """`add "the" before x to y as det`. With `add "the"=new ...`, later operations may name the new word."""

    text: str
    name: str | None
    side: Side
    neighbour: Identifier
    head: Identifier
    label: Identifier
    place: Place
    conditions: Conditions = ()


DependencyOperation = Attach | SetColumn | DeleteWord | AddWord


class SurgeryRule(Protocol):
    """What surgery reads of a `Rule`."""

    @property
    def kind(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def place(self) -> Place: ...
    @property
    def query(self) -> RuleQuery: ...
    @property
    def operations(self) -> tuple[Operation, ...]: ...
    @property
    def dependency_operations(self) -> tuple[DependencyOperation, ...]: ...
