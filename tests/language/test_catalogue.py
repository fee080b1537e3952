import re
import runpy
from pathlib import Path

import pytest

from masc_dsl.diagnostics.catalogue import catalogue
from masc_dsl.diagnostics.suggestions import closest
from masc_dsl.rules.syntax.keywords import KEYWORDS, MODIFIERS

DOCS = Path(__file__).parents[2] / "docs"
MAKER = runpy.run_path(str(DOCS / "make_diagnostics.py"))


@pytest.mark.parametrize("code", catalogue())
def test_a_sample_has_its_fault_alone_and_none_once_mended(code):
    fault = catalogue()[code]
    found = MAKER["diagnostics_of"](fault.sample)
    assert {each.code for each in found} == {code} and found[-1].severity == fault.severity
    assert MAKER["diagnostics_of"](fault.sample.replace(*fault.mend)) == ()


def test_the_reference_page_is_that_of_the_catalogue():
    assert MAKER["PAGE"].read_text("utf-8") == MAKER["page"](), "run python docs/make_diagnostics.py"


def test_each_keyword_has_an_example_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in DOCS.glob("*.md") if page.stem != "diagnostics")
    examples = " ".join(re.findall(r"```trim.*?```", manual, re.DOTALL))
    assert {*KEYWORDS, *MODIFIERS} - set(re.findall(r"\w+", examples)) == {"spacy"}  # which changes nothing


@pytest.mark.parametrize(
    ("word", "meant"), [("NOUM", {"NOUN", "NUM"}), ("noun", {"NOUN"}), ("remove", {"delete"}), ("zebra", set())]
)
def test_suggestions(word, meant):
    assert set(closest(word, ["NOUN", "NUM", "VERB", "delete"])) == meant
