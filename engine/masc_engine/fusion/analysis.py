"""Sentences as fusion sees them: their words' keys and kinds, and the paraphrases that match them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from masc_dsl.patterns.query import RuleQuery
from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Tree, Word
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.corpus.documents import Sentence
from masc_engine.fusion.paraphrases import Occurrence, Side, sides_of
from masc_engine.fusion.primitives import related_stems
from masc_engine.hooks.alignment import AlignmentClass, AlignmentTable
from masc_engine.hooks.fusion import FusionPattern, WordClass
from masc_engine.lexicon.words import antonyms, synonyms
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import MAX_WORDS, AnalysedSentence, Batch
from masc_engine.runtime.rulebook import load_rulebook, needs

_ROOT_LETTERS = 8  # "prosecutor" has so many in common with "prosecution"; "employer" has fewer with "employee"
_CLASSES = {hook.name.lower(): hook for hooks in (AlignmentClass, WordClass) for hook in hooks}


class WordClasses:
    """The words of one sentence in each `AlignmentClass` and `WordClass`: `classes.time_word` for `TIME_WORD`."""

    def __init__(self, found_by: Callable[[str], list[WordSet]], number: int) -> None:
        self._found_by, self._number = found_by, number

    def __getitem__(self, pattern: str) -> WordSet:
        """The words that any named pattern finds. It is run on first use, for the whole batch."""
        return self._found_by(pattern)[self._number]

    def __getattr__(self, name: str) -> WordSet:
        if name not in _CLASSES:
            raise AttributeError(name)
        words = vars(self)[name] = self[_CLASSES[name]]
        return words


class FusionSentence(AnalysedSentence):
    """`nodes` are the words that can be aligned, `content` those with meaning, `salient` those not found everywhere."""

    def __init__(self, batch: Batch, number: int, classes: WordClasses) -> None:
        super().__init__(batch, number)
        self.classes = classes
        self.words = self.tree.words
        self.keys = [_key(word) for word in self.words]
        self.nodes = self.outline.content - classes.folded if len(self.words) <= MAX_WORDS else NO_WORDS
        self.content = self.nodes - classes.function_word
        self.salient = self.content - classes.slight
        self.children: list[list[int]] = [[] for _ in self.words]
        self.by_key: dict[str, list[int]] = {}
        for at in self.nodes:
            self.by_key.setdefault(self.keys[at], []).append(at)
            if self.words[at].head >= 0:
                self.children[self.words[at].head].append(at)
        self.occurrences: list[dict[Side, list[Occurrence]]] = [{} for _ in self.words]  # by the word they start at
        self.starts: dict[Side, WordSet] = {}  # the words at which each side's matches start

    @cached_property
    def related_stems(self) -> set[str]:
        """The stems of its words, and of all that may mean the same."""
        return {each for at in self.salient for each in related_stems(self.keys[at], self.words[at].pos)}

    def at(self, word: int, side: Side) -> Sequence[Occurrence]:
        if not side.is_plain:
            return self.occurrences[word].get(side, ())
        return [side.plainly(word)] if word in self.starts[side] else ()


@dataclass(frozen=True)
class FusionRules:
    """All the rules that fusion runs on."""

    rule_set: RuleSet

    @classmethod
    def load(cls, given: str | Path | RuleSet | None = None) -> "FusionRules":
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
        return {"rule_set": self.rule_set}

    @cached_property
    def sides(self) -> list[Side]:
        return sides_of(self.rule_set)

    @cached_property
    def lexical_sides(self) -> list[Side]:
        return [side for side in self.sides if side.is_plain and side.opposite.is_plain and side.relates_words]

    @cached_property
    def needs_entities(self) -> bool:
        return "ent" in needs(self.rule_set) or any("ent" in side.query.needs for side in self.sides)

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
        opposites = self.rule_set.pairs[AlignmentTable.OPPOSITE]
        return other in antonyms(one) or (one, other) in opposites or (other, one) in opposites

    def related(self, one: str, other: str, pos: str) -> bool:
        """Whether two words may mean the same: too little to align them by, but enough not to set them at odds."""
        if pos == "PROPN":
            return one[:-1] == other or other[:-1] == one
        ours, theirs = ({word, *synonyms(word, pos, 3), *self.partners.get(word, ())} for word in (one, other))
        is_cognate = len(one) > _ROOT_LETTERS and one[:_ROOT_LETTERS] == other[:_ROOT_LETTERS]
        is_clipped = min(len(one), len(other)) > 2 and (one.startswith(other) or other.startswith(one))  # sub(marine)
        return (
            is_cognate or is_clipped or one in theirs or other in ours or len(ours & theirs) > 1
        ) and not self.opposed(one, other)

    def find(self, pattern: FusionPattern, trees: Sequence[Tree], parser: Parser) -> list[WordSet]:
        """For each tree, the words that a named pattern finds."""
        return _heads(self.rule_set.patterns[pattern], Batch(self.rule_set, trees, parser).view("spacy").forest)

    def analyse(self, sentences: Sequence[Sentence], trees: Sequence[Tree], parser: Parser) -> list[FusionSentence]:
        batch = Batch(self.rule_set, trees, parser, sentences)
        forest = batch.view("spacy").forest
        found_by = cache(partial(self._found_by, forest))
        analyses = [FusionSentence(batch, number, WordClasses(found_by, number)) for number in range(len(batch))]
        for side in self.sides:
            forest = batch.view(side.rule.scheme).forest
            if side.is_plain:
                for analysis, words in zip(analyses, _heads(side.query, forest), strict=True):
                    analysis.starts[side] = words
                continue
            for at, word, occurrence in side.occurrences(forest):
                analyses[at].occurrences[word].setdefault(side, []).append(occurrence)
                analyses[at].starts[side] = analyses[at].starts.get(side, NO_WORDS).plus(word)
        return analyses

    def _found_by(self, forest: Forest, pattern: str) -> list[WordSet]:
        return _heads(self.rule_set.patterns[pattern], forest)


def _heads(query: RuleQuery, forest: Forest) -> list[WordSet]:
    """For each tree, the words that the query finds."""
    found = np.flatnonzero(query.heads(forest))
    bounds = found.searchsorted(forest.word_starts)
    words = (found - np.repeat(forest.word_starts[:-1], np.diff(bounds))).tolist()  # numbered within their trees
    return [WordSet.of(*words[first:stop]) if first < stop else NO_WORDS for first, stop in pairwise(bounds.tolist())]


def _key(word: Word) -> str:
    """What is left of a word without its inflection and its spelling: 1,200 is 1200, and U.S. is US."""
    key = (word.lemma or word.text).lower()
    return (key.replace(",", "") if key[:1].isdigit() else key.replace(".", "")) or key
