"""The name for which a pronoun, or a phrase such as "the agency", stands. Without a single answer there is none."""

import re
from collections.abc import Sequence

from masc_dsl.editing.wording import Run
from masc_dsl.trees.word_sets import WordSet
from masc_engine.anaphora.discourse import Discourse, people
from masc_engine.anaphora.phrases import phrase, words_named
from masc_engine.corpus.documents import Sentence
from masc_engine.hooks.anaphora import Role
from masc_engine.runtime.batch import AnalysedSentence

_MOST_MENTIONS = 2  # of a kind of body, before a document is taken to speak of several
_CHAIN = 2  # sentences that are followed back to a name


def pronoun_sources(discourse: Discourse, sentence: Sentence) -> Sequence[Sentence]:
    return discourse.before(sentence)[-1:]


def person_meant(discourse: Discourse, sentence: Sentence, gender: Role, steps: int = _CHAIN) -> Run | None:
    """The subject of the sentence before, where that is a person and the sentence speaks of nobody else."""
    for source in discourse.analysed(pronoun_sources(discourse, sentence)):
        subjects = {match[Role.SUBJECT].head for _, match in source.findings(Role.SUBJECT)}
        others = {match[Role.SOMEBODY].head for _, match in source.findings(Role.SOMEBODY)}
        pronouns = {at for at in others if gender_of(source, at) == gender}
        named = people(source)
        if others - pronouns or len(named) > 1:
            return None
        if named:
            return named[0].name if named[0].head in subjects else None
        if pronouns & subjects and steps > 1:
            return person_meant(discourse, source.sentence, gender, steps - 1)
    return None


def gender_of(source: AnalysedSentence, at: int) -> Role | None:
    genders = Role.MASCULINE, Role.FEMININE
    return next((each for each in genders for _, match in source.findings(each) if match[each].head == at), None)


def body_sources(discourse: Discourse, sentence: Sentence, description: str) -> Sequence[Sentence]:
    """The earlier sentences that use the description's noun in any other way than it does."""
    noun = description.split()[-1]
    again = re.compile(re.escape(description), re.IGNORECASE)
    other = re.compile(rf"\b{re.escape(noun)}\b", re.IGNORECASE)
    found = [
        earlier
        for earlier in discourse.before(sentence)
        if noun in earlier.text.lower() and other.search(again.sub("", earlier.text))
    ]
    return found if len(found) <= _MOST_MENTIONS else []


def body_meant(discourse: Discourse, sentence: Sentence, description: str) -> Run | None:
    """The one body of this kind that the document has named."""
    noun, names = description.split()[-1], list[Run]()
    for source in discourse.analysed(body_sources(discourse, sentence, description)):
        found: dict[int, WordSet] = {}
        for _, match in source.findings(Role.NAMED):
            if source.tree.words[match[Role.KIND].head].text.lower() == noun:
                head = match[Role.NAMED].head
                found[head] = found.get(head, WordSet.of(head)) | words_named(match, Role.PART)
        if not found:
            return None
        names += (phrase(source, words) for words in found.values())
    return names[0] if len({name.text.lower() for name in names}) == 1 else None
