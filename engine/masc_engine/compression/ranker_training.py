"""Fit the ranker to sentences and their compressions."""

import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix, hstack
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from masc_dsl.editing.outline import Outline
from masc_dsl.trees.tree import Tree
from masc_engine.compression.examples import kept_words
from masc_engine.compression.ranker import Ranker, numbered, rows_of
from masc_engine.compression.word_features import WordTable, column_sizes

_VALUES = 600  # of a trait that get weights of their own, the commonest first
_HIDDEN, _EPOCHS, _PENALTY = 32, 6, 0.01


def fit_ranker(examples: Sequence[tuple[Tree, str]]) -> Ranker:
    outlines = [Outline(tree) for tree, _ in examples]
    table = WordTable(outlines)
    vocabularies = {
        trait: numbered([value for value, _ in Counter(values).most_common(_VALUES)])
        for trait, values in table.strings.items()
    }
    kept = np.array([flag for tree, compression in examples for flag in kept_words(tree, compression)])
    content = np.array([bool(o.content >> at & 1) for o in outlines for at in range(len(o.tree.words))])
    rows = rows_of(table, vocabularies)[content]
    traits = csr_matrix(
        (np.ones(rows.size, dtype=np.float32), rows.ravel(), np.arange(0, rows.size + 1, rows.shape[1])),
        shape=(len(rows), sum(column_sizes(vocabularies))),
    )
    head_dropped = csr_matrix(((table.head >= 0) & ~kept[table.head])[content, None], dtype=np.float32)
    network = MLPClassifier((_HIDDEN,), alpha=_PENALTY, batch_size=256, max_iter=_EPOCHS, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # it is stopped early on purpose
        network.fit(hstack([traits, head_dropped], format="csr"), kept[content])
    inputs = np.vstack([network.coefs_[0], network.intercepts_[0]])
    return Ranker(vocabularies, inputs, np.append(network.coefs_[1], network.intercepts_[1]))
