"""The table of input formats."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from masc_dsl.errors import InputError
from masc_engine.corpus.files import OpenFile
from masc_engine.corpus.formats import delimited, duc, json_values, markdown, pdf, plain, report, web_page, word
from masc_engine.corpus.records import Record

Reader = Callable[[OpenFile, str | None], Iterator[Record | InputError]]
"""Takes the file and the name of its text column, if the user gave one."""

_SUBTITLES = r"WEBVTT|\[Script Info\]|(\d+\s+)?\d+:\d\d:\d\d[,.]\d+( --> |,\d+:)"
_MAIL = (
    r"(?i)(From .*\s)?\n?([\w-]+:.*\n([ \t].*\n)*)*?"
    r"(Received: from |Return-Path:|MIME-Version:|Message-ID: *<|Content-Type: *(text|multipart)/)"
)


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    read: Reader
    suffixes: tuple[str, ...] = ()
    opening: str = "(?!)"  # how a file of this format begins, whatever it is called

    def fits(self, file: OpenFile) -> bool:
        return file.suffix in self.suffixes or re.match(self.opening, file.head.lstrip()) is not None


def _refusal(cause: str) -> Reader:
    """For a file that would pass for text, and give a summary of its markup."""

    def refuse(file: OpenFile, column: str | None) -> Iterator[Record]:
        raise InputError(f"{file.name}: is {cause}; save its text as UTF-8 and give that")

    return refuse


MARKDOWN = Format("Markdown", markdown.read_markdown, (".md", ".markdown"))
TEXT = Format("text", plain.read_plain, opening="")

# The first that fits is taken.
FORMATS = (
    Format("report", report.skip_report, opening=report.OPENING),
    Format("PDF", pdf.read_pdf, opening=pdf.OPENING),
    Format("Word", word.read_word, (".docx", ".docm"), r"(?s)PK\x03\x04.*word/(_rels/)?document"),
    Format("CSV", delimited.read_delimited, (".csv", ".tsv")),
    MARKDOWN,
    Format("JSON", json_values.read_json, (".jsonl", ".ndjson", ".json"), json_values.OPENING),
    Format("SGML", duc.read_sgml, (".sgml", ".sgm"), duc.DOCUMENT_OPENING),
    Format("HTML", web_page.read_web_page, (".html", ".htm", ".xhtml"), web_page.OPENING),
    Format("XML", _refusal("XML, not text"), opening=r"<\?xml"),
    Format("subtitles", _refusal("a subtitle file"), (".srt", ".vtt", ".sbv", ".ass", ".ssa"), _SUBTITLES),
    Format("web archive", _refusal("a web archive (MHTML)"), (".mht", ".mhtml")),
    Format("mail", _refusal("an email or a mailbox"), (".eml", ".emlx", ".mbox", ".msg"), _MAIL),
    Format("trees", _refusal("a treebank, which this command does not read"), (".ptb", ".mrg", ".psd", ".conllu")),
    TEXT,
)


def format_of(file: OpenFile) -> Format:
    return next(each for each in FORMATS if each.fits(file))
