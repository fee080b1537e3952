import json
import re
from pathlib import Path

import pytest

from masc_dsl import MascError
from masc_dsl.editing.outline import Outline
from masc_engine import Compressing, compress
from masc_engine.compression.caution import Caution
from masc_engine.compression.risk.assessing import doubt_parses, risk_assessors
from masc_engine.compression.risk.usage import NOTHING_AFTER, Usage
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.candidates import Risk
from masc_engine.runtime.rulebook import load_rulebook
from masc_engine.training import risk, usage
from masc_engine.training.job import TrainingJob
from masc_engine.training.labelled_cuts import LabelledCut, read_labelled_cuts

LABELS = Path(__file__).parents[2] / "benchmarks/data/model_labelled_cuts.jsonl"
BRIDGE = "The bridge, which opened in 1937, carries six lanes."
ARREST = "Police arrested the driver and seized the car."
JOB = TrainingJob("a test", Parser())


@pytest.fixture
def rules(tmp_path):
    def write(text):
        (path := tmp_path / "mine.trim").write_text(text, "utf-8")
        return path

    return write


def assessed(marked):
    """The assessor of a sentence, and the words that stand between square brackets in it."""
    start, end = marked.index("["), marked.index("]") - 1
    [tree] = Parser().parse([re.sub(r"[][]", "", marked)])
    [assessor] = risk_assessors(Batch(load_rulebook("prose"), [tree]))
    return assessor, LabelledCut(((start, end),), "sound").words(Outline(tree))


@pytest.mark.parametrize(
    ("marked", "fault"),
    [
        ("The mayor thanked [the] crew that saved her.", "broken"),
        ("The delay was caused by a wish [not to offend the hosts].", "broken"),
        ("[A rival candidate said that] the mayor took bribes from a builder.", "misleading"),
        ("The firm announced a plan [to close its last three mines].", "pointless"),
    ],
)
def test_a_faulty_cut_has_a_high_risk_of_its_fault(marked, fault):
    assessor, words = assessed(marked)
    found = assessor.of_words(words)
    assert found.total > 2 * Caution().low_risk and getattr(found, fault) > Caution().low_risk


def test_risks_come_together_as_chances_do():
    both = Risk.together([Risk(broken=0.5), Risk(misleading=0.2, pointless=0.3)])
    assert both.total == pytest.approx(0.75) and Risk.together([]).total == 0


def test_a_second_parse_moves_the_risk_by_whether_the_tree_held():
    held, clause = assessed("The bridge, [which opened in 1937], carries six lanes.")
    changed, subject = assessed("The old [crew] works hard.")
    before = held.of_words(clause).broken, changed.of_words(subject).broken
    doubt_parses(Parser(), [(held, clause), (changed, subject)])
    assert held.of_words(clause).broken < before[0] and changed.of_words(subject).broken > before[1]


def test_the_corpus_knows_which_words_need_something_after_them():
    [tree] = Parser().parse(["The lack of rain hurt the village."])
    lack, village = tree.words[1], tree.words[6]
    assert Usage.shipped().rate(lack, NOTHING_AFTER) < 0.2 < 0.5 < Usage.shipped().rate(village, NOTHING_AFTER)


def test_the_default_makes_only_cuts_of_low_risk_and_may_make_none():
    bridge, arrest = Compressing.load(candidates=9)([BRIDGE, ARREST])
    assert bridge.text == "The bridge carries six lanes." and 0 < bridge.ranked[0].risk.total <= Caution().low_risk
    assert arrest.text == ARREST and len(arrest.candidates) > 1


def test_a_ratio_is_missed_sooner_than_a_limit_on_risk():
    timid = Compressing.load(ratio=0.6, caution=Caution(misleading=0, broken=0))([BRIDGE])[0]
    assert timid.text == BRIDGE and "cannot be met" in timid.notice
    assert compress(BRIDGE, ratio=0.6).text == "The bridge carries six lanes."


def test_a_sentence_gets_the_same_risk_in_any_company():
    job = Compressing.load()
    assert job([BRIDGE])[0].ranked[0].risk == job([ARREST, BRIDGE])[1].ranked[0].risk


def test_an_author_sees_a_risky_rule_act_and_sees_its_risk(rules):
    mine = rules("trim article\n  deps {} >det {}=x\n  delete x\n")
    [best] = compress("The mayor thanked the crew that saved the town.", rules=mine).ranked
    assert best.rules == ["article"] and best.risk.broken > Caution().low_risk


def test_a_rule_that_is_excused_from_the_guards_acts_wherever_it_matches(rules):
    mine = rules("trim article\n  deps {} >det {}=x\n  delete x\n  despite all\n")
    assert compress("The mayor thanked the crew.", rules=mine).text == "Mayor thanked crew."


def test_an_own_rule_frees_no_shipped_rule_from_the_limits(rules):
    mine = rules('use brief\ntrim long-word\n  deps {lemma:driver}=x\n  replace word x with "motorist"\n')
    assert compress(ARREST, rules=mine).text == ARREST.replace("driver", "motorist")


def test_the_trace_shows_the_risk(cli):
    traced = cli("compress", "--trace", "-s", BRIDGE).stderr
    assert re.search(r"risk: broken \d+%, misleading \d+%, pointless \d+%", traced)


def test_a_model_of_risk_learns_its_users_labels(tmp_path):
    rows = [
        {"sentence": f"The {thing}, which opened in 1937, is shut.", "cuts": [{"spans": [span], "label": label}]}
        for thing in ("mill", "road", "dock", "shop", "bank", "mine", "park", "farm") * 8
        for span, label in (([10, 30], "misleading"), ([0, 3], "broken"), ([23, 30], "sound"), ([35, 39], "pointless"))
    ]
    (data := tmp_path / "cuts.jsonl").write_text("\n".join(map(json.dumps, rows)), "utf-8")
    (model := tmp_path / "risk.json").write_text(risk.train(JOB, data), "utf-8")
    assert "which opened" in compress(BRIDGE, risk_model=model).text


@pytest.mark.parametrize(
    ("cuts", "said"),
    [
        ("all", "must be a list"),
        ([{"spans": [[0, 3]], "label": "bad"}], "no label 'bad'"),
        ([{"spans": [[0, 300]], "label": "sound"}], "within the sentence"),
        ([{"spans": [[0, 3]], "label": "sound"}], "no cut is labelled broken"),
    ],
)
def test_bad_labels_are_named(tmp_path, cuts, said):
    (data := tmp_path / "cuts.jsonl").write_text(json.dumps({"sentence": BRIDGE, "cuts": cuts}), "utf-8")
    with pytest.raises(MascError, match=said):
        risk.train(JOB, data)


def test_a_model_of_risk_that_cannot_be_read_is_named(tmp_path):
    (model := tmp_path / "risk.json").write_text('{"version": 1, "weights": {"": {"always": [1]}}}', "utf-8")
    with pytest.raises(MascError, match=r"risk\.json: not a model of risk"):
        compress(BRIDGE, risk_model=model)


def test_usage_is_counted_from_text(tmp_path):
    (text := tmp_path / "text.txt").write_text("The mill relies on water. The town relies on the mill.", "utf-8")
    assert json.loads(usage.train(JOB, text, fewest=2))["counts"]["rely VERB"]["prep on"] == 2


def test_the_shipped_labels_can_be_read():
    assert sum(len(sentence.cuts) for sentence in read_labelled_cuts([LABELS])) > 7000
