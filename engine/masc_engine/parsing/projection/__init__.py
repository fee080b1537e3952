"""Penn-style phrases from spaCy's tags and dependencies.

The dependency tree is first reshaped to nest as the Treebank does (`reshaping`). Each word then makes a phrase of
itself and its dependents' phrases, by its part of speech (`clauses`, `nominals`, `modifiers`). Punctuation is
put in last (`punctuation`).
"""

from collections.abc import Sequence

from masc_dsl.trees.spelling import escape
from masc_dsl.trees.tree import Tree, Word
from masc_engine.parsing.projection.clauses import clause
from masc_engine.parsing.projection.modifiers import function_word, interjection, modifier, prepositional
from masc_engine.parsing.projection.nodes import Constituent
from masc_engine.parsing.projection.nominals import nominal
from masc_engine.parsing.projection.punctuation import punctuate
from masc_engine.parsing.projection.reshaping import reshape

BUILDERS = {
    "verb": clause,
    "noun": nominal,
    "preposition": prepositional,
    "modifier": modifier,
    "function": function_word,
    "interjection": interjection,
}


def projected_tree(text: str, words: Sequence[Word]) -> Tree:
    """The sentence with its dependencies, and the phrases that follow from them."""
    return Tree(text, tuple(words), *project(words), "spacy")


def project(words: Sequence[Word]) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The `labels` and `parents` of a `Tree` over these words."""
    if not words:
        return ("ROOT",), (-1,)
    nodes, marks = reshape(words)
    for node in nodes:
        node.phrase = BUILDERS[node.kind](node)
    root = nodes[-1]
    top = root.phrase if root.phrase.children else Constituent("X", [root.phrase])
    if root.kind not in ("verb", "interjection") and root.left and root.left[0].dep in ("cc", "intj", "advmod", "mark"):
        top.label = "FRAG"
    top.label = top.label or "X"
    punctuate(top, marks)
    labels, parents, pending = ["ROOT"], [-1], [(top, 0)]
    while pending:
        phrase, parent = pending.pop()
        number = len(labels)
        labels.append(phrase.label)
        parents.append(parent)
        if phrase.children:
            pending.extend([(child, number) for child in reversed(phrase.children)])
        else:
            labels.append(escape(words[phrase.first].text))
            parents.append(number)
    return tuple(labels), tuple(parents)
