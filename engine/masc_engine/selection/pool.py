"""The candidates that a method chooses from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from masc_engine.corpus.topic import Topic
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.contents import Contents
from masc_engine.selection.repeats import Repeats
from masc_engine.text.arrays import Ints
from masc_engine.text.terms import stems


@dataclass(frozen=True, eq=False)
class Pool:
    """Candidates are known by their index. Those of one family are alternatives: a summary takes at most one."""

    topic: Topic
    candidates: tuple[Candidate, ...]
    families: NDArray[np.intp]

    @staticmethod
    def of(topic: Topic, families: Iterable[Sequence[Candidate]]) -> "Pool":
        numbered = [(number, candidate) for number, family in enumerate(families) for candidate in family]
        return Pool(topic, tuple(each for _, each in numbered), np.array([number for number, _ in numbered], np.intp))

    def __len__(self) -> int:
        return len(self.candidates)

    @cached_property
    def lengths(self) -> NDArray[np.intp]:
        return np.array([candidate.length for candidate in self.candidates], np.intp)

    @cached_property
    def documents(self) -> Ints:
        """For each candidate, the place of its document in the topic."""
        return np.array([self.topic.numbers[id(each.sentence.document)] for each in self.candidates], np.intp)

    @cached_property
    def stems(self) -> tuple[tuple[str, ...], ...]:
        return tuple(stems(candidate.text) for candidate in self.candidates)

    @cached_property
    def tokens(self) -> tuple[Ints, Ints, Ints]:
        """For each token of each candidate: the candidate, the term, and the pair that it ends, as in `topic.index`."""
        return self.topic.index.find(self.stems)

    @cached_property
    def contents(self) -> Contents:
        return Contents(self.topic, self.tokens, self.documents)

    @cached_property
    def repeats(self) -> Repeats:
        return Repeats(self.contents, self.candidates, self.families)
