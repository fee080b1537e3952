"""Find the sentences of a cluster that have much of another's wording, without parsing any."""

from collections.abc import Iterable

import numpy as np

from masc_engine.corpus.topic import Topic
from masc_engine.text.arrays import Flags, Floats, total

_UNSEEN = 12  # sentences; in a tiny cluster, a word is not common just because two sentences share it


class SentenceLookup:
    """A term weighs as much as it is rare in the cluster. Figures weigh nothing, since they may be what has changed."""

    def __init__(self, topic: Topic) -> None:
        self._index = index = topic.index
        once = index.once_in_sentence
        self._sentence, self._term, self._size = index.sentence[once], index.term[once], len(topic.sentences)
        is_word = np.array([not term[:1].isdigit() for term in index.terms], np.bool_)
        rarity = np.log((self._size + _UNSEEN) / total(self._term, None, len(index.terms)))
        self._weights = rarity * index.is_content * is_word

    def shares(self, terms: Iterable[str]) -> Floats:
        """For each sentence, how much of the weight of these terms it has."""
        weights = self._weights * self._index.among(terms)
        shares: Floats = total(self._sentence, weights[self._term], self._size) / (weights.sum() or 1)
        return shares

    def counts(self, terms: Iterable[str]) -> Floats:
        """For each sentence, how many of these terms it has."""
        return total(self._sentence, self._index.among(terms)[self._term], self._size)

    def has_any(self, terms: Iterable[str]) -> Flags:
        return self.counts(terms) > 0
