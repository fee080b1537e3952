"""From the printed lines of pages to paragraphs.

    Harbour report, page 1              a running head: it recurs at the edge of the pages, and goes
    The council said that it would re-  a word that was broken at the margin is joined
    build the wall, which has not
    1 See the minutes.                  smaller type waits until the paragraph has ended
    Harbour report, page 2
    been repaired since 1950.

gives "The council said that it would rebuild the wall, which has not been repaired since 1950.", and then the note.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from masc_engine.corpus.paragraphs import ends_in_stop

_EDGE = 2  # lines, at the top and at the foot of a page
_PAGE_NUMBER = re.compile(r"[-–—\[ ]*(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–—\] ]*", re.I)
_BULLET = re.compile(r"[•◦▪●■‣\uf0b7\uf0a7]\s*")  # the last two are Word's
_NUMBERED = re.compile(r"(?:\(?\d{1,2}[.)]|[-–*])\s")
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_BROKEN_WORD = re.compile(r"(?<![^\W\d])([^\W\d]*)-\n(?=([^\W\d]*))")
_PARAGRAPH_GAP = 1.3  # times the usual distance between lines
_SHORT_LINE = 0.7  # of the usual width
_RARER_THAN_ITS_PARTS = 2.0  # on the Zipf scale: "longterm" is, and "rebuild" is not


class PrintedLine(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float  # from the foot of the page
    size: float


def as_prose(pages: Sequence[Sequence[PrintedLine]]) -> str:
    lines = [line for line in _without_running_heads(pages) if line.text]
    paragraphs = ["\n".join(line.text for line in paragraph) for paragraph in _paragraphs(lines)] if lines else []
    words = {word.lower() for line in lines for word in _WORD.findall(line.text)}
    return "\n\n".join(_unwrapped(paragraph, words) for paragraph in paragraphs)


def _without_running_heads(pages: Sequence[Sequence[PrintedLine]]) -> Iterator[PrintedLine]:
    def likeness(line: PrintedLine) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.baseline)

    edges = [_at_edges(page) for page in pages]
    recurring = Counter(key for lines in edges for key in set(map(likeness, lines)))
    heights = {height for (_, height), times in recurring.items() if times > 1}

    def is_running_head(line: PrintedLine) -> bool:
        # The head of a chapter of one page does not recur, but it stands where the others do, with the page's number.
        is_numbered = line.text[:1].isdigit() or line.text[-1:].isdigit()
        if recurring[likeness(line)] > 1 or (is_numbered and round(line.baseline) in heights):
            return True
        return _PAGE_NUMBER.fullmatch(line.text) is not None

    for page, edge in zip(pages, edges, strict=True):
        yield from (line for line in page if not (line in edge and is_running_head(line)))


def _at_edges(page: Sequence[PrintedLine]) -> list[PrintedLine]:
    """The lines at the top and the foot that a gap parts from the text. A whole sentence is no running head."""
    ordered = sorted(page, key=lambda line: line.baseline)
    found: list[PrintedLine] = []
    for inward in (ordered, ordered[::-1]):
        for count, (outer, inner) in enumerate(pairwise(inward[: _EDGE + 1]), 1):
            if abs(outer.baseline - inner.baseline) > 1.6 * min(outer.size, inner.size):
                found += [line for line in inward[:count] if not ends_in_stop(line.text) or line.size < inner.size]
    return found


def _paragraphs(lines: list[PrintedLine]) -> list[list[PrintedLine]]:
    widths = sorted(line.right - line.left for line in lines)
    width = widths[len(widths) * 3 // 4]
    drops = [(a.baseline - b.baseline) / a.size for a, b in pairwise(lines) if a.baseline > b.baseline and a.size]
    leading = median_low(drops) if drops else 1.2
    paragraphs = [[lines[0]]]
    interrupted: list[PrintedLine] | None = None  # by a footnote or a caption
    for last, line in pairwise(lines):
        if interrupted and _has_same_size(line, interrupted[-1]) and _starts_column(line, last):
            interrupted.append(line)
            paragraphs = [*(each for each in paragraphs if each is not interrupted), interrupted]
            interrupted = None
        elif _goes_on(last, line, width, leading):
            paragraphs[-1].append(line)
        else:
            if interrupted and line.size >= interrupted[-1].size:
                interrupted = None
            is_full = last.right - last.left > _SHORT_LINE * width
            if not interrupted and line.size < last.size and is_full and not ends_in_stop(last.text):
                interrupted = paragraphs[-1]
            paragraphs.append([line])
    return paragraphs


def _has_same_size(line: PrintedLine, other: PrintedLine) -> bool:
    return abs(line.size - other.size) <= 0.06 * line.size


def _starts_column(line: PrintedLine, last: PrintedLine) -> bool:
    return line.baseline >= last.baseline


def _goes_on(last: PrintedLine, line: PrintedLine, width: float, leading: float) -> bool:
    if not _has_same_size(line, last) or _BULLET.match(line.text):
        return False
    is_finished = ends_in_stop(last.text)
    if line.text[0].islower() and not (is_finished and _NUMBERED.match(line.text)):
        return True
    is_short = last.right - last.left < _SHORT_LINE * width
    is_parted = last.baseline - line.baseline > _PARAGRAPH_GAP * leading * last.size
    if is_finished or last.text.endswith(":"):
        is_indented = last.size < line.left - last.left < width / 2
        return not (is_short or is_parted or is_indented or _NUMBERED.match(line.text))
    return not (is_short or is_parted) or last.text.endswith((",", "-"))


def _unwrapped(paragraph: str, words: set[str]) -> str:
    def join(found: re.Match[str]) -> str:
        if not found[1] and paragraph[found.start() - 1 : found.start()].isspace():
            return "- "  # a dash
        return found[1] + ("" if _is_one_word(found[1], found[2], words) else "-")

    text = " ".join(_BROKEN_WORD.sub(join, paragraph).split())
    return "- " + text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def _is_one_word(start: str, end: str, words: set[str]) -> bool:
    """Whether the hyphen between them is the printer's. The document's own spelling comes first."""
    if not start or not end or (end[0].isupper() and not start.isupper()) or f"{start}-{end}".lower() in words:
        return False
    if (start + end).lower() in words:
        return True
    from wordfreq import zipf_frequency

    whole, *parts = (zipf_frequency(word, "en") for word in (start + end, start, end))
    return bool(whole > min(parts) - _RARER_THAN_ITS_PARTS)
