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

    RELATIVE = "relative", "With `flaw`, `blemish` or `spare`: the fault goes once this word has become a date."
    WEEKDAY = "weekday", "With `relative`: in a dated document, this word is a flaw unless it has become a date."
    EVENT = "event", "The verb for what a sentence tells. Its time is the sentence's `event`."
    REPORTING = "reporting", "A verb whose time is that of the report. It may be dated, but gives no `event`."
    STATED = "stated", "A date with its year, as the source gives it."
    DATED = "dated", "With `stated`: the verb that it belongs to."
    DEFINED = "defined", "What a sentence defines. Such a sentence goes before the others on its topic."
    PASSING = "passing", "A verb for what held when it was written. Later reports are searched for what became of it."
    STATE = "state", "With `passing`: the word that says how things stood, where that is not the verb."
    CLAUSE = "side-clause", "Its words are left out where later reports of the clause around it are looked for."
    DONE = "done", "A verb for what has happened, which may be the `outcome` of an earlier state."
    FIGURE = "figure", "A number that a later report may supersede, or one of the same day dispute."
    MEASURE = "measure", "With `figure`: the word that tells what it counts."


class DateRole(Hook):
    """Bound names in the trims of `dates.trim`."""

    VERB = "verb", "What the time belongs to. A date that trimming has cut comes back only while this word stays."
    REPORT = "report", "The trim writes the date of the report, for a sentence that gives no time of its own."
    NARRATIVE = "narrative", "With `report`: only for the opening of a document, in a summary that tells one story."


class TimeTable(Hook):
    """Tables."""

    MEASURE = "measure", "Two figures count the same thing if their `measure` words have the same partner here."
    OUTCOME = "outcome", "A word for how things stood, and a verb that tells how it ended."
    PREPOSITION = "date-preposition", "With `time`: the preposition of each unit."


class DateTable(Hook):
    """Tables."""

    WORDING = "wording", "For `disputed-figure`: the words after another report's figure."
    COARSER = "coarser-date", "The words before a day, and those before its month. After any others a day stays a day."


class SupportList(Hook):
    """Word lists."""

    TELLING = "telling", "A document supports a sentence only if both have, or both lack, each of these words."


class QueryList(Hook):
    """Word lists."""

    DIVIDING = "dividing", "Words that divide one part of a query from the next."
    REQUEST = "request", "Words that ask for an answer, and say nothing of its subject."
