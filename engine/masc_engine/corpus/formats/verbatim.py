"""Text and Markdown files with nothing taken out, and with the encoding that gives their bytes back."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from masc_dsl.streams import decode
from masc_engine.corpus.files import OpenFile
from masc_engine.corpus.records import Record


class Encoding(NamedTuple):
    codec: str = "utf-8"
    mark: bytes = b""  # the byte-order mark

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.codec, "surrogateescape")


_ENCODINGS = (
    Encoding(),
    Encoding("utf-8", codecs.BOM_UTF8),
    Encoding("utf-16-le", codecs.BOM_UTF16_LE),
    Encoding("utf-16-be", codecs.BOM_UTF16_BE),
    Encoding("cp1252"),
)


@dataclass(frozen=True, slots=True)
class VerbatimRecord(Record):
    encoding: Encoding
    is_markdown: bool


def read_verbatim(file: OpenFile, is_markdown: bool) -> Iterator[Record]:
    file.require_text()
    text, encoding = _decoded(file.data())
    yield VerbatimRecord(file.name, file.short_name, {"text": text}, encoding, is_markdown)


def _decoded(data: bytes) -> tuple[str, Encoding]:
    text = decode(data)
    for encoding in _ENCODINGS:
        with suppress(UnicodeEncodeError):
            if encoding.encode(text) == data:
                return text, encoding
    return data.decode("utf-8", "surrogateescape"), Encoding()  # bytes that are in no encoding pass through
