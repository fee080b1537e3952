"""A person's first mention in a summary has the full name and a description; later ones have the short name."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.wording import Piece, Run
from masc_dsl.trees.tree import Word
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.anaphora.conditions import Background
from masc_engine.anaphora.discourse import Discourse, Person, people
from masc_engine.anaphora.names import Use, fullest_use, uses_of
from masc_engine.anaphora.phrases import closing_comma, phrase, words_named
from masc_engine.corpus.documents import Sentence
from masc_engine.hooks.anaphora import NameList, Role
from masc_engine.runtime.batch import AnalysedSentence
from masc_engine.runtime.candidates import Candidate
from masc_engine.runtime.finishing import revise

_LONGEST_DESCRIPTION = 8  # words


class Mention(NamedTuple):
    """A proper name in a candidate, which may be a person's."""

    pattern: str
    head: int
    word: Word
    text: str
    modifiers: WordSet = NO_WORDS  # the words before the head: other names, and titles
    description: WordSet = NO_WORDS  # in apposition
    tight: bool = False  # no apposition may follow it, as none may before "'s"
    speaks: bool = False

    @property
    def last_word(self) -> str:
        return self.text.split()[-1]


class Introduced(NamedTuple):
    candidate: Candidate
    unidentified: tuple[str, ...]  # names that would mean nothing to the reader


def introduce(
    candidates: Sequence[Candidate],
    sources: Sequence[AnalysedSentence],
    background: Background,
) -> list[Introduced]:
    """The candidates stand in the order in which they will be read, each with its sentence."""
    discourse, common_ground = background.discourse, background.common_ground
    mentions = [list(_mentions(*each)) for each in zip(candidates, sources, strict=True)]
    uses = {
        (number, mention): uses_of(mention.last_word, discourse.around(candidates[number].sentence))
        for number, own in enumerate(mentions)
        for mention in own
    }
    fullest = {key: use for key, found in uses.items() if (use := fullest_use(found))}
    introducing = discourse.analysed(use.sentence for use in fullest.values())
    persons = {
        key: _person(key[1], source, uses[key], discourse.words(NameList.OFFICE))
        for key, source in zip(fullest, introducing, strict=True)
    }
    full_names = {person.name.text for person in persons.values() if person}
    confusable = _confusable(candidates, {key[1].last_word for key in uses}, fullest, background)

    introduced, said = [], ""
    for number, (candidate, source) in enumerate(zip(candidates, sources, strict=True)):
        unidentified = []
        for mention in mentions[number]:
            person, found = persons.get((number, mention)), uses[number, mention]
            is_bare = mention.text == mention.last_word and not mention.description
            if mention.last_word in confusable and is_bare and not person:
                unidentified.append(mention.text)
            elif mention.last_word in confusable and person and person.name.text in said:
                candidate = _renamed(candidate, source, mention, (person.name,), NO_WORDS) if is_bare else candidate
            elif person and _was_named(person.name.text, said, full_names):
                candidate = _in_short(candidate, source, mention, _short_name(person, discourse, full_names))
            elif person:
                candidate = _in_full(candidate, source, mention, person)
                said += f" {person.name.text}"
                if not _is_described(candidate, mention, person) and not common_ground.is_prominent(mention.word):
                    unidentified.append(person.name.text)
            elif (
                _is_surname(mention, found, discourse)
                and mention.text not in said
                and not common_ground.is_familiar(mention.word)
            ):
                unidentified.append(mention.text)
        said += f" {candidate.text}"
        introduced.append(Introduced(candidate, tuple(unidentified)))
    return introduced


def _confusable(
    candidates: Sequence[Candidate], names: set[str], fullest: Mapping[tuple[int, Mention], Use], background: Background
) -> set[str]:
    """The surnames that may stand for more than one person in this summary."""
    sentences = [each.sentence for each in candidates]
    uses = {name: uses_of(name, sentences) for name in names}
    for (_, mention), use in fullest.items():
        uses[mention.last_word].append(use)
    return {name for name in names if background.namesakes.may_be_confused(name, uses[name])}


def _was_named(name: str, said: str, full_names: Collection[str]) -> bool:
    """To have said "Ana Ruiz Soto" is not to have named Ana Ruiz."""
    longer = (other for other in full_names if name in other and other != name)
    return name in reduce(lambda text, other: text.replace(other, ""), sorted(longer), said)


def _mentions(candidate: Candidate, source: AnalysedSentence) -> Iterator[Mention]:
    found: dict[int, Mention] = {}
    for pattern, match in source.findings(Role.MENTION):
        head = match[Role.MENTION].head
        if head in candidate.kept and head not in candidate.replaced:
            known = found.get(head, Mention(pattern, head, source.tree.words[head], ""))
            modifiers = known.modifiers | words_named(match, Role.MODIFIER) & candidate.kept
            description = known.description | words_named(match, Role.DESCRIPTION) & candidate.kept
            text = phrase(source, modifiers.plus(head)).text if modifiers else known.word.text
            found[head] = Mention(
                pattern, head, known.word, text, modifiers, description, Role.TIGHT in match, Role.SPEAKING in match
            )
    for pattern, match in source.findings(Role.PRONOUN):
        head = match[Role.PRONOUN].head
        if (pieces := candidate.replaced.get(head)) and isinstance(pieces[0], Run):
            name = pieces[0]
            found[head] = Mention(
                pattern, head, name.tree.words[name.stop - 1], name.text, tight=Role.POSSESSIVE in match
            )
    return (found[head] for head in sorted(found))


def _is_surname(mention: Mention, uses: Sequence[Use], discourse: Discourse) -> bool:
    """Whether it is one word, of a speaker or of a name that the document gave in more."""
    leads = mention.text.lower() in discourse.words(NameList.SURNAME_FIRST)
    is_part = any(use.before or (leads and use.after) for use in uses[:1])
    return mention.text == mention.last_word and (mention.speaks or is_part)


def _person(mention: Mention, source: AnalysedSentence, uses: Sequence[Use], titles: Collection[str]) -> Person | None:
    """Whom the document introduces by this name, unless it also has a namesake."""
    person = next((each for each in people(source) if mention.last_word in each.words), None)
    if not person or len(person.words) < 2:
        return None
    if person.name.text in mention.text:
        return person
    own = {"", *person.titled.text.split()}
    beside = {use.before if person.words[-1] == mention.last_word else use.after for use in uses}
    others = {word for word in beside if {word, word.removesuffix(".")}.isdisjoint(own) and word.lower() not in titles}
    # A paper that writes "Ms. Okafor" never writes "Okafor" alone.
    house_style = len(others) == 1 and min(others).endswith(".") and all(use.before or use.after for use in uses)
    return person if not others or house_style else None


def _short_name(person: Person, discourse: Discourse, full_names: Collection[str]) -> Run:
    """The part of the name that the document uses alone, which is not always the last."""
    name = person.name

    def stands_alone(word: str) -> bool:
        assert isinstance(name.source, Sentence)
        uses = uses_of(word, discourse.around(name.source))
        return any(use.before not in person.words and not use.after for use in uses[1:])

    words = person.words
    word = next(filter(stands_alone, reversed(words)), None)
    is_plain = len(words) == 2 and words[0].lower() not in discourse.words(NameList.SURNAME_FIRST)
    if not word and is_plain and (person.description or person.titled != name):
        word = words[1]
    if (
        not word
        or word.lower() in discourse.words(NameList.SUFFIX)
        or sum(word in other.split() for other in full_names) > 1
    ):
        return name
    if (at := words.index(word)) and words[at - 1].lower() in discourse.words(NameList.PARTICLE):
        word = f"{words[at - 1]} {word}"
    start = name.start + name.text.rindex(word)
    inside = [at for at, each in enumerate(name.tree.words) if start <= each.start < start + len(word)]
    return name._replace(first=inside[0], stop=inside[-1] + 1)


def _in_full(candidate: Candidate, source: AnalysedSentence, mention: Mention, person: Person) -> Candidate:
    """A description that the trimming rules have cut from this very sentence is not put back."""
    named = person.name.text in mention.text
    if (
        named and (mention.description or mention.text != person.name.text)
    ) or person.name.source is candidate.sentence:
        return candidate
    pieces: tuple[Piece, ...] = (person.name if mention.description else person.titled,)
    description = person.description if person.titled == person.name and not mention.description else None
    if description and not mention.tight and len(description.text.split()) <= _LONGEST_DESCRIPTION:
        pieces += (",", description, *closing_comma(source, candidate.kept, mention.head))
    return (
        candidate
        if named and pieces == (person.name,)
        else _renamed(candidate, source, mention, pieces, mention.modifiers)
    )


def _is_described(candidate: Candidate, mention: Mention, person: Person) -> bool:
    """Whether the candidate has more of the person than a name. The sentence that introduces them may, in any way."""
    if mention.description or (person.name.source is candidate.sentence and not person.description):
        return True
    fuller = [person.titled] * (person.titled != person.name) + [person.description] * bool(person.description)
    titled = person.name.text in mention.text and mention.text != person.name.text
    return titled or any(each and each.text.lower() in candidate.text.lower() for each in fuller)


def _in_short(candidate: Candidate, source: AnalysedSentence, mention: Mention, short: Run) -> Candidate:
    if len(mention.text) <= len(short.text) and not mention.description:
        return candidate
    dropped = mention.modifiers | mention.description
    if mention.last_word == short.text and mention.head not in candidate.replaced:
        return revise(candidate, source.mender, {}, [Cut(mention.pattern, dropped)])
    return _renamed(candidate, source, mention, (short,), dropped)


def _renamed(
    candidate: Candidate, source: AnalysedSentence, mention: Mention, pieces: tuple[Piece, ...], dropped: WordSet
) -> Candidate:
    ending = candidate.replaced.get(mention.head, ())[1:]  # the "'s" of a name that stands for "her"
    return revise(candidate, source.mender, {mention.head: pieces + ending}, [Cut(mention.pattern, dropped)])
