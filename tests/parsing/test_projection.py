import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from masc_dsl import Tree
from masc_dsl.trees.tree import Word
from masc_engine.parsing.projection import project

# Each word is text/tag/label/head, so that these test the projection and not the parser.
SHAPES = {
    "a VP for each auxiliary": (
        "It/PRP/nsubjpass/3 will/MD/aux/3 be/VB/auxpass/3 sold/VBN/ROOT/-1 ././punct/3",
        "(S (NP It) (VP will (VP be (VP sold))) .)",
    ),
    "SBAR without that": (
        "We/PRP/nsubj/1 said/VBD/ROOT/-1 it/PRP/nsubj/3 held/VBD/ccomp/1",
        "(S (NP We) (VP said (SBAR (S (NP it) (VP held)))))",
    ),
    "flat coordination": (
        "the/DT/det/1 mill/NN/ROOT/-1 ,/,/punct/1 a/DT/det/4 barn/NN/conj/1 and/CC/cc/4 a/DT/det/7 dam/NN/conj/4",
        "(NP (NP the mill) , (NP a barn) and (NP a dam))",
    ),
    "a shared determiner": (
        "its/PRP$/poss/1 chairman/NN/ROOT/-1 and/CC/cc/1 chief/JJ/amod/4 designer/NN/conj/1",
        "(NP its chairman and chief designer)",
    ),
    "a firm's name": ("Hale/NNP/ROOT/-1 &/CC/cc/0 Vose/NNP/compound/3 Co./NNP/conj/0", "(NP Hale & Vose Co.)"),
    "unlike conjuncts": (
        "It/PRP/nsubj/1 is/VBZ/ROOT/-1 old/JJ/acomp/1 and/CC/cc/2 in/IN/conj/2 use/NN/pobj/4",
        "(S (NP It) (VP is (UCP (ADJP old) and (PP in (NP use)))))",
    ),
    "a relative clause with its commas": (
        "Ana/NNP/nsubj/5 ,/,/punct/0 who/WP/nsubj/3 won/VBD/relcl/0 ,/,/punct/0 left/VBD/ROOT/-1",
        "(S (NP (NP Ana) , (SBAR (WHNP who) (S (VP won))) ,) (VP left))",
    ),
    "a parenthesis": (
        "Ana/NNP/nsubj/4 (/-LRB-/punct/0 44/CD/appos/0 )/-RRB-/punct/0 left/VBD/ROOT/-1",
        "(S (NP (NP Ana) (PRN -LRB- (NP 44) -RRB-)) (VP left))",
    ),
    "a quantity": (
        "more/JJR/amod/2 than/IN/quantmod/2 300/CD/nummod/3 homes/NNS/ROOT/-1",
        "(NP (QP more than 300) homes)",
    ),
    "a question with a copula": (
        "What/WP/attr/1 is/VBZ/ROOT/-1 it/PRP/nsubj/1 ?/./punct/1",
        "(SBARQ (WHNP What) (SQ is (NP it)) ?)",
    ),
    "never, which is a phrase where not is none": (
        "It/PRP/nsubj/2 never/RB/neg/2 held/VBD/ROOT/-1",
        "(S (NP It) (ADVP never) (VP held))",
    ),
    "a small clause": (
        "Make/VB/ROOT/-1 it/PRP/nsubj/3 a/DT/det/3 crime/NN/ccomp/0",
        "(S (VP Make (S (NP it) (NP a crime))))",
    ),
    "a wh-word deep in its phrase": (
        "dams/NNS/ROOT/-1 some/DT/nsubj/4 of/IN/prep/1 which/WDT/pobj/2 held/VBD/relcl/0",
        "(NP (NP dams) (SBAR (WHNP (NP some) (WHPP of (WHNP which))) (S (VP held))))",
    ),
    "interjections in a row": ("oh/UH/intj/1 yes/UH/ROOT/-1", "(INTJ oh yes)"),
    "a question": (
        "What/WP/dobj/3 did/VBD/aux/3 they/PRP/nsubj/3 see/VB/ROOT/-1 ?/./punct/3",
        "(SBARQ (WHNP What) (SQ did (NP they) (VP see)) ?)",
    ),
    "an inverted quotation": (
        "We/PRP/nsubj/1 won/VBD/ccomp/3 ,/,/punct/3 said/VBD/ROOT/-1 Ana/NNP/nsubj/3",
        "(SINV (S (NP We) (VP won)) , (VP said) (NP Ana))",
    ),
    "an object that is the subject of an infinitive": (
        "Rain/NN/nsubj/1 forced/VBD/ROOT/-1 us/PRP/dobj/1 to/TO/aux/4 go/VB/xcomp/1",
        "(S (NP Rain) (VP forced (S (NP us) (VP to (VP go)))))",
    ),
    "a crossing dependency": (
        "A/DT/det/1 man/NN/nsubj/2 came/VBD/ROOT/-1 who/WP/nsubj/4 knew/VBD/relcl/1",
        "(S (NP A man) (VP came (SBAR (WHNP who) (S (VP knew)))))",
    ),
}
TAGS = (
    "NN NNP NNS PRP CD DT JJ JJR RB WRB WDT WP IN TO MD VB VBD VBG VBN CC POS RP UH $ , . : `` '' -LRB- -RRB- HYPH XX"
)
LABELS = """nsubj nsubjpass csubj expl dobj dative attr acomp oprd xcomp ccomp advcl acl relcl prep agent pobj pcomp det
predet poss case amod nummod quantmod compound nmod appos advmod npadvmod neg aux auxpass mark cc preconj conj prt intj
parataxis punct dep"""
TEXTS = ["word", "that", "than", "as", "so", "it", "and", "&", "%", "--", "is", "instead", "forced", "now", "(", ","]


def tree_of(words):
    spelt = Tree.from_words(words)
    return Tree(spelt.text, spelt.words, *project(spelt.words), "spacy")


@pytest.mark.parametrize(("parse", "expected"), SHAPES.values(), ids=SHAPES)
def test_shapes_follow_the_treebank(parse, expected):
    fields = [token.split("/") for token in parse.split()]
    tree = tree_of([Word(text, 0, 0, tag=tag, dep=dep, head=int(head)) for text, tag, dep, head in fields])
    assert re.sub(r"\([^\s()]+ ([^\s()]+)\)", r"\1", tree.penn()) == f"(ROOT {expected})"


@st.composite
def any_parse(draw):
    """Any labels on any tree, projective or not."""
    order = draw(st.permutations(range(draw(st.integers(1, 14)))))
    heads = {at: order[draw(st.integers(0, rank - 1))] if rank else -1 for rank, at in enumerate(order)}
    text, tag, dep = (st.sampled_from(values) for values in (TEXTS, TAGS.split(), LABELS.split()))
    return [
        Word(draw(text), 0, 0, tag=draw(tag), dep=draw(dep) if head >= 0 else "ROOT", head=head)
        for _, head in sorted(heads.items())
    ]


@settings(max_examples=250)
@given(any_parse())
def test_any_parse_gives_a_tree_over_its_words(words):
    tree = tree_of(words)
    again = Tree.from_penn(tree.penn())
    assert [(word.text, word.tag) for word in again.words] == [(word.text, word.tag) for word in words]
    assert (again.labels, again.parents) == (tree.labels, tree.parents)


def test_a_chain_of_two_thousand_words_needs_no_recursion():
    words = [Word("of", 0, 0, tag="IN", dep="prep", head=at - 1) for at in range(2000)]
    assert len(tree_of(words).leaves()) == 2000
