"""What a concept is worth: the chance that a person's summary mentions it once, twice, or three times.

A network with one small hidden layer gives those chances from the evidence. It is stored as plain JSON, in the
weights file and beside the weights of the candidates' features.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from masc_dsl.errors import InputError
from masc_dsl.trees.tree import Tree
from masc_engine.corpus.files import read_text
from masc_engine.learning.model_files import compact_json, reporting_bad_fields
from masc_engine.learning.network import Float32s, Network
from masc_engine.selection.coverage.evidence import Evidence
from masc_engine.selection.coverage.syntax import describe
from masc_engine.selection.weights import Weights
from masc_engine.text.arrays import Floats

MENTIONS = 3

_REMEDY = "write new weights with `masc-dsl train coverage`"
_BLOCK = 512  # pairs weighed at once, so few that their rows stay in the processor's cache


@dataclass(frozen=True, eq=False)
class ConceptModel:
    columns: tuple[str, ...]
    ranges: Float32s  # each column's lowest and highest value in training; the network is not trusted beyond them
    network: Network  # an input for each column, and an output for each number of mentions from 0 to MENTIONS

    @classmethod
    def read(cls, path: Path) -> "ConceptModel | None":
        """The model in a weights file, if it has one. Call `read_weights` first, which checks the rest of the file."""
        if (stored := json.loads(read_text(path)).get("concepts")) is None:
            return None
        with reporting_bad_fields(f'{path}: "concepts" is not a concept model', _REMEDY):
            columns = tuple(stored["columns"])
            ranges = np.array(stored["ranges"], np.float32).reshape(2, len(columns))
            network = Network.of(stored["hidden"], stored["output"], inputs=len(columns), outputs=MENTIONS + 1)
            return cls(columns, ranges, network)

    def to_json(self, beside: Weights) -> str:
        """A whole weights file."""
        matrices = {"ranges": self.ranges, "hidden": self.network.hidden, "output": self.network.output}
        fields = {name: matrix.astype(np.float64).round(4).tolist() for name, matrix in matrices.items()}
        model = compact_json({"columns": self.columns, **fields})
        return f'{beside.to_json().removesuffix("}").rstrip()},\n  "concepts": {model}\n}}'

    def weigh(self, evidence: Evidence) -> Floats:
        """For each pair of terms, the chance of a first mention, of a second, and so on."""
        if evidence.columns != self.columns:
            raise InputError(f"the concept model was fitted on other evidence than this version has; {_REMEDY}")
        pairs = np.arange(evidence.index.pairs)
        return np.concatenate([self._chances(evidence.rows(some)) for some in np.split(pairs, pairs[_BLOCK::_BLOCK])])

    def reweigh(self, evidence: Evidence, weights: Floats, trees: Sequence[Tree]) -> Floats:
        """The weights, with better ones for the pairs whose sentences have been parsed."""
        pairs, parsed = describe(evidence.index, trees)
        weights = weights.copy()
        weights[pairs] = self._chances(evidence.rows(pairs, parsed))
        return weights

    def _chances(self, rows: Float32s) -> Floats:
        hidden_sums = self.network.hidden_sums(rows.clip(*self.ranges))
        logits = self.network.logits(hidden_sums).T.astype(np.float64, order="C")
        # A softmax gives the chance of exactly n mentions; summed from the top, that of n or more.
        at_least = np.cumsum(np.exp(logits - logits.max(axis=0))[::-1], axis=0)[::-1]
        # Rounded, since the last bits of a matrix product differ between processors.
        chances: Floats = np.round(at_least[1:] / at_least[0], 4).T
        return chances
