"""The lazy stream that every reader returns."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from masc_dsl.errors import InputError
from masc_engine.corpus.records import NothingToReadError

T = TypeVar("T")
log = logging.getLogger("masc")


@dataclass(frozen=True)
class Items(Generic[T]):
    """Items in input order, read as they are needed, with a fault in the place of each that cannot be read."""

    read: Callable[[], Iterator[tuple[T | InputError, float]]]

    def __iter__(self) -> Iterator[T | InputError]:
        return (item for item, _ in self.with_progress())

    def strict(self) -> Iterator[T]:
        """Raises at the first fault."""
        for item in self:
            if isinstance(item, InputError):
                raise item
            yield item

    def with_progress(self) -> Iterator[tuple[T | InputError, float]]:
        empty: list[NothingToReadError] = []
        has_content = False
        for item, share in self.read():
            if isinstance(item, NothingToReadError):
                empty.append(item)
            else:
                has_content = True
            while has_content and empty:
                log.warning("%s, and is skipped", empty.pop(0))
            if not isinstance(item, NothingToReadError):
                yield item, share
        if empty:
            others = f", and so are the other {len(empty) - 1}" if len(empty) > 1 else ""
            raise InputError(f"{empty[0]}{others}; give some text")
