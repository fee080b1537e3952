"""The tests of a user's rules that a guard stops, so that `stats` can suggest `despite`."""

from collections.abc import Iterator
from typing import NamedTuple

from masc_dsl.rules.model import Key, RuleSet
from masc_dsl.rules.shipped import is_shipped
from masc_engine.authoring.testing import Case, attempt, judge
from masc_engine.parsing.parser import Parser


class VetoedTest(NamedTuple):
    sentence: str
    guards: tuple[str, ...]

    @property
    def clause(self) -> str:
        """That would let the test pass."""
        return f"despite {' '.join(self.guards)}"


def vetoed_tests(rules: RuleSet, parser: Parser) -> Iterator[tuple[Key, VetoedTest]]:
    """A test that expects the veto passes, and is not among them. Shipped rules are not the user's to change."""
    own = (rule for rule in rules.of_kind("trim", "mcr") if not is_shipped(rule.place.file))
    cases = [Case(rule, test) for rule in own for test in rule.tests if test.relation == "->"]
    for case, done in zip(cases, attempt(rules, cases, parser), strict=True):
        if (failure := judge(case, done)) and failure.code == "test-guarded":
            yield case.rule.key, VetoedTest(done.trees[0].text, done.trial.vetoes)
