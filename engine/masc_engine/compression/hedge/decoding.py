"""The n-best Viterbi search for the words of a headline within a sentence.

A path steps from one kept word to the next. It carries the words that the guards will still ask of it, so that it
never steps over one of them, and no path that reaches the end breaks a guard.
"""

from collections.abc import Callable, Iterable, Sequence
from math import log1p
from operator import itemgetter
from typing import NamedTuple

from masc_dsl.editing.guards import Protection
from masc_dsl.editing.outline import Outline
from masc_dsl.trees.word_sets import WordSet
from masc_engine.compression.hedge.models import EDGE, LanguageModels

_LENGTHS = 24  # that are told apart at each word; a longer sentence shares them out

# The biases, which are added to a path's log probability. They were chosen on the Google development set.
_WORD = 0.9  # for each kept word
_POSITION = -0.8  # for each kept word, times the log of its place
_CLUMP = -1.0  # for each run of kept words after the first
_GAP = -0.3  # for each gap between two runs, times the log of its length
_WORTH = 20.0  # times the worth of each kept word, where the caller gives one


class Hypothesis(NamedTuple):
    """A whole path."""

    score: float
    kept: WordSet
    probability: float  # of the sentence and this headline together, as a logarithm


# A score; the words kept; those with the words that they need; a log probability. In this inner loop, sets are bits.
_Partial = tuple[float, int, int, float]


def decode(
    outline: Outline,
    demands: Iterable[Protection],
    models: LanguageModels,
    best: int,
    worth: Callable[[WordSet], float] | None = None,
) -> list[Hypothesis]:
    """About the `best` paths of each length, best first. `worth` values a set of words for a purpose."""
    words = list(outline.content)
    symbols = [*(models.symbol(outline.tree.words[at]) for at in words), EDGE]
    # Every path starts with all words told as the story's, and wins each back as it keeps it.
    as_story = [*map(models.in_story, symbols[:-1]), 0.0]
    values = [_WORTH * worth(WordSet.of(at)) if worth else 0.0 for at in words]
    own = [*(_WORD + _POSITION * log1p(place) + value for place, value in enumerate(values)), 0.0]
    needs = [*_needs(outline, words, demands), 0]
    bits = [*(1 << at for at in words), 1 << len(outline.tree.words)]
    grain, end = 1 + len(words) // _LENGTHS, len(words)

    arriving: list[list[_Partial]] = [[] for _ in bits]
    for here in range(-1, end):
        steps: dict[int, tuple[float, float]] = {}
        for score, kept, owed, probability in _best(arriving[here], best, grain) if here >= 0 else [(0.0, 0, 0, 0.0)]:
            for there in range(here + 1, end + 1):
                bit = bits[there]
                if not needs[there] & (bit - 1) & ~kept:
                    if there not in steps:
                        odds = models.in_headline(symbols[here], symbols[there]) - as_story[there]
                        steps[there] = odds + own[there] + _jump(here, there, end), odds
                    gain, odds = steps[there]
                    arriving[there].append((score + gain, kept | bit, owed | needs[there], probability + odds))
                if owed & bit:
                    break
    story = sum(as_story)
    finished = _best([partial for partial in arriving[end] if partial[2]], best, 1)
    return [Hypothesis(score, WordSet(kept), story + odds) for score, _, kept, odds in finished]


def _jump(here: int, there: int, end: int) -> float:
    skipped = there - here - 1
    return _CLUMP + _GAP * log1p(skipped) if skipped and here >= 0 and there < end else 0.0


def _best(partials: list[_Partial], best: int, grain: int) -> list[_Partial]:
    """Paths compete with those that are bound to reach the same length."""
    taken: dict[int, int] = {}
    survivors = []
    for partial in sorted(partials, key=itemgetter(0), reverse=True):
        length = partial[2].bit_count() // grain
        taken[length] = rank = taken.get(length, 0) + 1
        if rank <= best:
            survivors.append(partial)
    return survivors


def _needs(outline: Outline, words: Sequence[int], demands: Iterable[Protection]) -> list[int]:
    """For each word, itself and all that must stay if it does, directly or through others."""
    needs = {at: 1 << at for at in words}
    for compound in outline.compounds:
        for at in compound:
            needs[at] |= int(compound)
    for demand in demands:
        if demand.anchor in needs:
            needs[demand.anchor] |= int(demand.words)
    for through in needs:
        for word, needed in needs.items():
            if needed >> through & 1:
                needs[word] = needed | needs[through]
    return list(needs.values())
