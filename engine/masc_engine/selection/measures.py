"""How relevant and how central a candidate is, and what it would add. Each is an entry in the table of features."""

from collections.abc import Sequence

import numpy as np

from masc_engine.selection.coverage.reader import focus
from masc_engine.selection.parameters import ScoreParameters
from masc_engine.selection.pool import Pool
from masc_engine.text.arrays import Flags, Floats, total

_OVERHEAD = 5  # words that are added to each length, or scraps would look the richest
_MANY = 24  # other documents


def relevance(pool: Pool, _: Sequence[int] = ()) -> Floats:
    counted = pool.contents
    return counted.candidates.cosines(counted.query)


def narrow_relevance(pool: Pool, _: Sequence[int] = ()) -> Floats:
    """A query about a small part of the cluster must outweigh what is central. DUC has no such queries to tune on."""
    return focus(pool.topic.index) * relevance(pool)


def centrality(pool: Pool, _: Sequence[int] = ()) -> Floats:
    counted = pool.contents
    return counted.candidates.cosines(counted.documents.centroid())


def document_relevance(pool: Pool, _: Sequence[int] = ()) -> Floats:
    counted = pool.contents
    return counted.documents.cosines(counted.query)[counted.document]


def document_on_query(pool: Pool, _: Sequence[int] = ()) -> Floats:
    """A sentence from a document that is mostly about something else is seldom an answer. Nought without a query."""
    return bool(pool.topic.query) * document_relevance(pool)


def document_centrality(pool: Pool, _: Sequence[int] = ()) -> Floats:
    counted = pool.contents
    return counted.documents.cosines(counted.documents.centroid())[counted.document]


def lone_names(pool: Pool, _: Sequence[int] = ()) -> Floats:
    """The words of its names that no other document has. They mark an anecdote, the more so among many documents."""
    index, (owner, term, _pair) = pool.topic.index, pool.tokens
    is_name = index.share_of_uses([form[0].isupper() for form in index.forms]) == 1
    is_lone = np.append(is_name & index.is_content & (index.spread == 1), False)
    return total(owner, is_lone[term], len(pool)) * min(1.0, (len(pool.topic.documents) - 1) / _MANY) ** 2


def from_document(pool: Pool, chosen: Sequence[int]) -> Floats:
    document = pool.contents.document
    return total(document[list(chosen)], None, len(pool.topic.documents))[document]


def already_read(pool: Pool, _: Sequence[int] = ()) -> Floats:
    return pool.contents.familiarity


def same_fact(pool: Pool, chosen: Sequence[int]) -> Flags:
    """Whether a sentence of the summary says much the same, by the test of the default method."""
    overlaps = [np.zeros(len(pool)), *map(pool.repeats.overlap, chosen)]
    repeated: Flags = np.max(overlaps, axis=0) >= ScoreParameters().same_fact
    return repeated


def new_central_pairs(pool: Pool, chosen: Sequence[int]) -> Floats:
    return _new_pairs(pool, chosen, pool.contents.central_pairs)


def new_relevant_pairs(pool: Pool, chosen: Sequence[int]) -> Floats:
    return _new_pairs(pool, chosen, pool.contents.relevant_pairs)


def new_common_pairs(pool: Pool, chosen: Sequence[int]) -> Floats:
    return _new_pairs(pool, chosen, pool.contents.common_pairs)


def new_central_words(pool: Pool, chosen: Sequence[int]) -> Floats:
    counted = pool.contents
    return _per_word(pool, counted.by_term(counted.central_terms * 0.5 ** counted.term_counts(chosen)))


def _new_pairs(pool: Pool, chosen: Sequence[int], worth: Floats) -> Floats:
    """A pair is worth less each time that the summary has used it."""
    counted = pool.contents
    return _per_word(pool, counted.by_pair(worth * np.exp2(-2 * counted.pair_counts(chosen))))


def _per_word(pool: Pool, of_tokens: Floats) -> Floats:
    return pool.contents.sums(of_tokens) / (pool.lengths + _OVERHEAD)
