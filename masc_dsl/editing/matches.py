"""A rule's matches, as sets of the words of the untouched sentence."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from masc_dsl.editing.outline import Outline
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.rules.model import Target
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.word_sets import NO_WORDS, WordSet


class Bound(NamedTuple):
    """What a name stands for, in the numbering of the untouched sentence."""

    head: int
    words: WordSet
    depth: int
    is_phrase: bool = False  # bound by `match`; otherwise it is a word with its dependents


Match = Mapping[str, Bound]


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
    starts = forest.word_starts[found.tree]
    rows: list[dict[str, Bound]] = [{} for _ in trees]
    for name, words in found.words.items():
        heads = forest.origins[starts + words].tolist()
        phrases: list[tuple[int, int, int] | None] = [None] * len(trees)
        if name in found.nodes:
            columns = forest.phrases
            nodes = columns.starts[found.tree] + found.nodes[name]
            firsts, lasts = forest.origins[columns.first_word[nodes]], forest.origins[columns.last_word[nodes]]
            spans = zip(firsts.tolist(), lasts.tolist(), columns.depth[nodes].tolist(), strict=True)
            phrases = [span if node >= 0 else None for node, span in zip(found.nodes[name], spans, strict=True)]
        for row, tree, word, head, phrase in zip(rows, trees, words.tolist(), heads, phrases, strict=True):
            if word < 0:
                continue
            if phrase:
                row[name] = Bound(head, WordSet.span(phrase[0], phrase[1] + 1), phrase[2], True)
            else:
                row[name] = Bound(head, outlines[tree].subtrees[head], outlines[tree].depths[head])
    yield from zip(trees, rows, strict=True)
