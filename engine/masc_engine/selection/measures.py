"""How relevant and how central a candidate is, and what it would add. Each is an entry in the table of features."""

import weakref
from collections.abc import Sequence

import numpy as np

from masc_engine.selection.contents import contents
from masc_engine.selection.coverage.reader import focus
from masc_engine.selection.coverage.repeats import Repeats
from masc_engine.selection.pool import Pool
from masc_engine.selection.text import Flags, Floats, total

_OVERHEAD = 5  # words that are added to each length, or scraps would look the richest
_REPEATS = weakref.WeakKeyDictionary[Pool, Repeats]()


def relevance(pool: Pool, _: Sequence[int] = ()) -> Floats:
    counted = contents(pool)
    return counted.candidates.cosines(counted.query)


def narrow_relevance(pool: Pool, _: Sequence[int] = ()) -> Floats:
    """A query about a small part of the cluster must outweigh what is central. DUC has no such queries to tune on."""
    return focus(pool.topic.text) * relevance(pool)


def centrality(pool: Pool, _: Sequence[int] = ()) -> Floats:
    counted = contents(pool)
    return counted.candidates.cosines(counted.documents.centroid())


def document_relevance(pool: Pool, _: Sequence[int] = ()) -> Floats:
    counted = contents(pool)
    return counted.documents.cosines(counted.query)[counted.document]


def document_centrality(pool: Pool, _: Sequence[int] = ()) -> Floats:
    counted = contents(pool)
    return counted.documents.cosines(counted.documents.centroid())[counted.document]


def from_document(pool: Pool, chosen: Sequence[int]) -> Floats:
    document = contents(pool).document
    return total(document[list(chosen)], None, len(pool.topic.documents))[document]


def already_read(pool: Pool, _: Sequence[int] = ()) -> Floats:
    return contents(pool).familiarity


def same_fact(pool: Pool, chosen: Sequence[int]) -> Flags:
    """Whether a sentence of the summary says much the same, by the test of the default method."""
    if pool not in _REPEATS:
        _REPEATS[pool] = Repeats(weakref.proxy(pool))  # or the entry would keep its own key alive
    repeated: Flags = np.any([np.zeros(len(pool), np.bool_), *map(_REPEATS[pool].same_fact, chosen)], axis=0)
    return repeated


def new_central_pairs(pool: Pool, chosen: Sequence[int]) -> Floats:
    return _new_pairs(pool, chosen, contents(pool).central_pairs)


def new_relevant_pairs(pool: Pool, chosen: Sequence[int]) -> Floats:
    return _new_pairs(pool, chosen, contents(pool).relevant_pairs)


def new_common_pairs(pool: Pool, chosen: Sequence[int]) -> Floats:
    return _new_pairs(pool, chosen, contents(pool).common_pairs)


def new_central_words(pool: Pool, chosen: Sequence[int]) -> Floats:
    counted = contents(pool)
    return _per_word(pool, counted.by_term(counted.central_terms * 0.5 ** counted.term_counts(chosen)))


def _new_pairs(pool: Pool, chosen: Sequence[int], worth: Floats) -> Floats:
    """A pair is worth less each time that the summary has used it."""
    counted = contents(pool)
    return _per_word(pool, counted.by_pair(worth * np.exp2(-2 * counted.pair_counts(chosen))))


def _per_word(pool: Pool, of_tokens: Floats) -> Floats:
    return contents(pool).sums(of_tokens) / (pool.lengths + _OVERHEAD)
