"""A Word file, as it reads with its tracked changes accepted. mammoth turns it into simple HTML."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from masc_dsl.errors import InputError
from masc_engine.corpus.files import MAX_BYTES, TOO_LARGE, OpenFile
from masc_engine.corpus.formats.plain import document_record
from masc_engine.corpus.formats.superscripts import flatten_markup
from masc_engine.corpus.paragraphs import ends_in_stop
from masc_engine.corpus.records import Record

_STYLES = "p.Title => h1:fresh"
_BLOCKS = ("p", "li", "h1", "h2", "h3", "h4", "h5", "h6")
_LINK_BACK = "//a[contains(@href, 'note-ref-')]"  # each note ends in a link back to its mark


def read_word(file: OpenFile, column: str | None) -> Iterator[Record]:
    from lxml import html

    page = html.fragment_fromstring(_as_html(file), create_parent="div")
    for element in page.xpath(_LINK_BACK):
        element.drop_tree()
    for line_break in page.iter("br"):
        line_break.text = "\n"
    flatten_markup(page)
    paragraphs = [text for block in page.iter(*_BLOCKS) if (text := _text_of(block))]
    title = page[0].text_content().strip() if len(page) and page[0].tag == "h1" else None
    yield document_record(file, "\n\n".join(paragraphs), title)


def _as_html(file: OpenFile) -> str:
    import mammoth

    data = io.BytesIO(file.data())
    try:
        parts = [part for part in zipfile.ZipFile(data).infolist() if not part.filename.startswith("word/media/")]
        if sum(part.file_size for part in parts) <= MAX_BYTES:
            converted = mammoth.convert_to_html(
                data, style_map=_STYLES, include_embedded_style_map=False, convert_image=lambda image: []
            )
            return str(converted.value)
    except Exception as error:  # mammoth has no error class of its own
        remedy = "save it again as .docx, without a password"
        raise InputError(f"{file.name}: cannot be read as a Word file; {remedy}") from error
    raise InputError(f"{file.name}: unpacked, it {TOO_LARGE}")


def _text_of(block: Any) -> str:
    """Without the blocks inside it, which have their own turn. Of a table, only the sentences are prose."""
    inline = (child.text_content() * (child.tag not in ("p", "ol", "ul")) + (child.tail or "") for child in block)
    text = ((block.text or "") + "".join(inline)).strip()
    if block.xpath("ancestor::table") and not ends_in_stop(text):
        return ""
    return f"- {text}" if text and block.tag == "li" else text
