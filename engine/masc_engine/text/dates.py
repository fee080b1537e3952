"""Dates as a summary writes them, whatever the locale."""

import datetime

_MONTHS = "January February March April May June July August September October November December"


def spell_day(day: datetime.date) -> str:
    return f"{_MONTHS.split()[day.month - 1]} {day.day}, {day.year}"


def spell_month(year: int, month: int) -> str:
    """January is month 1."""
    return f"{_MONTHS.split()[month - 1]} {year}"
