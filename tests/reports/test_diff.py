import json

import pytest

from masc_engine import Compressing, diff_rules
from reports.samples import AGE, BRIDGE, EITHER, FERRY, LANDMARK, OLD, PHRASE, PLURAL, RELABEL, SENTENCES, UNICORN

REQUIRED = OLD.replace("trim old", "trim old required")
SUBJECTS = "guard subjects\n  deps {}=noun <nsubj {} >/amod|prep/ {}=part\n  protect part with noun"


def outline(comparison):
    return {
        (group.kind, group.name, group.status): [(change.id, change.old, change.new) for change in group.changes]
        for group in comparison.groups
    }


def test_added_and_removed_rules_are_blamed(rule_file):
    found = diff_rules(rule_file(OLD), rule_file(EITHER, UNICORN), SENTENCES)
    assert outline(found) == {
        ("trim", "old", "removed"): [
            ("1", ("The bridge carries six lanes.",), ()),
            ("2", ("The new ferry passed the lighthouse.",), ()),
        ],
        ("mcr", "either", "added"): [("3", (), ("Police arrested the driver.", "Police seized the car."))],
    }
    assert (found.changed, found.sentences, [each.name for each in found.without_effect]) == (3, 4, ["unicorn"])


def test_an_edit_of_a_word_list_is_an_edit_of_its_rule(rule_file):
    found = diff_rules(rule_file(AGE.replace("old new", "old")), rule_file(AGE), SENTENCES)
    assert outline(found) == {("trim", "age", "edited"): [("2", (), ("The ferry passed the old lighthouse.",))]}


def test_a_guard_is_blamed_for_what_it_vetoes(rule_file):
    found = diff_rules(rule_file(AGE), rule_file(AGE, LANDMARK), SENTENCES)
    assert outline(found) == {("guard", "landmark", "added"): [("2", ("The new ferry passed the lighthouse.",), ())]}


def test_a_repair_is_blamed_for_the_words_that_it_changes(rule_file):
    assert outline(diff_rules(rule_file(AGE), rule_file(AGE, PLURAL), SENTENCES)) == {
        ("repair", "plural", "added"): [
            ("2", ("The new ferry passed the lighthouse.",), ("The new ferry passed the lighthouses.",))
        ]
    }


def test_a_rule_that_becomes_required_loses_the_untouched_sentence(rule_file):
    found = diff_rules(rule_file(OLD), rule_file(REQUIRED), SENTENCES)
    assert outline(found) == {("trim", "old", "edited"): [("1", (BRIDGE,), ()), ("2", (FERRY,), ())]}


def test_a_strategy_is_blamed_for_its_order(rule_file):
    old, new = (rule_file(OLD, PHRASE, f"strategy s = {steps}") for steps in ("old, phrase", "phrase, old"))
    assert outline(diff_rules(old, new, ["Crews repaired the old bridge during the night."])) == {
        ("strategy", "s", "edited"): [
            ("1", ("Crews repaired the bridge during the night.",), ("Crews repaired the old bridge.",))
        ]
    }


def test_rewrites_are_compared_as_trees(rule_file):
    [group] = diff_rules(rule_file(OLD), rule_file(OLD, RELABEL), SENTENCES).groups
    assert (group.name, len(group.changes)) == ("adjectives", 2)
    assert group.changes[0].new[0] == group.changes[0].old[0].replace("(JJ", "(ADJ")


def test_what_changes_no_output_is_no_change(rule_file):
    reworded = AGE.replace("seldom", "never") + '  test "The old dam held." -> "The dam held."'
    assert not diff_rules(rule_file(AGE), rule_file("# A note\n", reworded), SENTENCES).without_effect
    assert not diff_rules(rule_file(AGE), rule_file(AGE.replace("trim age", "trim years"), OLD), SENTENCES).changed


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([PHRASE], [PHRASE, EITHER]),
        ([AGE, PHRASE], [AGE, PHRASE, SUBJECTS]),
        ([AGE, PHRASE], [REQUIRED, PHRASE]),
        ([AGE, EITHER], [AGE, EITHER.replace("< @VP=one", "<, @VP=one")]),
        ([AGE, PHRASE, "strategy s = age, phrase"], [AGE, PHRASE, "strategy s = age, phrase", SUBJECTS]),
        (
            [AGE, PHRASE, "strategy s = age, phrase"],
            [AGE.replace("old new", "new"), PHRASE, "strategy s = age, phrase"],
        ),
        ([AGE, PHRASE, EITHER, "strategy s = either, phrase"], [AGE, PHRASE, EITHER, "strategy s = phrase, age"]),
    ],
)
def test_it_lists_just_the_sentences_whose_full_sets_of_candidates_differ(rule_file, news, old, new):
    files = rule_file(*old), rule_file(*new)
    before, after = ([set(each.candidates) for each in Compressing.load(file, candidates=999)(news)] for file in files)
    expected = {sentence for sentence, was, now in zip(news, before, after, strict=True) if was != now}
    changes = [change for group in diff_rules(*files, news).groups for change in group.changes]
    assert expected and {change.sentence for change in changes} == expected


def test_the_command_groups_by_rule(cli, rule_file, tmp_path):
    old, new, text = rule_file(AGE), rule_file(AGE, EITHER, LANDMARK), " ".join(SENTENCES)
    done = cli("diff", old, new, "--report", tmp_path / "out.html", stdin=text)
    assert done.returncode == 0 and done.stdout.endswith("2 of 4 sentences changed\n")
    assert f"{FERRY}\n  - The new ferry passed the lighthouse.\n" in done.stdout.split("guard landmark (added)")[1]
    assert "Police seized the car." in (tmp_path / "out.html").read_text("utf-8")
    rows = map(json.loads, cli("diff", old, new, "--format", "jsonl", stdin=text).stdout.splitlines())
    assert [(row["rule"], len(row["old"]), len(row["new"])) for row in rows] == [("either", 0, 2), ("landmark", 1, 0)]


def test_a_faulty_rule_file_is_one_line_and_leaves_no_report(cli, rule_file, tmp_path):
    done = cli("diff", rule_file(OLD), rule_file("trim x\n  mach @NP"), "--report", tmp_path / "out.html", stdin=BRIDGE)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "rules2.trim:2" in done.stderr and not (tmp_path / "out.html").exists()


def test_one_string_is_one_sentence_and_a_mapping_is_refused(rule_file):
    files = rule_file(OLD), rule_file(AGE)
    assert diff_rules(*files, SENTENCES[0]).sentences == 1
    with pytest.raises(TypeError, match="pass its texts"):
        diff_rules(*files, {"a": SENTENCES[0]})
