"""From lines to paragraphs: which line breaks are the author's, and which only wrap the text.

Blank lines and indentation are weak evidence, since files gain and lose both. So a break is judged
by the words on either side of it, and by whether the line before it is full.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from masc_engine.corpus.boilerplate import is_note_paragraph
from masc_engine.corpus.boundaries import CLOSING_MARKS, FOOTNOTE, needs_more
from masc_engine.corpus.datelines import match_dateline
from masc_engine.corpus.english import word_lists
from masc_engine.corpus.labels import BULLET, is_claim_label, label_of, margin_at

_LINE = re.compile(r"\S[^\r\n\f\x85\u2028\u2029]*")
_BREAK = re.compile(r"\r\n|[\r\n\f\x85\u2028\u2029]")
_ENDS_IN_STOP = re.compile(
    rf"[.!?…。][{re.escape(CLOSING_MARKS)}\s]*+{FOOTNOTE}*+[^\w\s,;:]{{0,4}}\s?[^\w\s,;:]{{0,4}}$"
)
_OPENS_ITEM = re.compile(rf"{BULLET}|[A-Z][\w.]*(?: [A-Z][\w.]*){{0,2}}(?: \([\w ]+\))?:\s|\[?\d+:\d\d")
_STANDS_APART = re.compile(r"#{1,6} |\|.*\||(?!\.)[\W_]{3,}$")
_ADDRESS = re.compile(r"https?:|www\.|\S+@")
_LEFT_OPEN = re.compile(r"\([^)]*$|(?:``|“)[^'”]*$")
_COLUMN_GAP = re.compile(r"\S(?:\t| {3})\s*+(?=\S)")
_POSSIBLE_WIDTHS = range(20, 200)
_USUAL_WIDTHS = range(55, 101)
_NEARLY_FULL = 0.8  # text that was wrapped in a proportional font falls this far short of the longest line


class _Line(NamedTuple):
    start: int
    text: str
    breaks: int  # before it: 2 after one blank line
    indent: int
    finished: bool  # it ends as a sentence does


@dataclass(frozen=True, slots=True)
class _Page:
    width: int
    wrapped: bool
    punctuated: bool
    breaks: int  # the most that it has in mid-sentence
    indent: int  # likewise


def ends_in_stop(text: str) -> bool:
    return text.endswith((".", ".''", '."', ".”")) or _ENDS_IN_STOP.search(text[-40:]) is not None


def paragraph_ranges(text: str) -> Iterator[tuple[int, int]]:
    lines = list(_lines(text))
    if not lines:
        return
    page = _measure(lines)
    first = lines[0]
    for line, following in pairwise(lines):
        if not _goes_on(line, following, page, first):
            yield first.start, line.start + len(line.text)
            first = following
    yield first.start, lines[-1].start + len(lines[-1].text)


def _lines(text: str) -> Iterator[_Line]:
    end = 0
    for found in _LINE.finditer(text):
        words = found[0].rstrip()
        yield _Line(found.start(), words, *_measure_gap(text[end : found.start()]), ends_in_stop(words))
        end = found.end()


def _measure_gap(white_space: str) -> tuple[int, int]:
    if not white_space.strip("\n"):
        return len(white_space), 0
    *above, margin = _BREAK.split(white_space)
    return len(above), len(margin.expandtabs())


def _measure(lines: list[_Line]) -> _Page:
    lengths = sorted(len(line.text) for line in lines if " " in line.text) or [0]
    width = lengths[len(lengths) * 19 // 20]
    running_on = [
        following
        for line, following in pairwise(lines)
        if not line.finished
        and line.text[-1] not in ":;"
        and len(line.text) > width * 0.6
        and _opens_in_lower_case(following)
    ]
    punctuated = lines[-1].finished or sum(line.finished or ". " in line.text for line in lines) * 8 > len(lines)
    if punctuated:
        looks_wrapped = len(running_on) * 16 > len(lines) or (len(lines) < 10 and width in _USUAL_WIDTHS)
    else:  # every line seems to run on, so only their lengths tell
        looks_wrapped = sum(len(line.text) > width * _NEARLY_FULL for line in lines) * 2 > len(lines)
    return _Page(
        width,
        wrapped=width in _POSSIBLE_WIDTHS and looks_wrapped,
        punctuated=punctuated,
        breaks=max((line.breaks for line in running_on), default=1),
        indent=max((line.indent for line in running_on), default=lines[-1].indent),
    )


def _opens_in_lower_case(line: _Line) -> bool:
    return line.text[0].islower() and line.text.split(None, 1)[0].islower() and not _ADDRESS.match(line.text)


def _goes_on(line: _Line, following: _Line, page: _Page, first: _Line) -> bool:
    """Whether `following` continues the paragraph that runs from `first` to `line`."""
    if line is first and is_claim_label(line.text):
        return not is_claim_label(following.text) and not margin_at(following.text, 0, len(following.text)).bullet
    last = line.text.rsplit(None, 1)[-1]
    if last.endswith(".") and needs_more(last[:-1]):
        return True
    if (line.finished and not page.wrapped) or _STANDS_APART.match(line.text) or _STANDS_APART.match(following.text):
        return False
    opens_item = _OPENS_ITEM.match(following.text) is not None
    if opens_item and (line.finished or last[-1] == ":" or _is_same_kind_of_item(first, following)):
        return False
    if line is first and _both_have_labels(line, following):
        return False
    room = page.width - len(f"{line.text} {following.text.split(None, 1)[0]}") - max(line.indent - page.indent, 0)
    is_parted = following.breaks > page.breaks or following.indent > page.indent
    is_wrap = page.wrapped and room < page.width * (1 - _NEARLY_FULL) and not is_parted
    if line.finished:
        return is_wrap and not is_note_paragraph(following.text)
    if not page.punctuated:
        return is_wrap and room < 0 and _opens_in_lower_case(following)
    if _opens_in_lower_case(following):
        return not (is_parted and last[-1] in ":;") and not line.text.isupper()
    if last in word_lists()["unfinished"] and (is_wrap or not opens_item):
        return True
    if not is_wrap or (opens_item and room >= 0) or len(_COLUMN_GAP.findall(line.text)) > 1:
        return False
    return not (line is first and _is_heading(line, following, room))


def _is_same_kind_of_item(first: _Line, following: _Line) -> bool:
    return _OPENS_ITEM.match(first.text) is not None and first.text[0].isalnum() == following.text[0].isalnum()


def _both_have_labels(line: _Line, following: _Line) -> bool:
    return is_claim_label(label_of(following.text) or "") and label_of(line.text) is not None


def _is_heading(line: _Line, following: _Line, room: int) -> bool:
    """Whether a paragraph's first line is a heading that only happens to be full."""
    first = following.text.split(None, 1)[0].rstrip(",")
    if line.text.endswith((",", ":", "-", "_", "—")) or match_dateline(line.text) or _LEFT_OPEN.search(line.text):
        return False
    if first != "I" and first.istitle() and first.lower() in word_lists()["openers"] - word_lists()["titles"]:
        return True
    return room >= 0 or match_dateline(following.text) is not None
