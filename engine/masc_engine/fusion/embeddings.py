"""The features of pairs of passages that come from the encoder.

Similar passages share a part and not the whole, so most of these match each word with its nearest in the other passage
and weigh the match by the word's rarity. What all the passages of a topic have in common is first taken out of the
vectors, since it tells no pair from another.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from masc_dsl.trees.tree import Tree
from masc_engine.fusion.primitives import NEAR, Term
from masc_engine.learning.encoder import DIMENSIONS, Vectors, unit_rows, word_vectors
from masc_engine.text.arrays import Floats, Ints

PREFIX = "encoder, "  # of the features' names
_GAP = np.zeros((NEAR, DIMENSIONS), np.float32)  # between two sentences, as terms are numbered


@dataclass(frozen=True)
class EmbeddingSettings:
    most_terms: int = 100  # of a passage
    unseen: int = 2  # passages that are imagined besides, so that a lone pair is not its own topic
    chance_cosine: float = 0.3  # what unrelated words reach
    chance_cosine_of_others: float = 0.25  # the same, among words that have no twin
    twin_cosine: float = 0.6  # what one word reaches with itself in an unrelated sentence
    stretches: tuple[int, ...] = (3, 6)  # lengths in content words
    block: int = 4000  # pairs that are measured at once


SETTINGS = EmbeddingSettings()


class _Matches(NamedTuple):
    """A row for each pair, and a column for each content word of one of its passages."""

    nearest: Floats  # the cosine with the nearest word of the other passage
    twin: Floats  # that with the nearest word of the same stem, or -1
    rarity: Floats  # 0 past the end of the passage


class EmbeddedPassages:
    def __init__(
        self, passages: Sequence[Sequence[Tree]], terms: Sequence[Sequence[Term]], rarities: Mapping[str, float]
    ) -> None:
        numbers = {stem: number for number, stem in enumerate(rarities)}
        self._stems: list[Ints] = []
        self._words: list[Vectors] = []
        self._rarities = np.zeros((len(passages), SETTINGS.most_terms))
        whole, rare = np.zeros((2, len(passages), DIMENSIONS), np.float32)
        for at, trees in enumerate(passages):
            encoded = [word_vectors([word.text for word in tree.words]) for tree in trees]
            own = terms[at][: SETTINGS.most_terms]
            stems = [term.stem for term in own]
            words = np.vstack([part for vectors in encoded for part in (vectors, _GAP)])[[term.at for term in own]]
            weights = self._rarities[at, : len(stems)] = np.array([rarities[stem] for stem in stems])
            whole[at] = _mean(np.vstack(encoded), 1e-9)
            rare[at] = weights @ words / max(weights.sum(), 1e-9)
            self._stems.append(np.array([numbers[stem] for stem in stems], np.intp))
            self._words.append(words)
        self._whole, self._rare = (unit_rows(each - _mean(each, SETTINGS.unseen)) for each in (whole, rare))
        terms_in_all = sum(map(len, self._words)) * (1 + SETTINGS.unseen / max(len(passages), 1))
        centre = sum(words.sum(axis=0) for words in self._words) / max(terms_in_all, 1)
        for at, words in enumerate(self._words):
            self._words[at] = unit_rows(words - centre)

    def features(self, one: Ints, other: Ints) -> dict[str, Floats]:
        starts = range(0, max(len(one), 1), SETTINGS.block)
        blocks = [self._features(one[at : at + SETTINGS.block], other[at : at + SETTINGS.block]) for at in starts]
        return {PREFIX + name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}

    def _features(self, one: Ints, other: Ints) -> dict[str, Floats]:
        sides = self._matches(one, other)
        shares = [(each.nearest * each.rarity).sum(axis=1) / each.rarity.sum(axis=1).clip(1e-9) for each in sides]

        def weighed(values: list[Floats]) -> Floats:
            sums: Floats = np.add(*((own * each.rarity).sum(axis=1) for own, each in zip(values, sides, strict=True)))
            return sums

        close = [(each.nearest - SETTINGS.chance_cosine).clip(0) for each in sides]
        others = [(each.nearest - SETTINGS.chance_cosine_of_others).clip(0) * (each.twin < 0) for each in sides]
        twins = [(each.twin - SETTINGS.twin_cosine) * (each.twin >= 0) for each in sides]
        return {
            "all words: cosine": (self._whole[one] * self._whole[other]).sum(axis=1, dtype=np.float64),
            "rare words: cosine": (self._rare[one] * self._rare[other]).sum(axis=1, dtype=np.float64),
            "nearest words: lesser share": np.minimum(*shares),
            "nearest words: greater share": np.maximum(*shares),
            "nearest words: sum": np.log1p(weighed(close)),
            "nearest words of another stem: sum": np.log1p(weighed(others)),
            "one stem in a like context: sum": weighed(twins) / 2,
            **{
                f"nearest words: best {length} in a row": sum(_best_stretch(each, length) for each in sides) / 2
                for length in SETTINGS.stretches
            },
        }

    def _matches(self, one: Ints, other: Ints) -> tuple[_Matches, _Matches]:
        width = max([*SETTINGS.stretches, *(len(self._stems[at]) for at in np.union1d(one, other))])
        ours, theirs = (
            _Matches(np.zeros((len(at), width)), np.full((len(at), width), -1.0), self._rarities[at, :width])
            for at in (one, other)
        )
        for row, (first, second) in enumerate(zip(one.tolist(), other.tolist(), strict=True)):
            cosines = self._words[first] @ self._words[second].T
            twins = np.where(self._stems[first][:, None] == self._stems[second], np.maximum(cosines, 0), -1)
            for side, axis in (ours, 1), (theirs, 0):
                size = cosines.shape[1 - axis]
                side.nearest[row, :size] = cosines.max(axis, initial=0)
                side.twin[row, :size] = twins.max(axis, initial=-1)
        return ours, theirs


def _best_stretch(matches: _Matches, length: int) -> Floats:
    best: Floats = sliding_window_view(matches.nearest * matches.rarity, length, axis=1).mean(axis=2).max(axis=1)
    return best


def _mean(rows: Vectors, unseen: float) -> Vectors:
    mean: Vectors = rows.sum(axis=0) / (len(rows) + unseen)
    return mean
