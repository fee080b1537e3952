"""A rule's matches, as sets of the words of the untouched sentence."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import repeat
from typing import NamedTuple

import numpy as np

from masc_dsl.editing.outline import Outline
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.rules.model import Target
from masc_dsl.trees.columns import Ints
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.word_sets import NO_WORDS, WordSet


class Bound(NamedTuple):
    """What a name stands for, in the numbering of the untouched sentence."""

    head: int
    words: WordSet
    depth: int
    is_phrase: bool = False  # bound by `match`; otherwise it is a word with its dependents


Match = Mapping[str, Bound]
_bound = partial(tuple.__new__, Bound)  # twice as fast as calling the class


def words_of(target: Target, match: Match) -> WordSet:
    """No words where the name is optional and was not found."""
    if not (bound := match.get(target.name)):
        return NO_WORDS
    if target.through and (other := match.get(target.through.name)):
        return (bound.words | other.words).extent
    return WordSet.of(bound.head) if target.word_only else bound.words


def matches(query: RuleQuery, forest: Forest, outlines: Sequence[Outline]) -> Iterator[tuple[int, Match]]:
    """Each match with the number of its tree. The forest may hold trimmed copies of the outlined sentences."""
    found = query.bindings(forest)
    if not len(found):
        return
    trees = found.tree.tolist()
    rows: list[dict[str, Bound]] = [{} for _ in trees]
    starts = forest.word_starts[found.tree]
    for name, words in found.words.items():
        heads = np.where(words < 0, -1, forest.origins[starts + words]).tolist()
        phrases = _phrases(forest, found.tree, found.nodes[name]) if name in found.nodes else repeat(None)
        for row, tree, head, phrase in zip(rows, trees, heads, phrases, strict=False):
            if head < 0:
                continue
            if phrase:
                row[name] = _bound((head, WordSet.span(phrase[0], phrase[1] + 1), phrase[2], True))
            else:
                outline = outlines[tree]
                row[name] = _bound((head, outline.subtrees[head], outline.depths[head], False))
    yield from zip(trees, rows, strict=True)


def _phrases(forest: Forest, trees: Ints, nodes: Ints) -> list[tuple[int, int, int] | None]:
    """The first word, the last word and the depth of each node."""
    columns = forest.phrases
    at = columns.starts[trees] + nodes
    firsts, lasts = forest.origins[columns.first_word[at]], forest.origins[columns.last_word[at]]
    spans = zip(firsts.tolist(), lasts.tolist(), columns.depth[at].tolist(), strict=True)
    return [span if node >= 0 else None for node, span in zip(nodes.tolist(), spans, strict=True)]
