import json
import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from masc_dsl import Forest, MascError
from masc_dsl.patterns.misses import nearest_miss, rejections, rows
from masc_dsl.patterns.parsing import parse_pattern
from masc_dsl.patterns.query import RuleQuery
from masc_engine.authoring.descriptions import NodeDescriber
from masc_engine.authoring.explaining import explain
from masc_engine.parsing.parser import Parser
from matching.random_cases import Patterns, sentence

RULES = """words saying = say report
pattern clause = @S < (@NP $.. @VP)

trim relative
  match  @NP < (/^,$/ $+ (@SBAR=aside <, @WHNP))
  delete aside

trim day
  deps   {tag:NNP}=day <npadvmod {}
  delete day

trim attribution
  match  ROOT < (%clause << (@VP{lemma:%saying} < (@SBAR < @S=claim)))
  unless deps {}=claim <ccomp ({} >neg {}=not)
  keep   claim

trim adverb
  match  RB=it !>> @PP
           [> @ADVP | $+ @VP]
  delete it

trim subject
  deps   {tag:VBD} <nsubj {}=it
  delete it

rewrite flatten
  match  @VP=outer < (@VP=inner < VBN)
  excise inner inner
"""


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    (path := tmp_path_factory.mktemp("rules") / "mine.trim").write_text(RULES)
    return path


@pytest.fixture
def findings(rules):
    return lambda name, text: explain(rules, name, text, Parser())[0].findings


def facts(finding, label):
    return [fact.text for fact in finding.facts if fact.label == label]


def underlined(finding):
    return finding.source_line[finding.place.column - 1 :][: finding.place.length]


def test_a_match_has_its_bindings_and_its_output(findings):
    (finding,) = findings("relative", "The bridge, which opened in 1937, carries six lanes.")
    assert finding.outcome == "matched"
    assert facts(finding, "=aside") == ['SBAR "which opened in 1937"']
    assert facts(finding, "gives") == ["The bridge carries six lanes."]


@pytest.mark.parametrize(
    ("name", "text", "relation", "label", "there"),
    [
        ("relative", "The bridge that opened in 1937 carries six lanes.", "< (/^,$/", "B found", 'NP "The bridge"'),
        ("day", "He left on Monday.", "<npadvmod {}", "B found", '"on", by pobj'),
        ("day", "He left yesterday.", "{tag:NNP}=day", "nearest", '"yesterday", npadvmod of "left" (tag:NN)'),
        ("adverb", "It is very big.", "> @ADVP", "B found", 'ADJP "very big"'),
        ("adverb", "He lives in a very big house.", "!>> @PP", "B is", 'PP "in a very big house"'),
        (
            "attribution",
            "He denied that it rained.",
            "<< (@VP{lemma:%saying}",
            "B found",
            'VP "denied that it rained" (head "denied", lemma:deny)',
        ),
    ],
)
def test_a_miss_names_the_relation_and_what_stood_there(name, text, relation, label, there, findings):
    finding = findings(name, text)[0]
    assert (finding.outcome, underlined(finding), facts(finding, label)) == ("missed", relation, [there])


def test_a_miss_is_followed_into_a_named_pattern(findings):
    outer, inner = findings("attribution", "Say that it rained.")
    assert (underlined(outer), underlined(inner), inner.place.line) == ("< (%clause", "< (@NP", 2)


def test_a_relation_that_points_the_wrong_way_gets_a_hint(findings):
    (finding,) = findings("subject", "The river rose.")
    assert facts(finding, "hint") == ["the pattern would match with `>`: A is the governor of B"]


def test_the_unless_that_rejected_a_match_is_shown(findings):
    (finding,) = findings("attribution", "He did not say that it rained.")
    assert (finding.outcome, finding.place.line) == ("unless", 14)
    assert facts(finding, "=not") == ['"not", neg of "say"']


def test_the_guard_that_stopped_a_cut_is_shown(findings):
    (finding,) = findings("adverb", "The plant will not close.")
    assert (finding.outcome, facts(finding, "would give")) == ("guarded", ["The plant will close."])
    assert any(guard.startswith("`negation`") and 'must keep "not"' in guard for guard in facts(finding, "guard"))


def test_a_shipped_guard_can_be_asked_about(findings):
    assert facts(findings("negation", "It will not close.")[0], "demands") == ['whatever keeps "close" must keep "not"']


def test_an_unknown_rule_gets_a_suggestion(findings):
    with pytest.raises(MascError, match="did you mean `relative`"):
        findings("relativ", "It rained.")


def test_the_command_draws_the_bindings_on_the_tree(cli, rules):
    command = "explain", rules, "--rule", "flatten", "-s", "(ROOT (VP (VBD [bold]) (VP (VBN seen))))"
    done = cli(*command)
    assert (done.returncode, done.stderr) == (0, "")
    assert "gives       (ROOT (VP (VBD [bold]) (VBN seen)))" in done.stdout
    assert done.stdout.endswith("ROOT ─ VP=outer\n├─ VBD [bold]\n└─ VP=inner ─ VBN seen\n")
    assert json.loads(cli(*command, "--format", "jsonl").stdout)["findings"][0]["outcome"] == "matched"


@settings(max_examples=120)
@given(st.integers(0, 10**9))
@example(1457)  # a name that one tree binds, and the other only may
def test_every_rule_that_does_not_match_has_a_reason(seed):
    source = random.Random(seed)
    maker, forest = Patterns(source), Forest.of([sentence(source)])
    nodes = [maker.node(source.choice(("tree", "deps")), 1, reuse=0.4) for _ in range(3)]
    *clauses, unless = (parse_pattern(str(node), node.on) for node in nodes)
    query = RuleQuery(clauses, [unless])
    if rows(RuleQuery(clauses), forest):
        assert rows(query, forest) or rejections(query, forest)
        return
    failures = nearest_miss(query, forest).failures
    assert failures
    for failure in failures:
        assert sum(failure.span) <= len(failure.step.clause.text)
        assert NodeDescriber(forest).failure(failure)[0]


@pytest.mark.parametrize(
    ("clause", "hint"),
    [("match NP-TMP=x", "write `@NP`"), ("deps {word:monday}=x", "/(?i)^monday$/"), ("match NNP=x < monday", "(?i)")],
)
def test_the_only_rule_needs_no_name_and_an_absent_label_gets_a_hint(clause, hint, tmp_path):
    (path := tmp_path / "one.trim").write_text(f"trim day\n  {clause}\n  delete x\n")
    (explanation,) = explain(path, None, "He left on Monday.", Parser())
    assert hint in facts(explanation.findings[0], "hint")[0]


def test_one_of_several_rules_must_be_named(findings):
    with pytest.raises(MascError, match="has 6 rules; name one with --rule"):
        findings(None, "He left.")
