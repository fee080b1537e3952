"""Dates for the patterns that bind `time`. The times of verbs are dated by templates, in `dates.trim`."""

import datetime
from collections.abc import Iterator
from functools import cache

from masc_dsl.editing.matches import Match
from masc_dsl.rules.loading import load_rules
from masc_dsl.trees.word_sets import WordSet
from masc_engine.hooks.time import TimeRole, TimeTable
from masc_engine.runtime.batch import AnalysedSentence
from masc_engine.text.dates import Calendar

_STEPS = {TimeRole.BACK: -1, TimeRole.AHEAD: 1}
_UNITS = TimeRole.DAY, TimeRole.WEEK, TimeRole.MONTH, TimeRole.YEAR


def dates_for(source: AnalysedSentence) -> Iterator[tuple[str, int, WordSet, tuple[str, ...]]]:
    """For each time that has a date: the pattern, the head word, the other words, and what replaces them."""
    written = source.sentence.document.date
    for pattern, match in source.findings(TimeRole.TIME):
        if written and (date := dated(match, written)):
            time = match[TimeRole.TIME]
            yield pattern, time.head, time.words.minus(time.head), (date,)


def dated(match: Match, written: datetime.date) -> str | None:
    """The words that take the place of a time, or None where there is no single answer."""
    steps = sum(step for name, step in _STEPS.items() if name in match)
    unit, calendar = next((unit for unit in _UNITS if unit in match), None), Calendar.of(written)
    if not unit or not calendar or not (period := calendar.counted(unit, steps)):
        return None
    return period.spelt() if TimeRole.PREPOSITION in match else f"{_prepositions()[unit]} {period.spelt()}"


@cache
def _prepositions() -> dict[str, str]:
    return dict(load_rules("time").pairs[TimeTable.PREPOSITION])
