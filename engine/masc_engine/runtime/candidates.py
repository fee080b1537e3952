"""The one kind of thing that a summary is made of, whether it comes from trimming, HMM Hedge or fusion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.mending import Replacements
from masc_dsl.trees.tree import Tree
from masc_engine.corpus.documents import Sentence


class Span(NamedTuple):
    """Whole words that were kept: a range of `sentence.text`."""

    sentence: Sentence
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Candidate:
    """A sequence of source spans and inserted strings, and how it came about."""

    text: str
    pieces: tuple[Span | str, ...]
    sentence: Sentence  # the source; for a fusion, its basis
    tree: Tree | None = None  # the source's, untouched
    kept: int = -1  # bit i is set where word i of `tree` is kept
    cuts: tuple[Cut, ...] = ()
    replaced: Replacements = field(default_factory=dict)
    features: Mapping[str, float] = field(default_factory=dict)
    score: float = 0.0  # how good a compression its compressor takes it for

    @classmethod
    def untouched(cls, sentence: Sentence, tree: Tree | None = None) -> "Candidate":
        return cls(sentence.text, (Span(sentence, 0, len(sentence.text)),), sentence, tree)

    def rated(self, score: float, features: Mapping[str, float]) -> "Candidate":
        return Candidate(
            self.text, self.pieces, self.sentence, self.tree, self.kept, self.cuts, self.replaced, features, score
        )

    @property
    def length(self) -> int:
        return len(self.text.split())

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(cut.rule for cut in self.cuts))

    @property
    def added(self) -> list[str]:
        return [piece for piece in self.pieces if isinstance(piece, str) and any(map(str.isalnum, piece))]

    @property
    def sources(self) -> dict[str, list[tuple[int, int]]]:
        """For each document, the ranges of its text that were kept."""
        ranges: dict[str, list[tuple[int, int]]] = {}
        for piece in self.pieces:
            if isinstance(piece, Span):
                ranges.setdefault(piece.sentence.document.id, []).append(piece.sentence.locate(piece.start, piece.end))
        return ranges


class Compressor(Protocol):
    def candidates(self, sentences: Sequence[Sentence], trees: Sequence[Tree]) -> list[list[Candidate]]:
        """For each sentence, its distinct compressions, the untouched sentence among them."""
