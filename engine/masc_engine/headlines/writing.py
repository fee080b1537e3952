"""Of all that a compressor makes of a story's opening, choose what says the most within the limit."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path
from typing import cast

from masc_dsl.errors import MascError
from masc_dsl.loading import load_rules
from masc_dsl.rules import RuleSet
from masc_engine.candidates import Candidate
from masc_engine.compression.compressors import load_compressor
from masc_engine.corpus.documents import Document
from masc_engine.corpus.sentences import split_sentences
from masc_engine.headlines.composing import compose
from masc_engine.headlines.parts import Drafter, Openings, Part
from masc_engine.headlines.salience import Salience, Story
from masc_engine.headlines.weighing import Opening
from masc_engine.parsing.parser import Parser
from masc_engine.rulebook import load_rulebook

log = logging.getLogger("masc")

BYTES = 75
SENTENCES = 3  # of a story, that may give its headline
_LATER_WORTH = 0.022  # for each byte of the limit; a later sentence that offers less is beside the point
_BREADTH = 32  # of the compressor's search


@dataclass(frozen=True, slots=True)
class Headline:
    candidate: Candidate | None  # with the spans that it cites, and the rules that cut it
    notice: str | None = None  # why it is not a sentence

    @property
    def text(self) -> str:
        return self.candidate.text if self.candidate else ""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Headlining:
    """The job, with all that it has loaded, so that it can be sent to a worker."""

    rules: RuleSet
    compressor: Drafter
    parser: Parser
    salience: Salience
    limit: int
    topics: bool  # whether they may follow a clause

    @classmethod
    def load(
        cls,
        rules: str | Path | RuleSet | None = None,
        limit: int = BYTES,
        compressor: str = "trimmer",
        parser: Parser = Parser(),
        model: str | Path | None = None,
        weights: str | Path | None = None,
        topics: bool = True,
    ) -> "Headlining":
        if limit < 1:
            raise MascError(f"no headline fits in {limit} bytes; give a limit such as {BYTES}")
        if model and compressor != "hmm":
            raise MascError("a model is for the compressor hmm; the trimmer's headlines are chosen by --weights")
        book = load_rulebook(rules or "headline", default="headline")
        if "topic" not in book.patterns:
            book = replace(book, patterns={**book.patterns, "topic": load_rules("headline").patterns["topic"]})
        drafter = load_compressor(compressor, book, _BREADTH, parser, None, str(model) if model else None)
        salience = Salience.read(Path(weights)) if weights else Salience.shipped()
        return cls(book, cast(Drafter, drafter), parser, salience, limit, topics)

    def __call__(self, documents: Sequence[str | Document]) -> list[Headline]:
        stories = [openings_of(Document("1", each) if isinstance(each, str) else each) for each in documents]
        clauses: list[list[Part]] = [[] for _ in stories]
        topics: list[list[Part]] = [[] for _ in stories]

        def gather(chosen: list[tuple[int, Opening]], with_clauses: bool) -> None:
            if not chosen:
                return
            openings = Openings([opening for _, opening in chosen], self.rules, self.parser, self.salience)
            for (at, _), own in zip(chosen, openings.topics(), strict=True):
                topics[at] += own
            for (at, _), own in zip(
                chosen, openings.clauses(self.compressor, self.limit) if with_clauses else (), strict=False
            ):
                clauses[at] += filter(self._may_lead, own)

        # The first sentence tells the story. A later one stands in only where that cannot be made to fit.
        gather([(at, own[0]) for at, own in enumerate(stories) if own], with_clauses=True)
        later = [(at, opening) for at, own in enumerate(stories) for opening in own[1:]]
        if self.topics:
            gather([(at, opening) for at, opening in later if clauses[at]], with_clauses=False)
        gather([(at, opening) for at, opening in later if not clauses[at]], with_clauses=True)
        return list(map(self._choose, clauses, topics))

    def _may_lead(self, clause: Part) -> bool:
        return not clause.candidate.sentence.position or clause.worth >= _LATER_WORTH * min(self.limit, BYTES)

    def _choose(self, clauses: list[Part], topics: list[Part]) -> Headline:
        offered = topics if self.topics or not clauses else []
        best = max((compose(clause, offered, self.limit) for clause in clauses or [None]), key=attrgetter("worth"))
        if best.clause:
            return Headline(best.candidate())
        if best.topics:
            return Headline(
                best.candidate(), f"no sentence can safely be cut to {self.limit} bytes, so topics are listed"
            )
        return Headline(None, f"nothing of this document fits in {self.limit} bytes")


def openings_of(document: Document) -> list[Opening]:
    sentences = split_sentences(document)
    story = Story(sentences)
    return [Opening(story, sentence) for sentence in sentences[:SENTENCES]]


def headline(
    document: str | Document,
    *,
    bytes: int = BYTES,
    rules: str | Path | RuleSet | None = None,
    compressor: str = "trimmer",
    topics: bool = True,
    parser: str = "sm",
    cache: bool = True,
    model: str | Path | None = None,
    weights: str | Path | None = None,
) -> Headline:
    """The headline of one document. For many, `Headlining.load(...)` takes a list and is several times as fast."""
    [written] = Headlining.load(rules, bytes, compressor, Parser(parser, cache), model, weights, topics)([document])
    if written.notice:
        log.warning("%s", written.notice)
    return written
