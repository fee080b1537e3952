"""The intermediate form that Tregex and Semgrex patterns share.

`@NP=x < DT !< JJ` is a Node whose description tests the category, whose name is x, and whose constraint is AllOf a
Relation and Not a Relation. Each part that a user typed keeps its span in the pattern's text.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from masc_dsl.trees.tree import On as On

P = TypeVar("P")


class PatternSpan(NamedTuple):
    offset: int
    length: int


@dataclass(frozen=True, slots=True)
class Name:
    """`=name`. Where the name is bound already, the node must be that one."""

    text: str
    span: PatternSpan


@dataclass(frozen=True, slots=True)
class Literal:
    text: str
    span: PatternSpan


@dataclass(frozen=True, slots=True)
class Regex:
    """`groups` holds the number and the variable of each `#1%x`."""

    source: str
    span: PatternSpan
    groups: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Reference:
    """`%name`: a word list or a named pattern."""

    name: str
    span: PatternSpan


@dataclass(frozen=True, slots=True)
class Comparison:
    """The value in `{length:>3}`."""

    operator: str
    number: int
    span: PatternSpan


Value = Literal | Regex | Reference | Comparison


@dataclass(frozen=True, slots=True)
class Test:
    """The attribute has one of the values. With a `feature`, it is that morphological feature that has."""

    attribute: str
    values: tuple[Value, ...]
    span: PatternSpan
    negated: bool = False
    feature: Literal | Regex | None = None


@dataclass(frozen=True, slots=True)
class Backreference:
    """`=name` by itself: the node of that name."""

    name: str
    span: PatternSpan


@dataclass(frozen=True, slots=True)
class LabelLink:
    """`~name`: any node with the same label, or the same category, as the node of that name."""

    name: str
    attribute: str
    span: PatternSpan


@dataclass(frozen=True, slots=True)
class Node:
    """`negated` turns the whole description round. `span` covers the description and the name."""

    description: tuple[Test | Backreference | LabelLink, ...]
    span: PatternSpan
    name: Name | None = None
    constraint: "Constraint | None" = None
    negated: bool = False

    @property
    def conjuncts(self) -> "tuple[Constraint, ...]":
        """The constraints that must all hold."""
        return self.constraint.parts if isinstance(self.constraint, AllOf) else tuple(filter(None, [self.constraint]))

    @property
    def known_as(self) -> str | None:
        """Its own name, or the one that it refers back to."""
        again = (part.name for part in self.description if isinstance(part, Backreference) and not self.negated)
        return self.name.text if self.name else next(again, None)


@dataclass(frozen=True, slots=True)
class Relation:
    """`symbol` is a key of `relations.RELATIONS`, in which `<2` and `<-1` are both `<i`."""

    symbol: str
    target: Node
    span: PatternSpan
    label: Test | None = None  # of the dependency
    numbers: tuple[int, ...] = ()  # the i of `<i`, or the depths of `2,3>>`
    via: Node | None = None  # the C of `<+(C)`
    variable: str | None = None  # the r of `>~r`, which stands for the label
    edge: str | None = None  # the e of `>=e`, which stands for the dependency itself


@dataclass(frozen=True, slots=True)
class Not:
    part: "Constraint"
    span: PatternSpan


@dataclass(frozen=True, slots=True)
class Maybe:
    part: "Constraint"
    span: PatternSpan


@dataclass(frozen=True, slots=True)
class AllOf:
    parts: tuple["Constraint", ...]


@dataclass(frozen=True, slots=True)
class AnyOf:
    parts: tuple["Constraint", ...]


Constraint = Relation | Not | Maybe | AllOf | AnyOf


@dataclass(frozen=True)
class Pattern:
    """`unique` holds the names after Semgrex's `:: uniq`."""

    text: str
    on: On
    alternatives: tuple[Node, ...]
    unique: tuple[Backreference, ...] | None = None

    @cached_property
    def parts(self) -> "tuple[tuple[Part, bool], ...]":
        """What `walk` gives."""
        return tuple((part, negated) for part, negated, _ in self._outline)

    def every(self, kind: type[P]) -> list[P]:
        """The parts of one kind, under a negation or not."""
        return [part for part, _ in self.parts if isinstance(part, kind)]

    @cached_property
    def deepest(self) -> "tuple[Part, int]":
        """The first of the parts that nest most deeply, and its depth."""
        return max(self._outline, key=itemgetter(2))[::2]

    @cached_property
    def _outline(self) -> "list[tuple[Part, bool, int]]":
        return list(_descend(self))


Part = Pattern | Node | Constraint | Test | Backreference | LabelLink | Name | Value


_CHILDREN: dict[type, Callable[[Any], tuple[Part | None, ...]]] = {
    Pattern: lambda pattern: (*pattern.alternatives, *(pattern.unique or ())),
    Node: lambda node: (*node.description, node.name, node.constraint),
    Test: lambda test: test.values,
    Relation: lambda relation: (relation.label, relation.via, relation.target),
    **dict.fromkeys((AllOf, AnyOf), lambda group: group.parts),
    **dict.fromkeys((Not, Maybe), lambda modified: (modified.part,)),
}
_NESTING = (Node, Not, Maybe, AnyOf)


def children(part: Part) -> tuple[Part, ...]:
    inner = _CHILDREN.get(type(part))
    return tuple(filter(None, inner(part))) if inner else ()


def walk(top: Part) -> Iterator[tuple[Part, bool]]:
    """Every part in the order of the text, and whether it lies under a negated relation."""
    return iter(top.parts) if isinstance(top, Pattern) else ((part, negated) for part, negated, _ in _descend(top))


def _descend(top: Part) -> Iterator[tuple[Part, bool, int]]:
    waiting = [(top, False, 0)]
    while waiting:
        part, negated, depth = waiting.pop()
        depth += isinstance(part, _NESTING)
        yield part, negated, depth
        if inner := _CHILDREN.get(type(part)):
            negated = negated or isinstance(part, Not)
            waiting += [(child, negated, depth) for child in reversed(inner(part)) if child]


def either_node(nodes: tuple[Node, ...]) -> Node:
    """A node that is any one of these."""
    if len(nodes) == 1:
        return nodes[0]
    span = nodes[0].span
    return Node((), span, constraint=AnyOf(tuple(Relation("==", node, node.span) for node in nodes)))


def all_of(*constraints: Constraint | None) -> Constraint | None:
    parts = [part for each in constraints if each for part in (each.parts if isinstance(each, AllOf) else (each,))]
    return AllOf(tuple(parts)) if len(parts) > 1 else next(iter(parts), None)


def expand(pattern: Pattern, bodies: Mapping[str, Pattern]) -> Pattern:
    """Put each named pattern, as if in parentheses, where `%name` stands alone as a node.

    The names inside it thereby become the rule's own. Other references stay, and are tests like any other.
    """
    nodes = {name: either_node(body.alternatives) for name, body in bodies.items() if body.on == pattern.on}
    if not nodes:
        return pattern
    return replace(pattern, alternatives=tuple(_expanded_node(node, nodes) for node in pattern.alternatives))


def _expanded_node(node: Node, bodies: Mapping[str, Node]) -> Node:
    constraint = node.constraint and _expanded_constraint(node.constraint, bodies)
    match node.description:
        case (Test("label" | "word", (Reference(name, span),), negated=False), *rest) if (
            name in bodies and not node.negated
        ):
            inside = Relation("==", bodies[name], span)
            return replace(node, description=tuple(rest), constraint=all_of(inside, constraint))
    return replace(node, constraint=constraint)


def _expanded_constraint(constraint: Constraint, bodies: Mapping[str, Node]) -> Constraint:
    match constraint:
        case Relation():
            return replace(constraint, target=_expanded_node(constraint.target, bodies))
        case Not() | Maybe():
            return replace(constraint, part=_expanded_constraint(constraint.part, bodies))
        case AllOf() | AnyOf():
            return replace(constraint, parts=tuple(_expanded_constraint(part, bodies) for part in constraint.parts))
