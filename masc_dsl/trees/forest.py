"""A batch of trees as columns, which are built when they are first needed."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from operator import itemgetter
from os import PathLike
from typing import Any, Literal, NamedTuple, TypeVar, overload

import numpy as np

from masc_dsl.trees.columns import Column, Ints, Mask, chain_ends, offsets, owners
from masc_dsl.trees.graphs import Graph, PhraseGraph
from masc_dsl.trees.heads import collins_heads, dependency_heads
from masc_dsl.trees.spelling import ANNOTATION, basic_category
from masc_dsl.trees.tree import Tree, Word, wrong_type

Field = Literal["text", "lemma", "tag", "pos", "morph", "ent", "dep", "after", "misc"]
T = TypeVar("T")


class TreeFault(NamedTuple):
    """Why a part of a treebank cannot be read."""

    line: int  # counted from 1 in the text that was read
    reason: str
    is_tree: bool = True  # false for stray text between trees


class Forest(Sequence[Tree]):
    """Trees to be searched together. Words, and phrase nodes, are numbered through the whole forest."""

    is_enhanced = False  # whether patterns follow the DEPS graph; see `trees.enhanced`
    lines_before = 0  # in its file, if it is one batch of several

    def __init__(self, word_starts: Ints, has_phrases: bool, has_deps: bool) -> None:
        self.word_starts = word_starts  # of each tree, and last the number of words
        self.has_phrases = has_phrases
        self.has_deps = has_deps
        self.marks: dict[str, Mask] = {}  # what `was:NAME` reads: a flag for each word
        self.answers: dict[Hashable, Any] = {}  # the matcher's: which nodes pass the tests that rules share
        self._derived: dict[Hashable, Any] = {}

    @staticmethod
    def of(trees: Tree | Iterable[Tree]) -> "Forest":
        """Of one tree or of several. A forest among them, as `stream_treebank` yields, gives its trees."""
        if isinstance(trees, Tree | str | bytes) or hasattr(trees, "label") or not isinstance(trees, Iterable):
            return _ListedForest((_checked(trees),))
        parts: Iterator[Iterable[object]] = (each if isinstance(each, Forest) else (each,) for each in trees)
        return _ListedForest(tuple(map(_checked, chain.from_iterable(parts))))

    def restrict(self, tree_numbers: Sequence[int] | Ints, kept: Sequence[int]) -> "Forest":
        """A trimmed copy of each numbered tree, with word i where bit i of its `kept` is set."""
        from masc_dsl.trees.restriction import RestrictedForest

        return RestrictedForest(self, np.asarray(tree_numbers, np.intp), kept)

    def __len__(self) -> int:
        return len(self.word_starts) - 1

    def __iter__(self) -> Iterator[Tree]:
        return map(self._tree, range(len(self)))

    @overload
    def __getitem__(self, number: int) -> Tree: ...
    @overload
    def __getitem__(self, number: slice) -> "Forest": ...
    def __getitem__(self, number: int | slice) -> "Tree | Forest":
        if isinstance(number, slice):
            return Forest.of(map(self._tree, range(len(self))[number]))
        return self._tree(range(len(self))[number])

    def __repr__(self) -> str:
        return f"<Forest of {len(self):,} trees>"

    def _repr_html_(self) -> str:
        """How Jupyter shows it."""
        from masc_dsl.trees.svg import forest_html

        return forest_html(self)

    def penn(self, number: int) -> str:
        """`self[number].penn()`, without the cost of making the words."""
        return Tree("", (), *self._phrase_tree(range(len(self))[number])).penn()

    def remember(self, key: Hashable, build: Callable[[], T]) -> T:
        """A column that is derived from this forest, built once."""
        if key not in self._derived:
            self._derived[key] = build()
        built: T = self._derived[key]
        return built

    def column(self, field: Field) -> Column:
        """One field of every word. `after` is the white space that follows it."""
        return self.remember(field, lambda: self._column(field))

    @cached_property
    def phrases(self) -> PhraseGraph:
        return PhraseGraph(np.zeros_like(self.word_starts), np.zeros(0, np.intp))

    @cached_property
    def labels(self) -> Column:
        """The label of each phrase node."""
        return Column.of(())

    @cached_property
    def deps(self) -> Graph:
        return Graph(self.word_starts, np.full(self.word_starts[-1], -1))

    @cached_property
    def numbers(self) -> Ints:
        """Each tree's number in its file, from 0. A malformed tree is left out, but keeps its number."""
        return np.arange(len(self))

    @cached_property
    def ids(self) -> list[str]:
        """Each tree's `sent_id`, or the empty string."""
        return [""] * len(self)

    def as_read(self) -> "Forest":
        """The forest as its reader made it, if this one stands in for that."""
        return self

    @cached_property
    def respelled(self) -> dict[str, list[int]]:
        """The words that a parser saw in a plainer spelling, by the source's: "DAM" for a word whose text is "dam"."""
        return {}

    @cached_property
    def origins(self) -> Ints:
        """Each word's index in the untrimmed sentence."""
        return np.arange(self.word_starts[-1]) - self.word_starts[owners(self.word_starts)]

    @cached_property
    def categories(self) -> Column:
        return self.labels.map_where(ANNOTATION, basic_category)

    @cached_property
    def head_child(self) -> Ints:
        return collins_heads(self.phrases, self.categories)

    @cached_property
    def head_words(self) -> Ints:
        """The head of each phrase node: its dependency head if there are dependencies, or else Collins's."""
        phrases = self.phrases
        if not len(phrases.leaves):
            return np.full(phrases.size, -1)
        if self.has_deps:
            return dependency_heads(phrases, self.deps, self.column("dep"))
        leaves = chain_ends(self.head_child)
        return np.where(phrases.is_leaf[leaves], phrases.first_word[leaves], -1)

    @abstractmethod
    def _tree(self, number: int) -> Tree: ...

    @abstractmethod
    def _column(self, field: Field) -> Column: ...

    def _phrase_tree(self, number: int) -> tuple[tuple[str, ...], tuple[int, ...]]:
        """The labels and parents of one tree."""
        start, end = self.phrases.starts[number : number + 2]
        parents = np.maximum(self.phrases.parent[start:end] - start, -1)
        return tuple(self.labels.strings(start, end)), tuple(parents.tolist())


def _checked(tree: object) -> Tree:
    if isinstance(tree, Tree):
        return tree
    if hasattr(tree, "label"):
        remedy = "convert each with Tree.from_nltk"
    elif isinstance(tree, str | PathLike):
        remedy = "read a file with read_treebank, or brackets with Tree.from_penn"
    else:
        remedy = "read_treebank gives a forest"
    raise wrong_type("this", "a Forest, a masc_dsl.Tree or a list of them", tree, remedy)


def joined_parents(starts: Ints, parents: Iterable[int]) -> Ints:
    """Parents that are numbered within their trees, renumbered through the forest."""
    within = np.fromiter(parents, np.intp, starts[-1])
    return np.where(within < 0, -1, within + starts[owners(starts)])


def _notes(tree: Tree) -> list[str]:
    """Each word's MISC, unless words were added or removed since the tree was read."""
    cells = tree.block.word_cells("MISC") if tree.block else []
    return cells if len(cells) == len(tree.words) else [""] * len(tree.words)


class _ListedForest(Forest):
    def __init__(self, trees: tuple[Tree, ...]) -> None:
        self._trees = trees
        with_words = [tree for tree in trees if tree.words]
        super().__init__(
            offsets([len(tree.words) for tree in trees]),
            has_phrases=all(tree.labels for tree in with_words),
            has_deps=all(tree.scheme for tree in with_words),
        )

    @cached_property
    def phrases(self) -> PhraseGraph:
        starts = offsets([len(tree.labels) * self.has_phrases for tree in self._trees])
        return PhraseGraph(starts, joined_parents(starts, chain.from_iterable(tree.parents for tree in self._trees)))

    @cached_property
    def labels(self) -> Column:
        return Column.of(chain.from_iterable(tree.labels for tree in self._trees if self.has_phrases))

    @cached_property
    def deps(self) -> Graph:
        return Graph(self.word_starts, joined_parents(self.word_starts, self._values("head")))

    @cached_property
    def respelled(self) -> dict[str, list[int]]:
        numbers: dict[str, list[int]] = {}
        for first, tree in zip(self.word_starts.tolist(), self._trees, strict=False):
            if not all(tree.text[word.start : word.end] == word.text for word in tree.words):
                for number, (word, spelling) in enumerate(zip(tree.words, tree.spellings(), strict=True), first):
                    if spelling != word.text:
                        numbers.setdefault(spelling, []).append(number)
        return numbers

    @cached_property
    def ids(self) -> list[str]:
        return [tree.block.sent_id if tree.block else "" for tree in self._trees]

    def penn(self, number: int) -> str:
        return self._trees[number].penn()

    def _tree(self, number: int) -> Tree:
        return self._trees[number]

    def _column(self, field: Field) -> Column:
        if field == "after":
            return Column.of(chain.from_iterable(tree.gaps() for tree in self._trees))
        if field == "misc":
            return Column.of(chain.from_iterable(map(_notes, self._trees)))
        return Column.of(self._values(field))

    def _values(self, field: str) -> Iterator[Any]:
        return map(itemgetter(Word._fields.index(field)), chain.from_iterable(tree.words for tree in self._trees))
