"""Are two passages similar? A logistic regression decides, stored as a table of named weights that can be read."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from masc_dsl.errors import InputError
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.files import read_text
from masc_engine.corpus.rows import PairRow
from masc_engine.fusion.similarity import Passages
from masc_engine.parsing.parser import Parser
from masc_engine.selection.text import Flags, Floats, Ints

VERSION = 1
SHIPPED = Path(__file__).with_name("data") / "similarity.json"
_REMEDY = "make one with `masc-dsl train similarity`"
_REGULARITY = 0.01
_LEANING = 1.3  # how many times as much recall counts as precision, in the threshold for themes


@dataclass(frozen=True)
class Classifier:
    """The log odds are the bias, plus for each feature its weight times its value."""

    weights: Mapping[str, float]
    bias: float
    pair_threshold: float  # the chance that gave the best F1
    theme_threshold: float
    tfidf_threshold: float  # the baseline's best cosine

    @classmethod
    def read(cls, path: str | Path | None = None) -> "Classifier":
        path = Path(path or SHIPPED)
        try:
            stored = json.loads(read_text(path))
            if stored["version"] != VERSION:
                raise InputError(f"{path}: this classifier has format {stored['version']}; {_REMEDY}")
            thresholds = (float(stored["thresholds"][name]) for name in ("pairs", "themes", "tfidf"))
            return cls(
                {name: float(each) for name, each in stored["weights"].items()}, float(stored["bias"]), *thresholds
            )
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{path}: not a similarity classifier ({error}); {_REMEDY}") from error

    def to_json(self, origin: str) -> str:
        thresholds = {"pairs": self.pair_threshold, "themes": self.theme_threshold, "tfidf": self.tfidf_threshold}
        stored = {"version": VERSION, "origin": origin, "thresholds": thresholds, "bias": self.bias}
        return json.dumps(stored | {"weights": self.weights}, indent=1)

    def chances(self, features: Mapping[str, Floats]) -> Floats:
        if unknown := sorted(self.weights.keys() - features.keys()):
            raise InputError(f"the classifier weighs {unknown[0]!r}, which is no feature; {_REMEDY}")
        odds = self.bias + np.sum([self.weights.get(name, 0) * values for name, values in features.items()], axis=0)
        chances: Floats = (1 + np.tanh(odds / 2)) / 2
        return chances


@dataclass(frozen=True)
class PairJudge:
    """The job of `themes --pairs`. Each result is a score, and whether that makes the pair similar."""

    classifier: Classifier
    parser: Parser
    baseline: bool = False

    def __call__(self, pairs: Sequence[PairRow]) -> list[tuple[float, bool]]:
        features, cosines = measure_pairs(pairs, self.parser)
        scores = cosines if self.baseline else self.classifier.chances(features)
        threshold = self.classifier.tfidf_threshold if self.baseline else self.classifier.pair_threshold
        return [(score, score >= threshold) for score in scores.tolist()]


def measure_pairs(pairs: Sequence[PairRow], parser: Parser) -> tuple[dict[str, Floats], Floats]:
    """The features, and the baseline's cosines. Each pair is measured among all the passages of its group."""
    texts = sorted({text for pair in pairs for text in (pair.a, pair.b)})
    trees = dict(zip(texts, parser.parse([Sentence.alone(text).text for text in texts]), strict=True))
    groups: dict[str, list[int]] = {}
    for at, pair in enumerate(pairs):
        groups.setdefault(pair.group, []).append(at)
    features: dict[str, Floats] = {}
    cosines = np.zeros(len(pairs))
    for members in groups.values():
        own = sorted({text for at in members for text in (pairs[at].a, pairs[at].b)})
        numbers = {text: number for number, text in enumerate(own)}
        ends: Ints = np.array([(numbers[pairs[at].a], numbers[pairs[at].b]) for at in members]).T
        passages = Passages([[trees[text]] for text in own])
        cosines[members] = passages.tfidf(*ends)
        for name, values in passages.features(*ends).items():
            features.setdefault(name, np.zeros(len(pairs)))[members] = values
    return features, cosines


def fit_classifier(pairs: Sequence[PairRow], parser: Parser) -> Classifier:
    from sklearn.linear_model import LogisticRegression

    if unlabelled := next((pair for pair in pairs if not isinstance(pair.fields.get("similar"), bool)), None):
        raise InputError(f'{unlabelled.id}: "similar" must be true or false in every pair')
    similar = np.array([pair.fields["similar"] for pair in pairs], np.bool_)
    if similar.all() or not similar.any():
        raise InputError("the pairs must include some that are similar and some that are not")
    features, cosines = measure_pairs(pairs, parser)
    table = np.array(list(features.values())).T
    means, spreads = table.mean(axis=0), np.where(table.std(axis=0) > 1e-9, table.std(axis=0), 1)
    # Few pairs would be drowned by the penalty that suits many.
    model = LogisticRegression(C=max(_REGULARITY, 100 / len(pairs)), max_iter=1000).fit(
        (table - means) / spreads, similar
    )
    weights, chances = model.coef_[0] / spreads, model.predict_proba((table - means) / spreads)[:, 1]
    return Classifier(
        dict(zip(features, weights.round(4).tolist(), strict=True)),
        round(float(model.intercept_[0] - weights @ means), 4),
        _best_threshold(chances, similar),
        _best_threshold(chances, similar, _LEANING),
        _best_threshold(cosines, similar),
    )


def _best_threshold(scores: Floats, similar: Flags, leaning: float = 1) -> float:
    """The middle of those that come near the best F-measure, since its very peak is luck."""
    order = np.argsort(-scores, kind="stable")
    measures = np.cumsum(similar[order]) / (leaning**2 * similar.sum() + np.arange(1, len(scores) + 1))
    return float(np.floor(np.median(scores[order][measures >= 0.99 * measures.max()]) * 1e4) / 1e4)
