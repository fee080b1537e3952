"""What happens to the table of bindings when a node with a name, a link or a variable is reached."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from masc_dsl.patterns.attributes import LABELS, TESTABLE, values_of
from masc_dsl.patterns.evaluator import Search
from masc_dsl.patterns.form import On
from masc_dsl.patterns.paths import NO_NODES, mask_of
from masc_dsl.patterns.regexes import group_texts
from masc_dsl.trees.columns import Ints, Mask

SlotValue = Callable[[Search, Ints, Ints], Ints]  # a value for each pair of source and target

_UNTRIED = -2


def itself(_search: Search, _sources: Ints, nodes: Ints) -> Ints:
    return nodes


def head_word(search: Search, _sources: Ints, nodes: Ints) -> Ints:
    return search.forest.head_words[nodes]


def edge(search: Search, sources: Ints, words: Ints) -> Ints:
    """The last dependency on the way from each source to its target, known by its dependent."""
    deps = search.forest.deps
    lower = np.where(deps.depth[words] > deps.depth[sources], words, sources)
    while (climbing := (lower != words) & (deps.parent[lower] != words)).any():
        lower = np.where(climbing, deps.parent[lower], lower)
    return lower


def edge_label(search: Search, sources: Ints, words: Ints) -> Ints:
    labels = search.forest.column("dep")
    return search.numbers(labels.vocabulary.values)[labels.ids[edge(search, sources, words)]]


@dataclass(frozen=True, slots=True)
class Group:
    """What a group of a regex captures from an attribute."""

    on: On
    attribute: str
    key: str | None  # the feature, or the entry of MISC
    source: str
    whole: bool
    number: int

    def __call__(self, search: Search, _sources: Ints, nodes: Ints) -> Ints:
        attribute = TESTABLE[self.attribute]
        column = values_of(search.forest, self.on, self.attribute, self.key)
        rows = nodes if attribute.of_nodes or self.on == "deps" else search.forest.head_words[nodes]
        ids, size = column.ids[rows], column.vocabulary.size
        if self not in search.passing:
            search.passing[self] = np.full(size, _UNTRIED)
        captured: Ints = search.passing[self]
        untried = (mask_of(ids, size)[:-1] & (captured == _UNTRIED)).nonzero()[0]
        values = map(column.vocabulary.values.__getitem__, untried.tolist())
        captured[untried] = search.numbers(group_texts(self.source, self.whole, self.number, values))
        return captured[ids]


@dataclass(frozen=True, slots=True)
class Bind:
    """Fill a slot. Where it may be `full` already, it must hold the same."""

    slot: int
    value_of: SlotValue
    full: bool

    def __call__(self, search: Search, table: Ints, sources: Ints, nodes: Ints) -> Mask | None:
        values = self.value_of(search, sources, nodes)
        agrees = (table[self.slot] < 0) | (table[self.slot] == values) if self.full else None
        table[self.slot] = values
        return agrees

    def agreement(self, search: Search, table: Ints, nodes: Ints) -> tuple[Ints, Ints] | None:
        """For a value that does not depend on the source."""
        wanted = table[self.slot]
        return (wanted, self.value_of(search, NO_NODES, nodes)) if wanted.min() >= 0 else None


@dataclass(frozen=True, slots=True)
class Refer:
    """Compare with a slot: the node itself, or with an `attribute` their labels. An empty slot equals nothing."""

    slot: int
    value_of: SlotValue
    negated: bool
    attribute: str | None = None

    def __call__(self, search: Search, table: Ints, sources: Ints, nodes: Ints) -> Mask:
        mine, theirs = self.value_of(search, sources, nodes), table[self.slot]
        if self.attribute:
            labels = LABELS[self.attribute].column(search.forest, "tree").ids
            mine, theirs = labels[mine], labels[theirs]
        same: Mask = (mine == theirs) & (table[self.slot] >= 0)
        return ~same if self.negated else same

    def agreement(self, search: Search, table: Ints, nodes: Ints) -> tuple[Ints, Ints] | None:
        """For a link that is not negated."""
        labels, earlier = LABELS[self.attribute or "label"].column(search.forest, "tree").ids, table[self.slot]
        return (labels[earlier], labels[nodes]) if earlier.min() >= 0 else None
