"""A document's sentences: all of them, or those that a summary may use.

text -> paragraphs.py -> boundaries.py -> segments.py -> content.py and structure.py -> sentences
"""

import logging
from collections.abc import Iterator

from masc_engine.corpus.content import omissions, with_unmarked_lists
from masc_engine.corpus.datelines import Dateline
from masc_engine.corpus.documents import Document, Omission, Sentence, with_plain_spaces
from masc_engine.corpus.segments import Paragraph, split_paragraphs
from masc_engine.corpus.structure import contexts

log = logging.getLogger("masc")

_DATELINE_WITHIN = 2000  # characters


def split_sentences(document: Document) -> list[Sentence]:
    """The content of a document, numbered from 0: without its title, headings, bylines, captions and notes."""
    return list(_sentences(document, _paragraphs(document), content_only=True))


def all_sentences(document: Document) -> list[Sentence]:
    """Every sentence, heading, list item and note, in order; `omission` marks those that are no content.

    Only white space, bullets, time codes, footnote marks, bare punctuation and datelines lie between them.
    """
    return list(_sentences(document, _paragraphs(document), content_only=False))


def left_out(document: Document) -> list[Sentence]:
    """All that `split_sentences` leaves out, datelines too, in order."""
    paragraphs = _paragraphs(document)
    found = [each for each in _sentences(document, paragraphs, content_only=False) if each.omission]
    for dateline in filter(None, (paragraph.dateline for paragraph in paragraphs)):
        written = with_plain_spaces(document.text[dateline.start : dateline.end]).rstrip()
        text, end = " ".join(written.split()), dateline.start + len(written)
        found.append(Sentence(document, text, dateline.start, end, omission=Omission.DATELINE))
    return sorted(found, key=lambda each: each.start)


def dateline_of(document: Document) -> Dateline | None:
    paragraphs = split_paragraphs(with_plain_spaces(document.text[:_DATELINE_WITHIN]))
    return next((paragraph.dateline for paragraph in paragraphs if paragraph.dateline), None)


def lack_of_stops(sentence: Sentence) -> str:
    """What to tell the user of text that is too long to be one sentence."""
    line = sentence.document.text.count("\n", 0, sentence.start) + 1
    return (
        f"{len(sentence.text):,} characters from line {line} have no full stops, and are too many for one sentence;"
        " add punctuation, or put each sentence on a line of its own"
    )


def _paragraphs(document: Document) -> list[Paragraph]:
    return with_unmarked_lists(list(split_paragraphs(with_plain_spaces(document.text))))


def _sentences(document: Document, paragraphs: list[Paragraph], *, content_only: bool) -> Iterator[Sentence]:
    reasons = omissions(paragraphs)
    position = 0
    may_warn = bool(document.id)  # once for each document, and never for an excerpt, which has no id
    for paragraph, omitted, context in zip(paragraphs, reasons, contexts(paragraphs, reasons), strict=True):
        for (text, start, end, quoted, _), omission in zip(paragraph.segments, omitted, strict=True):
            sentence = Sentence(document, text, start, end, position, paragraph.number, quoted, context, omission)
            if not (omission and content_only):
                yield sentence
                position += 1
            elif omission is Omission.UNPUNCTUATED and may_warn:
                may_warn = False
                log.warning("%s: %s", document.id, lack_of_stops(sentence))
