"""A person's first mention in a summary has the full name and a description; later ones have the short name."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.wording import Piece, Run
from masc_dsl.trees.tree import Word
from masc_engine.anaphora.background import Background
from masc_engine.anaphora.context import Context, Person, people
from masc_engine.anaphora.findings import Reading, words_of
from masc_engine.compression.finishing import revise
from masc_engine.corpus.documents import Sentence
from masc_engine.runtime.candidates import Candidate
from masc_engine.text.terms import STOP_STEMS, stem

_LONGEST_DESCRIPTION = 8  # words
_WORD_OR_MARK = re.compile(r"\w+(?:-\w+|['’](?!s\b)\w+)*\.?|\S")


class Mention(NamedTuple):
    """A proper name in a candidate, which may be a person's."""

    pattern: str
    head: int
    word: Word
    text: str
    modifiers: int = 0  # the words before the head: other names, and titles
    description: int = 0  # in apposition
    tight: bool = False  # no apposition may follow it, as none may before "'s"
    speaks: bool = False

    @property
    def last_word(self) -> str:
        return self.text.split()[-1]


class Use(NamedTuple):
    """One place where a document has a name, and the capitalised words on either side of it."""

    sentence: Sentence
    before: str
    after: str


class Introduced(NamedTuple):
    candidate: Candidate
    strangers: tuple[str, ...]  # names that would mean nothing to the reader


def introduce(
    candidates: Sequence[Candidate], readings: Sequence[Reading], context: Context, background: Background
) -> list[Introduced]:
    """The candidates stand in the order in which they will be read, each with the reading of its sentence."""
    mentions = [list(_mentions(*each)) for each in zip(candidates, readings, strict=True)]
    uses = {
        (number, mention): _uses(mention.last_word, context.around(candidates[number].sentence))
        for number, own in enumerate(mentions)
        for mention in own
    }
    fullest = {key: use for key, found in uses.items() if (use := _fullest(found))}
    sources = context.readings(use.sentence for use in fullest.values())
    persons = {
        key: _person(key[1], source, uses[key], context.words("office"))
        for key, source in zip(fullest, sources, strict=True)
    }
    full_names = {person.name.text for person in persons.values() if person}

    introduced, said = [], ""
    for number, (candidate, reading) in enumerate(zip(candidates, readings, strict=True)):
        strangers = []
        for mention in mentions[number]:
            person, found = persons.get((number, mention)), uses[number, mention]
            if person and person.name.text in said:
                candidate = _in_short(candidate, mention, _short_name(person, context, full_names))
            elif person:
                candidate = _in_full(candidate, reading, mention, person)
                said += f" {person.name.text}"
                if not _is_described(candidate, mention, person) and not background.is_prominent(mention.word):
                    strangers.append(person.name.text)
            elif (
                _is_surname(mention, found, context)
                and mention.text not in said
                and not background.is_familiar(mention.word)
            ):
                strangers.append(mention.text)
        said += f" {candidate.text}"
        introduced.append(Introduced(candidate, tuple(strangers)))
    return introduced


def _mentions(candidate: Candidate, reading: Reading) -> Iterator[Mention]:
    found: dict[int, Mention] = {}
    for pattern, match in reading.binding("mention"):
        head = match["mention"].head
        if candidate.kept >> head & 1 and head not in candidate.replaced:
            known = found.get(head, Mention(pattern, head, reading.outline.tree.words[head], ""))
            modifiers = known.modifiers | words_of(match, "modifier") & candidate.kept
            description = known.description | words_of(match, "description") & candidate.kept
            text = reading.run(modifiers | 1 << head).text
            found[head] = Mention(
                pattern, head, known.word, text, modifiers, description, "tight" in match, "speaking" in match
            )
    for pattern, match in reading.binding("pronoun"):
        head = match["pronoun"].head
        if (pieces := candidate.replaced.get(head)) and isinstance(pieces[0], Run):
            name = pieces[0]
            found[head] = Mention(pattern, head, name.tree.words[name.stop - 1], name.text, tight="possessive" in match)
    return (found[head] for head in sorted(found))


def _uses(word: str, sentences: Sequence[Sentence]) -> list[Use]:
    found = []
    for sentence in sentences:
        if word in sentence.text:
            words = ["", *_WORD_OR_MARK.findall(sentence.text), ""]
            found += [
                Use(sentence, _if_name(words[at - 1]), _if_name(words[at + 1]))
                for at, each in enumerate(words)
                if each.removesuffix(".") == word
            ]
    return found


def _if_name(word: str) -> str:
    """A word such as "But" has a capital only because it opens its sentence."""
    return word if word[:1].isupper() and (word.endswith(".") or stem(word.lower()) not in STOP_STEMS) else ""


def _is_surname(mention: Mention, uses: Sequence[Use], context: Context) -> bool:
    """Whether it is one word, of a speaker or of a name that the document gave in more."""
    leads = mention.text.lower() in context.words("surname-first")
    is_part = any(use.before or (leads and use.after) for use in uses[:1])
    return mention.text == mention.last_word and (mention.speaks or is_part)


def _fullest(uses: Sequence[Use]) -> Use | None:
    """The first with a name before it; or, as a surname may stand first, with one after it."""
    return next((use for use in uses if use.before), None) or next((use for use in uses[:1] if use.after), None)


def _person(mention: Mention, source: Reading, uses: Sequence[Use], titles: Collection[str]) -> Person | None:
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


def _short_name(person: Person, context: Context, full_names: Collection[str]) -> Run:
    """The part of the name that the document uses alone, which is not always the last."""
    name = person.name

    def stands_alone(word: str) -> bool:
        assert isinstance(name.source, Sentence)
        uses = _uses(word, context.around(name.source))
        return any(use.before not in person.words and not use.after for use in uses[1:])

    words = person.words
    word = next(filter(stands_alone, reversed(words)), None)
    is_plain = len(words) == 2 and words[0].lower() not in context.words("surname-first")
    if not word and is_plain and (person.description or person.titled != name):
        word = words[1]
    if not word or word.lower() in context.words("suffix") or sum(word in other.split() for other in full_names) > 1:
        return name
    if (at := words.index(word)) and words[at - 1].lower() in context.words("particle-of-name"):
        word = f"{words[at - 1]} {word}"
    start = name.start + name.text.rindex(word)
    inside = [at for at, each in enumerate(name.tree.words) if start <= each.start < start + len(word)]
    return name._replace(first=inside[0], stop=inside[-1] + 1)


def _in_full(candidate: Candidate, reading: Reading, mention: Mention, person: Person) -> Candidate:
    """A description that the trimming rules have cut from this very sentence is not put back."""
    named = person.name.text in mention.text
    if (
        named and (mention.description or mention.text != person.name.text)
    ) or person.name.source is candidate.sentence:
        return candidate
    pieces: tuple[Piece, ...] = (person.name if mention.description else person.titled,)
    description = person.description if person.titled == person.name and not mention.description else None
    if description and not mention.tight and len(description.text.split()) <= _LONGEST_DESCRIPTION:
        pieces += (",", description, *reading.closing_comma(candidate.kept, mention.head))
    return candidate if named and pieces == (person.name,) else _renamed(candidate, mention, pieces, mention.modifiers)


def _is_described(candidate: Candidate, mention: Mention, person: Person) -> bool:
    """Whether the candidate has more of the person than a name. The sentence that introduces them may, in any way."""
    if mention.description or (person.name.source is candidate.sentence and not person.description):
        return True
    fuller = [person.titled] * (person.titled != person.name) + [person.description] * bool(person.description)
    titled = person.name.text in mention.text and mention.text != person.name.text
    return titled or any(each and each.text.lower() in candidate.text.lower() for each in fuller)


def _in_short(candidate: Candidate, mention: Mention, short: Run) -> Candidate:
    if len(mention.text) <= len(short.text) and not mention.description:
        return candidate
    dropped = mention.modifiers | mention.description
    if mention.last_word == short.text and mention.head not in candidate.replaced:
        return revise(candidate, {}, [Cut(mention.pattern, dropped)])
    return _renamed(candidate, mention, (short,), dropped)


def _renamed(candidate: Candidate, mention: Mention, pieces: tuple[Piece, ...], dropped: int) -> Candidate:
    ending = candidate.replaced.get(mention.head, ())[1:]  # the "'s" of a name that stands for "her"
    return revise(candidate, {mention.head: pieces + ending}, [Cut(mention.pattern, dropped)])
