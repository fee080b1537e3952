"""The clusters that `previous` may name, kept on disk so that memory does not grow with the corpus."""

import json
import sqlite3
from collections.abc import Iterator

from masc_dsl.errors import InputError
from masc_engine.corpus.inputs import Input
from masc_engine.corpus.records import Record


def not_earlier(name: str, record: Record) -> InputError:
    return record.fault(f'"previous" names {name}, which is not an earlier cluster of this file')


class EarlierClusters:
    """Most corpora have no `previous`, so a file's clusters are stored only once one does.

    The file is then opened a second time, and read up to the present cluster. A pipe cannot be, so all of it is stored.
    """

    def __init__(self) -> None:
        self._store = sqlite3.connect("", check_same_thread=False)
        self._store.execute("CREATE TABLE clusters (id TEXT PRIMARY KEY, documents TEXT)")
        self._source: Input | None = None
        self._second_pass: Iterator[tuple[Record | InputError, float]] = iter(())
        self._caught_up_with = ""

    def note(self, record: Record, source: Input) -> None:
        if source is not self._source:
            self._store.execute("DELETE FROM clusters")
            self._source, self._second_pass = source, source.records() if source.can_be_reread else iter(())
        if not source.can_be_reread:
            self._keep(record)

    def find(self, name: str, record: Record) -> Record:
        while self._caught_up_with != record.place and (found := next(self._second_pass, None)):
            if isinstance(passed := found[0], Record) and "documents" in passed.fields:
                self._keep(passed)
                self._caught_up_with = passed.place
        row = self._store.execute("SELECT documents FROM clusters WHERE id = ?", [ascii(name)]).fetchone()
        if row is None or name == record.id:
            raise not_earlier(name, record)
        return Record(record.place, name, {"documents": json.loads(row[0])})

    def _keep(self, record: Record) -> None:
        name = record.fields.get("id")
        row = ascii(record.default_id if name is None else str(name)), json.dumps(record.fields["documents"])
        self._store.execute("REPLACE INTO clusters VALUES (?, ?)", row)

    def close(self) -> None:
        self._store.close()
