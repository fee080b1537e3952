import json

import pytest

from masc_dsl import Tree
from masc_dsl.errors import MascError
from masc_engine import rule_stats
from masc_engine.authoring import drafts
from masc_engine.parsing.parser import Parser
from reports.samples import AGE, BOTH, BRIDGE, EITHER, FERRY, LANDMARK, OLD, PHRASE, PLURAL, RELABEL, SENTENCES, UNICORN


def by_name(statistics):
    return {rule.name: rule for rule in statistics.rules}


def test_matches_cuts_words_and_vetoes_are_counted(rule_file):
    found = rule_stats(rule_file(AGE, LANDMARK), SENTENCES)
    age, landmark = found.rules
    assert (found.sentences, found.words) == (4, 24)
    assert (age.matches, age.sentences, age.cuts, age.words_saved) == (3, 2, 2, 2)
    assert (age.vetoes, landmark.vetoes) == ({"landmark": 1}, {"age": 1})
    assert [each.candidate.text for each in age.examples] == [
        "The bridge carries six lanes.",
        "The ferry passed the old lighthouse.",
    ]
    assert [(each.id, each.candidate.text) for each in landmark.vetoed] == [
        ("2", "The new ferry passed the lighthouse.")
    ]
    assert age.seconds > 0 and not found.idle and not found.redundant


def test_alternatives_save_only_the_words_of_the_shortest(rule_file):
    [either] = rule_stats(rule_file(EITHER), [BOTH]).rules
    assert (either.cuts, either.words_saved) == (2, 4)


def test_idle_rules_are_told_apart(rule_file):
    whole = "trim whole\n  match ROOT < __=all\n  delete all"
    found = rule_stats(rule_file(OLD, UNICORN, whole, LANDMARK), [FERRY])
    assert {rule.name: rule.idleness for rule in found.idle} == {
        "old": "is always vetoed",
        "unicorn": "never matches",
        "whole": "matches, but never cuts",
    }
    assert by_name(rule_stats(rule_file(UNICORN, LANDMARK), [FERRY]))["landmark"].idleness.endswith("never vetoes")


def test_a_rule_that_only_repeats_others_names_them(rule_file):
    assert {rule.name: rule.repeats for rule in rule_stats(rule_file(AGE, OLD), SENTENCES).redundant} == {
        "old": ["age"]
    }
    three = by_name(rule_stats(rule_file(AGE, OLD, OLD.replace("old", "new")), SENTENCES))
    assert [rule.repeats for rule in three.values()] == [["new", "old"], ["age"], ["age"]]


def test_a_shipped_guard_is_listed_only_where_it_vetoes(rule_file):
    rules = rule_file("trim denial\n  deps {} >neg {}=not\n  delete not")
    assert list(by_name(rule_stats(rules, SENTENCES))) == ["denial"]
    denial, *guards = rule_stats(rules, ["The plant will not close."]).rules
    assert guards and all(guard.vetoes == {"denial": 1} for guard in guards)
    assert denial.vetoes.total() == 1


def test_a_step_that_fires_only_after_another_is_not_idle(rule_file):
    bare = "trim bare\n  deps {} >dobj ({}=noun >det {}=article !>amod {})\n  delete article"
    sentence = "The ferry from the island passed the old lighthouse."
    assert by_name(rule_stats(rule_file(OLD, bare), [sentence]))["bare"].idleness
    found = by_name(rule_stats(rule_file(OLD, bare, "strategy both = old, bare"), [sentence]))
    assert found["bare"].examples[0].candidate.text == "The ferry from the island passed lighthouse."


def test_repairs_and_rewrites_are_counted(rule_file):
    found = by_name(rule_stats(rule_file(OLD, PLURAL, RELABEL), SENTENCES))
    assert [each.candidate.text for each in found["plural"].examples] == ["The new ferry passed the lighthouses."]
    assert (found["plural"].cuts, found["adjectives"].matches, found["adjectives"].sentences) == (1, 3, 2)


def test_a_file_without_rules_is_refused(rule_file):
    with pytest.raises(MascError, match="holds no rule"):
        rule_stats(rule_file("pattern noun = @NP"), SENTENCES)


def test_the_size_of_a_batch_changes_nothing(rule_file, news, monkeypatch):
    def rows():
        return [rule.fields() | {"seconds": 0} for rule in rule_stats(rules, news + news).rules]

    rules = rule_file(AGE, OLD, EITHER)
    whole = rows()
    monkeypatch.setattr(drafts, "BATCH", 30)
    assert rows() == whole


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.ptb", "(ROOT (S (NP (DT The) (JJ old) (NN bridge)) (VP (VBD fell)) (. .)))\n"),
        (
            "in.conllu",
            "1\tThe\tthe\tDET\tDT\t_\t3\tdet\t_\t_\n2\told\told\tADJ\tJJ\t_\t3\tamod\t_\t_\n"
            "3\tbridge\tbridge\tNOUN\tNN\t_\t4\tnsubj\t_\t_\n4\tfell\tfall\tVERB\tVBD\t_\t0\troot\t_\tSpaceAfter=No\n"
            "5\t.\t.\tPUNCT\t.\t_\t4\tpunct\t_\t_\n\n",
        ),
    ],
)
def test_treebanks_are_read(cli, rule_file, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    done = cli("stats", rule_file(OLD), tmp_path / name, "--format", "jsonl")
    [row] = map(json.loads, done.stdout.splitlines())
    assert (row["rule"], row["matches"], row["examples"][0]["text"]) == ("old", 1, "The bridge fell.")


def test_the_command_names_a_bad_row_and_counts_the_rest(cli, rule_file, tmp_path):
    rows = [json.dumps({"id": "[bold]", "sentence": BRIDGE}), "{oops", json.dumps({"sentence": FERRY})]
    (tmp_path / "in.jsonl").write_text("\n".join(rows))
    done = cli("stats", rule_file(AGE, OLD, UNICORN, LANDMARK), "in.jsonl", "--report", "out.html", cwd=tmp_path)
    assert done.returncode == 1 and done.stderr.startswith("in.jsonl:2")
    for line in ("✓ [bold] The [-old-] bridge", "‹age vetoed by landmark›", "unicorn never matches", "old repeats age"):
        assert line in done.stdout
    assert "How old a thing is" in (tmp_path / "out.html").read_text("utf-8")


def test_rewrites_are_counted_on_brackets_without_a_parser(rule_file, monkeypatch):
    monkeypatch.setattr(Parser, "complete", lambda *_, **__: pytest.fail("the parser was called"))
    tree = Tree.from_penn("(ROOT (S (NP-SBJ (DT The) (JJ old) (NN bridge)) (VP (VBD fell)) (. .)))")
    found = rule_stats(rule_file(RELABEL), [tree])
    assert (found.words, found.rules[0].matches, found.rules[0].examples[0].candidate.text) == (4, 1, tree.text)
    assert "adjectives" in found._repr_html_()


def test_one_string_is_one_sentence_and_a_mapping_is_refused(rule_file):
    assert rule_stats(rule_file(OLD), FERRY).sentences == 1
    with pytest.raises(TypeError, match="pass its texts"):
        rule_stats(rule_file(OLD), {"a": FERRY})


def test_despite_is_suggested_where_a_guard_vetoes_a_rules_own_test(cli, rule_file, tmp_path):
    tested = OLD + f'  test   "{FERRY}" -> "The new ferry passed the lighthouse."\n'
    expecting = AGE + '  test   "The old lighthouse fell." -> "The old lighthouse fell."\n'
    rules = rule_file(tested, expecting, LANDMARK)
    done = cli("stats", rules, "--report", "out.html", stdin=BRIDGE, cwd=tmp_path)
    assert f'old "{FERRY}": if its edit is always safe, add `despite landmark`' in done.stdout
    assert (tmp_path / "out.html").read_text("utf-8").count("<code>despite landmark</code>") == 1
    excused = rule_file(tested + "  despite landmark\n", LANDMARK)
    assert not rule_stats(excused, [BRIDGE]).rules[0].vetoed_tests


def test_words_are_counted_as_a_summary_counts_them(rule_file):
    found = rule_stats(rule_file(PHRASE), ["The mayor didn't leave. ", "The ferry sank near a well-known reef."])
    assert (found.words, found.rules[0].words_saved) == (11, 4)
