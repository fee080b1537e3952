"""Writes all the phrase trees of a forest at once, straight from its columns."""

import numpy as np

from masc_dsl.trees.forest import Forest


def penn_lines(forest: Forest) -> list[str]:
    """`forest.penn(number)` for every tree whose leaves are spelled as its words are, as a treebank's are.

    A node is written as its opening, such as " (NP" or " ferry", and then the brackets that close after it.
    """
    phrases, labels = forest.phrases, forest.labels
    values, depth, is_leaf = labels.vocabulary.values, phrases.depth, phrases.is_leaf
    openings = [f"{before}{label}" for before in (" (", " ", "\n(") for label in values]
    closed = depth + ~is_leaf - np.append(depth[1:], 0)[: len(depth)]
    closings = [")" * count for count in range(closed.max(initial=0) + 1)]
    pieces = np.column_stack([labels.ids + len(values) * (is_leaf + 2 * (depth == 0)), closed + len(openings)]).ravel()
    strings = np.array(openings + closings, object)
    return "".join(strings[pieces[pieces != len(openings)]].tolist()).split("\n")[1:]
