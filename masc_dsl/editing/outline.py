"""Which words each phrase and each dependency subtree of one tree covers."""

import re
from functools import cached_property

from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import NO_WORDS, WordSet, yields

_SPOKEN = re.compile(r"[^\s_,;:.!?…\-–—()\[\]{}\"'`“”‘’«»/]")
_JOINERS = frozenset("-/")


class Outline:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.whole = WordSet.span(0, len(tree.words))
        # Everything but punctuation and traces. Rules cut content; the rest is mended.
        self.content = WordSet.of(
            *(
                at
                for at, word in enumerate(tree.words)
                if word.end > word.start and (word.text.isalnum() or _SPOKEN.search(tree.text, word.start, word.end))
            )
        )

    @cached_property
    def subtrees(self) -> list[WordSet]:
        """For each word, itself and all that depends on it."""
        heads = [word.head for word in self.tree.words]
        deepest_first = sorted(range(len(heads)), key=self.depths.__getitem__, reverse=True)
        return yields(heads, range(len(heads)), deepest_first)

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
    def phrases(self) -> list[WordSet]:
        """For each node of the phrase tree, the words under it."""
        parents = self.tree.parents
        return yields(parents, self.tree.leaves(), reversed(range(len(parents))))

    @cached_property
    def compounds(self) -> list[WordSet]:
        """Tokens that are written as one word, such as "well-known", "didn't" and "$5"."""
        words = self.tree.words
        glued_to_previous = WordSet.of(
            *(
                at
                for at in range(1, len(words))
                if words[at - 1].end == words[at].start and self._is_word_part(at - 1) and self._is_word_part(at)
            )
        )
        return [WordSet.span(first - 1, stop) & self.content for first, stop in glued_to_previous.runs()]

    def _is_word_part(self, at: int) -> bool:
        return at in self.content or self.tree.words[at].text in _JOINERS

    def splits_word(self, dropped: WordSet, replaced: WordSet = NO_WORDS) -> bool:
        """One token of a word may be replaced, as in "under-utilized", but none may be dropped without the others."""
        return any(each.overlaps(dropped) and not each.issubset(dropped | replaced) for each in self.compounds)

    def length(self, kept: WordSet) -> int:
        return len(kept & self.content)
