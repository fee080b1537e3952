"""The two language models: bigrams for the words of a headline, and unigrams for the words that a story adds.

A few thousand headlines are too few for words alone, so each word is paired with a role, which is its tag and its
dependency label. Counts of words back off to counts of roles, by Witten and Bell's method.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial
from math import log
from pathlib import Path
from typing import NamedTuple

from masc_dsl.trees.tree import Word
from masc_engine.learning.model_files import ModelFormat, compact_json

FORMAT = ModelFormat(
    "HMM Hedge's models", "hmm", version=1, layout=partial(compact_json, break_after="},", sort_keys=True)
)
SHIPPED = Path(__file__).with_name("data") / "models.json"
_UNSEEN = 1e-3  # the chance of a role, or of a word in its role, that the counts lack altogether


class Symbol(NamedTuple):
    word: str  # empty for a rare one
    role: str

    @classmethod
    def of(cls, word: Word, vocabulary: frozenset[str]) -> "Symbol":
        text = word.text.lower()
        return cls(text if text in vocabulary else "", f"{word.tag}/{word.dep}")


EDGE = Symbol("", "")  # before the first word and after the last


class Counts:
    """How often each outcome followed each context."""

    def __init__(self, table: Mapping[str, Mapping[str, int]]) -> None:
        self.table = table
        self._totals = {context: sum(outcomes.values()) + len(outcomes) for context, outcomes in table.items()}

    def chance(self, context: str, outcome: str, back_off: float) -> float:
        """Witten-Bell smoothing: the more distinct outcomes a context has, the more weight the back-off chance gets."""
        if not (outcomes := self.table.get(context)):
            return back_off
        return (outcomes.get(outcome, 0) + len(outcomes) * back_off) / self._totals[context]


@dataclass(frozen=True, eq=False)
class LanguageModels:
    vocabulary: frozenset[str]
    roles: Counts  # by model, "headline" or "story"
    words: Counts  # by role, in both models together
    headline_words: Counts  # by role
    story_words: Counts  # by role
    after_role: Counts  # the role that comes next in a headline
    after_word: Counts

    @staticmethod
    @cache
    def shipped() -> "LanguageModels":
        return LanguageModels.read(SHIPPED)

    @classmethod
    def read(cls, path: Path) -> "LanguageModels":
        with FORMAT.read(path) as stored:
            counts = {name: Counts(table) for name, table in stored["counts"].items()}
            return cls(frozenset(word for words in counts["words"].table.values() for word in words), **counts)

    def to_json(self, origin: str) -> str:
        counts = {name: value.table for name, value in vars(self).items() if isinstance(value, Counts)}
        return FORMAT.to_json(origin, {"counts": counts})

    def symbol(self, word: Word) -> Symbol:
        return Symbol.of(word, self.vocabulary)

    def in_story(self, symbol: Symbol) -> float:
        """The log chance of a word that the headline lacks."""
        return log(self.roles.chance("story", symbol.role, _UNSEEN) * self._in_role(self.story_words, symbol))

    def in_headline(self, previous: Symbol, symbol: Symbol) -> float:
        """The log chance of a headline's next word."""
        chance = self.roles.chance("headline", symbol.role, _UNSEEN)
        chance = self.after_role.chance(previous.role, symbol.role, chance)
        chance = self.after_word.chance(" ".join(previous), symbol.role, chance)
        return log(chance * self._in_role(self.headline_words, symbol))

    def _in_role(self, counts: Counts, symbol: Symbol) -> float:
        return counts.chance(symbol.role, symbol.word, self.words.chance(symbol.role, symbol.word, _UNSEEN))
