"""What a user can choose about summarizing."""

from dataclasses import dataclass, field
from numbers import Integral, Real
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
    sentences: int | None = None  # how many a summary has; it overrides the cluster's own limit too
    ratio: float | None = None  # in place of `words`: a share of the words of the documents

    def __post_init__(self) -> None:
        for name, limit in ("word limit", self.words), ("number of sentences", self.sentences):
            if not isinstance(limit, Integral | None):
                raise TypeError(f"the {name} must be a whole number, not {limit!r}")
            if limit is not None and limit < 1:
                raise MascError(f"the {name} must be 1 or more, not {limit}")
        if not isinstance(self.ratio, Real | None):
            raise TypeError(f"the ratio must be a number, not {self.ratio!r}")
        if self.ratio is not None and not 0 < self.ratio <= 1:
            raise MascError(f"the ratio must be above 0 and at most 1, not {self.ratio}; for a fifth, give 0.2")
        if self.ratio and self.words:
            raise MascError("--words and --ratio both set the word limit; give one of them")
