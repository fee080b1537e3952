"""Say a date where the story moves on in time, as precisely as the cluster's span needs, if there is room."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from masc_dsl.editing.matches import Match
from masc_dsl.rules.model import Rule, RuleSet
from masc_engine.corpus.topic import Topic
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.candidates import Candidate, Fault
from masc_engine.selection.parameters import StoryParameters
from masc_engine.selection.story.times import DateEdit, SentenceTimes, Style
from masc_engine.text.dates import Period, Precision

_OVERTAKEN = Fault("flaw", "foreseen", "it looks ahead to a time that later reports have passed")
_PASSING = Fault("blemish", "passing", "it held when it was written, and later reports may have overtaken it")
_CONTEXT = 3  # sentences, in which another year casts doubt on a bare month


class Dating:
    """For the candidates of one cluster."""

    def __init__(self, topic: Topic, batch: Batch, rules: RuleSet, parameters: StoryParameters) -> None:
        dates = [document.date for document in topic.documents if document.date]
        self._latest = Period(max(dates)) if dates else None
        is_brief = not dates or (max(dates) - min(dates)).days <= parameters.span_of_days
        self._precision = Precision.DAY if is_brief else Precision.MONTH
        self._one_story = parameters.one_story
        found: dict[int, list[tuple[Rule, Match]]] = defaultdict(list)
        for rule in rules.of_kind("trim") if dates else ():
            for at, match, _ in batch.matches(rule):
                found[at].append((rule, match))
        self._times = {
            source.sentence: SentenceTimes(source, found[at], rules, topic.before(source.sentence, _CONTEXT))
            for at, source in enumerate(batch)
        }

    def resolved(self, candidate: Candidate) -> Candidate:
        """With dates for the times that it cannot do without. To foresee a day that has since gone by is a flaw."""
        times = self._times[candidate.sentence]
        candidate = times.resolved(candidate, Style(self._precision))
        written = candidate.sentence.document.date
        if not written or not self._latest or self._is_latest(written):
            return candidate
        periods = [edit.period for edit in times.made(candidate) if edit.period]
        is_passing = times.is_passing(candidate)
        awaited = (each for each in periods if written < each.start or (is_passing and each.holds(Period(written))))
        if any(each.start < self._latest.widened(each.precision).start for each in awaited):
            return replace(candidate, faults=(*candidate.faults, _OVERTAKEN, _OVERTAKEN._replace(kind="unfit")))
        return replace(candidate, faults=(*candidate.faults, _PASSING)) if is_passing else candidate

    def tells_one_story(self, candidates: Sequence[Candidate]) -> bool:
        """Whether they are mostly things that happened, as against things that are so."""
        return bool(self._latest) and sum(map(self.is_bound, candidates)) >= self._one_story * len(candidates)

    def is_bound(self, candidate: Candidate) -> bool:
        """Whether what it tells belongs to one time."""
        times = self._times[candidate.sentence]
        return bool(times.event(candidate)) or times.is_past(candidate) or times.is_passing(candidate)

    def event(self, candidate: Candidate) -> Period | None:
        return self._times[candidate.sentence].event(candidate)

    def as_reported(self, candidate: Candidate) -> Candidate | None:
        """In the past, with the date of its report; or as it is, if it has a date. None if neither can be."""
        times = self._times[candidate.sentence]
        if times.is_passing(candidate):
            edit = times.as_reported(candidate, is_narrative=False)
        elif times.said(candidate):
            return candidate
        else:
            edit = times.restorable(candidate) or times.as_reported(candidate, is_narrative=True)
        return edit and times.written(candidate, edit, Style(self._precision))

    def dated(self, candidates: Sequence[Candidate], words: int) -> list[Candidate]:
        """They stand in the order of reading, and may grow to so many words. The longest leaps are dated first."""
        is_story = self.tells_one_story(candidates)
        offers = {at: edit for at, each in enumerate(candidates) if (edit := self._offer(each, is_story))}
        days = [self._day(each) for each in candidates]

        def urgency(at: int) -> tuple[bool, float]:
            leap = abs((days[at] - days[at - 1]).days) if at else float("inf")
            return offers[at].verb is not None or self._times[candidates[at].sentence].is_passing(candidates[at]), leap

        taken: dict[int, DateEdit] = {}
        best = self._told(candidates, taken)
        for at in sorted(offers, key=urgency, reverse=True):
            trial = self._told(candidates, taken | {at: offers[at]})
            if length_of(trial) <= words:
                best, taken = trial, taken | {at: offers[at]}
        return best

    def _offer(self, candidate: Candidate, is_story: bool) -> DateEdit | None:
        """What the latest report says still holds, so it needs no date of its own."""
        times, written = self._times[candidate.sentence], candidate.sentence.document.date
        if not written or not self._latest or times.said(candidate):
            return None
        if (edit := times.restorable(candidate)) or self._is_latest(written):
            return edit
        return times.as_reported(candidate, is_story and not candidate.sentence.position)

    def _is_latest(self, written: datetime.date) -> bool:
        return bool(self._latest and Period(written).widened(self._precision).holds(self._latest))

    def _told(self, candidates: Sequence[Candidate], taken: dict[int, DateEdit]) -> list[Candidate]:
        """A date is left out where it is the last that was said, and so is the year of a day."""
        told: list[Candidate] = []
        last: Period | None = None
        for at, candidate in enumerate(candidates):
            times, style = self._times[candidate.sentence], Style(self._precision, last.start.year if last else 0)
            if (made := times.made(candidate)) and all(
                e.period and e.period.start.year == style.year_said for e in made
            ):
                for each in made:
                    candidate = times.written(candidate, each, style)
            said = times.said(candidate)
            if (edit := taken.get(at)) and edit.period:
                said = edit.period
                if (
                    times.is_passing(candidate)
                    or not last
                    or said.widened(self._precision) != last.widened(self._precision)
                ):
                    candidate = times.written(candidate, edit, style)
            told.append(candidate)
            last = said or last
        return told

    def _day(self, candidate: Candidate) -> datetime.date:
        event = self.event(candidate)
        return event.start if event else candidate.sentence.document.date or datetime.date.max


def length_of(candidates: Collection[Candidate]) -> int:
    return sum(each.length for each in candidates)
