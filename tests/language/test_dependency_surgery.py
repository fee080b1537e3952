import json
import random

import pytest

import masc_dsl
from masc_dsl import InputError, RuleError, Tree
from masc_dsl.rules.loading import read_rules
from masc_dsl.trees.conllu import read_conllu
from masc_engine.parsing.parser import Parser


def conllu(text):
    """Lines with their cells between spaces, less the columns from LEMMA to FEATS."""
    lines = [line.strip() for line in text.strip().splitlines()]
    rows = (line if line[0] == "#" else "\t".join([*line.split()[:2], *"____", *line.split()[2:]]) for line in lines)
    return "\n".join(rows) + "\n\n"


FERRY = conllu("""
    # sent_id = 7
    # text = The old ferry's gone, Ana too.
    1   The     3 det    3:det          _
    2   old     3 amod   3:amod         Gloss=x
    3-4 ferry's _ _      _              _
    3   ferry   5 nsubj  5:nsubj        _
    4   's      5 aux    5:aux          _
    5   gone    0 root   0:root         SpaceAfter=No
    6   ,       7 punct  7.1:punct      _
    7   Ana     5 conj   7.1:nsubj      _
    7.1 gone    _ _      5:conj         CopyOf=5
    8   too     7 orphan 7.1:advmod     Gloss=y|SpaceAfter=No
    9   .       5 punct  5:punct        _
""")
DEL = conllu("""
    # text = Vino del mar
    1   Vino 0 root _ _
    2-3 del  _ _    _ _
    2   de   4 case _ _
    3   el   4 det  _ _
    4   mar  1 obl  _ _
""")


def rules(*clauses):
    reading = read_rules("labels ud\nrewrite case\n  deps " + "\n  ".join(clauses))
    assert not reading.errors
    return reading.rules


def rewritten(*clauses, text=FERRY):
    return rules(*clauses).rewrite(read_conllu(text)[0])[0]


@pytest.mark.parametrize(
    ("clauses", "old", "new"),
    [
        (("{}=v >conj {}=x", "attach x to v as parataxis"), "5\tconj\t7.1", "5\tparataxis\t7.1"),
        (("{$}=v : {word:too}=x", 'attach x to v as "obl:tmod"'), "7\torphan", "5\tobl:tmod"),
        (("{word:Ana}=x", "set x lemma=ana upos=PROPN tag=NNP"), "Ana\t_\t_\t_", "Ana\tana\tPROPN\tNNP"),
        (("{word:Ana}=x", "set x Number=Sing Case=Nom"), "Ana\t_\t_\t_\t_", "Ana\t_\t_\t_\tCase=Nom|Number=Sing"),
        (("{word:too}=x", "set x MISC.Gloss=also"), "Gloss=y|", "Gloss=also|"),
        (("{word:old}=x", 'set x MISC.Gloss=""'), "Gloss=x", "_"),
        (("{word:old}=x", 'set x deps="5:dep"'), "3:amod", "5:dep"),
        (("{word:old}=x", "set x word=new"), "old", "new"),
        (("{word:ferry}=x", "set x word=boat"), "ferry", "boat"),
        (("{word:old}=x ?>det {}=d", "set d lemma=the"), "", ""),
    ],
)
def test_only_the_touched_cells_change(clauses, old, new):
    assert rewritten(*clauses).conllu() == FERRY.replace(old, new)


def test_deleting_words_renumbers_every_reference():
    assert rewritten("{word:old|too}=x", "delete word x").conllu() == conllu("""
        # sent_id = 7
        # text = The ferry's gone, Ana.
        1   The     2 det    2:det      _
        2-3 ferry's _ _      _          _
        2   ferry   4 nsubj  4:nsubj    _
        3   's      4 aux    4:aux      _
        4   gone    0 root   0:root     SpaceAfter=No
        5   ,       6 punct  6.1:punct  _
        6   Ana     4 conj   6.1:nsubj  SpaceAfter=No
        6.1 gone    _ _      4:conj     CopyOf=4
        7   .       4 punct  4:punct    _
    """)


def test_a_deleted_word_hands_its_dependents_to_its_head():
    after = rewritten("{word:mar}=x", "delete word x", text=DEL)
    assert (after.text, [word.head for word in after.words]) == ("Vino del", [-1, 0, 0])
    assert rewritten("{word:Ana}=x", "delete x").text == "The old ferry's gone."


def test_a_new_word_can_be_named_and_given_dependents():
    steps = "{}=v >obl ({}=x !>nmod {})", 'add "azul"=new after x to x as nmod', "set new MISC.New=Yes"
    after = rewritten(*steps, text=DEL).conllu()
    assert after == DEL.replace("del mar", "del mar azul")[:-1] + conllu("5 azul 4 nmod _ New=Yes")


@pytest.mark.parametrize(
    ("clauses", "text"),
    [
        (("{word:el}=x", "delete word x"), "Vino de mar"),
        (("{word:de}=x . {word:el} < {}=h", 'add "todo" after x to h as det'), "Vino de todo el mar"),
    ],
)
def test_a_multiword_token_that_is_broken_up_loses_its_range(clauses, text):
    after = rewritten(*clauses, text=DEL)
    assert after.text == read_conllu(after.conllu())[0][0].text == text
    assert "2-3" not in after.conllu()


def test_a_word_and_its_head_can_change_places():
    after = rewritten("{$;word:gone}=v >aux {}=a", "attach v to a as xcomp", "set a dep=root")
    assert [(word.head, word.dep) for word in after.words[3:5]] == [(-1, "root"), (3, "xcomp")]


@pytest.mark.parametrize(
    ("clauses", "words"),
    [
        (("{}=x >amod {}=y", "attach x to y as dep"), "cycle"),
        (("{$}=x >aux {}=y", "attach x to y as dep"), "no root"),
        (("{$}=x", "delete word x"), "no single root"),
        (("{word:Ana}=x", "set x dep=root"), "no single root"),
        (("{$}=x", "delete x"), "no word"),
        (("{}=x >amod {}=y", "delete word y", "set y lemma=old"), "has been deleted"),
    ],
)
def test_a_step_that_would_leave_no_tree_names_the_rule_and_the_sentence(clauses, words):
    with pytest.raises(RuleError, match=f'`case` fails on "The old ferry.*{words}'):
        rewritten(*clauses)


@pytest.mark.parametrize(
    "clauses",
    [
        ("{word:Ana}=x", 'add "too" after x to x as advmod'),
        ("{}=h >amod|det {}=a >amod|det ({}=b !== {}=a)", "set a dep=det", "set b dep=amod"),
    ],
)
def test_every_rule_ends(clauses):
    with pytest.raises(RuleError, match="still changes"):
        rewritten(*clauses)


def test_brackets_have_no_dependencies_to_operate_on():
    with pytest.raises(InputError, match="no dependencies"):
        rules("{}=v >obj {}=x", "attach x to v as obl").rewrite([Tree.from_penn("(S (NN rain))")])


def test_the_phrases_of_parsed_text_follow_its_words():
    steps = "{}=n >amod {}=a", "delete word a", 'add "two"=new before n to n as nummod', "set new tag=CD"
    [after] = rules(*steps).rewrite(Parser().parse(["The old ferries sank."]))
    assert after.penn() == "(ROOT (S (NP (DT The) (CD two) (NNS ferries)) (VP (VBD sank)) (. .)))"


def test_whatever_is_written_is_read_again_as_the_same_sentence(folder):
    trees = random.Random(0).sample(list(masc_dsl.read_treebank(folder("MASC_DATA") / "en_ewt-ud-dev.conllu")), 300)
    for clauses in [
        ("{dep:aux|advmod|case|punct}=x", "delete word x"),
        ("{dep:conj|obl}=x", "delete x"),
        ("{upos:AUX|PUNCT}=x !>dep {}", 'add "uh" before x to x as dep'),
    ]:
        after = list(rules(*clauses).rewrite(trees))
        text = "".join(tree.conllu() for tree in after)
        again, faults = read_conllu(text)
        assert not faults and list(again) == after != trees
        for tree in again:
            rows = [line.split("\t") for line in tree.block.text.splitlines() if line[0] != "#"]
            heads = {edge.split(":")[0] for row in rows for edge in row[8].split("|")}
            assert heads <= {"_", "0", *(row[0] for row in rows)}
            assert f"# text = {' '.join(tree.text.split())}" in " ".join(tree.block.text.split())


def test_the_command_leaves_a_failed_sentence_as_it_was(cli, tmp_path):
    both = "rewrite a\n  deps {word:mar|old}=x\n  set x lemma=it\n"
    both += "rewrite b\n  deps {}=x >amod {}=y\n  attach x to y as dep"
    (tmp_path / "r.trim").write_text(f"labels ud\n{both}\n")
    (tmp_path / "t.conllu").write_text(FERRY + DEL)
    done = cli("rewrite", "r.trim", "t.conllu", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, FERRY + DEL.replace("mar\t_", "mar\tit"))
    assert "tree 1 is unchanged" in done.stderr


def test_text_comes_back_as_conllu_with_the_labels_of_the_rule_file(cli, tmp_path):
    (tmp_path / "r.trim").write_text("labels ud\nrewrite a\n  deps {}=v >iobj {}=x\n  attach x to v as obl\n")
    (tmp_path / "t.txt").write_text("She gave Ana the tea.")
    row = json.loads(cli("rewrite", "r.trim", "t.txt", "--format", "jsonl", cwd=tmp_path).stdout)
    assert [word.dep for word in read_conllu(row["conllu"])[0][0].words[2:5]] == ["obl", "det", "obj"]


def test_a_test_may_state_the_changes_or_the_text(cli, tmp_path):
    (tmp_path / "r.trim").write_text(
        "rewrite dative\n  deps {}=v >dative ({}=x !> {})\n"
        '  add "to"=new before x to v as prep\n  attach x to new as pobj\n  set new lemma=to\n'
        '  test "She gave Ana the tea." -> "She gave to Ana the tea."\n'
        '  test "She gave Ana the tea." -> "gave >prep to" -> "to lemma=to" -> "to >pobj Ana"\n'
        '  test "She left." -> unchanged\n'
        '  test "She gave Ana the tea." -> unchanged\n'
    )
    done = cli("check", "r.trim", cwd=tmp_path)
    report = done.stdout + done.stderr
    assert done.returncode == 1 and report.count("r.trim:") - report.count("r.trim: ") == 1 and "r.trim:9" in report
