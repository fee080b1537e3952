"""The MASC paper's redundancy (section 5), and the variants that its section 7.3 proposes.

S is the summary so far together with the documents already read, and L is the cluster. Words are compared by their
stems. After "cats purr", in the cluster "cats purr, dogs bark, cats nap", the candidate "cats nap" scores

    log(0.3 * 1/2 + 0.7 * 2/6) + log(0.3 * 0/2 + 0.7 * 1/6)
"""

from collections.abc import Sequence

import numpy as np

from masc_engine.selection.paraphrases import Paraphrases
from masc_engine.selection.pool import Pool
from masc_engine.text.arrays import Floats, total

LAMBDA = 0.3
_BIGRAM_SHARE = 0.5  # of the language model, against its unigrams


def redundancy(pool: Pool, chosen: Sequence[int], paraphrases: Paraphrases | None = None) -> Floats:
    """As printed: a sum of logarithms, which mostly measures length."""
    return pool.contents.sums(
        np.log(LAMBDA * _given_summary(pool, chosen, paraphrases) + (1 - LAMBDA) * pool.contents.frequencies)
    )


def redundancy_per_word(pool: Pool, chosen: Sequence[int], paraphrases: Paraphrases | None = None) -> Floats:
    per_word: Floats = redundancy(pool, chosen, paraphrases) / pool.contents.sizes
    return per_word


def redundancy_share(pool: Pool, chosen: Sequence[int], paraphrases: Paraphrases | None = None) -> Floats:
    """From 0 to 1: the expected share of the candidate's words that came from S, and not from L."""
    summary = LAMBDA * _given_summary(pool, chosen, paraphrases)
    return pool.contents.means(summary / (summary + (1 - LAMBDA) * pool.contents.frequencies))


def summary_model(pool: Pool, chosen: Sequence[int], paraphrases: Paraphrases | None = None) -> Floats:
    """The first half of redundancy: the mean of P(w|S) over the candidate, in which stop words count as 0."""
    counted = pool.contents
    return counted.means(_given_summary(pool, chosen, paraphrases) * counted.by_term(counted.index.is_content))


def language_model(pool: Pool, _: Sequence[int] = ()) -> Floats:
    """The second half: the mean logarithm of P(w | the word before, L), interpolated with P(w|L)."""
    counted = pool.contents
    index = counted.index
    follows = total(index.pair, None, index.pairs) / total(index.term, None, len(index.terms))[index.left]
    return counted.means(
        np.log(_BIGRAM_SHARE * counted.by_pair(follows) + (1 - _BIGRAM_SHARE) * pool.contents.frequencies)
    )


TAKE_PARAPHRASES = (redundancy, redundancy_per_word, redundancy_share, summary_model)


def _given_summary(pool: Pool, chosen: Sequence[int], paraphrases: Paraphrases | None) -> Floats:
    """P(w|S) for each token. Paraphrases are a second bag, consulted only for the words that S lacks."""
    counted = pool.contents
    counts = counted.by_term(counted.term_counts(chosen) + counted.read_counts[0])
    if paraphrases:
        second = np.zeros(len(counts))
        for phrase, count in paraphrases.bag([*counted.read, *(pool.stems[each] for each in chosen)]).items():
            if phrase[0] in counted.index.terms:
                second[counted.places(phrase)] += count
        counts = np.where(counts, counts, second)
    return counts / max(len(counted.tokens_of(chosen)) + sum(map(len, counted.read)), 1)
