"""A document's date, from a field or from the lines above its text."""

import datetime
import re
from functools import cache
from itertools import product

from masc_engine.corpus.english import any_of, word_lists

# They differ in year, month and day, so a text that lacks any of those gets two readings.
_DEFAULTS = (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3))
_FULL_YEAR = re.compile(r"(?<!\d)(?:1\d|20)\d\d(?!\d\d(?!\d))")  # not in 200513, which is 20-05-13
_TIME = re.compile(r"(?:\W+|T|,? at )\d\d?[:.]\d\d")


def parse_date(text: str) -> datetime.date | None:
    """None unless the text gives day, month and year in one way only: 01/02/2024 has two, and 24-05-13 has more."""
    try:
        return datetime.datetime.fromisoformat(text.strip()).date()
    except ValueError:
        pass
    from dateutil import parser

    has_century = _FULL_YEAR.search(text) is not None
    day_first = (False,) if has_century and _FULL_YEAR.match(text.lstrip()) else (False, True)
    year_first = (False,) if has_century else (False, True)
    try:
        date, *others = {
            parser.parse(text, default=default, dayfirst=day, yearfirst=year, ignoretz=True).date()
            for default, day, year in product(_DEFAULTS, day_first, year_first)
        }
    except (ValueError, OverflowError):
        return None
    # dateutil takes the nearest century, but a document of 5/13/68 is more likely to be from 1968.
    return None if others or (not has_century and date.year > datetime.date.today().year) else date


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
