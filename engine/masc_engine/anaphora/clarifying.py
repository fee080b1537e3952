"""Make candidates stand alone where that can be done, and mark those where it cannot."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut, Match
from masc_dsl.editing.guards import Guards
from masc_dsl.editing.outline import each_of
from masc_dsl.editing.wording import Piece
from masc_engine.anaphora import antecedents
from masc_engine.anaphora.background import Background
from masc_engine.anaphora.context import Context
from masc_engine.anaphora.dates import dated
from masc_engine.anaphora.findings import Reading
from masc_engine.compression.finishing import revise
from masc_engine.corpus.documents import Sentence
from masc_engine.runtime.candidates import Candidate
from masc_engine.text.terms import stems

FAULTS = ("flaw", "blemish")
_LEANING = {"flaw": 1.0, "known": 1.0, "blemish": 0.4}


class Fault(NamedTuple):
    kind: str  # a flaw bars a candidate while others will do; a blemish costs a little; what is known, nothing
    pattern: str  # for what is known, the stem of its word
    word: int


class Remedy(NamedTuple):
    pattern: str
    word: int
    dropped: int = 0
    pieces: tuple[Piece, ...] = ()  # in place of the word
    settles: int = 0  # further words that it makes clear


def marks_of(candidate: Candidate, kind: str) -> list[str]:
    """What `Clarifier` has noted of one kind: the patterns that found a flaw or a blemish, or the facts told."""
    return [name.removeprefix(f"{kind}=") for name in candidate.features if name.startswith(f"{kind}=")]


def leaning_on_context(candidate: Candidate) -> float:
    """How unfit it is to open a text, from 0 to 1."""
    return max((_LEANING.get(name.partition("=")[0], 0.0) for name in candidate.features), default=0.0)


def sources_needed(context: Context, reading: Reading) -> Iterator[Sentence]:
    """The sentences in which `Clarifier` will look for antecedents."""
    if any(reading.binding("pronoun")):
        yield from antecedents.pronoun_sources(context, reading.sentence)
    for _, match in reading.binding("body"):
        yield from antecedents.body_sources(context, reading.sentence, _phrase(reading, match))


class Clarifier:
    """For the candidates of one sentence. Without a context, it looks for no antecedent outside the sentence."""

    def __init__(
        self, reading: Reading, context: Context | None, background: Background, guards: Guards | None = None
    ) -> None:
        self._reading, self._guards = reading, guards or Guards()
        self._antecedents: dict[Fault, int] = {}  # any one of which, if it is kept, excuses the fault
        for fault, excuses in _faults(reading, background):
            self._antecedents[fault] = self._antecedents.get(fault, 0) | excuses
        if reading.sentence.quoted:
            for kind, at in product(("flaw", "unfit"), each_of(reading.outline.content)):
                self._antecedents[Fault(kind, "stray-quotation", at)] = 0
        self._facts = dict(_facts(reading))
        self._remedies = [*self._dates(), *(self._names(context) if context else ()), *self._cuts()]

    def clarified(self, family: Sequence[Candidate]) -> list[Candidate]:
        distinct: dict[str, Candidate] = {}
        for candidate in map(self._clarified, family):
            distinct.setdefault(candidate.text, candidate)
        return list(distinct.values())

    def _clarified(self, candidate: Candidate) -> Candidate:
        kept, settled = candidate.kept, 0
        replaced: dict[int, tuple[Piece, ...]] = {}
        made, forbidden = [], {}
        for pattern, word, dropped, pieces, settles in self._remedies:
            if kept >> word & 1 and not settled >> word & 1 and kept & self._reading.outline.content & ~dropped:
                if not pieces and self._guards.veto(kept & ~dropped) and not self._guards.veto(kept):
                    forbidden[f"flaw={pattern}"] = 1.0
                    continue
                kept &= ~dropped
                settled |= 1 << word | settles
                if pieces:
                    aside = isinstance(pieces[-1], str) and "," in pieces[-1]  # as the year is, after a day
                    replaced[word] = pieces + self._reading.closing_comma(kept, word) * aside
                made.append(Cut(pattern, dropped & candidate.kept))
        if made:
            candidate = revise(candidate, replaced, made)
        faults = {
            f"{kind}={pattern}": 1.0
            for (kind, pattern, word), excuses in self._antecedents.items()
            if (kept & ~settled) >> word & 1 and not kept & excuses
        }
        facts = {name: 1.0 for words, name in self._facts.items() if kept & words == words}
        return candidate.rated(candidate.score, {**candidate.features, **forbidden, **faults, **facts})

    def _cuts(self) -> Iterator[Remedy]:
        for pattern, match in self._reading.binding("spare"):
            yield Remedy(pattern, match["spare"].head, match["spare"].words)

    def _dates(self) -> Iterator[Remedy]:
        reading = self._reading
        written = reading.sentence.document.date
        for pattern, match in reading.binding("time"):
            if written and (date := dated(match, written)):
                time = match["time"]
                yield Remedy(pattern, time.head, time.words & ~(1 << time.head), (date,))

    def _names(self, context: Context) -> Iterator[Remedy]:
        reading = self._reading
        pronouns = {match["pronoun"].head: (pattern, match) for pattern, match in reading.binding("pronoun")}
        for at, (pattern, match) in sorted(pronouns.items()):
            gender = antecedents.gender_of(reading, at)
            if gender and (name := antecedents.person_meant(context, reading.sentence, gender)):
                alike = sum(
                    1 << each for each in pronouns if each > at and antecedents.gender_of(reading, each) == gender
                )
                yield Remedy(pattern, at, 0, (name, "'s") if "possessive" in match else (name,), alike)
        for pattern, match in reading.binding("body"):
            if name := antecedents.body_meant(context, reading.sentence, _phrase(reading, match)):
                yield Remedy(pattern, match["body"].head, 1 << match["article"].head, (name,))


def _faults(reading: Reading, background: Background) -> Iterator[tuple[Fault, int]]:
    """Each with the words that excuse it."""
    words, sentence = reading.outline.tree.words, reading.sentence
    for kind in FAULTS:
        for pattern, match in reading.binding(kind):
            at = match[kind].head
            excuses = 1 << match["antecedent"].head if "antecedent" in match else 0
            if "anaphor" in match:
                noun = words[match["anaphor"].head]
                if not sentence.position or ("echo" in match and not background.echoes(noun, sentence)):
                    continue
                excuses |= sum(1 << before for before, word in enumerate(words[:at]) if word.lemma == noun.lemma)
            if "unfit" in match:
                yield Fault("unfit", pattern, at), excuses
            if "known" not in match or not background.knows(known := words[match["known"].head]):
                yield Fault(kind, pattern, at), excuses
            elif kind == "flaw" and known.pos == "NOUN":
                yield Fault("known", stems(known.text)[-1], at), excuses


def _facts(reading: Reading) -> Iterator[tuple[int, str]]:
    """The words of each verb, and of each verb with an argument; and a name that is the same in any sentence."""
    words = reading.outline.tree.words
    for _, match in reading.binding("predicate"):
        verb = match["predicate"].head
        yield 1 << verb, f"predicate={words[verb].lemma}"
        if "argument" in match:
            noun = match["argument"].head
            yield 1 << verb | 1 << noun, f"fact={words[verb].lemma} {words[noun].lemma.lower()}"


def _phrase(reading: Reading, match: Match) -> str:
    return reading.run(1 << match["article"].head | 1 << match["body"].head).text.lower()
