"""From the words that rules left to a clean sentence: rules cut content, and all else is settled here."""

from collections.abc import Mapping
from typing import NamedTuple

from masc_dsl.editing import coordination, punctuation
from masc_dsl.editing.outline import Outline, between, each_of, first_of, last_of, runs_of
from masc_dsl.editing.punctuation import mark_at
from masc_dsl.editing.wording import Piece, Run, Wording, write

_FINAL = frozenset(".!?…")

# A kept word that is printed otherwise. To insert beside a word, name its own Run among the pieces.
Replacements = Mapping[int, tuple[Piece, ...]]


class Edit(NamedTuple):
    """A sentence as edited: the words that stay, marks included, and those of them that are printed otherwise."""

    kept: int
    replaced: Replacements


class Mender:
    """Mends any number of edits of one sentence, which it studies once."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self._mended: dict[int, Edit] = {}
        words = outline.tree.words
        marks = [at for at in each_of(outline.whole & ~outline.content) if words[at].end > words[at].start]
        self._pairs = punctuation.pairs(outline, marks)
        self._separators = punctuation.separators(outline, marks)
        self._coordinations = coordination.coordinations(outline)
        self._flanks = coordination.flanks(outline)
        ending = [at for at in marks if at > last_of(outline.content)]
        self._final = sum(1 << at for at in ending if set(mark_at(outline, at)) <= _FINAL)
        self._closings = sum(1 << pair.closing for pair in self._pairs)
        self._openings = sum(1 << pair.opening for pair in self._pairs)
        settled = self._final | self._openings | self._closings | sum(1 << mark.at for mark in self._separators)
        self._others = [at for at in marks if not settled >> at & 1]
        self._ends_sentence = bool(self._final) or outline.tree.text.endswith(".")
        self._capital = not next((letter for letter in outline.tree.text if letter.isalnum()), "").islower()

    def mend(self, kept: int, replaced: Replacements | None = None) -> Edit:
        """Settle conjunctions and punctuation. Only the content words of `kept` count."""
        kept &= self.outline.content
        if replaced:
            return self._mend(kept, dict(replaced))
        if kept not in self._mended:  # a strategy asks again for each of its rules
            self._mended[kept] = self._mend(kept, {})
        return self._mended[kept]

    def _mend(self, kept: int, changes: dict[int, tuple[Piece, ...]]) -> Edit:
        if kept == self.outline.content:
            return Edit(self.outline.whole, changes)
        kept, silenced = self._rejoin(kept, changes)
        if not kept:
            return Edit(0, {})
        marks = self._kept_pairs(kept) | self._kept_others(kept)
        marks |= self._kept_separators(kept, marks, silenced)
        return self._finish(kept, marks, changes)

    def write(self, edit: Edit) -> Wording:
        tree = self.outline.tree
        pieces: list[Piece] = []
        for first, stop in runs_of(edit.kept):
            for at in sorted(at for at in edit.replaced if first <= at < stop) if edit.replaced else ():
                pieces += [Run(tree, first, at)] * (first < at) + list(edit.replaced[at])
                first = at + 1
            if first < stop:
                pieces.append(Run(tree, first, stop))
        return write(pieces, self._capital)

    def _rejoin(self, kept: int, changes: dict[int, tuple[Piece, ...]]) -> tuple[int, int]:
        silenced = 0
        for joined in self._coordinations:
            if joined.heads & ~kept:
                dropped, restored, moved = coordination.rejoin(joined, kept)
                kept = (kept | restored) & ~dropped
                silenced |= dropped
                if moved:
                    conjunction, at = moved
                    spelt = " ".join(mark_at(self.outline, word) for word in each_of(conjunction))
                    changes[at] = (spelt, *changes.get(at, (Run(self.outline.tree, at, at + 1),)))
        for conjunction, before, after in self._flanks:
            if not (before & kept and after & kept):
                kept &= ~conjunction
        return kept, silenced

    def _kept_pairs(self, kept: int) -> int:
        marks = 0
        for opening, closing, inside in self._pairs:
            if inside & kept and (kept & ~inside or mark_at(self.outline, opening) not in "(["):
                marks |= 1 << opening | 1 << closing
        return marks

    def _kept_others(self, kept: int) -> int:
        """A hyphen or an ellipsis stays between the words that it stood between; an odd quote, with its neighbour."""
        marks = 0
        for at in self._others:
            before, after = self.outline.content & between(0, at), self.outline.content >> at << at
            neighbours = (before and 1 << last_of(before)) | (after & -after)
            tag = self.outline.tree.words[at].tag
            if tag == "``":
                # A single quote is seldom left open: its partner has been taken for an apostrophe.
                single = mark_at(self.outline, at) in ("'", "`", "‘")
                stays = bool(kept & after & (neighbours if single else after))
            elif tag in ("''", "POS"):
                stays = bool(kept & (before if tag == "''" else neighbours & before))
            else:
                stays = kept & neighbours == neighbours
            marks |= stays << at
        return marks

    def _kept_separators(self, kept: int, marks: int, silenced: int) -> int:
        strongest: dict[int, punctuation.Separator] = {}  # by the kept word that it follows
        for separator in self._separators:
            at = separator.at
            before = kept & between(0, at)
            if not before or not kept >> at or silenced >> at & 1:
                continue
            previous = last_of(before)
            if marks & self._openings & between(previous, at):
                continue
            if any(kept & one and kept & other for one, other in separator.reasons):
                rival = strongest.get(previous)
                if rival is None or separator.strength > rival.strength:
                    strongest[previous] = separator
        return sum(1 << separator.at for separator in strongest.values())

    def _finish(self, kept: int, marks: int, changes: dict[int, tuple[Piece, ...]]) -> Edit:
        """Give the sentence its full stop, and a quotation its capital."""
        tree, last = self.outline.tree, last_of(kept)
        for opening in each_of(marks & self._openings):
            was, now = first_of(self.outline.content >> opening << opening), first_of(kept >> opening << opening)
            if (
                was != now
                and kept & between(0, opening)
                and _starts_sentence(tree.words[was].text, tree.words[was].tag)
            ):
                changes.setdefault(now, (Run(tree, now, now + 1, capital=True),))
        if last == last_of(self.outline.content):
            marks |= self._final
        elif self._ends_sentence and not mark_at(self.outline, last).endswith("."):
            marks = self._full_stop(last, marks, changes)
        return Edit(kept | marks, changes)

    def _full_stop(self, last: int, marks: int, changes: dict[int, tuple[Piece, ...]]) -> int:
        tree = self.outline.tree
        closing = first_of((marks & self._closings) >> last << last)
        if closing > 0 and mark_at(self.outline, closing) not in ")]":
            inner = mark_at(self.outline, closing - 1)
            if inner in _FINAL:
                return marks | 1 << closing - 1
            if inner == ",":
                changes[closing] = (".", Run(tree, closing, closing + 1))
                return marks
        lost = sum(between(pair.opening, pair.closing) for pair in self._pairs if not marks >> pair.closing & 1)
        if self._final and (not self._final & lost or mark_at(self.outline, first_of(self._final)) == "."):
            return marks | self._final
        end = max(last, last_of(marks))
        changes[end] = (*changes.get(end, (Run(tree, end, end + 1),)), ".")
        return marks


def _starts_sentence(word: str, tag: str) -> bool:
    return word.istitle() and not tag.startswith("NNP") and word != "I"
