import gzip

import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from masc_dsl import InputError, Tree, read_treebank, stream_treebank
from masc_dsl.trees import treebank
from masc_dsl.trees.cells import Cells
from masc_dsl.trees.columns import offsets
from masc_dsl.trees.conllu import read_conllu
from masc_dsl.trees.penn import read_penn
from matching.random_cases import sentence

MRG = """*x* Copyright notice (of sorts *x*

( (S
    (NP-SBJ-1 (NNP Zoë) )
    (VP (VBD tried)
      (S (NP-SBJ (-NONE- *-1) )
        (VP (TO to) (VP (VB win) (PRN (-LRB- -LRB-) (CD 1\\/2) (-RRB- -RRB-) )))))
    (. .) ))
((S (`` ``) (NP (PRP I)) (VP (VBP do) (RB n't)) (. .) ('' '')))
"""
CONLLU = """# sent_id = 1
# text = Zoë can't.
1 Zoë Zoë PROPN NNP Number=Sing 2 nsubj 2:nsubj _
2-3 can't _ _ _ _ _ _ _ SpaceAfter=No
2 ca can AUX MD _ 0 root 0:root _
3 n't not PART RB _ 2 advmod 2:advmod _
3.1 go go VERB VB _ _ _ 0:root _
4 . . PUNCT . _ 2 punct 2:punct _

1 # # SYM NN _ 0 root _ _
""".replace(" ", "\t")
SAVED = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "no last line end": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "spaces on blank lines": lambda text: text.replace("\n\n", "\n \t\n\n").encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(
    ("text", "expected"),
    [(MRG, ["Zoë tried to win (1/2).", '"I don\'t."']), (CONLLU, ["Zoë can't.", "#"])],
    ids=["mrg", "conllu"],
)
def test_a_treebank_is_read_however_it_was_saved(text, expected, saved, tmp_path):
    (path := tmp_path / "trees").write_bytes(SAVED[saved](text))
    assert [tree.text for tree in read_treebank(path)] == expected
    assert [tree for forest in stream_treebank(path) for tree in forest] == list(read_treebank(path))


def test_brackets_keep_their_traces_and_function_tags():
    forest, _ = read_penn(MRG)
    assert forest.penn(0).startswith("(ROOT (S (NP-SBJ-1 (NNP Zoë)) (VP (VBD tried) (S (NP-SBJ (-NONE- *-1))")
    assert forest[0].text_at(forest[0].labels.index("S", 2), "tree") == "to win (1/2)"


def test_patterns_see_the_words_and_basic_dependencies_of_conllu():
    tree = read_conllu(CONLLU)[0][0]
    assert [(word.text, word.head, word.dep) for word in tree.words][1:3] == [("ca", -1, "root"), ("n't", 1, "advmod")]
    assert (len(tree.words), tree.scheme, tree.words[0].morph, tree.words[1].morph) == (4, "ud", "Number=Sing", "")


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("(NN f-LRB-x-RRB-)", "f(x)"),
        ("(NN f(x))", "f(x)"),
        ("(PRP (s)he)", "(s)he"),
        ("(-LRB- () (NN a) (-RRB- ))", "(a)"),
        (r"(-LRB- \() (NN a) (-RRB- \))", "(a)"),
        ("(NFP :-))", ":-)"),
        ("(NFP :()", ":("),
    ],
)
def test_a_bracket_in_a_word_is_shown_as_itself_and_written_escaped(written, text):
    tree = Tree.from_penn(f"(X {written})")
    assert tree.text == text
    assert nltk.Tree.fromstring(tree.penn()) == tree.to_nltk()


@given(st.randoms(use_true_random=True))
def test_a_tree_that_is_written_and_read_again_is_the_same(random):
    tree = sentence(random)
    for phrases in Tree.from_penn(tree.penn()), Tree.from_nltk(tree.to_nltk()):
        assert (phrases.labels, phrases.parents, phrases.text) == (tree.labels, tree.parents, tree.text)
    assert read_conllu(tree.conllu())[0][0].words == tree.words


@pytest.mark.parametrize("name", ["anc.ptb", "en_ewt-ud-dev.conllu"])
def test_real_treebanks_are_written_and_read_again(name, folder):
    trees = list(read_treebank(folder("MASC_DATA") / name))[::4]
    if name.endswith("ptb"):
        assert list(read_penn("\n".join(tree.penn() for tree in trees))[0]) == trees
    else:
        assert list(read_conllu("".join(tree.conllu() for tree in trees))[0]) == trees


@given(st.lists(st.text("ab\0é", max_size=10)))
def test_cells_become_a_column_of_distinct_values(strings):
    bounds = offsets([len(string.encode()) for string in strings])
    column = Cells("".join(strings).encode()).column(bounds[:-1], bounds[1:])
    assert column.strings(0, len(strings)) == strings
    assert sorted(column.vocabulary.values) == sorted(set(strings))


def word(number, head, form="a"):
    return f"{number}\t{form}\t_\t_\t_\t_\t{head}\tdep\t_\t_\n"


@pytest.mark.parametrize(
    ("good", "bad", "reason"),
    [
        *(
            ("(ROOT\n  (NN a))\n", bad + "\n", reason)
            for bad, reason in [
                ("(ROOT (NP (NN a)", "never closed"),
                ("(ROOT (NN a)))", "too many"),
                ("(ROOT (NN a)) stray", "outside any tree"),
                ("(ROOT ((NN a)))", "no label"),
                ("(X " * 1001 + "a" + ")" * 1001, "1,000 levels"),
            ]
        ),
        *(
            (word(1, 0) + "\n", bad + "\n", reason)
            for bad, reason in [
                (word(1, 0).replace("\t", " "), "tabs"),
                (word(2, 0), "word 1 should come here"),
                (word(1, 0, form=""), "second column is empty"),
                (word(1, 2), "from 0 to 1"),
                (word(1, "_") + word(2, 0), "from 0 to 2"),
                (word(1, 2) + word(2, 1), "circle"),
                (word("1-2", "_"), "no words"),
            ]
        ),
    ],
    ids=lambda value: value[:20],
)
@pytest.mark.parametrize("batch", [2**20, 16])
def test_a_malformed_tree_is_named_by_its_line_and_the_others_are_read(good, bad, reason, batch, tmp_path, monkeypatch):
    monkeypatch.setattr(treebank, "BATCH_BYTES", batch)
    path = tmp_path / ("a.mrg" if good.startswith("(") else "a.conllu")
    path.write_text(good * 2 + bad + good * 2)
    faults = []
    assert [tree.text for forest in stream_treebank(path, faults.append) for tree in forest] == ["a"] * 4
    (fault,) = map(str, faults)
    assert fault.startswith(f"{path}:5: ") and reason in fault
    with pytest.raises(InputError, match=reason):
        read_treebank(path)


@pytest.mark.parametrize(
    ("opening", "kind"),
    [
        ("(3 (2 It) (4 (2 works)))", "ptb"),
        ("(s (np (det the) (n dog)))", "ptb"),
        ("(S (NP the dog) (VP barks))", "ptb"),
        ("(Reuters) - Floods (again) closed the bridge.", None),
        ("(see (a) and (b) below)", None),
    ],
)
def test_the_format_is_told_from_how_a_file_begins(opening, kind, tmp_path):
    (path := tmp_path / "train.txt").write_text(opening)
    assert treebank.treebank_format(path) == kind


def test_other_files_are_refused_and_an_empty_one_has_no_trees(tmp_path):
    (tmp_path / "prose").write_text("Plain words.")
    with pytest.raises(InputError, match="neither Penn brackets nor CoNLL-U"):
        read_treebank(tmp_path / "prose")
    (tmp_path / "scan.mrg").write_bytes(b"%PDF-1.4\0\0")
    with pytest.raises(InputError, match="binary"):
        read_treebank(tmp_path / "scan.mrg")
    with pytest.raises(InputError, match="cannot be read"):
        read_treebank(tmp_path / "absent.mrg")
    (tmp_path / "empty.mrg").touch()
    assert len(read_treebank(tmp_path / "empty.mrg")) == 0
