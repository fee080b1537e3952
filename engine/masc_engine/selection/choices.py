"""A chosen candidate, with the reasons that traces and reports show."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field

from masc_engine.fusion.results import Difference, Fusion
from masc_engine.runtime.candidates import Candidate
from masc_engine.text.dates import Period, Precision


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
    event: Period | None = field(default=None, kw_only=True)  # when what it tells happened, if its source says so

    @property
    def date(self) -> datetime.date | None:
        """The day of its event, where that is known; otherwise the day of its report."""
        is_a_day = self.event and self.event.precision is Precision.DAY
        return self.event.start if self.event and is_a_day else self.candidate.sentence.document.date

    @property
    def support(self) -> list[str]:
        """The other documents that say the same."""
        return list(self.candidate.support)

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
