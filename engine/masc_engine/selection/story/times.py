"""The times in one sentence, and the dates that can take their place.

A report of Wednesday, March 10, 2021 says "The bridge reopened on Monday, officials said yesterday." `dates.trim`
offers two edits, "on March 8, 2021" and "on March 9, 2021". Only the first belongs to the verb of the event, so the
event's day is March 8. Each date is written where its source had the time, and so stays with the right verb.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut, cuts
from masc_dsl.editing.matches import Match
from masc_dsl.editing.templates import Pieces
from masc_dsl.editing.wording import Run
from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.corpus.documents import Sentence
from masc_engine.hooks.time import DateRole, DateTable, TimeRole
from masc_engine.runtime.batch import AnalysedSentence, Finding
from masc_engine.runtime.candidates import Candidate, Fault
from masc_engine.runtime.finishing import revise
from masc_engine.text.dates import Calendar, DateParts, Period, Precision, SpeltDate

_YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")
_WHICH_DAY = "it names a weekday, and nothing shows which date that was"
_WEEK = 7  # days


class DateEdit(NamedTuple):
    cut: Cut
    period: Period | None  # None for an edit that only tidies
    verb: int | None  # that it dates

    @property
    def places(self) -> WordSet:
        """The words at which it prints."""
        return WordSet.of(*(at for at, pieces in self.cut.writing.printed if pieces)) if self.cut.writing else NO_WORDS


class Style(NamedTuple):
    """How a date is spelt."""

    precision: Precision
    year_said: int = 0  # a day of this year goes without it


class SentenceTimes:
    def __init__(
        self, source: AnalysedSentence, found: Sequence[tuple[Rule, Match]], rules: RuleSet, before: Sequence[Sentence]
    ) -> None:
        """`found` has the matches of the trims that write dates; `before`, the sentences that lead up to this one."""
        self.source, self._rules, self._before = source, rules, before
        self._calendar = None if source.sentence.quoted else Calendar.of(source.sentence.document.date)
        self._found = found if self._calendar else ()

    def resolved(self, candidate: Candidate, style: Style) -> Candidate:
        """With a date for each time that it keeps, and for each that was cut though it lies far from the report."""
        for edit in self._edits:
            if edit.cut.touched.overlaps(candidate.kept):
                is_made = self._is_free(candidate, edit)
            else:
                is_made = self._may_restore(candidate, edit) and not self._is_recent(edit)
            if is_made:
                candidate = self.written(candidate, edit, style)
        return self._with_faults_settled(candidate)

    def event(self, candidate: Candidate) -> Period | None:
        """When what it tells happened, as far as its source says."""
        return next((period for period, _ in self._periods(candidate, self._verbs(TimeRole.EVENT))), None)

    def said(self, candidate: Candidate) -> Period | None:
        """The time that its own words give to its event, or else to its report."""
        said = (period for period, is_said in self._periods(candidate, self._main_verbs) if is_said)
        return self.report_made(candidate) or next(said, None)

    def report_made(self, candidate: Candidate) -> Period | None:
        """The day of its report, if it has been given that."""
        reporting = {rule.name for rule, match in self._found if DateRole.REPORT in match}
        is_made = self._calendar and any(cut.rule in reporting for cut in candidate.cuts)
        return Period(self._calendar.written) if self._calendar and is_made else None

    def made(self, candidate: Candidate) -> list[DateEdit]:
        written = {(cut.rule, cut.touched) for cut in candidate.cuts}
        return [edit for edit in self._edits if (edit.cut.rule, edit.cut.touched) in written]

    def restorable(self, candidate: Candidate) -> DateEdit | None:
        """The date of its event or of its report, if trimming has cut that."""
        main = (edit for verb in self._main_verbs for edit in self._edits if edit.verb == verb and edit.period)
        return next((edit for edit in main if self._may_restore(candidate, edit)), None)

    def as_reported(self, candidate: Candidate, is_narrative: bool) -> DateEdit | None:
        """The edit that gives it the date of its report."""
        for rule, match in self._found:
            is_wanted = DateRole.REPORT in match and (is_narrative or DateRole.NARRATIVE not in match)
            if is_wanted and match[DateRole.REPORT].head in candidate.kept and not self._standing(candidate):
                for edit in self._offered(rule, match, candidate.kept):
                    made = self.made(candidate)
                    is_free = not made if DateRole.NARRATIVE in match else edit.cut.may_follow(e.cut for e in made)
                    if edit.places.issubset(candidate.kept) and is_free:
                        return edit._replace(verb=None)
        return None

    def is_passing(self, candidate: Candidate) -> bool:
        """Whether what it tells held only for a time."""
        passing = {match[TimeRole.PASSING].head for _, match in self.source.findings(TimeRole.PASSING)}
        return any(verb in passing and verb in candidate.kept for verb in self._main_verbs)

    def content(self, candidate: Candidate) -> WordSet:
        return candidate.kept & self.source.outline.content

    def defines(self, candidate: Candidate) -> bool:
        """Whether it says what something is."""
        return any(
            each.match[TimeRole.DEFINED].head in candidate.kept for each in self.source.findings(TimeRole.DEFINED)
        )

    def optional(self, candidate: Candidate) -> WordSet:
        """The words of its main time, which `restorable` would give back if they were cut."""
        main = (edit for edit in self._edits if edit.verb in self._main_verbs and self._is_recent(edit))
        return WordSet.union(edit.cut.touched for edit in main if edit.places.issubset(candidate.kept))

    def is_past(self, candidate: Candidate) -> bool:
        """Whether it tells of something that has happened."""
        done = {match[TimeRole.DONE].head for _, match in self.source.findings(TimeRole.DONE)}
        return next((verb in done for verb in self._main_verbs if verb in candidate.kept), False)

    def written(self, candidate: Candidate, edit: DateEdit, style: Style) -> Candidate:
        """The edit takes the place of any cut of the same words, and of any earlier spelling of it."""
        cut, replaced = edit.cut, dict(candidate.replaced)
        if cut.writing:
            is_respelt = edit in self.made(candidate)
            printed = {at: self._spelt(pieces, style) for at, pieces in cut.writing.printed}
            for at, pieces in printed.items():
                own = replaced.pop(at, None)
                word = next((number for number, piece in enumerate(pieces) if isinstance(piece, Run)), None)
                if own and not is_respelt and word is not None:  # a name or a mark has been put there
                    printed[at] = _merged(pieces[:word], own, pieces[word + 1 :])
            cut = cut._replace(writing=cut.writing._replace(printed=tuple(printed.items())))
        others = tuple(each for each in candidate.cuts if not self._is_outdone(each, edit))
        undone = replace(candidate, kept=candidate.kept | edit.places, cuts=others, replaced=replaced)
        return revise(undone, self.source.mender, {}, [cut])

    @cached_property
    def _edits(self) -> list[DateEdit]:
        """None of them overlap. The rule that stands last wins, so that a user's does."""
        edits: list[DateEdit] = []
        for rule, match in reversed(self._found):
            for edit in () if DateRole.REPORT in match else self._offered(rule, match, None):
                if edit.cut.may_follow(each.cut for each in edits) and not self._may_be_history(edit):
                    edits.append(edit)
        return edits[::-1]

    def _offered(self, rule: Rule, match: Match, kept: WordSet | None) -> Iterator[DateEdit]:
        for cut in cuts(rule, match, self.source.outline, self._rules.pairs, kept, self._calendar):
            pieces = (piece for _, own in (cut.writing.printed if cut.writing else ()) for piece in own)
            period = next((piece.period for piece in pieces if isinstance(piece, SpeltDate)), None)
            yield DateEdit(cut, period, match[DateRole.VERB].head if DateRole.VERB in match else None)

    def _may_be_history(self, edit: DateEdit) -> bool:
        """After a sentence about another year, "in May" may be the May of that year."""
        words = (self.source.tree.words[at].text for at in edit.cut.touched)
        if not edit.period or not any((parts := DateParts.read([word])) and parts.month for word in words):
            return False
        return any(int(year) != edit.period.start.year for each in self._before for year in _YEAR.findall(each.text))

    def _is_recent(self, edit: DateEdit) -> bool:
        """Whether it falls within a week of its report, or in the same month."""
        written = self.source.sentence.document.date
        if not edit.period or not written:
            return True
        is_same_month = edit.period.precision is Precision.MONTH and edit.period.holds(Period(written))
        return is_same_month or abs((edit.period.start - written).days) <= _WEEK

    def _is_free(self, candidate: Candidate, edit: DateEdit) -> bool:
        """Whether the word that it replaces is there, and no other edit has written at it."""
        writers = (cut for cut in candidate.cuts if cut.writing)
        is_taken = any(cut.touched.overlaps(edit.cut.touched) for cut in writers)
        return edit.places.issubset(candidate.kept) and not is_taken

    def _may_restore(self, candidate: Candidate, edit: DateEdit) -> bool:
        """Only what was cut by itself: in a larger cut, the time goes with the rest."""
        if edit.verb is None or edit.verb not in candidate.kept or edit.cut.touched.overlaps(candidate.kept):
            return False
        last = self.content(candidate).last
        if last in candidate.replaced and last < edit.places.first:  # a full stop may have been put there
            return False
        covering = [cut for cut in candidate.cuts if cut.touched.overlaps(edit.cut.touched)]
        return any(self._is_outdone(cut, edit) for cut in covering) and all(
            cut.touched.issubset(edit.cut.touched) for cut in covering
        )

    @staticmethod
    def _is_outdone(cut: Cut, edit: DateEdit) -> bool:
        is_alike = not cut.writing or cut.rule == edit.cut.rule
        return is_alike and bool(cut.touched) and cut.touched.issubset(edit.cut.touched)

    def _spelt(self, pieces: Pieces, style: Style) -> Pieces:
        """A date and the words before it become one string, with a comma only after a year."""
        at = next((at for at, piece in enumerate(pieces) if isinstance(piece, SpeltDate)), None)
        if at is None or not isinstance(date := pieces[at], SpeltDate):
            return pieces
        before, period, after = pieces[:at], date.period, pieces[at + 1 + ("," in date) :]
        words = before[-1] if before and isinstance(before[-1], str) else ""
        if words in self._coarser and period.precision < style.precision:
            period = period.widened(style.precision)
            text = f"{self._coarser[words]} {period.spelt()}"
        else:
            is_year_known = period.precision is Precision.DAY and period.start.year == style.year_said
            text = f"{words} {period.spelt(not is_year_known)}".strip()
        return (*before[: at - bool(words)], text, *([","] if "," in text else []), *after)

    @cached_property
    def _coarser(self) -> Mapping[str, str]:
        return dict(self._rules.pairs[DateTable.COARSER])

    def _with_faults_settled(self, candidate: Candidate) -> Candidate:
        relative = self.source.findings(TimeRole.RELATIVE)
        if not relative or not self._calendar:
            return candidate
        standing = self._standing(candidate)
        settled = {each.pattern for each in relative} - {each.pattern for each in standing}
        faults = [fault for fault in candidate.faults if fault.pattern not in settled]
        faults += [Fault("flaw", each.pattern, _WHICH_DAY) for each in standing if TimeRole.WEEKDAY in each.match]
        return replace(candidate, faults=tuple(dict.fromkeys(faults)))

    def _standing(self, candidate: Candidate) -> list[Finding]:
        """The times in it that are still counted from the day of writing."""
        left = candidate.kept - WordSet.union(edit.cut.touched for edit in self.made(candidate))
        return [each for each in self.source.findings(TimeRole.RELATIVE) if each.match[TimeRole.RELATIVE].head in left]

    def _verbs(self, role: TimeRole) -> list[int]:
        """A claim's verb comes before that of the saying, which is nearer to the root."""
        verbs = {match[role].head for _, match in self.source.findings(role)}
        return sorted(verbs, key=lambda verb: (-self.source.outline.depths[verb], verb))

    @cached_property
    def _main_verbs(self) -> list[int]:
        return self._verbs(TimeRole.EVENT) + self._verbs(TimeRole.REPORTING)

    def _periods(self, candidate: Candidate, verbs: Sequence[int]) -> Iterator[tuple[Period, bool]]:
        """The times of those verbs that it keeps, each with whether it says so."""
        words, made = self.source.tree.words, self.made(candidate)
        for verb in (verb for verb in verbs if verb in candidate.kept):
            yield from ((each.period, each in made) for each in self._edits if each.verb == verb and each.period)
            for _, match in self.source.findings(TimeRole.STATED):
                stated = match[TimeRole.STATED]
                parts = DateParts.read([words[at].text for at in stated.words & self.source.outline.content])
                if match[TimeRole.DATED].head == verb and parts and (period := parts.period()):
                    yield period, stated.head in candidate.kept


def _merged(before: Pieces, own: Pieces, after: Pieces) -> Pieces:
    """A full stop that was added to a word stays at the end."""
    return (*before, *own[:-1], *after, own[-1]) if own[-1] == "." else (*before, *own, *after)
