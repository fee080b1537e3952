"""Which nodes fit a description. Answers are kept with the forest, so rules that share a description share the work."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any, Protocol, TypeVar

import numpy as np

from masc_dsl.patterns.attributes import TESTABLE, marked
from masc_dsl.patterns.form import On
from masc_dsl.patterns.paths import NO_NODES, NodeSet
from masc_dsl.patterns.regexes import matching_values
from masc_dsl.patterns.relations import graph_of
from masc_dsl.trees.columns import Column, ColumnVocabulary, Mask
from masc_dsl.trees.forest import Forest

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_SPELLINGS = ("label", "word", "value", "text")  # the attributes that hold a word as it is spelt
T = TypeVar("T")


def shared(kind: Callable[..., T], *fields: Any) -> T:
    """Make equal tests one object, so that a forest can remember their answers by identity."""
    made: T = _made(kind, *fields)
    return made


@lru_cache(maxsize=8192)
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
            else:
                columns = [attribute.column(forest, on)]
            for column in columns:
                if (mask := self._passing(self.choices, column)) is not None:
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

    def _passing(self, choices: Choices, column: Column) -> Mask | None:
        vocabulary = column.vocabulary
        if (numbers := vocabulary.accepted.get(self)) is None:
            numbers = vocabulary.accepted[self] = self._accepted(choices, vocabulary)
        if not numbers:
            return None
        mask = np.zeros(len(column.ids) + 1, bool)
        if len(numbers) == 1:
            np.equal(column.ids, numbers[0], out=mask[:-1])
        else:
            passes = np.zeros(len(vocabulary.values), bool)
            passes[numbers] = True
            passes.take(column.ids, out=mask[:-1], mode="clip")
        return mask

    def _accepted(self, choices: Choices, vocabulary: ColumnVocabulary) -> list[int]:
        if self.feature is None:
            # An empty string is a missing value, which nothing matches. For spacing it is a real value: no space.
            numbers, is_space = choices.among(vocabulary), self.attribute in ("before", "after")
            return [number for number in numbers if is_space or vocabulary.values[number]]
        features = vocabulary.notes if self.attribute == "MISC" else vocabulary.features
        names, values = set(self.feature.among(features.names)), set(choices.among(features.values))
        return [number for number, name, value in features.rows if name in names and value in values]


def everything(forest: Forest, on: On) -> NodeSet:
    graph = graph_of(forest, on)
    return forest.remember(("everything", on), lambda: NodeSet(graph.nodes, graph.size))


@dataclass(frozen=True, eq=False)
class Description:
    on: On
    checks: tuple[Check, ...]
    negated: bool

    def nodes(self, forest: Forest) -> NodeSet:
        found: NodeSet | None = forest.answers.get(self)
        if found is None:
            found = self._find(forest)
            if not any(check.reads_marks for check in self.checks):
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
        return NodeSet(NO_NODES if mask is None else mask.nonzero()[0], size, mask)

    def _mask(self, forest: Forest) -> Mask | None:
        mask = None if self.checks else everything(forest, self.on).mask
        for check in self.checks:
            if (passing := check.mask(forest)) is None:
                return None
            mask = passing if mask is None else mask & passing
        return mask
