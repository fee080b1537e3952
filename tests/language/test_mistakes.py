"""mistakes.txt holds faulty files, parted by `---`. A faulty line ends in `⟵` and what its message must hold."""

import re
import runpy
from pathlib import Path

import pytest

from masc_engine.authoring.checking import Checker, check_statically
from masc_engine.parsing.parser import Parser

HERE = Path(__file__).parent
MISTAKES = (HERE / "mistakes.txt").read_text("utf-8").split("\n---\n")
STYLES = {
    "spaces": lambda text: text,
    "tabs": lambda text: re.sub(r"(?m)^ +", lambda indent: "\t" * (1 + (len(indent[0]) > 2)), text),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("style", STYLES)
def test_each_mistake_is_placed_and_mended_with_no_false_alarm(style, tmp_path):
    wrong = []
    for mistake in MISTAKES:
        mends = {number: line.split("  ⟵ ")[1] for number, line in enumerate(mistake.split("\n"), 1) if "⟵" in line}
        found = check_statically(STYLES[style](re.sub("  ⟵ .*", "", mistake)), tmp_path / "mine.trim").diagnostics
        mended = {each.place.line for each in found if mends.get(each.place.line, "\0") in each.message}
        if not set(mends) == mended == {each.place.line for each in found}:
            wrong.append("\n".join([mistake, *map(str, found)]))
    assert not wrong, "\n\n".join(wrong)


@pytest.mark.parametrize("style", STYLES)
def test_a_correct_file_draws_nothing_and_its_tests_pass(style, tmp_path):
    reading = check_statically(STYLES[style]((HERE / "correct.trim").read_text("utf-8")), tmp_path / "mine.trim")
    verdict = Checker(Parser()).test(reading)
    assert (list(map(str, verdict.reading.diagnostics)), verdict.tests) == ([], 10)


def test_the_shipped_rules_draw_nothing():
    assert [str(each) for verdict in Checker(None).check_all([]) for each in verdict.reading.diagnostics] == []


def test_the_first_error_is_on_the_damaged_clause():
    benchmark = runpy.run_path(str(HERE.parents[1] / "benchmarks/diagnostics.py"))
    errors, placed = benchmark["measure"](benchmark["TOKENS"]["between spaces"], count=80, seed=0)
    assert placed >= 0.9 * errors > 0
