"""What every input format yields: named fields, checked as they are asked for."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from masc_dsl.errors import InputError
from masc_engine.corpus.documents import Document


@dataclass(frozen=True, slots=True)
class Record:
    place: str  # the file, and the line if it has several records
    default_id: str
    fields: Mapping[str, Any]

    def fault(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}")

    @property
    def id(self) -> str:
        given = self.fields.get("id")
        return self.default_id if given is None else str(given)

    def string(self, name: str, default: str | None = None) -> str:
        value = self.fields.get(name)
        if value is None and default is None:
            raise self.fault(f'"{name}" is missing; the fields are {", ".join(self.fields) or "none"}')
        if not isinstance(found := default if value is None else value, str):
            raise self.fault(f'"{name}" must be a string')
        return found

    def strings(self, name: str) -> tuple[str, ...]:
        values = self.fields.get(name) or []
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise self.fault(f'"{name}" must be a list of strings')
        return tuple(values)

    def document(self) -> Document:
        date = self.string("date", "")
        return Document(
            self.id,
            self.string("text"),
            datetime.date.fromisoformat(date) if date else None,
            self.string("headline", "") or None,
        )
