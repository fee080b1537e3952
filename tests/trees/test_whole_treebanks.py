"""Treebanks as they are distributed are read rightly, and CoNLL-U is written again as it was."""

import io
from dataclasses import replace
from pathlib import Path

import nltk
import pytest

from masc_dsl import Forest, InputError, Tree, compile_pattern, read_treebank, stream_treebank
from masc_dsl.trees import treebank
from masc_dsl.trees.conllu import read_conllu
from masc_dsl.trees.conllu_writing import ConlluWriter
from masc_dsl.trees.tree import Word


def conllu(text):
    return "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in text.split("\n"))


SPANISH = conllu("""# newdoc id = mar

# sent_id = es-1
# text = Vengo del mar
1 Vengo venir VERB _ _ 0 root 0:root _
2-3 del _ _ _ _ _ _ _ _
2 de de ADP _ _ 4 case 4:case _
3 el el DET _ PronType=Art,Dem 4 det 4:det _
4 mar mar NOUN _ NameType=Geo|Number[psor]=Sing 1 obl 1:obl:de Gloss=sea|SpaceAfter=No
4.1 vengo venir VERB _ _ _ _ 1:conj _

""")
DECLARATION = "# global.columns = ID UPOS FORM HEAD DEPREL PARSEME:MWE\n"
PLUS = conllu("1 NOUN Rain 2 nsubj *\n2 VERB fell 0 root 1:VID\n\n")
HEADLESS = conllu("1 Rain rain NOUN NN _ _ _ _ _\n2 fell fall VERB VBD _ _ _ _ _\n\n")


@pytest.fixture(params=[2**20, 16], ids=["one batch", "many"])
def read(request, tmp_path, monkeypatch):
    """The forests of a file, whose format must be told from its text."""
    monkeypatch.setattr(treebank, "BATCH_BYTES", request.param)

    def forests(text, suffix="", on_fault=None):
        (path := tmp_path / f"trees{suffix}").write_text(text, "utf-8")
        return list(stream_treebank(path, on_fault))

    return forests


def written(forests):
    return "".join(map(ConlluWriter().write, Forest.of(forests)))


def found(pattern, trees, on="deps"):
    return [match.text for match in compile_pattern(pattern, on).find(trees)]


@pytest.mark.parametrize("text", [SPANISH * 2, DECLARATION + PLUS * 3, HEADLESS], ids=["ud", "plus", "headless"])
def test_conllu_is_written_as_it_was_read(text, read):
    assert written(read(text, ".conllu")) == text


def test_a_real_treebank_is_written_byte_for_byte(folder):
    path = folder("MASC_DATA") / "en_ewt-ud-dev.conllu"
    assert written(stream_treebank(path)).encode() == path.read_bytes()


def test_the_text_has_the_token_and_patterns_see_its_words():
    forest, _ = read_conllu(SPANISH)
    assert forest[0].text == "Vengo del mar"
    assert forest[0].spans("deps") == [(0, 5), (6, 9), (6, 9), (10, 13)]
    assert found("{word:de} . {word:el}", forest) == ["de"]


def test_only_the_cells_that_changed_are_written_anew():
    tree = read_conllu(SPANISH)[0][0]
    words = (*tree.words[:3], tree.words[3]._replace(dep="obl:arg", ent="LOC"))
    expected = SPANISH.replace("\tobl\t", "\tobl:arg\t").replace("SpaceAfter=No", "SpaceAfter=No|NER=LOC")
    assert replace(tree, words=words).conllu() == expected


def test_a_sentence_of_conllu_plus_declares_its_columns_wherever_it_goes():
    second, spanish = read_conllu(DECLARATION + PLUS * 2)[0][1], read_conllu(SPANISH)[0][0]
    assert second.conllu() == DECLARATION + PLUS
    assert list(read_conllu(written([second, spanish, second]))[0]) == [second, spanish, second]
    lemmatized = replace(second, words=tuple(word._replace(lemma="x") for word in second.words))
    assert read_conllu(lemmatized.conllu())[0][0] == lemmatized
    assert "1:VID" in lemmatized.conllu()


def test_conllu_plus_is_searched_by_its_own_columns(read):
    assert found("{upos:VERB} >nsubj {word:Rain}", read(DECLARATION + PLUS * 2)) == ["fell"] * 2
    with pytest.raises(InputError, match="must name ID and FORM"):
        read(DECLARATION.replace("FORM", "WORD") + PLUS)


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("{PronType:Dem}", ["el"]),
        ("{PronType:Art,Dem}", ["el"]),
        ("{PronType!:Art; upos:DET}", []),
        ("{NameType:Geo}", ["mar"]),
        ("{Number[psor]:/S.*/}", ["mar"]),
        ("{Number:Sing}", []),
    ],
)
def test_any_feature_and_each_of_its_values_can_be_tested(pattern, expected):
    assert found(pattern, read_conllu(SPANISH)[0]) == expected


def test_a_file_without_heads_has_words_and_their_order():
    forest, _ = read_conllu(HEADLESS)
    assert found("{upos:NOUN} . {lemma:fall}", forest) == ["Rain"]
    for pattern in "{} > {}", "{$}", "{dep:nsubj}":
        with pytest.raises(InputError, match="no dependencies"):
            found(pattern, forest)


def test_an_unusual_space_is_read_and_written_as_an_escape():
    tree = Tree.from_words([Word("Dr.", 0, 0), Word("Lee", 0, 0)], gaps=["", "\N{NO-BREAK SPACE}"])
    assert "SpacesAfter=\\u00A0" in tree.conllu()
    assert read_conllu(tree.conllu())[0][0].text == tree.text


@pytest.mark.parametrize(
    ("sentences", "scheme"),
    [(["dobj case", "dobj nsubj"], "ud"), (["prep pobj", "nsubj det"], "spacy"), (["obj obl", "obj attr"], "ud")],
)
def test_a_file_has_one_label_scheme(sentences, scheme, read):
    line = "{} a _ _ _ _ 0 {} _ _\n"
    text = "\n".join("".join(line.format(*word) for word in enumerate(each.split(), 1)) for each in sentences)
    assert [tree.scheme for tree in Forest.of(read(conllu(text), ".conllu"))] == [scheme] * 2


def test_a_slash_and_a_star_are_read_without_their_backslash():
    tree = Tree.from_penn(r"(S (CD 1\/2) (SYM \*) (CC and\/or))")
    assert found(r"/^\d\/\d$|^\*$/", tree, "tree") == ["1/2", "*"]


HISTORICAL = """/*
(a search, with its own
( (brackets))
*/
/~*
king that came (TALE,1.1)
*~/
( (CODE <P_1>) )
// a note
( (IP-MAT (NP-SBJ (N king) (CP-REL (WNP-1 0) (C 0) (IP-SUB (NP-SBJ *T*-1) (VBD saw) (NP-OB1 (NUM 0)))))
          (NP-OB2 *con*) (VBD *) (VBD slept))
  (ID TALE,1.1))
"""
TAGGED = """<DOC>
<DOCID> 1 </DOCID>
<HEADLINE> Rain (again) </HEADLINE>
<S ID=1>
( (IP (NN rain) (PU <)) )
</S>
<S ID=2>( (IP (NN snow)) )</S>
</DOC>
"""


@pytest.mark.parametrize(
    ("text", "expected"), [(HISTORICAL, ["", "king saw 0 slept"]), (TAGGED, ["rain <", "snow"])], ids=["psd", "sgml"]
)
def test_comments_tags_and_empty_categories_are_not_text(text, expected, read, tmp_path):
    forests = read(text, ".psd")
    assert [tree.text for tree in Forest.of(forests)] == expected
    assert [word for forest in forests for word in found("__{word:/.+/} !< __", forest, "tree")] == " ".join(
        expected
    ).split()
    (path := tmp_path / "unnamed").write_text(text)
    assert treebank.treebank_format(path) == "ptb"


@pytest.mark.parametrize(
    ("text", "suffix", "numbers"),
    [
        ("(S (NN a))\n(S (NN b)))\n(S (NN c)) (S (NN d))\n(S (NN e)\n(ROOT (NN f))\n", ".mrg", [0, 2, 3, 5]),
        ("  (S (NN a))\n  (S (NN b)))\n  (S\n    (NN c))\n", ".mrg", [0, 2]),
        ("A title\n(S (NN a))\n(S (NN b))\n", ".mrg", [0, 1]),
        (HEADLESS + "1\tbroken\n\n# a comment\n\n" + HEADLESS, ".conllu", [0, 2]),
    ],
)
def test_a_bad_tree_does_not_renumber_the_others(text, suffix, numbers, read):
    assert [number for forest in read(text, suffix, lambda _: None) for number in forest.numbers] == numbers


def test_a_word_is_printed_as_its_source_spells_it():
    words = (Word("n't", 0, 3, tag="RB"),)
    tree = Tree("N’T", words, ("ROOT", "RB", "n't"), (-1, 0, 1))
    assert tree.penn() == Forest.of(tree).penn(0) == str(tree.to_nltk()) == "(ROOT (RB N’T))"
    assert "\tN’T\t" in tree.conllu()
    assert "n&#x27;t" not in tree._repr_html_()


def test_a_chunk_tree_has_its_tags():
    chunks = nltk.Tree("S", [nltk.Tree("NP", [("rain", "NN")]), ("(", "(")])
    assert Tree.from_nltk(chunks).penn() == "(S (NP (NN rain)) (-LRB- -LRB-))"


def test_several_files_are_read_as_one(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.mrg").write_text(f"(NN {name})")
    paths = sorted(tmp_path.iterdir())
    assert [tree.text for tree in read_treebank(paths)] == ["a", "b"]
    assert list(Forest.of(stream_treebank(paths))) == list(read_treebank(paths))


@pytest.mark.parametrize(
    ("call", "arguments", "remedy"),
    [
        (read_treebank, [None], "path of a file"),
        (stream_treebank, [None], "path of a file"),
        (read_treebank, [io.StringIO("(NN a)")], "path of a file"),
        (read_treebank, ["(S (NN a))"], "from_penn"),
        (read_treebank, ["a.mrg", "b.mrg"], "in a list"),
        (Tree.from_penn, [Path("a.mrg")], "read_treebank"),
        (Tree.from_penn, [["(NN a)"]], "one bracketed tree"),
        (Tree.from_nltk, ["(NN a)"], "from_penn"),
        (Tree.from_nltk, [None], "one nltk.Tree"),
        (Tree.from_words, ["Rain fell"], "list of words"),
        (Tree.from_phrases, ["NN", None], "list of labels"),
    ],
)
def test_an_argument_of_the_wrong_type_is_told_what_to_pass(call, arguments, remedy):
    with pytest.raises(TypeError, match=remedy):
        call(*arguments)
