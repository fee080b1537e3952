"""The name for which a pronoun, or a phrase such as "the agency", stands. Without a single answer there is none."""

import re
from collections.abc import Sequence

from masc_dsl.editing.wording import Run
from masc_engine.anaphora.context import Context, people
from masc_engine.anaphora.findings import Reading, words_of
from masc_engine.corpus.documents import Sentence

_MOST_MENTIONS = 2  # of a kind of body, before a document is taken to speak of several
_CHAIN = 2  # sentences that are followed back to a name


def pronoun_sources(context: Context, sentence: Sentence) -> Sequence[Sentence]:
    return context.before(sentence)[-1:]


def person_meant(context: Context, sentence: Sentence, gender: str, steps: int = _CHAIN) -> Run | None:
    """The subject of the sentence before, where that is a person and the sentence speaks of nobody else."""
    for reading in context.readings(pronoun_sources(context, sentence)):
        subjects = {match["subject"].head for _, match in reading.binding("subject")}
        others = {match["somebody"].head for _, match in reading.binding("somebody")}
        pronouns = {at for at in others if gender_of(reading, at) == gender}
        named = people(reading)
        if others - pronouns or len(named) > 1:
            return None
        if named:
            return named[0].name if named[0].head in subjects else None
        if pronouns & subjects and steps > 1:
            return person_meant(context, reading.sentence, gender, steps - 1)
    return None


def gender_of(reading: Reading, at: int) -> str:
    return next((each for each in reading.outline.tree.words[at].morph.split("|") if each.startswith("Gender=")), "")


def body_sources(context: Context, sentence: Sentence, phrase: str) -> Sequence[Sentence]:
    """The earlier sentences that use the phrase's noun in any other way than this phrase does."""
    noun = phrase.split()[-1]
    again = re.compile(re.escape(phrase), re.IGNORECASE)
    other = re.compile(rf"\b{re.escape(noun)}\b", re.IGNORECASE)
    found = [
        earlier
        for earlier in context.before(sentence)
        if noun in earlier.text.lower() and other.search(again.sub("", earlier.text))
    ]
    return found if len(found) <= _MOST_MENTIONS else []


def body_meant(context: Context, sentence: Sentence, phrase: str) -> Run | None:
    """The one body of this kind that the document has named."""
    noun, names = phrase.split()[-1], list[Run]()
    for reading in context.readings(body_sources(context, sentence, phrase)):
        found: dict[int, int] = {}
        for _, match in reading.binding("named"):
            if reading.word(match["kind"].head).lower() == noun:
                head = match["named"].head
                found[head] = found.get(head, 1 << head) | words_of(match, "part")
        if not found:
            return None
        names += map(reading.run, found.values())
    return names[0] if len({name.text.lower() for name in names}) == 1 else None
