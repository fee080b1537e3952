"""From an edited sentence to the fewest replacements in its file.

    file       Prior⏎to the vote, we **utilized** a list.
    sentence   Prior to the vote, we utilized a list.
    edited     Before the vote, we used a list.
    edits      "Prior⏎to " -> "Before⏎", "utilized" -> "used"

The two sentences are compared word by word. Whatever is the same in both is not written again, so it keeps its spacing,
its line ends and its markup.
"""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import WordSet
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.passages import Passage
from masc_engine.runtime.candidates import Candidate

Tokens = Sequence[re.Match[str]]

_TOKEN = re.compile(r"\w+|\S")
_WORD = re.compile(r"\w+")
_LINE_END = re.compile(r"[ \t]*(?:\r\n?|\n)\s*")  # with the indent of the next line
_SPACE_AFTER_WORD = re.compile(r"(?<=[\w,;:]) ")
_SPACE_BEFORE_WORD = re.compile(r" (?=[^\W\d_]{2})")  # a line that opens with "1." or "-" would start a list


@dataclass(frozen=True, slots=True)
class TextEdit:
    """`text` takes the place of the input's characters from `start` up to `end`."""

    rule: str
    start: int
    end: int
    text: str


class _Change(NamedTuple):
    """Like a `TextEdit`, but of the sentence's own text."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class PlacedSentence:
    source: str  # the whole input
    passage: Passage
    sentence: Sentence  # of the passage's text

    def may_take(self, cut: Cut, tree: Tree) -> bool:
        """Whether it leaves code and links alone, and moves nothing out of its markup."""
        copied = WordSet.union(cut.writing.copied) if cut.writing else WordSet.of()
        return not (
            self._holds_any(self.passage.fixed, cut.touched, tree) or self._holds_any(self.passage.marked, copied, tree)
        )

    def edits(self, edited: Candidate, tree: Tree) -> list[TextEdit] | Cut:
        """What turns the sentence into the edited one; or a cut that cannot be made without damage to markup."""
        gone = (word for at, word in enumerate(tree.words) if at not in edited.kept or at in edited.replaced)
        found: list[TextEdit] = []
        for ways in _changes(tree.text, edited.text, {at for word in gone for at in range(word.start, word.end)}):
            cut = min(edited.cuts, key=lambda each: _distance(each, tree, ways[0]))
            possible = [edit for change in ways if (edit := self._in_source(change, cut.rule))]
            if not possible:
                return cut
            edit = min(possible, key=self._spacing_lost)
            last = found[-1] if found else None
            if last and last.end > edit.start:
                return cut
            if last and last.rule == edit.rule and (between := self.source[last.end : edit.start]) in ("", " "):
                found[-1] = replace(last, end=edit.end, text=last.text + between + edit.text)
            else:
                found.append(edit)
        return self._keeping_line_ends(found)

    def _holds_any(self, characters: frozenset[int], words: WordSet, tree: Tree) -> bool:
        ranges = (range(*self._in_passage(tree.words[at].start, tree.words[at].end)) for at in words)
        return bool(characters) and not all(map(characters.isdisjoint, ranges))

    def _in_passage(self, start: int, end: int) -> tuple[int, int]:
        """A space at either edge stands for all the white space that is there."""
        text, locate = self.sentence.text, self.sentence.locate
        is_after_word = start == len(text) or text[start] == " "
        first = locate(start - 1, start)[1] if is_after_word else locate(start, start + 1)[0]
        if start == end:
            return first, first
        return first, locate(end, end + 1)[0] if text[end - 1] == " " else locate(end - 1, end)[1]

    def _in_source(self, change: _Change, rule: str) -> TextEdit | None:
        place = self.passage.place(*self._in_passage(change.start, change.end), is_deletion=not change.text)
        return TextEdit(rule, *place, change.text) if place else None

    def _spacing_lost(self, edit: TextEdit) -> tuple[int, int]:
        gone = self.source[edit.start : edit.end]
        return len(_LINE_END.findall(gone)), sum(map(str.isspace, gone))

    def _keeping_line_ends(self, edits: list[TextEdit]) -> list[TextEdit]:
        """A line end among the words that go takes the place of the nearest space, so that two lines stay two."""
        for at, edit in enumerate(edits):
            if not (line_ends := _LINE_END.findall(self.source, edit.start, edit.end)):
                continue
            # The space on either side may be taken in, unless it is another edit's, or an indent.
            start = edit.start - bool(_SPACE_AFTER_WORD.match(self.source, max(edit.start - 1, 0)))
            start = max(start, edits[at - 1].end if at else 0)
            end = min(edit.end + 1, edits[at + 1].start if at + 1 < len(edits) else len(self.source))
            text = self.source[start : edit.start] + edit.text + self.source[edit.end : end]
            found = _SPACE_BEFORE_WORD.finditer(text + self.source[end : end + 2])
            if spaces := [space.start() for space in found if space.start() < len(text)]:
                edits[at] = replace(
                    edit, start=start, end=end, text=text[: spaces[-1]] + line_ends[-1] + text[spaces[-1] + 1 :]
                )
        return edits


def spliced(source: str, edits: Sequence[TextEdit]) -> str:
    parts, done = [], 0
    for edit in edits:
        parts += [source[done : edit.start], edit.text]
        done = edit.end
    return "".join([*parts, source[done:]])


def _changes(before: str, after: str, gone: Container[int]) -> Iterator[list[_Change]]:
    """Each difference, in all the ways that it can be made. A new capital is a change of its own."""
    old, new = list(_TOKEN.finditer(before)), list(_TOKEN.finditer(after))
    old_first = new_first = 0
    for old_at, new_at in [*_same_tokens(old, new, gone), (len(old), len(new))]:
        start, end = _gap(old, old_first, old_at, len(before))
        text = after[slice(*_gap(new, new_first, new_at, len(after)))]
        if _WORD.sub("x", before[start:end]) == _WORD.sub("x", text):  # word for word, so markup between them is safe
            pairs = zip(old[old_first:old_at], new[new_first:new_at], strict=True)
            yield from ([_Change(*was.span(), now[0])] for was, now in pairs if was[0] != now[0])
        elif (old_first, new_first) != (old_at, new_at):
            yield _without_shared_spaces(_Change(start, end, text), before)
        if old_at < len(old) and old[old_at][0] != new[new_at][0]:
            yield [_Change(*old[old_at].span(), new[new_at][0])]
        old_first, new_first = old_at + 1, new_at + 1


def _same_tokens(old: Tokens, new: Tokens, gone: Container[int]) -> Iterator[tuple[int, int]]:
    """The characters that are `gone` match only at the edge of a difference, so the stop of "Fig." is not the last."""
    was, now = ([token[0].lower() for token in tokens] for tokens in (old, new))
    staying = ["" if token.start() in gone else word for token, word in zip(old, was, strict=True)]
    for _, first, stop, new_first, new_stop in SequenceMatcher(None, staying, now, autojunk=False).get_opcodes():
        while first < stop and new_first < new_stop and was[first] == now[new_first]:
            yield first, new_first
            first, new_first = first + 1, new_first + 1
        most = min(stop - first, new_stop - new_first)
        shared = next((count for count in range(most) if was[stop - 1 - count] != now[new_stop - 1 - count]), most)
        yield from zip(range(stop - shared, stop), range(new_stop - shared, new_stop), strict=True)


def _gap(tokens: Tokens, first: int, stop: int, length: int) -> tuple[int, int]:
    """The range of these tokens, with the spaces around them."""
    return tokens[first - 1].end() if first else 0, tokens[stop].start() if stop < len(tokens) else length


def _without_shared_spaces(change: _Change, before: str) -> list[_Change]:
    """Where words go from between two spaces, either space may go with them."""
    start, end, text = change
    gone = before[start:end]
    if text == " " and gone[0] == gone[-1] == " ":
        return [_Change(start + 1, end, ""), _Change(start, end - 1, "")]
    if gone[:1] == text[:1] == " ":
        start, gone, text = start + 1, gone[1:], text[1:]
    if gone[-1:] == text[-1:] == " ":
        end, text = end - 1, text[:-1]
    return [_Change(start, end, text)]


def _distance(cut: Cut, tree: Tree, change: _Change) -> int:
    """In characters; 0 or less where they meet. What mending changes is put down to the nearest cut."""
    gaps = [max(tree.words[at].start - change.end, change.start - tree.words[at].end) for at in cut.touched]
    if cut.writing and cut.writing.appended and len(change.text) > change.end - change.start:
        gaps.append(len(tree.text) - 1 - change.end)
    return min(gaps, default=len(tree.text))
