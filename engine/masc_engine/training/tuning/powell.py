"""Powell's method over the hypotheses.

The paper maximizes the change in ROUGE-2 of each step's winner. That is a step function of the weights, on which a
search stalls and fits noise, so here a step's winner is drawn from a softmax of the scores and the expected change is
maximized. Each word also has a cost, as it leaves less room for later steps.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from masc_engine.text.arrays import Floats
from masc_engine.training.tuning.cases import Hypotheses


@dataclass(frozen=True)
class PowellSettings:
    l2_penalty: float = 0.5  # on the distance from the starting weights; divided by the number of clusters
    range_penalty: float = 1.0  # on the squared distance by which weights leave their ranges
    ridge: float = 0.05  # added to each axis's variance, so that a nearly flat axis does not get a huge step
    sweeps: int = 2  # through all the axes, in each round
    tolerance: float = 0.02  # of the search along one axis


class PowellSearch:
    """Works in units in which every feature, and the starting score, varies by about 1 within a step."""

    def __init__(
        self,
        start: Floats,
        ranges: Sequence[tuple[float, float] | None],
        sample: Hypotheses,
        settings: PowellSettings = PowellSettings(),
    ) -> None:
        self._settings = settings
        deviations = sample.values - np.median(sample.values, axis=2, keepdims=True)
        # Only nonzero deviations count; otherwise a rule that seldom applies would get a huge weight.
        sizes = np.sqrt((deviations**2).sum(axis=(1, 2)) / np.count_nonzero(deviations, axis=(1, 2)).clip(1))
        self._sharpness = 1 / (float(np.tensordot(start, deviations, 1).std()) or 1)
        self._start, self._free = start, np.flatnonzero(sizes > 0)
        self._units = 1 / (sizes[self._free].astype(np.float64) * self._sharpness)
        self._low, self._high = np.array([ends or (-np.inf, np.inf) for ends in ranges], np.float64).T
        # Many features move together, and a search along each in turn would zigzag. These axes are uncorrelated.
        scaled = deviations[self._free].reshape(len(self._free), deviations[0].size) / sizes[self._free, None]
        variances, axes = np.linalg.eigh((scaled @ scaled.T).astype(np.float64) / scaled.shape[1])
        self._axes = axes / np.sqrt(variances + settings.ridge)

    def improve(self, weights: Floats, hypotheses: Hypotheses, word_cost: float, clusters: int) -> Floats:
        """`word_cost` is a share of what a word of the winners gains on average."""
        from scipy.optimize import minimize

        if not len(self._free):
            return weights
        settings = self._settings
        values, gains, lengths = hypotheses
        mean_gain = gains[:, 0].mean() or 1
        profits = ((gains / mean_gain - word_cost * lengths / lengths[:, 0].mean()).T).astype(np.float32, order="C")
        values = (values - values[:, :, :1]).transpose(0, 2, 1) * np.float32(self._sharpness)
        moves = np.zeros((len(weights), len(self._free)))  # of the weights, for a step along each axis
        moves[self._free] = self._units[:, None] * self._axes
        directions = np.tensordot(moves.T.astype(np.float32), values, 1)
        scores = np.tensordot(weights.astype(np.float32), values, 1)
        last = np.zeros(len(self._free))

        def loss(point: Floats) -> float:
            # Most of the search moves along one axis, which changes one term of the scores.
            for axis in np.flatnonzero(point != last):
                np.add(scores, directions[axis] * np.float32(point[axis] - last[axis]), out=scores)
            last[:] = point
            odds = np.exp(scores - scores.max(axis=0))
            expected = np.einsum("ij,ij->j", odds, profits) / odds.sum(axis=0)
            moved = weights + moves @ point
            strayed = self._squared_distance(moved, self._start)
            outside = self._squared_distance(moved, self._within(moved))
            penalty = settings.l2_penalty / clusters * strayed + settings.range_penalty * outside
            return float(penalty - expected.mean(dtype=np.float64))

        found = minimize(
            loss, last.copy(), method="Powell", options={"maxiter": settings.sweeps, "xtol": settings.tolerance}
        )
        return self._within(weights + moves @ found.x)

    def _within(self, weights: Floats) -> Floats:
        return weights.clip(self._low, self._high)

    def _squared_distance(self, weights: Floats, others: Floats) -> float:
        return float((((weights - others)[self._free] / self._units) ** 2).sum())
