"""What the summarizer reads in `time.trim`, and in a user's file that adds to it."""

from masc_engine.hooks.hook import Hook


class TimeRole(Hook):
    """Bound names. The summarizer runs every named pattern that binds one, so a new pattern works at once."""

    TIME = "time", "This phrase becomes a date, counted from the date of its document."
    DAY = "day", "With `time`: the unit is a day."
    WEEK = "week", "With `time`: the unit is a week."
    MONTH = "month", "With `time`: the unit is a month."
    YEAR = "year", "With `time`: the unit is a year."
    BACK = "back", "With `time`: one unit before the document's date."
    AHEAD = "ahead", "With `time`: one unit after the document's date."
    PREPOSITION = "preposition", "With `time`: the phrase has a preposition, so the date needs none."
