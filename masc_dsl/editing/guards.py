"""What the guards demand of one sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.matches import Match, words_of
from masc_dsl.editing.outline import Outline
from masc_dsl.rules.model import Rule
from masc_dsl.trees.word_sets import NO_WORDS, WordSet


class Protection(NamedTuple):
    """A candidate that keeps the anchor word keeps all of the words."""

    guard: str
    anchor: int
    words: WordSet
    verbatim: WordSet = NO_WORDS  # with `protect all`: the words and their marks, among which nothing may be written
    required: bool = False

    def excuses(self, cut: Cut) -> bool:
        """A `required` guard gives way only to a `despite` that names it."""
        return self.guard in (cut.despite.guards if self.required else cut.despite)

    def forbids(self, kept: WordSet, made: Sequence[Cut] = ()) -> bool:
        """`kept` are the words that the cuts leave in place."""
        if not made:
            return not self.words.issubset(kept) and self.anchor in kept
        writings = [cut.writing for cut in made if cut.writing]
        # A replaced word counts as kept, since the author vouches for its replacement. So does one that was moved.
        present = WordSet.union([kept, *(words for each in writings for words in (each.changed, *each.copied))])
        if self.anchor not in present:
            return False
        excused = WordSet.union(cut.dropped for cut in made if self.excuses(cut))
        if not self.words.issubset(present | excused):
            return True
        return any(self._is_reworded(cut) for cut in made if not self.excuses(cut))

    def _is_reworded(self, cut: Cut) -> bool:
        if not self.verbatim or not cut.writing or any(self.words.issubset(each) for each in cut.writing.copied):
            return False
        interrupted = any(at in self.verbatim and at - 1 in self.verbatim for at in cut.writing.inserted_before)
        return interrupted or self.verbatim.overlaps(cut.writing.changed | cut.dropped)


def protections(guard: Rule, match: Match, outline: Outline) -> Iterator[Protection]:
    for protect in guard.protects:
        target, anchor = match.get(protect.target.name), match.get(protect.anchor.name)
        if target and anchor:
            words = words_of(protect.target, match) if protect.whole else WordSet.of(target.head)
            verbatim = words if protect.whole else NO_WORDS
            yield Protection(guard.name, anchor.head, words & outline.content, verbatim, guard.required)


@dataclass
class Guards:
    demands: list[Protection] = field(default_factory=list)

    def veto(self, kept: WordSet, made: Sequence[Cut] = ()) -> str | None:
        """The name of a guard that forbids keeping just these words, by these cuts."""
        return next((demand.guard for demand in self.broken(kept, made)), None)

    def broken(self, kept: WordSet, made: Sequence[Cut] = ()) -> Iterator[Protection]:
        if special := [cut for cut in made if cut.writing or cut.despite]:  # of the others, `kept` says all
            return (demand for demand in self.demands if demand.forbids(kept, special))
        stays, gone = int(kept), ~int(kept)
        return (demand for demand, anchor, words in self._bits if words & gone and anchor & stays)

    def must_go_with(self, cut: Cut) -> WordSet:
        """The further words that must go before this cut may be made."""
        dropped = int(cut.dropped)
        at_stake = (each for each, _, words in self._bits if words & dropped and not each.excuses(cut))
        return WordSet.of(*(demand.anchor for demand in at_stake)) - cut.dropped

    @cached_property
    def _bits(self) -> list[tuple[Protection, int, int]]:
        """Every step of a search asks the guards, so the demands are tested as plain bits."""
        return [(demand, int(WordSet.of(demand.anchor)), int(demand.words)) for demand in self.demands]
