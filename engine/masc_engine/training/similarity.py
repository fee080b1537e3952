"""Fit the classifier of similar passages to labelled pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
from cyclopts import Parameter
from scipy.special import expit

from masc_dsl.errors import InputError
from masc_engine.corpus.rows import PairRow, read_pairs
from masc_engine.fusion.classifier import Classifier, compared_groups
from masc_engine.learning.logistic import FeatureColumns, LogisticModel
from masc_engine.parsing.parser import Parser
from masc_engine.text.arrays import Flags, Floats
from masc_engine.training.job import TrainingJob


@dataclass(frozen=True)
class SimilarityTraining:
    pair_l2_penalty: float = 100.0
    context_l2_penalty: float = 10.0
    pairs_per_unit_of_penalty: int = 100  # caps both, since a penalty that suits many pairs is too strong for few
    max_iterations: int = 1000
    theme_beta: float = 1.3  # of the F-measure that sets the threshold for themes; above 1 it favours recall
    near_best: float = 0.99  # a threshold is near the best if it reaches this share of the best F-measure


def train(job: TrainingJob, /, *inputs: Annotated[Path, Parameter(name="INPUT")]) -> str:
    """Fit the classifier of similar passages, for `themes --model`, from JSON Lines with `a`, `b`, `group`, `similar`.

    For example:

        masc-dsl train similarity pairs.jsonl -o similarity.json

    Parameters
    ----------
    inputs
        Files or folders; `-`, or none, is standard input.
    output
        Write the classifier to this file in place of standard output.
    """
    return fit_classifier(list(read_pairs(inputs).strict()), job.parser).to_json(job.origin)


def fit_classifier(
    pairs: Sequence[PairRow], parser: Parser, settings: SimilarityTraining = SimilarityTraining()
) -> Classifier:
    if unlabelled := next((pair for pair in pairs if not isinstance(pair.fields.get("similar"), bool)), None):
        raise InputError(f'{unlabelled.id}: "similar" must be true or false in every pair')
    if len({pair.fields["similar"] for pair in pairs}) < 2:
        raise InputError("the pairs must include some that are similar and some that are not")
    members, groups = zip(*compared_groups(pairs, parser), strict=True)
    similar = np.array([pairs[at].fields["similar"] for own in members for at in own], np.bool_)
    labelled = [{name: values[each.asked] for name, values in each.features.items()} for each in groups]
    pair = _fit_logistic(_joined(labelled), similar, settings.pair_l2_penalty, settings)
    contexts = _joined([each.context(pair.log_odds(each.features)) for each in groups])
    context = _fit_logistic(contexts, similar, settings.context_l2_penalty, settings)
    chances, cosines = expit(context.log_odds(contexts)), np.concatenate([each.cosines for each in groups])
    return Classifier(
        pair,
        context,
        pair_threshold=_threshold(chances, similar, settings.near_best),
        theme_threshold=_threshold(chances, similar, settings.near_best, settings.theme_beta),
        tfidf_threshold=_threshold(cosines, similar, settings.near_best),
    )


def _joined(groups: Sequence[FeatureColumns]) -> FeatureColumns:
    return {name: np.concatenate([each[name] for each in groups]) for name in groups[0]}


def _fit_logistic(
    features: FeatureColumns, similar: Flags, penalty: float, settings: SimilarityTraining
) -> LogisticModel:
    """Fits to standardized features, and converts the weights so that they apply to the raw ones."""
    from sklearn.linear_model import LogisticRegression

    table = np.array(list(features.values())).T
    means, spreads = table.mean(axis=0), np.where(table.std(axis=0) > 1e-9, table.std(axis=0), 1)
    penalty = min(penalty, len(similar) / settings.pairs_per_unit_of_penalty)
    regression = LogisticRegression(C=1 / penalty, max_iter=settings.max_iterations)
    regression.fit((table - means) / spreads, similar)
    weights = regression.coef_[0] / spreads
    bias = round(float(regression.intercept_[0] - weights @ means), 4)
    return LogisticModel(bias, dict(zip(features, weights.round(4).tolist(), strict=True)))


def _threshold(scores: Floats, similar: Flags, near_best: float, beta: float = 1) -> float:
    """The median of the thresholds that come near the best F-measure, since the exact peak is noise."""
    order = np.argsort(-scores, kind="stable")
    measures = np.cumsum(similar[order]) / (beta**2 * similar.sum() + np.arange(1, len(scores) + 1))
    return float(np.floor(np.median(scores[order][measures >= near_best * measures.max()]) * 1e4) / 1e4)
