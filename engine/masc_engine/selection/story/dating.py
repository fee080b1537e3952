"""Say a date where the story moves on in time, as precisely as the cluster's span needs, if there is room."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from masc_dsl.editing.matches import Match
from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.trees.word_sets import WordSet
from masc_engine.anaphora.editor import Edited
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.topic import Topic
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.candidates import Candidate, Fault, distinct
from masc_engine.selection.parameters import StoryParameters
from masc_engine.selection.story.lookup import SentenceLookup
from masc_engine.selection.story.times import DateEdit, SentenceTimes, Style
from masc_engine.text.dates import Period, Precision
from masc_engine.text.terms import stems

_FORESEEN = "foreseen", "it looks ahead to a time that later reports have passed"
_OVERTAKEN = Fault("flaw", *_FORESEEN), Fault("unfit", *_FORESEEN)
_PASSING = Fault("blemish", "passing", "it held when it was written, and later reports may have overtaken it")
_WEEK = 7  # days
_CONTEXT = 3  # sentences, in which another year casts doubt on a bare month


class Dating:
    """For the candidates of one cluster."""

    def __init__(self, topic: Topic, batch: Batch, rules: RuleSet, parameters: StoryParameters) -> None:
        dates = [document.date for document in topic.documents if document.date]
        self._latest = Period(max(dates)) if dates else None
        is_brief = not dates or (max(dates) - min(dates)).days <= parameters.span_of_days
        self._precision = Precision.DAY if is_brief else Precision.MONTH
        self._topic, self._lookup, self._parameters = topic, SentenceLookup(topic), parameters
        self._undated: dict[tuple[Sentence, str], Candidate] = {}  # by the text that has the date of its report
        found: dict[int, list[tuple[Rule, Match]]] = defaultdict(list)
        for rule in rules.of_kind("trim") if dates else ():
            for at, match, _ in batch.matches(rule):
                found[at].append((rule, match))
        self._times = {
            source.sentence: SentenceTimes(source, found[at], rules, topic.before(source.sentence, _CONTEXT))
            for at, source in enumerate(batch)
        }

    def resolved(self, family: Sequence[Candidate]) -> list[Candidate]:
        """With dates for the times that they cannot do without."""
        return distinct(map(self._resolved, self._without_optional_times(family)))

    def _without_optional_times(self, family: Sequence[Candidate]) -> list[Candidate]:
        """Of two forms that differ only in a recent day, the shorter serves for both: `dated` can restore the day."""
        forms: dict[tuple[Sentence, WordSet], Candidate] = {}
        for candidate in family:
            forms.setdefault((candidate.sentence, self._times[candidate.sentence].content(candidate)), candidate)
        kept = list(family)
        for candidate in family:
            times = self._times[candidate.sentence]
            optional = times.optional(candidate)
            shorter = forms.get((candidate.sentence, times.content(candidate) - optional)) if optional else None
            if shorter and times.restorable(shorter):
                rest = (each for each in kept if each is not candidate)
                kept = [replace(each, risk=candidate.risk) if each is shorter else each for each in rest]
        return kept

    def _resolved(self, candidate: Candidate) -> Candidate:
        """What held only for a time is given with its date, unless it is the latest news."""
        times, style = self._times[candidate.sentence], Style(self._precision)
        candidate = times.resolved(candidate, style)
        written = candidate.sentence.document.date
        if not written or not self._latest or self._is_latest(written):
            return candidate
        periods = [edit.period for edit in times.made(candidate) if edit.period]
        is_passing = times.is_passing(candidate)
        awaited = (each for each in periods if written < each.start)
        if any(each.start < self._latest.widened(each.precision).start for each in awaited):
            return replace(candidate, faults=(*candidate.faults, *_OVERTAKEN))
        if not is_passing:
            return candidate
        if edit := times.as_reported(candidate, is_narrative=False) or times.restorable(candidate):
            return self._with(candidate, edit)
        is_outrun = any(each.holds(Period(written)) and not each.holds(self._latest) for each in periods)
        return replace(candidate, faults=(*candidate.faults, *(_OVERTAKEN if is_outrun else [_PASSING])))

    def is_origin(self, candidate: Candidate) -> bool:
        """Whether its event is no later than the first report."""
        event, first = self.event(candidate), self._topic.documents[0].date
        return bool(event and first and event.start <= first)

    def defines(self, candidate: Candidate) -> bool:
        return self._times[candidate.sentence].defines(candidate)

    def days(self, candidates: Sequence[Candidate]) -> list[datetime.date]:
        """Where each belongs in time.

        One that gives no time goes with the first report of the same event, or else with the last sentence
        before it in its document.
        """
        days: dict[int, datetime.date] = {}
        reached: dict[int, datetime.date] = {}  # by the id() of the document
        for at in sorted(range(len(candidates)), key=lambda at: candidates[at].sentence.position):
            document, event = candidates[at].sentence.document, self.event(candidates[at])
            written = document.date or datetime.date.max
            if event and event.precision is Precision.DAY:
                days[at] = event.start
                if (written - event.start).days in range(_WEEK):
                    reached[id(document)] = event.start
            elif event and not event.holds(Period(written)):
                days[at] = event.start
            else:
                days[at] = min(reached.get(id(document), written), self._first_reported(candidates[at]))
        return [days[at] for at in range(len(candidates))]

    def _first_reported(self, candidate: Candidate) -> datetime.date:
        """A document opens with its own news, and retells the rest."""
        times = self._times[candidate.sentence]
        if not candidate.sentence.position or not times.is_past(candidate) or times.is_passing(candidate):
            return datetime.date.max
        if periods := [edit.period for edit in times.made(candidate) if edit.period]:
            written = Period(candidate.sentence.document.date or datetime.date.max)
            return datetime.date.max if periods[0].holds(written) else periods[0].start
        is_alike = self._lookup.shares(stems(candidate.text)) >= self._parameters.retold
        first = self._topic.sentences[int(is_alike.argmax())] if is_alike.any() else candidate.sentence
        return first.document.date or datetime.date.max

    def tells_one_story(self, candidates: Sequence[Candidate]) -> bool:
        """Whether they are mostly things that happened, as against things that are so."""
        return bool(self._latest) and sum(map(self.is_bound, candidates)) >= self._parameters.one_story * len(
            candidates
        )

    def is_bound(self, candidate: Candidate) -> bool:
        """Whether what it tells belongs to one time."""
        times = self._times[candidate.sentence]
        return bool(times.event(candidate)) or times.is_past(candidate) or times.is_passing(candidate)

    def event(self, candidate: Candidate) -> Period | None:
        return self._times[candidate.sentence].event(candidate)

    def as_reported(self, candidate: Candidate) -> Candidate | None:
        """In the past, with the date of its report; or as it is, if it has a date. None if neither can be."""
        times = self._times[candidate.sentence]
        if times.report_made(candidate):
            return candidate
        if times.is_passing(candidate):
            edit = times.as_reported(candidate, is_narrative=False)
        elif times.said(candidate):
            return candidate
        else:
            edit = times.restorable(candidate) or times.as_reported(candidate, is_narrative=True)
        return edit and self._with(candidate, edit)

    def _with(self, candidate: Candidate, edit: DateEdit) -> Candidate:
        dated = self._times[candidate.sentence].written(candidate, edit, Style(self._precision))
        if edit.verb is None:
            self._undated[dated.sentence, dated.text] = candidate
        return dated

    def around(self, edit: Callable[[Sequence[Candidate]], list[Edited]], given: Sequence[Candidate]) -> list[Edited]:
        """The date of a report hangs on the first word, which a name may replace. So it is taken off for editing."""
        bare = [self._undated.get((each.sentence, each.text)) for each in given]
        edited = edit(
            [replace(own, faults=each.faults) if own else each for own, each in zip(bare, given, strict=True)]
        )
        for at, (candidate, _) in enumerate(edited):
            times = self._times[candidate.sentence]
            if bare[at] and (date := times.as_reported(candidate, is_narrative=True)):
                edited[at] = edited[at]._replace(candidate=times.written(candidate, date, Style(self._precision)))
        return edited

    def dated(self, candidates: Sequence[Candidate], words: int) -> list[Candidate]:
        """They stand in the order of reading, and may grow to so many words. The longest leaps are dated first."""
        is_story = self.tells_one_story(candidates)
        offers = {at: edit for at, each in enumerate(candidates) if (edit := self._offer(each, is_story))}
        days = self.days(candidates)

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


def length_of(candidates: Collection[Candidate]) -> int:
    return sum(each.length for each in candidates)
