"""Trees that were parsed before, in one SQLite file that processes share.

SQLite makes each write whole or nothing. An entry holds a checksum, its numbers, and its strings a line each.
"""

import os
import sqlite3
import struct
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from masc_dsl.cache import DEFAULT_MEGABYTES, cache_folder, cache_limit
from masc_dsl.errors import InputError
from masc_dsl.trees.column_cache import keep_within_limit
from masc_dsl.trees.tree import Tree, Word
from masc_engine.parsing.notices import notice_once
from masc_engine.parsing.protocol import Request

_HEADER = struct.Struct("<III")  # the checksum, and how many words and nodes there are
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_word = partial(tuple.__new__, Word)  # twice as fast as `Word._make`


class Usage(NamedTuple):
    file: Path
    sentences: int
    size: int
    limit: int


@dataclass(frozen=True, slots=True)
class ParseCache:
    """The trees of one parser, which `signature` tells from all others."""

    signature: str

    def read(self, requests: Sequence[Request]) -> dict[Request, Tree]:
        found = {}
        with _tolerating_faults(), _database() as database:
            database.execute("BEGIN")  # one lock for all
            for request in requests:
                key = self._key(request)
                row = database.execute("SELECT CAST(tree AS BLOB) FROM trees WHERE key = ?", (key,)).fetchone()
                if row and (tree := _decode(key, row[0] or b"", request.text)):
                    found[request] = tree
        return found

    def write(self, trees: Mapping[Request, Tree]) -> None:
        rows = [(key := self._key(request), _encode(key, tree)) for request, tree in trees.items()]
        with _tolerating_faults(), _database() as database:
            database.executemany("INSERT OR REPLACE INTO trees VALUES (?, ?)", rows)
            while _size(database) > _limit() and _drop_oldest(database):
                pass
        keep_within_limit()

    def _key(self, request: Request) -> bytes:
        return blake2b(ascii((self.signature, *request)).encode(), digest_size=16).digest()


def usage() -> Usage:
    sentences = 0
    with _tolerating_faults(), _database() as database:
        (sentences,) = database.execute("SELECT count(*) FROM trees").fetchone()
    file = _file()
    return Usage(file, sentences, file.stat().st_size if file.is_file() else 0, _limit())


def clear() -> None:
    try:
        _file().unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{_file()}: cannot be removed ({error.strerror}); check its permissions") from error


def _file() -> Path:
    return cache_folder() / "parses-2.sqlite"


def _limit() -> int:
    megabytes = os.environ.get("MASC_CACHE_MB") or str(DEFAULT_MEGABYTES)
    if not megabytes.isdecimal():
        notice_once(f"MASC_CACHE_MB: {megabytes!r} is not a whole number, so {DEFAULT_MEGABYTES} is used")
    return cache_limit()


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    _file().parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(_file(), timeout=30)) as database, database:
        database.execute("PRAGMA synchronous = OFF")  # a power cut may damage the file, which is then replaced
        database.execute("CREATE TABLE IF NOT EXISTS trees (key BLOB UNIQUE, tree BLOB)")
        yield database


@contextmanager
def _tolerating_faults() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
            notice_once(f"{_file()}: the parse cache is damaged, and is begun anew")
            with suppress(InputError):
                clear()
        else:
            cause = getattr(error, "strerror", None) or error
            notice_once(f"{_file()}: the parse cache cannot be used ({cause}); point MASC_CACHE at a writable folder")


def _size(database: sqlite3.Connection) -> int:
    pragmas = ("page_count", "freelist_count", "page_size")
    pages, free, page_size = (int(database.execute(f"PRAGMA {name}").fetchone()[0]) for name in pragmas)
    return (pages - free) * page_size


def _drop_oldest(database: sqlite3.Connection) -> int:
    return database.execute("DELETE FROM trees WHERE rowid < (SELECT min(rowid) FROM trees) + 100").rowcount


def _encode(key: bytes, tree: Tree) -> bytes:
    texts, starts, ends, lemmas, tags, pos, morphs, ents, heads, deps = zip(*tree.words, strict=True)
    numbers = (*starts, *ends, *heads, *tree.parents)
    strings = "\n".join(chain(texts, lemmas, tags, pos, morphs, ents, deps, tree.labels))
    body = struct.pack(f"<{len(numbers)}i", *numbers) + strings.encode(errors="surrogatepass")
    entry = _HEADER.pack(0, len(texts), len(tree.labels))[4:] + body
    return crc32(key + entry).to_bytes(4, "little") + entry


def _decode(key: bytes, entry: bytes, text: str) -> Tree | None:
    if len(entry) < _HEADER.size:
        return None
    checksum, words, nodes = _HEADER.unpack_from(entry)
    if checksum != crc32(key + entry[4:]):
        return None
    numbers = struct.unpack_from(f"<{3 * words + nodes}i", entry, _HEADER.size)
    strings = entry[_HEADER.size + 4 * len(numbers) :].decode(errors="surrogatepass").split("\n")
    if len(strings) != 7 * words + nodes:  # a token that was given with a line break in it
        return None
    starts, ends, heads = (numbers[at : at + words] for at in range(0, 3 * words, words))
    texts, lemmas, tags, pos, morphs, ents, deps = (strings[at : at + words] for at in range(0, 7 * words, words))
    fields = zip(texts, starts, ends, lemmas, tags, pos, morphs, ents, heads, deps, strict=True)
    return Tree(text, tuple(map(_word, fields)), tuple(strings[7 * words :]), numbers[3 * words :], "spacy")
