"""What a headline can be made of: a sentence of the story's opening, cut short, and the topics that it names."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.matches import matches
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.word_sets import WordSet
from masc_engine.compression.combining import combine, effective
from masc_engine.compression.ranker import WordScores
from masc_engine.headlines.salience import Salience
from masc_engine.headlines.scoring import HeadlineScorer, LeadSentence, described
from masc_engine.hooks.headlines import HeadlinePattern, HeadlineRole
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.candidates import Candidate, Span
from masc_engine.runtime.finishing import finish
from masc_engine.runtime.rulebook import needs

BREADTH = 16  # of the search for cuts
_BAND = 5  # bytes; the best draft of each such band of sizes is mended
_BANDS = 7


class Drafter(Protocol):
    def drafts(self, batch: Batch, word_scores: Sequence[WordScores]) -> list[list[Draft]]:
        """For each sentence, ways to cut it, of every length."""


class Part(NamedTuple):
    candidate: Candidate
    size: int  # in bytes
    chances: Mapping[str, float]  # for each of its stems, that a person's headline has it

    @property
    def worth(self) -> float:
        return sum(self.chances.values())


class LeadBatch:
    """Sentences of many stories, which are parsed and matched together."""

    def __init__(self, lead: Sequence[LeadSentence], rules: RuleSet, parser: Parser, salience: Salience) -> None:
        self._sentences = [opening.sentence for opening in lead]
        trees = parser.under(rules).parse(
            [sentence.text for sentence in self._sentences], entities="ent" in needs(rules)
        )
        self._batch = batch = Batch(rules, trees, parser, self._sentences)
        words = described(lead, batch.outlines)
        self._scorers = [
            HeadlineScorer(outline, own, salience) for outline, own in zip(batch.outlines, words, strict=True)
        ]

    def clauses(self, compressor: Drafter, limit: int) -> list[list[Part]]:
        """For each sentence, its best compressions of several sizes up to the limit."""
        return self._fitting(compressor.drafts(self._batch, [scorer.scores for scorer in self._scorers]), limit)

    def labels(self, wanted: Container[int], limit: int) -> list[list[Part]]:
        """For the wanted sentences, the same of the phrases that the pattern `label` finds."""
        batch, rules = self._batch, self._batch.rules.of_kind("trim", "mcr")
        offered, required = batch.cuts(rules), {rule.name for rule in rules if rule.required}
        drafted: list[list[Draft]] = [[] for _ in self._sentences]
        for at, match in matches(batch.rules.patterns[HeadlinePattern.LABEL], *batch.view("spacy")):
            if at in wanted:
                content, guards, worth = batch.outlines[at].content, batch.guards[at], self._scorers[at].scores.worth
                phrase, needed = (
                    match[HeadlineRole.PHRASE].words & content,
                    WordSet.of(match[HeadlineRole.PHRASE].head, match[HeadlineRole.MORE].head),
                )
                inner = [cut for cut in offered[at] if cut.dropped.issubset(phrase - needed)]
                for kept, made in combine(phrase, inner, required, guards, worth, BREADTH).items():
                    if not guards.veto(kept, made):
                        drafted[at].append(Draft(at, kept, (Cut(HeadlinePattern.LABEL.value, content - phrase), *made)))
        return self._fitting(drafted, limit)

    def _fitting(self, drafted: list[list[Draft]], limit: int) -> list[list[Part]]:
        drafts = [draft for at, own in enumerate(drafted) for draft in _finalists(self._scorers[at], own, limit)]
        parts: list[list[Part]] = [[] for _ in drafted]
        for draft, mended in zip(drafts, finish(self._batch, drafts), strict=True):
            if mended and (part := self._part(draft.sentence, _without_full_stop(mended))).size <= limit:
                parts[draft.sentence].append(part)
        return parts

    def topics(self) -> list[list[Part]]:
        """For each sentence, the stretches from `first` to `last` that the pattern `topic` finds and guards allow."""
        parts: list[dict[WordSet, Part]] = [{} for _ in self._sentences]
        for at, match in matches(self._batch.rules.patterns[HeadlinePattern.TOPIC], *self._batch.view("spacy")):
            outline, sentence = self._batch.outlines[at], self._sentences[at]
            first, last = match[HeadlineRole.FIRST].head, match[HeadlineRole.LAST].head
            kept = WordSet.span(first, last + 1)
            if kept not in parts[at] and not outline.splits_word(kept) and not self._batch.guards[at].veto(kept):
                span = Span(sentence, outline.tree.words[first].start, outline.tree.words[last].end)
                cut = Cut(HeadlinePattern.TOPIC.value, outline.content - kept)
                candidate = Candidate(
                    sentence.text[span.start : span.end], (span,), sentence, outline.tree, kept, (cut,)
                )
                parts[at][kept] = self._part(at, candidate)
        return [list(own.values()) for own in parts]

    def _part(self, at: int, candidate: Candidate) -> Part:
        return Part(candidate, len(candidate.text.encode()), self._scorers[at].chances(candidate.kept))


def _finalists(scorer: HeadlineScorer, drafts: list[Draft], limit: int) -> Iterator[Draft]:
    """Mending changes a size by a few bytes, so the band at the limit is tried twice."""
    bands: dict[int, list[Draft]] = {}
    for draft in sorted(drafts, key=lambda draft: -scorer.worth(draft.kept)):
        if (room := limit - scorer.size(draft.kept)) >= -1:
            bands.setdefault(int(room // _BAND), []).append(draft)
    for band in sorted(bands)[:_BANDS]:
        yield from (draft._replace(cuts=effective(draft.cuts)) for draft in bands[band][: 1 + (band == 0)])


def _without_full_stop(candidate: Candidate) -> Candidate:
    *pieces, last = candidate.pieces
    if isinstance(last, Span) and candidate.tree:
        stop = next(word for word in candidate.tree.words if word.end >= last.end)
        if stop.text != ".":
            return candidate
        if rest := last.sentence.text[last.start : stop.start].rstrip():
            pieces.append(last._replace(end=last.start + len(rest)))
    elif last != ".":
        return candidate
    return replace(candidate, text=candidate.text[:-1].rstrip(), pieces=tuple(pieces))
