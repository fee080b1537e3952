"""Cutting a document into segments: its sentences, and the headings, list items and notes among them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from masc_engine.corpus.boilerplate import instruction_end, paragraph_omission
from masc_engine.corpus.boundaries import sentence_ranges
from masc_engine.corpus.datelines import Dateline, match_dateline
from masc_engine.corpus.documents import Omission
from masc_engine.corpus.labels import label_of, margin_at
from masc_engine.corpus.paragraphs import ends_in_stop, paragraph_ranges
from masc_engine.corpus.quotations import CLOSED, follow_quotation

_ALPHANUMERIC = re.compile(r"[^\W_]")
_WRAPPED_AT_HYPHEN = re.compile(r"(?<=\w-)[^\S\n]*\n\s*(?!(?:and|or|to)\s)(?=\w)")
_SENTENCES_BEFORE_DATELINE = 3


class Segment(NamedTuple):
    text: str
    start: int
    end: int
    quoted: bool
    finished: bool  # it ends in a stop


class Paragraph(NamedTuple):
    number: int
    segments: tuple[Segment, ...]
    omission: Omission | None = None  # of all its segments, where its own words or marks settle that
    list_item: bool = False
    label: str | None = None
    dateline: Dateline | None = None


def split_paragraphs(text: str) -> Iterator[Paragraph]:
    """The paragraphs that hold a letter or a digit. An instruction to the typesetter is a paragraph of its own."""
    ranges = list(paragraph_ranges(text))
    sentences_above = 0
    for number, (start, end) in enumerate(ranges):
        omission = paragraph_omission(text[start:end])
        at_top = sentences_above < _SENTENCES_BEFORE_DATELINE
        dateline = None if omission else _dateline(text, ranges, number, at_top)
        margin = margin_at(text, dateline.end if dateline else start, end)
        start = margin.end
        while text.startswith("(", start) and (after := instruction_end(text, start, end)) > start:
            yield Paragraph(number, _segments(text, start, start + len(text[start:after].rstrip())), Omission.NOTE)
            margin = margin_at(text, after, end)
            start = margin.end
        if segments := _segments(text, start, end):
            if at_top and not omission:
                sentences_above += sum(segment.finished for segment in segments)
            omission = Omission.HEADING if margin.heading else omission
            label = label_of(segments[0].text)
            yield Paragraph(number, segments, omission, margin.bullet, label, dateline)


def _dateline(text: str, ranges: list[tuple[int, int]], number: int, at_top: bool) -> Dateline | None:
    start, end = ranges[number]
    dateline = match_dateline(text, start, end) if at_top or text[start : start + 4].isupper() else None
    if dateline is None or dateline.agency:
        return dateline
    if not at_top:
        return None
    if text[start : dateline.end].rstrip().endswith("_"):  # only wire services write a dash so
        return dateline
    # "France - Prices rose." is a label where "Spain - Prices fell." stands beside it.
    neighbours = ranges[max(number - 1, 0) : number] + ranges[number + 1 : number + 2]
    others = (match_dateline(text, *neighbour) for neighbour in neighbours)
    return None if any(other and other.place != dateline.place for other in others) else dateline


def _segments(text: str, start: int, end: int) -> tuple[Segment, ...]:
    if start >= end:
        return ()
    segments = []
    quotation = CLOSED
    for begins, last in sentence_ranges(text, start, end):
        first = begins if text[begins].isalpha() else margin_at(text, begins, last).end
        words = _unwrap(text[first:last])
        quoted, quotation = follow_quotation(words, quotation)
        if words[:1].isalpha() or _ALPHANUMERIC.search(words):
            segments.append(Segment(words, first, last, quoted, words[-1] == "." or ends_in_stop(words)))
    return tuple(segments)


def _unwrap(text: str) -> str:
    if text.isprintable() and "  " not in text:
        return text
    return " ".join((_WRAPPED_AT_HYPHEN.sub("", text) if "\n" in text else text).split())
