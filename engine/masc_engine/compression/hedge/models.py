"""The two language models: bigrams for the words of a headline, and unigrams for the words that a story adds.

A few thousand headlines are too few for words alone, so each word is paired with a role, which is its tag and its
dependency label. Counts of words back off to counts of roles, by Witten and Bell's method.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import log
from pathlib import Path
from typing import NamedTuple

from masc_dsl.editing.outline import Outline, each_of
from masc_dsl.trees.tree import Tree, Word
from masc_engine.compression.examples import kept_words
from masc_engine.stored import stored_model

VERSION = 1
SHIPPED = Path(__file__).with_name("data") / "models.json"
_MIN_COUNT = 8  # a rarer word is known only by its role
_UNSEEN = 1e-3  # the chance of a role, or of a word in its role, that the counts lack altogether


class Symbol(NamedTuple):
    word: str  # empty for a rare one
    role: str


EDGE = Symbol("", "")  # before the first word and after the last


class Counts:
    """How often each outcome followed each context."""

    def __init__(self, table: Mapping[str, Mapping[str, int]]) -> None:
        self.table = table
        self._totals = {context: sum(outcomes.values()) + len(outcomes) for context, outcomes in table.items()}

    @classmethod
    def of(cls, events: Iterable[tuple[str, str]]) -> "Counts":
        table: dict[str, Counter[str]] = defaultdict(Counter)
        for context, outcome in events:
            table[context][outcome] += 1
        return cls(dict(table))

    def chance(self, context: str, outcome: str, otherwise: float) -> float:
        """The more kinds of outcome a context has had, the more it leaves to the simpler model's chance."""
        if not (outcomes := self.table.get(context)):
            return otherwise
        return (outcomes.get(outcome, 0) + len(outcomes) * otherwise) / self._totals[context]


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
        with stored_model(path, VERSION, "HMM Hedge's models", "hmm") as stored:
            counts = {name: Counts(table) for name, table in stored["counts"].items()}
            return cls(frozenset(word for words in counts["words"].table.values() for word in words), **counts)

    def to_json(self, origin: str) -> str:
        counts = {name: value.table for name, value in vars(self).items() if isinstance(value, Counts)}
        stored = {"version": VERSION, "origin": origin, "counts": counts}
        return json.dumps(stored, separators=(",", ":"), sort_keys=True).replace("},", "},\n")

    def symbol(self, word: Word) -> Symbol:
        return _symbol(word, self.vocabulary)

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


def count_models(examples: Sequence[tuple[Tree, str]]) -> LanguageModels:
    """The compressions are the headlines; what they leave out is what the story adds."""
    seen = Counter(word.text.lower() for tree, _ in examples for word in tree.words)
    vocabulary = frozenset(word for word, count in seen.items() if count >= _MIN_COUNT)
    bigrams: list[tuple[Symbol, Symbol]] = []
    story: list[Symbol] = []
    for tree, compression in examples:
        kept = kept_words(tree, compression)
        symbols = {at: _symbol(tree.words[at], vocabulary) for at in each_of(Outline(tree).content)}
        bigrams += pairwise([EDGE, *(symbol for at, symbol in symbols.items() if kept[at]), EDGE])
        story += (symbol for at, symbol in symbols.items() if not kept[at])
    headline = [symbol for _, symbol in bigrams]
    return LanguageModels(
        vocabulary,
        roles=Counts.of([*(("headline", role) for _, role in headline), *(("story", role) for _, role in story)]),
        words=Counts.of((role, word) for word, role in headline + story),
        headline_words=Counts.of((role, word) for word, role in headline),
        story_words=Counts.of((role, word) for word, role in story),
        after_role=Counts.of((previous.role, symbol.role) for previous, symbol in bigrams),
        after_word=Counts.of((" ".join(previous), symbol.role) for previous, symbol in bigrams if previous.word),
    )


def _symbol(word: Word, vocabulary: frozenset[str]) -> Symbol:
    text = word.text.lower()
    return Symbol(text if text in vocabulary else "", f"{word.tag}/{word.dep}")
