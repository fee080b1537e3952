"""Fit the ranker to sentences and their compressions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from masc_dsl.editing.outline import Outline
from masc_engine.compression.ranker import SHARES, Ranker, input_count, numbered, share_code, trait_inputs
from masc_engine.compression.word_features import WordTable, column_sizes
from masc_engine.learning.network import Network
from masc_engine.training.compressions import CompressionExample, kept_words, read_compressions
from masc_engine.training.job import TrainingJob


@dataclass(frozen=True)
class RankerTraining:
    vocabulary_size: int = 500  # the commonest values of each trait get weights of their own
    hidden_units: int = 48
    l2_penalty: float = 0.03
    learning_rate: float = 0.003
    batch_size: int = 1024
    epochs: int = 12
    averaged_epochs: int = 7  # the mean of the last few epochs' weights does better than any one of them
    dropout: float = 0.25  # the share of a word's traits that are hidden, drawn afresh in each epoch
    ratio_dropout: float = 0.6  # the share of words shown without their sentence's ratio, as when a user gives none
    seed: int = 0


def train(job: TrainingJob, data: Path, /) -> str:
    """Fit the ranker of compressions, for `compress --model`.

    Example:

        masc-dsl train ranker compressions.jsonl -o ranker.json

    Parameters
    ----------
    data
        JSON Lines, each with a `sentence` and a list of its `compressions`.
    output
        Write the ranker to this file in place of standard output.
    """
    return fit_ranker(read_compressions(data, job.parser)).to_json(job.origin)


def fit_ranker(examples: Sequence[CompressionExample], settings: RankerTraining = RankerTraining()) -> Ranker:
    from sklearn.neural_network import MLPClassifier

    outlines = [Outline(tree) for tree, _ in examples]
    table = WordTable(outlines)
    vocabularies = {
        trait: numbered([value for value, _ in Counter(values).most_common(settings.vocabulary_size)])
        for trait, values in table.strings.items()
    }
    kept = np.array([flag for tree, compression in examples for flag in kept_words(tree, compression)])
    content = np.array([at in outline.content for outline in outlines for at in outline.whole])
    sentence = np.repeat(np.arange(len(outlines)), np.diff(table.starts))[content]
    shares = (np.bincount(sentence, kept[content]) / np.bincount(sentence).clip(1))[sentence]
    first_share = sum(column_sizes(vocabularies))
    traits = trait_inputs(table, vocabularies)[content]
    codes = np.array([share_code(share) for share in shares])
    head_dropped = ((table.head >= 0) & ~kept[table.head])[content]

    random = np.random.default_rng(settings.seed)
    network = MLPClassifier(
        (settings.hidden_units,),
        alpha=settings.l2_penalty,
        learning_rate_init=settings.learning_rate,
        batch_size=min(settings.batch_size, len(traits)),
        random_state=settings.seed,
    )
    epochs = []
    for _ in range(settings.epochs):
        share = first_share + codes * (random.random(len(codes)) > settings.ratio_dropout)
        columns = np.column_stack([traits, share, np.full(len(codes), first_share + SHARES)])
        shown = (random.random(traits.shape) > settings.dropout) / (1 - settings.dropout)
        values = np.column_stack([shown, np.ones(len(codes)), head_dropped])
        network.partial_fit(_sparse(columns, values, input_count(vocabularies)), kept[content], classes=[False, True])
        epochs.append([np.vstack(layer) for layer in zip(network.coefs_, network.intercepts_, strict=True)])
    hidden, output = (np.mean(layer, axis=0) for layer in zip(*epochs[-settings.averaged_epochs :], strict=True))
    return Ranker(vocabularies, Network(hidden, output))


def _sparse(columns: NDArray[np.intp], values: NDArray[np.float64], width: int) -> csr_matrix:
    starts = np.arange(0, columns.size + 1, columns.shape[1])
    return csr_matrix((values.astype(np.float32).ravel(), columns.ravel(), starts), shape=(len(columns), width))
