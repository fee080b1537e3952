"""How far a mean over clusters can be trusted. Both functions resample with a fixed seed."""

from collections.abc import Sequence

import numpy as np

RESAMPLES = 1000
SHUFFLES = 10_000
CONFIDENCE = 0.95
SEED = 0


def interval(scores: Sequence[float]) -> tuple[float, float]:
    """The percentile bootstrap interval of the mean."""
    random, values = np.random.default_rng(SEED), np.array(scores)
    means = [values[random.integers(len(values), size=(RESAMPLES // 10, len(values)))].mean(axis=1) for _ in range(10)]
    low, high = np.quantile(means, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return float(low), float(high)


def paired_p(first: Sequence[float], second: Sequence[float]) -> float:
    """The two-sided p of a paired randomization test: how often swapping scores gives as large a gap."""
    random, gaps = np.random.default_rng(SEED), np.subtract(first, second)
    observed = abs(gaps.sum()) - 1e-12
    batches = (random.choice([-1.0, 1.0], (SHUFFLES // 100, len(gaps))) @ gaps for _ in range(100))
    return (1 + sum(int(np.count_nonzero(abs(sums) >= observed)) for sums in batches)) / (1 + SHUFFLES)
