"""From the words that rules left to a clean sentence: rules cut content, and all else is settled here.

A rule cuts "a baker" and "and Cole" from `Ames, a baker, met Bell, Dunn and Cole.` Mending drops the two commas that
were there for the apposition, and gives the list its conjunction back: `Ames met Bell and Dunn.`
"""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from masc_dsl.editing import coordination, punctuation
from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.outline import Outline
from masc_dsl.editing.punctuation import mark_at
from masc_dsl.editing.wording import Piece, Run, Wording, text_of, write
from masc_dsl.trees.word_sets import NO_WORDS, WordSet

_ENDED = re.compile(r"[.!?…][\"'”’»)\]]*$")
_FINAL = frozenset(".!?…")

# A kept word that is printed otherwise. To insert beside a word, name its own Run among the pieces.
Replacements = Mapping[int, tuple[Piece, ...]]


class Edit(NamedTuple):
    """A sentence as edited: the words that stay, marks included, and those of them that are printed otherwise."""

    kept: WordSet
    replaced: Replacements
    appended: tuple[tuple[Piece, ...], ...] = ()  # new sentences


class Mender:
    """Mends any number of edits of one sentence, which it studies once."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self._mended: dict[WordSet, Edit] = {}
        words = outline.tree.words
        self._marks = marks = [at for at in outline.whole - outline.content if words[at].end > words[at].start]
        self._pairs = punctuation.pairs(outline, marks)
        ending = [at for at in marks if at > outline.content.last]
        self._final = WordSet.of(*(at for at in ending if set(mark_at(outline, at)) <= _FINAL))
        self._closings = WordSet.of(*(pair.closing for pair in self._pairs))
        self._openings = WordSet.of(*(pair.opening for pair in self._pairs))
        self._ends_sentence = bool(self._final) or outline.tree.text.endswith(".")
        self._capital = not next((letter for letter in outline.tree.text if letter.isalnum()), "").islower()

    # These cost most, and a sentence that loses no word needs none of them.

    @cached_property
    def _separators(self) -> list[punctuation.Separator]:
        return punctuation.separators(self.outline, self._marks)

    @cached_property
    def _coordinations(self) -> list[coordination.Coordination]:
        return coordination.coordinations(self.outline)

    @cached_property
    def _flanks(self) -> list[tuple[int, WordSet, WordSet]]:
        return coordination.flanks(self.outline)

    @cached_property
    def _others(self) -> list[int]:
        settled = self._final | self._openings | self._closings | WordSet.of(*(mark.at for mark in self._separators))
        return [at for at in self._marks if at not in settled]

    def mend(self, kept: WordSet, replaced: Replacements | None = None) -> Edit:
        """Settle conjunctions and punctuation. Only the content words of `kept` count."""
        kept &= self.outline.content
        if replaced:
            return self._mend(kept, dict(replaced))
        if kept not in self._mended:  # a strategy asks again for each of its rules
            self._mended[kept] = self._mend(kept, {})
        return self._mended[kept]

    def apply(self, kept: WordSet, made: Sequence[Cut], replaced: Replacements | None = None) -> Edit:
        """As `mend`, with all that the cuts write. Those in `replaced` take the place of theirs."""
        writings = [cut.writing for cut in made if cut.writing]
        if not writings:
            return self.mend(kept, replaced)
        printed = {at: pieces for writing in writings for at, pieces in writing.printed}
        # Replaced words need not be one phrase, as "by means of" is not. What hangs from them is mended as before.
        stretches = (WordSet.span(*run) for writing in writings for run in writing.changed.runs())
        reworded = WordSet.union(words for words in stretches if words.overlaps(kept)) & (self.outline.content - kept)
        edit = self.mend(kept | reworded, {**printed, **(replaced or {})})
        edit = edit._replace(kept=edit.kept - reworded)
        in_order = sorted(writings, key=lambda writing: writing.touched.first)
        return edit._replace(appended=tuple(sentence for writing in in_order for sentence in writing.appended))

    def _mend(self, kept: WordSet, changes: dict[int, tuple[Piece, ...]]) -> Edit:
        if kept == self.outline.content:
            return Edit(self.outline.whole, changes)
        if asides := self._lifted_out(kept):
            edit = self._mend(kept | (asides & self.outline.content), changes)
            return edit._replace(kept=edit.kept - asides)
        kept, silenced = self._rejoin(kept, changes)
        if not kept:
            return Edit(NO_WORDS, {})
        marks = self._kept_pairs(kept) | self._kept_others(kept)
        marks |= self._kept_separators(kept, marks, silenced)
        return self._finish(kept, marks, changes)

    def _lifted_out(self, kept: WordSet) -> WordSet:
        """Brackets that go whole from between kept words. Nothing around them changes, however they were parsed."""
        emptied = (pair for pair in self._pairs if pair.inside and not pair.inside.overlaps(kept))
        gone = WordSet.union(
            WordSet.span(opening, closing + 1)
            for opening, closing, _ in emptied
            if mark_at(self.outline, opening) in "(["
        )
        others, lifted = self.outline.content - gone, NO_WORDS
        for first, _ in gone.runs():
            before, after = others.before(first), others.after(first)
            follows_kept = before and before.last in kept and mark_at(self.outline, first - 1) not in ",;:"
            if follows_kept and (not after or after.first in kept):
                lifted |= WordSet.span(first, (gone.before(after.first) if after else gone).last + 1)  # "[1], [2]"
        return lifted

    def write(self, edit: Edit) -> Wording:
        text, pieces = self._write_in_place(edit)
        for sentence in edit.appended:
            if not _ENDED.search(text):
                text, pieces = f"{text}.", (*pieces, ".")
            more = write(sentence)
            stop = () if _ENDED.search(more.text) else (".",)
            text, pieces = f"{text} {more.text}{''.join(stop)}", (*pieces, *more.pieces, *stop)
        return Wording(text, pieces)

    def _write_in_place(self, edit: Edit) -> Wording:
        tree = self.outline.tree
        if not edit.replaced:
            return write([Run(tree, first, stop) for first, stop in edit.kept.runs()], self._capital)
        replaced = WordSet.of(*edit.replaced) & edit.kept
        stretches = {first: (Run(tree, first, stop),) for first, stop in (edit.kept - replaced).runs()}
        shown = edit.kept - WordSet.of(*(at for at in replaced if not edit.replaced[at]))
        pieces: list[Piece] = []
        unspaced = set()
        for at, own in sorted({**stretches, **{at: edit.replaced[at] for at in replaced}}.items()):
            if own and pieces and self._was_unspaced(shown.before(at).last, at, replaced, pieces[-1], own[0]):
                unspaced.add(len(pieces))
            pieces += own
        return write(pieces, self._capital, unspaced)

    def _was_unspaced(self, previous: int, at: int, replaced: WordSet, left: Piece, right: Piece) -> bool:
        """New text is joined to a hyphen, a slash, a bracket or "n't" as the text that it replaces was."""
        words = self.outline.tree.words
        if at in replaced and previous not in replaced and words[previous].end == words[previous + 1].start:
            return not text_of(left)[-1:].isalnum() and words[previous].text not in ",;:."
        if previous in replaced and at not in replaced and words[at - 1].end == words[at].start:
            return not text_of(right)[:1].isalnum() or (at == previous + 1 and "'" in words[at].text)
        return False

    def _rejoin(self, kept: WordSet, changes: dict[int, tuple[Piece, ...]]) -> tuple[WordSet, WordSet]:
        """The words with their conjunctions settled, and the commas that went with a lost member of a list."""
        silenced = NO_WORDS
        for joined in self._coordinations:
            if not joined.heads.issubset(kept):
                dropped, restored, moved = coordination.rejoin(joined, kept)
                kept = (kept | restored) - dropped
                silenced |= dropped
                if moved:
                    conjunction, at = moved
                    spelt = " ".join(mark_at(self.outline, word) for word in conjunction)
                    changes[at] = (spelt, *changes.get(at, (Run(self.outline.tree, at, at + 1),)))
        for word, before, after in self._flanks:
            if not (before.overlaps(kept) and after.overlaps(kept)):
                kept = kept.minus(word)
        return kept, silenced

    def _kept_pairs(self, kept: WordSet) -> WordSet:
        """Quotes and brackets stay while they hold a word, but brackets do not go round the whole sentence."""
        marks = NO_WORDS
        for opening, closing, inside in self._pairs:
            if inside:
                stays = inside.overlaps(kept) and (
                    not kept.issubset(inside) or mark_at(self.outline, opening) not in "(["
                )
            else:  # as in "close()"
                stays = self.outline.content.before(opening).last in kept
            if stays:
                marks |= WordSet.of(opening, closing)
        return marks

    def _kept_others(self, kept: WordSet) -> WordSet:
        """A hyphen or an ellipsis stays between the words that it stood between; an odd quote, with its neighbour."""
        marks = []
        for at in self._others:
            before, after = self.outline.content.before(at), self.outline.content.after(at)
            tag = self.outline.tree.words[at].tag
            if tag == "``":
                # A single quote is seldom left open: its partner has been taken for an apostrophe.
                single = mark_at(self.outline, at) in ("'", "`", "‘")
                stays = after.first in kept if single else after.overlaps(kept)
            elif tag in ("''", "POS"):
                stays = before.overlaps(kept) if tag == "''" else before.last in kept
            else:
                stays = (not before or before.last in kept) and (not after or after.first in kept)
            if stays:
                marks.append(at)
        return WordSet.of(*marks)

    def _kept_separators(self, kept: WordSet, marks: WordSet, silenced: WordSet) -> WordSet:
        strongest: dict[int, punctuation.Separator] = {}  # by the kept word that it follows
        first, last, openings = kept.first, kept.last, marks & self._openings
        for separator in self._separators:
            at = separator.at
            if not first < at < last or at in silenced:
                continue
            previous = kept.before(at).last
            if openings and openings.overlaps(WordSet.span(previous, at)):
                continue
            if any(kept.overlaps(one) and kept.overlaps(other) for one, other in separator.reasons):
                rival = strongest.get(previous)
                if rival is None or separator.strength > rival.strength:
                    strongest[previous] = separator
        return WordSet.of(*(separator.at for separator in strongest.values()))

    def _finish(self, kept: WordSet, marks: WordSet, changes: dict[int, tuple[Piece, ...]]) -> Edit:
        """Give the sentence its full stop, and a quotation its capital."""
        tree, last = self.outline.tree, kept.last
        for opening in marks & self._openings:
            was, now = self.outline.content.after(opening).first, kept.after(opening).first
            if was != now and kept.first < opening and _starts_sentence(tree.words[was].text, tree.words[was].tag):
                changes.setdefault(now, (Run(tree, now, now + 1, capital=True),))
        if last == self.outline.content.last:
            marks |= self._final
        elif self._ends_sentence and not mark_at(self.outline, last).endswith("."):
            marks = self._full_stop(last, marks, changes)
        return Edit(kept | marks, changes)

    def _full_stop(self, last: int, marks: WordSet, changes: dict[int, tuple[Piece, ...]]) -> WordSet:
        tree = self.outline.tree
        closing = (marks & self._closings).after(last).first
        if closing > 0 and mark_at(self.outline, closing) not in ")]":
            inner = mark_at(self.outline, closing - 1)
            if inner in _FINAL:
                return marks.plus(closing - 1)
            if inner == ",":
                changes[closing] = (".", Run(tree, closing, closing + 1))
                return marks
        # A "?" or "!" inside a quotation that was cut goes with it.
        lost = WordSet.union(
            WordSet.span(pair.opening, pair.closing) for pair in self._pairs if pair.closing not in marks
        )
        if self._final and (not self._final.overlaps(lost) or mark_at(self.outline, self._final.first) == "."):
            return marks | self._final
        end = max(last, marks.last)
        printed = changes.get(end, (Run(tree, end, end + 1),))
        if printed[-1:] != (".",):  # a repair mends again what has been given its stop
            changes[end] = (*printed, ".")
        return marks


def _starts_sentence(word: str, tag: str) -> bool:
    return word.istitle() and not tag.startswith("NNP") and word != "I"
