"""Which segments of a document are content, and why the others are not.

    Flood shuts bridge                title
    The river rose. Crews left.       content
    What comes next                   heading: short, alone, without a stop, and with text below it
    The board agreed two steps:       content, since a list follows
    - Close the bridge                content

A segment is judged against its own document, since reviews and transcripts may have no capitals and no stops.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from masc_engine.corpus.boilerplate import WEB_ADDRESS, find_notes, is_about_publishing, is_bracketed_note
from masc_engine.corpus.documents import Omission
from masc_engine.corpus.english import is_mostly_lower_case, word_lists
from masc_engine.corpus.labels import is_claim_label
from masc_engine.corpus.segments import Paragraph, Segment

LONGEST_SENTENCE = 10_000  # characters; the memory that rules need grows with the square of the length
_LONGEST_UNPUNCTUATED = 120  # words
_LONGEST_TITLE = 30
_LONGEST_HEADING = 14
_SHORTEST_CLAUSE = 4
_FEWEST_COLUMNS = 3
_LETTER = re.compile(r"[^\W\d_]")
_APOSTROPHE = re.compile("[’‘´`ʼ′]")
_BRACKETED = re.compile(r"[(\[{][^)\]}]*+(?:[)\]}]\.?)?$|[(\[{].*[.!?][\"”']*[)\]}]$")
_SHORT_LEAD_IN = 5  # words


class _Place(NamedTuple):
    """What a segment's surroundings say of it."""

    previous: Paragraph | None
    paragraph: Paragraph
    following: Paragraph | None
    punctuated: bool  # the document ends its sentences with stops


def with_unmarked_lists(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """Two or more lines without stops, below a line that ends in a colon, are a list though they have no bullets."""
    marked = list(paragraphs)
    for at, paragraph in enumerate(paragraphs):
        if is_lead_in(paragraph) and not paragraph.omission:
            end = at + 1
            while end < len(paragraphs) and _is_bare_line(paragraphs[end]):
                end += 1
            if end - at > 2:
                marked[at + 1 : end] = [each._replace(list_item=True) for each in paragraphs[at + 1 : end]]
    return marked


def is_lead_in(paragraph: Paragraph) -> bool:
    return paragraph.segments[-1].text.endswith(":")


def _is_bare_line(paragraph: Paragraph) -> bool:
    last = paragraph.segments[-1]
    if len(paragraph.segments) > 1 or last.finished or paragraph.omission or is_lead_in(paragraph):
        return False
    return not last.text.isupper() and not is_about_publishing(last.text)


def omissions(paragraphs: Sequence[Paragraph]) -> list[list[Omission | None]]:
    """For each segment of each paragraph, why it is no content; None if it is."""
    body = [paragraph for paragraph in paragraphs if paragraph.omission in (None, Omission.HEADING)]
    has_title = len(body) > 1 and _is_title(body[0], body[1]) and (body[0].omission or _is_punctuated(body[1:]))
    title = body[0] if has_title else None
    punctuated = _is_punctuated(body[1:] if title else body)
    notes = find_notes([segment.text for paragraph in paragraphs for segment in paragraph.segments])
    found: list[list[Omission | None]] = []
    for previous, paragraph, following in _with_neighbours(paragraphs):
        whole = Omission.TITLE if paragraph is title else paragraph.omission
        reasons = []
        for segment in paragraph.segments:
            omission = whole or (Omission.NOTE if notes and segment.text in notes else None)
            if not omission and not _is_ordinary(segment):
                omission = _omission(segment, _Place(previous, paragraph, following, punctuated))
            reasons.append(omission)
        found.append(reasons)
    _mark_denied(paragraphs, found)
    if any(None in each for each in found):
        return found
    # Where a document is nothing but fragments, they are all that it says.
    doubtful = (Omission.HEADING, Omission.LEAD_IN, Omission.TABLE, Omission.FRAGMENT)
    return [[None if omission in doubtful else omission for omission in each] for each in found]


def _mark_denied(paragraphs: Sequence[Paragraph], found: list[list[Omission | None]]) -> None:
    """Mark what says the opposite without the words above it.

    That is the rest of a "Myth:", the paragraph under the heading "Myth", and the items under "Do not:" with that line.
    """
    denies_items = denies_paragraph = False
    for number, (paragraph, reasons) in enumerate(zip(paragraphs, found, strict=True)):
        if not paragraph.label and (denies_items if paragraph.list_item else denies_paragraph):
            reasons[:] = [reason or Omission.DENIED for reason in reasons]
            found[number - 1][-1] = found[number - 1][-1] or Omission.DENIED
        elif paragraph.label and _denies(paragraph.label):
            reasons[1:] = [reason or Omission.DENIED for reason in reasons[1:]]
        denies_paragraph = False
        if not paragraph.list_item:
            last = paragraph.segments[-1]
            denies_items = not last.finished and _denies(last.text)
            denies_paragraph = denies_items and is_claim_label(last.text)


def _denies(text: str) -> bool:
    lists, words = word_lists(), _words(text)
    if len(words) <= 2 and not lists["short-denials"].isdisjoint(words[:1]):
        return True
    governing = words if len(words) <= _SHORT_LEAD_IN else words[-3:]  # "Avoid the following:", "... told not to do:"
    return not lists["denials"].isdisjoint(words) or not lists["negations"].isdisjoint(governing)


def _with_neighbours(paragraphs: Sequence[Paragraph]) -> Iterator[tuple[Paragraph | None, Paragraph, Paragraph | None]]:
    return zip([None, *paragraphs], paragraphs, [*paragraphs[1:], None], strict=False)


def _is_punctuated(paragraphs: Sequence[Paragraph]) -> bool:
    """List items do not count against it, since they often lack stops."""
    finished = unfinished = 0
    for paragraph in paragraphs:
        for segment in paragraph.segments:
            if segment.finished:
                finished += len(segment.text)
            elif not paragraph.list_item:
                unfinished += len(segment.text)
    return finished * 3 >= unfinished


def _is_title(first: Paragraph, second: Paragraph) -> bool:
    if first.omission is Omission.HEADING:
        return True
    if len(first.segments) > 1 or first.list_item or is_lead_in(first) or is_claim_label(first.label or ""):
        return False
    if first.label and second.label and not second.dateline:
        return False
    text = first.segments[0].text
    words = text.split(None, _LONGEST_TITLE)
    if not first.segments[0].finished:
        return len(words) < _LONGEST_TITLE
    if text.isupper():
        return text.endswith("?") and not second.segments[0].text.isupper()
    return len(words) >= _SHORTEST_CLAUSE and _is_title_case(words) and words[-1].count(".") != 1


def _is_title_case(words: list[str]) -> bool:
    return not any(word.islower() and len(word) > 3 for word in words)


def _is_ordinary(segment: Segment) -> bool:
    """Most sentences open with a capital and end in a stop, and need no closer look."""
    text = segment.text
    return segment.finished and text[0].isupper() and not text.isupper() and len(text) < 4 * _LONGEST_UNPUNCTUATED


def _omission(segment: Segment, place: _Place) -> Omission | None:
    text = segment.text
    if _is_run_on(segment):
        return Omission.UNPUNCTUATED
    if text[0] == "|":
        return Omission.TABLE
    if text[0] in "([{":
        if _BRACKETED.match(text):
            return None if segment.finished and _is_clause(text) and not is_bracketed_note(text) else Omission.NOTE
        if is_bracketed_note(text):
            return Omission.NOTE
    if not _LETTER.search(text):
        return None if place.paragraph.list_item else Omission.FRAGMENT
    return _finished_omission(segment, place) if segment.finished else _unfinished_omission(segment, place)


def _is_run_on(segment: Segment) -> bool:
    text = segment.text
    is_long = text.count(" ") >= _LONGEST_UNPUNCTUATED
    return len(text) > LONGEST_SENTENCE or (is_long and not (segment.finished and "," in text))


def _is_clause(text: str) -> bool:
    return text.count(" ") + 1 >= _SHORTEST_CLAUSE and (is_mostly_lower_case(text) or _has_auxiliary(text))


def _has_auxiliary(text: str) -> bool:
    lists = word_lists()
    return any(word in lists["auxiliaries"] or word in lists["negations"] for word in _words(text))


def _words(text: str) -> list[str]:
    return _APOSTROPHE.sub("'", text.lower()).rstrip(":").split()


def _finished_omission(segment: Segment, place: _Place) -> Omission | None:
    text, paragraph = segment.text, place.paragraph
    if " " not in text and (WEB_ADDRESS.search(text) or text[0] == "/"):
        return Omission.FRAGMENT
    if text[0].islower() and _is_second_half(segment, place):
        return Omission.FRAGMENT
    if not text.isupper() or text.endswith("!") or paragraph.list_item or paragraph.label:
        return None
    above_lower_case = place.following is not None and not place.following.segments[0].text.isupper()
    if text.endswith("?") and len(paragraph.segments) == 1 and above_lower_case:
        return Omission.HEADING
    words = _words(text.rstrip("."))
    is_instruction = len(words) <= 2 and words[0] in word_lists()["typesetting-words"]
    return Omission.NOTE if is_instruction or is_about_publishing(text) else None


def _is_second_half(segment: Segment, place: _Place) -> bool:
    """Whether words that open with a small letter are the rest of a sentence that a stray break has cut in two."""
    paragraph, first_word = place.paragraph, segment.text.split(None, 1)[0]
    if not place.punctuated or paragraph.list_item or not first_word.islower():
        return False
    if segment is not paragraph.segments[0]:
        return not paragraph.segments[0].text[0].islower() and first_word in word_lists()["speaking"]
    if place.previous is None:
        return False
    above = place.previous.segments[-1]
    return not above.text[0].islower() and (not above.finished or first_word in word_lists()["continuations"])


def _unfinished_omission(segment: Segment, place: _Place) -> Omission | None:
    text, paragraph, following = segment.text, place.paragraph, place.following
    words = text.split()
    if WEB_ADDRESS.search(text) and not is_mostly_lower_case(text):
        return Omission.NOTE
    if not place.punctuated:
        return None
    figures = sum(not _LETTER.search(word) and word[-1].isdigit() for word in words)
    if figures >= _FEWEST_COLUMNS and figures * 2 >= len(words):
        return Omission.TABLE
    if is_about_publishing(text):
        return Omission.NOTE
    if paragraph.list_item:
        return Omission.BYLINE if _is_signature(text, place) else None
    if is_claim_label(paragraph.label or "") or _is_one_of_several_turns(place):
        return None
    if text.endswith(":"):
        return None if len(words) > _SHORTEST_CLAUSE and following and following.list_item else Omission.LEAD_IN
    if _is_statement(text, paragraph):
        return None
    if len(paragraph.segments) > 1 or following is None:
        return None if _is_clause(text) else Omission.FRAGMENT
    is_heading = len(words) <= _LONGEST_HEADING and not text[0].islower() and text[-1] not in ",;"
    return Omission.HEADING if is_heading else Omission.FRAGMENT


def _is_one_of_several_turns(place: _Place) -> bool:
    paragraph = place.paragraph
    if not paragraph.label or is_lead_in(paragraph) or paragraph.segments[-1].text.isupper():
        return False
    neighbours = [each for each in (place.previous, place.following) if each and each.label and not each.omission]
    return any(each.segments[-1].finished for each in neighbours)


def _is_signature(text: str, place: _Place) -> bool:
    """A dash and a name, with no list around them."""
    previous, following = place.previous, place.following
    if previous is None or previous.list_item or is_lead_in(previous) or (following and following.list_item):
        return False
    return text.count(" ") in (1, 2) and all(word[0].isupper() for word in text.split()) and not _has_auxiliary(text)


def _is_statement(text: str, paragraph: Paragraph) -> bool:
    """Whether a line lacks only its stop: "The bridge is not safe", "DO NOT ENTER", "Deaths: 40"."""
    words = text.split()
    if paragraph.label and text.startswith(paragraph.label):
        value = text[len(paragraph.label) :].lstrip(":-–— ")
        if value[:1].isdigit() or is_mostly_lower_case(value):
            return True
    if len(words) > _LONGEST_HEADING:
        return text.isupper() or is_mostly_lower_case(text)
    if len(words) < 3 or words[0].lower() in word_lists()["question-words"] or not _has_auxiliary(text):
        return False
    return text.isupper() or is_mostly_lower_case(text)
