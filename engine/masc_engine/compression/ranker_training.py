"""Fit the ranker to sentences and their compressions."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.neural_network import MLPClassifier

from masc_dsl.editing.outline import Outline
from masc_dsl.trees.tree import Tree
from masc_engine.compression.examples import kept_words
from masc_engine.compression.ranker import SHARES, Ranker, numbered, rows_of, share_code
from masc_engine.compression.word_features import WordTable, column_sizes

_VALUES = 500  # of a trait that get weights of their own, the commonest first
_HIDDEN, _PENALTY, _RATE, _BATCH = 48, 0.03, 0.003, 1024
_EPOCHS, _AVERAGED = 12, 7  # the mean of the last few epochs' weights does better than any one of them
_DROPOUT = 0.25  # of a word's traits, hidden afresh in each epoch, so that none is leant on
_SHARE_HIDDEN = 0.6  # of the words, which teach the network what to keep where no ratio is given


def fit_ranker(examples: Sequence[tuple[Tree, str]]) -> Ranker:
    outlines = [Outline(tree) for tree, _ in examples]
    table = WordTable(outlines)
    vocabularies = {
        trait: numbered([value for value, _ in Counter(values).most_common(_VALUES)])
        for trait, values in table.strings.items()
    }
    kept = np.array([flag for tree, compression in examples for flag in kept_words(tree, compression)])
    content = np.array([bool(o.content >> at & 1) for o in outlines for at in range(len(o.tree.words))])
    sentence = np.repeat(np.arange(len(outlines)), np.diff(table.starts))[content]
    shares = (np.bincount(sentence, kept[content]) / np.bincount(sentence).clip(1))[sentence]
    first_share = sum(column_sizes(vocabularies))
    traits = rows_of(table, vocabularies)[content]
    codes = np.array([share_code(share) for share in shares])
    head_dropped = ((table.head >= 0) & ~kept[table.head])[content]

    random = np.random.default_rng(0)
    network = MLPClassifier(
        (_HIDDEN,), alpha=_PENALTY, learning_rate_init=_RATE, batch_size=min(_BATCH, len(traits)), random_state=0
    )
    epochs = []
    for _ in range(_EPOCHS):
        share = first_share + codes * (random.random(len(codes)) > _SHARE_HIDDEN)
        columns = np.column_stack([traits, share, np.full(len(codes), first_share + SHARES)])
        shown = (random.random(traits.shape) > _DROPOUT) / (1 - _DROPOUT)
        values = np.column_stack([shown, np.ones(len(codes)), head_dropped])
        network.partial_fit(_sparse(columns, values, first_share + SHARES + 1), kept[content], classes=[False, True])
        epochs.append([np.vstack(layer) for layer in zip(network.coefs_, network.intercepts_, strict=True)])
    inputs, outputs = (np.mean(layer, axis=0) for layer in zip(*epochs[-_AVERAGED:], strict=True))
    return Ranker(vocabularies, inputs, outputs.ravel())


def _sparse(columns: NDArray[np.intp], values: NDArray[np.float64], width: int) -> csr_matrix:
    starts = np.arange(0, columns.size + 1, columns.shape[1])
    return csr_matrix((values.astype(np.float32).ravel(), columns.ravel(), starts), shape=(len(columns), width))
