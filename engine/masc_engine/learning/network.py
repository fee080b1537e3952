"""A feed-forward network with one hidden layer of rectified linear units.

It runs in two steps, inputs to hidden sums and hidden sums to logits:

    network.logits(network.hidden_sums(rows))
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from masc_engine.text.arrays import Ints

Float32s = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Network:
    hidden: Float32s  # a row for each input, then the bias; a column for each hidden unit
    output: Float32s  # a row for each hidden unit, then the bias; a column for each output

    @classmethod
    def of(cls, hidden: ArrayLike, output: ArrayLike, inputs: int, outputs: int) -> "Network":
        """From stored weights. Raises ValueError unless they suit that many inputs and outputs."""
        first = np.array(hidden, np.float32).reshape(inputs + 1, -1)
        return cls(first, np.array(output, np.float32).reshape(first.shape[1] + 1, outputs))

    def hidden_sums(self, rows: Float32s) -> Float32s:
        """For examples that have a value for every input."""
        sums: Float32s = rows @ self.hidden[:-1] + self.hidden[-1]
        return sums

    def one_hot_hidden_sums(self, active: Ints) -> Float32s:
        """For examples whose inputs are 0 or 1. A row of `active` lists the inputs that are 1."""
        sums = np.tile(self.hidden[-1], (len(active), 1))
        for inputs in active.T:
            sums += self.hidden[inputs]
        return sums

    def logits(self, hidden_sums: Float32s) -> Float32s:
        """A row for each example and a column for each output. The last bits may depend on the size of the batch."""
        logits: Float32s = np.maximum(hidden_sums, 0) @ self.output[:-1] + self.output[-1]
        return logits

    def binary_chances(self, hidden_sums: Float32s) -> Float32s:
        """The sigmoid of a network's only output."""
        # Summed row by row, since a matrix product may round differently in another batch.
        logits = (np.maximum(hidden_sums, 0) * self.output[:-1, 0]).sum(axis=1) + self.output[-1, 0]
        chances: Float32s = (1 + np.tanh(logits / 2)) / 2
        return chances
