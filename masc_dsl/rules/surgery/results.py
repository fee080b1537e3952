"""What surgery leaves, as a forest. Its words and columns are worked out only if someone asks for them."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from masc_dsl.rules.surgery.draft import DraftSource, TreeDraft
from masc_dsl.trees.columns import Column, offsets
from masc_dsl.trees.forest import Field, Forest
from masc_dsl.trees.graphs import Graph, PhraseGraph
from masc_dsl.trees.penn import parents_by_depth
from masc_dsl.trees.spelling import word_at_leaf
from masc_dsl.trees.tree import Tree, Word

_BLANK = Word("", 0, 0)


class DraftedForest(Forest):
    """The trees of `source` with these numbers, each as its draft now stands if it has one."""

    def __init__(self, source: DraftSource, numbers: Sequence[int], drafts: Mapping[int, TreeDraft]) -> None:
        self._source, self._numbers, self._drafts = source.forest, numbers, drafts
        each = [drafts.get(number) or TreeDraft(source, number) for number in numbers]
        starts = offsets([len(draft.labels) for draft in each])
        depths = np.frombuffer(b"".join([draft.depths for draft in each]), np.intc).astype(np.int16)
        labels = np.frombuffer(b"".join([draft.labels for draft in each]), np.intc).astype(np.intp)
        self.phrases = PhraseGraph(starts, parents_by_depth(depths))
        self.phrases.depth = depths.astype(np.intp)
        self.labels = source.column(labels)
        super().__init__(self.phrases.word_starts, has_phrases=True, has_deps=source.forest.has_deps)

    @cached_property
    def deps(self) -> Graph:
        return self._listed.deps

    @cached_property
    def _listed(self) -> Forest:
        return Forest.of(self)

    def _column(self, field: Field) -> Column:
        return self._listed.column(field)

    def _tree(self, number: int) -> Tree:
        source, draft = self._source[self._numbers[number]], self._drafts.get(self._numbers[number])
        return _redrawn(source, draft, Tree("", (), *self._phrase_tree(number))) if draft else source


class PatchedForest(Forest):
    """The trees of `source`, with others in the places of some."""

    def __init__(self, source: Forest, changed: Mapping[int, Tree]) -> None:
        if isinstance(source, PatchedForest):
            changed = {**source.changed, **changed}
            source = source.source
        self.source: Forest = source
        self.changed: Mapping[int, Tree] = changed
        sizes = np.diff(source.word_starts)
        sizes[list(changed)] = [len(tree.words) for tree in changed.values()]
        super().__init__(offsets(sizes), source.has_phrases, source.has_deps)

    @cached_property
    def phrases(self) -> PhraseGraph:
        return self._listed.phrases

    @cached_property
    def labels(self) -> Column:
        return self._listed.labels

    @cached_property
    def deps(self) -> Graph:
        return self._listed.deps

    @cached_property
    def _listed(self) -> Forest:
        return Forest.of(self)

    def penn(self, number: int) -> str:
        return self.changed[number].penn() if number in self.changed else self.source.penn(number)

    def _column(self, field: Field) -> Column:
        return self._listed.column(field)

    def _tree(self, number: int) -> Tree:
        return self.changed.get(number) or self.source[number]


def _redrawn(source: Tree, draft: TreeDraft, shape: Tree) -> Tree:
    """A word that stays keeps its attributes, and the text changes only if the words have."""
    labels, parents = shape.labels, shape.parents
    indices: dict[int | None, int] = {leaf: index for index, leaf in enumerate(source.leaves())}
    origins, words = [], []
    for leaf in shape.leaves():
        origin, tag = draft.origin(draft.nodes[leaf]), labels[parents[leaf]]
        origins.append(indices.get(origin))
        word = source.words[indices[origin]] if origin in indices else _BLANK
        if origin is None or origin not in indices or labels[leaf] != source.labels[origin]:
            word = word._replace(text=word_at_leaf(labels[leaf], tag), lemma="")
        words.append(word if word.tag == tag else word._replace(tag=tag))
    if origins == list(indices.values()) and [word.text for word in words] == [word.text for word in source.words]:
        return Tree(source.text, tuple(words), labels, parents, source.scheme)
    if source.scheme:
        links = _dependencies(source, origins)
        words = [word._replace(head=head, dep=dep) for word, (head, dep) in zip(words, links, strict=True)]
    spellings = source.spellings()
    for place, origin in enumerate(origins):
        if origin is not None and words[place].text == source.words[origin].text:
            words[place] = words[place]._replace(text=spellings[origin])
    return Tree.from_words(words, labels, parents, source.scheme)


def _dependencies(source: Tree, origins: list[int | None]) -> list[tuple[int, str]]:
    """The governor and label of each word, from its place in the source. A new word or a copy hangs from the root."""
    places = {origin: place for place, origin in reversed(list(enumerate(origins))) if origin is not None}
    kept = sorted(places)
    trimmed = Forest.of([source]).restrict([0], [sum(1 << origin for origin in kept)])[0].words if kept else ()
    links = {
        places[origin]: (places[kept[word.head]] if word.head >= 0 else -1, word.dep)
        for origin, word in zip(kept, trimmed, strict=True)
    }
    root = next((place for place, (head, _) in links.items() if head < 0), 0)
    return [links.get(place, (root if place != root else -1, "dep")) for place in range(len(origins))]
