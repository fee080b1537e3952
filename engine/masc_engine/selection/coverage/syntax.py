"""What the parses of the shortlist add to the evidence: the kinds of word in a pair, and how they are linked."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from masc_dsl.trees.tree import Tree
from masc_engine.corpus.topic import TermIndex
from masc_engine.text.arrays import Ints
from masc_engine.text.terms import stems

LABELS: dict[str, list[str]] = tomllib.loads((files(__package__) / "data/columns.toml").read_text("utf-8"))

_KINDS = {name: number for number, name in enumerate((*LABELS["tags"], *LABELS["dependencies"]))}
_LINKS = ("parsed", "left-depends", "right-depends", "sisters", "embedding")

COLUMNS = (*_LINKS, *(f"{side}-{kind}" for side in ("left", "right") for kind in _KINDS))


def describe(index: TermIndex, trees: Sequence[Tree]) -> tuple[Ints, NDArray[np.float32]]:
    """The pairs that the trees hold, and a row for each: the mean over its uses."""
    words = [word for tree in trees for word in tree.words]
    sizes = [len(tree.words) for tree in trees]
    head = np.array([word.head for word in words], np.intp)
    head = np.where(head < 0, -1, head + np.repeat(np.cumsum([0, *sizes[:-1]]), sizes))
    depth, above = np.zeros(len(words)), head
    while (above >= 0).any():
        depth, above = depth + (above >= 0), np.where(above < 0, -1, head[above])
    kinds = np.zeros((len(words), len(_KINDS) + 1), np.float32)
    for labels in ([word.tag for word in words], [word.dep for word in words]):
        kinds[np.arange(len(words)), [_KINDS.get(label, -1) for label in labels]] = 1

    of_words = [stems(word.text) for word in words]
    word_of_token = np.repeat(np.arange(len(words)), [len(each) for each in of_words])
    pair = index.find([[each for own in of_words for each in own]])[2]
    ends = np.flatnonzero(pair >= 0)
    left, right = word_of_token[ends - 1], word_of_token[ends]
    links = (left >= 0, head[left] == right, head[right] == left, head[left] == head[right], np.log1p(depth[right]))
    uses = np.column_stack([*links, kinds[left, :-1], kinds[right, :-1]]).astype(np.float32)
    order = np.argsort(pair[ends], kind="stable")
    pairs, starts, counts = np.unique(pair[ends][order], return_index=True, return_counts=True)
    return pairs, (np.add.reduceat(uses[order], starts) / counts[:, None]).astype(np.float32)
