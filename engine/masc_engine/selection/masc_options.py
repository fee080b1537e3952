"""What the MASC paper's experiments vary."""

from dataclasses import dataclass
from typing import Literal

from masc_dsl.errors import MascError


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
