"""A PDF that has a text layer. PDFium gives the characters, in the order in which they were set, and their places."""

import ctypes
import logging
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from typing import Any, NamedTuple

from masc_dsl.errors import InputError
from masc_engine.corpus.files import OpenFile
from masc_engine.corpus.formats.page_layout import PrintedLine, as_prose
from masc_engine.corpus.formats.plain import document_record
from masc_engine.corpus.formats.superscripts import superscript
from masc_engine.corpus.records import Record

OPENING = "%PDF-"
MAX_PAGES = 2000

log = logging.getLogger("masc")
_HYPHENS_AT_LINE_END = "\x02\ufffe\xad"  # as PDFium marks them


class _Glyph(NamedTuple):
    text: str  # with the space before it, if there is one
    x: float
    y: float  # of the baseline, from the foot of the page
    size: float
    angle: int


def read_pdf(file: OpenFile, column: str | None) -> Iterator[Record]:
    pages = _read_pages(file)
    text = as_prose(pages)
    if not text:
        raise InputError(f"{file.name}: the PDF has no text layer, as a scan has none; run OCR on it and give that")
    if blank := [str(number) for number, lines in enumerate(pages, 1) if not lines]:
        log.warning("%s: these pages have no text layer, and are skipped: %.100s", file.name, ", ".join(blank))
    yield document_record(file, text)


def _read_pages(file: OpenFile) -> list[list[PrintedLine]]:
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(file.data())) as document:
            if len(document) > MAX_PAGES:
                raise InputError(f"{file.name}: has more than the limit of {MAX_PAGES:,} pages; split it up")
            return [_read_page(page) for page in document]
    except pypdfium2.PdfiumError as error:
        remedy = "save it again, without a password"
        raise InputError(f"{file.name}: the PDF is damaged or locked; {remedy}") from error


def _read_page(page: Any) -> list[PrintedLine]:
    with closing(page), closing(page.get_textpage()) as text_page:
        glyphs = list(_glyphs(text_page))
    angles = Counter(glyph.angle for glyph in glyphs)
    usual_angle = max(angles, key=angles.__getitem__, default=0)  # a watermark or a stamp in the margin has another
    lines: list[list[_Glyph]] = []
    for glyph in (glyph for glyph in glyphs if glyph.angle == usual_angle):
        last = lines[-1][-1] if lines else None
        if last is None or abs(glyph.y - last.y) > 0.7 * max(glyph.size, last.size):
            lines.append([])
        lines[-1].append(glyph)
    return [_line(glyphs) for glyphs in lines]


def _glyphs(text_page: Any) -> Iterator[_Glyph]:
    from pypdfium2 import raw

    handle, x, y, matrix = text_page.raw, ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    space = ""
    for index in range(text_page.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF) or 0xFFFD)
        if character.isspace():
            # PDFium also ends a line where a superscript begins or ends, so the places decide about those.
            space = space if character in "\r\n" else " "
            continue
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        raw.FPDFText_GetMatrix(handle, index, matrix)
        size = raw.FPDFText_GetFontSize(handle, index) * math.hypot(matrix.a, matrix.b)
        angle = math.atan2(matrix.b, matrix.a)
        upright = complex(x.value, y.value) * complex(math.cos(angle), -math.sin(angle))
        text = space + ("-" if character in _HYPHENS_AT_LINE_END else character)
        yield _Glyph(text, upright.real, upright.imag, round(size, 1), round(math.degrees(angle) / 15))
        space = ""


def _line(glyphs: list[_Glyph]) -> PrintedLine:
    [((size, baseline), _)] = Counter((glyph.size, round(glyph.y, 1)) for glyph in glyphs).most_common(1)
    text = ""
    for is_raised, run in groupby(glyphs, lambda glyph: glyph.size < size and glyph.y > baseline + 0.15 * size):
        part = "".join(glyph.text for glyph in run)
        if not is_raised:
            text += part
        elif text:  # at the start of a line, it is the number of a footnote
            text += " " * part.startswith(" ")
            text += superscript(part, text)
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # PDFium may give surrogate pairs
    return PrintedLine(whole.strip(), glyphs[0].x, glyphs[-1].x, baseline, size)
