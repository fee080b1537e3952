"""Groups on which a fusion could say what the sources do not agree on, or could fail to say what they do."""

import json
import random
import re
from pathlib import Path
from typing import NamedTuple

import pytest

from masc_engine import Fusing


class FusionCase(NamedTuple):
    kind: str
    condition: str
    consequence: str
    sentences: tuple[str, ...]

    def holds(self, text):
        return not re.search(self.condition, text, re.I) or bool(re.search(self.consequence, text, re.I))


LINES = Path(__file__).with_name("cases.tsv").read_text("utf-8").splitlines()
CASES = [FusionCase(*row[:3], tuple(row[3:])) for row in (line.split("\t") for line in LINES if line[0] != "#")]


@pytest.fixture(scope="module")
def fused():
    found = {}
    for union in False, True:
        own = [case for case in CASES if case.kind.startswith("union") == union]
        found.update(zip(own, Fusing.load(union=union)([case.sentences for case in own]), strict=True))
    return found


@pytest.mark.parametrize("case", CASES, ids=[f"{case.kind}: {case.sentences[0][:40]}" for case in CASES])
def test_holds(fused, case):
    assert case.holds(fused[case].text), fused[case].text


def test_saying_nothing_fails_most_cases():
    assert 2 * sum(not case.holds("") for case in CASES) >= len(CASES)


@pytest.mark.parametrize("union", [False, True])
def test_any_order_of_a_group_gives_the_same_text(union):
    """Each group is a case or two run together, so that some have ties, strays and several donors."""
    draw, job = random.Random(0), Fusing.load(union=union)
    starts = draw.sample(range(len(CASES)), 60)
    groups = [[text for case in CASES[at : at + draw.randint(1, 2)] for text in case.sentences] for at in starts]
    shuffled = [draw.sample(group, len(group)) for group in groups]
    texts = [[each.text for each in job(own)] for own in (groups, [group[::-1] for group in groups], shuffled)]
    assert texts[0] == texts[1] == texts[2]
    assert sum(map(bool, texts[0])) > 20


def test_shared_cases_hold(folder):
    rows = [json.loads(line) for line in (folder("MASC_CASES") / "fusion.jsonl").read_text("utf-8").splitlines()]
    cases = [FusionCase(row["id"], row["if"], row["then"], tuple(row["sentences"])) for row in rows]
    fusions = Fusing.load()([case.sentences for case in cases])
    assert [(c.kind, f.text) for c, f in zip(cases, fusions, strict=True) if not c.holds(f.text)] == []
