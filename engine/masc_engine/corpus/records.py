"""What every input format yields: named fields, checked as they are asked for."""

import datetime
import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from masc_dsl.errors import InputError
from masc_engine.corpus.dates import parse_date
from masc_engine.corpus.documents import Document
from masc_engine.corpus.english import is_english
from masc_engine.corpus.files import OpenFile

log = logging.getLogger("masc")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON can spell these, and UTF-8 cannot


class NothingToReadError(InputError):
    """An empty file or document: a notice among others, an error where there is nothing else."""


class NumericId(str):
    """An id that was a JSON number, and is written back as one."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Record:
    place: str  # the file, and the line if it has several records
    default_id: str
    fields: Mapping[str, Any]

    @classmethod
    def of_row(cls, file: OpenFile, where: str, fields: dict[str, Any], column: str | None) -> "Record":
        """One of several in a file. `column` names the field that holds its text."""
        named = {"text": fields[column]} if column is not None and column in fields else {}
        return cls(file.name + where, file.short_name + where, fields | named)

    def fault(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}")

    @property
    def id(self) -> str:
        given = self.fields.get("id")
        return NumericId(given) if type(given) is int else _encodable(self.string("id", "") or self.default_id)

    def require(self, name: str) -> Any:
        if self.fields.get(name) is None:
            fields = ", ".join(self.fields)[:200] or "none"
            remedy = "; name the one with the text by --column" if self.fields and name in ("text", "documents") else ""
            raise self.fault(f'"{name}" is missing; the fields are: {fields}{remedy}')
        return self.fields[name]

    def string(self, name: str, default: str | None = None) -> str:
        value = self.require(name) if default is None else self.fields.get(name)
        if value is None and default is not None:
            return default
        if not isinstance(value, str):
            raise self.fault(f'"{name}" must be a string')
        return _encodable(value)

    def strings(self, name: str) -> tuple[str, ...]:
        values = self.fields.get(name) or []
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise self.fault(f'"{name}" must be a list of strings')
        return tuple(map(_encodable, values))

    def document(self) -> Document:
        text = self.string("text", "" if "text" in self.fields else None)  # data frames write an empty cell as null
        if not text.strip():
            raise NothingToReadError(f"{self.place}: the document is empty")
        if not is_english(text):
            raise self.fault("the text is not English, the only language that the parser and the rules know")
        headline = self.string("headline", "") or self.fields.get("title")
        return Document(
            self.id, text, self._date(), _encodable(headline) if headline and isinstance(headline, str) else None
        )

    def _date(self) -> datetime.date | None:
        given = str(self.fields.get("date") or "").strip()
        date = parse_date(given) if given else None
        if given and date is None:
            log.warning('%s: the date "%.40s" is unclear and is ignored; write it as YYYY-MM-DD', self.place, given)
        return date


def _encodable(text: str) -> str:
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)
