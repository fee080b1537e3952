import json
import subprocess
import sys

import pytest

import masc_dsl
from masc_dsl import InputError, RuleError, Tree
from masc_dsl.rules.loading import read_rules
from masc_dsl.trees.penn_writing import penn_lines
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.rulebook import load_rulebook

FERRY = "(ROOT (S (NP (DT the) (JJ old) (NN ferry)) (VP (VBD sank) (ADVP (RB fast)))))"


def rules(*clauses):
    reading = read_rules("rewrite case\n  match " + "\n  ".join(clauses))
    assert not reading.errors
    return reading.rules


def rewritten(*clauses, tree=FERRY):
    return rules(*clauses).rewrite([Tree.from_penn(tree)])[0]


@pytest.mark.parametrize(
    ("clauses", "old", "new"),
    [
        (("fast=w", "prune w"), " (ADVP (RB fast))", ""),
        (("RB=w", "delete w"), " (ADVP (RB fast))", ""),
        (("DT=a $+ JJ=b", "prune a b"), "(DT the) (JJ old) ", ""),
        (("ADVP=a", "excise a a"), "(ADVP (RB fast))", "(RB fast)"),
        (("/^VB(.)$/=v", "relabel v /^VB(.)$/V_$1/"), "VBD", "V_D"),
        (("/^VB(.)$/=v", "relabel v /^VB(?<t>.)$/${t}/"), "VBD", "D"),
        (("VBD=v", r"relabel v /V\/X/"), "VBD", "V/X"),
        (("VBD=v", r"relabel v /D$/\$/"), "VBD", "VB$"),
        (("VBD=v", "relabel v PRP$"), "VBD", "PRP$"),
        (("VBD=v", "relabel v -NONE-"), "VBD", "-NONE-"),
        (("VBD=v", "relabel v |a(b|"), "VBD", "a-LRB-b"),
        (("sank=w", "relabel w rose"), "sank", "rose"),
        (("NP=n !< CD", "insert (CD 1) >-1 n"), "(NN ferry)", "(NN ferry) (CD 1)"),
        (("NP=n !< CD", "insert (CD 1) >4 n"), "(NN ferry)", "(NN ferry) (CD 1)"),
        (("NP=n !< /,/", "insert (, ,) >-4 n"), "(DT the)", "(, ,) (DT the)"),
        (("NN=n !$+ SYM", r"insert (SYM \=) $- n"), "(NN ferry)", "(NN ferry) (SYM =)"),
        (("NP=n < JJ=j <- NN", "move j >-1 n"), "(JJ old) (NN ferry)", "(NN ferry) (JJ old)"),
        (("JJ=j $- DT=d", "delete j", "insert j $+ d"), "(DT the) (JJ old)", "(JJ old) (DT the)"),
        (("ADVP=a < RB=r $- VBD=v", "delete a", "move r $+ v"), "(VBD sank) (ADVP (RB fast))", "(RB fast) (VBD sank)"),
        (("old=w", "replace w (new)"), "old", "new"),
        (("NP < JJ=a < NN=b", "createSubtree NML b a"), "(JJ old) (NN ferry)", "(NML (JJ old) (NN ferry))"),
        (("NP < JJ=a", "createSubtree (ADJP (RB so) X@) a"), "(JJ old)", "(ADJP (RB so) (X (JJ old)))"),
        (("NP < JJ=a", "createSubtree X=x a", "relabel x ADJP"), "(JJ old)", "(ADJP (JJ old))"),
        (("ADVP=a", "adjoin (X (Y=y y) Z=z@) a", "relabel z W", "delete y"), "(ADVP (RB fast))", "(X (W (RB fast)))"),
        (("ROOT=r !> __", "adjoinF (TOP @) r"), FERRY, f"(TOP {FERRY})"),
        (("DT=a $+ JJ=b", "coindex a", "coindex b"), "(DT the) (JJ old)", "(DT-1 the) (JJ-2 old)"),
        (("JJ=a ?$+ CD=b", "[delete b] [relabel a A]"), "JJ", "A"),
        (("@NP=n", "relabel n NP"), "", ""),
        (("S=s", "delete s"), FERRY, "(ROOT)"),
    ],
)
def test_operations(clauses, old, new):
    assert rewritten(*clauses).penn() == FERRY.replace(old, new)


@pytest.mark.parametrize(
    ("clauses", "code"),
    [
        (("VP=v", "insert (RB again) >-1 v"), "endless-rewrite"),
        (("JJ=j", "relabel j JJ", "createSubtree X j"), "endless-rewrite"),
        (("S=s", "insert s >1 s"), "impossible-operation"),
        (("/^N/=n", "relabel n /(.+)/$1$1/"), "impossible-operation"),
        (("S=s < NP=n", "move s >1 n"), "impossible-operation"),
        (("NP=n !< CD", "insert (CD 1) >5 n"), "impossible-operation"),
        (("ROOT=r < S=s", "excise r s"), "impossible-operation"),
        (("DT=a .. RB=b", "createSubtree X a b"), "impossible-operation"),
    ],
)
def test_every_rule_ends(clauses, code):
    with pytest.raises(RuleError) as refusal:
        rewritten(*clauses)
    assert refusal.value.diagnostics[0].code == code


def test_a_parsed_sentence_keeps_its_words_and_dependencies():
    trees = Parser().parse(["The old ferries sank.", "Nothing  happened."])
    cut, untouched = rules("JJ=x", "deps {}=x <amod {lemma:ferry}", "delete x").rewrite(trees)
    assert [(word.lemma, word.head) for word in cut.words] == [("the", 1), ("ferry", 2), ("sink", -1), (".", 2)]
    assert (cut.text, untouched) == ("The ferries sank.", trees[1])


def test_a_treebank_that_lacks_what_a_rule_reads_is_refused():
    with pytest.raises(InputError, match="no dependencies"):
        rewritten("JJ=x", "deps {}=x <amod {}", "delete x")


def test_trees_are_rewritten_together_as_they_are_alone(folder):
    forest = masc_dsl.read_treebank(folder("MASC_DATA") / "sample1000.ptb")[480:520]
    tidy = rules("@NP=outer < @NP=inner", "excise inner inner")
    assert list(tidy.rewrite(forest)) == [tidy.rewrite([tree])[0] for tree in forest] != list(forest)


def test_the_command_names_bad_trees_and_does_the_rest(cli, tmp_path):
    (tmp_path / "r.trim").write_text("rewrite group\n  match NP << JJ=a < NN=b\n  createSubtree NML a b\n")
    stubborn = "(ROOT (NP (ADJP (JJ old)) (NN ferry)))"
    (tmp_path / "t.mrg").write_text(f"{stubborn}\n(ROOT (NP (NN x)\n(ROOT (NP (JJ old) (NN ferry)))\n")
    done = cli("rewrite", "r.trim", "t.mrg", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, f"{stubborn}\n(ROOT (NP (NML (JJ old) (NN ferry))))\n")
    assert "t.mrg:2: " in done.stderr and "tree 1 is unchanged: r.trim:3:3" in done.stderr


def test_the_command_imports_no_spacy_for_a_treebank(tmp_path):
    (tmp_path / "r.trim").write_text("rewrite bare\n  match JJ=a\n  delete a\n")
    script = "import sys; from masc_engine.cli.app import main; main(); assert 'spacy' not in sys.modules"
    command = [sys.executable, "-c", script, "rewrite", "r.trim", "--format", "jsonl"]
    done = subprocess.run(command, input=FERRY, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["text"] == "the ferry sank fast"


@pytest.mark.parametrize("relation", [">>-", ">>`"])
def test_each_spelling_of_a_relation_meets_the_nearest_ancestor_first(relation):
    after = rewritten(f"RB=r {relation} /^(VP|ADVP)$/=above", "relabel r X", "relabel above Y")
    assert after.penn() == FERRY.replace("(ADVP (RB", "(Y (X")


def test_rewrites_alone_are_refused_where_trims_are_wanted(tmp_path):
    (path := tmp_path / "tidy.trim").write_text("rewrite tidy\n  match RB=x\n  delete x\n")
    with pytest.raises(InputError, match="holds only rewrites"):
        load_rulebook(path)


SCRIPT = """# macros
VERB\t/^VB/

% a comment
NN=n % another
  % and one inside the pattern
  > NP

relabel n 5\\%

VERB=v ?$+ ADVP=a

[relabel v V] [relabel a SLOW]
if exists a insert (RB so) >1 a
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_tsurgeon_script_runs_with_its_comments_and_macros(tmp_path, line_end):
    (path := tmp_path / "script.txt").write_bytes(SCRIPT.replace("\n", line_end).encode())
    after = masc_dsl.load_rules(path).rewrite([Tree.from_penn(FERRY)])[0]
    assert after.penn() == FERRY.replace("NN", "5%").replace("VBD", "V").replace("ADVP", "SLOW (RB so)")


def test_a_fault_in_a_script_keeps_its_line_and_column():
    faults = read_rules("% a comment\nNP < (NN=n\n\ndelete n\n\nNN=n\n\ndelete n m\n", "s.tsurgeon").errors
    assert [(fault.place.line, fault.place.column) for fault in faults] == [(2, 6), (8, 10)]


def test_a_whole_forest_is_written_as_its_trees_are(folder):
    forest = rules("@VP=v", "delete v").rewrite(masc_dsl.read_treebank(folder("MASC_DATA") / "sample1000.ptb"))
    assert penn_lines(forest) == [forest.penn(number) for number in range(len(forest))]


def test_a_multiword_token_that_is_respelled_comes_apart(cli, tmp_path):
    rows = ["1-2 didn't _ _ _ _ _ _ _ _", "1 did do AUX VBD _ 3 aux _ _", "2 n't not PART RB _ 3 advmod _ _"]
    rows.append("3 go go VERB VB _ 0 root _ _")
    (tmp_path / "a.conllu").write_text("# text = didn't go\n" + "\n".join(rows).replace(" ", "\t") + "\n\n")
    (tmp_path / "r.trim").write_text("labels ud\nrewrite not\n  deps {word:/n't/}=x\n  set x word=not\n")
    assert cli("rewrite", "r.trim", "a.conllu", cwd=tmp_path).stdout.startswith("# text = did not go\n1\tdid")
