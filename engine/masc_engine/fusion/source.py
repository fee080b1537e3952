"""Fusion as a source of candidates for a summary."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace

from masc_dsl.trees.tree import Tree
from masc_engine.corpus.documents import Sentence
from masc_engine.fusion.analysis import FusionSentence
from masc_engine.fusion.fusing import Fused
from masc_engine.fusion.results import Difference, Fusion
from masc_engine.fusion.themes import ThemeFinder
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.candidates import Candidate, Fault

_COPIED = Fault("blemish", "copied")  # a whole sentence seldom holds only what is shared


@dataclass(frozen=True, slots=True)
class ThemeCandidate(Candidate):
    """A candidate that speaks for a theme."""

    theme: int = 0
    fusion: Fusion | None = None  # None where a sentence of the theme was only trimmed

    @staticmethod
    def of(candidate: Candidate, theme: int, fusion: Fusion | None, *faults: Fault) -> "ThemeCandidate":
        own = {field.name: getattr(candidate, field.name) for field in fields(Candidate)}
        return replace(ThemeCandidate(**own), theme=theme, fusion=fusion, faults=(*candidate.faults, *faults))


@dataclass(frozen=True, slots=True)
class FusedThemes:
    families: list[list[ThemeCandidate]]  # one for each basis of each theme
    bases: Mapping[Sentence, FusionSentence]
    differences: list[Difference]  # of all the themes, even those that gave no candidate


@dataclass(frozen=True)
class FusionSource:
    """A `CandidateSource`. A caller that wants only some themes fused takes the two steps itself."""

    finder: ThemeFinder

    def candidates(self, batch: Batch) -> list[list[Candidate]]:
        trees = {each.sentence: each.tree for each in batch}
        return [list(family) for family in self.fused(self.themes(trees), trees).families]

    def themes(self, trees: Mapping[Sentence, Tree]) -> list[list[Sentence]]:
        return [[each for passage in group for each in passage] for group in self.finder.groups(list(trees), trees)]

    def fused(self, themes: Sequence[Sequence[Sentence]], trees: Mapping[Sentence, Tree]) -> FusedThemes:
        alternatives = self.finder.fusing.alternatives(themes, trees, "summary")
        differences = [each for own in alternatives for each in own[0].fusion.differences]
        bases = {basis.sentence: basis for own in alternatives for _, basis in own if basis}
        return FusedThemes(list(_families(alternatives, differences)), bases, differences)


def _families(alternatives: list[list[Fused]], differences: list[Difference]) -> Iterator[list[ThemeCandidate]]:
    """A sentence that takes a side in one theme is no basis in another, where that side would go unchallenged."""
    for theme, own in enumerate(alternatives):
        elsewhere = (each for each in differences if each not in own[0].fusion.differences)
        disputed = {side.sentence for each in elsewhere for side in each.sides}
        by_basis: dict[int, list[ThemeCandidate]] = {}
        for fusion, _ in own:
            if (candidate := fusion.candidate) and candidate.sentence not in disputed:
                faults = [_COPIED] if candidate.text == candidate.sentence.text else []
                by_basis.setdefault(fusion.basis, []).append(ThemeCandidate.of(candidate, theme, fusion, *faults))
        yield from by_basis.values()
