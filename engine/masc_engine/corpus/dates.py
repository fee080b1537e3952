"""A document's date, from a field or from the lines above its text."""

import datetime
import re
from functools import cache

from masc_engine.corpus.english import any_of, word_lists

_TIME = re.compile(r"(?:\W+|T|,? at )\d\d?[:.]\d\d")


def parse_date(text: str) -> datetime.date | None:
    """None unless the text gives day, month and year in one way only: 01/02/2024 has two."""
    try:
        return datetime.datetime.fromisoformat(text.strip()).date()
    except ValueError:
        pass
    from dateutil import parser

    year_first = re.match(r"\s*\d{4}", text) is not None
    try:
        readings = {
            parser.parse(text, default=default, dayfirst=day_first and not year_first, ignoretz=True).date()
            for day_first, default in ((True, datetime.datetime(2000, 1, 1)), (False, datetime.datetime(2004, 3, 3)))
        }
    except (ValueError, OverflowError):
        return None
    return readings.pop() if len(readings) == 1 else None


def find_date(text: str) -> datetime.date | None:
    found = _written_date().search(text)
    return parse_date(found[0]) if found else None


def is_date_line(text: str) -> bool:
    """A date with at most a weekday before it and a time after it."""
    found = _written_date().search(text) if len(text) < 50 and not text.endswith(".") else None
    if found is None:
        return False
    before, after = text[: found.start()].strip(" ,").lower(), text[found.end() :]
    return (not before or before in word_lists()["weekdays"]) and (not after or _TIME.match(after) is not None)


@cache
def _written_date() -> re.Pattern[str]:
    day, month = r"\d{1,2}(?:st|nd|rd|th)?", rf"{any_of('months')}\.?"
    return re.compile(rf"\b(?:(?:{month}\s+{day}|{day}\s+{month}),?\s*\d{{4}}|\d{{4}}-\d\d-\d\d|\d\d?/\d\d?/\d{{4}})")
