"""What a publisher adds to a text: bylines, captions, credits and notes. The words are in `rules/sentences.trim`."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from masc_engine.corpus.dates import is_date_line
from masc_engine.corpus.documents import Omission
from masc_engine.corpus.english import any_of, is_mostly_lower_case, word_lists

WEB_ADDRESS = re.compile(r"//|www\.")
_MAIL_ADDRESS = re.compile(r"\w@\w|\(at\)")
_PHONE_NUMBER = re.compile(r"-(?<=[\d)][- ]\d{3}-)\d{4}")
_COPYRIGHT = re.compile(r"[(\[]?(?:©|(?i:copyright)\s+(?:\d{4}|©|\([cC]\))|c\.\d{4})")
_CREDIT = re.compile(r"\([A-Z][\w/-]+, [A-Z][^()]*\)\s*+[A-Z]")  # "(Weller, Valley News) With map."
_LONGEST_BYLINE = 120  # characters
_LONGEST_LABEL = 30
_LONGEST_CREDIT = 140


class _Patterns(NamedTuple):
    note_label: re.Pattern[str]
    doubtful_label: re.Pattern[str]
    byline: re.Pattern[str]
    picture_credit: re.Pattern[str]
    instruction: re.Pattern[str]
    opening: re.Pattern[str]
    line_opening: re.Pattern[str]
    phrase: re.Pattern[str]
    contact: re.Pattern[str]
    appeal: re.Pattern[str]
    publishing: re.Pattern[str]
    staff: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    name = rf"(?:[A-Z\d][\w.'’:/-]*+|{any_of('byline-words')}|[|&–—·-])"
    phrases = "|".join(map(re.escape, sorted(word_lists()["note-phrases"])))
    openings = "|".join(map(re.escape, sorted(word_lists()["note-openings"] | word_lists()["credit-openings"])))
    return _Patterns(
        note_label=re.compile(rf"[(\[]?{any_of('note-labels')}\s*:"),
        doubtful_label=re.compile(rf"[(\[]?{any_of('doubtful-note-labels')}\s*:"),
        byline=re.compile(rf"{any_of('byline-openings')}:?(?:,?\s+{name})++\.?$"),
        picture_credit=re.compile(rf"[(\[][^()]{{0,60}}\b{any_of('credit-words')}[^()]{{0,60}}[)\]][\s*.A-Z]{{0,12}}$"),
        instruction=re.compile(rf"\((?=[A-Z\s]++\))[A-Z\s]*?\b{any_of('typesetting-words')}[A-Z\s]*\)\s*+(?![a-z,])"),
        opening=re.compile(rf"[(\[]?(?:{any_of('note-openings')}|(?P<credit>{any_of('credit-openings')}))"),
        line_opening=re.compile(rf"\n[(\[]?(?:{openings})"),
        phrase=re.compile(rf"(?:{phrases})(?![\w-])"),
        contact=re.compile(rf"\b{any_of('contact-words')}"),
        appeal=re.compile(rf"\b{any_of('appeal-words')}"),
        publishing=re.compile(rf"\b{any_of('publishing-words')}"),
        staff=re.compile(rf"\b{any_of('staff-words')}"),
    )


def is_note_paragraph(paragraph: str) -> bool:
    return paragraph_omission(paragraph) is not None


def paragraph_omission(paragraph: str) -> Omission | None:
    """Whether this is a byline, a date, a caption or a labelled note, all of whose sentences go with it."""
    patterns = _patterns()
    if len(paragraph) < _LONGEST_BYLINE and (patterns.byline.match(paragraph) or is_date_line(paragraph)):
        return Omission.BYLINE
    has_colon = ":" in paragraph[:_LONGEST_LABEL]
    if _COPYRIGHT.match(paragraph) or (has_colon and patterns.note_label.match(paragraph)):
        return Omission.NOTE
    if has_colon and (label := patterns.doubtful_label.match(paragraph)):
        rest = paragraph[label.end() :]
        if not is_mostly_lower_case(rest) or WEB_ADDRESS.search(rest) or is_about_publishing(rest):
            return Omission.NOTE
    tail = paragraph[-_LONGEST_CREDIT:]
    credit = patterns.picture_credit.search(tail) if ")" in tail or "]" in tail else None
    return Omission.CAPTION if credit and tail[: credit.start()].rstrip()[-1:] in ".!?\"”'" else None


def instruction_end(text: str, start: int, end: int) -> int:
    """Where an instruction to the typesetter ends, such as "(BEGIN OPTIONAL TRIM)"; `start` if there is none."""
    found = _patterns().instruction.match(text, start, end)
    return found.end() if found else start


def is_about_publishing(text: str) -> bool:
    return _patterns().publishing.search(text) is not None


def is_bracketed_note(text: str) -> bool:
    """Whether text that opens with a bracket tells of the author or the publication, and is no aside."""
    return bool(
        is_about_publishing(text) or _patterns().staff.search(text) or WEB_ADDRESS.search(text) or _CREDIT.match(text)
    )


def find_notes(sentences: Sequence[str]) -> set[str]:
    """Those of a document's sentences that are credits or notices.

    The cues are sought in the whole document at once, which is several times as fast as trying each sentence.
    """
    lines = [f"\n{sentence.lower()}" for sentence in sentences]
    text, ends = "".join(lines), list(accumulate(map(len, lines)))
    cues = [found.start() for found in _patterns().line_opening.finditer(text)]
    for cue in (*word_lists()["note-phrases"], "@", "(at)"):
        at = -1
        while (at := text.find(cue, at + 1)) >= 0:
            cues.append(at)
    cues += [found.start() for found in _PHONE_NUMBER.finditer(text)]
    last = len(sentences) - 1
    suspects = {bisect_right(ends, at) for at in cues}
    return {sentences[at] for at in suspects if _is_note(sentences[at], at_end=0 < at == last)}


def _is_note(sentence: str, *, at_end: bool) -> bool:
    """`at_end` of a report, an e-mail address is its author's."""
    patterns = _patterns()
    if opening := patterns.opening.match(sentence):
        # "Reporting by Ann Weller" is a credit, and "Reporting by the paper led to an inquiry" is news.
        return not (opening["credit"] and is_mostly_lower_case(sentence[opening.end() :]))
    lower = sentence.lower()
    if patterns.phrase.search(lower):
        return True
    mail = _MAIL_ADDRESS.search(lower)
    if not mail and not _PHONE_NUMBER.search(lower):
        return False
    if "(at)" in lower or is_about_publishing(lower):
        return True
    return bool(patterns.contact.search(lower) and ((at_end and mail) or patterns.appeal.search(lower)))
