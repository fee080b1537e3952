"""One cluster, ready to be summarized with any weights, and the best candidates of each step of a summary."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from masc_engine.evaluation.rouge import References, ngrams, occurrences
from masc_engine.selection.coverage.search import Problem
from masc_engine.selection.greedy import Greedy
from masc_engine.selection.masc import filter_depth
from masc_engine.selection.pool import Pool
from masc_engine.text.arrays import Flags, Floats

_SIBLINGS = 3  # the most hypotheses from one sentence; without a limit, two or three sentences would fill the k best


class Hypotheses(NamedTuple):
    """The k best candidates of each of many steps, best first. A step with fewer repeats its last."""

    values: NDArray[np.float32]  # by feature, step and rank
    gains: Floats  # the change in ROUGE-2 recall, by step and rank
    lengths: Floats

    @classmethod
    def join(cls, parts: Sequence["Hypotheses"]) -> "Hypotheses":
        return cls(*(np.concatenate(arrays, axis=-2) for arrays in zip(*parts, strict=True)))


class TuningCase:
    """A cluster's candidates, with the means to select among them and to score the result."""

    def __init__(self, selector: Greedy, references: References) -> None:
        self.selector, self.pool, self.references = selector, selector.pool, references
        self.recall = recall_problem(self.pool, references)
        self._positions = np.array([candidate.sentence.position for candidate in self.pool.candidates])
        self._filters: dict[int, Flags] = {}

    def first(self, sentences: int) -> Flags:
        """The candidates that pass the filter."""
        if sentences not in self._filters:
            self._filters[sentences] = self._positions < filter_depth(self.pool.topic, sentences)
        return self._filters[sentences]

    def hypotheses(self, weights: Floats, first_sentences: int, best: int) -> Hypotheses:
        """The paper's Figure 1: only the winner of a step is carried on to the next."""
        steps = self.selector.steps(weights, self.first(first_sentences))
        values = np.empty((len(weights), len(steps), best), np.float32)
        gains, lengths = np.empty((2, len(steps), best))
        for at, step in enumerate(steps):
            ranked = step.best(self.pool, best, _SIBLINGS).take(np.arange(best), mode="clip")
            values[:, at] = [row[ranked] for row in step.values]
            gains[at], lengths[at] = self.recall.gains(list(step.before))[ranked], self.pool.lengths[ranked]
        return Hypotheses(values, gains, lengths)


def recall_problem(pool: Pool, references: References) -> Problem:
    """ROUGE-2 recall as coverage, in `evaluate`'s counts: a bigram's nth use hits each reference that has n or more.

    Bigrams across the end of a sentence are left out, since the order of the summary is settled later.
    """
    wanted = [ngrams(text.words, 2) for text in references.texts]
    bigrams = np.unique(np.concatenate(wanted))
    counts = np.array([occurrences(bigrams, each) for each in wanted])
    hits = (counts[:, :, None] > np.arange(counts.max(initial=1))).sum(axis=0)
    given = [ngrams(references.read(candidate.text).words, 2) for candidate in pool.candidates]
    owner, used = np.repeat(np.arange(len(pool)), list(map(len, given))), np.concatenate([bigrams[:0], *given])
    found = np.isin(used, bigrams)
    return Problem(
        candidate=owner[found],
        concept=bigrams.searchsorted(used[found]),
        weights=hits / max(counts.sum(), 1),
        bonuses=np.zeros(len(pool)),
        lengths=pool.lengths,
        limit=pool.topic.words,
        clashes=lambda chosen: pool.families == pool.families[chosen],
    )
