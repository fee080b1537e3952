"""The rule-driven compressor: match the rules, combine or chain their cuts, and rank what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.compression.combining import combine, effective
from masc_engine.compression.finishing import finish
from masc_engine.compression.ranker import Judge, Ranker
from masc_engine.compression.strategies import StrategyRun
from masc_engine.corpus.documents import Sentence
from masc_engine.parsing.parser import Parser
from masc_engine.parsing.startup import collector_paused
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.candidates import Candidate

MAX_CANDIDATES = 1000  # for one sentence
MIN_WORDS = 5  # without a ratio, a strategy runs until the sentence is this short
_MIN_WIDTH = 24  # combinations that the search holds, however few are asked for
_SPARE = 2  # drafts finished beyond those asked for, since mending can make two the same


@dataclass(frozen=True)
class Trimmer:
    rules: RuleSet
    limit: int = 32  # candidates for each sentence, besides the untouched one
    ratio: float | None = None
    parser: Parser = Parser()  # for what the rules need and the trees lack
    ranker: Ranker | None = None

    @classmethod
    def load(cls, rules: RuleSet, limit: int, ratio: float | None, parser: Parser, model: str | None) -> "Trimmer":
        return cls(rules, limit, ratio, parser, Ranker.read(Path(model)) if model else None)

    def candidates(self, sentences: Sequence[Sentence], trees: Sequence[Tree]) -> list[list[Candidate]]:
        """For each sentence, its distinct compressions, best first. One has no cut that is not required."""
        return self.trim(Batch(self.rules, trees, self.parser), sentences)

    @collector_paused()
    def trim(self, batch: Batch, sentences: Sequence[Sentence]) -> list[list[Candidate]]:
        judges = (self.ranker or Ranker.shipped()).judges(batch.outlines, self.ratio)
        drafts = [
            draft
            for judge, own in zip(judges, self.drafts(batch, judges), strict=True)
            for draft in self._finalists(judge, own)
        ]
        families: list[dict[str, Candidate]] = [{} for _ in sentences]
        for draft, candidate in zip(drafts, finish(batch, sentences, drafts), strict=True):
            if candidate and candidate.text not in families[draft.sentence]:
                rated = candidate.rated(judges[draft.sentence].score(draft.kept), _features(candidate))
                families[draft.sentence][candidate.text] = rated
        return [
            self._within_limit(list(family.values())) or [Candidate.untouched(sentence, outline.tree)]
            for family, sentence, outline in zip(families, sentences, batch.outlines, strict=True)
        ]

    def drafts(self, batch: Batch, judges: Sequence[Judge]) -> list[list[Draft]]:
        rules = self.rules.of_kind("trim", "mcr")
        required = {rule.name for rule in rules if rule.required}
        free = [rule for rule in rules if rule.required or not self.rules.strategies]
        width = max(_MIN_WIDTH, 2 * min(self.limit, MAX_CANDIDATES))
        drafts = [
            [
                Draft(at, kept, made)
                for kept, (_, made) in combine(
                    batch.outlines[at].content, offered, required, batch.guards[at], judges[at].worth, width
                ).items()
            ]
            for at, offered in enumerate(batch.cuts(free))
        ]
        if self.rules.strategies:
            fitting = [judge.target or MIN_WORDS for judge in judges]
            starts = [draft for own in drafts for draft in own]
            drafts = [[] for _ in judges]
            for draft in StrategyRun(batch, fitting).outputs(self.rules.strategies[-1].steps, starts):
                drafts[draft.sentence].append(draft)
        return drafts

    def _finalists(self, judge: Judge, drafts: list[Draft]) -> list[Draft]:
        longest = max(drafts, key=lambda draft: draft.kept.bit_count())
        best = sorted(drafts, key=lambda draft: -judge.score(draft.kept))[: min(self.limit, MAX_CANDIDATES) + _SPARE]
        return [draft._replace(cuts=effective(draft.cuts)) for draft in best + [longest] * (longest not in best)]

    def _within_limit(self, family: list[Candidate]) -> list[Candidate]:
        longest = max(family, key=lambda candidate: candidate.kept.bit_count(), default=None)
        return [candidate for at, candidate in enumerate(family) if at < self.limit or candidate is longest]


def _features(candidate: Candidate) -> dict[str, float]:
    """Trimmer's: how often each rule applied, and how deep."""
    features: dict[str, float] = {"length": candidate.length}
    for rule, _, depth, _ in candidate.cuts:
        features[f"{rule}:count"] = features.get(f"{rule}:count", 0) + 1
        features[f"{rule}:depth"] = features.get(f"{rule}:depth", 0) + depth
    return features
