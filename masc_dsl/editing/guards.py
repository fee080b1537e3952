"""What the guards demand of one sentence."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from masc_dsl.editing.cuts import Match, words_of
from masc_dsl.editing.outline import Outline
from masc_dsl.rules.model import Rule


class Protection(NamedTuple):
    """A candidate that keeps the anchor keeps all of the words."""

    guard: str
    anchor: int
    words: int


def protections(guard: Rule, match: Match, outline: Outline) -> Iterator[Protection]:
    for protect in guard.protects:
        target, anchor = match.get(protect.target.name), match.get(protect.anchor.name)
        if target and anchor:
            words = words_of(protect.target, match) if protect.whole else 1 << target.head
            yield Protection(guard.name, 1 << anchor.head, words & outline.content)


@dataclass(slots=True)
class Guards:
    demands: list[Protection] = field(default_factory=list)

    def veto(self, kept: int) -> str | None:
        """The name of a guard that forbids keeping just these words."""
        gone = ~kept
        for guard, anchor, words in self.demands:
            if words & gone and kept & anchor:
                return guard
        return None

    def must_go_with(self, dropped: int) -> int:
        """The further words that must go before these may."""
        further = 0
        for _, anchor, words in self.demands:
            if words & dropped:
                further |= anchor
        return further & ~dropped
