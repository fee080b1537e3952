"""Which nodes fit a description. Answers are kept with the forest, so rules that share a description share the work."""

import operator
from collections.abc import Iterable
from typing import NamedTuple, Protocol

import numpy as np

from masc_dsl.matching.attributes import ATTRIBUTES, LABELS, marked
from masc_dsl.matching.form import On
from masc_dsl.matching.paths import NO_NODES, NodeSet
from masc_dsl.matching.regexes import matching_values
from masc_dsl.matching.relations import graph_of
from masc_dsl.trees.columns import Column, Mask, Vocabulary
from masc_dsl.trees.forest import Forest

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}


class Subpattern(Protocol):
    def root_mask(self, forest: Forest, on: On) -> Mask: ...


class Choices(NamedTuple):
    """The values that pass a test."""

    exact: frozenset[str] = frozenset()
    caseless: frozenset[str] = frozenset()
    regexes: tuple[str, ...] = ()
    whole: bool = True  # whether a regex must match all of a value
    comparisons: tuple[tuple[str, int], ...] = ()

    def among(self, vocabulary: Vocabulary) -> list[int]:
        numbers = [vocabulary.numbers[value] for value in vocabulary.numbers.keys() & self.exact] if self.exact else []
        if self.caseless:
            caseless = vocabulary.caseless_numbers
            numbers += [number for value in _shared(caseless, self.caseless) for number in caseless[value]]
        for source in self.regexes:
            numbers += matching_values(source, self.whole, vocabulary)
        for sign, limit in self.comparisons:
            numbers += [
                number for number, value in enumerate(vocabulary.values) if COMPARISONS[sign](int(value), limit)
            ]
        return numbers


def _shared(values: dict[str, list[int]], words: frozenset[str]) -> Iterable[str]:
    return filter(values.__contains__, words) if len(words) < len(values) else words.intersection(values)


class Check(NamedTuple):
    """A test whose word lists and named patterns have been looked up."""

    attribute: str
    choices: Choices
    negated: bool = False
    feature: Choices | None = None
    subpatterns: tuple[Subpattern, ...] = ()

    def mask(self, forest: Forest, on: On) -> Mask | None:
        """None where no node passes."""
        masks = [subpattern.root_mask(forest, on) for subpattern in self.subpatterns]
        attribute = LABELS.get(self.attribute) or ATTRIBUTES[self.attribute]
        if self.attribute == "was":
            columns = [marked(forest, name) for name in self.choices.exact]
        else:
            columns = [attribute.column(forest, on)]
        for column in columns:
            if (mask := self._passing(column)) is not None:
                masks.append(mask if attribute.of_nodes or on == "deps" else mask[np.append(forest.head_words, -1)])
        if not masks:
            return everything(forest, on).mask if self.negated else None
        mask = masks[0] if len(masks) == 1 else np.any(masks, axis=0)
        return mask ^ everything(forest, on).mask if self.negated else mask

    def _passing(self, column: Column) -> Mask | None:
        vocabulary, key = column.vocabulary, (self.choices, self.feature)
        if (numbers := vocabulary.accepted.get(key)) is None:
            numbers = vocabulary.accepted[key] = self._accepted(vocabulary)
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

    def _accepted(self, vocabulary: Vocabulary) -> list[int]:
        if self.feature is None:
            # An empty string is a missing value, which nothing matches, except that words may have no space between.
            numbers, is_space = self.choices.among(vocabulary), self.attribute in ("before", "after")
            return [number for number in numbers if is_space or vocabulary.values[number]]
        features = vocabulary.features
        names, values = set(self.feature.among(features.names)), set(self.choices.among(features.values))
        return [number for number, name, value in features.rows if name in names and value in values]


def everything(forest: Forest, on: On) -> NodeSet:
    graph = graph_of(forest, on)
    return forest.remember(("everything", on), lambda: NodeSet(graph.nodes, graph.size))


class Description(NamedTuple):
    on: On
    checks: tuple[Check, ...]
    negated: bool
    reads_marks: bool  # marks may be set at any time, so what depends on them is not kept

    def nodes(self, forest: Forest) -> NodeSet:
        found: NodeSet | None = forest.memo.get(self)
        if found is None:
            found = self._find(forest)
            if not self.reads_marks:
                forest.memo[self] = found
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
            if (passing := check.mask(forest, self.on)) is None:
                return None
            mask = passing if mask is None else mask & passing
        return mask
