"""Reading clusters and documents."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import date

from masc_dsl.errors import InputError
from masc_engine.corpus.documents import Cluster, Document, Query
from masc_engine.corpus.earlier import EarlierClusters, not_earlier
from masc_engine.corpus.files import MAX_BYTES
from masc_engine.corpus.inputs import Input, convert, list_inputs
from masc_engine.corpus.items import Items
from masc_engine.corpus.paths import Paths, as_paths
from masc_engine.corpus.records import NothingToReadError, Record

log = logging.getLogger("masc")


def read_documents(paths: Paths, column: str | None = None) -> Items[Document]:
    """Every document, whether it stands alone or in a cluster."""
    inputs = list_inputs(paths, column)
    return Items(lambda: convert(inputs, lambda record, _: documents_in(record)))


def read_clusters(paths: Paths, column: str | None = None) -> Items[Cluster]:
    """The clusters of any corpora, then one cluster of all the documents that stand alone."""
    named = as_paths(paths)
    inputs = list_inputs(named, column)
    name = named[0].resolve().name if len(named) == 1 and named[0].exists() else "documents"
    return Items(lambda: _clusters(inputs, name))


def read_references(paths: Paths) -> Items[Cluster]:
    """Clusters without their documents, which scoring does not need."""
    inputs = list_inputs(paths)
    seen: set[str] = set()

    def make(record: Record, _: Input) -> list[Cluster]:
        if unknown := [name for name in _previous(record) if name not in seen]:
            raise not_earlier(unknown[0], record)
        seen.add(record.id)
        return [Cluster(record.id, (), words=_words(record), references=record.strings("references"))]

    return Items(lambda: convert(inputs, make))


def documents_in(record: Record) -> Iterator[Document | InputError]:
    if "documents" not in record.fields:
        yield record.document()
        return
    if not isinstance(members := record.fields["documents"], list):
        raise record.fault('"documents" must be a list of objects, each with a "text"')
    if not members:
        raise record.fault('"documents" is empty; give at least one')
    for number, member in enumerate(members, 1):
        fields = member if isinstance(member, dict) else {"text": member}
        try:
            yield Record(f"{record.place}: document {fields.get('id', number)}", f"d{number}", fields).document()
        except InputError as fault:
            yield fault


def _clusters(inputs: Sequence[Input], name: str) -> Iterator[tuple[Cluster | InputError, float]]:
    loose: list[Document] = []
    size = 0
    with closing(EarlierClusters()) as earlier:

        def make(record: Record, source: Input) -> Iterable[Cluster | Document | InputError]:
            is_cluster = "documents" in record.fields or "text" not in record.fields
            return _cluster(record, source, earlier) if is_cluster else [record.document()]

        for item, share in convert(inputs, make):
            if not isinstance(item, Document):
                yield item, share
            elif (size := size + len(item.text)) > MAX_BYTES:
                limit = f"the limit of {MAX_BYTES // 2**20} MB for one cluster"
                raise InputError(f"{name}: the documents pass {limit}; give them as several clusters in JSON Lines")
            else:
                loose.append(item)
    if loose:
        loose.sort(key=lambda document: (document.date or date.min, document.id, document.text))
        yield Cluster(name, _with_distinct_ids(loose, name)), 1.0


def _cluster(record: Record, source: Input, earlier: EarlierClusters) -> Iterator[Cluster | InputError]:
    record.require("documents")
    earlier.note(record, source)
    read = list(documents_in(record))
    faults = [each for each in read if isinstance(each, InputError)]
    if len(faults) == len(read):
        are_empty = all(isinstance(fault, NothingToReadError) for fault in faults)
        raise (
            record.fault(f"every document of {record.id} is empty; give some text")
            if are_empty
            else InputError(faults[0])
        )
    already_read = [each for name in _previous(record) for each in documents_in(earlier.find(name, record))]
    yield from faults
    yield Cluster(
        record.id,
        _with_distinct_ids([each for each in read if isinstance(each, Document)], record.place),
        _query(record),
        _words(record),
        tuple(each for each in already_read if isinstance(each, Document)),
        record.strings("references"),
    )


def _with_distinct_ids(documents: Iterable[Document], place: str) -> tuple[Document, ...]:
    """A span cites its document by id, so two different documents cannot share one."""
    distinct: dict[str, Document] = {}
    for number, document in enumerate(documents, 1):
        if distinct.setdefault(document.id, document).text != document.text:
            new_id = f"{document.id}#{number}"
            log.warning("%s: two documents have the id %s; the later is cited as %s", place, document.id, new_id)
            distinct[new_id] = replace(document, id=new_id)
    return tuple(distinct.values())


def _query(record: Record) -> Query | None:
    given = record.fields.get("query")
    if isinstance(given, dict):
        parts = Record(f'{record.place}: in "query"', "", given)
        if given and not given.keys() & {"title", "narrative"}:
            raise parts.fault('give "title", "narrative" or both')
        query = Query(parts.string("title", ""), parts.string("narrative", ""))
    else:
        query = Query(record.string("query", ""))
    return query if (query.title + query.narrative).strip() else None


def _words(record: Record) -> int | None:
    given = record.fields.get("words")
    if given is None:
        return None
    digits = str(given).strip().removesuffix(".0")
    if not (digits.isdecimal() and len(digits) < 10 and int(digits) > 0):
        raise record.fault('"words" must be a whole number above 0')
    return int(digits)


def _previous(record: Record) -> list[str]:
    given = record.fields.get("previous")
    names = given if isinstance(given, list) else [] if given is None else [given]
    return list(dict.fromkeys(map(str, names)))
