"""Logistic regression over named features, so that a stored model is a table that a person can read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import exp

import numpy as np

from masc_engine.text.arrays import Floats

FeatureColumns = Mapping[str, Floats]  # for each feature, its value in each example

_LOWEST_LOG_ODDS = -50  # keeps `exp` from overflowing


def chances_of(log_odds: Floats) -> Floats:
    """The logistic function. SciPy's takes a sixth of a second to import."""
    chances: Floats = 1 / (1 + np.exp(-np.maximum(log_odds, _LOWEST_LOG_ODDS)))
    return chances


@dataclass(frozen=True)
class LogisticModel:
    """The log odds are the bias, plus for each feature its weight times its value. An unknown feature weighs 0."""

    bias: float
    weights: Mapping[str, float]

    @classmethod
    def of(cls, bias: float, weights: Mapping[str, float]) -> "LogisticModel":
        """From stored fields. Raises ValueError or TypeError for one that is no number."""
        return cls(float(bias), {name: float(weight) for name, weight in weights.items()})

    def chance(self, present: Iterable[str]) -> float:
        """For one example, in which the features named are 1 and all others 0."""
        log_odds = self.bias + sum(self.weights.get(name, 0.0) for name in present)
        return 1 / (1 + exp(-max(log_odds, _LOWEST_LOG_ODDS)))

    def log_odds(self, features: FeatureColumns) -> Floats:
        """For many examples at once."""
        sums: Floats = np.sum([self.weights.get(name, 0) * values for name, values in features.items()], axis=0)
        return sums + self.bias
