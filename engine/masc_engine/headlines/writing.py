"""Of all that a compressor makes of a story's opening, choose what says the most within the limit."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from pathlib import Path
from typing import cast

from masc_dsl.errors import MascError
from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import RuleSet
from masc_engine.compression.compressors import load_compressor
from masc_engine.corpus.arguments import as_documents, one_text
from masc_engine.corpus.documents import Document
from masc_engine.corpus.sentences import split_sentences
from masc_engine.headlines.composing import compose
from masc_engine.headlines.parts import BREADTH, Drafter, LeadBatch, Part
from masc_engine.headlines.salience import Salience, Story
from masc_engine.headlines.scoring import LeadSentence
from masc_engine.hooks.headlines import HeadlinePattern
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.candidates import Candidate
from masc_engine.runtime.rulebook import load_rulebook

log = logging.getLogger("masc")

BYTES = 75
SENTENCES = 5  # of a story, that may give its headline
_ENOUGH = 3  # of those are read where the first gives a clause
# For each byte of the limit, the least worth of a later sentence and of a label. With less they are beside the point.
_LATER_WORTH, _LABEL_WORTH = 0.017, 0.008


@dataclass(frozen=True, slots=True)
class Headline:
    candidate: Candidate | None  # with the spans that it cites, and the rules that cut it
    notice: str | None = None  # why it is not a sentence

    @property
    def text(self) -> str:
        return self.candidate.text if self.candidate else ""

    def __str__(self) -> str:
        return self.text


@dataclass(slots=True)
class _Materials:
    """What one story's headline may be made of."""

    lead: list[LeadSentence]
    clauses: list[Part] = field(default_factory=list)
    labels: list[Part] = field(default_factory=list)
    topics: list[Part] = field(default_factory=list)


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
        if lacking := set(HeadlinePattern) - book.patterns.keys():
            shipped = load_rules("headline").patterns
            book = replace(book, patterns={**book.patterns, **{name: shipped[name] for name in lacking}})
        drafter = load_compressor(compressor, BREADTH, None, str(model) if model else None)
        salience = Salience.read(Path(weights)) if weights else Salience.shipped()
        return cls(book, cast(Drafter, drafter), parser, salience, limit, topics)

    def __call__(self, documents: Sequence[str | Document]) -> list[Headline]:
        stories = [_Materials(lead_sentences(each)) for each in as_documents(documents, "")]
        told = [story for story in stories if story.lead]
        leads = self._read([(story, story.lead[0]) for story in told])
        for story, clauses in zip(told, leads.clauses(self.compressor, self.limit), strict=True):
            story.clauses = clauses
        if self.topics:
            self._read([(story, later) for story in told if story.clauses for later in story.lead[1:_ENOUGH]])
        # The first sentence tells the story. Only where it cannot be made to fit does anything else stand in.
        if unfit := {at: story for at, story in enumerate(told) if not story.clauses}:
            for story, labels in zip(told, leads.labels(unfit, self.limit), strict=True):
                story.labels = labels
            chosen = [(story, later) for story in unfit.values() for later in story.lead[1:]]
            least = _LATER_WORTH * min(self.limit, BYTES)
            for (story, _), clauses in zip(
                chosen, self._read(chosen).clauses(self.compressor, self.limit), strict=True
            ):
                story.clauses += (clause for clause in clauses if clause.worth >= least)
        return list(map(self._choose, stories))

    def _read(self, chosen: Sequence[tuple[_Materials, LeadSentence]]) -> LeadBatch:
        """Parse and match the sentences, and add their topics to their stories'."""
        lead = LeadBatch([opening for _, opening in chosen], self.rules, self.parser, self.salience)
        for (story, _), topics in zip(chosen, lead.topics(), strict=True):
            story.topics += topics
        return lead

    def _choose(self, story: _Materials) -> Headline:
        heads = story.clauses + [
            label for label in story.labels if label.worth >= _LABEL_WORTH * min(self.limit, BYTES)
        ]
        topics = story.topics if self.topics or not heads else []
        composed = [compose(head, topics, self.limit) for head in heads] or [compose(None, topics, self.limit)]
        best = max(composed, key=attrgetter("worth"))
        if not best.head and not best.topics:
            return Headline(None, f"nothing of this document fits in {self.limit} bytes")
        if any(best.head is clause for clause in story.clauses):
            return Headline(best.candidate())
        return Headline(
            best.candidate(), f"no sentence can safely be cut to {self.limit} bytes, so this only names the topic"
        )


def lead_sentences(document: Document) -> list[LeadSentence]:
    sentences = split_sentences(document)
    story = Story(sentences)
    return [LeadSentence(story, sentence) for sentence in sentences[:SENTENCES]]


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
    [written] = Headlining.load(rules, bytes, compressor, Parser(parser, cache), model, weights, topics)(
        [one_text(document, Document)]
    )
    if written.notice:
        log.warning("%s", written.notice)
    return written
