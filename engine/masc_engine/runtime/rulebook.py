"""The rules that a run uses: the user's, with what they leave to the shipped ones."""

import hashlib
from dataclasses import replace
from pathlib import Path

from masc_dsl.errors import InputError
from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import RuleSet

ALWAYS = "guards"  # with the repairs


def load_rulebook(rules: str | Path | RuleSet, default: str = "brief") -> RuleSet:
    """Rules given by path, by shipped name or already loaded, with the shipped guards and repairs.

    Rules that trim nothing themselves are added to the shipped set `default`.
    """
    own = rules if isinstance(rules, RuleSet) else load_rules(rules)
    if own is not rules and {rule.kind for rule in own.rules} - {"pattern"} == {"rewrite"}:
        raise InputError(f"{rules}: holds only rewrites and no trim; `masc-dsl rewrite` applies them")
    shipped = load_rules(ALWAYS if own.strategies or own.of_kind("trim", "mcr") else default)
    return replace(
        own,
        rules=tuple({rule.key: rule for rule in shipped.rules + own.rules}.values()),
        strategies=shipped.strategies + own.strategies,
        patterns={**shipped.patterns, **own.patterns},
        words={**shipped.words, **own.words},
        pairs={**shipped.pairs, **own.pairs},
        digest=hashlib.sha256((shipped.digest + own.digest).encode()).hexdigest(),
    )


def needs(rules: RuleSet) -> frozenset[str]:
    """The kinds of tree, and the attributes, that the rules look at."""
    return frozenset().union(*(rule.query.needs for rule in rules.rules if rule.kind != "pattern"))
