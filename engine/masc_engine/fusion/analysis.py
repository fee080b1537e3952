"""Sentences as fusion sees them: their words' keys and kinds, and the paraphrases that match them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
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
from masc_engine.fusion.paraphrases import Occurrence, Role, Side, sides_of
from masc_engine.fusion.primitives import related_stems
from masc_engine.fusion.roles import ExtendedTree
from masc_engine.hooks.alignment import AlignmentClass, AlignmentList, AlignmentTable
from masc_engine.hooks.fusion import FusionPattern, WordClass
from masc_engine.learning.encoder import Vectors, word_vectors
from masc_engine.lexicon.senses import Senses, senses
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
        self.roles: list[list[Role]] = [[] for _ in self.words]  # its children, and the dependents that rules imply
        self.by_key: dict[str, list[int]] = {}
        self.by_spelling: dict[str, list[int]] = {}
        for at in self.nodes:
            word = self.words[at]
            self.by_key.setdefault(self.keys[at], []).append(at)
            self.by_spelling.setdefault(word.text.lower(), []).append(at)
            if word.head >= 0:
                self.children[word.head].append(at)
                self.roles[word.head].append(Role(word.dep, at))
        self.occurrences: list[dict[Side, list[Occurrence]]] = [{} for _ in self.words]  # by the word they start at
        self.starts: dict[Side, WordSet] = {}  # the words at which each side's matches start
        self.searches: dict[FusionSentence, object] = {}  # what an `Aligner` keeps for the other order of a pair

    @cached_property
    def vectors(self) -> Vectors:
        return word_vectors([word.text for word in self.words])

    @cached_property
    def senses(self) -> list[Senses]:
        lemmas = list(self.keys)
        for at in self.classes.particle:
            lemmas[self.words[at].head] += f" {self.keys[at]}"
        return [senses(lemma, word.pos) for lemma, word in zip(lemmas, self.words, strict=True)]

    @cached_property
    def related_stems(self) -> set[str]:
        """The stems of its words, and of all that may mean the same."""
        return {each for at in self.salient for each in related_stems(self.keys[at], self.words[at].pos)}

    def at(self, word: int, side: Side) -> Sequence[Occurrence]:
        if not side.is_plain:
            return self.occurrences[word].get(side, ())
        return [side.plainly(word)] if word in self.starts[side] else ()

    def record(self, word: int, side: Side, found: Occurrence) -> None:
        if side.implies:
            if (dependent := found.words.get(side.shared[0], -1)) in self.nodes:
                role = Role(side.implies, dependent, (side.rule.name,), found.absorbed)
                if all(role[:2] != known[:2] for known in self.roles[word]):
                    self.roles[word].append(role)
        elif all(found.words != known.words for known in self.occurrences[word].setdefault(side, [])):
            self.occurrences[word][side].append(found)
            self.starts[side] = self.starts.get(side, NO_WORDS).plus(word)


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
                words={**shipped.words, **book.words},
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
        plain = (side for side in self.sides if side.is_plain and not side.implies and side.opposite.is_plain)
        return [side for side in plain if side.relates_words and side.aligns_roots]

    @cached_property
    def same_role_sides(self) -> list[Side]:
        return [side for side in self.sides if side.needs_same_role]

    @cached_property
    def needs_entities(self) -> bool:
        return "ent" in needs(self.rule_set) or any("ent" in side.query.needs for side in self.sides)

    @cached_property
    def partners(self) -> dict[str, set[str]]:
        """For each word, those that some table pairs it with."""
        return _partners(frozenset(where.pairs for side in self.sides if side.relates_words for where in side.wheres))

    def opposed(self, one: str, other: str) -> bool:
        up, down = self.rule_set.words[AlignmentList.UPWARD], self.rule_set.words[AlignmentList.DOWNWARD]
        is_reversal = (one in up and other in down) or (one in down and other in up)
        return is_reversal or other in antonyms(one) or self._lists(AlignmentTable.OPPOSITE, one, other)

    def kept_apart(self, one: str, other: str) -> bool:
        """Whether no context can make them mean the same."""
        return self.opposed(one, other) or self._lists(AlignmentTable.DISTINCT, one, other)

    def _lists(self, table: AlignmentTable, one: str, other: str) -> bool:
        return (one, other) in self.rule_set.pairs[table] or (other, one) in self.rule_set.pairs[table]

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
        for side in (side for side in self.sides if side.implies):
            for at, word, occurrence in side.occurrences(forest):
                analyses[at].record(word, side, occurrence)
        extended = [ExtendedTree(forest[at], each.roles, each.children) for at, each in enumerate(analyses)]
        with_roles = Forest.of([each.tree for each in extended])
        for side in (side for side in self.sides if not side.implies):
            own = batch.view(side.rule.scheme).forest
            if side.is_plain:
                for analysis, words in zip(analyses, _heads(side.query, own), strict=True):
                    analysis.starts[side] = words
                continue
            composes = own is forest and "tree" not in side.query.needs and not side.query.marks
            for at, word, occurrence in side.occurrences(with_roles if composes else own):
                if not composes:
                    analyses[at].record(word, side, occurrence)
                elif not extended[at].is_copy(word):
                    analyses[at].record(word, side, extended[at].original(occurrence))
        return analyses

    def _found_by(self, forest: Forest, pattern: str) -> list[WordSet]:
        return _heads(self.rule_set.patterns[pattern], forest)


def _heads(query: RuleQuery, forest: Forest) -> list[WordSet]:
    """For each tree, the words that the query finds."""
    found = np.flatnonzero(query.heads(forest))
    bounds = found.searchsorted(forest.word_starts)
    words = (found - np.repeat(forest.word_starts[:-1], np.diff(bounds))).tolist()  # numbered within their trees
    return [WordSet.of(*words[first:stop]) if first < stop else NO_WORDS for first, stop in pairwise(bounds.tolist())]


@lru_cache(maxsize=4)  # each call of `fuse` loads its rules, and the tables are large
def _partners(tables: frozenset[frozenset[tuple[str, str]]]) -> dict[str, set[str]]:
    partners = defaultdict(set)
    for table in tables:
        for one, other in table:
            partners[one].add(other)
            partners[other].add(one)
    return dict(partners)


def _key(word: Word) -> str:
    """What is left of a word without its inflection and its spelling: 1,200 is 1200, and U.S. is US."""
    key = (word.lemma or word.text).lower()
    return (key.replace(",", "") if key[:1].isdigit() else key.replace(".", "")) or key
