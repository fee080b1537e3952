"""The common subsequences behind ROUGE-L and ROUGE-W, for every pair of sentences at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Sentences = Sequence[Sequence[int]]  # words as numbers, none of them negative

_UNIT = 2**20  # Weights are whole numbers of these, so that ties are exact.
_UP, _LEFT, _DIAGONAL = 0, 1, 2


def union_marks(targets: Sentences, summary: Sentences, exponent: float) -> NDArray[np.bool_]:
    """For each word of the targets, whether it is in its sentence's best subsequence with any summary sentence.

    A run of k words in a row weighs k ** exponent. The usual table has a row for each target word and a column for
    each summary word, with a blank column before each sentence. Row i of all target sentences is filled in one step.
    """
    columns = np.array([word for words in summary for word in (-1, *words)])
    rows = np.array([word for words in targets for word in words])
    starts, lengths = _extents(targets, gap=0)
    blank = columns < 0
    gains = np.diff(np.round(np.arange(lengths.max() + 1) ** exponent * _UNIT)).astype(np.int64)
    ceiling = gains.sum() + 1

    moves = np.empty((len(rows), len(columns)), np.int8)
    longest_first = starts[np.argsort(-lengths, kind="stable")]
    weight = np.zeros((len(targets), len(columns)), np.int64)
    run = np.zeros_like(weight)
    for i in range(lengths.max()):
        here = longest_first[: np.count_nonzero(lengths > i)] + i
        above = weight[: len(here)]
        match = rows[here, None] == columns
        row, column = match.nonzero()
        run_before = run[row, column - 1]
        weight, run = above.copy(), np.zeros_like(above)
        weight[row, column] = above[row, column - 1] + gains[run_before]
        run[row, column] = run_before + 1
        # A running maximum that starts afresh at each match and each sentence.
        floors = (match | blank).cumsum(axis=1) * ceiling
        weight = np.maximum.accumulate(weight + floors, axis=1) - floors
        moves[here] = weight > above
        moves[here[row], column] = _DIAGONAL

    marks = np.zeros(len(rows), bool)
    blanks, widths = _extents(summary, gap=1)
    top, row = np.repeat([starts, starts + lengths - 1], len(summary), axis=1)
    column = np.tile(blanks + widths, len(targets))
    while len(row):
        move = moves[row, column]
        marks[row[move == _DIAGONAL]] = True
        row, column = row - (move != _LEFT), column - (move != _UP)
        going = (row >= top) & ~blank[column]
        top, row, column = top[going], row[going], column[going]
    return marks


def _extents(sentences: Sentences, gap: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    lengths = np.array([len(words) for words in sentences])
    return np.cumsum(lengths + gap) - (lengths + gap), lengths
