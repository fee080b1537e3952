"""How `compress` weighs the words that a candidate saves against the risk of its cuts.

Of "The bridge, which opened in 1937, carries six lanes", the relative clause is four words in nine at a risk of 0.05,
which pays. "Six" is one word in nine at a risk of 0.3, which does not. A candidate whose risk is past the limits is
unsafe, and is ranked below all the others.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from masc_dsl.editing.cuts import Cut
from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.rules.shipped import is_shipped
from masc_dsl.trees.word_sets import WordSet
from masc_engine.compression.combining import effective
from masc_engine.compression.ranker import WordScores
from masc_engine.compression.risk.assessing import RiskAssessor
from masc_engine.runtime.batch import Draft
from masc_engine.runtime.candidates import Candidate, Risk

_GENERAL_SETS = ("prose", "brief")  # their rules offer cuts for any text, and leave the choice to the risk
_UNSAFE = 10_000.0  # is taken from an unsafe candidate's score; far more than any two merits differ by


@dataclass(frozen=True)
class Caution:
    # Where the risk alone chooses
    low_risk: float = 0.14  # the most that the cuts of the general rules may come to
    price: float = 0.8  # the risk that it would be worth to save all of a sentence's words
    # Where a ratio or the user's own ranker says how much is to go
    misleading: float = 0.06  # the most of each that those cuts may come to
    broken: float = 0.08
    aversion: float = 1.0  # what a sure fault costs, where the ranker's best score is 1
    # A rule that the user chose is taken at its word, unless its cut is likelier faulty than sound.
    benefit_of_doubt: float = 0.5


USUAL_CAUTION = Caution()


@dataclass(frozen=True)
class Trust:
    """What the user has chosen, and so is not held to the limits on risk."""

    rules: Collection[str]  # those of the user's own files, and of a shipped set that has one purpose
    required: Collection[str]
    ranker: bool  # whether it is the user's own

    @classmethod
    def of(cls, rules: RuleSet, own_ranker: bool) -> "Trust":
        trims = rules.of_kind("trim", "mcr")
        chosen = {rule.name for rule in trims if not _is_general(rule)}
        return cls(chosen, {rule.name for rule in trims if rule.required}, own_ranker)

    def vouches_for(self, cut: Cut) -> bool:
        """Whether the author has said that this edit is right, whatever it looks like."""
        return cut.rule in self.required or bool(cut.despite or cut.writing)


class CautiousScores(WordScores):
    """Scores the drafts of one sentence by their length and their risk."""

    def __init__(
        self, assessor: RiskAssessor, chances: Sequence[float], ratio: float | None, trust: Trust, caution: Caution
    ) -> None:
        super().__init__(assessor.sentence.outline, chances, ratio)
        self._assessor, self._trust, self._caution = assessor, trust, caution
        self._words = len(assessor.sentence.outline.content) or 1
        self._follows_ranker = bool(ratio) or trust.ranker

    def loss(self, cut: Cut) -> float:
        """In words that a person would keep."""
        if cut.rule in self._trust.rules:
            return self._doubt(cut) * self._words
        risk = self._assessor.of_words(cut.dropped)
        return (self._cost(risk) + _UNSAFE * (not self._is_low(risk))) * self._words

    def rate(self, draft: Draft) -> float:
        cuts = effective(draft.cuts)
        general = [cut for cut in cuts if cut.rule not in self._trust.rules]
        doubts = [self._doubt(cut) for cut in cuts if cut.rule in self._trust.rules]
        risk = self._assessor.of_cuts(general)
        if self._follows_ranker:
            cost = self._cost(risk) + self._caution.aversion * sum(doubt for doubt in doubts if doubt > 0)
            merit = self.fit(draft.shown, draft.length) - cost
        else:
            saved = len(WordSet.union(cut.dropped for cut in general)) / self._words
            merit = saved - self._cost(risk) - sum(doubts)
        if doubts and not self.target:
            merit += 1  # who tries a rule sees it act
        return merit if self._is_low(risk) else merit - _UNSAFE

    def _cost(self, risk: Risk) -> float:
        """Within the limits, the user's own ranker has the last word."""
        if self._trust.ranker:
            return 0.0
        return risk.total * (self._caution.aversion if self.target else 1 / self._caution.price)

    def _is_low(self, risk: Risk) -> bool:
        if self._follows_ranker:
            return risk.misleading <= self._caution.misleading and risk.broken <= self._caution.broken
        return risk.total <= self._caution.low_risk

    def _doubt(self, cut: Cut) -> float:
        """Below zero for a chosen rule's cut that should be made."""
        risk = 0.0 if self._trust.vouches_for(cut) else self._assessor.of_words(cut.dropped).total
        return risk - self._caution.benefit_of_doubt


def is_safe(candidate: Candidate) -> bool:
    return candidate.score > -_UNSAFE / 2


def _is_general(rule: Rule) -> bool:
    return is_shipped(rule.place.file) and Path(rule.place.file).stem in _GENERAL_SETS
