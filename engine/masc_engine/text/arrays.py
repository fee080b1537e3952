"""Sums and maxima over groups, for counts that are held as columns."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]


def total(groups: Ints, values: ArrayLike | None, size: int) -> Floats:
    """For each group, the sum of its values, or their number."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def highest(groups: Ints, values: Floats, size: int) -> Floats:
    best = np.zeros(size)
    np.maximum.at(best, groups, values)
    return best


def firsts(groups: Ints, within: Ints) -> Flags:
    """Marks the first member of each group in each sentence or document."""
    marks = np.zeros(len(groups), np.bool_)
    marks[np.unique(groups * (within.max(initial=0) + 1) + within, return_index=True)[1]] = True
    return marks
