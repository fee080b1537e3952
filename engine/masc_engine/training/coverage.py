"""Fit the default method to clusters that have reference summaries."""

import random
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from masc_dsl.errors import InputError
from masc_engine.corpus.clusters import read_clusters
from masc_engine.corpus.documents import Cluster, Query
from masc_engine.corpus.topic import Topic
from masc_engine.learning.network import Float32s, Network
from masc_engine.parsing.parser import Parser
from masc_engine.selection.coverage.concepts import MENTIONS, ConceptModel
from masc_engine.selection.coverage.evidence import Evidence
from masc_engine.selection.coverage.selector import SHIPPED
from masc_engine.selection.coverage.shortlist import shortlist
from masc_engine.selection.coverage.syntax import describe
from masc_engine.selection.parameters import ShortlistParameters
from masc_engine.selection.settings import DEFAULT_WORDS
from masc_engine.selection.weights import read_weights
from masc_engine.text.arrays import Ints, total
from masc_engine.training.job import TrainingJob


@dataclass(frozen=True)
class ConceptSampling:
    """How examples are drawn from a cluster."""

    # The chance of sampling a pair that occurs once and that no reference uses. It is higher for commoner pairs.
    unparsed_rate: float = 0.05
    parsed_rate: float = 0.15
    unparsed_share: float = 0.3  # scales the number and weight of unparsed examples, which only decide the shortlist
    part_weight: float = 0.5  # of an example from a part of a cluster; one from the whole cluster weighs 1
    part_documents: int = 8  # in a part of a large cluster
    part_words: int = 100  # in the references of such a part
    query_words: int = 3  # in a query made up for a cluster that has none


@dataclass(frozen=True)
class ConceptTraining:
    networks: int = 3
    hidden_units: int = 32  # of each network
    l2_penalty: float = 1.0
    batch_size: int = 1024
    min_batches: int = 4  # fewer examples than this are refused
    schedule: tuple[tuple[float, int], ...] = ((0.006, 8), (0.0015, 7), (0.0003, 5))  # learning rate, epochs


class ConceptExamples(NamedTuple):
    """A row for each pair and each number of mentions that some reference gives it."""

    columns: tuple[str, ...]
    rows: Float32s
    mentions: Ints
    weights: Float32s


def train(job: TrainingJob, corpus: Path, /, *more: Path, weights: Path | None = None) -> str:
    """Fit the default summarizer's weights of concepts, for `summarize --weights`.

    Example:

        masc-dsl train coverage clusters.jsonl -o weights.json

    Parameters
    ----------
    corpus
        Some tens of clusters with their references: JSON Lines, or a DUC tree.
    more
        Further corpora.
    weights
        The file whose weights of candidates' features go into the new one, in place of the shipped one.
    output
        Write the weights to this file in place of standard output.
    """
    candidate_weights = read_weights(weights or SHIPPED, "coverage")
    clusters = [cluster for path in (corpus, *more) for cluster in read_clusters([path]).strict()]
    model = fit_concepts([each for cluster in job.track(clusters) for each in concept_examples(cluster, job.parser)])
    return model.to_json(replace(candidate_weights, note=job.origin))


def concept_examples(
    cluster: Cluster, parser: Parser, sampling: ConceptSampling = ConceptSampling()
) -> list[ConceptExamples]:
    """From the cluster and from parts of it, so that the model also meets few documents and short summaries."""
    if not cluster.references:
        raise InputError(f'{cluster.id}: there is nothing to learn from; give the cluster its "references"')
    topic = Topic.of(cluster, cluster.words or DEFAULT_WORDS)
    weighted = [(topic, 1.0), *((part, sampling.part_weight) for part in _parts(topic, sampling))]
    return [each for own, weight in weighted if own.index.pairs for each in _examples(own, weight, parser, sampling)]


def fit_concepts(examples: Sequence[ConceptExamples], settings: ConceptTraining = ConceptTraining()) -> ConceptModel:
    """A few networks, whose mean is steadier than any one, joined into one wider network."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    mentions = np.concatenate([np.arange(0), *(each.mentions for each in examples)])
    if len(np.unique(mentions)) <= MENTIONS or len(mentions) < settings.min_batches * settings.batch_size:
        raise InputError("these clusters are too few to learn from; give some tens of them, with their references")
    rows = np.concatenate([each.rows for each in examples])
    weights = np.concatenate([each.weights for each in examples])
    ranges = np.array([rows.min(axis=0), rows.max(axis=0)])
    mean, scale = rows.mean(axis=0), rows.std(axis=0) + 0.05
    rows -= mean
    rows /= scale
    networks = [
        MLPClassifier(
            settings.hidden_units,
            alpha=settings.l2_penalty,
            batch_size=settings.batch_size,
            random_state=seed,
            warm_start=True,
        )
        for seed in range(settings.networks)
    ]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        for network, (rate, passes) in product(networks, settings.schedule):
            network.set_params(learning_rate_init=rate, max_iter=passes).fit(rows, mentions, sample_weight=weights)
    # The standardization is folded into the hidden layer, so that the model takes raw rows.
    hidden = np.hstack([each.coefs_[0] for each in networks]) / scale[:, None]
    hidden_bias = np.hstack([each.intercepts_[0] for each in networks]) - mean @ hidden
    output = np.vstack([*(each.coefs_[1] for each in networks), sum(each.intercepts_[1] for each in networks)])
    joined = Network(np.vstack([hidden, hidden_bias]), output / settings.networks)
    return ConceptModel(examples[0].columns, ranges, joined)


def _parts(topic: Topic, sampling: ConceptSampling) -> Iterator[Topic]:
    cluster, documents = topic.cluster, topic.documents
    choose = random.Random(cluster.id)
    few = choose.sample(documents, min(len(documents), choose.choice([1, 2, 4])))
    yield Topic.of(replace(cluster, documents=tuple(few), query=choose.choice([cluster.query, None])), topic.words)
    if len(documents) > 2 * sampling.part_documents and topic.words > sampling.part_words:
        start = choose.randrange(len(documents) - sampling.part_documents)
        openings = tuple(" ".join(reference.split()[: sampling.part_words]) for reference in cluster.references)
        part = replace(cluster, documents=documents[start : start + sampling.part_documents], references=openings)
        yield Topic.of(part, sampling.part_words)
    elif not cluster.query and topic.index.pairs and len(topic.sentences) > 2 * len(documents):
        # Only corpora of long summaries have queries. A made-up one keeps the model from linking queries to length.
        terms = list(topic.index.terms)
        title = " ".join(terms[at] for at in np.argsort(-topic.index.topicality, kind="stable")[: sampling.query_words])
        yield Topic.of(replace(cluster, query=Query(title)), topic.words)


def _examples(topic: Topic, weight: float, parser: Parser, sampling: ConceptSampling) -> Iterator[ConceptExamples]:
    """Two samples: of all pairs, without evidence from trees; and of the shortlisted sentences' pairs, with it."""
    index, evidence = topic.index, Evidence(topic.index)
    counts = np.array([index.counts_in([reference])[1] for reference in topic.cluster.references]).clip(max=MENTIONS)
    shares = np.array([(counts == number).mean(axis=0) for number in range(MENTIONS + 1)]).T
    uses = total(index.pair, None, index.pairs)

    def sampled(pairs: Ints, parsed: Float32s | None, rate: float, weight: float) -> ConceptExamples:
        chance = np.where(shares[pairs, 0] < 1, 1, rate * uses[pairs] ** 1.5).clip(max=1)
        chance *= sampling.unparsed_share if parsed is None else 1
        at, mentions = np.nonzero(shares[pairs] * (np.random.default_rng(0).random(len(pairs)) < chance)[:, None])
        weights = weight * shares[pairs[at], mentions] / chance[at]
        rows = evidence.rows(pairs[at], None if parsed is None else parsed[at])
        return ConceptExamples(evidence.columns, rows, mentions, weights.astype(np.float32))

    yield sampled(np.arange(index.pairs), None, sampling.unparsed_rate, weight * sampling.unparsed_share)
    likeliest = shortlist(index, np.sqrt(uses) - 0.5, ShortlistParameters())
    yield sampled(*describe(index, parser.parse([each.text for each in likeliest])), sampling.parsed_rate, weight)
