"""Days, months and years: read from words, counted from the day of writing, and spelt whatever the locale."""

import calendar
import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self

from dateutil.parser import parserinfo
from dateutil.relativedelta import relativedelta

from masc_dsl.rules.model import CountedDate, DateItem

_NAMES = parserinfo()
_YEARS = range(1000, 3000)

# A report may be dated in another time zone than its events, so a weekday that is six days off may be only one day off
# the other way. So may a month that is eleven off, where the tense does not show the side.
_FURTHEST_DAY = 5
_FURTHEST_MONTH = 10


class Precision(IntEnum):
    DAY = 0
    MONTH = 1
    YEAR = 2


class Period(NamedTuple):
    """One day, month or year, by its first day."""

    start: datetime.date
    precision: Precision = Precision.DAY

    def widened(self, precision: Precision) -> "Period":
        """The month or year that holds it, unless it is as long already."""
        if precision <= self.precision:
            return self
        return Period(
            self.start.replace(month=1 if precision is Precision.YEAR else self.start.month, day=1), precision
        )

    def holds(self, other: "Period") -> bool:
        return other.widened(self.precision) == self

    def isoformat(self) -> str:
        return self.start.isoformat().rsplit("-", self.precision)[0]

    def spelt(self, with_year: bool = True) -> str:
        if self.precision is Precision.YEAR:
            return str(self.start.year)
        name = parserinfo.MONTHS[self.start.month - 1][-1]
        if self.precision is Precision.MONTH:
            return f"{name} {self.start.year}" if with_year else name
        return f"{name} {self.start.day}, {self.start.year}" if with_year else f"{name} {self.start.day}"


def spell_day(day: datetime.date) -> str:
    return Period(day).spelt()


class SpeltDate(str):
    """A date that a template wrote. It keeps its period, so that a summary can spell it more briefly."""

    __slots__ = ("period",)
    period: Period

    @classmethod
    def of(cls, period: Period) -> Self:
        date = cls(period.spelt())
        date.period = period
        return date


class DateParts(NamedTuple):
    """What some words say of a date; 0 for what they leave open."""

    year: int = 0
    month: int = 0
    day: int = 0

    @classmethod
    def read(cls, words: Sequence[str]) -> "DateParts | None":
        """None unless each word is a year, a month or a day."""
        parts: dict[str, int] = {}
        for word in (word.rstrip(".") for word in words):
            number = int(word) if word.isdecimal() and len(word) <= len(str(_YEARS.stop)) else 0
            part, value = ("year" if number in _YEARS else "day", number) if number else ("month", _NAMES.month(word))
            if not value or part in parts:
                return None
            parts[part] = value
        return cls(**parts) if parts.keys() & {"year", "month"} and ("month" in parts or "day" not in parts) else None

    def period(self, year: int = 0) -> Period | None:
        """In its own year, or else in this one. None for a day that the year lacks."""
        precision = Precision.DAY if self.day else Precision.MONTH if self.month else Precision.YEAR
        try:
            return Period(datetime.date(self.year or year, self.month or 1, self.day or 1), precision)
        except ValueError:
            return None


@dataclass(frozen=True, slots=True)
class Calendar:
    """Fills the dates in templates, for a document of one day."""

    written: datetime.date

    @classmethod
    def of(cls, written: datetime.date | None) -> "Calendar | None":
        """A document without a date gives no date."""
        return cls(written) if written and written.year in _YEARS else None

    def __call__(self, item: DateItem, words: Sequence[str]) -> SpeltDate | None:
        period = self.counted(item.unit, item.steps) if isinstance(item, CountedDate) else self.named(item.side, words)
        return period and SpeltDate.of(period)

    def counted(self, unit: str, steps: int) -> Period | None:
        """A week is given as its month, if it has just one."""
        if unit == "day":
            return Period(self.written + datetime.timedelta(steps))
        if unit == "week":
            return self._month_of_week(steps)
        precision = Precision[unit.upper()]
        months = steps * 12 if precision is Precision.YEAR else steps
        return Period(self.written + relativedelta(months=months)).widened(precision)

    def named(self, side: str, words: Sequence[str]) -> Period | None:
        """`last` and `next` give the nearest on that side, which may be the present one.

        `previous` and `following` are for "last May" and "next Monday". Writers differ on those where the nearest lies
        in the present year or week, so then there is no answer.
        """
        direction, is_strict = -1 if side in ("last", "previous") else 1, side in ("previous", "following")
        if len(words) == 1 and (weekday := _NAMES.weekday(words[0].rstrip("."))) is not None:
            return self._weekday(weekday, direction, is_strict)
        if not (parts := DateParts.read(words)) or parts.year:
            return None
        now = self.written.month, self.written.day if parts.day else 0
        then = parts.month, parts.day
        is_other_year = (then > now if direction < 0 else then < now) or (is_strict and then == now)
        months_off = (direction * (parts.month - self.written.month)) % 12 or 12 * is_other_year
        if not is_other_year if is_strict else months_off > _FURTHEST_MONTH:
            return None
        return parts.period(self.written.year + direction * is_other_year)

    def _weekday(self, weekday: int, direction: int, is_strict: bool) -> Period | None:
        days_off = (direction * (weekday - self.written.weekday())) % 7 or 7 * is_strict
        day = self.written + datetime.timedelta(direction * days_off)
        if is_strict:
            return Period(day) if day.isocalendar().week != self.written.isocalendar().week else None
        return Period(day) if days_off <= _FURTHEST_DAY else None

    def _month_of_week(self, steps: int) -> Period | None:
        """At a weekend, "this week" may be the one that ends or the one that begins."""
        monday = self.written + datetime.timedelta(7 * steps - self.written.weekday())
        last = monday + datetime.timedelta(13 if self.written.weekday() >= calendar.SATURDAY else 6)
        return Period(monday).widened(Precision.MONTH) if last.month == monday.month else None
