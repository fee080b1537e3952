"""Sets of a sentence's words as the bits of an integer, so that an edit is a few machine operations."""

import re
from collections.abc import Iterator
from functools import cached_property

from masc_dsl.trees.tree import Tree

_SPOKEN = re.compile(r"[^\s_,;:.!?…\-–—()\[\]{}\"'`“”‘’«»/]")
_JOINERS = frozenset("-/")


def between(first: int, stop: int) -> int:
    """The words from `first` up to, and without, `stop`."""
    return (1 << stop) - (1 << first)


def first_of(words: int) -> int:
    return (words & -words).bit_length() - 1


def last_of(words: int) -> int:
    return words.bit_length() - 1


def each_of(words: int) -> Iterator[int]:
    while words:
        yield first_of(words)
        words &= words - 1


def runs_of(words: int) -> Iterator[tuple[int, int]]:
    """The stretches of consecutive words, each as (first, stop)."""
    while words:
        lowest = words & -words
        carried = words + lowest
        yield lowest.bit_length() - 1, (carried & -carried).bit_length() - 1
        words &= carried


class Outline:
    """Which words each phrase and each dependency subtree of one tree covers."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.whole = between(0, len(tree.words))
        # Everything but punctuation and traces. Rules cut content; the rest is mended.
        self.content = sum(
            1 << at
            for at, word in enumerate(tree.words)
            if word.end > word.start and (word.text.isalnum() or _SPOKEN.search(tree.text, word.start, word.end))
        )

    @cached_property
    def subtrees(self) -> list[int]:
        """For each word, itself and all that depends on it."""
        heads = [word.head for word in self.tree.words]
        covered = [1 << at for at in range(len(heads))]
        for at in sorted(range(len(heads)), key=self.depths.__getitem__, reverse=True):
            if heads[at] >= 0:
                covered[heads[at]] |= covered[at]
        return covered

    @cached_property
    def depths(self) -> list[int]:
        """For each word, the number of dependencies between it and the root."""
        heads = [word.head for word in self.tree.words]
        depths = [-1] * len(heads)
        for at in range(len(heads)):
            path = []
            while at >= 0 and depths[at] < 0:
                path.append(at)
                at = heads[at]
            depth = depths[at] if at >= 0 else -1
            for below in reversed(path):
                depths[below] = depth = depth + 1
        return depths

    @cached_property
    def phrases(self) -> list[int]:
        """For each node of the phrase tree, the words under it."""
        parents = self.tree.parents
        covered = [0] * len(parents)
        word = len(self.tree.words)
        for node in range(len(parents) - 1, 0, -1):
            if not covered[node]:
                word -= 1
                covered[node] = 1 << word
            covered[parents[node]] |= covered[node]
        return covered

    @cached_property
    def compounds(self) -> list[int]:
        """Tokens that are written as one word, such as "well-known", "didn't" and "$5"."""
        words = self.tree.words
        glued = 0
        for at in range(1, len(words)):
            if words[at - 1].end == words[at].start and self._is_word_part(at - 1) and self._is_word_part(at):
                glued |= 1 << at
        return [between(first - 1, stop) & self.content for first, stop in runs_of(glued)]

    def _is_word_part(self, at: int) -> bool:
        return bool(self.content >> at & 1) or self.tree.words[at].text in _JOINERS

    def splits_word(self, dropped: int) -> bool:
        return any(compound & dropped and compound & ~dropped for compound in self.compounds)

    def length(self, kept: int) -> int:
        return (kept & self.content).bit_count()
