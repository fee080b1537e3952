"""Plain text: one document, with its headline and date in the lines above the first sentence."""

from collections.abc import Iterator

from masc_engine.corpus.boilerplate import is_note_paragraph
from masc_engine.corpus.dates import find_date
from masc_engine.corpus.documents import Document, with_plain_spaces
from masc_engine.corpus.files import OpenFile
from masc_engine.corpus.paragraphs import paragraph_ranges
from masc_engine.corpus.records import Record
from masc_engine.corpus.sentences import split_sentences

_TOP = 1500  # characters, within which the first sentence is looked for


def read_plain(file: OpenFile, column: str | None) -> Iterator[Record]:
    yield document_record(file, file.text())


def document_record(file: OpenFile, text: str, headline: str | None = None, date: str | None = None) -> Record:
    """Where the format gives no headline or date, they are looked for above the first sentence."""
    sentences = split_sentences(Document("", text[:_TOP]))
    above = with_plain_spaces(text[: sentences[0].start]) if sentences else ""
    lines = [" ".join(above[start:end].split()) for start, end in paragraph_ranges(above)]
    if lines and not above[len(above.rstrip()) :].count("\n"):
        del lines[-1]  # the dateline
    titles = [line for line in lines if not is_note_paragraph(line)]
    title = titles[0].lstrip("# ") if titles else ""
    fields = {
        "text": text,
        "headline": headline or title,
        "date": date or find_date(" ".join(above.split()).replace(title, "", 1)),
    }
    return Record(file.name, file.short_name, fields)
