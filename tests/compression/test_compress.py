import json
import logging

import pytest

from masc_dsl import MascError, Tree
from masc_engine import compress
from masc_engine.compression.trimming import MAX_CANDIDATES

BRIDGE = "The old bridge, which opened in 1937, carries six lanes over the river, officials said on Monday."
PROGRAM = """(ROOT (S (NP (DT The) (NN program))
  (VP (VP (VBZ promotes) (NP (NN education))) (CC and) (VP (VBZ fosters) (NP (NN community)))) (. .)))"""


@pytest.fixture
def rules(tmp_path):
    def write(text):
        (path := tmp_path / "mine.trim").write_text(text, "utf-8")
        return path

    return write


def test_candidates_are_distinct_and_ranked():
    compression = compress(f"However, t{BRIDGE[1:]}", candidates=8)
    assert len(set(compression.candidates)) == 8 and compression.candidates[0] == compression.text
    assert compression.text.endswith("bridge carries six lanes.") or "over the river" in compression.text
    scores = [candidate.score for candidate in compression.ranked]
    assert scores == sorted(scores, reverse=True)


def test_a_candidate_cites_what_it_kept_and_counts_its_rules():
    [candidate] = [each for each in compress(BRIDGE, rules="prose", candidates=32).ranked if each.rules == ["weekday"]]
    [spans] = candidate.sources.values()
    assert "".join(BRIDGE[start:end] for start, end in spans) == BRIDGE.replace(" on Monday", "")
    assert candidate.features == {"length": 15, "weekday:count": 1, "weekday:depth": 1}


@pytest.mark.parametrize("ratio", [0.4, 0.6, 0.8])
def test_the_ratio_sets_the_length(ratio):
    sentence = "However, the famous bridge, which opened in 1937, was quickly closed on Monday after a barge hit it."
    assert 18 * ratio - 3 <= len(compress(sentence, ratio=ratio).text.split()) <= 18 * ratio + 1


def test_a_ratio_that_the_guards_forbid_gives_the_shortest_safe_candidate(caplog):
    with caplog.at_level(logging.WARNING, "masc"):
        compression = compress("However, the firm does not sell the drug in Europe.", ratio=0.2)
    assert compression.text == "The firm does not sell the drug in Europe."
    assert "cannot be met" in compression.notice


@pytest.mark.parametrize("wrong", [{"ratio": 0}, {"ratio": 1.5}, {"candidates": 0}, {"compressor": "hedge"}])
def test_a_wrong_setting_is_named(wrong):
    with pytest.raises(MascError, match=str(*wrong.values())):
        compress(BRIDGE, **wrong)


def test_the_papers_conjunction_example_gives_its_three_outputs():
    candidates = compress(Tree.from_penn(PROGRAM), rules="masc", candidates=10).candidates
    assert set(candidates) == {
        "The program promotes education and fosters community.",
        "The program promotes education.",
        "The program fosters community.",
    }


def test_a_new_rule_is_ranked_without_training(rules):
    mine = rules("trim mine\n  deps {} >relcl {}=clause\n  delete clause\n")
    assert compress(BRIDGE, rules=mine).text == BRIDGE.replace(", which opened in 1937,", "")


def test_a_required_rule_cuts_every_candidate_unless_a_guard_objects(rules):
    mine = rules("trim adverb required\n  deps {} >advmod {}=adverb\n  delete adverb\n")
    assert compress("The ferry sank quickly.", rules=mine, candidates=5).candidates == ["The ferry sank."]
    assert compress("The ferry nearly sank.", rules=mine, candidates=5).candidates == ["The ferry nearly sank."]


@pytest.mark.parametrize("edit", ["delete all", "keep all"])
@pytest.mark.parametrize("strategy", ["", "strategy again = whole\n"])
def test_a_rule_that_cuts_everything_or_matches_its_own_output_ends(rules, edit, strategy):
    mine = rules(f"trim whole\n  match @S=all > ROOT\n  {edit}\n{strategy}")
    assert compress(BRIDGE, rules=mine, candidates=5).candidates == [BRIDGE]


def test_two_cuts_never_each_leave_the_sentence_to_the_other():
    sentence = "The firm bought 300 acres of forest in the valley on Monday and offered tours."
    candidates = compress(sentence, candidates=200).candidates
    assert len(candidates) > 3 and all("bought" in text or "offered" in text for text in candidates)


def test_a_fallback_undoes_its_left_side(rules):
    mine = rules(
        "trim adjective\n  deps {} >amod {}=x\n  delete x\n"
        "trim clause\n  deps {} >relcl {}=x\n  delete x\n"
        "strategy both = adjective | clause\n"
    )
    ranked = compress(BRIDGE, rules=mine, candidates=9).ranked
    assert sorted(candidate.rules for candidate in ranked) == [[], ["adjective"], ["clause"]]


def test_forty_six_cuts_stay_within_the_cap(rules):
    mine = rules("trim adjective\n  match JJ=x\n  delete x\n")
    sentence = Tree.from_penn(f"(ROOT (S (NP (DT The) {'(JJ red) (JJ big) ' * 23}(NN barn)) (VP (VBD fell)) (. .)))")
    candidates = compress(sentence, rules=mine, candidates=MAX_CANDIDATES).candidates
    assert 46 < len(candidates) == len(set(candidates)) <= MAX_CANDIDATES


def test_a_sentence_of_six_hundred_words_stays_untrimmed():
    sentence = "The old barn fell" + ", and the old barn fell" * 119 + "."
    assert compress(sentence, candidates=3).candidates == [sentence]


def test_the_command_keeps_the_order_of_rows_and_names_a_broken_one(cli, tmp_path):
    rows = [json.dumps({"id": "a", "sentence": BRIDGE}), '{"id": ', json.dumps({"id": "c", "sentence": "Rain."})]
    (path := tmp_path / "in.jsonl").write_text("\n".join(rows), "utf-8")
    done = cli("compress", path, "--candidates", 3, "--format", "jsonl", "--trace")
    first, last = map(json.loads, done.stdout.splitlines())
    assert first["id"] == "a" and first["candidates"] == compress(BRIDGE, candidates=3).candidates
    assert (last["id"], last["text"], last["candidates"]) == ("c", "Rain.", ["Rain."])
    assert (last["rules"], last["spans"], last["added"], last["risk"]) == ([], [[0, 5]], [], 0)
    assert done.returncode == 1 and "in.jsonl:2" in done.stderr and "relative-clause" in done.stderr


def test_a_ranker_learns_its_users_taste(cli, tmp_path):
    sentences = [
        (f"The {colour} {thing} sank, drifting {side}.", f"The {thing} sank, drifting {side}.")
        for colour in ("red", "blue", "green", "old", "big", "small", "heavy", "new")
        for thing in ("ferry", "barge", "ship", "boat", "yacht", "tanker", "raft", "canoe")
        for side in ("east", "west", "north", "south")
    ]
    rows = [json.dumps({"sentence": sentence, "compressions": [short]}) for sentence, short in sentences]
    (tmp_path / "taste.jsonl").write_text("\n".join(rows), "utf-8")
    assert cli("train", "ranker", "taste.jsonl", "-o", "taste.json", cwd=tmp_path).returncode == 0
    sentence = "The grey trawler sank, drifting east."
    assert compress(sentence, model=tmp_path / "taste.json").text == "The trawler sank, drifting east."
    assert "grey" in compress(sentence).text


@pytest.mark.parametrize(("stored", "said"), [("{", "not a ranker"), ('{"version": 99}', "upgrade")])
def test_a_ranker_that_cannot_be_read_is_named(tmp_path, stored, said):
    (path := tmp_path / "ranker.json").write_text(stored, "utf-8")
    with pytest.raises(MascError, match=rf"ranker\.json: .*{said}"):
        compress(BRIDGE, model=path)
