"""Which compression is best? A small network says how likely a person is to keep each word, and a candidate
scores the word overlap (F1) that it can expect with that person's version.

The network sees the sentence alone, so it ranks the cuts of a rule that it has never met.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.outline import Outline
from masc_dsl.trees.word_sets import WordSet
from masc_engine.compression.word_features import WordTable, column_sizes
from masc_engine.learning.model_files import ModelFormat, compact_json
from masc_engine.learning.network import Float32s, Network
from masc_engine.runtime.batch import Draft

FORMAT = ModelFormat("a ranker", "ranker", version=1, layout=compact_json)
SHIPPED = Path(__file__).with_name("data") / "ranker.json"
SCALE = 100  # weights are stored as whole numbers
# The cost of each word over the target length, and of each word under it. Keeping a word gains at most 1.
_OVER, _UNDER = 4.5, 1.3
SHARES = 12  # inputs for the share of words to keep: one for "no ratio given", then one for each tenth from 0 to 1


def target_length(words: int, ratio: float) -> int:
    return max(1, int(ratio * words + 1e-9))  # so that 0.58 of 50 is 29


class WordScores:
    """Scores sets of one sentence's words."""

    def __init__(self, outline: Outline, chances: Sequence[float], ratio: float | None) -> None:
        self._sums = [0.0, *accumulate(chance * (at in outline.content) for at, chance in enumerate(chances))]
        self.target = target_length(len(outline.content), ratio) if ratio else None

    def worth(self, words: WordSet) -> float:
        """How many of the words a person is expected to keep."""
        sums, total = self._sums, 0.0
        for first, stop in words.runs():
            total += sums[stop] - sums[first]
        return total

    def score(self, kept: WordSet) -> float:
        return self.fit(kept, len(kept))

    def rate(self, draft: Draft) -> float:
        return self.score(draft.shown)

    def loss(self, cut: Cut) -> float:
        """What the cut costs beyond the worth of its words."""
        return 0.0

    def fit(self, kept: WordSet, length: int) -> float:
        worth = self.worth(kept)
        if self.target:
            miss = max(_OVER * (length - self.target), _UNDER * (self.target - length))
            return (worth - miss) / self.target
        return 2 * worth / (length + self._sums[-1] or 1)


@dataclass(frozen=True, eq=False)
class Ranker:
    """The network's inputs are 0 or 1: one for each value of each column, then SHARES, then "its head is dropped"."""

    vocabularies: dict[str, dict[str, int]]
    network: Network

    @staticmethod
    @cache
    def shipped() -> "Ranker":
        return Ranker.read(SHIPPED)

    @classmethod
    def read(cls, path: Path) -> "Ranker":
        with FORMAT.read(path) as stored:
            vocabularies = {trait: numbered(values) for trait, values in stored["vocabularies"].items()}
            hidden, output = (np.array(stored[key]) / SCALE for key in ("inputs", "outputs"))
            return cls(vocabularies, Network.of(hidden, output, inputs=input_count(vocabularies), outputs=1))

    def to_json(self, origin: str) -> str:
        fields = {
            "vocabularies": {trait: list(values) for trait, values in self.vocabularies.items()},
            "inputs": np.rint(self.network.hidden * SCALE).astype(int).tolist(),
            "outputs": np.rint(self.network.output.ravel() * SCALE).astype(int).tolist(),
        }
        return FORMAT.to_json(origin, fields)

    def word_scores(self, outlines: Sequence[Outline], ratio: float | None = None) -> list[WordScores]:
        chances = self.word_chances(outlines, ratio)
        return [WordScores(outline, own, ratio) for outline, own in zip(outlines, chances, strict=True)]

    def word_chances(self, outlines: Sequence[Outline], ratio: float | None = None) -> list[list[float]]:
        table = WordTable(outlines)
        chances = self.chances(table, ratio).tolist()
        return [chances[start:stop] for start, stop in pairwise(table.starts.tolist())]

    def chances(self, table: WordTable, ratio: float | None = None) -> Float32s:
        """For each word, the chance that it is kept.

        The network gives one chance if the word's head is kept and another if it is dropped. The two are mixed by the
        head's own chance, so the words are taken from the root down.
        """
        first_share = sum(column_sizes(self.vocabularies))
        share = np.full(len(table.head), first_share + (share_code(ratio) if ratio else 0))
        sums = self.network.one_hot_hidden_sums(np.column_stack([share, trait_inputs(table, self.vocabularies)]))
        head_dropped = self.network.hidden[first_share + SHARES]
        with_head, without_head = self.network.binary_chances(sums), self.network.binary_chances(sums + head_dropped)
        chances = with_head.copy()
        for depth in range(1, table.depth.max(initial=0) + 1):
            level = np.flatnonzero(table.depth == depth)
            head = chances[table.head[level]]
            chances[level] = head * with_head[level] + (1 - head) * without_head[level]
        return chances


def input_count(vocabularies: dict[str, dict[str, int]]) -> int:
    return sum(column_sizes(vocabularies)) + SHARES + 1


def share_code(share: float) -> int:
    return 1 + int(10 * share)


def numbered(values: Sequence[str]) -> dict[str, int]:
    """Codes start at 2, since 0 is a missing relative and 1 an unknown value."""
    return {value: code for code, value in enumerate(values, 2)}


def trait_inputs(table: WordTable, vocabularies: dict[str, dict[str, int]]) -> NDArray[np.intp]:
    """For each word and column, the number of the network's input that is 1."""
    return np.asarray(table.codes(vocabularies) + np.cumsum([0, *column_sizes(vocabularies)[:-1]]))
