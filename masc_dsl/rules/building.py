"""From the clauses of a rule to the Rule."""

from dataclasses import replace
from typing import cast

from masc_dsl.patterns.query import Query
from masc_dsl.rules.model import Delete, Keep, Order, Protect, Rule, RuleTest, SetFeature, Where
from masc_dsl.rules.surgery.operands import Operation
from masc_dsl.rules.syntax.statements import Explanation, Option, RuleText, as_operations
from masc_dsl.trees.tree import Scheme


def build_rule(text: RuleText, scheme: Scheme, query: Query, same: Query | None = None) -> Rule:
    edits = cast(list[Delete | Keep], text.parts(Delete, Keep))
    rule = Rule(
        text.kind,
        text.name.text,
        " ".join(part.text for part in text.parts(Explanation)),
        text.name.place,
        query,
        tests=tuple(text.parts(RuleTest)),
        options=(tuple(edits),) if edits else tuple(option.edits for option in text.parts(Option)),
        required=text.required,
        order=next(iter(text.parts(Order)), None),
        protects=tuple(text.parts(Protect)),
        settings=tuple(text.parts(SetFeature)),
        same=same,
        wheres=tuple(text.parts(Where)),
        scheme=scheme,
    )
    if text.kind != "rewrite":
        return rule
    steps = cast(list[Delete | Operation], text.parts(Delete, Operation))
    return replace(rule, options=(), operations=tuple(step for part in steps for step in as_operations(part)))
