"""Groups on which a fusion could say what the sources do not agree on."""

import json
import re
from pathlib import Path

import pytest

from masc_engine import Fusing

LINES = Path(__file__).with_name("cases.tsv").read_text("utf-8").splitlines()
CASES = [line.split("\t") for line in LINES if not line.startswith("#")]


def holds(text, condition, consequence):
    return not re.search(condition, text, re.I) or bool(re.search(consequence, text, re.I))


@pytest.fixture(scope="module")
def fused():
    groups = [tuple(sentences[::step]) for _, _, _, *sentences in CASES for step in (1, -1)]
    return dict(zip(groups, Fusing.load()(groups), strict=True))


@pytest.mark.parametrize("case", CASES, ids=[f"{kind}: {sentences[0][:40]}" for kind, _, _, *sentences in CASES])
def test_holds_in_either_order(fused, case):
    _, condition, consequence, *sentences = case
    for group in sentences, sentences[::-1]:
        assert holds(fused[tuple(group)].text, condition, consequence)


def test_shared_cases_hold(folder):
    rows = [json.loads(line) for line in (folder("MASC_CASES") / "fusion.jsonl").read_text("utf-8").splitlines()]
    fusions = Fusing.load()([row["sentences"] for row in rows])
    assert [
        (r["id"], f.text) for r, f in zip(rows, fusions, strict=True) if not holds(f.text, r["if"], r["then"])
    ] == []
