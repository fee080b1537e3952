"""Splitting a document into sentences, without its title, byline, dateline, captions, tables and notes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from masc_engine.corpus.boilerplate import after_margin, dateline_length, is_note, is_note_paragraph
from masc_engine.corpus.boundaries import FOOTNOTE, sentence_ranges
from masc_engine.corpus.documents import Document, Sentence, with_plain_spaces
from masc_engine.corpus.paragraphs import ends_in_stop, paragraph_ranges
from masc_engine.corpus.quotations import within_quotation

_LETTER = re.compile(r"[^\W\d_]")
_LAST_FOOTNOTES = re.compile(rf"(?<=[.!?\"”]){FOOTNOTE}+$")
_WRAPPED_AT_HYPHEN = re.compile(r"(?<=\w-)[^\S\n]*\n\s*(?!(?:and|or|to)\s)(?=\w)")
_SENTENCES_BEFORE_DATELINE = 3
_LONG_ENOUGH_WITHOUT_STOP = 15  # words; headings and table rows are shorter


class _Piece(NamedTuple):
    text: str
    start: int
    end: int
    paragraph: int
    quoted: bool
    alone: bool  # in its paragraph
    finished: bool  # it ends in a stop


def split_sentences(document: Document, *, fragments: bool = False) -> list[Sentence]:
    """With `fragments`, subheadings, list items and asides count as sentences too."""
    pieces = list(_pieces(with_plain_spaces(document.text)))
    if _has_title(pieces):
        del pieces[0]
    return [
        Sentence(document, piece.text, piece.start, piece.end, position, piece.paragraph, piece.quoted)
        for position, piece in enumerate(pieces if fragments else _prose(pieces))
    ]


def _pieces(text: str) -> Iterator[_Piece]:
    count = 0
    for number, (start, end) in enumerate(paragraph_ranges(text)):
        if is_note_paragraph(paragraph := text[start:end]):
            continue
        start += dateline_length(paragraph, at_top=count < _SENTENCES_BEFORE_DATELINE)
        start = after_margin(text, start, end)
        if text[end - 1] == "]" and (footnotes := _LAST_FOOTNOTES.search(text, max(start, end - 80), end)):
            end = footnotes.start()
        ranges = [(after_margin(text, first, last), last) for first, last in sentence_ranges(text, start, end)]
        texts = [_unwrap(text[first:last]) for first, last in ranges]
        for words, (first, last), quoted in zip(texts, ranges, within_quotation(texts), strict=True):
            if _LETTER.search(words) and not is_note(words):
                finished = ends_in_stop(words)
                count += finished
                yield _Piece(words, first, last, number, quoted, len(ranges) == 1, finished)


def _unwrap(text: str) -> str:
    if text.isprintable() and "  " not in text:
        return text
    return " ".join((_WRAPPED_AT_HYPHEN.sub("", text) if "\n" in text else text).split())


def _has_title(pieces: list[_Piece]) -> bool:
    if len(pieces) < 2 or not pieces[0].alone:
        return False
    words = pieces[0].text.split()
    if not pieces[0].finished:
        return len(words) < 2 * _LONG_ENOUGH_WITHOUT_STOP and _is_punctuated(pieces[1:])
    in_title_case = len(words) > 3 and not any(word.islower() and len(word) > 3 for word in words)
    return in_title_case and not pieces[1].text.isupper() and words[-1].count(".") != 1


def _is_punctuated(pieces: list[_Piece]) -> bool:
    return sum(len(piece.text) for piece in pieces if piece.finished) * 4 > sum(len(piece.text) for piece in pieces)


def _prose(pieces: list[_Piece]) -> list[_Piece]:
    """Each piece is held to the habits of its own document: reviews and transcripts may lack capitals and stops."""
    shouts = sum(piece.text.isupper() for piece in pieces) * 2 > len(pieces)
    has_capitals = sum(piece.text[0].islower() for piece in pieces) * 5 < len(pieces)
    least_words = _LONG_ENOUGH_WITHOUT_STOP if _is_punctuated(pieces) else 1

    def is_prose(piece: _Piece) -> bool:
        text = piece.text
        if text[0] in "([{|" or (text.isupper() and not shouts):
            return False
        if has_capitals and text[0].islower() and text.split(None, 1)[0].islower():
            return False
        return piece.finished or _lacks_only_a_stop(text, 4 if piece is pieces[-1] and not piece.alone else least_words)

    return list(filter(is_prose, pieces)) or pieces


def _lacks_only_a_stop(text: str, least_words: int) -> bool:
    words = text.split()
    in_lower_case = sum(word.isalpha() and word.islower() for word in words)
    return len(words) >= least_words and in_lower_case * 2 > len(words) and text[-1] not in ":;,)" and "//" not in text
