"""The rules that a run uses: the user's, with what they leave to the shipped ones."""

import hashlib
from dataclasses import replace
from pathlib import Path

from masc_dsl.errors import InputError
from masc_dsl.rules.loading import load_beneath, load_rules
from masc_dsl.rules.model import Key, RuleSet

ALWAYS = "guards"  # with the repairs


def load_rulebook(rules: str | Path | RuleSet, default: str = "brief") -> RuleSet:
    """Rules given by path, by shipped name or already loaded, with the shipped guards and repairs.

    Rules that trim nothing themselves are added to the shipped set `default`. What is added honours `without` and
    `override` as a used file does. A list or a pattern that merely shares a name with one in a shipped file that is
    not used replaces nothing, so that no guard is weakened by accident.
    """
    own = rules if isinstance(rules, RuleSet) else load_rules(rules)
    if own is not rules and {rule.kind for rule in own.rules} - {"pattern", "correct"} == {"rewrite"}:
        raise InputError(f"{rules}: holds only rewrites and no trim; `masc-dsl rewrite` applies them")
    shipped = load_beneath(ALWAYS if own.strategies or own.of_kind("trim", "mcr") else default, own)
    outdone = _outdone(own, shipped)
    kept = tuple(rule for rule in own.rules if rule.key not in outdone)
    patterns = {name: query for name, query in own.patterns.items() if ("pattern", name) not in outdone}
    return replace(
        own,
        rules=tuple({rule.key: rule for rule in shipped.rules + kept}.values()),
        strategies=shipped.strategies + own.strategies,
        patterns={**shipped.patterns, **patterns},
        words={**shipped.words, **own.words},
        pairs={**shipped.pairs, **own.pairs},
        digest=hashlib.sha256((shipped.digest + own.digest).encode()).hexdigest(),
        files=tuple(dict.fromkeys(own.files + shipped.files)),
        without=own.without | shipped.without,
    )


def _outdone(own: RuleSet, shipped: RuleSet) -> set[Key]:
    """Where both use a file, and the shipped set replaces or leaves out a rule of it, the shipped set has its way."""
    homes = {rule.key: rule.place.file for rule in shipped.rules}
    shared = (rule for rule in own.rules if rule.place.file in shipped.files)
    return {rule.key for rule in shared if homes.get(rule.key) != rule.place.file}


def needs(rules: RuleSet) -> frozenset[str]:
    """The kinds of tree, and the attributes, that the rules look at."""
    return frozenset().union(*(rule.query.needs for rule in rules.rules if rule.kind != "pattern"))
