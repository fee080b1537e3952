"""Rules that write go through the same layer as cuts: mended, guarded, traced and cited."""

import re
from pathlib import Path

import pytest

import masc_engine
from masc_engine.authoring.checking import Checker
from masc_engine.parsing.parser import Parser

RULES = """
trim utilize
  deps    {lemma:utilize}=v
  replace word v with "use" like v

trim active
  deps    {}=v >nsubjpass {}=o >auxpass {tag:VBD}=be >agent ({}=by >pobj {}=s)
  replace o with s
  replace by with o
  delete  be
  set     v Tense=Past

trim adjective
  deps   {} >amod {}=a
  delete a
"""


@pytest.fixture
def write(tmp_path):
    def rule_file(text, name="rules.trim"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return rule_file


def candidates(sentence, rules):
    return set(masc_engine.compress(sentence, rules=rules, candidates=50).candidates)


def test_templates_are_mended():
    [verdict] = Checker(Parser()).check_all([str(Path(__file__).with_name("templates.trim"))])
    assert verdict.tests > 50
    assert [str(failure) for failure in verdict.failures] == []


def test_a_template_combines_with_a_cut_elsewhere(write):
    assert "They used a pump." in candidates("They utilized an old pump.", write(RULES))


def test_edits_that_overlap_are_never_combined(write):
    assert candidates("The old pump was utilized by the crew.", write(RULES)) == {
        "The old pump was utilized by the crew.",
        "The pump was utilized by the crew.",
        "The old pump was used by the crew.",
        "The pump was used by the crew.",
        "The crew utilized the old pump.",
    }


def test_a_required_template_is_in_every_candidate(write):
    rules = write(RULES.replace("trim utilize", "trim utilize required"))
    assert candidates("They utilized an old pump.", rules) == {"They used an old pump.", "They used a pump."}


def test_a_strategy_does_not_edit_what_it_wrote(write):
    rules = write('trim more\n  deps {lemma:pump}=n\n  insert "old" before word n\n' + "strategy s = more, more\n")
    sentence = "The crew carried the pump up the hill."
    assert candidates(sentence, rules) == {sentence, "The crew carried the old pump up the hill."}


def test_moved_words_are_cited_and_new_ones_are_added(write):
    sentence = "The report was written by the clerk."
    ranked = masc_engine.compress(sentence, rules=write(RULES), candidates=9).ranked
    [active] = [each for each in ranked if each.rules == ["active"]]
    cited = [sentence[start:end] for spans in active.sources.values() for start, end in spans]
    assert (active.text, cited, active.added) == (
        "The clerk wrote the report.",
        ["the clerk", "The report", "."],
        ["wrote"],
    )


def test_a_summary_keeps_what_a_template_wrote(write):
    rules = write(RULES.replace("trim utilize", "trim utilize required"))
    [sentence] = masc_engine.summarize("However, the crews utilized a pump.", rules=rules).sentences
    assert (sentence.text, sentence.added) == ("The crews used a pump.", ["used"])


def test_despite_excuses_one_rule_and_no_other(write):
    rule = "trim {0}\n  deps {{}} >prep {{lemma:{0}}}=p\n  delete p\n"
    rules = write(rule.format("in") + "  despite all\n" + rule.format("to"))
    sentence = "The firm does not sell the drug to children in Europe."
    assert candidates(sentence, rules) == {sentence, "The firm does not sell the drug to children."}


@pytest.mark.parametrize("rules", ["prose", "brief", "trimmer", "own"])
def test_a_quotation_is_never_changed(rules, write):
    quotation = "“The old crew utilized a very small pump on Monday,”"
    for text in candidates(f"{quotation} the local mayor said.", write(RULES) if rules == "own" else rules):
        assert quotation[:-2] in text or "crew" not in text


def test_diff_and_stats_see_a_changed_template(write):
    old, new = write(RULES, "old.trim"), write(RULES.replace('"use"', '"try"'), "new.trim")
    assert re.search("used.*tried", str(masc_engine.diff_rules(old, new, "They utilized a pump.")), re.DOTALL)
    assert masc_engine.rule_stats(old, "They utilized a pump.").tallies["trim", "utilize"].cuts == 1


def test_explain_suggests_despite(cli, write):
    rules = write("trim place\n  deps {} >prep {lemma:in}=p\n  delete p\n")
    assert "despite scope" in cli("explain", rules, "-s", "The firm does not sell the drug in Europe.").stdout
