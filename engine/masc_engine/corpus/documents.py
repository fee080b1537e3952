"""Clusters, documents and sentences."""

import datetime
import re
from dataclasses import dataclass, field
from enum import StrEnum

_UNPRINTED = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\xa0\ufeff](?:(?<=\x1b)\[[\d;]*[A-Za-z])?")


def with_plain_spaces(text: str) -> str:
    """Control characters, a terminal's colour codes and no-break spaces become as many spaces."""
    return _UNPRINTED.sub(lambda found: " " * len(found[0]), text)


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    text: str = field(repr=False)
    date: datetime.date | None = None
    headline: str | None = None


@dataclass(frozen=True, slots=True)
class Query:
    title: str
    narrative: str = ""


@dataclass(frozen=True, slots=True)
class Cluster:
    id: str
    documents: tuple[Document, ...]
    query: Query | None = None
    words: int | None = None
    already_read: tuple[Document, ...] = ()
    references: tuple[str, ...] = ()


class Omission(StrEnum):
    """Why summaries and headlines leave a piece of text out."""

    TITLE = "title"
    HEADING = "heading"
    BYLINE = "byline or date"
    DATELINE = "dateline"
    CAPTION = "caption"
    NOTE = "publisher's note"
    LEAD_IN = "lead-in"
    TABLE = "table row"
    FRAGMENT = "not a sentence"
    DENIED = "misleads alone"
    UNPUNCTUATED = "no full stops"


@dataclass(frozen=True, slots=True)
class Context:
    """Where a sentence stands in its document. All the sentences of a paragraph share one."""

    heading: str | None = None  # of its section; the document's title is not one
    list_item: bool = False
    lead_in: str | None = None  # the line that introduces its list: "Do not:"
    label: str | None = None  # what its paragraph opens with: "Myth", "Correction"
    speaker: str | None = None  # of its turn in a transcript


@dataclass(frozen=True, slots=True)
class Sentence:
    """`text` is `document.text[start:end]` with each run of white space made one space (or none, where a line
    was wrapped at a hyphen).
    """

    document: Document
    text: str
    start: int
    end: int
    position: int = 0  # among the sentences of the document
    paragraph: int = 0
    quoted: bool = False  # a quotation runs over its start or its end, so that its own quote marks do not pair up
    context: Context = Context()
    omission: Omission | None = None  # None for content

    @classmethod
    def alone(cls, text: str, document_id: str = "") -> "Sentence":
        """A sentence that is its own document."""
        plain = with_plain_spaces(text)
        start = len(plain) - len(plain.lstrip())
        return cls(Document(document_id, text), " ".join(plain.split()), start, start + len(plain.strip()))

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """Turn a range of `text` that begins and ends in a word into a range of the document's text."""
        if self.end - self.start == len(self.text):
            return self.start + start, self.start + end
        plain = with_plain_spaces(self.document.text[self.start : self.end])
        given = [at for at, character in enumerate(plain, self.start) if not character.isspace()]
        return given[start - self.text.count(" ", 0, start)], given[end - 1 - self.text.count(" ", 0, end)] + 1
