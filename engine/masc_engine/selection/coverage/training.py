"""Fit the default method to clusters that have reference summaries."""

import random
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from masc_dsl.errors import InputError
from masc_engine.corpus.documents import Cluster, Query
from masc_engine.parsing.parser import Parser
from masc_engine.selection.coverage.concepts import MENTIONS, ConceptModel, Matrix
from masc_engine.selection.coverage.evidence import Evidence
from masc_engine.selection.coverage.shortlist import shortlist
from masc_engine.selection.coverage.syntax import describe
from masc_engine.selection.settings import DEFAULT_WORDS
from masc_engine.selection.text import Ints, total
from masc_engine.selection.topic import Topic

_UNITS, _NETWORKS, _PENALTY, _BATCH = 32, 3, 1.0, 1024
_SCHEDULE = ((0.006, 8), (0.0015, 7), (0.0003, 5))  # rates of learning, each with its number of passes
_SAMPLED, _SAMPLED_PARSED = 0.05, 0.15  # of the pairs that occur once and that no reference uses
_UNPARSED = 0.3  # of the examples without a parse, which serve only to draw up the shortlist
_LEAST_BATCHES = 4
_PART = 8  # documents in a part of a large cluster
_PART_WORDS = 100
_TITLE = 3  # words


class Examples(NamedTuple):
    """A row for each pair and each number of mentions that some reference gives it."""

    columns: tuple[str, ...]
    rows: Matrix
    mentions: Ints
    weights: Matrix


def concept_examples(cluster: Cluster, parser: Parser) -> list[Examples]:
    """From the cluster and from parts of it, so that the model also meets few documents and short summaries."""
    if not cluster.references:
        raise InputError(f'{cluster.id}: there is nothing to learn from; give the cluster its "references"')
    topic = Topic.of(cluster, cluster.words or DEFAULT_WORDS)
    weighted = [(topic, 1.0), *((part, 0.5) for part in _parts(topic))]
    return [each for own, weight in weighted if own.text.pairs for each in _examples(own, weight, parser)]


def fit_concepts(examples: Sequence[Examples]) -> ConceptModel:
    """A few networks, whose mean is steadier than any one, joined into one wider network."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    mentions = np.concatenate([np.arange(0), *(each.mentions for each in examples)])
    if len(np.unique(mentions)) <= MENTIONS or len(mentions) < _LEAST_BATCHES * _BATCH:
        raise InputError("these clusters are too few to learn from; give some tens of them, with their references")
    rows = np.concatenate([each.rows for each in examples])
    weights = np.concatenate([each.weights for each in examples])
    ranges = np.array([rows.min(axis=0), rows.max(axis=0)])
    mean, scale = rows.mean(axis=0), rows.std(axis=0) + 0.05
    rows -= mean
    rows /= scale
    networks = [
        MLPClassifier(_UNITS, alpha=_PENALTY, batch_size=_BATCH, random_state=seed, warm_start=True)
        for seed in range(_NETWORKS)
    ]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        for network, (rate, passes) in product(networks, _SCHEDULE):
            network.set_params(learning_rate_init=rate, max_iter=passes).fit(rows, mentions, sample_weight=weights)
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
    elif not cluster.query and topic.text.pairs and len(topic.sentences) > 2 * len(documents):
        # No set of short summaries has queries, and the model must not take a query for a sign of a long summary.
        terms = list(topic.text.terms)
        title = " ".join(terms[at] for at in np.argsort(-topic.text.topicality, kind="stable")[:_TITLE])
        yield Topic.of(replace(cluster, query=Query(title)), topic.words)


def _examples(topic: Topic, weight: float, parser: Parser) -> Iterator[Examples]:
    """Of all the pairs as they are known before parsing, and of the likeliest as they are known after it."""
    text, evidence = topic.text, Evidence(topic.text)
    counts = np.array([text.counts_in([reference])[1] for reference in topic.cluster.references]).clip(max=MENTIONS)
    shares = np.array([(counts == number).mean(axis=0) for number in range(MENTIONS + 1)]).T
    uses = total(text.pair, None, text.pairs)

    def sampled(pairs: Ints, parsed: Matrix | None, rate: float, weight: float) -> Examples:
        chance = np.where(shares[pairs, 0] < 1, 1, rate * uses[pairs] ** 1.5).clip(max=1)
        chance *= _UNPARSED if parsed is None else 1
        at, mentions = np.nonzero(shares[pairs] * (np.random.default_rng(0).random(len(pairs)) < chance)[:, None])
        weights = weight * shares[pairs[at], mentions] / chance[at]
        rows = evidence.rows(pairs[at], None if parsed is None else parsed[at])
        return Examples(evidence.columns, rows, mentions, weights.astype(np.float32))

    yield sampled(np.arange(text.pairs), None, _SAMPLED, weight * _UNPARSED)
    likeliest = shortlist(text, np.sqrt(uses) - 0.5)
    yield sampled(*describe(text, parser.parse([each.text for each in likeliest])), _SAMPLED_PARSED, weight)
