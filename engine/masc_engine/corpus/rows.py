"""The typed rows that commands other than `summarize` read. `fields` holds all that the row was given with."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from masc_dsl.errors import InputError
from masc_engine.corpus.clusters import documents_in
from masc_engine.corpus.content import LONGEST_SENTENCE
from masc_engine.corpus.documents import Omission, Sentence
from masc_engine.corpus.inputs import Input, convert, list_inputs
from masc_engine.corpus.items import Items
from masc_engine.corpus.records import NothingToReadError, Record
from masc_engine.corpus.sentences import all_sentences, lack_of_stops

LONGEST_WITHOUT_STOPS = 2500  # characters; a batch of runs this long is parsed and trimmed in under 1 GB
_LARGEST_GROUP = 2000  # sentences of one document; `fuse` holds all their trees at once
_NOT_FUSED = (Omission.TITLE, Omission.BYLINE, Omission.CAPTION, Omission.NOTE)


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


def read_groups(paths: Iterable[str | Path]) -> Items[GroupRow]:
    """Rows that have `sentences`; the sentences of a document are one group."""
    inputs = list_inputs(paths)
    return Items(lambda: convert(inputs, _group))


def read_pairs(paths: Iterable[str | Path]) -> Items[PairRow]:
    inputs = list_inputs(paths)
    return Items(lambda: convert(inputs, _pair))


def read_summaries(paths: Iterable[str | Path]) -> Items[SummaryRow]:
    inputs = list_inputs(paths)
    return Items(lambda: convert(inputs, _summary))


def sentences_in(record: Record, _: Input) -> Iterator[SentenceRow | InputError]:
    """A row that has a `sentence`, or every sentence of any document."""
    if "sentence" in record.fields or not record.fields.keys() & {"text", "documents"}:
        sentence = Sentence.alone(record.string("sentence"), record.id)
        yield _too_long(record, sentence) or SentenceRow(record.id, sentence, record.fields)
        return
    for document in documents_in(record):
        if isinstance(document, InputError):
            yield document
        elif sentences := all_sentences(document):
            for each in sentences:
                yield _too_long(record, each) or SentenceRow(f"{document.id}:{each.position + 1}", each)
        else:
            yield NothingToReadError(f"{record.place}: the document holds no sentence")


def _too_long(record: Record, sentence: Sentence) -> InputError | None:
    longest = LONGEST_WITHOUT_STOPS if sentence.omission is Omission.UNPUNCTUATED else LONGEST_SENTENCE
    return InputError(f"{record.place}: {lack_of_stops(sentence)}") if len(sentence.text) > longest else None


def _group(record: Record, _: Input) -> Iterator[GroupRow | InputError]:
    if "text" in record.fields and "sentences" not in record.fields:
        sentences = all_sentences(record.document())
        fault = next(filter(None, (_too_long(record, each) for each in sentences)), None)
        texts = tuple(each.text for each in sentences if each.omission not in _NOT_FUSED)
        if len(texts) > _LARGEST_GROUP:
            fault = InputError(
                f"{record.place}: {len(texts):,} sentences are too many to fuse into one;"
                f" give at most {_LARGEST_GROUP:,}, or group them first with `themes`"
            )
        yield fault or GroupRow(record.id, texts)
    else:
        record.require("sentences")
        yield GroupRow(record.id, record.strings("sentences"), record.fields)


def _pair(record: Record, _: Input) -> Iterator[PairRow]:
    group = record.fields.get("group")
    yield PairRow(record.id, record.string("a"), record.string("b"), "" if group is None else str(group), record.fields)


def _summary(record: Record, _: Input) -> Iterator[SummaryRow]:
    yield SummaryRow(record.id, record.string("summary"), record.fields)
