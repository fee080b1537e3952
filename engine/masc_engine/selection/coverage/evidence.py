"""What tells whether a summary will hold a pair of terms: a column for each kind of evidence.

No column names a content word, so a model fitted on one subject serves any other.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from masc_engine.corpus.topic import TermIndex
from masc_engine.selection.coverage import syntax
from masc_engine.text.arrays import Floats, Ints, firsts, highest, total
from masc_engine.text.terms import WORD_CLASSES

Columns = Iterator[tuple[str, Floats]]

_USUAL_SIZE = 25_000  # tokens; the counts of a larger cluster are scaled down to those that the model has seen


class Evidence:
    def __init__(self, index: TermIndex) -> None:
        self.index = index
        self.terms, self.sentences = len(index.terms), len(index.topic.sentences)
        self.documents = len(index.topic.documents)
        query = index.topic.cluster.query if index.topic.query else None
        self.in_title = index.counts_in([query.title] if query else [])
        self.in_query = index.counts_in([query.title, query.narrative] if query else [])
        self.in_headlines = index.counts_in(document.headline or "" for document in index.topic.documents)
        pair_names, of_pairs = zip(*self._of_pairs(), strict=True)
        term_names, of_terms = zip(*self._of_terms(), strict=True)
        sides = (f"{side}-{name}" for side in ("left", "right") for name in term_names)
        self.columns = (*pair_names, *sides, *syntax.COLUMNS)
        self._by_pair, self._by_term = (np.array(each, np.float32).T.copy() for each in (of_pairs, of_terms))

    def rows(self, pairs: Ints, parsed: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
        """`parsed` has the pairs' rows from `syntax.describe`."""
        left, right = self.index.left[pairs], self.index.right[pairs]
        parsed = np.zeros((len(pairs), len(syntax.COLUMNS)), np.float32) if parsed is None else parsed
        return np.hstack([self._by_pair[pairs], self._by_term[left], self._by_term[right], parsed])

    @cached_property
    def qualities(self) -> dict[str, Floats]:
        """For each sentence, from 0 to about 1: reasons to think that it matters."""
        index = self.index
        asked = np.sqrt(self.in_query[0] + self.in_title[0]) * index.rarity * index.is_content
        relevance = self._likeness(asked)
        # The words of the sentences that answer the query stand in for the words that it does not use.
        answers = total(index.term, relevance[index.sentence] ** 2, self.terms)
        centrality = self._likeness(index.topicality)
        return {
            "first": (index.position == 0).astype(np.float64),
            "early": 1 / np.sqrt(1 + index.position),
            "relevance": relevance,
            "narrow-relevance": self._likeness(asked / np.sqrt(index.count)),
            "wide-relevance": self._likeness(answers * index.rarity * index.is_content),
            "centrality": centrality,
            "agreement": self._agreement(),
            "headline": self._likeness(np.sqrt(self.in_headlines[0]) * index.rarity * index.is_content),
            "document-relevance": self._by_document(relevance),
            "document-centrality": self._by_document(centrality),
            "quoted": self._share(index.quoted),
            "personal": (self._share(index.among(WORD_CLASSES["speaker"])[index.term]) > 0).astype(np.float64),
            "size": np.log1p(index.sizes) / 4,
        }

    def _of_pairs(self) -> Columns:
        index, pair, at = self.index, self.index.pair, self.index.pair_at
        sentence = index.sentence[at]
        count, spread = total(pair, None, index.pairs), self._pair_spread
        yield "documents", np.full(index.pairs, self._log(self.documents))
        yield "tokens", np.full(index.pairs, self._log(len(index.term) + 1))
        yield "limit", np.full(index.pairs, np.log(index.topic.words))
        yield "query", np.full(index.pairs, float(bool(index.topic.query)))
        yield "count", self._log(count)
        yield "spread", self._log(spread)
        yield "share", spread / self.documents
        yield "contexts", self._log(self._contexts())
        yield "share-of-left", count / index.count[index.left]
        yield "share-of-right", count / index.count[index.right]
        yield "in-title", self.in_title[1].clip(max=1)
        yield "in-query", self.in_query[1].clip(max=1)
        yield "in-headlines", self._log(1 + self.in_headlines[1])
        yield "punctuated", total(pair, index.gap_has(',;:()_—"“”`')[at + 1], index.pairs) / count
        yield "joined", total(pair, ~index.gap_has(" ")[at + 1], index.pairs) / count
        yield "in-quotes", total(pair, index.quoted[at], index.pairs) / count
        starts = np.cumsum(index.sizes) - index.sizes
        yield "offset", total(pair, np.log1p(at - starts[sentence]), index.pairs) / count
        for name, quality in self.qualities.items():
            values = quality[sentence]
            yield f"mean-{name}", total(pair, values, index.pairs) / count
            yield f"best-{name}", highest(pair, values, index.pairs)
        for name, trait in self._traits():
            yield f"mean-{name}", total(pair, trait[sentence], index.pairs) / count

    def _traits(self) -> Columns:
        """For each sentence: where it stands, and what kind of sentence it is."""
        index, document = self.index, self.index.document_of_sentence
        lengths = total(document, None, self.documents)[document]
        yield "document-size", np.log(lengths)
        yield "depth", index.position / lengths
        yield "numbers", self._share(np.array([form[0].isdigit() for form in index.forms])[index.form])
        yield "capitals", self._share(np.array([form[0].isupper() for form in index.forms])[index.form])
        yield "commas", self._share(index.gap_has(","))
        for name in ("pronoun", "report", "modal", "day"):
            yield name, 5 * self._share(index.among(WORD_CLASSES[name])[index.term])

    def _of_terms(self) -> Columns:
        index = self.index
        yield "count", self._log(index.count)
        yield "share", index.spread / self.documents
        yield "rarity", index.rarity
        yield "neighbours", self._log(1 + total(index.left, None, self.terms))
        yield "topicality", np.sqrt(_scaled(index.topicality))
        yield "in-title", self.in_title[0].clip(max=1)
        yield "in-query", self.in_query[0].clip(max=1)
        yield "in-headlines", self._log(1 + self.in_headlines[0])
        for name in ("early", "relevance", "centrality", "quoted"):
            yield name, total(index.term, self.qualities[name][index.sentence], self.terms) / index.count
        shapes = {
            "capital": [form[0].isupper() for form in index.forms],
            "number": [form[0].isdigit() for form in index.forms],
            "year": [len(form) == 4 and form.isdigit() for form in index.forms],
        } | {ending: [form.endswith(ending) for form in index.forms] for ending in syntax.LABELS["endings"]}
        for name, shape in shapes.items():
            yield name, index.share_of_uses(shape)
        for name, members in WORD_CLASSES.items():
            yield f"is-{name}", index.among(members).astype(np.float64)

    def _log(self, counts: Floats | int) -> Floats:
        return np.log1p((np.asarray(counts, np.float64) - 1) * _USUAL_SIZE / max(len(self.index.term), _USUAL_SIZE))

    def _contexts(self) -> Floats:
        """For each pair, its distinct surroundings: a sentence that many papers reprint is one witness, not many."""
        index, at = self.index, self.index.pair_at
        around = index.term[at - 1] * self.terms + index.term[(at + 2) % max(len(index.term), 1)]
        return total(index.pair[firsts(index.pair, around)], None, index.pairs)

    def _agreement(self) -> Floats:
        """For each sentence, how many documents use its pairs of content terms."""
        index, at = self.index, self.index.pair_at
        worth = np.log(self._pair_spread) * (index.is_content[index.left] | index.is_content[index.right])
        return _scaled(total(index.sentence[at], worth[index.pair], self.sentences) / (index.sizes + 5))

    @cached_property
    def _pair_spread(self) -> Floats:
        """For each pair, the number of documents that hold it."""
        index = self.index
        return total(index.pair[firsts(index.pair, index.document[index.pair_at])], None, index.pairs)

    def _likeness(self, weights: Floats) -> Floats:
        """For each sentence, how much of the weighted terms it holds for its size."""
        index, once = self.index, self.index.once_in_sentence
        return _scaled(
            total(index.sentence[once], weights[index.term[once]], self.sentences) / np.sqrt(index.sizes + 5)
        )

    def _share(self, of_tokens: NDArray[np.bool_] | Floats) -> Floats:
        shares: Floats = total(self.index.sentence, of_tokens, self.sentences) / self.index.sizes.clip(1)
        return shares

    def _by_document(self, of_sentences: Floats) -> Floats:
        document = self.index.document_of_sentence
        means = total(document, of_sentences, self.documents) / total(document, None, self.documents).clip(1)
        return _scaled(means)[document]


def _scaled(values: Floats) -> Floats:
    return values / (values.max(initial=0) or 1)
