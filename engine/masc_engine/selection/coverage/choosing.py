"""Choose the candidates: sound ones where they will do, and within the limit once they have been edited."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from masc_engine.anaphora.editor import Edited
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.coverage.scoring import Scoring
from masc_engine.selection.coverage.search import Problem, filled, solve
from masc_engine.selection.greedy import FULL
from masc_engine.selection.pool import Pool
from masc_engine.text.arrays import Ints

_ROUNDS = 8
_SLACK = 0.02  # of the limit, which is not worth another round

Edit = Callable[[Sequence[int]], Mapping[int, Edited]]


class Selection(NamedTuple):
    chosen: list[int]
    objections: Mapping[int, str]  # to the candidates that were chosen in an earlier round


def choose(scoring: Scoring, edit: Edit, dates_wanted: Callable[[Sequence[Candidate]], int]) -> Selection:
    """Only a whole draft shows how long a sentence is with its people named, and whether it is clear in its place.

    So the draft is edited, and the choice is made again with what that has shown. The first draft also shows how many
    words to keep free for dates.
    """
    problem, chosen, objections = scoring.problem, list[int](), dict[int, str]()
    best: list[int] | None = None
    least = np.inf  # the faults of the best draft that fits
    for number in range(_ROUNDS):
        flaws = scoring.flaws + np.isin(np.arange(len(problem.lengths)), list(objections))
        chosen = _best(scoring, problem, flaws, chosen)
        edited = edit(chosen)
        found = {at: each.objection for at, each in edited.items() if each.objection}
        lengths = problem.lengths.copy()
        lengths[list(edited)] = [each.candidate.length for each in edited.values()]
        if not number and len(chosen) > 1:
            reserved = max(0, dates_wanted([each.candidate for each in edited.values()]))
            problem = replace(problem, limit=problem.limit - reserved)
        spare = problem.limit - lengths[chosen].sum()
        is_news = not found.keys() <= objections.keys()
        if spare >= 0:
            faults = len(found) + len(chosen) * (not replace(problem, lengths=lengths).is_full(chosen, FULL))
            settled = least == 0 or spare <= _SLACK * problem.limit or (lengths == problem.lengths).all()
            if faults <= least:
                best, least = chosen, faults
            if settled and not is_news:
                break
        objections |= {alike: why for at, why in found.items() for alike in _leaning_alike(scoring.pool, at)}
        problem = replace(problem, lengths=lengths)
    return Selection(_shortened(scoring.problem, chosen, edit) if best is None else best, objections)


def _best(scoring: Scoring, problem: Problem, flaws: Ints, start: Sequence[int]) -> list[int]:
    """Each lapse is allowed only while the summary is still too short without it."""
    sound, usable = flaws == 0, ~scoring.spoilt
    new = usable & ~scoring.stale
    chosen = solve(problem, sound & new, start)
    wary = replace(problem, bonuses=problem.bonuses - scoring.costs.flaw * scoring.usual_worth * flaws)
    pool = scoring.pool
    fit = new & np.array([not each.faults_of("unfit") for each in pool.candidates], np.bool_)
    if pool.topic.length >= FULL * problem.limit:
        lapses = [(wary, fit & (flaws <= 1)), (wary, fit), (replace(wary, clashes=scoring.same_words), new)]
    else:  # it cannot be filled anyway, so a sentence is let off only where it loses no context
        first = np.array([not each.sentence.position for each in pool.candidates], np.bool_)
        lapses = [(wary, fit & (first | (len(pool.topic.documents) == 1)))]
    for relaxed, allowed in lapses:
        if not problem.is_full(chosen, FULL):
            chosen = filled(relaxed, allowed, chosen, FULL)
    return chosen or solve(wary, usable & sound, start) or filled(wary, usable, chosen, FULL)


def _leaning_alike(pool: Pool, candidate: int) -> list[int]:
    """The candidate, and the other forms of its sentence that count on the same things' having been brought up."""
    known = pool.candidates[candidate].presupposed
    family = np.flatnonzero(pool.families == pool.families[candidate]).tolist()
    return [at for at in family if at == candidate or (known and known <= pool.candidates[at].presupposed)]


def _shortened(problem: Problem, chosen: list[int], edit: Edit) -> list[int]:
    """Without its shortest sentences, until it fits."""
    while sum(each.candidate.length for each in edit(chosen).values()) > problem.limit:
        chosen = sorted(chosen, key=problem.lengths.__getitem__)[1:]
    return chosen
