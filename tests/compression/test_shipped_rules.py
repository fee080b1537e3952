import runpy
from pathlib import Path

import pytest

from masc_dsl import load_rules

DOCS = Path(__file__).parents[2] / "docs"
SETS = sorted(file.stem for file in DOCS.parent.glob("rules/*.trim"))


@pytest.mark.parametrize("name", SETS)
def test_each_named_pattern_and_each_rule_has_a_test(name):
    assert [f"{rule.kind} {rule.name}" for rule in load_rules(name).rules if not rule.tests] == []


@pytest.mark.parametrize("name", ["brief", "trimmer"])
def test_each_rule_is_explained_and_tested_and_each_trim_leaves_something_alone(name):
    for rule in load_rules(name).of_kind("trim", "mcr", "guard", "repair"):
        assert rule.explanation and rule.tests, rule.name
        assert rule.kind not in ("trim", "mcr") or any(not test.expected for test in rule.tests), rule.name


def test_the_reference_is_that_of_the_rule_files():
    made = runpy.run_path(str(DOCS / "make_rules.py"))["page"]()
    assert (DOCS / "rules.md").read_text("utf-8") == made, "run: python docs/make_rules.py"


def test_the_shipped_guards_let_everyday_rules_through(cli):
    done = cli("check", "--strict", Path(__file__).with_name("everyday.trim"))
    assert done.returncode == 0, done.stdout + done.stderr
