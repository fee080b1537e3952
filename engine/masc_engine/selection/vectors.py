"""Texts as IDF-weighted bags of terms, compared many at a time."""

import numpy as np

from masc_engine.corpus.topic import TermIndex
from masc_engine.text.arrays import Floats, Ints, total

_COMMONEST = 6.0  # the rarity of the commonest content words, which are worth next to nothing


def idf(index: TermIndex) -> Floats:
    """From general English: within one cluster, the words that matter most are the least rare."""
    weights: Floats = (index.rarity - _COMMONEST).clip(0.5) * index.is_content
    return weights


def unit(vector: Floats) -> Floats:
    return vector / (np.linalg.norm(vector) or 1)


class Vectors:
    """`size` texts, given as the owner and the term of each token. Each text's vector has unit length."""

    def __init__(self, index: TermIndex, owner: Ints, term: Ints, size: int) -> None:
        self.size, self.terms = size, len(index.terms)
        known = np.append(index.is_content, False)[term]
        cells, counts = np.unique(owner[known] * self.terms + term[known], return_counts=True)
        self.owner, self.term = np.divmod(cells, max(self.terms, 1))
        weights = counts * idf(index)[self.term]
        self.weight = weights / np.sqrt(total(self.owner, weights**2, size))[self.owner]

    def __getitem__(self, number: int) -> Floats:
        cells = slice(*self.owner.searchsorted([number, number + 1]))
        return total(self.term[cells], self.weight[cells], self.terms)

    def centroid(self) -> Floats:
        return total(self.term, self.weight, self.terms)

    def cosines(self, vector: Floats) -> Floats:
        return total(self.owner, self.weight * unit(vector)[self.term], self.size)
