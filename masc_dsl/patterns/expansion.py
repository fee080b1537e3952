"""`%name` expands as if in parentheses, so that the names inside a named pattern become the rule's own."""

from collections.abc import Mapping
from dataclasses import replace

from masc_dsl.patterns.form import (
    AllOf,
    AnyOf,
    Constraint,
    Maybe,
    Node,
    Not,
    Pattern,
    Reference,
    Relation,
    Test,
    all_of,
    either_node,
)


def expand(pattern: Pattern, bodies: Mapping[str, Pattern]) -> Pattern:
    """Put each body where its name stands alone as a node. Other references stay, and are tests like any other."""
    nodes = {name: either_node(body.alternatives) for name, body in bodies.items() if body.on == pattern.on}
    if not nodes:
        return pattern
    return replace(pattern, alternatives=tuple(_node(node, nodes) for node in pattern.alternatives))


def _node(node: Node, bodies: Mapping[str, Node]) -> Node:
    constraint = node.constraint and _constraint(node.constraint, bodies)
    match node.description:
        case (Test("label" | "word", (Reference(name, span),), negated=False), *rest) if (
            name in bodies and not node.negated
        ):
            inside = Relation("==", bodies[name], span)
            return replace(node, description=tuple(rest), constraint=all_of(inside, constraint))
    return replace(node, constraint=constraint)


def _constraint(constraint: Constraint, bodies: Mapping[str, Node]) -> Constraint:
    match constraint:
        case Relation():
            return replace(constraint, target=_node(constraint.target, bodies))
        case Not() | Maybe():
            return replace(constraint, part=_constraint(constraint.part, bodies))
        case AllOf() | AnyOf():
            return replace(constraint, parts=tuple(_constraint(part, bodies) for part in constraint.parts))
