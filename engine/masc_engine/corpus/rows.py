"""The typed rows that commands other than `summarize` read. `fields` holds all that the row was given with."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from masc_engine.corpus.clusters import documents_in
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.files import list_files
from masc_engine.corpus.formats import Items, convert
from masc_engine.corpus.records import Record
from masc_engine.corpus.sentences import split_sentences


@dataclass(frozen=True, slots=True)
class SentenceRow:
    id: str
    sentence: Sentence
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class GroupRow:
    id: str
    sentences: tuple[str, ...]
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class PairRow:
    id: str
    a: str
    b: str
    group: str = ""
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class SummaryRow:
    id: str
    summary: str
    fields: Mapping[str, Any] = field(default_factory=dict)


def _sentences(record: Record) -> Iterator[SentenceRow]:
    if "sentence" in record.fields:
        yield SentenceRow(record.id, Sentence.alone(record.string("sentence"), record.id), record.fields)
        return
    for document in documents_in(record):
        for sentence in split_sentences(document, fragments=True):
            yield SentenceRow(f"{document.id}:{sentence.position + 1}", sentence)


def read_sentences(paths: Iterable[str | Path], column: str | None = None) -> Items[SentenceRow]:
    files = list_files(paths)
    return Items(lambda: convert(files, column, _sentences))


def read_groups(paths: Iterable[str | Path]) -> Items[GroupRow]:
    files = list_files(paths)
    return Items(lambda: convert(files, None, lambda r: [GroupRow(r.id, r.strings("sentences"), r.fields)]))


def read_pairs(paths: Iterable[str | Path]) -> Items[PairRow]:
    files = list_files(paths)
    return Items(
        lambda: convert(
            files, None, lambda r: [PairRow(r.id, r.string("a"), r.string("b"), str(r.fields.get("group")), r.fields)]
        )
    )


def read_summaries(paths: Iterable[str | Path]) -> Items[SummaryRow]:
    files = list_files(paths)
    return Items(lambda: convert(files, None, lambda r: [SummaryRow(r.id, r.string("summary"), r.fields)]))
