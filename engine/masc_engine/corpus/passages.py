"""Prose without its markup, tied character by character to the file that it stands in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Emphasis(NamedTuple):
    first: int  # the emphasised characters of the passage
    stop: int
    start: int  # the range of the file, with the marks on both sides
    end: int
    width: int  # of each of those marks


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    starts: Sequence[int]  # for each character, the range of the file that it stands for
    ends: Sequence[int]
    fixed: frozenset[int] = frozenset()  # characters that no edit may touch: code, a link's text, a formula
    marked: frozenset[int] = frozenset()  # characters that would lose their markup if they were written elsewhere
    emphases: tuple[Emphasis, ...] = ()

    @classmethod
    def plain(cls, text: str) -> "Passage":
        return cls(text, range(len(text)), range(1, len(text) + 1))

    def place(self, first: int, stop: int, is_deletion: bool) -> tuple[int, int] | None:
        """The range of the file to replace, so as to replace these characters. None if that would damage markup.

        Emphasis stays around new words that take the place of its own, and goes with words that go.
        """
        if first == stop:
            return self._place_between(first)
        if not self.fixed.isdisjoint(range(first, stop)):
            return None
        start, end = self.starts[first], self.ends[stop - 1]
        lost = [each for each in self.emphases if is_deletion and first <= each.first and each.stop <= stop]
        start, end = min([start, *(each.start for each in lost)]), max([end, *(each.end for each in lost)])
        spans = {(self.starts[at], self.ends[at]) for at in range(first, stop)}
        accounted_for = sum(right - left for left, right in spans) + sum(2 * each.width for each in lost)
        return (start, end) if accounted_for == end - start else None

    def _place_between(self, at: int) -> tuple[int, int] | None:
        """New text stands outside the markup of the word beside it."""
        if at - 1 in self.fixed and at in self.fixed:
            return None
        if at == 0 or at == len(self.text):
            edge = [each for each in self.emphases if at in (each.first, each.stop)]
            if at in self.fixed or at - 1 in self.fixed:
                return None
            place = max([self.ends[-1], *(each.end for each in edge)]) if at else self.starts[0]
        else:
            place = self.ends[at - 1] if self.text[at].isalnum() else self.starts[at]
        return place, place
