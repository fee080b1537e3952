"""What a headline can be made of: a sentence of the story's opening cut short, a noun phrase of it, or its topics."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, Protocol

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.matches import Match, matches
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.word_sets import WordSet
from masc_engine.compression.ranker import WordScores
from masc_engine.compression.risk.assessing import risk_assessors
from masc_engine.headlines.fitting import CutSearch, best_fitting
from masc_engine.headlines.openings import Opening
from masc_engine.headlines.salience import Salience
from masc_engine.headlines.scoring import CutCharges, Essential, HeadlineScorer, HeadlineSettings, described
from masc_engine.hooks.headlines import HeadlinePattern, HeadlineRole
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.candidates import Candidate, Span


class Drafter(Protocol):
    def drafts(self, batch: Batch, word_scores: Sequence[WordScores]) -> list[list[Draft]]:
        """For each sentence, ways to cut it, of every length."""


class Part(NamedTuple):
    candidate: Candidate  # its score says how well it would head the story
    size: int  # in bytes
    chances: Mapping[str, float]  # for each of its stems, that a person's headline has it

    @property
    def worth(self) -> float:
        return sum(self.chances.values())


class LeadBatch:
    """Sentences of many stories, which are matched together."""

    def __init__(
        self,
        openings: Sequence[Opening],
        rules: RuleSet,
        parser: Parser,
        salience: Salience,
        settings: HeadlineSettings,
        *,
        as_first: bool,
    ) -> None:
        """A later sentence that may replace the first is weighed `as_first`. A phrase is weighed in its place."""
        self._as_first = as_first
        self._openings, self._salience, self._settings = openings, salience, settings
        self._lead = [opening.lead for opening in openings]
        self._sentences = [each.sentence for each in self._lead]
        self._batch = Batch(rules, [opening.tree for opening in openings], parser, self._sentences)

    def clauses(
        self, drafter: Drafter | None, limits: Sequence[int], namings: Sequence[Cut | None]
    ) -> list[list[Part]]:
        """For each sentence, its best clause within each limit. Without a drafter, the rules' cuts combine freely."""
        if drafter:
            drafts = drafter.drafts(self._batch, [search.scorer.scores for search in self._searches])
        else:
            drafts = [search.drafts(self._batch.outlines[at].content) for at, search in enumerate(self._searches)]
        for at, naming in enumerate(namings):
            if naming:
                drafts[at] = [each.after(naming) if naming.touched.issubset(each.kept) else each for each in drafts[at]]
        drafted = list(zip(self._searches, drafts, strict=True))
        best = zip(*(best_fitting(self._batch, drafted, limit) for limit in limits), strict=True)
        return [[self._ranked(at, each) for each in own if each] for at, own in enumerate(best)]

    def labels(self, limit: int) -> list[list[Part]]:
        """For each sentence, the best of the phrases that the pattern `label` finds."""
        drafts: list[list[Draft]] = [[] for _ in self._sentences]
        for at, match in self._found(HeadlinePattern.LABEL):
            content, phrase = self._batch.outlines[at].content, match[HeadlineRole.PHRASE]
            rest = Cut(HeadlinePattern.LABEL.value, content - phrase.words)
            needed = WordSet.of(phrase.head, match[HeadlineRole.MORE].head)
            drafts[at] += (
                draft._replace(cuts=(rest, *draft.cuts))
                for draft in self._searches[at].drafts(phrase.words & content, needed)
                if not self._batch.guards[at].veto(draft.kept, draft.cuts)
            )
        best = best_fitting(self._batch, list(zip(self._searches, drafts, strict=True)), limit, are_clauses=False)
        return [[self._ranked(at, each)] if each else [] for at, each in enumerate(best)]

    def topics(self) -> list[list[Part]]:
        """For each sentence, the stretches from `first` to `last` that the pattern `topic` finds and guards allow."""
        scorers = self._scorers
        parts: list[dict[WordSet, Part]] = [{} for _ in self._sentences]
        for at, match in self._found(HeadlinePattern.TOPIC):
            outline, sentence = self._batch.outlines[at], self._sentences[at]
            first, last = match[HeadlineRole.FIRST].head, match[HeadlineRole.LAST].head
            kept = WordSet.span(first, last + 1)
            if kept not in parts[at] and not outline.splits_word(kept) and not self._batch.guards[at].veto(kept):
                span = Span(sentence, outline.tree.words[first].start, outline.tree.words[last].end)
                cut, text = (
                    Cut(HeadlinePattern.TOPIC.value, outline.content - kept),
                    sentence.text[span.start : span.end],
                )
                candidate = Candidate(text, (span,), sentence, outline.tree, kept, (cut,))
                parts[at][kept] = Part(candidate, len(text.encode()), scorers[at].chances(kept))
        return [list(own.values()) for own in parts]

    @cached_property
    def _searches(self) -> list[CutSearch]:
        batch, rules = self._batch, self._batch.rules.of_kind("trim", "mcr")
        required = frozenset(rule.name for rule in rules if rule.required)
        scorers = self._scorers
        essentials: list[set[Essential]] = [set() for _ in self._sentences]
        for at, match in self._found(HeadlinePattern.ESSENTIAL):
            part, whole, stems = match[HeadlineRole.PART].head, match[HeadlineRole.WHOLE].head, scorers[at].stems
            essentials[at].add(Essential(part, whole, self._lead[at].story.is_term(stems[part], stems[whole])))
        each = zip(scorers, batch.cuts(rules), risk_assessors(batch), essentials, strict=True)
        return [
            CutSearch(batch, at, scorer, offered, required, CutCharges(assessor, pairs, required, self._settings))
            for at, (scorer, offered, assessor, pairs) in enumerate(each)
        ]

    @cached_property
    def _scorers(self) -> list[HeadlineScorer]:
        outlines = self._batch.outlines
        return [
            HeadlineScorer(outline, words, self._salience, self._settings)
            for outline, words in zip(outlines, described(self._lead, outlines, self._as_first), strict=True)
        ]

    def _found(self, pattern: HeadlinePattern) -> Iterator[tuple[int, Match]]:
        return matches(self._batch.rules.patterns[pattern], *self._batch.view("spacy"))

    def _ranked(self, at: int, candidate: Candidate) -> Part:
        ranked = replace(candidate, score=candidate.score + (self._openings[at].standing if self._as_first else 0.0))
        return Part(ranked, len(candidate.text.encode()), self._searches[at].scorer.chances(candidate.kept))
