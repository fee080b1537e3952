"""Choose the sentence of a story's opening that has the news, and the clause of it that says most within the limit."""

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
_TOPIC_SENTENCES = 3  # of those give topics where the first gives the clause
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
    clauses: list[Part] = field(default_factory=list)
    labels: list[Part] = field(default_factory=list)
    topics: list[Part] = field(default_factory=list)
    opens_with_news: bool = False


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
        # Most stories open with their news. Only where one does not, or it cannot be made to fit, is more read.
        self._gather([(story, story.lead[0]) for story in told])
        unsettled = [story for story in told if not (story.clauses and story.opens_with_news)]
        self._gather([(story, opening) for story in unsettled for opening in story.lead], last_resorts=True)
        if self.topics:
            settled = [story for story in told if story.clauses and story.opens_with_news]
            chosen = [(story, opening) for story in settled for opening in story.lead[:_TOPIC_SENTENCES]]
            for (story, _), topics in zip(chosen, self._read(chosen).topics(), strict=True):
                story.topics += topics
        return list(map(self._choose, stories))

    def _read(self, chosen: Sequence[tuple[_Materials, LeadSentence]]) -> LeadBatch:
        return LeadBatch([opening for _, opening in chosen], self.rules, self.parser, self.salience, self.settings)

    def _gather(self, chosen: Sequence[tuple[_Materials, LeadSentence]], last_resorts: bool = False) -> None:
        """Add the clauses of these sentences to their stories', and with `last_resorts` their labels and topics."""
        if not chosen:
            return
        batch = self._read(chosen)
        limits = [int(share * self.limit) for share in _CLAUSE_SHARES] if self.topics else [self.limit]
        found = batch.clauses(self.compressor, limits)
        for (story, opening), clauses, standing in zip(chosen, found, batch.standings, strict=True):
            story.clauses += clauses
            if opening is story.lead[0]:
                story.opens_with_news = standing > 0
        if last_resorts:
            labels = batch.labels([self._needs_label(*each) for each in chosen], self.limit)
            for (story, _), own, topics in zip(chosen, labels, batch.topics(), strict=True):
                story.labels += own
                story.topics += topics

    @staticmethod
    def _needs_label(story: _Materials, opening: LeadSentence) -> bool:
        """A phrase of the first sentence may beat a later clause. One of a later sentence is the last resort."""
        is_first = opening is story.lead[0]
        return not any(not is_first or clause.candidate.sentence is opening.sentence for clause in story.clauses)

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
