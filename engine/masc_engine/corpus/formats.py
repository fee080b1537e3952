"""The table of input formats."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from masc_dsl.errors import InputError
from masc_engine.corpus.files import read_lines, read_text
from masc_engine.corpus.records import Record

T = TypeVar("T")


def read_records(path: Path, column: str | None) -> Iterator[Record | InputError]:
    if path.suffix != ".jsonl":
        yield Record(str(path), path.name, {"text": read_text(path)})
        return
    for number, line in enumerate(read_lines(path), 1):
        try:
            if line.strip():
                yield Record(f"{path}:{number}", str(number), json.loads(line))
        except ValueError as error:
            yield InputError(f"{path}:{number}: not valid JSON: {error}")


@dataclass(frozen=True)
class Items(Generic[T]):
    read: Callable[[], Iterator[T | InputError]]

    def __iter__(self) -> Iterator[T | InputError]:
        return self.read()

    def strict(self) -> Iterator[T]:
        for item in self:
            if isinstance(item, InputError):
                raise item
            yield item


def convert(files: list[Path], column: str | None, make: Callable[[Record], Iterable[T]]) -> Iterator[T | InputError]:
    for file in files:
        for record in read_records(file, column):
            try:
                yield from [record] if isinstance(record, InputError) else make(record)
            except InputError as fault:
                yield fault
