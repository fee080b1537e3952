"""Times that are relative to the day of writing, as dates."""

import calendar
import datetime
from collections.abc import Callable, Iterator
from typing import NamedTuple

from masc_dsl.editing.matches import Match
from masc_dsl.trees.word_sets import WordSet
from masc_engine.hooks.time import TimeRole
from masc_engine.runtime.batch import AnalysedSentence
from masc_engine.text.dates import spell_day, spell_month

_DIRECTIONS = {TimeRole.BACK: -1, TimeRole.AHEAD: 1}


class TimeUnit(NamedTuple):
    preposition: str
    spell: Callable[[datetime.date, int], str | None]  # from the day of writing and a step of -1, 0 or 1


def dates_for(source: AnalysedSentence) -> Iterator[tuple[str, int, WordSet, tuple[str, ...]]]:
    """For each time that has a date: the pattern, the head word, the other words, and what replaces them."""
    written = source.sentence.document.date
    for pattern, match in source.findings(TimeRole.TIME):
        if written and (date := dated(match, written)):
            time = match[TimeRole.TIME]
            yield pattern, time.head, time.words.minus(time.head), (date,)


def dated(match: Match, written: datetime.date) -> str | None:
    """The words that take the place of a time, or None where there is no single answer."""
    step = sum(step for name, step in _DIRECTIONS.items() if name in match)
    unit = next((unit for name, unit in UNITS.items() if name in match), None)
    if not unit or not datetime.MINYEAR < written.year < datetime.MAXYEAR or not (date := unit.spell(written, step)):
        return None
    return date if TimeRole.PREPOSITION in match else f"{unit.preposition} {date}"


def _day(written: datetime.date, step: int) -> str:
    return spell_day(written + datetime.timedelta(step))


def _week(written: datetime.date, step: int) -> str | None:
    """Its month, if it has just one. At a weekend, "this week" may be the one that ends or the one that begins."""
    monday = written + datetime.timedelta(7 * step - written.weekday())
    weekend = written.weekday() >= calendar.SATURDAY
    return _month(monday, 0) if (monday + datetime.timedelta(13 if weekend else 6)).month == monday.month else None


def _month(written: datetime.date, step: int) -> str:
    year, month = divmod(12 * written.year + written.month - 1 + step, 12)
    return spell_month(year, month + 1)


UNITS = {
    TimeRole.DAY: TimeUnit("on", _day),
    TimeRole.WEEK: TimeUnit("in", _week),
    TimeRole.MONTH: TimeUnit("in", _month),
    TimeRole.YEAR: TimeUnit("in", lambda written, step: str(written.year + step)),
}
