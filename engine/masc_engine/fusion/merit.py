"""How good a pruning of one basis is, as the sentence for what a theme shares. All bases are rated on one scale."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from math import log
from statistics import fmean

from masc_dsl.trees.word_sets import WordSet
from masc_engine.fusion.intersection import Intersection
from masc_engine.runtime.candidates import NO_RISK, Risk

# Fitted on the training part of PyrFus by `benchmarks/fusion.py weights`.
# "strays", "pronoun", "unnamed" and "linking" are set.
WEIGHTS: Mapping[str, float] = {
    "precision": 5.8,  # the share of its content that the others have
    "recall": 10.3,  # what it has of that, against the richest basis
    "unshared": -1.5,  # its content words that they lack
    "strays": -2.0,  # those again, where a verb is confirmed and so little that is shared goes unseen
    "phrasing": 3.3,  # the share of its word pairs that they have too
    "basis length": -10.3,  # as a logarithm: a short sentence has less to go wrong
    "gaps": -2.1,  # cuts from its middle
    "pronoun": -5.0,  # as its subject
    "unnamed": -4.0,  # a pronoun or description, where another sentence has the name
    "linking": -2.0,  # a word that ties it to a sentence that the reader will not see
    "risk": -3.6,  # of its cuts
}


def richest_of(theme: Sequence[Intersection]) -> float:
    """The most that any basis shares."""
    return max((sum(each.backing[at] for at in each.basis.content) for each in theme), default=0)


def harm_of(risk: Risk) -> float:
    """Fusion means to drop content, so a lost point does not count."""
    return risk.broken + risk.misleading


class Merit:
    """For one basis."""

    def __init__(self, found: Intersection, richest: float) -> None:
        self._found, self._basis, self._richest = found, found.basis, richest

    def features(self, kept: WordSet, risk: Risk) -> dict[str, float]:
        basis, backing = self._basis, self._found.backing
        kept &= basis.outline.content
        content = (kept & basis.content) or kept
        shared = sum(backing[at] for at in content)
        described = len(content & self._found.descriptions)
        pairs = list(pairwise(basis.keys[at] for at in kept))
        return {
            "precision": shared / (len(content) - described or 1),
            "recall": shared / (self._richest + 0.5),
            "unshared": len(content) - described - shared,
            "strays": (len(content) - described - shared) * bool(self._found.confirmed & basis.classes.predicate),
            "phrasing": fmean(sum(pair in own for pair in pairs) for own in self._their_pairs) / (len(pairs) or 1),
            "basis length": log(len(basis.outline.content) or 1),
            "gaps": sum(bool(basis.outline.content.after(a).before(b)) for a, b in pairwise(kept)),
            "pronoun": bool(kept & basis.classes.pronoun_subject),
            "unnamed": bool(kept & self._found.unnamed),
            "linking": bool(kept & basis.classes.linking),
            "risk": harm_of(risk),
        }

    def of(self, kept: WordSet, risk: Risk = NO_RISK) -> float:
        return sum(WEIGHTS[name] * value for name, value in self.features(kept, risk).items())

    @cached_property
    def _their_pairs(self) -> list[set[tuple[str, str]]]:
        others = [each.right for each in self._found.comparisons] or [self._basis]
        return [set(pairwise(each.keys[at] for at in each.outline.content)) for each in others]
