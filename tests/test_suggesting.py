"""Rules against gold compressions, and rules from them."""

import json

import pytest

import masc_engine
from masc_dsl.editing.outline import Outline
from masc_engine.authoring.checking import Checker
from masc_engine.evaluation.compressions import words_kept
from masc_engine.parsing.parser import Parser

ADVERB = "trim adverb\n  deps   {} >advmod {}=a\n  delete a\n"
RELATIVES = [
    ("The bridge, which opened in 1937, carries six lanes.", "The bridge carries six lanes."),
    ("Ana Ruiz, who runs the bakery, raised the alarm.", "Ana Ruiz raised the alarm."),
    ("We met the baker who won.", "We met the baker who won."),
]
DAYS = [
    (f"The council met {day}.", "The council met.") for day in ("Monday", "Tuesday", "Friday", "Sunday", "Thursday")
]


@pytest.fixture
def write(tmp_path):
    def file(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return file


def rows(pairs):
    return "".join(json.dumps({"sentence": given, "compressions": [gold]}) + "\n" for given, gold in pairs)


def candidates(sentence, rules):
    return masc_engine.compress(sentence, rules=rules, candidates=9).candidates


@pytest.mark.parametrize(
    ("compression", "kept"),
    [("An old mill saw the dam.", None), ("the dam held", [5, 6, 7]), ("A mill.", [0, 2]), ("Mill a.", None)],
)
def test_a_compression_is_aligned_with_the_fewest_gaps(compression, kept):
    [tree] = Parser().parse(["An old mill fell, the dam held."])
    found = words_kept(Outline(tree), compression)
    assert (found and list(found)) == kept


def test_suggested_rules_pass_their_tests_and_serve_new_sentences(write):
    path = write("r.trim", masc_engine.suggest(RELATIVES + DAYS))
    [verdict] = Checker(Parser()).check_all([str(path)])
    assert verdict.tests == 6 and not verdict.reading.diagnostics
    assert "The dam has burst." in candidates("The dam, which is old, has burst.", path)
    assert candidates("We saw the dam that burst.", path) == ["We saw the dam that burst."]
    assert "The mayor spoke." in candidates("The mayor spoke Wednesday.", path) and "%weekday" in path.read_text()


def test_a_rule_gets_a_word_list_of_its_own_where_one_is_called_for(write):
    dropped = [
        (f"The crew bought a {word} boat.", "The crew bought a boat.") for word in ("splendid", "sturdy", "tidy")
    ]
    kept = [(f"The crew bought a {word} boat.",) * 2 for word in ("red", "wooden", "steel", "narrow", "yellow", "flat")]
    assert "= splendid sturdy tidy" in masc_engine.suggest(2 * dropped + kept)


def test_what_the_given_rules_cut_is_not_suggested(write):
    text = masc_engine.suggest([*RELATIVES, ("It rose quickly.", "It rose.")], rules=write("r.trim", ADVERB))
    assert "relcl" in text and "advmod" not in text


def test_contradictions_give_no_rule_and_paraphrases_are_skipped(cli, write):
    pairs = [("It rose quickly.", "It rose."), ("It rose quickly.",) * 2, ("It fell slowly.", "It dropped.")]
    done = cli("suggest", write("g.jsonl", rows(pairs)))
    assert "trim" not in done.stdout and "contradict" in done.stderr and "skipped 1 compression" in done.stderr


def test_stats_gives_precision_f1_and_what_no_rule_cuts(write):
    pairs = [("The river rose quickly.", "The river rose."), ("Crews quietly closed the road.",) * 2, RELATIVES[0]]
    sentences, golds = zip(*pairs, strict=True)
    *rules, whole = masc_engine.rule_stats(write("r.trim", ADVERB), sentences, compressions=golds).rows()
    assert rules[0]["precision"] == 0.5
    assert [each["sentence"] for each in rules[0]["disagreements"]] == ["Crews quietly closed the road."]
    assert [(each["construction"], each["count"]) for each in whole["missed"]] == [("relative-clause", 1)]
    assert whole["untouched_f1"] == pytest.approx((6 / 7 + 1 + 10 / 14) / 3, abs=1e-4) and 0 < whole["ratio"] < 1


def test_diff_says_what_an_edit_did_to_the_figures(cli, write):
    pairs = [("The river rose quickly.", "The river rose."), ("Crews quietly closed the road.",) * 2]
    old, new = write("old.trim", ADVERB), write("new.trim", ADVERB.replace(">advmod", ">++advmod"))
    last = json.loads(cli("diff", old, new, write("g.jsonl", rows(pairs)), "--format", "jsonl").stdout.splitlines()[-1])
    assert last["precision"] == {"adverb": [0.5, 1]} and last["old"]["f1"] < last["new"]["f1"] == 1
