"""A rule's clauses as a list of steps, any of which can be left out.

`@NP < (DT $+ JJ)` has five: to be an NP, to have a child, for that to be a DT, to have a next sister, and for that
to be a JJ. Without the third it reads `@NP < (__ $+ JJ)`, and so finds what stands in the place of the DT.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace

from masc_dsl.patterns.form import (
    AllOf,
    AnyOf,
    Backreference,
    Constraint,
    LabelLink,
    Name,
    Node,
    Part,
    Pattern,
    Relation,
    Test,
    all_of,
    either_node,
)
from masc_dsl.patterns.query import RuleQuery


@dataclass(frozen=True, eq=False)
class Requirement:
    """`part` is asked of `node`; or, if there is a `relation`, of what that leads to from `node`."""

    part: Part
    clause: Pattern
    node: Node
    relation: Relation | None
    after: "Requirement | None"  # the step that it depends on: the relation that leads to its node
    alternatives: int  # of the nearest `|` around it; 1 if there is none


@dataclass(frozen=True)
class Loosened:
    """Parts are told apart by identity, since two may be spelled alike."""

    query: RuleQuery
    roots: tuple[Node, ...]
    stand_ins: Mapping[int, Constraint] = field(default_factory=dict)  # by id: the branch tried for a disjunction, say

    @classmethod
    def of(cls, query: RuleQuery) -> "Loosened":
        return cls(query, tuple(either_node(clause.alternatives) for clause in query.clauses))

    def replacing(self, old: Constraint, new: Constraint) -> "Loosened":
        return replace(self, stand_ins={**self.stand_ins, id(old): new})

    def steps(self) -> list[Requirement]:
        steps: list[Requirement] = []
        for clause, root in zip(self.query.clauses, self.roots, strict=True):
            steps += [Requirement(part, clause, root, None, None, 1) for part in _tests(root)]
            steps += self._steps(root.constraint, clause, root, None, 1)
        return steps

    def _steps(
        self, constraint: Constraint | None, clause: Pattern, node: Node, after: Requirement | None, alternatives: int
    ) -> Iterator[Requirement]:
        if id(constraint) in self.stand_ins:
            alternatives = len(constraint.parts) if isinstance(constraint, AnyOf) else alternatives
            yield from self._steps(self.stand_ins[id(constraint)], clause, node, after, alternatives)
        elif isinstance(constraint, AllOf):
            for part in constraint.parts:
                yield from self._steps(part, clause, node, after, alternatives)
        elif isinstance(constraint, Relation):
            yield (leads := Requirement(constraint, clause, node, constraint, after, alternatives))
            for test in filter(None, (constraint.label, *_tests(constraint.target))):
                yield Requirement(test, clause, node, constraint, leads, alternatives)
            yield from self._steps(constraint.target.constraint, clause, constraint.target, leads, alternatives)
        elif constraint:
            yield Requirement(constraint, clause, node, None, after, alternatives)

    def only(
        self, steps: Collection[Requirement], named: Collection[Node] = (), more: tuple[Node, Constraint] | None = None
    ) -> RuleQuery:
        """With just these steps. The `named` nodes can be read by `name_of`. One node may get `more` to meet."""
        kept, wanted = {id(step.part) for step in steps}, set(map(id, named))

        def node(old: Node) -> Node:
            tests = tuple(test for test in _tests(old) if id(test) in kept)
            return Node(
                old.description if old.negated and tests else tests,
                old.span,
                Name(name_of(old), old.span) if old.name or id(old) in wanted else None,
                all_of(constraint(old.constraint), more[1] if more and more[0] is old else None),
                old.negated and bool(tests),
            )

        def constraint(old: Constraint | None) -> Constraint | None:
            if isinstance(old, AllOf):
                return all_of(*map(constraint, old.parts))
            if id(old) in self.stand_ins:
                return constraint(self.stand_ins[id(old)])
            if id(old) in kept and isinstance(old, Relation):
                return replace(old, target=node(old.target), label=old.label if id(old.label) in kept else None)
            return old if id(old) in kept else None

        pairs = zip(self.query.clauses, self.roots, strict=True)
        clauses = [replace(clause, alternatives=(node(root),)) for clause, root in pairs]
        return RuleQuery(clauses, (), self.query.words, self.query.patterns)


def name_of(node: Node) -> str:
    """Its own name, or one that no rule can have."""
    return node.name.text if node.name else f" {id(node)}"


def _tests(node: Node) -> tuple[Test | Backreference | LabelLink, ...]:
    """A negated description is one step, which its first test stands for."""
    return node.description[:1] if node.negated else node.description
