"""Three classic methods that take whole sentences and parse nothing."""

import datetime
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from masc_engine.corpus.topic import Topic
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.choices import Choice
from masc_engine.selection.greedy import Greedy
from masc_engine.selection.measures import relevance
from masc_engine.selection.methods import Method
from masc_engine.selection.pool import Pool
from masc_engine.selection.vectors import Vectors
from masc_engine.text.arrays import Floats, total

MMR_LAMBDA = 0.7
MEAD_SHORTEST = 9  # words


class Baseline(Method[Pool]):
    """The base of the methods whose candidates are the sentences as they stand."""

    def pool(self, topic: Topic) -> Pool:
        return Pool.of(topic, ([Candidate.untouched(sentence)] for sentence in topic.sentences))


class Lead(Baseline):
    """NIST's baseline: the opening of the latest document, then of the one before it."""

    def select(self, pool: Pool) -> list[Choice]:
        sentences = [candidate.sentence for candidate in pool.candidates]
        dates = [(sentence.document.date or datetime.date.min).toordinal() for sentence in sentences]
        rank = np.argsort(np.argsort(np.negative(dates), kind="stable"))
        beyond = np.cumsum(pool.lengths[rank.argsort()])[rank] > pool.topic.words
        return Greedy(pool, {"rank": rank.astype(np.float64)}, {}, beyond).choices(np.array([-1.0]))


class MarginalRelevance(Baseline):
    """Carbonell and Goldstein's MMR: likeness to the query, less the greatest likeness to anything said."""

    def select(self, pool: Pool) -> list[Choice]:
        said = _closest(pool, pool.contents.candidates.cosines)
        greedy = Greedy(pool, {"relevance": relevance(pool)}, {"similarity": said})
        return greedy.choices(np.array([MMR_LAMBDA, MMR_LAMBDA - 1]))


class Centroid(Baseline):
    """After MEAD: centroid, position and first-sentence overlap, re-ranked for the words that better sentences hold.

    MEAD re-ranks until the extract stops changing. Scoring each sentence against those above it gets there in one pass.
    """

    def select(self, pool: Pool) -> list[Choice]:
        counted = pool.contents
        vectors, document = counted.candidates, counted.document
        first = document.searchsorted(document)
        places = np.arange(len(pool)) - first
        cells = vectors.owner * vectors.terms + vectors.term
        in_first = np.isin(first[vectors.owner] * vectors.terms + vectors.term, cells)
        static = {
            "centroid": _scaled(total(vectors.owner, counted.documents.centroid()[vectors.term], len(pool))),
            "position": 1 - places / np.bincount(document)[document],
            "first-sentence": total(vectors.owner, in_first * vectors.weight**2, len(pool)),
            "relevance": _scaled(relevance(pool)) * bool(pool.topic.query),
        }
        sizes = total(vectors.owner, None, len(pool))

        def overlap(other: Floats) -> Floats:
            shared = total(vectors.owner, other[vectors.term] > 0, len(pool))
            dice: Floats = 2 * shared / (sizes + np.count_nonzero(other)).clip(1)
            return dice

        greedy = Greedy(pool, static, {"overlap": _closest(pool, overlap)}, pool.lengths < MEAD_SHORTEST)
        penalty = np.sum(list(static.values()), axis=0).max()
        return greedy.choices(np.array([*[1.0] * len(static), -penalty]))

    def arrange(self, pool: Pool, choices: Sequence[Choice]) -> Sequence[Choice]:
        """By the date of the document, and then by place in it."""
        return sorted(choices, key=lambda choice: pool.topic.sentences.index(choice.candidate.sentence))


def _closest(pool: Pool, likeness: Callable[[Floats], Floats]) -> Callable[[Sequence[int]], Floats]:
    """Each candidate's greatest likeness to a sentence that is chosen or already read."""
    counted = pool.contents
    read = Vectors(counted.index, *counted.index.find(counted.read)[:2], len(counted.read))
    to_read = np.zeros(len(pool))
    for number in range(read.size):
        to_read = np.maximum(to_read, likeness(read[number]))
    to_candidate = cache(lambda number: likeness(counted.candidates[number]))
    return lambda chosen: np.max([to_read, *map(to_candidate, chosen)], axis=0)


def _scaled(values: Floats) -> Floats:
    return values / (values.max(initial=0) or 1)
