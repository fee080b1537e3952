"""Choose the sentence of a story's opening that has the news, and the clause of it that says most within the limit."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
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
from masc_engine.headlines.openings import Opening, naming, read_openings
from masc_engine.headlines.parts import Drafter, LeadBatch, Part
from masc_engine.headlines.salience import Salience, Story
from masc_engine.headlines.scoring import HeadlineSettings, LeadSentence
from masc_engine.hooks.headlines import HeadlinePattern
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.candidates import Candidate
from masc_engine.runtime.rulebook import load_rulebook

log = logging.getLogger("masc")

BYTES = 75
SENTENCES = 6  # of a story, that may give its headline
_STAGES = (1, 3, SENTENCES)  # how many of those have been read; no more are, once one has given news that fits
_TOPIC_SENTENCES = 3
_CLAUSE_SHARES = (1.0, 0.75, 0.5)  # of the limit, within each of which a clause is sought if topics may follow it
_BREADTH = 16  # of a compressor's own search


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
    openings: list[Opening] = field(default_factory=list)  # those of the lead that have been read
    clauses: list[Part] = field(default_factory=list)
    labels: list[Part] = field(default_factory=list)
    topics: list[Part] = field(default_factory=list)
    has_news: bool = False  # among its clauses


@dataclass(frozen=True)
class Headlining:
    """The job, with all that it has loaded, so that it can be sent to a worker."""

    rules: RuleSet
    compressor: Drafter | None  # None where the rules' cuts combine freely
    parser: Parser
    salience: Salience
    limit: int
    topics: bool  # whether they may follow a clause
    settings: HeadlineSettings = field(default_factory=HeadlineSettings)

    @classmethod
    def load(
        cls,
        rules: str | Path | RuleSet | None = None,
        limit: int = BYTES,
        compressor: str = "trimmer",
        parser: Parser = Parser(),
        model: str | Path | None = None,
        weights: str | Path | None = None,
        topics: bool = False,
    ) -> "Headlining":
        if limit < 1:
            raise MascError(f"no headline fits in {limit} bytes; give a limit such as {BYTES}")
        if model and compressor != "hmm":
            raise MascError("a model is for the compressor hmm; the trimmer's headlines are chosen by --weights")
        book = load_rulebook(rules or "headline", default="headline")
        if lacking := set(HeadlinePattern) - book.patterns.keys():
            shipped = load_rules("headline").patterns
            book = replace(book, patterns={**book.patterns, **{name: shipped[name] for name in lacking}})
        drafter = None
        if compressor != "trimmer" or book.strategies:
            drafter = cast(Drafter, load_compressor(compressor, _BREADTH, None, str(model) if model else None))
        salience = Salience.read(Path(weights)) if weights else Salience.shipped()
        return cls(book, drafter, parser, salience, limit, topics)

    def __call__(self, documents: Sequence[str | Document]) -> list[Headline]:
        stories = [_Materials(lead_sentences(each)) for each in as_documents(documents, "")]
        told = [story for story in stories if story.lead]
        for start, stop in pairwise((0, *_STAGES)):
            unsettled = [story for story in told if not story.has_news]
            self._read(unsettled, stop)
            self._add_clauses(unsettled, start)
        if self.topics:
            self._read(told, _TOPIC_SENTENCES)
        unsaid = [story for story in told if not story.clauses]
        for story, labels in self._parts(unsaid, lambda batch: batch.labels(self.limit)):
            story.labels += labels
        unnamed = told if self.topics else [story for story in unsaid if not story.labels]
        for story, topics in self._parts(unnamed, LeadBatch.topics):
            story.topics += topics
        return list(map(self._choose, stories))

    def _read(self, stories: Sequence[_Materials], count: int) -> None:
        """Parse and judge as many of each story's sentences."""
        if unread := [(story, each) for story in stories for each in story.lead[len(story.openings) : count]]:
            read = read_openings([each for _, each in unread], self.rules, self.parser, self.settings)
            for (story, _), opening in zip(unread, read, strict=True):
                story.openings.append(opening)

    def _batch(self, openings: Sequence[Opening], as_first: bool) -> LeadBatch:
        return LeadBatch(openings, self.rules, self.parser, self.salience, self.settings, as_first=as_first)

    def _add_clauses(self, stories: Sequence[_Materials], start: int) -> None:
        """From the sentences that have been read, from the one at `start` on."""
        chosen = [
            (story, opening, naming(story.openings[at - 1], opening) if at else None)
            for story in stories
            for at, opening in enumerate(story.openings)
            if at >= start and not opening.is_background
        ]
        if not chosen:
            return
        owners, openings, namings = zip(*chosen, strict=True)
        limits = [int(share * self.limit) for share in _CLAUSE_SHARES] if self.topics else [self.limit]
        found = self._batch(openings, as_first=True).clauses(self.compressor, limits, namings)
        for story, opening, clauses in zip(owners, openings, found, strict=True):
            story.clauses += clauses
            story.has_news |= opening.has_news and any(each.candidate.score > self.settings.enough for each in clauses)

    def _parts(
        self, stories: Sequence[_Materials], find: Callable[[LeadBatch], list[list[Part]]]
    ) -> Iterator[tuple[_Materials, list[Part]]]:
        """What is found in each sentence that has been read, with its story."""
        if chosen := [(story, opening) for story in stories for opening in story.openings]:
            owners, openings = zip(*chosen, strict=True)
            yield from zip(owners, find(self._batch(openings, as_first=False)), strict=True)

    def _choose(self, story: _Materials) -> Headline:
        heads = story.clauses + story.labels
        head = max(heads, key=lambda part: part.candidate.score, default=None)
        if self.topics:
            rivals = [each for each in heads if head and each.candidate.sentence == head.candidate.sentence]
            composed = [compose(each, story.topics, self.limit) for each in rivals]
            best = max(composed or [compose(None, story.topics, self.limit)], key=attrgetter("worth"))
        else:
            names = [topic for topic in story.topics if topic.size <= self.limit]
            best = compose(head, [max(names, key=attrgetter("worth"))] if names and not head else [], self.limit)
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
    topics: bool = False,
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
