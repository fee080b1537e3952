"""Whether a trimmed sentence parses as what was left of its tree.

Where it does not, either the first parse was wrong and the rule took something that it did not mean, or the words
that have come together read in a new way. Both make a broken sentence about three times as likely.
"""

from collections.abc import Sequence

from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import WordSet
from masc_engine.parsing.parser import Parser


def parse_alike(parser: Parser, trimmed: Sequence[tuple[Tree, WordSet]]) -> list[bool]:
    """For each tree and the words that are left of it, marks included."""
    shown = [[at for at in kept if tree.words[at].text.strip()] for tree, kept in trimmed]
    texts = [
        " ".join("".join(tree.words[at].text.split()) for at in own)
        for (tree, _), own in zip(trimmed, shown, strict=True)
    ]
    again = parser.parse([text[:1].upper() + text[1:] for text in texts], pretokenized=True)
    return [_agree(tree, own, new) for (tree, _), own, new in zip(trimmed, shown, again, strict=True)]


def _agree(tree: Tree, kept: Sequence[int], again: Tree) -> bool:
    """A word whose head has gone is free to find another."""
    for at, new in zip(kept, again.words, strict=False):
        old, head = tree.words[at], kept[new.head] if new.head >= 0 else -1
        has_head = old.head < 0 or old.head in kept
        if old.pos != "PUNCT" and (old.pos != new.pos or (has_head and (old.head, old.dep) != (head, new.dep))):
            return False
    return True
