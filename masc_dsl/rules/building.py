"""From the clauses of a rule to the Rule."""

from collections.abc import Iterator

from masc_dsl.errors import Identifier
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.rules.model import Delete, Despite, Differ, Edit, Keep, Order, Protect, Rule, RuleTest, Where
from masc_dsl.rules.surgery.operands import DeleteWord, DependencyOperation, Operation
from masc_dsl.rules.syntax.statements import Exemption, ExplanationText, Option, RuleText
from masc_dsl.trees.tree import Scheme


def build_rule(text: RuleText, scheme: Scheme, query: RuleQuery, same: RuleQuery | None = None) -> Rule:
    outputs = _outputs(text)
    exempt = {guard.text for part in text.parts(Exemption) for guard in part.guards}
    steps = [part for part in text.all_parts if isinstance(part, Operation | DependencyOperation)]
    on_phrases = text.kind == "rewrite" and all(isinstance(step, Operation) for step in steps)
    on_dependencies = all(step.keyword == "delete" for step in text.parts(Operation))
    return Rule(
        text.kind,
        text.name.text,
        " ".join(part.text for part in text.parts(ExplanationText)),
        text.name.place,
        query,
        tests=tuple(text.parts(RuleTest)),
        options=tuple(tuple(edit for edit in edits if isinstance(edit, Delete | Keep)) for edits in outputs),
        writes=tuple(tuple(edit for edit in edits if not isinstance(edit, Delete | Keep)) for edits in outputs),
        despite=Despite(frozenset(exempt - {"all"}), "all" in exempt),
        required=text.required,
        order=next(iter(text.parts(Order)), None),
        protects=tuple(text.parts(Protect)),
        same=same,
        wheres=tuple(text.parts(Where)),
        differ=next(iter(text.parts(Differ)), None),
        operations=tuple(text.parts(Operation)) if on_phrases else (),
        dependency_operations=tuple(_on_dependencies(steps)) if on_dependencies else (),
        scheme=scheme,
    )


def _outputs(text: RuleText) -> list[tuple[Edit, ...]]:
    """The edits that make each output."""
    if text.kind == "mcr":
        return [option.edits for option in text.parts(Option)]
    edits = tuple(text.edits)
    return [edits] if edits else []


def _on_dependencies(steps: list[Operation | DependencyOperation]) -> Iterator[DependencyOperation]:
    """The only one of Tsurgeon's operations among the steps is `delete`."""
    for step in steps:
        if isinstance(step, Operation):
            names = (name for name in step.operands if isinstance(name, Identifier))
            yield from (DeleteWord(name, True, step.place, step.conditions) for name in names)
        else:
            yield step
