"""Which compression is best? A small network says how likely a person is to keep each word, and a candidate
scores the word overlap (F1) that it can expect with that person's version.

The network sees the sentence alone, so it ranks the cuts of a rule that it has never met.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from masc_dsl.editing.outline import Outline, runs_of
from masc_engine.compression.word_features import WordTable, column_sizes
from masc_engine.stored import stored_model

VERSION = 1
SHIPPED = Path(__file__).with_name("data") / "ranker.json"
SCALE = 100  # weights are stored as whole numbers
# What a word beyond the target, and a word short of it, cost, against a word's worth of at most 1.
_OVER, _UNDER = 4.5, 1.3
SHARES = 12  # the share of words to keep, in tenths, after one value for "as the network sees fit"

Floats = NDArray[np.float32]


def target_length(words: int, ratio: float) -> int:
    return max(1, int(ratio * words + 1e-9))  # so that 0.58 of 50 is 29


class Judge:
    """Scores sets of one sentence's words."""

    def __init__(self, outline: Outline, chances: Sequence[float], ratio: float | None) -> None:
        self._content = outline.content
        self._sums = [0.0, *accumulate(chance * (outline.content >> at & 1) for at, chance in enumerate(chances))]
        self.target = target_length(outline.content.bit_count(), ratio) if ratio else None

    def worth(self, words: int) -> float:
        """How many of the words a person is expected to keep."""
        sums, total = self._sums, 0.0
        for first, stop in runs_of(words):
            total += sums[stop] - sums[first]
        return total

    def score(self, kept: int) -> float:
        length, worth = kept.bit_count(), self.worth(kept)
        if self.target:
            miss = max(_OVER * (length - self.target), _UNDER * (self.target - length))
            return (worth - miss) / self.target
        return 2 * worth / (length + self._sums[-1] or 1)


@dataclass(frozen=True, eq=False)
class Ranker:
    vocabularies: dict[str, dict[str, int]]
    inputs: Floats  # a row for each value of each column, for each of SHARES, for "its head is dropped", and the bias
    outputs: Floats  # the bias last

    @staticmethod
    @cache
    def shipped() -> "Ranker":
        return Ranker.read(SHIPPED)

    @classmethod
    def read(cls, path: Path) -> "Ranker":
        with stored_model(path, VERSION, "a ranker", "ranker") as stored:
            vocabularies = {trait: numbered(values) for trait, values in stored["vocabularies"].items()}
            inputs, outputs = ((np.array(stored[key]) / SCALE).astype(np.float32) for key in ("inputs", "outputs"))
            rows = sum(column_sizes(vocabularies)) + SHARES + 2
            return cls(vocabularies, inputs.reshape(rows, len(outputs) - 1), outputs)

    def to_json(self, origin: str) -> str:
        stored = {
            "version": VERSION,
            "origin": origin,
            "vocabularies": {trait: list(values) for trait, values in self.vocabularies.items()},
            "inputs": np.rint(self.inputs * SCALE).astype(int).tolist(),
            "outputs": np.rint(self.outputs * SCALE).astype(int).tolist(),
        }
        return json.dumps(stored, separators=(",", ":")).replace("],", "],\n")

    def judges(self, outlines: Sequence[Outline], ratio: float | None = None) -> list[Judge]:
        table = WordTable(outlines)
        chances, starts = self.chances(table, ratio).tolist(), table.starts.tolist()
        return [Judge(outline, chances[starts[at] : starts[at + 1]], ratio) for at, outline in enumerate(outlines)]

    def chances(self, table: WordTable, ratio: float | None = None) -> Floats:
        """For each word, the chance that it is kept: that with its head kept and that without, from the root down."""
        asked = self.inputs[-2 - SHARES + (share_code(ratio) if ratio else 0)]
        hidden = np.tile(self.inputs[-1] + asked, (len(table.head), 1))
        for column in rows_of(table, self.vocabularies).T:
            hidden += self.inputs[column]
        with_head, without_head = self._output(hidden), self._output(hidden + self.inputs[-2])
        chances = with_head.copy()
        for depth in range(1, table.depth.max(initial=0) + 1):
            level = np.flatnonzero(table.depth == depth)
            head = chances[table.head[level]]
            chances[level] = head * with_head[level] + (1 - head) * without_head[level]
        return chances

    def _output(self, hidden: Floats) -> Floats:
        # Summed row by row, since a matrix product may round differently in another batch.
        logits = (np.maximum(hidden, 0) * self.outputs[:-1]).sum(axis=1) + self.outputs[-1]
        chances: Floats = (1 + np.tanh(logits / 2)) / 2
        return chances


def share_code(share: float) -> int:
    return 1 + int(10 * share)


def numbered(values: Sequence[str]) -> dict[str, int]:
    return {value: code for code, value in enumerate(values, 2)}


def rows_of(table: WordTable, vocabularies: dict[str, dict[str, int]]) -> NDArray[np.intp]:
    """For each word and column, its row of `Ranker.inputs`."""
    return np.asarray(table.codes(vocabularies) + np.cumsum([0, *column_sizes(vocabularies)[:-1]]))
