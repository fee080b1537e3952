"""Greedy selection: take the best candidate that fits, strike out what it makes needless, and score the rest anew."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from masc_engine.selection.choices import Choice, Rival
from masc_engine.selection.pool import Pool
from masc_engine.text.arrays import Flags, Floats, Ints

SAME = 0.8  # the cosine above which two candidates say the same
STALE = 0.6  # the share of its pairs of words that the reader has met, above which a candidate is no news
FULL = 0.8  # of the limit, which a summary reaches where it can
_RIVALS = 4

log = logging.getLogger("masc")


class Step(NamedTuple):
    """`values` has a row for each feature and a column for each candidate."""

    before: tuple[int, ...]
    values: Sequence[Floats]
    scores: Floats  # minus infinity for a candidate that cannot be taken

    @property
    def winner(self) -> int:
        return int(self.scores.argmax())

    def best(self, pool: Pool, count: int, siblings: int) -> Ints:
        """The best candidates in order, at most `siblings` of any one sentence."""
        order = np.argsort(-self.scores, kind="stable")[: np.isfinite(self.scores).sum()]
        families = pool.families[order]
        grouped = np.argsort(families, kind="stable")
        rank = np.empty_like(grouped)
        rank[grouped] = np.arange(len(order)) - families[grouped].searchsorted(families[grouped])
        return order[rank < siblings][:count]


class Greedy:
    """Scores a candidate by the weighted sum of its static features and of those that depend on the summary."""

    def __init__(
        self,
        pool: Pool,
        static: Mapping[str, Floats],
        dynamic: Mapping[str, Callable[[Sequence[int]], Floats]],
        faults: Ints | Flags | None = None,
    ) -> None:
        """Candidates with `faults` serve only where the summary would come out short, those with the fewest first."""
        self.pool = pool
        self._faults = np.zeros(len(pool), np.intp) if faults is None else faults
        self.names = (*static, *dynamic)
        self._static = np.array(list(static.values()), np.float64).reshape(len(static), len(pool))
        self._dynamic = tuple(dynamic.values())
        self._wording = np.array([hash(each) for each in pool.stems], np.int64)
        self.open = pool.lengths <= pool.topic.words
        if (news := self.open & (pool.contents.familiarity <= STALE)).any():
            self.open = news
        elif self.open.any():
            log.warning("%s: the reader has read all this already, so the summary has no news", pool.topic.cluster.id)

    def steps(self, weights: Floats, among: Flags | bool = True) -> list[Step]:
        """One for each sentence of the summary. `weights` go with `names`."""
        start = self.open & among
        steps, free, room = list[Step](), start, self.pool.topic.words
        while len(steps) < self.pool.topic.most_sentences and (free := free & (self.pool.lengths <= room)).any():
            if self._faults[free].all() and self._is_full(steps):
                break
            steps.append(step := self._step([each.winner for each in steps], free, weights))
            free = free & ~self._needless(step.winner)
            room -= self.pool.lengths[step.winner]
        while not self._is_full(steps):
            exchanges = dict(self._exchanges(steps, start, weights))
            if not exchanges:
                break
            at = max(exchanges, key=lambda at: exchanges[at].scores.max() - steps[at].scores.max())
            steps[at] = exchanges[at]
        return steps

    def choices(self, weights: Floats, among: Flags | bool = True) -> list[Choice]:
        return [self._choice(number, step, weights) for number, step in enumerate(self.steps(weights, among), 1)]

    def _step(self, before: Sequence[int], free: Flags, weights: Floats) -> Step:
        dynamic = [measure(before) for measure in self._dynamic]
        scores = weights[: len(self._static)] @ self._static
        for weight, values in zip(weights[len(self._static) :], dynamic, strict=True):
            scores += weight * values
        soundest = free & (self._faults == self._faults[free].min())
        return Step(tuple(before), [*self._static, *dynamic], np.where(soundest, scores, -np.inf))

    def _exchanges(self, steps: Sequence[Step], start: Flags, weights: Floats) -> Iterator[tuple[int, Step]]:
        """For each sentence of a summary that came out short, the best longer one that could take its place."""
        lengths, room = self.pool.lengths, self.pool.topic.words - self._length(steps)
        needless = [self._needless(step.winner) for step in steps]
        objections = np.sum(needless, axis=0)
        for at, step in enumerate(steps):
            growth = lengths - lengths[step.winner]
            if (free := start & (objections == needless[at]) & (growth > 0) & (growth <= room)).any():
                yield at, self._step([other.winner for other in steps if other is not step], free, weights)

    def _length(self, steps: Sequence[Step]) -> int:
        return sum(int(self.pool.lengths[step.winner]) for step in steps)

    def _is_full(self, steps: Sequence[Step]) -> bool:
        topic = self.pool.topic
        return len(steps) >= topic.most_sentences or self._length(steps) >= FULL * topic.words

    def _needless(self, chosen: int) -> Flags:
        vectors, families = self.pool.contents.candidates, self.pool.families
        same = (vectors.cosines(vectors[chosen]) > SAME) | (self._wording == self._wording[chosen])
        needless: Flags = same | (families == families[chosen])
        return needless

    def _choice(self, number: int, step: Step, weights: Floats) -> Choice:
        def shares(at: int) -> dict[str, float]:
            parts = zip(self.names, weights, step.values, strict=True)
            return {name: float(weight * values[at]) for name, weight, values in parts if weight * values[at]}

        def why_not(at: int) -> str:
            sibling = self.pool.families[at] == self.pool.families[winner]
            return "another form of the same sentence scored higher" if sibling else "scored lower at this step"

        winner, *others = step.best(self.pool, 1 + _RIVALS, siblings=2).tolist()
        candidates = self.pool.candidates
        rivals = tuple(Rival(candidates[at], float(step.scores[at]), why_not(at), shares(at)) for at in others)
        why = f"step {number}: the best of {np.isfinite(step.scores).sum()} candidates"
        return Choice(candidates[winner], float(step.scores[winner]), why, shares(winner), rivals, number)
