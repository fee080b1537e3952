"""Choose the candidates: sound ones where they will do, and within the limit once they have been edited."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from masc_engine.selection.coverage.scoring import Scoring
from masc_engine.selection.coverage.search import Problem, filled, solve
from masc_engine.selection.greedy import FULL

_ROUNDS = 5
_SLACK = 0.02  # of the limit, which is not worth another round


def choose(scoring: Scoring, edited_lengths: Callable[[Sequence[int]], list[int]]) -> list[int]:
    """Naming a person in full lengthens a sentence, and only the finished order tells which: so choose again."""
    problem, chosen, best = scoring.problem, list[int](), None
    for _ in range(_ROUNDS):
        chosen = _best(scoring, problem, chosen)
        lengths = problem.lengths.copy()
        lengths[chosen] = edited_lengths(chosen)
        spare = problem.limit - lengths[chosen].sum()
        if spare >= 0:
            settled = best is not None or spare <= _SLACK * problem.limit or (lengths == problem.lengths).all()
            best = chosen
            if settled:
                break
        problem = replace(problem, lengths=lengths)
    return chosen if best is None else best


def _best(scoring: Scoring, problem: Problem, start: Sequence[int]) -> list[int]:
    """Each lapse is allowed only while the summary is still too short without it."""
    sound, new = scoring.flaws == 0, ~scoring.stale
    chosen = solve(problem, sound & new, start)
    lapses = (
        (problem, new & (scoring.flaws <= 1)),
        (replace(problem, clashes=scoring.repeats.same_words), new & sound),
        (replace(problem, clashes=scoring.repeats.same_words), new),
    )
    for relaxed, allowed in lapses:
        if problem.lengths[chosen].sum() < FULL * problem.limit:
            chosen = filled(relaxed, allowed, chosen, FULL)
    return chosen or solve(problem, ~new, start)
