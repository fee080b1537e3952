import pytest

import masc_engine
from masc_dsl import RuleError, Tree
from masc_dsl.rules.loading import read_rules
from masc_engine.parsing import corrections
from masc_engine.parsing.parser import Parser
from masc_engine.parsing.spacy_backend import SpacyBackend

SENTENCE = "She sold the house in May."
LOWER = "correct lower\n  deps {}=v >dobj {}=o >prep {word:in}=p\n  attach p to o as prep\n"


def under(text):
    reading = read_rules(text)
    assert not reading.errors
    return Parser().under(reading.rules)


def test_phrases_are_projected_from_the_corrected_dependencies_without_parsing_again(monkeypatch):
    [plain] = Parser().parse([SENTENCE])
    monkeypatch.setattr(SpacyBackend, "parse", None)
    [corrected] = under(LOWER).parse([SENTENCE])
    assert "(NP (NP (DT the) (NN house)) (PP" in corrected.penn() and corrected.penn() != plain.penn()
    assert Parser().parse([SENTENCE]) == [plain]
    assert under(LOWER).signature != Parser().signature == under("use corrections\n").signature


def test_a_users_own_tree_is_not_corrected():
    [plain] = Parser().parse([SENTENCE])
    given = Tree(plain.text, plain.words, scheme="spacy")
    assert under(LOWER).complete([given], phrases=True, scheme="spacy") == [plain]


def test_a_respelled_word_keeps_the_text():
    [tree] = under("correct cuz\n  deps {word:cuz}=x\n  set x word=because\n").parse(["I left cuz it rained."])
    assert (tree.text, tree.words[2].text, tree.spellings()[2]) == ("I left cuz it rained.", "because", "cuz")


def test_a_correction_that_would_leave_no_tree_is_an_error():
    with pytest.raises(RuleError, match='`loop` fails on "She sold'):
        under("correct loop\n  deps {}=v >dobj {}=o\n  attach v to o as dep\n").parse([SENTENCE])


def test_trims_and_their_tests_see_the_corrected_tree(cli, tmp_path):
    trim = "trim place\n  deps {tag:NN} >prep {}=p\n  delete p\n  despite all\n"
    tests = f'  test "{SENTENCE}" -> "house >prep in"\n{trim}  test "{SENTENCE}" -> "She sold the house."\n'
    (tmp_path / "r.trim").write_text(LOWER + tests)
    assert cli("check", "r.trim", cwd=tmp_path).returncode == 0
    assert "She sold the house." in cli("compress", "--rules", "r.trim", "-s", SENTENCE, cwd=tmp_path).stdout


def test_a_shipped_correction_is_on_until_it_is_left_out():
    def label(parser):
        return parser.parse(["Now, you saw the letter."])[0].words[0].dep

    without = under("use corrections without discourse-now\n")
    assert (label(Parser()), label(without), label(Parser())) == ("intj", "advmod", "intj")
    assert without.signature != Parser().signature


def test_a_cached_sentence_loads_no_correction(monkeypatch):
    trees = Parser().parse([SENTENCE])
    monkeypatch.setattr(corrections, "_shipped", None)
    assert Parser().parse([SENTENCE]) == trees


def test_diff_and_stats_report_a_correction(tmp_path):
    (old := tmp_path / "old.trim").write_text("use corrections\n")
    (new := tmp_path / "new.trim").write_text(LOWER)
    assert "house >prep in" in repr(masc_engine.diff_rules(old, new, SENTENCE).revisions)
    assert masc_engine.rule_stats(new, SENTENCE).tallies["correct", "lower"].matches == 1
