"""A cut is what one match of one rule does: the words that it drops, and anything that it writes."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from masc_dsl.editing.matches import Match, words_of
from masc_dsl.editing.outline import Outline
from masc_dsl.editing.templates import Dates, Tables, Writing, written
from masc_dsl.rules.model import Delete, Despite, Keep, Rule
from masc_dsl.trees.word_sets import NO_WORDS, WordSet


class Cut(NamedTuple):
    rule: str
    dropped: WordSet = NO_WORDS  # in the numbering of the untouched sentence
    depth: int = 0  # of the highest word that goes, in the dependency tree
    rests_on: tuple[WordSet, ...] = ()  # a word of each set must stay: two cuts may not each leave it to the other
    writing: Writing | None = None
    despite: Despite = Despite()

    @property
    def touched(self) -> WordSet:
        return self.writing.touched if self.writing else self.dropped

    @property
    def effect(self) -> tuple[WordSet, Writing | None]:
        """The same for two cuts that do the same, by whatever rules."""
        return self.dropped, self.writing

    def may_follow(self, earlier: "Iterable[Cut]") -> bool:
        """Plain cuts may overlap each other, but no edit may overlap one that writes."""
        return not any((self.writing or cut.writing) and self.touched.overlaps(cut.touched) for cut in earlier)


def words_shown(kept: WordSet, made: Iterable[Cut]) -> WordSet:
    """Those that stay in place, and those that a template gives elsewhere."""
    return WordSet.union([kept, *(words for cut in made if cut.writing for words in cut.writing.copied)])


def length_after(kept: WordSet, made: Iterable[Cut]) -> int:
    """In content words, of which `kept` are those that stay in place."""
    return len(kept) + sum(cut.writing.extra_words for cut in made if cut.writing)


def cuts(
    rule: Rule, match: Match, outline: Outline, tables: Tables, kept: WordSet | None = None, dates: Dates | None = None
) -> Iterator[Cut]:
    """A cut for each of the rule's options, unless it would change nothing, or drop everything or half a word.

    `kept` is what earlier cuts have left, with its marks. Without `dates`, a template that asks for one gives no cut.
    """
    content = outline.content if kept is None else kept & outline.content
    for edits, writes in zip_longest(rule.options, rule.writes, fillvalue=()):
        effects = [_effect(edit, match, outline) for edit in edits]
        dropped, writing = WordSet.union(words for words, _ in effects) & content, None
        if writes:
            if not (result := written(writes, match, outline, kept or outline.whole, dropped, tables, dates)):
                continue
            dropped, writing = result
        touched, changed = (writing.touched, writing.changed) if writing else (dropped, NO_WORDS)
        if not touched or dropped == content or outline.splits_word(dropped, changed):
            continue
        top, left = min(dropped or touched, key=outline.depths.__getitem__), content - dropped
        rests_on = [words & left for _, targets in effects for words in targets if words.overlaps(left)]
        rests_on = rests_on or [_remainder(outline, top, left)]
        yield Cut(rule.name, dropped, outline.depths[top], tuple(rests_on), writing, rule.despite)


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
