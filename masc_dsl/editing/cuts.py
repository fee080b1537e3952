"""A cut is the set of words that one match of one rule drops."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from masc_dsl.editing.outline import Outline, between, each_of, first_of, last_of
from masc_dsl.patterns.query import Query
from masc_dsl.rules.model import Delete, Keep, Rule, Target
from masc_dsl.trees.forest import Forest


class Cut(NamedTuple):
    rule: str
    dropped: int  # bit i is set where word i of the untouched sentence goes
    depth: int = 0  # of the highest word that goes, in the dependency tree
    rests_on: tuple[int, ...] = ()  # a word of each set must stay: two cuts may not each leave it to the other


class Bound(NamedTuple):
    """What a name stands for, in the numbering of the untouched sentence."""

    head: int
    words: int
    depth: int


Match = Mapping[str, Bound]


def words_of(target: Target, match: Match) -> int:
    """No words where the name is optional and was not found."""
    if not (bound := match.get(target.name)):
        return 0
    if target.through and (other := match.get(target.through.name)):
        ends = bound.words | other.words
        return between(first_of(ends), last_of(ends) + 1)
    return 1 << bound.head if target.word_only else bound.words


def matches(query: Query, forest: Forest, outlines: Sequence[Outline]) -> Iterator[tuple[int, Match]]:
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
                row[name] = Bound(head, between(phrase[0], phrase[1] + 1), phrase[2])
            else:
                row[name] = Bound(head, outlines[tree].subtrees[head], outlines[tree].depths[head])
    yield from zip(trees, rows, strict=True)


def cuts(rule: Rule, match: Match, outline: Outline, kept: int = -1) -> Iterator[Cut]:
    """A cut for each of the rule's options, unless it would drop nothing, everything, or half a word."""
    kept &= outline.content
    for edits in rule.options:
        effects = [_effect(edit, match, outline) for edit in edits]
        dropped = 0
        for words, _ in effects:
            dropped |= words & kept
        if dropped and dropped != kept and not outline.splits_word(dropped):
            top = min(each_of(dropped), key=outline.depths.__getitem__)
            rests_on = [words & kept & ~dropped for _, targets in effects for words in targets]
            rests_on = [words for words in rests_on if words] or [_remainder(outline, top, kept & ~dropped)]
            yield Cut(rule.name, dropped, outline.depths[top], tuple(rests_on))


def _effect(edit: Delete | Keep, match: Match, outline: Outline) -> tuple[int, list[int]]:
    """The words that an edit drops, and the phrases that it is there to keep."""
    targets = [words_of(target, match) for target in edit.targets if target.name in match]
    named = 0
    for words in targets:
        named |= words
    if isinstance(edit, Delete):
        return named, []
    if not targets or (edit.within and edit.within.name not in match):
        return 0, []
    return (words_of(edit.within, match) if edit.within else outline.whole) & ~named, targets


def _remainder(outline: Outline, word: int, left: int) -> int:
    """What is left of the smallest phrase, around the word, that has anything left."""
    while word >= 0 and not outline.subtrees[word] & left:
        word = outline.tree.words[word].head
    return outline.subtrees[word] & left if word >= 0 else left
