"""Are two passages similar? Two logistic regressions decide, stored as tables of named weights that can be read.

The first looks at the pair. The second revises its verdict by those on the other pairs: two passages that are both
similar to a third are likely to be similar.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import expit

from masc_dsl.errors import InputError
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.rows import PairRow
from masc_engine.fusion.similarity import Compared, Passages
from masc_engine.parsing.parser import Parser
from masc_engine.selection.text import Flags, Floats
from masc_engine.stored import stored_model

VERSION = 1
SHIPPED = Path(__file__).with_name("data") / "similarity.json"
_BIAS = "bias"
_REMEDY = "make one with `masc-dsl train similarity`"
_PAIR_PENALTY, _CONTEXT_PENALTY = 100.0, 10.0
_LEANING = 1.3  # how many times as much recall counts as precision, in the threshold for themes

Weights = Mapping[str, float]  # the log odds are the bias, plus for each feature its weight times its value
Features = Mapping[str, Floats]


@dataclass(frozen=True)
class Classifier:
    pair: Weights
    context: Weights
    pair_threshold: float  # the chance that gave the best F1
    theme_threshold: float
    tfidf_threshold: float  # the baseline's best cosine

    @classmethod
    def read(cls, path: str | Path | None = None) -> "Classifier":
        with stored_model(Path(path or SHIPPED), VERSION, "a similarity classifier", "similarity") as stored:
            pair, context = ({name: float(each) for name, each in stored[key].items()} for key in ("pair", "context"))
            return cls(pair, context, *(float(stored["thresholds"][name]) for name in ("pairs", "themes", "tfidf")))

    def to_json(self, origin: str) -> str:
        thresholds = {"pairs": self.pair_threshold, "themes": self.theme_threshold, "tfidf": self.tfidf_threshold}
        stored = {"version": VERSION, "origin": origin, "thresholds": thresholds}
        return json.dumps(stored | {"pair": self.pair, "context": self.context}, indent=1)

    def chances(self, compared: Compared) -> Floats:
        chances: Floats = expit(_odds(self.context, compared.context(_odds(self.pair, compared.features))))
        return chances


@dataclass(frozen=True)
class PairJudge:
    """The job of `themes --pairs`. Each result is a score, and whether that makes the pair similar."""

    classifier: Classifier
    parser: Parser
    baseline: bool = False

    def __call__(self, pairs: Sequence[PairRow]) -> list[tuple[float, bool]]:
        scores = np.zeros(len(pairs))
        for members, compared in _groups(pairs, self.parser):
            scores[members] = compared.cosines if self.baseline else self.classifier.chances(compared)
        threshold = self.classifier.tfidf_threshold if self.baseline else self.classifier.pair_threshold
        return [(score, score >= threshold) for score in scores.tolist()]


def fit_classifier(pairs: Sequence[PairRow], parser: Parser) -> Classifier:
    if unlabelled := next((pair for pair in pairs if not isinstance(pair.fields.get("similar"), bool)), None):
        raise InputError(f'{unlabelled.id}: "similar" must be true or false in every pair')
    if len({pair.fields["similar"] for pair in pairs}) < 2:
        raise InputError("the pairs must include some that are similar and some that are not")
    members, groups = zip(*_groups(pairs, parser), strict=True)
    similar = np.array([pairs[at].fields["similar"] for own in members for at in own], np.bool_)
    asked = [{name: values[each.asked] for name, values in each.features.items()} for each in groups]
    pair = _fitted(_joined(asked), similar, _PAIR_PENALTY)
    contexts = _joined([each.context(_odds(pair, each.features)) for each in groups])
    context = _fitted(contexts, similar, _CONTEXT_PENALTY)
    chances, cosines = expit(_odds(context, contexts)), np.concatenate([each.cosines for each in groups])
    thresholds = _best(chances, similar), _best(chances, similar, _LEANING), _best(cosines, similar)
    return Classifier(pair, context, *thresholds)


def _groups(pairs: Sequence[PairRow], parser: Parser) -> Iterator[tuple[list[int], Compared]]:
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
        yield members, Compared(Passages([[trees[text]] for text in own]), one, other)


def _odds(weights: Weights, features: Features) -> Floats:
    if unknown := sorted(weights.keys() - features.keys() - {_BIAS}):
        raise InputError(f"the classifier weighs {unknown[0]!r}, which is no feature; {_REMEDY}")
    odds: Floats = np.sum([weights.get(name, 0) * values for name, values in features.items()], axis=0)
    return odds + weights.get(_BIAS, 0)


def _joined(groups: Sequence[Features]) -> Features:
    return {name: np.concatenate([each[name] for each in groups]) for name in groups[0]}


def _fitted(features: Features, similar: Flags, penalty: float) -> Weights:
    from sklearn.linear_model import LogisticRegression

    table = np.array(list(features.values())).T
    means, spreads = table.mean(axis=0), np.where(table.std(axis=0) > 1e-9, table.std(axis=0), 1)
    penalty = min(penalty, len(similar) / 100)  # few pairs would be drowned by the penalty that suits many
    model = LogisticRegression(C=1 / penalty, max_iter=1000).fit((table - means) / spreads, similar)
    weights = model.coef_[0] / spreads
    bias = round(float(model.intercept_[0] - weights @ means), 4)
    return {_BIAS: bias, **dict(zip(features, weights.round(4).tolist(), strict=True))}


def _best(scores: Floats, similar: Flags, leaning: float = 1) -> float:
    """The middle of the thresholds that come near the best F-measure, since its very peak is luck."""
    order = np.argsort(-scores, kind="stable")
    measures = np.cumsum(similar[order]) / (leaning**2 * similar.sum() + np.arange(1, len(scores) + 1))
    return float(np.floor(np.median(scores[order][measures >= 0.99 * measures.max()]) * 1e4) / 1e4)
