"""Why each sentence was chosen, and why its strongest rivals were not."""

from collections.abc import Iterator, Sequence

import numpy as np

from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.choices import Choice, Rival
from masc_engine.selection.coverage.choosing import Selection
from masc_engine.selection.coverage.scoring import Scoring
from masc_engine.text.arrays import Floats

_CONCEPTS, _RIVALS, _FLAWS = 4, 2, 2
_UNEXPLAINED = "it does not read well by itself"


def explained(scoring: Scoring, selection: Selection) -> list[Choice]:
    """A candidate's score is what it adds to all the other chosen ones."""
    candidates, (chosen, objections), choices = scoring.pool.candidates, selection, []
    for winner in chosen:
        others = [each for each in chosen if each != winner]
        gains = scoring.problem.gains(others)
        rivals = tuple(
            Rival(
                candidates[at],
                float(gains[at]),
                objections.get(at) or _why_not(scoring, gains, at, winner, others),
                _shares(scoring, gains, at),
            )
            for at in _rivals(scoring, gains, winner, chosen)
        )
        why = _why(scoring, winner, others)
        choices.append(Choice(candidates[winner], float(gains[winner]), why, _shares(scoring, gains, winner), rivals))
    return choices


def _shares(scoring: Scoring, gains: Floats, at: int) -> dict[str, float]:
    parts = {name: float(values[at]) for name, values in scoring.shares.items() if values[at]}
    return {"concepts": float(gains[at]) - sum(parts.values()), **parts}


def _why(scoring: Scoring, winner: int, others: Sequence[int]) -> str:
    index, mentions = scoring.pool.topic.index, scoring.problem.mentions(winner)
    concepts, pairs = scoring.problem.concept[mentions], scoring.concepts.pairs
    worths = scoring.problem.worths(others)[mentions][concepts < len(pairs)]
    pairs = pairs[concepts[concepts < len(pairs)]]
    informative = index.is_content[index.left[pairs]] & index.is_content[index.right[pairs]]
    ranked = np.argsort(-worths, kind="stable")
    best = list(filter(index.is_whole, pairs[ranked[informative[ranked]]].tolist())) or pairs[ranked[:1]].tolist()
    named = ", ".join(f"“{index.spell(pair)}”" for pair in list(dict.fromkeys(best))[:_CONCEPTS])
    why = f"it adds {named}" if named else "it is all that there is"
    flaws = _flaws(scoring.pool.candidates[winner])
    return f"{why}; it was taken for want of a better sentence, although {flaws}" if flaws else why


def _flaws(candidate: Candidate) -> str:
    """As clauses, from the explanations of the patterns that found them."""
    gravest = [each for each in candidate.faults if each.kind == "misleading"]
    reasons = (each.reason or _UNEXPLAINED for each in gravest or candidate.faults if gravest or each.kind == "flaw")
    return ", and ".join(list(dict.fromkeys(map(_as_clause, reasons)))[:_FLAWS])


def _as_clause(sentence: str) -> str:
    return (sentence if sentence[1:2].isupper() else sentence[0].lower() + sentence[1:]).removesuffix(".")


def _rivals(scoring: Scoring, gains: Floats, winner: int, chosen: Sequence[int]) -> Iterator[int]:
    """The best of each of the strongest families that resemble this winner more than any other."""
    pool, overlap = scoring.pool, scoring.pool.repeats.overlap
    near = overlap(winner) >= np.max([overlap(each) for each in chosen], axis=0)
    near[list(chosen)] = False
    strength = np.where(near, gains / np.sqrt(pool.lengths), -np.inf)
    for _ in range(_RIVALS):
        if np.isfinite(strength[best := int(strength.argmax())]):
            yield best
        strength[pool.families == pool.families[best]] = -np.inf


def _why_not(scoring: Scoring, gains: Floats, rival: int, winner: int, others: Sequence[int]) -> str:
    pool = scoring.pool
    if flaws := _flaws(pool.candidates[rival]):
        return flaws
    if scoring.stale[rival]:
        return "the reader has read it already"
    if any(scoring.same_fact(each)[rival] for each in others):
        return "it repeats another sentence of the summary"
    extra, is_better = int(pool.lengths[rival] - pool.lengths[winner]), gains[rival] > gains[winner]
    if pool.lengths[rival] > pool.topic.words - pool.lengths[list(others)].sum():
        if is_better and extra > 0:
            return f"it scores higher, but needs {extra} more word{'s' * (extra > 1)}, for which there is no room"
        return "what it adds is not worth the further words"
    if is_better:
        if extra > 0:
            return "it scores higher, but its further words are needed for names and dates"
        return "it scores higher here, but the best whole summary that the search found does not have it"
    if pool.families[rival] == pool.families[winner]:
        return "this form of the same sentence adds less"
    return "it says much the same, and adds less" if scoring.same_fact(winner)[rival] else "it adds less"
