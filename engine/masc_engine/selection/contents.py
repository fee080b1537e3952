"""What the candidates of a pool, its documents and its query are made of. It is counted once, for all the features."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from masc_engine.corpus.topic import Topic
from masc_engine.selection.vectors import Vectors, idf
from masc_engine.text.arrays import Flags, Floats, Ints, firsts, highest, total
from masc_engine.text.terms import stems

_TITLE_WEIGHT = 2  # a word of the query's title, against one of its narrative
_LEAD_WEIGHT = 2  # a use in a document's first sentence, against one elsewhere
_READ_WEIGHT = 0.5  # of a pair of words that the reader has met already


class Contents:
    """`owner`, `term` and `pair` have an entry for each token of each candidate: see `TermIndex.find`."""

    def __init__(self, topic: Topic, tokens: tuple[Ints, Ints, Ints], documents: Ints) -> None:
        self.topic, self.index, self.size = topic, topic.index, len(documents)
        self.owner, self.term, self.pair = tokens
        self.starts = self.owner.searchsorted(np.arange(self.size + 1))
        self.sizes = np.diff(self.starts).clip(1)
        self.document = documents
        self._places: dict[tuple[str, ...], Ints] = {}

    def sums(self, of_tokens: Floats | Flags) -> Floats:
        return total(self.owner, of_tokens, self.size)

    def means(self, of_tokens: Floats | Flags) -> Floats:
        means: Floats = self.sums(of_tokens) / self.sizes
        return means

    def tokens_of(self, chosen: Sequence[int]) -> Ints:
        return np.concatenate([np.arange(0), *(np.arange(*self.starts[each : each + 2]) for each in chosen)])

    def by_term(self, values: Floats | Flags) -> Floats:
        """Each token's value. A word that a repair brought in, and the documents lack, has none."""
        return np.append(values, 0.0)[self.term]

    def by_pair(self, values: Floats | Flags) -> Floats:
        return np.append(values, 0.0)[self.pair]

    def term_counts(self, chosen: Sequence[int]) -> Floats:
        terms = self.term[self.tokens_of(chosen)]
        return total(terms[terms >= 0], None, len(self.index.terms))

    def pair_counts(self, chosen: Sequence[int]) -> Floats:
        pairs = self.pair[self.tokens_of(chosen)]
        return total(pairs[pairs >= 0], None, self.index.pairs)

    def places(self, phrase: tuple[str, ...]) -> Ints:
        """The tokens of the candidates that are part of an occurrence of these stems."""
        if phrase not in self._places:
            terms = [self.index.terms.get(each, len(self.index.terms)) for each in phrase]
            starts = np.flatnonzero(self.term[: len(self.term) - len(terms) + 1] == terms[0])
            spans = starts[:, None] + np.arange(len(terms))
            whole = (self.term[spans] == terms) & (self.owner[spans] == self.owner[starts, None])
            self._places[phrase] = spans[whole.all(axis=1)].ravel()
        return self._places[phrase]

    @cached_property
    def frequencies(self) -> Floats:
        """Each token's share of the cluster's words. A word that a repair brought in counts as seen once."""
        counts = total(self.index.term, None, len(self.index.terms))
        shares: Floats = self.by_term(counts).clip(1) / max(len(self.index.term), 1)
        return shares

    @cached_property
    def candidates(self) -> Vectors:
        return Vectors(self.index, self.owner, self.term, self.size)

    @cached_property
    def documents(self) -> Vectors:
        return Vectors(self.index, self.index.document, self.index.term, len(self.topic.documents))

    @cached_property
    def query(self) -> Floats:
        """Where there is no query, the cluster's centroid stands in for it."""
        query = self.topic.cluster.query
        if not query or not self.topic.query:
            return self.documents.centroid()
        return np.sqrt(self.index.counts_in([*[query.title] * _TITLE_WEIGHT, query.narrative])[0]) * idf(self.index)

    @cached_property
    def read(self) -> tuple[tuple[str, ...], ...]:
        """The stems of each sentence that the reader has read already."""
        return tuple(stems(sentence.text) for sentence in self.topic.already_read)

    @cached_property
    def read_counts(self) -> tuple[Floats, Floats]:
        """How often the reader has met each term, and each pair."""
        return self.index.counts_in(sentence.text for sentence in self.topic.already_read)

    @cached_property
    def content_pairs(self) -> Flags:
        return self.index.is_content[self.index.left] | self.index.is_content[self.index.right]

    @cached_property
    def familiarity(self) -> Floats:
        """For each candidate, the share of its pairs of words, stop words' aside, that the reader has met."""
        met = self.content_pairs & (self.read_counts[1] > 0)
        shares: Floats = self.sums(self.by_pair(met)) / self.sums(self.by_pair(self.content_pairs)).clip(1)
        return shares

    @cached_property
    def central_pairs(self) -> Floats:
        """For each pair, how many documents use it, and how early."""
        return _scaled(self._attested(np.where(self.index.position == 0, _LEAD_WEIGHT, 1.0)), self.index.pair)

    @cached_property
    def relevant_pairs(self) -> Floats:
        """For each pair, how many documents use it, and how near to the query's words."""
        sentences = Vectors(self.index, self.index.sentence, self.index.term, len(self.topic.sentences))
        return _scaled(np.sqrt(self._attested(np.sqrt(sentences.cosines(self.query)))), self.index.pair)

    @cached_property
    def common_pairs(self) -> Floats:
        """For each pair of two stop words, how many documents use it."""
        index = self.index
        spread = total(index.pair[firsts(index.pair, index.document[index.pair_at])], None, index.pairs)
        return _scaled(spread * ~self.content_pairs, index.pair)

    @cached_property
    def central_terms(self) -> Floats:
        index = self.index
        spread = total(index.term[firsts(index.term, index.document)], None, len(index.terms))
        return _scaled(spread * index.is_content, index.term)

    def _attested(self, of_sentences: Floats) -> Floats:
        """Each document counts for its best sentence; the best of all is left out, as one witness proves nothing."""
        index, documents = self.index, len(self.topic.documents)
        uses, use = np.unique(index.pair * documents + index.document[index.pair_at], return_inverse=True)
        best = highest(use, of_sentences[index.sentence[index.pair_at]], len(uses))
        worth = total(uses // documents, best, index.pairs) - highest(uses // documents, best, index.pairs)
        return worth * self.content_pairs * np.where(self.read_counts[1], _READ_WEIGHT, 1)


def _scaled(worth: Floats, uses: Ints) -> Floats:
    """So that the documents' mean token is worth 1, however many documents there are."""
    return worth / (worth[uses].sum() / max(len(uses), 1) or 1)
