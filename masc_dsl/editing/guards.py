"""What the guards demand of one sentence."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from masc_dsl.editing.cuts import Match, words_of
from masc_dsl.editing.outline import Outline
from masc_dsl.rules.model import Rule
from masc_dsl.trees.word_sets import WordSet


class Protection(NamedTuple):
    """A candidate that keeps the anchor word keeps all of the words."""

    guard: str
    anchor: int
    words: WordSet

    def forbids(self, kept: WordSet) -> bool:
        return not self.words.issubset(kept) and self.anchor in kept


def protections(guard: Rule, match: Match, outline: Outline) -> Iterator[Protection]:
    for protect in guard.protects:
        target, anchor = match.get(protect.target.name), match.get(protect.anchor.name)
        if target and anchor:
            words = words_of(protect.target, match) if protect.whole else WordSet.of(target.head)
            yield Protection(guard.name, anchor.head, words & outline.content)


@dataclass
class Guards:
    demands: list[Protection] = field(default_factory=list)

    def veto(self, kept: WordSet) -> str | None:
        """The name of a guard that forbids keeping just these words."""
        stays, gone = int(kept), ~int(kept)
        for guard, anchor, words in self._bits:
            if words & gone and anchor & stays:
                return guard
        return None

    @cached_property
    def _bits(self) -> list[tuple[str, int, int]]:
        """Every step of a search asks the guards, so the demands are tested as plain bits."""
        return [(demand.guard, int(WordSet.of(demand.anchor)), int(demand.words)) for demand in self.demands]

    def must_go_with(self, dropped: WordSet) -> WordSet:
        """The further words that must go before these may."""
        return WordSet.of(*(anchor for _, anchor, words in self.demands if words.overlaps(dropped))) - dropped
