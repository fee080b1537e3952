"""HMM Hedge as a compressor: decode each sentence within the guards, and finish the best paths like any trim."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from pathlib import Path

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.guards import protections
from masc_dsl.editing.outline import Outline
from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import Rule
from masc_dsl.trees.word_sets import WordSet
from masc_engine.compression.combining import combine, with_writings
from masc_engine.compression.hedge.decoding import Hypothesis, decode
from masc_engine.compression.hedge.models import LanguageModels
from masc_engine.compression.ranker import WordScores, target_length
from masc_engine.compression.risk.assessing import risk_assessors
from masc_engine.runtime.batch import MAX_WORDS, Batch, Draft
from masc_engine.runtime.candidates import Candidate
from masc_engine.runtime.finishing import finish

NAME = "hmm"  # of its cuts, where a trim's have the name of their rule
_PER_LENGTH = range(2, 6)  # paths that are kept, however few or many candidates are asked for
_SPARE = 2  # paths finished beyond those asked for, since mending can make two the same


@dataclass(frozen=True)
class Hedge:
    grammar: tuple[Rule, ...]  # the further guards that hold a sentence together where any word may go
    models: LanguageModels
    limit: int = 32  # candidates for each sentence, besides the untouched one
    ratio: float | None = None

    @classmethod
    def load(cls, limit: int, ratio: float | None, model: str | None) -> "Hedge":
        models = LanguageModels.read(Path(model)) if model else LanguageModels.shipped()
        return cls(load_rules("hedge").of_kind("guard"), models, limit, ratio)

    def candidates(self, batch: Batch) -> list[list[Candidate]]:
        """For each sentence, its distinct compressions, best first, the untouched sentence among them."""
        decoded = self._paths(batch)
        chosen = [(at, path) for at, paths in enumerate(decoded) for path in self._finalists(batch.outlines[at], paths)]
        drafts = self._drafts_of(batch, chosen)
        families: list[dict[str, Candidate]] = [{} for _ in batch.outlines]
        assessors = risk_assessors(batch)
        for (at, path), candidate in zip(chosen, finish(batch, drafts), strict=True):
            outline, family = batch.outlines[at], families[at]
            if (
                candidate
                and candidate.text not in family
                and (len(family) < self.limit or path.kept == outline.content)
            ):
                odds = exp((path.score - decoded[at][0].score) / len(outline.content))
                risk = assessors[at].of_cuts(candidate.cuts)
                family[candidate.text] = candidate.rated(odds, _features(outline, path, candidate), risk)
        return [
            list(family.values()) or [Candidate.untouched(sentence, outline.tree)]
            for family, sentence, outline in zip(families, batch.sentences, batch.outlines, strict=True)
        ]

    def drafts(self, batch: Batch, word_scores: Sequence[WordScores]) -> list[list[Draft]]:
        """For each sentence, paths of every length, drawn towards the words that its judge values."""
        decoded = self._paths(batch, word_scores)
        drafts: list[list[Draft]] = [[] for _ in decoded]
        for draft in self._drafts_of(batch, [(at, path) for at, paths in enumerate(decoded) for path in paths]):
            drafts[draft.sentence].append(draft)
        return drafts

    def _drafts_of(self, batch: Batch, paths: Sequence[tuple[int, Hypothesis]]) -> list[Draft]:
        """Required rules cut these like any other candidate."""
        rules = [rule for rule in batch.rules.of_kind("trim") if rule.required]
        offered, names = batch.cuts(rules), {rule.name for rule in rules}
        drafts = []
        for at, path in paths:
            ways = combine(path.kept, offered[at], names, batch.guards[at], len, 1)
            kept, outline = min(ways, key=len), batch.outlines[at]
            gaps = (Cut(NAME, gap, min(outline.depths[word] for word in gap)) for gap in _gaps(outline, path.kept))
            draft = Draft(at, kept, (*gaps, *ways[kept]))
            drafts.append(with_writings(batch, [draft], offered[at], names, 1)[-1])
        return drafts

    def _paths(self, batch: Batch, word_scores: Sequence[WordScores] = ()) -> list[list[Hypothesis]]:
        """For each sentence, the best paths of each length that the guards allow, best first."""
        demands = [list(guards.demands) for guards in batch.guards]
        replaced = {rule.key for rule in batch.rules.rules}
        for guard in (guard for guard in self.grammar if guard.key not in replaced):
            for at, match, outline in batch.matches(guard):
                demands[at] += protections(guard, match, outline)
        best = min(max(self.limit // 8, _PER_LENGTH[0]), _PER_LENGTH[-1])
        return [
            decode(outline, demands[at], self.models, best, word_scores[at].worth if word_scores else None)
            if len(outline.tree.words) <= MAX_WORDS
            else []
            for at, outline in enumerate(batch.outlines)
        ]

    def _finalists(self, outline: Outline, paths: list[Hypothesis]) -> list[Hypothesis]:
        if self.ratio:
            target = target_length(len(outline.content), self.ratio)
            paths = sorted(paths, key=lambda path: (len(path.kept) > target, abs(len(path.kept) - target)))
        cut = self.limit + _SPARE
        return paths[:cut] + [path for path in paths[cut:] if path.kept == outline.content]


def _gaps(outline: Outline, kept: WordSet) -> list[WordSet]:
    """Each run of dropped words, whatever punctuation lies among them."""
    stretches = (WordSet.span(first, stop) & outline.content for first, stop in (outline.whole - kept).runs())
    return [stretch for stretch in stretches if stretch]


def _features(outline: Outline, path: Hypothesis, candidate: Candidate) -> dict[str, float]:
    inner = [gap for gap in _gaps(outline, path.kept) if path.kept.first < gap.first < path.kept.last]
    return {
        "length": candidate.length,
        "hmm:probability": path.probability / len(outline.content),
        "hmm:clumps": len(inner) + 1,
        "hmm:gaps": sum(len(gap) for gap in inner),
    }
