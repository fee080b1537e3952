"""What `headline` reads in `headline.trim`, or in a user's file."""

from masc_engine.hooks.hook import Hook


class HeadlinePattern(Hook):
    """Named patterns."""

    NEWS = "news", "A sign that a sentence tells of something that has just happened, or is about to."
    SCENE = "scene", "A sign that a sentence sets a scene or tells a history."
    SEQUEL = "sequel", "A sign that a sentence leans on those before it, if there are any."
    ESSENTIAL = "essential", "A part that a headline loses only at need."
    UNPRINTABLE = "unprintable", "In what trimming has left: a reason why it cannot stand as a headline."
    MISPUNCTUATED = "mispunctuated", "In a finished headline: a mark that shows a piece of an aside to be left."
    NAMED_SUBJECT = "named-subject", "A name that the next sentence may go on about."
    PRONOUN_SUBJECT = "pronoun-subject", "A pronoun that gives way to the `named-subject` of the sentence before."
    LABEL = "label", "A noun phrase that can head a story where no clause fits."
    TOPIC = "topic", "Words that name a subject of the story and claim nothing."


class HeadlineRole(Hook):
    """Bound names."""

    PHRASE = "phrase", "In `label`: the noun phrase."
    MORE = "more", "In `label`: the part of it that must stay with its noun."
    PART = "part", "In `essential`: the head of what should stay."
    WHOLE = "whole", "In `essential`: the word that it should stay with."
    FIRST = "first", "In `topic` and `named-subject`: its first word."
    LAST = "last", "In `topic` and `named-subject`: its last word."
    PRONOUN = "pronoun", "In `pronoun-subject`: the pronoun."
    PERSON = "person", "In `named-subject` and `pronoun-subject`: bound in both for a person, and in neither otherwise."
