"""What a concept is worth: the chance that a person's summary mentions it once, twice, or three times.

A network with one small hidden layer gives those chances from the evidence. It is stored as plain JSON, in the
weights file and beside the weights of the candidates' features.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from masc_dsl.errors import InputError
from masc_dsl.trees.tree import Tree
from masc_engine.corpus.files import read_text
from masc_engine.selection.coverage.evidence import Evidence
from masc_engine.selection.coverage.syntax import describe
from masc_engine.selection.text import Floats
from masc_engine.selection.weights import Weights

MENTIONS = 3

_REMEDY = "write new weights with `masc-dsl train coverage`"
_BLOCK = 20_000  # pairs weighed at once

Matrix = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class ConceptModel:
    columns: tuple[str, ...]
    ranges: Matrix  # each column's lowest and highest value in training; the network is not trusted beyond them
    hidden: Matrix  # a row for each column, then the bias
    output: Matrix  # a row for each hidden unit, then the bias; a column for each number of mentions, from none

    @classmethod
    def read(cls, path: Path) -> "ConceptModel | None":
        """The model in a weights file that has been checked, if it has one."""
        if (stored := json.loads(read_text(path)).get("concepts")) is None:
            return None
        try:
            columns = tuple(stored["columns"])
            ranges, hidden, output = (np.array(stored[key], np.float32) for key in ("ranges", "hidden", "output"))
            hidden = hidden.reshape(len(columns) + 1, -1)
            return cls(
                columns, ranges.reshape(2, len(columns)), hidden, output.reshape(len(hidden.T) + 1, MENTIONS + 1)
            )
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f'{path}: "concepts" is not a concept model ({error}); {_REMEDY}') from error

    def to_json(self, beside: Weights) -> str:
        """A whole weights file."""
        matrices = {"ranges": self.ranges, "hidden": self.hidden, "output": self.output}
        fields = {name: matrix.astype(np.float64).round(4).tolist() for name, matrix in matrices.items()}
        model = json.dumps({"columns": self.columns, **fields}, separators=(",", ":")).replace("],", "],\n")
        return f'{beside.to_json().removesuffix("}").rstrip()},\n  "concepts": {model}\n}}'

    def weigh(self, evidence: Evidence) -> Floats:
        """For each pair of terms, the chance of a first mention, of a second, and so on."""
        if evidence.columns != self.columns:
            raise InputError(f"the concept model was fitted on other evidence than this version has; {_REMEDY}")
        pairs = np.arange(evidence.text.pairs)
        return np.concatenate([self._chances(evidence.rows(some)) for some in np.split(pairs, pairs[_BLOCK::_BLOCK])])

    def reweigh(self, evidence: Evidence, weights: Floats, trees: Sequence[Tree]) -> Floats:
        """The weights, with better ones for the pairs whose sentences have been parsed."""
        pairs, parsed = describe(evidence.text, trees)
        weights = weights.copy()
        weights[pairs] = self._chances(evidence.rows(pairs, parsed))
        return weights

    def _chances(self, rows: Matrix) -> Floats:
        hidden = np.maximum(rows.clip(*self.ranges) @ self.hidden[:-1] + self.hidden[-1], 0)
        logits = (hidden @ self.output[:-1] + self.output[-1]).T.astype(np.float64, order="C")
        at_least = np.cumsum(np.exp(logits - logits.max(axis=0))[::-1], axis=0)[::-1]
        # Rounded, since the last bits of a matrix product differ between processors.
        chances: Floats = np.round(at_least[1:] / at_least[0], 4).T
        return chances
