"""What the names of a rule stand for, in each of its matches."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from masc_dsl.patterns.planner import Slot
from masc_dsl.trees.columns import Ints, follow
from masc_dsl.trees.forest import Forest


class Bindings:
    """Distinct ways to match, an entry each. Numbers count from 0 within the tree; -1 is an unbound name."""

    def __init__(self, forest: Forest, table: Ints, slots: Sequence[Slot], strings: Iterable[str]) -> None:
        self.tree: Ints = table[0]
        self._forest, self._table, self._slots, self._strings = forest, table, slots, strings

    def __len__(self) -> int:
        return len(self.tree)

    @cached_property
    def nodes(self) -> dict[str, Ints]:
        """Of the names that are bound in the phrase tree."""
        lines = self._lines("tree")
        return self._within_trees(lines, self._forest.phrases.starts) if lines else {}

    @cached_property
    def words(self) -> dict[str, Ints]:
        """Of every name: the word itself, or the phrase's head."""
        words, phrases = self._lines("deps"), self._lines("tree")
        names = dict.fromkeys(name for kind, name in self._slots if kind != "variable")
        lines = {
            name: words[name] if name in words else follow(self._forest.head_words, phrases[name]) for name in names
        }
        return self._within_trees(lines, self._forest.word_starts)

    @cached_property
    def variables(self) -> dict[str, list[str | None]]:
        strings = [*self._strings, None]
        return {name: [strings[number] for number in line.tolist()] for name, line in self._lines("variable").items()}

    def _lines(self, wanted: str) -> dict[str, Ints]:
        return {name: self._table[line] for line, (kind, name) in enumerate(self._slots, 1) if kind == wanted}

    def _within_trees(self, lines: dict[str, Ints], starts: Ints) -> dict[str, Ints]:
        first = starts[self.tree]
        return {name: np.maximum(line - first, -1) for name, line in lines.items()}
