"""What templates, `despite` and dependency surgery are read as."""

import pytest

from masc_dsl.rules.loading import read_rules
from masc_dsl.rules.model import Append, Delete, Inflected, Insert, NewText, PairedWord, Replace, SetFeature, Target
from masc_dsl.rules.surgery.operands import AddWord, Attach, DeleteWord, SetColumn

DEPS = "deps {}=v >nsubj {}=s >dobj {}=o"


def rule_of(heading, *clauses):
    read = read_rules("pairs nominal = a:b\n" + "\n  ".join([heading, *clauses]))
    assert not read.diagnostics
    return read.rules.rules[0]


def test_a_template_holds_each_kind_of_item():
    rule = rule_of("trim t", DEPS, 'replace word v with "carry out" like v word o in nominal s .. o', "delete s")
    ((cut,),), ((write,),) = rule.options, rule.writes
    assert (type(cut), type(write), write.target.word_only) == (Delete, Replace, True)
    inflected, paired, stretch = write.template
    assert [type(item) for item in (*write.template, inflected.item)] == [Inflected, PairedWord, Target, NewText]
    assert (inflected.item.text, inflected.like.name) == ("carry out", "v")
    assert (paired.table, paired.target.word_only, stretch.through.name) == ("nominal", True, "o")


def test_cuts_and_writes_of_an_mcr_run_in_parallel():
    rule = rule_of("mcr m", DEPS, 'option insert "not" before v; set v Tense=Past', "option delete o; append s v")
    assert [list(map(type, edits)) for edits in rule.options] == [[], [Delete]]
    assert [list(map(type, edits)) for edits in rule.writes] == [[Insert, SetFeature], [Append]]


def test_the_words_of_templates_are_still_good_names():
    rule = rule_of("trim t", "deps {}=like > {}=before > {}=after > {}=to", "delete like before after word to")
    assert [target.name for target in rule.options[0][0].targets] == ["like", "before", "after", "to"]


@pytest.mark.parametrize(("guards", "excused"), [("scope bound", [True, False]), ("all", [True, True])])
def test_despite(guards, excused):
    rule = rule_of("trim t", DEPS, "delete o", f"despite {guards}")
    assert [guard in rule.despite for guard in ("scope", "hedge")] == excused


def test_dependency_operations_keep_their_order():
    rule = rule_of(
        "rewrite r",
        DEPS,
        "attach o to v as obl:tmod",
        'add "the"=new before o to o as "det"',
        'set new lemma="a b" Number[psor]=Sing',
        "if exists s delete word s o",
    )
    attach, add, lemma, number, word, subtree = steps = rule.dependency_operations
    assert list(map(type, steps)) == [Attach, AddWord, SetColumn, SetColumn, DeleteWord, DeleteWord]
    assert (attach.label.text, add.side, add.label.text, lemma.value.text) == ("obl:tmod", "before", "det", "a b")
    assert (number.key.text, word.with_dependents, subtree.with_dependents) == ("Number[psor]", False, True)
    assert subtree.conditions == word.conditions != () == rule.operations
