"""Which nodes fit a description. Answers are kept with the forest, so rules that share a description share the work."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from typing import Any, Protocol, TypeVar

import numpy as np

from masc_dsl.patterns.attributes import TESTABLE, marked
from masc_dsl.patterns.form import On
from masc_dsl.patterns.paths import NO_NODES, NodeSet
from masc_dsl.patterns.regexes import matching_values
from masc_dsl.patterns.relations import graph_of
from masc_dsl.trees.cells import SortedVocabulary
from masc_dsl.trees.columns import Column, ColumnVocabulary, Mask, Selection
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.spelling import basic_category

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_SPELLINGS = ("label", "word", "value", "text")  # the attributes that hold a word as it is spelt
T = TypeVar("T")


def shared(kind: Callable[..., T], *fields: Any) -> T:
    """Make equal tests one object, so that a forest can remember their answers by identity."""
    made: T = _made(kind, *fields)
    return made


@lru_cache(maxsize=32768)
def _made(kind: Callable[..., Any], *fields: Any) -> Any:
    return kind(*fields)


class Subpattern(Protocol):
    @property
    def marks(self) -> frozenset[str]: ...

    def root_mask(self, forest: Forest, on: On) -> Mask: ...


@dataclass(frozen=True, eq=False)
class Choices:
    """The values that pass a test."""

    exact: frozenset[str]
    caseless: tuple[frozenset[str], ...]  # word lists, in lower case
    regexes: tuple[str, ...]
    whole: bool  # whether a regex must match all of a value
    comparisons: tuple[tuple[str, int], ...]

    @cached_property
    def is_spelled_out(self) -> bool:
        return not (self.caseless or self.regexes or self.comparisons)

    def among(self, vocabulary: ColumnVocabulary) -> list[int]:
        numbers = vocabulary.find(self.exact) if self.exact else []
        for words in self.caseless:
            caseless = vocabulary.caseless_numbers
            numbers += [number for value in _common(caseless, words) for number in caseless[value]]
        for source in self.regexes:
            numbers += matching_values(source, self.whole, vocabulary)
        for sign, limit in self.comparisons:
            numbers += [
                number for number, value in enumerate(vocabulary.values) if COMPARISONS[sign](int(value), limit)
            ]
        return numbers


def _with_category(category: str, labels: SortedVocabulary) -> list[int]:
    return [number for number, label in labels.with_first_word(category) if basic_category(label) == category]


def _common(values: dict[str, list[int]], words: frozenset[str]) -> Iterable[str]:
    return filter(values.__contains__, words) if len(words) < len(values) else words.intersection(values)


@dataclass(frozen=True, eq=False)
class Check:
    """A test whose word lists and named patterns have been looked up."""

    on: On
    attribute: str
    choices: Choices | None
    negated: bool
    feature: Choices | None
    subpatterns: tuple[Subpattern, ...]
    reads_marks: bool  # `was:` marks may change, so an answer that depends on them is not remembered

    @cached_property
    def cost(self) -> int:
        """0 for a word, which a forest often lacks; 2 for a named pattern, which must be searched for first."""
        return 2 if self.subpatterns else int(self.negated or self.attribute not in (*_SPELLINGS[1:], "lemma"))

    def mask(self, forest: Forest) -> Mask | None:
        """None where no node passes."""
        if self.reads_marks or self not in forest.answers:
            forest.answers[self] = self._mask(forest)
        mask: Mask | None = forest.answers[self]
        return mask

    def _mask(self, forest: Forest) -> Mask | None:
        on = self.on
        masks = [subpattern.root_mask(forest, on) for subpattern in self.subpatterns]
        if self.choices:
            attribute = TESTABLE[self.attribute]
            if self.attribute == "was":
                columns = [marked(forest, name) for name in self.choices.exact]
            elif self._looks_up_categories(forest):
                columns = [forest.labels]
            else:
                columns = [attribute.column(forest, on)]
            for column in columns:
                if (mask := self._passing(self.choices, column, forest)) is not None:
                    masks.append(mask if attribute.of_nodes or on == "deps" else mask[np.append(forest.head_words, -1)])
            if self.attribute in _SPELLINGS and (named := self._named_as_in_source(self.choices, forest)) is not None:
                masks.append(named)
        if not masks:
            return everything(forest, on).mask if self.negated else None
        mask = reduce(operator.or_, masks)
        return mask ^ everything(forest, on).mask if self.negated else mask

    def _named_as_in_source(self, choices: Choices, forest: Forest) -> Mask | None:
        """`DAM` finds the word that stands in capitals in the text, although the parser saw "dam"."""
        words = [number for spelling in choices.exact for number in forest.respelled.get(spelling, ())]
        if not words:
            return None
        if self.on == "deps":
            nodes = np.array(words)
        elif self.attribute == "label":
            nodes = forest.phrases.leaves[words]
        else:
            nodes = np.isin(forest.head_words, words).nonzero()[0]
        mask = np.zeros(graph_of(forest, self.on).size + 1, bool)
        mask[nodes] = True
        return mask

    def _looks_up_categories(self, forest: Forest) -> bool:
        """Among sorted labels, NP and NP-SBJ are found without working out the category of every word."""
        is_spelled_out = self.attribute == "category" and self.choices is not None and self.choices.is_spelled_out
        return is_spelled_out and isinstance(forest.labels.vocabulary, SortedVocabulary)

    def _passing(self, choices: Choices, column: Column, forest: Forest) -> Mask | None:
        vocabulary = column.vocabulary
        if self not in vocabulary.accepted:
            if isinstance(vocabulary, SortedVocabulary) and self._looks_up_categories(forest):
                numbers = [number for category in choices.exact for number in _with_category(category, vocabulary)]
            else:
                numbers = self._accepted(choices, vocabulary)
            vocabulary.accepted[self] = Selection(numbers, vocabulary.size) if numbers else None
        selection = vocabulary.accepted[self]
        return selection.mask(column) if selection else None

    def _accepted(self, choices: Choices, vocabulary: ColumnVocabulary) -> list[int]:
        if self.feature is None:
            # An empty string is a missing value, which nothing matches. For spacing it is a real value: no space.
            numbers = choices.among(vocabulary)
            missing = vocabulary.find(("",)) if numbers and self.attribute not in ("before", "after") else ()
            return [number for number in numbers if number not in missing] if missing else numbers
        features = vocabulary.notes if self.attribute == "MISC" else vocabulary.features
        names, values = set(self.feature.among(features.names)), set(choices.among(features.values))
        return [number for number, name, value in features.rows if name in names and value in values]


def everything(forest: Forest, on: On) -> NodeSet:
    def build() -> NodeSet:
        mask = np.ones(graph_of(forest, on).size + 1, bool)
        mask[-1] = False
        return NodeSet.where(mask)

    return forest.remember(("everything", on), build)


@dataclass(frozen=True, eq=False)
class Description:
    on: On
    checks: tuple[Check, ...]
    negated: bool

    @cached_property
    def reads_marks(self) -> bool:
        return any(check.reads_marks for check in self.checks)

    @cached_property
    def cost(self) -> int:
        return max((check.cost for check in self.checks), default=1)

    def nodes(self, forest: Forest) -> NodeSet:
        found: NodeSet | None = forest.answers.get(self)
        if found is None:
            found = self._find(forest)
            if not self.reads_marks:
                forest.answers[self] = found
        return found

    def _find(self, forest: Forest) -> NodeSet:
        if not self.checks and not self.negated:
            return everything(forest, self.on)
        mask = self._mask(forest)
        if self.negated:
            whole = everything(forest, self.on).mask
            mask = whole if mask is None else whole ^ mask
        size = graph_of(forest, self.on).size
        return NodeSet(NO_NODES, size) if mask is None else NodeSet.where(mask)

    def _mask(self, forest: Forest) -> Mask | None:
        mask = None if self.checks else everything(forest, self.on).mask
        for check in self.checks:
            if (passing := check.mask(forest)) is None:
                return None
            mask = passing if mask is None else mask & passing
        return mask
