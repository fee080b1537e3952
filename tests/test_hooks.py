"""The table of hooks, the shipped rules and the manual agree."""

import runpy
from pathlib import Path

import pytest

from masc_dsl import load_rules
from masc_engine.authoring.checking import check_statically
from masc_engine.hooks.hook import Hook
from masc_engine.hooks.table import HOOKS


def test_the_table_has_every_hook():
    assert {group.hooks for group in HOOKS} == set(Hook.__subclasses__())


@pytest.mark.parametrize("group", HOOKS, ids=lambda group: group.hooks.__name__)
def test_the_shipped_rules_have_each_hook(group):
    rules = load_rules(group.rule_set)
    bound = {name for rule in rules.rules for name in rule.query.names}
    names = {"pattern": rules.patterns, "word list": rules.words, "table": rules.pairs, "bound name": bound}
    assert [hook for hook in group.hooks if hook not in names[group.kind] or not hook.meaning] == []


def test_the_manual_is_that_of_the_table():
    maker = runpy.run_path(str(Path(__file__).parents[1] / "docs" / "make_hooks.py"))
    assert maker["PAGE"].read_text("utf-8") == maker["page"](), "run python docs/make_hooks.py"


@pytest.mark.parametrize(
    ("name", "bound", "is_slip"),
    [
        ("jargon", "flwa", True),
        ("jargon", "flaws", True),
        ("jargon", "Blemish", True),
        ("pronoun_subject", "word", True),
        ("jargon", "flaw", False),
        ("jargon", "flow", False),
    ],
)
def test_a_misspelt_hook_is_reported(name, bound, is_slip):
    text = f'pattern {name}\n  "Not for outsiders."\n  deps {{word:Scheme}}={bound}\n'
    codes = [fault.code for fault in check_statically(text, Path("mine.trim")).diagnostics]
    assert codes == ["misspelt-hook"] * is_slip
