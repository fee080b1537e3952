"""Clashes and grafts that a user writes, and what the results show of the sources."""

import pytest

import masc_engine
from masc_engine import Sentence
from masc_engine.fusion.differences import differences_between
from masc_engine.fusion.pair_matching import load_fusion_rules
from masc_engine.parsing.parser import Parser
from masc_engine.reports.pages import report_html

ARREST = ["Police arrested a man at the airport.", "Police arrested a man on Monday."]


@pytest.fixture
def rules(tmp_path):
    def written(text):
        (file := tmp_path / "mine.trim").write_text(text)
        return file

    return written


def test_a_users_clash_makes_a_difference(rules):
    group = ["The signal was red on Monday.", "The signal was green on Monday."]
    mine = rules("clash colour\n  deps {word:red}=one\n  against {word:green}=two\n  differ one two as whether\n")
    assert masc_engine.fuse(group).differences == ()
    assert [each.kind for each in masc_engine.fuse(group, rules=mine).differences] == ["whether"]


def test_a_graft_can_be_left_out(rules):
    assert "airport on Monday" in masc_engine.fuse(ARREST, union=True).text
    mine = rules("use fusion without place date opening noun-phrase reported-circumstance\n")
    assert masc_engine.fuse(ARREST, union=True, rules=mine).text in ARREST


def test_a_number_that_no_graft_can_give_both_ways_is_not_given(rules):
    group = ["The blast killed 12 people.", "The blast killed 40 people."]
    fusion = masc_engine.fuse(group, rules=rules("use fusion without other-number\n"))
    assert (fusion.text, len(fusion.differences)) == ("", 1)


def test_the_shipped_clashes_hold_beside_a_users_trims(rules):
    mine = rules("trim adverb\n  deps {dep:advmod}=adverb\n  delete adverb\n")
    assert masc_engine.fuse(["The board approved it.", "The board did not approve it."], rules=mine).differences


def test_each_word_is_cited_to_its_own_sentence():
    row = masc_engine.fuse([*ARREST, "Police arrested a man."], union=True).fields()
    texts = dict(zip(["s1", "s2", "s3"], [*ARREST, "Police arrested a man."], strict=True))
    cited = {
        each["document"]: " ".join(texts[each["document"]][a:b] for a, b in each["spans"]) for each in row["sources"]
    }
    assert "at the airport" in cited["s1"]
    assert "on Monday" in cited["s2"]
    assert "s3" in row["support"]
    assert "s3" not in cited


def test_a_document_that_disputes_a_number_is_no_support():
    fusion = masc_engine.fuse(["Police held 12 men.", "Police held 12 men in Hull.", "Police held 30 men in Hull."])
    assert "s3" not in fusion.candidate.support
    assert len(fusion.differences[0].sides) == 3


@pytest.mark.parametrize(
    ("other", "sides"),
    [
        ("A surge broke the wall and flooded 900 homes.", [("number", "400 homes", "900 homes")]),
        ("A surge flooded 400 homes on Friday.", [("when", "Monday", "Friday")]),
        ("A surge flooded four hundred homes.", []),
    ],
)
def test_the_differences_between_two_sentences(other, sides):
    rules, texts = load_fusion_rules(), ["A surge flooded 400 homes on Monday.", other]
    pair = rules.analyse([Sentence.alone(text) for text in texts], Parser().parse(texts), Parser())
    found = [
        (each.kind, *(side["text"] for side in each.fields()["sides"])) for each in differences_between(*pair, rules)
    ]
    assert found == sides


def test_the_report_shows_the_part_of_each_source():
    page = report_html(masc_engine.fuse([*ARREST, "An <b>opera</b> opened in Milan."], union=True))
    for shown in ">basis<", ">did not align<", 'origin-0" title="s1"', 'origin-1" title="s2"', "&lt;b&gt;opera":
        assert shown in page


def test_the_report_of_a_summary_shows_what_was_left_unsaid():
    stories = [
        f"The ferry struck a reef near Malta. The captain {deed} the ship." for deed in ("left", "did not leave")
    ]
    assert "did not leave the ship”" in report_html(masc_engine.summarize(stories, method="fusion"))
