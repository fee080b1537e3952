"""How words are used in a large parsed corpus: which dependents each takes, and what stands next to what.

Nearly every passive "survived" has a phrase with "by", and few have nothing after them. So a cut that leaves
"The baker is survived." takes what its head needs, though no list says so.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from math import log
from pathlib import Path

from masc_dsl.editing.outline import Outline
from masc_dsl.trees.tree import Word
from masc_engine.learning.model_files import ModelFormat, compact_json

FORMAT = ModelFormat("a table of usage", "usage", layout=lambda fields: compact_json(fields, "},", sort_keys=True))
SHIPPED = Path(__file__).parent.parent / "data" / "usage.json"
EDGE = "|"  # the neighbour of a sentence's first word and of its last
ALL = ""  # the event that every use of a word is counted under
NOTHING_BEFORE, NOTHING_AFTER = "<", ">"  # no dependent on that side, or only function words before it

_OPEN_CLASSES = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X", "SYM", "INTJ"})
_PRIOR_USES = 4  # a rare word is taken to be like its class, as if it had been seen so often more


def is_open_class(word: Word) -> bool:
    return word.pos in _OPEN_CLASSES


def word_class(word: Word) -> str:
    """A participle is told from the other forms of its verb, since a passive takes other dependents."""
    return "participle" if "VerbForm=Part" in word.morph and "Tense=Past" in word.morph else word.pos


def entry(word: Word) -> str:
    return f"{word.lemma.lower()} {word_class(word)}"


def symbol(word: Word) -> str:
    """A function word stands for itself, and any other for its tag."""
    return word.tag if is_open_class(word) or word.pos == "PUNCT" else word.text.lower()


def relation(word: Word) -> str:
    """Its label, with the word itself if that is a function word such as a preposition."""
    return word.dep if is_open_class(word) else f"{word.dep} {word.lemma.lower()}"


def pairing(word: Word) -> str:
    return f"={word.lemma.lower()}"


def events(outline: Outline) -> Iterator[tuple[str, str]]:
    """What there is to count in a sentence, each as (what it is true of, the event)."""
    words = outline.tree.words
    seen = {at: {ALL, NOTHING_BEFORE, NOTHING_AFTER} for at in outline.content}
    for at in outline.content:
        word = words[at]
        if word.head in seen:
            seen[word.head] |= {word.dep, relation(word)} | ({pairing(word)} if is_open_class(word) else set())
            if at > word.head:
                seen[word.head].discard(NOTHING_AFTER)
            elif is_open_class(word):
                seen[word.head].discard(NOTHING_BEFORE)
    for at, own in seen.items():
        yield from ((entry(words[at]), event) for event in own)
        yield from ((word_class(words[at]), event) for event in own if not event.startswith("="))
    symbols = [EDGE, *(symbol(words[at]) for at in outline.content), EDGE]
    for first, second in pairwise(symbols):
        yield from ((f"after {first}", ALL), (f"after {first}", second))


@dataclass(frozen=True, eq=False)
class Usage:
    counts: Mapping[str, Mapping[str, int]]

    @staticmethod
    @cache
    def shipped() -> "Usage":
        return Usage.read(SHIPPED)

    @classmethod
    def read(cls, path: Path) -> "Usage":
        with FORMAT.read(path) as stored:
            return cls(dict(stored["counts"]))

    @classmethod
    def of(cls, counted: Counter[tuple[str, str]], fewest: int) -> "Usage":
        counts: dict[str, dict[str, int]] = {}
        for (subject, event), count in counted.items():
            if count >= fewest:
                counts.setdefault(subject, {})[event] = count
        return cls(counts)

    def to_json(self, origin: str) -> str:
        return FORMAT.to_json(origin, {"counts": self.counts})

    def uses(self, word: Word) -> int:
        return self._count(entry(word), ALL)

    def class_rate(self, word: Word, event: str) -> float:
        return (self._count(word_class(word), event) + 1) / (self._count(word_class(word), ALL) + 2)

    def rate(self, word: Word, event: str) -> float:
        """The share of the word's uses in which the event holds."""
        expected = _PRIOR_USES * self.class_rate(word, event)
        return (self._count(entry(word), event) + expected) / (self.uses(word) + _PRIOR_USES)

    def times_paired(self, head: Word, dependent: Word) -> int:
        return self._count(entry(head), pairing(dependent))

    def surprise(self, word: Word) -> float:
        """How much the word tells, in nats. A function word tells nothing."""
        return log(self._words / (self.uses(word) + 1)) if is_open_class(word) else 0.0

    def affinity(self, first: str, second: str) -> float:
        """The log of how much likelier than chance the second symbol is after the first."""
        chance = (self._count(f"after {second}", ALL) + 1) / self._words
        return log((self._count(f"after {first}", second) + 1) / (self._count(f"after {first}", ALL) * chance + 1))

    def _count(self, subject: str, event: str) -> int:
        own = self.counts.get(subject)
        return own.get(event, 0) if own else 0

    @cached_property
    def _words(self) -> int:
        return 1 + sum(self._count(subject, ALL) for subject in self.counts if " " not in subject)
