"""Are two passages similar? Two logistic regressions decide, stored as tables of named weights that can be read.

The first looks at the pair. The second revises its verdict by those on the other pairs: two passages that are both
similar to a third are likely to be similar.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from masc_dsl.errors import InputError
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.rows import PairRow
from masc_engine.fusion.embeddings import PREFIX
from masc_engine.fusion.similarity import Compared, Passages
from masc_engine.learning.logistic import FeatureColumns, LogisticModel, chances_of
from masc_engine.learning.model_files import ModelFormat
from masc_engine.parsing.parser import Parser
from masc_engine.text.arrays import Floats

FORMAT = ModelFormat("a similarity classifier", "similarity", version=1)
SHIPPED = Path(__file__).with_name("data") / "similarity.json"
_BIAS = "bias"  # the file lists it among the weights
_REMEDY = "make one with `masc-dsl train similarity`"


@dataclass(frozen=True)
class Classifier:
    pair: LogisticModel
    context: LogisticModel
    pair_threshold: float  # the chance that gave the best F1
    theme_threshold: float
    tfidf_threshold: float  # the baseline's best cosine

    @classmethod
    def read(cls, path: str | Path | None = None) -> "Classifier":
        with FORMAT.read(Path(path or SHIPPED)) as stored:
            pair, context = _from_table(stored["pair"]), _from_table(stored["context"])
            return cls(pair, context, *(float(stored["thresholds"][name]) for name in ("pairs", "themes", "tfidf")))

    def to_json(self, origin: str) -> str:
        thresholds = {"pairs": self.pair_threshold, "themes": self.theme_threshold, "tfidf": self.tfidf_threshold}
        fields = {"thresholds": thresholds, "pair": _to_table(self.pair), "context": _to_table(self.context)}
        return FORMAT.to_json(origin, fields)

    @property
    def needs_encoder(self) -> bool:
        return any(name.startswith(PREFIX) for name in self.pair.weights)

    def chances(self, compared: Compared) -> Floats:
        context_features = compared.context(_log_odds(self.pair, compared.features))
        chances: Floats = chances_of(_log_odds(self.context, context_features))
        return chances


@dataclass(frozen=True)
class PairJudge:
    """The job of `themes --pairs`. Each result is a score, and whether that makes the pair similar."""

    classifier: Classifier
    parser: Parser
    baseline: bool = False

    def __call__(self, pairs: Sequence[PairRow]) -> list[tuple[float, bool]]:
        scores = np.zeros(len(pairs))
        encodes = self.classifier.needs_encoder and not self.baseline
        for members, compared in compared_groups(pairs, self.parser, encodes):
            scores[members] = compared.cosines if self.baseline else self.classifier.chances(compared)
        threshold = self.classifier.tfidf_threshold if self.baseline else self.classifier.pair_threshold
        return [(score, score >= threshold) for score in scores.tolist()]


def compared_groups(
    pairs: Sequence[PairRow], parser: Parser, encodes: bool = True
) -> Iterator[tuple[list[int], Compared]]:
    """The numbers of each group's pairs, and those pairs among all the passages of the group."""
    texts = sorted({text for pair in pairs for text in (pair.a, pair.b)})
    trees = dict(zip(texts, parser.parse([Sentence.alone(text).text for text in texts]), strict=True))
    groups: dict[str, list[int]] = {}
    for at, pair in enumerate(pairs):
        groups.setdefault(pair.group, []).append(at)
    for members in groups.values():
        own = sorted({text for at in members for text in (pairs[at].a, pairs[at].b)})
        numbers = {text: number for number, text in enumerate(own)}
        one, other = np.array([(numbers[pairs[at].a], numbers[pairs[at].b]) for at in members]).T
        yield members, Compared(Passages([[trees[text]] for text in own], encodes), one, other)


def _log_odds(model: LogisticModel, features: FeatureColumns) -> Floats:
    if unknown := sorted(model.weights.keys() - features.keys()):
        raise InputError(f"the classifier weighs {unknown[0]!r}, which is no feature; {_REMEDY}")
    return model.log_odds(features)


def _from_table(table: Mapping[str, float]) -> LogisticModel:
    return LogisticModel.of(table.get(_BIAS, 0), {name: weight for name, weight in table.items() if name != _BIAS})


def _to_table(model: LogisticModel) -> dict[str, float]:
    return {_BIAS: model.bias, **model.weights}
