"""The rule-driven compressor: match the rules, combine or chain their cuts, and rank what comes out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from masc_dsl.editing.cuts import Cut
from masc_dsl.rules.model import RuleSet
from masc_engine.compression.caution import Caution, CautiousScores, Trust
from masc_engine.compression.combining import combine, effective, with_writings
from masc_engine.compression.ranker import Ranker, WordScores
from masc_engine.compression.risk.assessing import RiskAssessor, doubt_parses, risk_assessors
from masc_engine.compression.risk.model import RiskModel
from masc_engine.compression.strategies import StrategyRun
from masc_engine.parsing.parser import Parser
from masc_engine.parsing.startup import collector_paused
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.candidates import Candidate
from masc_engine.runtime.finishing import finish

MAX_CANDIDATES = 1000  # for one sentence
MIN_WORDS = 5  # without a ratio, a strategy runs until the sentence is this short
_MIN_WIDTH = 24  # combinations that the search holds, however few are asked for
_SPARE = 2  # drafts finished beyond those asked for, since mending can make two the same


@dataclass
class UnassessedFamily:
    """The candidates of one sentence, best first, before their risks are worked out."""

    assessor: RiskAssessor
    candidates: list[Candidate] = field(default_factory=list)
    cuts: dict[str, tuple[Cut, ...]] = field(default_factory=dict)  # by a candidate's text, without its repairs

    def assessed(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        return [
            replace(each, risk=self.assessor.of_cuts(cuts)) if (cuts := self.cuts.get(each.text)) else each
            for each in candidates
        ]


@dataclass(frozen=True)
class Trimmer:
    limit: int = 32  # candidates for each sentence, besides the untouched one
    ratio: float | None = None
    ranker: Ranker | None = None
    caution: Caution | None = None  # without it, the ranker alone orders the candidates
    risk_model: RiskModel | None = None
    given_trees: frozenset[int] = frozenset()  # the sentences that the parser did not parse, and is not to doubt

    @classmethod
    def load(cls, limit: int, ratio: float | None, model: str | None) -> "Trimmer":
        return cls(limit, ratio, Ranker.read(Path(model)) if model else None)

    @collector_paused()
    def candidates(self, batch: Batch) -> list[list[Candidate]]:
        """For each sentence, its distinct compressions, best first. One has no cut that is not required."""
        return [family.assessed(family.candidates) for family in self.families(batch)]

    @collector_paused()
    def families(self, batch: Batch) -> list[UnassessedFamily]:
        """The candidates without their risks, for a caller that needs only a few of those."""
        assessors = risk_assessors(batch, self.ranker, self.risk_model)
        word_scores = self._word_scores(batch, assessors)
        found = self.drafts(batch, word_scores)
        if self.chooses_by_risk(batch.rules):
            self._doubt_the_best(batch.parser, found, word_scores, assessors)
        drafts = [
            draft for scores, own in zip(word_scores, found, strict=True) for draft in self._finalists(scores, own)
        ]
        families = [UnassessedFamily(assessor) for assessor in assessors]
        for draft, candidate in zip(drafts, finish(batch, drafts), strict=True):
            family = families[draft.sentence]
            if candidate and candidate.text not in family.cuts:
                score = word_scores[draft.sentence].rate(draft)
                family.cuts[candidate.text] = draft.cuts
                family.candidates.append(candidate.rated(score, _features(candidate)))
        for family, each in zip(families, batch, strict=True):
            family.candidates = self._within_limit(family.candidates) or [Candidate.untouched(each.sentence, each.tree)]
        return families

    def drafts(self, batch: Batch, word_scores: Sequence[WordScores]) -> list[list[Draft]]:
        rules = batch.rules.of_kind("trim", "mcr")
        required = {rule.name for rule in rules if rule.required}
        free = [rule for rule in rules if rule.required or not batch.rules.strategies]
        width = max(_MIN_WIDTH, 2 * min(self.limit, MAX_CANDIDATES))
        drafts = []
        for at, offered in enumerate(batch.cuts(free)):
            content, scores = batch.outlines[at].content, word_scores[at]
            ways = combine(content, offered, required, batch.guards[at], scores.worth, width, scores.loss)
            drafts.append(with_writings(batch, [Draft(at, *way) for way in ways.items()], offered, required, width))
        if batch.rules.strategies:
            fitting = [scores.target or MIN_WORDS for scores in word_scores]
            starts = [draft for own in drafts for draft in own]
            drafts = [[] for _ in word_scores]
            for draft in StrategyRun(batch, fitting).outputs(batch.rules.strategies[-1].steps, starts):
                drafts[draft.sentence].append(draft)
        return drafts

    def chooses_by_risk(self, rules: RuleSet) -> bool:
        """A strategy sets its own order of cuts, so the risk does not choose among them."""
        return self.caution is not None and not rules.strategies

    def _word_scores(self, batch: Batch, assessors: Sequence[RiskAssessor]) -> Sequence[WordScores]:
        ranker = self.ranker or Ranker.shipped()
        chances = (
            ranker.word_chances(batch.outlines, self.ratio) if self.ratio else [each.chances for each in assessors]
        )
        pairs = zip(assessors, chances, strict=True)
        if not self.caution or not self.chooses_by_risk(batch.rules):
            return [WordScores(assessor.sentence.outline, own, self.ratio) for assessor, own in pairs]
        trust = Trust.of(batch.rules, own_ranker=self.ranker is not None)
        return [CautiousScores(assessor, own, self.ratio, trust, self.caution) for assessor, own in pairs]

    def _doubt_the_best(
        self,
        parser: Parser,
        drafts: Sequence[Sequence[Draft]],
        scores: Sequence[WordScores],
        assessors: Sequence[RiskAssessor],
    ) -> None:
        """Parses again after each cut of each best draft. That may make another the best, which then has its turn."""
        waiting = [at for at in range(len(drafts)) if at not in self.given_trees]
        while cuts := [
            (at, cut.dropped)
            for at in waiting
            for cut in effective(max(drafts[at], key=scores[at].rate).cuts)
            if not cut.writing and not assessors[at].is_reparsed(cut.dropped)
        ]:
            doubt_parses(parser, [(assessors[at], dropped) for at, dropped in cuts])
            waiting = list(dict.fromkeys(at for at, _ in cuts))

    def _finalists(self, scores: WordScores, drafts: list[Draft]) -> list[Draft]:
        longest = max(drafts, key=lambda draft: (len(draft.kept), -len(draft.cuts)))
        # A replacement keeps the score of the words that it replaces, so among equals the most edited is the best.
        ranked = sorted(drafts, key=lambda draft: (-scores.rate(draft), -len(draft.outcome[1])))
        best = ranked[: min(self.limit, MAX_CANDIDATES) + _SPARE]
        return [draft._replace(cuts=effective(draft.cuts)) for draft in best + [longest] * (longest not in best)]

    def _within_limit(self, family: list[Candidate]) -> list[Candidate]:
        longest = max(family, key=lambda candidate: (len(candidate.kept), -len(candidate.cuts)), default=None)
        return [candidate for at, candidate in enumerate(family) if at < self.limit or candidate is longest]


def _features(candidate: Candidate) -> dict[str, float]:
    """Trimmer's: how often each rule applied, and how deep."""
    features: dict[str, float] = {"length": candidate.length}
    for cut in candidate.cuts:
        features[f"{cut.rule}:count"] = features.get(f"{cut.rule}:count", 0) + 1
        features[f"{cut.rule}:depth"] = features.get(f"{cut.rule}:depth", 0) + cut.depth
    return features
