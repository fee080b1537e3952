"""Sentences as fusion sees them: their words' keys and kinds, and the paraphrases that match them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from masc_dsl.editing.outline import Outline, each_of
from masc_dsl.patterns.query import Query
from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Tree, Word
from masc_engine.corpus.documents import Sentence
from masc_engine.fusion.paraphrases import Occurrence, Side, sides_of
from masc_engine.fusion.primitives import related_stems
from masc_engine.lexicon.words import antonyms, synonyms
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import MAX_WORDS, Batch
from masc_engine.runtime.rulebook import load_rulebook, needs

_ROOT_LETTERS = 8  # "prosecutor" has so many in common with "prosecution"; "employer" has fewer with "employee"


class Marks(NamedTuple):
    """The words of one sentence that each pattern of `fusion.trim` finds, as bits."""

    folded: int
    function_word: int
    slight: int
    predicate: int
    pronoun_subject: int
    denied: int
    hedged: int
    qualified: int
    done: int
    pending: int
    participant: int
    owner: int
    proper_name: int
    identifying: int
    time_word: int
    amount: int
    single: int
    several: int
    spare: int
    narrowing: int
    graft: int
    description: int
    complement: int
    known_subject: int
    personal: int
    impersonal: int


class Analysis:
    def __init__(self, sentence: Sentence, outline: Outline, marks: Marks) -> None:
        self.sentence, self.outline, self.marks = sentence, outline, marks
        self.words = outline.tree.words
        self.keys = [_key(word) for word in self.words]
        self.nodes = outline.content & ~marks.folded if len(self.words) <= MAX_WORDS else 0
        self.content = self.nodes & ~marks.function_word
        self.telling = self.content & ~marks.slight
        self.children: list[list[int]] = [[] for _ in self.words]
        self.by_key: dict[str, list[int]] = {}
        for at in each_of(self.nodes):
            self.by_key.setdefault(self.keys[at], []).append(at)
            if self.words[at].head >= 0:
                self.children[self.words[at].head].append(at)
        self.occurrences: list[dict[Side, list[Occurrence]]] = [{} for _ in self.words]  # by the word they start at
        self.matched: dict[Side, int] = {}  # the words at which each side's matches start

    @cached_property
    def kin(self) -> set[str]:
        """The stems of its words, and of all that may mean the same."""
        return {each for at in each_of(self.telling) for each in related_stems(self.keys[at], self.words[at].pos)}

    def at(self, word: int, side: Side) -> Sequence[Occurrence]:
        if not self.matched.get(side, 0) >> word & 1:
            return ()
        return [side.plainly(word)] if side.is_plain else self.occurrences[word][side]


@dataclass(frozen=True)
class Knowledge:
    """All the rules that fusion runs on."""

    rules: RuleSet

    @classmethod
    def load(cls, given: str | Path | RuleSet | None = None) -> "Knowledge":
        """The user's trims replace the shipped trims, and the user's paraphrases the shipped paraphrases."""
        shipped = load_rules("fusion")
        book = load_rulebook(given, "fusion") if given else shipped
        paraphrases = shipped if book.of_kind("paraphrase") else load_rules("paraphrase")
        return cls(
            replace(
                book,
                rules=book.rules + paraphrases.of_kind("paraphrase"),
                patterns={**shipped.patterns, **book.patterns},
                pairs={**shipped.pairs, **paraphrases.pairs, **book.pairs},
                digest=book.digest + shipped.digest + paraphrases.digest,
            )
        )

    def __getstate__(self) -> dict[str, RuleSet]:
        return {"rules": self.rules}

    @cached_property
    def sides(self) -> list[Side]:
        return sides_of(self.rules)

    @cached_property
    def lexical_sides(self) -> list[Side]:
        return [side for side in self.sides if side.is_plain and side.opposite.is_plain and side.relates_words]

    @cached_property
    def needs_entities(self) -> bool:
        return "ent" in needs(self.rules) or any("ent" in side.query.needs for side in self.sides)

    @cached_property
    def partners(self) -> dict[str, set[str]]:
        """For each word, those that some table pairs it with."""
        partners = defaultdict(set)
        for table in {table for side in self.sides if side.relates_words for _, _, table in side.wheres}:
            for one, other in table:
                partners[one].add(other)
                partners[other].add(one)
        return dict(partners)

    def opposed(self, one: str, other: str) -> bool:
        opposites = self.rules.pairs["opposite"]
        return other in antonyms(one) or (one, other) in opposites or (other, one) in opposites

    def akin(self, one: str, other: str, pos: str) -> bool:
        """Whether two words may mean the same: too little to align them by, but enough not to set them at odds."""
        if pos == "PROPN":
            return one[:-1] == other or other[:-1] == one
        ours, theirs = ({word, *synonyms(word, pos, 3), *self.partners.get(word, ())} for word in (one, other))
        is_cognate = len(one) > _ROOT_LETTERS and one[:_ROOT_LETTERS] == other[:_ROOT_LETTERS]
        is_clipped = min(len(one), len(other)) > 2 and (one.startswith(other) or other.startswith(one))  # sub(marine)
        return (
            is_cognate or is_clipped or one in theirs or other in ours or len(ours & theirs) > 1
        ) and not self.opposed(one, other)

    def find(self, pattern: str, trees: Sequence[Tree], parser: Parser) -> list[int]:
        """For each tree, the words that a named pattern finds."""
        return _heads(self.rules.patterns[pattern], Batch(self.rules, trees, parser).view("spacy").forest)

    def analyse(self, sentences: Sequence[Sentence], trees: Sequence[Tree], parser: Parser) -> list[Analysis]:
        batch = Batch(self.rules, trees, parser)
        forest = batch.view("spacy").forest
        marks = zip(
            *(_heads(self.rules.patterns[name.replace("_", "-")], forest) for name in Marks._fields), strict=True
        )
        analyses = [
            Analysis(sentence, outline, Marks(*own))
            for sentence, outline, own in zip(sentences, batch.outlines, marks, strict=True)
        ]
        for side in self.sides:
            forest = batch.view(side.rule.scheme).forest
            if side.is_plain:
                for analysis, words in zip(analyses, _heads(side.query, forest), strict=True):
                    analysis.matched[side] = words
                continue
            for at, word, occurrence in side.occurrences(forest):
                analyses[at].occurrences[word].setdefault(side, []).append(occurrence)
                analyses[at].matched[side] = analyses[at].matched.get(side, 0) | 1 << word
        return analyses


def _heads(query: Query, forest: Forest) -> list[int]:
    """For each tree, the words that the query finds."""
    packed = np.packbits(query.heads(forest), bitorder="little").tobytes()
    return [
        int.from_bytes(packed[first // 8 : stop // 8 + 1], "little") >> first % 8 & (1 << stop - first) - 1
        for first, stop in pairwise(forest.word_starts.tolist())
    ]


def _key(word: Word) -> str:
    """What is left of a word without its inflection and its spelling: 1,200 is 1200, and U.S. is US."""
    key = (word.lemma or word.text).lower()
    return (key.replace(",", "") if key[:1].isdigit() else key.replace(".", "")) or key
