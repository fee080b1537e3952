"""Fit the default method to clusters that have reference summaries."""

import random
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from masc_dsl.errors import InputError
from masc_engine.corpus.documents import Cluster
from masc_engine.selection.coverage.concepts import MENTIONS, ConceptModel, Matrix
from masc_engine.selection.coverage.evidence import Evidence
from masc_engine.selection.settings import DEFAULT_WORDS
from masc_engine.selection.text import Ints, total
from masc_engine.selection.topic import Topic

_UNITS, _NETWORKS, _EPOCHS, _PENALTY = 16, 3, 25, 1.0
_SAMPLED = 0.05  # of the pairs that occur once and that no reference uses
_PART = 8  # documents in a part of a large cluster
_PART_WORDS = 100


class Examples(NamedTuple):
    """A row for each pair and each number of mentions that some reference gives it."""

    columns: tuple[str, ...]
    rows: Matrix
    mentions: Ints
    weights: Matrix


def concept_examples(cluster: Cluster) -> list[Examples]:
    """From the cluster and from parts of it, so that the model also meets few documents and short summaries."""
    if not cluster.references:
        raise InputError(f'{cluster.id}: there is nothing to learn from; give the cluster its "references"')
    topic = Topic.of(cluster, cluster.words or DEFAULT_WORDS)
    return [_examples(topic, 1.0), *(_examples(part, 0.5) for part in _parts(topic))]


def fit_concepts(examples: Sequence[Examples]) -> ConceptModel:
    """A few networks, whose mean is steadier than any one, joined into one wider network."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    rows = np.concatenate([each.rows for each in examples])
    mentions = np.concatenate([each.mentions for each in examples])
    weights = np.concatenate([each.weights for each in examples])
    if len(np.unique(mentions)) <= MENTIONS:
        raise InputError("these clusters are too few to learn from; give some tens of them, with their references")
    ranges = np.array([rows.min(axis=0), rows.max(axis=0)])
    mean, scale = rows.mean(axis=0), rows.std(axis=0) + 0.05
    rows -= mean
    rows /= scale
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        networks = [
            MLPClassifier(
                _UNITS, alpha=_PENALTY, batch_size=512, learning_rate_init=0.002, max_iter=_EPOCHS, random_state=seed
            ).fit(rows, mentions, sample_weight=weights)
            for seed in range(_NETWORKS)
        ]
    hidden = np.hstack([each.coefs_[0] for each in networks]) / scale[:, None]
    hidden_bias = np.hstack([each.intercepts_[0] for each in networks]) - mean @ hidden
    output = np.vstack([*(each.coefs_[1] for each in networks), sum(each.intercepts_[1] for each in networks)])
    return ConceptModel(examples[0].columns, ranges, np.vstack([hidden, hidden_bias]), output / _NETWORKS)


def _parts(topic: Topic) -> Iterator[Topic]:
    cluster, documents = topic.cluster, topic.documents
    choose = random.Random(cluster.id)
    few = choose.sample(documents, min(len(documents), choose.choice([1, 2, 4])))
    yield Topic.of(replace(cluster, documents=tuple(few), query=choose.choice([cluster.query, None])), topic.words)
    if len(documents) > 2 * _PART and topic.words > _PART_WORDS:
        start = choose.randrange(len(documents) - _PART)
        openings = tuple(" ".join(reference.split()[:_PART_WORDS]) for reference in cluster.references)
        yield Topic.of(replace(cluster, documents=documents[start : start + _PART], references=openings), _PART_WORDS)


def _examples(topic: Topic, weight: float) -> Examples:
    text, evidence = topic.text, Evidence(topic.text)
    counts = np.array([text.counts_in([reference])[1] for reference in topic.cluster.references]).clip(max=MENTIONS)
    shares = np.array([(counts == number).mean(axis=0) for number in range(MENTIONS + 1)]).T
    chance = np.where(counts.any(axis=0), 1, _SAMPLED * total(text.pair, None, text.pairs) ** 1.5).clip(max=1)
    sampled = np.random.default_rng(0).random(text.pairs) < chance
    pairs, mentions = np.nonzero(shares * sampled[:, None])
    weights = weight * shares[pairs, mentions] / chance[pairs]
    return Examples(evidence.columns, evidence.rows(pairs), mentions, weights.astype(np.float32))
