"""What `headline` reads in `headline.trim`, or in a user's file."""

from masc_engine.hooks.hook import Hook


class HeadlinePattern(Hook):
    """Named patterns."""

    LABEL = "label", "A noun phrase that can head a story where no clause fits."
    TOPIC = "topic", "Words that name a subject of the story and claim nothing."


class HeadlineRole(Hook):
    """Bound names."""

    PHRASE = "phrase", "In `label`: the noun phrase."
    MORE = "more", "In `label`: the part of it that must stay with its noun."
    FIRST = "first", "In `topic`: its first word."
    LAST = "last", "In `topic`: its last word."
