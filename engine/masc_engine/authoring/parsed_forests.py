"""Raw text as a stream of forests. The columns of a long text are cached, so a later search makes no trees."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple, get_args

import numpy as np

from masc_dsl.errors import InputError
from masc_dsl.trees.column_cache import CacheEntry, ColumnCache, cache_key
from masc_dsl.trees.forest import Field, Forest
from masc_dsl.trees.stored_forests import entry_of, forest_of
from masc_dsl.trees.tree import Tree
from masc_engine.corpus.rows import SentenceRow
from masc_engine.jobs.batches import in_batches
from masc_engine.jobs.dispatch import dispatch
from masc_engine.parsing.parser import Parser

SENTENCES_AT_ONCE = 256

Rows = Sequence[SentenceRow | InputError]


class _TextBatch(NamedTuple):
    rows: Rows
    key: bytes | None  # None if it is not to be cached
    entry: CacheEntry | None


def parsed_forests(
    rows: Iterable[SentenceRow | InputError], parser: Parser, entities: bool, jobs: int | None
) -> Iterator[Forest | InputError]:
    job, cache, done = partial(_parse_rows, parser, entities), ColumnCache(), 0

    def looked_up(number: int, some: Rows) -> _TextBatch:
        if not parser.cache or (not number and len(some) < SENTENCES_AT_ONCE):
            return _TextBatch(some, None, None)
        texts = [row.sentence.text for row in some if isinstance(row, SentenceRow)]
        key = cache_key(ascii((parser.signature, entities, texts)).encode())
        return _TextBatch(some, key, cache.get(key))

    batches = (looked_up(number, some) for number, some in enumerate(in_batches(rows, SENTENCES_AT_ONCE)))
    with closing(dispatch(job, batches, lambda batch: [] if batch.entry else batch.rows, jobs)) as parsed:
        for (some, key, entry), results in parsed:
            outcomes = some if entry else results
            yield from (outcome for outcome in outcomes if isinstance(outcome, InputError))
            sound = {
                number: row
                for number, (row, outcome) in enumerate(zip(some, outcomes, strict=True), done)
                if isinstance(row, SentenceRow) and not isinstance(outcome, InputError)
            }
            if entry:
                forest = _restored(entry, list(sound.values()), parser, entities)
            else:
                forest = Forest.of(result for result in results if isinstance(result, Tree))
                if key and not cache.is_full and len(sound) == sum(isinstance(row, SentenceRow) for row in some):
                    cache.put(key, entry_of(forest, get_args(Field)))
            forest.numbers, forest.ids = np.array(list(sound), np.intp), [row.id for row in sound.values()]
            done += len(some)
            yield forest


def _restored(entry: CacheEntry, rows: list[SentenceRow], parser: Parser, entities: bool) -> Forest:
    """A sentence that is to be shown comes from the cache of parses."""
    parse = partial(_parse_rows, parser, entities)
    return forest_of(entry, lambda: Forest.of(parse(rows)), lambda number: parse([rows[number]])[0])


def _parse_rows(parser: Parser, entities: bool, rows: Sequence[SentenceRow]) -> list[Tree]:
    return parser.parse([row.sentence.text for row in rows], entities)
