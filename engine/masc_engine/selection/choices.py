"""A chosen candidate, with the reasons that traces and reports show."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from masc_engine.fusion.results import Difference, Fusion
from masc_engine.runtime.candidates import Candidate


@dataclass(frozen=True, slots=True)
class Rival:
    """A strong candidate that was passed over."""

    candidate: Candidate
    score: float
    why_not: str
    shares: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Choice:
    """One sentence of a summary."""

    candidate: Candidate
    score: float = 0.0
    why: str = ""
    shares: Mapping[str, float] = field(default_factory=dict)  # each feature's part of the score
    rivals: tuple[Rival, ...] = ()
    step: int = 0  # at which a greedy method took it, from 1

    @property
    def text(self) -> str:
        return self.candidate.text

    @property
    def rules(self) -> list[str]:
        return self.candidate.rules

    @property
    def sources(self) -> dict[str, list[tuple[int, int]]]:
        return self.candidate.sources

    @property
    def added(self) -> list[str]:
        return self.candidate.added


@dataclass(frozen=True, slots=True)
class FusedChoice(Choice):
    """One sentence of a summary by fusion."""

    fusions: tuple[Fusion, ...] = ()  # two where it joins two; none where it was only trimmed
    unsaid: tuple[Difference, ...] = ()  # the last sentence carries those of the themes that were left out
