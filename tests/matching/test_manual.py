"""The tables of docs/patterns.md: each example finds what its row says, and nothing is left out."""

import re
from pathlib import Path

import pytest

from masc_dsl import compile_pattern
from masc_dsl.patterns.attributes import ATTRIBUTES, FEATURES
from masc_dsl.patterns.relations import RELATIONS
from masc_dsl.trees.conllu import read_conllu
from masc_dsl.trees.penn import read_penn

PAGE = (Path(__file__).parents[2] / "docs/patterns.md").read_text("utf-8")
SECTIONS = dict(
    zip(("tree", "deps"), re.findall(r"^## (?:Tregex|Semgrex):(.*?)(?=^## )", PAGE, re.M | re.S), strict=True)
)
BRACKETS, CONLLU = re.findall(r"```text file=ferry\S+\n(.*?)```", PAGE, re.S)
FORESTS = {"tree": read_penn(BRACKETS)[0], "deps": read_conllu(CONLLU)[0]}
EXAMPLE = re.compile(r" \| `([^`]+)` \| ([^|]+) \|$", re.M)


def finds(example, on):
    matches = compile_pattern(example.replace(r"\|", "|"), on).find(FORESTS[on])
    return "; ".join(
        match.text + "".join(f" ({name}: {match.text_of(name)})" for name in match.names) for match in matches
    )


@pytest.mark.parametrize("on", SECTIONS)
def test_each_example_finds_what_it_says(on):
    examples = dict(EXAMPLE.findall(SECTIONS[on]))
    assert len(examples) > 40
    assert {example: finds(example, on) for example in examples} == examples


@pytest.mark.parametrize("on", SECTIONS)
def test_every_relation_is_listed(on):
    assert set(RELATIONS[on]) <= set(re.findall(r"`A (\S+?)(?:\(C\))? B`", SECTIONS[on]))


def test_every_attribute_is_listed():
    assert ATTRIBUTES.keys() - set(FEATURES) <= set(re.findall(r"`(\w+)`", SECTIONS["deps"]))
