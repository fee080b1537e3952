"""Which candidates say the same thing."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from masc_engine.runtime.candidates import Candidate, Fact
from masc_engine.selection.contents import Contents
from masc_engine.text.arrays import Floats, Ints, firsts, total

_NAME = 0.6  # of the weight of another word: one name is often several words, and is no fact
_SAME_VERB = 0.1  # what a verb in common adds to the overlap
_SAME_ARGUMENT = 0.15  # and what it adds again if it has the same argument
_SAME_FIGURE = 0.2
_FIGURE = re.compile(r"[1-9]\d[1-9]|[3-9][1-46-9]")  # too exact to turn up twice by chance, and no year


class Repeats:
    """A term tells two candidates apart as far as it is rare in the cluster: they all name its subject."""

    def __init__(self, contents: Contents, candidates: Sequence[Candidate], families: Ints) -> None:
        self._candidates, self._families = candidates, families
        index, owner, term = contents.index, contents.owner, contents.term
        counted = (term >= 0) & firsts(term + 1, owner)
        self._owner, self._term = owner[counted], term[counted]
        sentences = total(index.term[index.once_in_sentence], None, len(index.terms))
        self._weights = np.log((len(contents.topic.sentences) + 3) / sentences) * np.where(index.is_content, 1, 0.02)
        self._weights *= 1 - (1 - _NAME) * index.share_of_uses([form[0].isupper() for form in index.forms])
        self._is_figure = np.array([bool(_FIGURE.fullmatch(term)) for term in index.terms], np.bool_)
        self._sizes = total(self._owner, self._weights[self._term], len(candidates))
        self._holders: dict[Fact, list[int]] = defaultdict(list)
        for at, candidate in enumerate(candidates):
            for fact in candidate.facts:
                self._holders[fact].append(at)
        self._overlaps: dict[int, Floats] = {}

    def overlap(self, candidate: int) -> Floats:
        """With each candidate, from 0 to a little over 1."""
        if candidate not in self._overlaps:
            own = self._term[self._owner == candidate]
            weights = np.zeros_like(self._weights)
            weights[own] = self._weights[own]
            shared = total(self._owner, weights[self._term], len(self._candidates))
            overlap = shared / np.minimum(self._sizes, self._sizes[candidate]).clip(1e-9)
            facts = self._candidates[candidate].facts
            overlap[list({at for fact in facts if not fact.argument for at in self._holders[fact]})] += _SAME_VERB
            figures = np.where(self._is_figure, weights, 0) > 0
            overlap += _SAME_FIGURE * (total(self._owner, figures[self._term], len(self._candidates)) > 0)
            overlap[list({at for fact in facts if fact.argument for at in self._holders[fact]})] += _SAME_ARGUMENT
            overlap[self._families == self._families[candidate]] = 1
            self._overlaps[candidate] = overlap
        return self._overlaps[candidate]
