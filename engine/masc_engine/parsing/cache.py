"""Trees that were parsed before, in one SQLite file that processes can share."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

from platformdirs import user_cache_path

from masc_dsl.trees.tree import Tree, Word


def cache_file() -> Path:
    return Path(os.environ.get("MASC_CACHE") or user_cache_path("masc-dsl")) / "parses-1.sqlite"


@dataclass(frozen=True, slots=True)
class ParseCache:
    """The trees of one parser, which `signature` tells from all others."""

    signature: str

    def read(self, texts: Iterable[str]) -> dict[str, Tree]:
        found = {}
        with _database() as database:
            for text in texts:
                row = database.execute("SELECT tree FROM trees WHERE key = ?", (self._key(text),)).fetchone()
                if row:
                    words, labels, parents = json.loads(zlib.decompress(row[0]))
                    found[text] = Tree(text, tuple(map(Word._make, words)), tuple(labels), tuple(parents), "spacy")
        return found

    def write(self, trees: Iterable[Tree]) -> None:
        rows = [(self._key(t.text), zlib.compress(json.dumps([t.words, t.labels, t.parents]).encode())) for t in trees]
        with _database() as database:
            database.executemany("INSERT OR REPLACE INTO trees VALUES (?, ?)", rows)

    def _key(self, text: str) -> bytes:
        return blake2b(f"{self.signature}\0{text}".encode(errors="surrogatepass"), digest_size=16).digest()


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    file = cache_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(file, timeout=30)) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS trees (key BLOB UNIQUE, tree BLOB)")
        yield database
