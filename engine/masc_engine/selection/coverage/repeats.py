"""Which candidates say the same thing."""

from collections import defaultdict

import numpy as np

from masc_engine.anaphora.clarifying import marks_of
from masc_engine.selection.pool import Pool
from masc_engine.selection.text import Flags, Floats, firsts, total

SAME_FACT = 0.4  # of the content of the slighter candidate
SAME_WORDS = 0.8
_NAME = 0.6  # of the weight of another word: one name is often several words, and is no fact
_SHARED = {"predicate": 0.1, "fact": 0.15}  # what a verb in common adds to that, and one with the same argument again


class Repeats:
    """A term tells two candidates apart as far as it is rare in the cluster: they all name its subject."""

    def __init__(self, pool: Pool) -> None:
        self._pool, text = pool, pool.topic.text
        owner, term, _ = pool.tokens
        counted = (term >= 0) & firsts(term + 1, owner)
        self._owner, self._term = owner[counted], term[counted]
        sentences = total(text.term[firsts(text.term, text.sentence)], None, len(text.terms))
        self._weights = np.log((len(pool.topic.sentences) + 3) / sentences) * np.where(text.is_content, 1, 0.02)
        self._weights *= 1 - (1 - _NAME) * text.share_of_uses([form[0].isupper() for form in text.forms])
        self._sizes = total(self._owner, self._weights[self._term], len(pool))
        self._holders: dict[str, list[int]] = defaultdict(list)
        for at, candidate in enumerate(pool.candidates):
            for name in candidate.features:
                self._holders[name].append(at)
        self._overlaps: dict[int, Floats] = {}

    def overlap(self, candidate: int) -> Floats:
        """With each candidate, from 0 to a little over 1."""
        if candidate not in self._overlaps:
            own = self._term[self._owner == candidate]
            weights = np.zeros_like(self._weights)
            weights[own] = self._weights[own]
            shared = total(self._owner, weights[self._term], len(self._pool))
            overlap = shared / np.minimum(self._sizes, self._sizes[candidate]).clip(1e-9)
            for kind, bonus in _SHARED.items():
                marks = marks_of(self._pool.candidates[candidate], kind)
                overlap[list({at for mark in marks for at in self._holders[f"{kind}={mark}"]})] += bonus
            overlap[self._pool.families == self._pool.families[candidate]] = 1
            self._overlaps[candidate] = overlap
        return self._overlaps[candidate]

    def same_fact(self, candidate: int) -> Flags:
        return self.overlap(candidate) >= SAME_FACT

    def same_words(self, candidate: int) -> Flags:
        return self.overlap(candidate) >= SAME_WORDS
