"""What a user can choose about summarizing."""

from dataclasses import dataclass, field
from pathlib import Path

from masc_dsl.errors import MascError
from masc_engine.selection.features import Feature
from masc_engine.selection.masc_options import MascOptions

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

    def __post_init__(self) -> None:
        if self.words is not None and self.words < 1:
            raise MascError(f"the word limit must be 1 or more, not {self.words}")
