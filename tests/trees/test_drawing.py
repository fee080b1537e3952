from xml.etree import ElementTree

import pytest

from masc_dsl import Forest, Tree, compile_pattern
from masc_dsl.trees.svg import tree_svg
from masc_dsl.trees.tree import Word
from masc_engine.cli.drawing import draw_tree

PHRASES = Tree.from_penn("(ROOT (S (NP (NN <script>)) (VP (VBZ [bold]\x1b) (ADVP (RB well)))))")
ATTACHED = [(1, "nsubj"), (-1, "ROOT"), (1, "advmod")]
WORDS = [Word(*word[:8], head, dep) for word, (head, dep) in zip(PHRASES.words, ATTACHED, strict=True)]
TREE = Tree.from_words(WORDS, PHRASES.labels, PHRASES.parents, "spacy")


def texts(svg, css_class=None):
    groups = ElementTree.fromstring(svg).iterfind("{*}g")
    return [
        text.text for group in groups if css_class in (None, group.get("class")) for text in group.iterfind("{*}text")
    ]


@pytest.mark.parametrize("on", ["tree", "deps"])
def test_svg_is_well_formed_and_words_stay_text(on):
    assert {"<script>", "[bold]\ufffd", "well"} <= set(texts(tree_svg(TREE, on)))


def test_svg_marks_nodes_and_fades_the_phrases_that_were_cut():
    svg = tree_svg(TREE, marks={2: "=subject"}, faded=[2])
    assert texts(svg, "marked") == ["NP=subject"]
    assert texts(svg, "faded") == ["ADVP", "RB", "well"]


def test_jupyter_shows_the_first_few_and_uses_up_no_match():
    forest = Forest.of([TREE] * 7)
    matches = compile_pattern("{} >nsubj {}=who", "deps").find(forest)
    for page in forest._repr_html_(), matches._repr_html_():
        assert page.count("<svg") == 5 and "The first 5" in page and "<script>" not in page
    assert "&lt;script&gt;=who" in next(matches)._repr_html_()
    assert len(list(matches)) == 6


def test_the_terminal_draws_both_trees():
    assert draw_tree(TREE, marks={2: "=x"}).plain.splitlines() == [
        "ROOT ─ S",
        "├─ NP=x ─ NN <script>",
        "└─ VP",
        "   ├─ VBZ [bold]\ufffd",
        "   └─ ADVP ─ RB well",
    ]
    assert draw_tree(TREE, "deps", {0: "=x ◀"}).plain.splitlines() == [
        "┌─ nsubj <script>=x NN ◀",
        "ROOT [bold]\ufffd VBZ",
        "└─ advmod well RB",
    ]


def test_the_deepest_tree_can_be_drawn():
    deep = Tree.from_penn("(X " * 1000 + "a" + ")" * 1000)
    assert len(texts(tree_svg(deep))) == 1001
    assert draw_tree(deep).plain.count("X") == 1000
