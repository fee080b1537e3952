"""The one kind of thing that a summary is made of, whether it comes from trimming, HMM Hedge or fusion."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Protocol

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.mending import Replacements
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.corpus.documents import Sentence
from masc_engine.runtime.batch import Batch


class Span(NamedTuple):
    """Whole words that were kept: a range of `sentence.text`."""

    sentence: Sentence
    start: int
    end: int


class Frame(NamedTuple):
    """What stands before and after a candidate's own words, however they are edited: its speaker, or a rebuttal."""

    before: tuple[Span | str, ...] = ()
    after: tuple[Span | str, ...] = ()

    def around(self, text: str, pieces: tuple[Span | str, ...]) -> tuple[str, tuple[Span | str, ...]]:
        before, after = (
            [each if isinstance(each, str) else each.sentence.text[each.start : each.end] for each in side]
            for side in self
        )
        return " ".join([*before, text, *after]), (*self.before, *pieces, *self.after)


FaultKind = Literal["flaw", "blemish", "unfit", "misleading"]


class Fault(NamedTuple):
    """A reason why a candidate reads badly out of its document.

    A blemish costs it a little. A flaw bars it while sound candidates will do. An unfit one is the last resort,
    and a misleading one is never taken.
    """

    kind: FaultKind
    pattern: str  # that found it
    reason: str = ""  # a plain sentence, for traces


class Fact(NamedTuple):
    """The lemma of a verb, alone or with that of an argument. Candidates that share one may repeat each other."""

    predicate: str
    argument: str = ""


class Risk(NamedTuple):
    """The chance of each fault that cutting may cause. A text counts under one fault at most, so the chances add up."""

    broken: float = 0.0  # it is no longer English
    misleading: float = 0.0  # it says what its source does not
    pointless: float = 0.0  # it has lost what its source was written to say

    @property
    def total(self) -> float:
        return self.broken + self.misleading + self.pointless

    @staticmethod
    def together(risks: "Iterable[Risk]") -> "Risk":
        """Of several cuts, each of which may fail by itself."""
        broken = misleading = pointless = 0.0
        for risk in sorted(risks):
            sound = 1 - broken - misleading - pointless
            broken += sound * risk.broken
            misleading += sound * risk.misleading
            pointless += sound * risk.pointless
        return Risk(broken, misleading, pointless)


NO_RISK = Risk()


@dataclass(frozen=True, slots=True)
class Candidate:
    """A sequence of source spans and inserted strings, and how it came about."""

    text: str
    pieces: tuple[Span | str, ...]
    sentence: Sentence  # the source; for a fusion, its basis
    tree: Tree | None = None  # the source's, untouched
    kept: WordSet = NO_WORDS  # of `tree`
    cuts: tuple[Cut, ...] = ()
    replaced: Replacements = field(default_factory=dict)
    features: Mapping[str, float] = field(default_factory=dict)  # the compressor's numbers, for scoring
    score: float = 0.0  # how good a compression its compressor takes it for
    risk: Risk = NO_RISK  # of its cuts
    faults: tuple[Fault, ...] = ()
    facts: frozenset[Fact] = frozenset()
    presupposed: frozenset[str] = frozenset()  # the stems of what it takes as known, as "the crash" does a crash
    frame: Frame = field(default_factory=Frame)  # `text` and `pieces` include it
    support: tuple[str, ...] = ()  # the other documents that say the same

    @classmethod
    def untouched(cls, sentence: Sentence, tree: Tree | None = None) -> "Candidate":
        kept = WordSet.span(0, len(tree.words)) if tree else NO_WORDS
        return cls(sentence.text, (Span(sentence, 0, len(sentence.text)),), sentence, tree, kept)

    def rated(self, score: float, features: Mapping[str, float], risk: Risk = NO_RISK) -> "Candidate":
        return replace(self, score=score, features=features, risk=risk)

    def faults_of(self, kind: FaultKind) -> list[str]:
        """The patterns that found a fault of this kind."""
        return [fault.pattern for fault in self.faults if fault.kind == kind]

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
    def spans(self) -> list[tuple[int, int]]:
        """The ranges of its own sentence's text that it gives, in its own order."""
        own = (piece for piece in self.pieces if isinstance(piece, Span) and piece.sentence == self.sentence)
        return [(span.start, span.end) for span in own]

    @property
    def sources(self) -> dict[str, list[tuple[int, int]]]:
        """For each document, the ranges of its text that were kept."""
        ranges: dict[str, list[tuple[int, int]]] = {}
        for piece in self.pieces:
            if isinstance(piece, Span):
                ranges.setdefault(piece.sentence.document.id, []).append(piece.sentence.locate(piece.start, piece.end))
        return ranges


def distinct(family: Iterable[Candidate]) -> list[Candidate]:
    """The first candidate with each text."""
    by_text: dict[str, Candidate] = {}
    for candidate in family:
        by_text.setdefault(candidate.text, candidate)
    return list(by_text.values())


class CandidateSource(Protocol):
    """Trimming, HMM Hedge or fusion."""

    def candidates(self, batch: Batch) -> list[list[Candidate]]:
        """Families of rival candidates, best first. A compressor gives one for each sentence, never empty."""
