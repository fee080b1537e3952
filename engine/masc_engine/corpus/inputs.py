"""The records of the files and folders that a user names."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from masc_dsl.errors import InputError
from masc_dsl.streams import STANDARD_INPUT, name_of
from masc_engine.corpus.files import OpenFile, list_files, open_source
from masc_engine.corpus.formats.duc import DucTree
from masc_engine.corpus.formats.table import MARKDOWN, TEXT, format_of
from masc_engine.corpus.formats.verbatim import read_verbatim
from masc_engine.corpus.paths import Paths, as_paths, without_by_products
from masc_engine.corpus.records import NothingToReadError, Record

T = TypeVar("T")
Make = Callable[[Record, "Input"], Iterable[T | InputError]]


@dataclass(frozen=True, slots=True)
class Input:
    """One file, or one DUC tree."""

    path: Path
    column: str | None = None
    tree: DucTree | None = None
    shares_its_name: bool = False
    verbatim: bool = False  # a text or Markdown file is taken as it is, markup and all

    @property
    def can_be_reread(self) -> bool:
        return self.tree is not None or (self.path != STANDARD_INPUT and self.path.is_file())

    @property
    def size(self) -> int:
        files = [file for files in self.tree.clusters.values() for file in files] if self.tree else [self.path]
        return sum(file.stat().st_size for file in files) if self.can_be_reread else 0

    def records(self) -> Iterator[tuple[Record | InputError, float]]:
        """Each with the share of this input that has been read."""
        try:
            yield from self._tree_records(self.tree) if self.tree else self._file_records()
        except InputError as fault:
            yield fault, 1.0

    def converted(self, make: Make[T]) -> Iterator[tuple[T | InputError, float]]:
        """What `make` makes of each record."""
        last = 0.0
        for record, share in self.records():
            try:
                made = [record] if isinstance(record, InputError) else list(make(record, self))
            except InputError as fault:
                made = [fault]
            yield from ((item, last + (share - last) * number / len(made)) for number, item in enumerate(made, 1))
            last = share

    def _tree_records(self, tree: DucTree) -> Iterator[tuple[Record | InputError, float]]:
        done = 0
        for record in tree.records():
            done += isinstance(record, Record)
            yield record, done / len(tree.clusters)

    def _file_records(self) -> Iterator[tuple[Record | InputError, float]]:
        record, size = None, max(self.size, 1)
        with open_source(self.path) as file:
            for record in self._read(file) if file.head else ():
                if (
                    self.shares_its_name
                    and isinstance(record, Record)
                    and record.default_id.startswith(file.short_name)
                ):
                    record = replace(record, default_id=record.place)
                yield record, min(file.bytes_read() / size, 1.0)
        if record is None:
            raise NothingToReadError(f"{name_of(self.path)}: the file is empty")

    def _read(self, file: OpenFile) -> Iterator[Record | InputError]:
        found = format_of(file)
        if self.verbatim and found in (TEXT, MARKDOWN):
            return read_verbatim(file, is_markdown=found is MARKDOWN)
        return found.read(file, self.column)


def list_inputs(paths: Paths, column: str | None = None) -> list[Input]:
    """With no path at all, standard input. A file that is named twice is read once."""
    named = without_by_products(as_paths(paths))
    if not named and sys.stdin.isatty():
        raise InputError("there is no input; name a file or a folder, or `-` to type the text")
    found: dict[Path, Input] = {}
    for path in named or [STANDARD_INPUT]:
        files = list_files([path])
        tree = DucTree.find(path, files) if path.is_dir() else None
        for each in [Input(path, tree=tree)] if tree else [Input(file, column) for file in files]:
            found.setdefault(each.path.resolve(), each)
    names = Counter(each.path.name.removesuffix(".gz") for each in found.values())
    return [replace(each, shares_its_name=names[each.path.name.removesuffix(".gz")] > 1) for each in found.values()]


def convert(inputs: Sequence[Input], make: Make[T]) -> Iterator[tuple[T | InputError, float]]:
    return in_turn(inputs, lambda each: each.converted(make))


def in_turn(inputs: Sequence[Input], read: Callable[[Input], Iterable[tuple[T, float]]]) -> Iterator[tuple[T, float]]:
    """The items of each input, with the share of all the inputs in place of the share of that one."""
    sizes = [each.size for each in inputs]
    total, behind = max(sum(sizes), 1), 0
    for each, size in zip(inputs, sizes, strict=True):
        yield from ((item, (behind + share * size) / total) for item, share in read(each))
        behind += size
