"""The model of risk: a logistic regression from a cut's traits and measures to the chance of each fault."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import exp
from pathlib import Path

from masc_engine.compression.risk.features import Description
from masc_engine.learning.model_files import ModelFormat, compact_json
from masc_engine.runtime.candidates import Risk

FORMAT = ModelFormat("a model of risk", "risk", layout=lambda fields: compact_json(fields, sort_keys=True))
SHIPPED = Path(__file__).parent.parent / "data" / "risk.json"
ANY_SHAPE = ""

Weights = tuple[float, float, float]  # for each field of Risk, in the log odds of that fault against a sound cut
_NO_WEIGHTS = (0.0, 0.0, 0.0)
_HIGHEST_LOG_ODDS = 50  # keeps `exp` from overflowing


@dataclass(frozen=True, eq=False)
class RiskModel:
    weights: Mapping[str, Mapping[str, Weights]]  # by shape and then by feature; those of ANY_SHAPE add to each
    _summed: dict[tuple[str, ...], "_SummedWeights"] = field(default_factory=dict, repr=False)

    @staticmethod
    @cache
    def shipped() -> "RiskModel":
        return RiskModel.read(SHIPPED)

    @classmethod
    def read(cls, path: Path) -> "RiskModel":
        with FORMAT.read(path) as stored:
            return cls(
                {
                    shape: {name: (float(first), float(second), float(third)) for name, (first, second, third) in own}
                    for shape, own in ((shape, own.items()) for shape, own in stored["weights"].items())
                }
            )

    def to_json(self, origin: str) -> str:
        return FORMAT.to_json(origin, {"faults": Risk._fields, "weights": self.weights})

    def risk(self, cut: Description) -> Risk:
        known, weights = self._known, self._weights_for(cut.shapes)
        broken = misleading = pointless = 0.0
        for name, value in cut.features.items():
            if name in known:
                first, second, third = weights[name]
                broken += first * value
                misleading += second * value
                pointless += third * value
        odds = [exp(min(log_odds, _HIGHEST_LOG_ODDS)) for log_odds in (broken, misleading, pointless)]
        # Rounded, so that the order in which the features were summed cannot show.
        return Risk(*(round(each / (1 + sum(odds)), 6) for each in odds))

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset[str]().union(*self.weights.values())

    def _weights_for(self, shapes: tuple[str, ...]) -> "_SummedWeights":
        if shapes not in self._summed:
            self._summed[shapes] = _SummedWeights([self.weights.get(shape, {}) for shape in (ANY_SHAPE, *shapes)])
        return self._summed[shapes]


class _SummedWeights(dict[str, Weights]):
    """The weights for cuts of some shapes. A cut has few of the features, so each is summed when it is first met."""

    def __init__(self, parts: Sequence[Mapping[str, Weights]]) -> None:
        self._parts = parts

    def __missing__(self, name: str) -> Weights:
        summed = _NO_WEIGHTS
        for part in self._parts:
            if own := part.get(name):
                summed = (summed[0] + own[0], summed[1] + own[1], summed[2] + own[2])
        self[name] = summed
        return summed
