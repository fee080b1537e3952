"""Budgeted maximum coverage: a greedy start, then local search.

The search stops after a fixed amount of work, never on the clock, so the same problem has the same answer anywhere.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from masc_engine.selection.text import Flags, Floats, Ints, total

_TRIALS = 120  # of taking sentences out and filling the room again
_NEGLIGIBLE = 1e-9


@dataclass(frozen=True, eq=False)
class Problem:
    """Each *mention* is one use of one concept by one candidate. Mentions stand in order of candidate."""

    candidate: Ints
    concept: Ints
    weights: Floats  # a row for each concept: the worth of its first mention in the summary, of its second, and so on
    bonuses: Floats  # what each candidate is worth besides its concepts
    lengths: Ints
    limit: int
    clashes: Callable[[int], Flags]  # the candidates that cannot stand beside this one, itself among them

    def gains(self, chosen: Sequence[int]) -> Floats:
        """What each candidate would add to the chosen ones."""
        return total(self.candidate, self.worths(chosen), len(self.lengths)) + self.bonuses

    def worths(self, chosen: Sequence[int]) -> Floats:
        """What each mention would add to the chosen candidates."""
        return self._padded[np.minimum(self._cells + self._used(chosen)[self.concept], self._last_cells)]

    def value(self, chosen: Sequence[int]) -> float:
        used = self._used(chosen)
        return float(self.weights[np.arange(self.weights.shape[1]) < used[:, None]].sum() + self.bonuses[chosen].sum())

    def mentions(self, candidate: int) -> slice:
        return slice(self._starts[candidate], self._starts[candidate + 1])

    def _used(self, chosen: Sequence[int]) -> Ints:
        mentioned = np.concatenate([self.concept[:0], *(self.concept[self.mentions(each)] for each in chosen)])
        return np.bincount(mentioned, minlength=len(self.weights))

    @cached_property
    def _starts(self) -> list[int]:
        return list(np.searchsorted(self.candidate, np.arange(len(self.lengths) + 1)).tolist())

    @cached_property
    def _padded(self) -> Floats:
        return np.pad(self.weights, ((0, 0), (0, 1))).ravel()

    @cached_property
    def _last_cells(self) -> Ints:
        return (self.concept + 1) * (self.weights.shape[1] + 1) - 1

    @cached_property
    def _cells(self) -> Ints:
        """For each mention, its place in `_padded` when nothing is chosen: a candidate may repeat a concept."""
        keys = self.candidate * len(self.weights) + self.concept
        order = np.argsort(keys, kind="stable")
        earlier = np.empty_like(keys)
        earlier[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
        return self.concept * (self.weights.shape[1] + 1) + earlier


def solve(problem: Problem) -> list[int]:
    best = _filled(problem, [], ())
    value, tried = problem.value(best), set[frozenset[int]]()
    while len(tried) < _TRIALS:
        kept = next((rest for rest in _remainders(problem, best) if frozenset(rest) not in tried), None)
        if kept is None:
            break
        tried.add(frozenset(kept))
        trial = _filled(problem, kept, [each for each in best if each not in kept])
        if (reached := problem.value(trial)) > value + _NEGLIGIBLE:
            best, value = trial, reached
    return best


def _remainders(problem: Problem, chosen: Sequence[int]) -> Iterator[list[int]]:
    """The chosen candidates less one, then less two."""
    for size in (1, 2):
        for dropped in combinations(reversed(chosen), size):
            yield [each for each in chosen if each not in dropped]


def _filled(problem: Problem, start: Sequence[int], barred: Sequence[int]) -> list[int]:
    """Add the best value for its words, again and again; but end on the best value outright where that gives more."""
    chosen = list(start)
    room = problem.limit - int(problem.lengths[chosen].sum())
    free = np.ones(len(problem.lengths), np.bool_)
    for each in chosen:
        free &= ~problem.clashes(each)
    first = free.copy()
    first[list(barred)] = False
    gained, best, most = 0.0, list(chosen), 0.0
    while (allowed := first & free & (problem.lengths <= room)).any():
        gains = np.where(allowed, problem.gains(chosen), -np.inf)
        largest, densest = int(gains.argmax()), int((gains / problem.lengths).argmax())
        if gained + gains[largest] > most or not best:
            best, most = [*chosen, largest], gained + gains[largest]
        chosen.append(densest)
        gained += gains[densest]
        room -= int(problem.lengths[densest])
        free &= ~problem.clashes(densest)
        first = free
    return best
