"""How `compress` weighs the words that a candidate saves against the risk of its cuts.

Of "The bridge, which opened in 1937, carries six lanes", the relative clause is four ninths at a risk of 0.05, which
pays. "Six" is one ninth at a risk of 0.3, which does not. A candidate that is not `safe` is ranked below all that are.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.outline import Outline
from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.rules.shipped import is_shipped
from masc_engine.compression.combining import effective
from masc_engine.compression.ranker import WordScores
from masc_engine.compression.risk.assessing import RiskAssessor
from masc_engine.runtime.batch import Draft
from masc_engine.runtime.candidates import Candidate, Risk

_GENERAL_SETS = ("prose", "brief")  # their rules offer cuts for any text, and leave the choice to the risk
_UNSAFE = 10.0  # is taken from an unsafe candidate's score; more than any two scores differ by


@dataclass(frozen=True)
class Caution:
    # Without a ratio
    low_risk: float = 0.12  # the most that the cuts of the general rules may come to
    price: float = 0.3  # the risk that it would be worth to save all of a sentence's words
    # With one
    misleading: float = 0.1  # the most of each that they may come to
    broken: float = 0.15
    aversion: float = 1.0  # what a sure fault costs, where the words that a person would keep are worth 1
    # A rule that the user chose is taken at its word, unless its cut is likelier faulty than sound.
    benefit_of_doubt: float = 0.5


@dataclass(frozen=True)
class Trust:
    """The names of a rule set's trims, by how far each is trusted."""

    chosen: Collection[str]  # those of the user's own files, and of a shipped set that has one purpose
    required: Collection[str]

    @classmethod
    def of(cls, rules: RuleSet) -> "Trust":
        trims = rules.of_kind("trim", "mcr")
        chosen = {rule.name for rule in trims if not _is_general(rule)}
        return cls(chosen, {rule.name for rule in trims if rule.required})

    def vouches_for(self, cut: Cut) -> bool:
        """Whether the author has said that this edit is right, whatever it looks like."""
        return cut.rule in self.required or (cut.rule in self.chosen and bool(cut.despite or cut.writing))


class CautiousScores(WordScores):
    """Scores the drafts of one sentence by their length and their risk."""

    def __init__(
        self,
        outline: Outline,
        chances: Sequence[float],
        ratio: float | None,
        assessor: RiskAssessor,
        trust: Trust,
        caution: Caution,
    ) -> None:
        super().__init__(outline, chances, ratio)
        self._words, self._assessor, self._trust, self._caution = len(outline.content) or 1, assessor, trust, caution

    def loss(self, cut: Cut) -> float:
        """In words that a person would keep."""
        if cut.rule in self._trust.chosen:
            return self._doubt(cut) * self._words
        risk = self._assessor.of_words(cut.dropped)
        return (self._caution.aversion * risk.total + _UNSAFE * (not self._is_low(risk))) * self._words

    def rate(self, draft: Draft) -> float:
        cuts = effective(draft.cuts)
        chosen = [cut for cut in cuts if cut.rule in self._trust.chosen]
        risk = self._general_risk(cuts)
        if self.target:
            doubt = sum(max(0.0, self._doubt(cut)) for cut in chosen)
            merit = max(-_UNSAFE / 3, self.fit(draft.shown, draft.length) - self._caution.aversion * risk.total - doubt)
        else:
            saved = len(self._general_words(draft, chosen)) / self._words
            merit = saved - risk.total / self._caution.price - sum(map(self._doubt, chosen))
            merit += bool(chosen)  # who tries a rule sees it act
        return merit if self._is_low(risk) else merit - _UNSAFE

    def _general_words(self, draft: Draft, chosen: Sequence[Cut]) -> set[int]:
        return {at for cut in draft.cuts if cut not in chosen for at in cut.dropped}

    def _general_risk(self, cuts: Sequence[Cut]) -> Risk:
        return self._assessor.of_cuts(cut for cut in cuts if cut.rule not in self._trust.chosen)

    def _is_low(self, risk: Risk) -> bool:
        if self.target:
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
