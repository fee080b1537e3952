"""A cut is the set of words that one match of one rule drops."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from masc_dsl.editing.outline import Outline
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.rules.model import Delete, Keep, Rule, Target
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.word_sets import NO_WORDS, WordSet


class Cut(NamedTuple):
    rule: str
    dropped: WordSet = NO_WORDS  # in the numbering of the untouched sentence
    depth: int = 0  # of the highest word that goes, in the dependency tree
    rests_on: tuple[WordSet, ...] = ()  # a word of each set must stay: two cuts may not each leave it to the other


class Bound(NamedTuple):
    """What a name stands for, in the numbering of the untouched sentence."""

    head: int
    words: WordSet
    depth: int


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
                row[name] = Bound(head, WordSet.span(phrase[0], phrase[1] + 1), phrase[2])
            else:
                row[name] = Bound(head, outlines[tree].subtrees[head], outlines[tree].depths[head])
    yield from zip(trees, rows, strict=True)


def cuts(rule: Rule, match: Match, outline: Outline, kept: WordSet | None = None) -> Iterator[Cut]:
    """A cut for each of the rule's options, unless it would drop nothing, everything, or half a word.

    `kept` is what earlier cuts have left.
    """
    kept = outline.content if kept is None else kept & outline.content
    for edits in rule.options:
        effects = [_effect(edit, match, outline) for edit in edits]
        dropped = WordSet.union(words for words, _ in effects) & kept
        if dropped and dropped != kept and not outline.splits_word(dropped):
            top, left = min(dropped, key=outline.depths.__getitem__), kept - dropped
            rests_on = [words & left for _, targets in effects for words in targets if words.overlaps(left)]
            yield Cut(rule.name, dropped, outline.depths[top], tuple(rests_on or [_remainder(outline, top, left)]))


def _effect(edit: Delete | Keep, match: Match, outline: Outline) -> tuple[WordSet, list[WordSet]]:
    """The words that an edit drops, and the phrases that it is there to keep."""
    targets = [words_of(target, match) for target in edit.targets if target.name in match]
    named = WordSet.union(targets)
    if isinstance(edit, Delete):
        return named, []
    if not targets or (edit.within and edit.within.name not in match):
        return NO_WORDS, []
    return (words_of(edit.within, match) if edit.within else outline.whole) - named, targets


def _remainder(outline: Outline, word: int, left: WordSet) -> WordSet:
    """What is left of the smallest phrase, around the word, that has anything left."""
    while word >= 0 and not outline.subtrees[word].overlaps(left):
        word = outline.tree.words[word].head
    return outline.subtrees[word] & left if word >= 0 else left
