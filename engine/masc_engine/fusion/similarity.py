"""The features of pairs of passages, measured among all the passages on one topic, and the index that finds pairs."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array

from masc_dsl.trees.tree import Tree
from masc_engine.fusion.embeddings import EmbeddedPassages
from masc_engine.fusion.primitives import ITEMS, terms_of
from masc_engine.learning.logistic import chances_of
from masc_engine.text.arrays import Floats, Ints, total

_UNSEEN = 10  # passages that are imagined besides, so that a lone pair's words have a sensible rarity
_POSTINGS = 100  # for each stem, the index holds the passages in which it weighs most
_FAINT = 0.04  # a cosine below which the index does not rank a passage
_COMPARED, _NEIGHBOURS = 20, 6  # for each passage
_BLENDED = ("stem, by rarity in English", "synonym", "first four letters")
_SPREADS = {"in no third passage": (2, 2), "in 3 or 4 passages": (3, 4), "in 5 to 8 passages": (5, 8)}
_BLOCK = 20_000  # pairs that are measured at once


class Passages:
    """Each passage is given as the trees of its sentences, and is known by its number."""

    def __init__(self, passages: Sequence[Sequence[Tree]], encodes: bool = True) -> None:
        """`encodes` says whether the features include those of the encoder."""
        from wordfreq import get_frequency_dict

        self.size = len(passages)
        terms = terms_of(passages)
        self._present = {
            kind: _incidence([dict.fromkeys(items(own)) for own in terms]) for kind, items in ITEMS.items()
        }
        scale = np.log(self.size + _UNSEEN)
        self._spreads = {
            kind: np.bincount(each.indices, minlength=each.shape[1]) for kind, each in self._present.items()
        }
        self._rarities = {kind: 1 - np.log(spread + 0.5) / scale for kind, spread in self._spreads.items()}

        frequencies, commonest = get_frequency_dict("en", "small"), dict[str, float]()
        for term in (term for own in terms for term in own):
            commonest[term.stem] = max(commonest.get(term.stem, 1e-7), frequencies.get(term.text, 0))
        self._in_english = (-2 - np.log10([*commonest.values(), 1])).clip(0.5) / 2.5
        self._units = {kind: _unit_rows(each, self._rarities[kind]) for kind, each in self._present.items()}
        self._units[_BLENDED[0]] = _unit_rows(self._present["stem"], self._rarities["stem"] * self._in_english)
        rarities = dict(zip(commonest, self._rarities["stem"].tolist(), strict=False))  # less the spare column
        self._embedded = EmbeddedPassages(passages, terms, rarities) if encodes else None

    @cached_property
    def close_pairs(self) -> tuple[Ints, Ints]:
        """For each passage, the few that the index puts nearest. The work grows with passages, not pairs."""
        vectors = self._units[_BLENDED[0]]
        cosines = (vectors @ _strongest(csr_array(vectors.T), _POSTINGS)).tocoo()
        near = (cosines.data > _FAINT) & (cosines.row != cosines.col)
        ranked = _strongest(self._square(cosines.data[near], cosines.row[near], cosines.col[near]), _COMPARED).tocoo()
        one, other = np.minimum(ranked.row, ranked.col).astype(np.intp), np.maximum(ranked.row, ranked.col)
        return np.divmod(np.unique(one * self.size + other), max(self.size, 1))

    def tfidf(self, one: Ints, other: Ints) -> Floats:
        """The baseline: the cosine of the stems."""
        return _products(self._units["stem"], one, other)

    def features(self, one: Ints, other: Ints) -> dict[str, Floats]:
        """By name, a value for each pair. None depends on which of the two comes first."""
        embedded = self._embedded.features(one, other) if self._embedded else {}
        return {**dict(self._shared(one, other)), **dict(self._surroundings(one, other)), **embedded}

    def symmetric(self, values: Floats, one: Ints, other: Ints) -> csr_array:
        return self._square(np.r_[values, values], np.r_[one, other], np.r_[other, one])

    def _shared(self, one: Ints, other: Ints) -> Iterator[tuple[str, Floats]]:
        for kind, units in self._units.items():
            yield f"{kind}: cosine", np.sqrt(_products(units, one, other))
        for kind, present in self._present.items():
            yield f"{kind}: sum", np.log1p(_products(present, one, other, self._rarities[kind]))
        spread = self._spreads["stem"]
        for name, (least, most) in _SPREADS.items():
            weights = self._in_english * ((least <= spread) & (spread <= most))
            yield f"stem {name}: sum", np.sqrt(_products(self._present["stem"], one, other, weights))

    def _surroundings(self, one: Ints, other: Ints) -> Iterator[tuple[str, Floats]]:
        """Two passages that resemble the same others are likely to resemble each other."""
        neighbours, lengths = self._neighbours, np.log1p(np.diff(self._present["stem"].indptr))
        yield "length: lesser", np.minimum(lengths[one], lengths[other])
        yield "length: greater", np.maximum(lengths[one], lengths[other])
        best = _strongest(neighbours, 1).sum(axis=1)
        circles = _unit_rows(csr_array(neighbours + diags_array(best)), np.ones(self.size))
        yield "neighbours in common: cosine", _products(circles, one, other)
        yield "neighbours in common: sum", np.sqrt(_products(neighbours, one, other))

    @cached_property
    def _neighbours(self) -> csr_array:
        one, other = self.close_pairs
        return _strongest(self.symmetric(self._blend(one, other), one, other), _NEIGHBOURS)

    def _blend(self, one: Ints, other: Ints) -> Floats:
        blend: Floats = np.mean([_products(self._units[kind], one, other) for kind in _BLENDED], axis=0)
        return blend

    def _square(self, values: Floats, rows: Ints, columns: Ints) -> csr_array:
        return csr_array((values, (rows, columns)), shape=(self.size, self.size))


class Compared:
    """Pairs that are asked about. The pairs that the index offers are measured with them, as their context."""

    def __init__(self, passages: Passages, one: Ints, other: Ints) -> None:
        self._passages, size = passages, max(passages.size, 1)
        near, far = passages.close_pairs
        codes = np.r_[np.minimum(one, other) * size + np.maximum(one, other), near * size + far]
        distinct, places = np.unique(codes, return_inverse=True)
        self._one, self._other = np.divmod(distinct, size)
        self.asked = places[: len(one)]  # for each asked pair, its place among all
        self.cosines = passages.tfidf(one, other)  # of the asked pairs

    @cached_property
    def features(self) -> dict[str, Floats]:
        """Of all the pairs."""
        return self._passages.features(self._one, self._other)

    def context(self, odds: Floats) -> dict[str, Floats]:
        """From the log odds of all the pairs, what they say of each asked one."""
        links = _strongest(self._passages.symmetric(chances_of(odds), self._one, self._other), _COMPARED)
        one, other = self._one[self.asked], self._other[self.asked]
        sums = np.log1p(links.sum(axis=1))
        return {
            "log odds of the pair": odds[self.asked],
            "both similar to a third": np.sqrt(_products(links, one, other)),
            "both very similar to a third": _products(links.power(3), one, other) ** (1 / 6),
            "similar to many: lesser": np.minimum(sums[one], sums[other]),
            "similar to many: greater": np.maximum(sums[one], sums[other]),
        }


def _incidence(passages: Sequence[dict[Hashable, None]]) -> csr_array:
    """Items are numbered as they first occur. A spare column keeps the matrix from being empty."""
    numbers: dict[Hashable, int] = {}
    columns = [numbers.setdefault(item, len(numbers)) for items in passages for item in items]
    starts = np.cumsum([0, *map(len, passages)])
    matrix = csr_array(
        (np.ones(len(columns)), np.array(columns, np.intp), starts), shape=(len(passages), len(numbers) + 1)
    )
    matrix.sort_indices()
    return matrix


def _rows_of(matrix: csr_array) -> Ints:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def _unit_rows(matrix: csr_array, weights: Floats) -> csr_array:
    values, rows = matrix.data * weights[matrix.indices], _rows_of(matrix)
    norms = np.sqrt(total(rows, values**2, matrix.shape[0]))
    return csr_array((values / norms[rows].clip(1e-12), matrix.indices, matrix.indptr), shape=matrix.shape)


def _strongest(matrix: csr_array, most: int) -> csr_array:
    """The greatest few entries of each row."""
    rows = _rows_of(matrix)
    order = np.lexsort((matrix.indices, -matrix.data.round(9), rows))
    kept = order[np.arange(len(order)) - matrix.indptr[rows] < most]
    return csr_array((matrix.data[kept], (rows[kept], matrix.indices[kept])), shape=matrix.shape)


def _products(matrix: csr_array, one: Ints, other: Ints, weights: Floats | None = None) -> Floats:
    """For each pair of rows, their inner product."""
    weights = np.ones(matrix.shape[1]) if weights is None else weights
    blocks = (slice(start, start + _BLOCK) for start in range(0, len(one), _BLOCK))
    return np.concatenate([np.zeros(0), *(matrix[one[at]].multiply(matrix[other[at]]) @ weights for at in blocks)])
