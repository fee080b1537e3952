"""What a user can choose about summarizing."""

from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import Literal

from masc_dsl.errors import MascError
from masc_engine.selection.features import Feature
from masc_engine.selection.parameters import Parameters


@dataclass(frozen=True, slots=True)
class MascOptions:
    first_sentences: int = 5
    "With --method masc, how many sentences of each document give candidates: the paper's Ns."

    paraphrases: str | None = None
    "With --method masc, count paraphrases as redundant: `wordnet`, or a file from `train paraphrases`."

    compression: Literal["all", "no-mcrs", "none"] = "all"
    "With --method masc, leave out the multi-candidate rules, or all compression."

    def __post_init__(self) -> None:
        if self.first_sentences < 1:
            raise MascError("--first-sentences must be 1 or more")


DEFAULT_WORDS = 250


@dataclass(frozen=True, slots=True)
class Settings:
    method: str = "coverage"
    words: int | None = None  # overrides the cluster's own limit
    rules: str | Path | None = None  # the method's own where None
    compressor: str = "trimmer"
    weights: Path | None = None  # the shipped ones where None
    features: tuple[Feature, ...] = ()  # the user's, besides the built-in ones
    parser: str = "sm"
    cache: bool = True
    masc: MascOptions = field(default_factory=MascOptions)
    parameters: Parameters = field(default_factory=Parameters)

    def __post_init__(self) -> None:
        if not isinstance(self.words, Integral | None):
            raise TypeError(f"the word limit must be a whole number, not {self.words!r}")
        if self.words is not None and self.words < 1:
            raise MascError(f"the word limit must be 1 or more, not {self.words}")
