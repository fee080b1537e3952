"""Reading clusters and documents."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from masc_dsl.errors import InputError
from masc_engine.corpus.documents import Cluster, Document, Query
from masc_engine.corpus.files import list_files
from masc_engine.corpus.formats import Items, convert
from masc_engine.corpus.records import Record


def read_documents(paths: Iterable[str | Path], column: str | None = None) -> Items[Document]:
    files = list_files(paths)
    return Items(lambda: convert(files, column, documents_in))


def documents_in(record: Record) -> tuple[Document, ...]:
    if "documents" not in record.fields:
        return (record.document(),)
    return tuple(Record(record.place, f"d{n}", d).document() for n, d in enumerate(record.fields["documents"], 1))


def read_clusters(paths: Iterable[str | Path], column: str | None = None) -> Items[Cluster]:
    files = list_files(paths)

    def read() -> Iterator[Cluster | InputError]:
        loose: list[Document] = []
        earlier: dict[str, tuple[Document, ...]] = {}

        def make(record: Record) -> Iterator[Cluster]:
            if "documents" not in record.fields:
                loose.append(record.document())
                return
            earlier[record.id] = documents_in(record)
            query = record.fields.get("query")
            if unknown := set(record.strings("previous")) - set(earlier):
                raise record.fault(f'"previous" names {min(unknown)}, which is no earlier cluster of this file')
            yield Cluster(
                record.id,
                earlier[record.id],
                None if not query else Query(query) if isinstance(query, str) else Query(**query),
                record.fields.get("words"),
                tuple(document for name in record.strings("previous") for document in earlier[name]),
                record.strings("references"),
            )

        yield from convert(files, column, make)
        if loose:
            yield Cluster("summary", tuple(sorted(loose, key=lambda document: document.id)))

    return Items(read)
