"""Budgeted maximum coverage: a greedy start, then local search.

The search stops after a fixed amount of work, never on the clock, so the same problem has the same answer anywhere.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from masc_engine.text.arrays import Flags, Floats, Ints, total

_TRIALS, _LATER_TRIALS = 50, 15  # of taking sentences out and filling the room again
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
    most: int = sys.maxsize  # candidates

    def is_full(self, chosen: Sequence[int], share: float) -> bool:
        """Whether a share of the limit is used, or no further candidate may be taken."""
        return len(chosen) >= self.most or bool(self.lengths[list(chosen)].sum() >= share * self.limit)

    def gains(self, chosen: Sequence[int]) -> Floats:
        """What each candidate would add to the chosen ones."""
        return total(self.candidate, self.worths(chosen), len(self.lengths)) + self.bonuses

    def worths(self, chosen: Sequence[int]) -> Floats:
        """What each mention would add to the chosen candidates."""
        worths: Floats = self._padded[np.minimum(self._cells + self._used(chosen)[self.concept], self._last_cells)]
        return worths

    def value(self, chosen: Sequence[int]) -> float:
        used = self._used(chosen)
        concepts = used.nonzero()[0]
        is_mentioned = np.arange(self.weights.shape[1]) < used[concepts, None]
        return float(self.weights[concepts][is_mentioned].sum() + self.bonuses[chosen].sum())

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
        last: Ints = (self.concept + 1) * (self.weights.shape[1] + 1) - 1
        return last

    @cached_property
    def _cells(self) -> Ints:
        """For each mention, its place in `_padded` when nothing is chosen: a candidate may repeat a concept."""
        keys = self.candidate * len(self.weights) + self.concept
        order = np.argsort(keys, kind="stable")
        earlier = np.empty_like(keys)
        earlier[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
        cells: Ints = self.concept * (self.weights.shape[1] + 1) + earlier
        return cells


def solve(problem: Problem, allowed: Flags, start: Sequence[int] = ()) -> list[int]:
    """`start` is an earlier answer, to be improved on; it may have grown too long."""
    start = [each for each in start if allowed[each]]
    if problem.lengths[start].sum() <= problem.limit:
        best = _refilled(problem, allowed, start, ())
    else:
        trials = (_refilled(problem, allowed, _fitting(problem, rest), ()) for rest in _remainders(start, 1))
        best = max(trials, key=problem.value)
    value, tried = problem.value(best), set[frozenset[int]]()
    while len(tried) < (_LATER_TRIALS if start else _TRIALS):
        kept = next((rest for rest in _remainders(best, 1, 2) if frozenset(rest) not in tried), None)
        if kept is None:
            break
        tried.add(frozenset(kept))
        trial = _refilled(problem, allowed, kept, [each for each in best if each not in kept])
        if (reached := problem.value(trial)) > value + _NEGLIGIBLE:
            best, value = trial, reached
    return best


def filled(problem: Problem, allowed: Flags, start: Sequence[int], share: float) -> list[int]:
    """Add the best value for its words, whatever that is, until a share of the limit is used."""
    chosen = list(start)
    while not problem.is_full(chosen, share) and (free := _free(problem, allowed, chosen)).any():
        chosen.append(int(np.where(free, problem.gains(chosen) / problem.lengths, -np.inf).argmax()))
    return chosen


def _remainders(chosen: Sequence[int], *sizes: int) -> Iterator[list[int]]:
    for size in sizes:
        for dropped in combinations(reversed(chosen), size):
            yield [each for each in chosen if each not in dropped]


def _fitting(problem: Problem, chosen: list[int]) -> list[int]:
    return chosen[: np.cumsum(problem.lengths[chosen]).searchsorted(problem.limit, side="right")]


def _free(problem: Problem, allowed: Flags, chosen: list[int]) -> Flags:
    free: Flags = allowed & (problem.lengths <= problem.limit - problem.lengths[chosen].sum())
    for each in chosen:
        free &= ~problem.clashes(each)
    return free


def _refilled(problem: Problem, allowed: Flags, start: Sequence[int], dropped: Sequence[int]) -> list[int]:
    """Add the best value for its words, again and again; but end on the best value outright where that gives more.

    The first to be added is not one that has just been dropped, or the search would go round in a circle.
    """
    chosen, best, gained, most = list(start), list(start), 0.0, 0.0
    free = _free(problem, allowed, chosen)
    offered = free.copy()
    offered[list(dropped)] = False
    while offered.any() and len(chosen) < problem.most:
        gains = np.where(offered, problem.gains(chosen), -np.inf)
        largest, densest = int(gains.argmax()), int((gains / problem.lengths).argmax())
        if gained + gains[largest] > most:
            best, most = [*chosen, largest], gained + gains[largest]
        chosen.append(densest)
        gained += gains[densest]
        offered = free = (
            free & ~problem.clashes(densest) & (problem.lengths <= problem.limit - problem.lengths[chosen].sum())
        )
    return best
