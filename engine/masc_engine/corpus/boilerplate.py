"""What stands in a document without being its prose: datelines, bylines, captions and agency notes."""

import re
from functools import cache
from typing import NamedTuple

from masc_engine.corpus.dates import is_date_line
from masc_engine.corpus.english import any_of, word_lists

BULLET = r"(?:[-–—_*•·▪●◦>]++|\(?\d{1,2}[.)](?=\s)|\(?[a-z]\)(?=\s))"

# Bullets, times in a transcript, and instructions to the typesetter: "(BEGIN OPTIONAL TRIM)".
_MARGIN = re.compile(
    rf"""(?:(?:-0-|(?![-–]\d){BULLET}|\[?\d+:\d\d:\d\d[.\d]*\]?|\[\d+:\d\d\]
            |\((?:[A-Z]{{4}}[A-Z\s]*+|[a-z]*ital[a-z]*)\)(?!\s*[a-z,])|[\ufeff\u200b])\s*+)*+""",
    re.VERBOSE,
)
_DATELINE = re.compile(
    r"""(?P<place>(?:(?:[A-Z\d][\w.'’]*+|de|la|del|am|upon)[,/-]?\s*+|\(\w+\),\s){0,9}?)
        (?:(?P<agency>\([A-Za-z][\w.&/\s-]{1,30}\))\s*+(?:(?P<dash>[-–—_:]++)|(?=[A-Z]))
           |(?:\([A-Z]+\s)?(?:[–—_]++|--++|(?<=\s)-\s))
        \s*+(?=[`'"“‘(.\s]*+[A-Z\d$£€])""",
    re.VERBOSE,
)
_CLOSES_ASIDE = re.compile(r"[^.]{1,60}(?:[–—_]|--|\s-\s)\s*[a-z]")
_ADDRESS = re.compile(r"@(?<=\w@)\w|\(at\)|-(?<=[\d)][- ]\d{3}-)\d{4}")


class _Notes(NamedTuple):
    paragraph: re.Pattern[str]
    credit: re.Pattern[str]
    byline: re.Pattern[str]
    opening: re.Pattern[str]
    phrase: re.Pattern[str]
    contact: re.Pattern[str]


@cache
def _notes() -> _Notes:
    name = rf"(?:[A-Z\d][\w.'’:/-]*+|{any_of('byline-words')}|[|&–—·-])"
    return _Notes(
        paragraph=re.compile(rf"[(\[]?(?:{any_of('note-labels')}\s*:|©|(?i:copyright)\s+[\d©]|c\.\d{{4}})"),
        credit=re.compile(rf"[(\[][^()]{{0,60}}\b{any_of('credit-words')}[^()]{{0,60}}[)\]][\s*.A-Z]{{0,12}}$"),
        byline=re.compile(rf"{any_of('byline-openings')}:?(?:,?\s+{name})++\.?$"),
        opening=re.compile(any_of("note-openings")),
        phrase=re.compile("|".join(map(re.escape, word_lists()["note-phrases"]))),
        contact=re.compile(rf"\b{any_of('contact-words')}"),
    )


def after_margin(text: str, start: int, end: int) -> int:
    """Where the words of a paragraph or a sentence begin."""
    found = None if text[start : start + 2].isalpha() else _MARGIN.match(text, start, end)
    return found.end() if found else start


def dateline_length(paragraph: str, *, at_top: bool = True) -> int:
    """The length of "LIMA, May 9 (Xinhua) -- " or the like. Lower down, only one with an agency counts."""
    found = _DATELINE.match(paragraph, 0, 200) if at_top or paragraph[:4].isupper() else None
    if found is None:
        return 0
    place = found["place"].strip()
    if found["agency"]:
        return found.end() if not place or (place[:3].isupper() and found["dash"]) or (at_top and found["dash"]) else 0
    is_place = place[:3].isupper() or (place[:1].isalpha() and place.count(" ") <= 1 + 3 * ("," in place))
    if not at_top or not is_place:
        return 0
    opens_sentence = paragraph[found.end() :].split(None, 1)[0].lower() in word_lists()["openers"]
    return found.end() if "," in place or opens_sentence or not _CLOSES_ASIDE.match(paragraph, found.end()) else 0


def is_note_paragraph(paragraph: str) -> bool:
    """A byline, a date, a caption or a labelled note, all of whose sentences go with it."""
    notes = _notes()
    if notes.paragraph.match(paragraph) or (len(paragraph) < 120 and notes.byline.match(paragraph)):
        return True
    if is_date_line(paragraph):
        return True
    tail = paragraph[-140:]
    credit = notes.credit.search(tail) if ")" in tail or "]" in tail else None
    return credit is not None and tail[: credit.start()].rstrip()[-1:] in ".!?\"”'"


def is_note(sentence: str) -> bool:
    notes = _notes()
    lower = sentence.lower()
    return bool(
        notes.opening.match(lower)
        or notes.phrase.search(lower)
        or (_ADDRESS.search(lower) and notes.contact.search(lower))
    )
