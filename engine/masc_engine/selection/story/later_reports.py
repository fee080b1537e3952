"""What other reports make of a sentence that held only when it was written.

"The flood has killed 12 people" is superseded by a later "The death toll from the flood stands at 85", and "Two sailors
are missing" by a later "The two sailors were rescued". Two reports of one day that give 12 and 40 dispute each other.

Three steps keep this cheap. `time.trim` marks the sentences that can go out of date. For each, a few others with much
of its wording are parsed. Only those are compared: by the tables of counts and outcomes, which see through other
wording, and by fusion's differences, which cover every other quantity and plan.
"""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from masc_dsl.editing.wording import Run
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.word_sets import WordSet
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.topic import Topic
from masc_engine.hooks.time import TimeRole, TimeTable
from masc_engine.runtime.batch import AnalysedSentence, Batch
from masc_engine.selection.parameters import StoryParameters
from masc_engine.selection.story.lookup import SentenceLookup
from masc_engine.text.terms import content, stem, stems

if TYPE_CHECKING:
    from masc_engine.selection.story.comparing import Comparer

_FEWEST_TERMS = 4  # "killed 12 people" could be said of any event


class Supersession(NamedTuple):
    word: int  # of the earlier sentence: a candidate without it is not out of date
    later: Sentence


class Dispute(NamedTuple):
    words: WordSet  # a figure with its noun
    rival: Run  # that of another report of the same day


@dataclass(frozen=True)
class Verdicts:
    superseded: dict[Sentence, Supersession] = field(default_factory=dict)
    disputed: dict[Sentence, Dispute] = field(default_factory=dict)

    @property
    def outcomes(self) -> list[Sentence]:
        """The sentences that supersede others."""
        return list(dict.fromkeys(each.later for each in self.superseded.values()))


class _Lead(NamedTuple):
    """A sentence that may bear on another."""

    source: AnalysedSentence
    other: Sentence
    share: float


class LaterReports:
    """Holds what is loaded once."""

    def __init__(
        self, rules: RuleSet, analyse: Callable[[Sequence[Sentence]], Batch], parameters: StoryParameters
    ) -> None:
        self._analyse, self._parameters = analyse, parameters
        self._measures: Mapping[str, str] = dict(rules.pairs[TimeTable.MEASURE])
        self._outcomes = rules.pairs[TimeTable.OUTCOME]

    def verdicts(self, topic: Topic, batch: Batch) -> Verdicts:
        """The most promising sentences stand first in the batch, and only so many of them are followed up."""
        verdicts = Verdicts()
        if len(topic.documents) == 1:
            return verdicts
        lookup = SentenceLookup(topic)
        changeable = (each for each in batch if each.findings(TimeRole.PASSING) or each.findings(TimeRole.FIGURE))
        with_leads = filter(None, (list(self._leads(topic, lookup, each)) for each in changeable))
        leads = [lead for own in islice(with_leads, self._parameters.followed) for lead in own]
        if not leads:
            return verdicts
        others = self._analyse(list(dict.fromkeys(lead.other for lead in leads)))
        analysed = {each.sentence: each for each in others}
        pairs = [(lead.source, analysed[lead.other], lead.share) for lead in leads]
        undecided = [each for each in pairs if not self._by_outcome(verdicts, *each[:2]) and self._may_differ(*each)]
        if undecided:
            self._compare(verdicts, undecided, others)
        return verdicts

    def _leads(self, topic: Topic, lookup: SentenceLookup, source: AnalysedSentence) -> Iterator[_Lead]:
        """The latest first. A word for the same count, or for an outcome, makes up for some other wording."""
        sentence, parameters = source.sentence, self._parameters
        shares = np.max([lookup.shares(terms) for terms in (stems(sentence.text), *_clauses(source))], axis=0)
        shares += parameters.kindred * lookup.has_any(map(stem, self._kindred(source)))
        found = [
            _Lead(source, topic.sentences[at], float(shares[at]))
            for at in np.flatnonzero(shares >= parameters.related).tolist()
            if _may_answer(source, topic.sentences[at]) and not topic.sentences[at].quoted
        ]
        closest = sorted(found, key=lambda lead: -lead.share)[: parameters.compared]
        latest = max(found, key=lambda lead: (_day(lead.other), lead.share), default=None)
        yield from sorted({*closest, *filter(None, [latest])}, key=lambda lead: _place(topic, lead.other), reverse=True)

    def _kindred(self, source: AnalysedSentence) -> set[str]:
        measures = {measure for measure, _ in self._counts(source)}
        states = {state for state, _ in _states(source)}
        counting = {word for word, measure in self._measures.items() if measure in measures}
        return counting | {outcome for state, outcome in self._outcomes if state in states}

    def _counts(self, source: AnalysedSentence) -> Iterator[tuple[str, int]]:
        """What is counted, and the figure."""
        for _, match in source.findings(TimeRole.MEASURE):
            if measure := self._measures.get(source.tree.words[match[TimeRole.MEASURE].head].lemma.lower()):
                yield measure, match[TimeRole.FIGURE].head

    def _by_outcome(self, verdicts: Verdicts, source: AnalysedSentence, other: AnalysedSentence) -> bool:
        """Whether a later sentence tells, as having happened, what this one waits for."""
        if _day(other.sentence) > _day(source.sentence):
            words, done = source.tree.words, {other.tree.words[at].lemma for at in _done(other)}
            awaited = set(_states(source)) - {(words[at].lemma, at) for at in _done(source)}
            for state, word in _states(source):
                if any((state, verb) in self._outcomes for verb in done) or (
                    state in done and (state, word) in awaited
                ):
                    _note(verdicts, source, Supersession(word, other.sentence))
                    return True
        return False

    def _may_differ(self, source: AnalysedSentence, other: AnalysedSentence, share: float) -> bool:
        if self._common_counts(source, other):
            return True
        has_figures = source.findings(TimeRole.FIGURE) and other.findings(TimeRole.FIGURE)
        may_have_ended = source.findings(TimeRole.PASSING) and _day(other.sentence) > _day(source.sentence)
        return bool(has_figures or may_have_ended) and share >= self._parameters.alike

    def _common_counts(self, source: AnalysedSentence, other: AnalysedSentence) -> list[tuple[int, int]]:
        theirs = list(self._counts(other))
        return [(own, rival) for measure, own in self._counts(source) for same, rival in theirs if same == measure]

    def _compare(
        self, verdicts: Verdicts, pairs: Sequence[tuple[AnalysedSentence, AnalysedSentence, float]], batch: Batch
    ) -> None:
        compared = self._comparer.analysed(
            [each for source, other, _ in pairs for each in (source, other)], batch.parser
        )
        for source, other, share in pairs:
            counts, is_alike = self._common_counts(source, other), share >= self._parameters.alike
            change = self._comparer.change(compared[source.sentence], compared[other.sentence], counts, is_alike)
            if change and _day(other.sentence) > _day(source.sentence):
                _note(
                    verdicts, source, Supersession(change.words.last if change.rival else change.word, other.sentence)
                )
            elif change and change.rival and is_alike:
                verdicts.disputed.setdefault(source.sentence, Dispute(change.words, change.rival))

    @cached_property
    def _comparer(self) -> "Comparer":
        """Fusion's rules take long to load, and many clusters have nothing to compare."""
        from masc_engine.selection.story.comparing import Comparer

        return Comparer.load()


def _note(verdicts: Verdicts, source: AnalysedSentence, found: Supersession) -> None:
    """The latest report stands."""
    known = verdicts.superseded.get(source.sentence)
    if not known or _day(found.later) > _day(known.later):
        verdicts.superseded[source.sentence] = found


def _states(source: AnalysedSentence) -> Iterator[tuple[str, int]]:
    """The lemma and the place of each word that says how things stood."""
    for _, match in source.findings(TimeRole.PASSING):
        at = match.get(TimeRole.STATE, match[TimeRole.PASSING]).head
        yield source.tree.words[at].lemma.lower(), at


def _done(source: AnalysedSentence) -> list[int]:
    return [match[TimeRole.DONE].head for _, match in source.findings(TimeRole.DONE)]


def _clauses(source: AnalysedSentence) -> Iterator[list[str]]:
    """The terms of each clause that can go out of date, without those of the clauses within it."""
    words, subtrees = source.tree.words, source.outline.subtrees
    for verb in {match[TimeRole.PASSING].head for _, match in source.findings(TimeRole.PASSING)}:
        inner = (subtrees[each.match[TimeRole.CLAUSE].head] for each in source.findings(TimeRole.CLAUSE))
        own = subtrees[verb] - WordSet.union(each for each in inner if verb not in each)
        terms = content(stems(" ".join(words[at].text for at in own)))
        if sum(term.isalpha() for term in terms) >= _FEWEST_TERMS:
            yield terms


def _may_answer(source: AnalysedSentence, other: Sentence) -> bool:
    """Without dates, no report is later than another; but they may still disagree."""
    own, theirs = source.sentence.document, other.document
    if own is theirs or bool(own.date) != bool(theirs.date) or other.text == source.sentence.text:
        return False
    return _day(other) > _day(source.sentence) or (own.date == theirs.date and bool(source.findings(TimeRole.FIGURE)))


def _day(sentence: Sentence) -> datetime.date:
    return sentence.document.date or datetime.date.max


def _place(topic: Topic, sentence: Sentence) -> tuple[int, int]:
    return topic.numbers[id(sentence.document)], -sentence.position
