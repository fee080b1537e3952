"""Phrases of one sentence, made ready to stand in another."""

from masc_dsl.editing.matches import Match
from masc_dsl.editing.wording import Run, has_own_capital
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.runtime.batch import AnalysedSentence


def words_named(match: Match, name: str) -> WordSet:
    """The words that an optional name stands for."""
    return match[name].words if name in match else NO_WORDS


def phrase(source: AnalysedSentence, words: WordSet) -> Run:
    """From the first of the words to the last, cited from their sentence. A capital that only opened it is lowered."""
    content = source.outline.content
    first, last = (words & content).first, (words & content).last
    opened = first == content.first and not has_own_capital(source.tree, first)
    return Run(source.tree, first, last + 1, source.sentence, False if opened else None)


def closing_comma(source: AnalysedSentence, kept: WordSet, after: int) -> tuple[str, ...]:
    """What an aside that is put in after a word needs at its end: a comma, unless a mark follows already."""
    return (",",) if kept.after(after).first in source.outline.content else ()
