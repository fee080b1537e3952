"""HMM Hedge as a compressor: decode each sentence within the guards, and finish the best paths like any trim."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp
from pathlib import Path as FilePath

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.guards import protections
from masc_dsl.editing.outline import Outline, between, each_of, first_of, last_of, runs_of
from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.compression.combining import combine
from masc_engine.compression.finishing import finish
from masc_engine.compression.hedge.decoding import Path, decode
from masc_engine.compression.hedge.models import LanguageModels
from masc_engine.compression.ranker import Judge, target_length
from masc_engine.corpus.documents import Sentence
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import MAX_WORDS, Batch, Draft
from masc_engine.runtime.candidates import Candidate

NAME = "hmm"  # of its cuts, where a trim's have the name of their rule
_PER_LENGTH = range(2, 6)  # paths that are kept, however few or many candidates are asked for
_SPARE = 2  # paths finished beyond those asked for, since mending can make two the same


@dataclass(frozen=True)
class Hedge:
    rules: RuleSet
    grammar: tuple[Rule, ...]  # the further guards that hold a sentence together where any word may go
    models: LanguageModels
    limit: int = 32  # candidates for each sentence, besides the untouched one
    ratio: float | None = None
    parser: Parser = Parser()

    @classmethod
    def load(cls, rules: RuleSet, limit: int, ratio: float | None, parser: Parser, model: str | None) -> "Hedge":
        known = {rule.key for rule in rules.rules}
        grammar = tuple(guard for guard in load_rules("hedge").of_kind("guard") if guard.key not in known)
        models = LanguageModels.read(FilePath(model)) if model else LanguageModels.shipped()
        return cls(rules, grammar, models, limit, ratio, parser)

    def candidates(self, sentences: Sequence[Sentence], trees: Sequence[Tree]) -> list[list[Candidate]]:
        """For each sentence, its distinct compressions, best first, the untouched sentence among them."""
        batch = Batch(self.rules, trees, self.parser)
        decoded = self._paths(batch)
        chosen = [(at, path) for at, paths in enumerate(decoded) for path in self._finalists(batch.outlines[at], paths)]
        drafts = self._drafts_of(batch, chosen)
        families: list[dict[str, Candidate]] = [{} for _ in sentences]
        for (at, path), candidate in zip(chosen, finish(batch, sentences, drafts), strict=True):
            outline, family = batch.outlines[at], families[at]
            if (
                candidate
                and candidate.text not in family
                and (len(family) < self.limit or path.kept == outline.content)
            ):
                odds = exp((path.score - decoded[at][0].score) / outline.content.bit_count())
                family[candidate.text] = candidate.rated(odds, _features(outline, path, candidate))
        return [
            list(family.values()) or [Candidate.untouched(sentence, outline.tree)]
            for family, sentence, outline in zip(families, sentences, batch.outlines, strict=True)
        ]

    def drafts(self, batch: Batch, judges: Sequence[Judge]) -> list[list[Draft]]:
        """For each sentence, paths of every length, drawn towards the words that its judge values."""
        decoded = self._paths(batch, judges)
        drafts: list[list[Draft]] = [[] for _ in decoded]
        for draft in self._drafts_of(batch, [(at, path) for at, paths in enumerate(decoded) for path in paths]):
            drafts[draft.sentence].append(draft)
        return drafts

    def _drafts_of(self, batch: Batch, paths: Sequence[tuple[int, Path]]) -> list[Draft]:
        """Required rules cut these like any other candidate."""
        rules = [rule for rule in self.rules.of_kind("trim") if rule.required]
        offered, names = batch.cuts(rules), {rule.name for rule in rules}
        drafts = []
        for at, path in paths:
            ways = combine(path.kept, offered[at], names, batch.guards[at], int.bit_count, 1)
            kept, outline = min(ways, key=int.bit_count), batch.outlines[at]
            gaps = (
                Cut(NAME, gap, min(outline.depths[word] for word in each_of(gap))) for gap in _gaps(outline, path.kept)
            )
            drafts.append(Draft(at, kept, (*gaps, *ways[kept][1])))
        return drafts

    def _paths(self, batch: Batch, judges: Sequence[Judge] = ()) -> list[list[Path]]:
        """For each sentence, the best paths of each length that the guards allow, best first."""
        demands = [list(guards.demands) for guards in batch.guards]
        for guard in self.grammar:
            for at, match, outline in batch.matches(guard):
                demands[at] += protections(guard, match, outline)
        best = min(max(self.limit // 8, _PER_LENGTH[0]), _PER_LENGTH[-1])
        return [
            decode(outline, demands[at], self.models, best, judges[at].worth if judges else None)
            if len(outline.tree.words) <= MAX_WORDS
            else []
            for at, outline in enumerate(batch.outlines)
        ]

    def _finalists(self, outline: Outline, paths: list[Path]) -> list[Path]:
        if self.ratio:
            target = target_length(outline.content.bit_count(), self.ratio)
            paths = sorted(
                paths, key=lambda path: (path.kept.bit_count() > target, abs(path.kept.bit_count() - target))
            )
        cut = self.limit + _SPARE
        return paths[:cut] + [path for path in paths[cut:] if path.kept == outline.content]


def _gaps(outline: Outline, kept: int) -> list[int]:
    """Each run of dropped words, whatever punctuation lies among them."""
    stretches = (between(first, stop) & outline.content for first, stop in runs_of(outline.whole & ~kept))
    return [stretch for stretch in stretches if stretch]


def _features(outline: Outline, path: Path, candidate: Candidate) -> dict[str, float]:
    inner = [gap for gap in _gaps(outline, path.kept) if first_of(path.kept) < first_of(gap) < last_of(path.kept)]
    return {
        "length": candidate.length,
        "hmm:probability": path.probability / outline.content.bit_count(),
        "hmm:clumps": len(inner) + 1,
        "hmm:gaps": sum(gap.bit_count() for gap in inner),
    }
