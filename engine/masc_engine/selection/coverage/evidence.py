"""What tells whether a summary will hold a pair of terms: a column for each kind of evidence.

No column names a content word, so a model fitted on one subject serves any other.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from masc_engine.selection.coverage import syntax
from masc_engine.selection.text import Floats, Ints, Text, firsts, highest, total
from masc_engine.text.terms import WORD_CLASSES

Columns = Iterator[tuple[str, Floats]]

_USUAL_SIZE = 25_000  # tokens; the counts of a larger cluster are scaled down to those that the model has seen
_ENDINGS = ("ed", "ing", "s", "ly")


class Evidence:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.terms, self.sentences = len(text.terms), len(text.topic.sentences)
        self.documents = len(text.topic.documents)
        query = text.topic.cluster.query if text.topic.query else None
        self.in_title = text.counts_in([query.title] if query else [])
        self.in_query = text.counts_in([query.title, query.narrative] if query else [])
        self.in_headlines = text.counts_in(document.headline or "" for document in text.topic.documents)
        pair_names, of_pairs = zip(*self._of_pairs(), strict=True)
        term_names, of_terms = zip(*self._of_terms(), strict=True)
        sides = (f"{side}-{name}" for side in ("left", "right") for name in term_names)
        self.columns = (*pair_names, *sides, *syntax.COLUMNS)
        self._by_pair, self._by_term = (np.array(each, np.float32).T.copy() for each in (of_pairs, of_terms))

    def rows(self, pairs: Ints, parsed: NDArray[np.float32] | None = None) -> NDArray[np.float32]:
        """`parsed` has the pairs' rows from `syntax.describe`."""
        left, right = self.text.left[pairs], self.text.right[pairs]
        parsed = np.zeros((len(pairs), len(syntax.COLUMNS)), np.float32) if parsed is None else parsed
        return np.hstack([self._by_pair[pairs], self._by_term[left], self._by_term[right], parsed])

    @cached_property
    def qualities(self) -> dict[str, Floats]:
        """For each sentence, from 0 to about 1: reasons to think that it matters."""
        text = self.text
        asked = np.sqrt(self.in_query[0] + self.in_title[0]) * text.rarity * text.is_content
        relevance = self._likeness(asked)
        # The words of the sentences that answer the query stand in for the words that it does not use.
        answers = total(text.term, relevance[text.sentence] ** 2, self.terms)
        centrality = self._likeness(text.topicality)
        return {
            "first": (text.position == 0).astype(np.float64),
            "early": 1 / np.sqrt(1 + text.position),
            "relevance": relevance,
            "narrow-relevance": self._likeness(asked / np.sqrt(text.count)),
            "wide-relevance": self._likeness(answers * text.rarity * text.is_content),
            "centrality": centrality,
            "agreement": self._agreement(),
            "headline": self._likeness(np.sqrt(self.in_headlines[0]) * text.rarity * text.is_content),
            "document-relevance": self._by_document(relevance),
            "document-centrality": self._by_document(centrality),
            "quoted": self._share(text.quoted),
            "personal": (self._share(text.among(WORD_CLASSES["speaker"])[text.term]) > 0).astype(np.float64),
            "size": np.log1p(text.sizes) / 4,
        }

    def _of_pairs(self) -> Columns:
        text, pair, at = self.text, self.text.pair, self.text.pair_at
        sentence = text.sentence[at]
        once = firsts(pair, text.document[at])
        count, spread = total(pair, None, text.pairs), total(pair[once], None, text.pairs)
        yield "documents", np.full(text.pairs, self._log(self.documents))
        yield "tokens", np.full(text.pairs, self._log(len(text.term) + 1))
        yield "limit", np.full(text.pairs, np.log(text.topic.words))
        yield "query", np.full(text.pairs, float(bool(text.topic.query)))
        yield "count", self._log(count)
        yield "spread", self._log(spread)
        yield "share", spread / self.documents
        yield "contexts", self._log(self._contexts())
        yield "share-of-left", count / text.count[text.left]
        yield "share-of-right", count / text.count[text.right]
        yield "in-title", self.in_title[1].clip(max=1)
        yield "in-query", self.in_query[1].clip(max=1)
        yield "in-headlines", self._log(1 + self.in_headlines[1])
        yield "punctuated", total(pair, text.gap_has(',;:()_—"“”`')[at + 1], text.pairs) / count
        yield "joined", total(pair, ~text.gap_has(" ")[at + 1], text.pairs) / count
        yield "in-quotes", total(pair, text.quoted[at], text.pairs) / count
        starts = np.cumsum(text.sizes) - text.sizes
        yield "offset", total(pair, np.log1p(at - starts[sentence]), text.pairs) / count
        for name, quality in self.qualities.items():
            values = quality[sentence]
            yield f"mean-{name}", total(pair, values, text.pairs) / count
            yield f"best-{name}", highest(pair, values, text.pairs)
        for name, trait in self._traits():
            yield f"mean-{name}", total(pair, trait[sentence], text.pairs) / count

    def _traits(self) -> Columns:
        """For each sentence: where it stands, and what kind of sentence it is."""
        text, document = self.text, self.text.document_of_sentence
        lengths = total(document, None, self.documents)[document]
        yield "document-size", np.log(lengths)
        yield "depth", text.position / lengths
        yield "numbers", self._share(np.array([form[0].isdigit() for form in text.forms])[text.form])
        yield "capitals", self._share(np.array([form[0].isupper() for form in text.forms])[text.form])
        yield "commas", self._share(text.gap_has(","))
        for name in ("pronoun", "report", "modal", "day"):
            yield name, 5 * self._share(text.among(WORD_CLASSES[name])[text.term])

    def _of_terms(self) -> Columns:
        text = self.text
        yield "count", self._log(text.count)
        yield "share", text.spread / self.documents
        yield "rarity", text.rarity
        yield "neighbours", self._log(1 + total(text.left, None, self.terms))
        yield "topicality", np.sqrt(_scaled(text.topicality))
        yield "in-title", self.in_title[0].clip(max=1)
        yield "in-query", self.in_query[0].clip(max=1)
        yield "in-headlines", self._log(1 + self.in_headlines[0])
        for name in ("early", "relevance", "centrality", "quoted"):
            yield name, total(text.term, self.qualities[name][text.sentence], self.terms) / text.count
        shapes = {
            "capital": [form[0].isupper() for form in text.forms],
            "number": [form[0].isdigit() for form in text.forms],
            "year": [len(form) == 4 and form.isdigit() for form in text.forms],
        } | {ending: [form.endswith(ending) for form in text.forms] for ending in _ENDINGS}
        for name, shape in shapes.items():
            yield name, text.share_of_uses(shape)
        for name, members in WORD_CLASSES.items():
            yield f"is-{name}", text.among(members).astype(np.float64)

    def _log(self, counts: Floats | int) -> Floats:
        return np.log1p((np.asarray(counts, np.float64) - 1) * _USUAL_SIZE / max(len(self.text.term), _USUAL_SIZE))

    def _contexts(self) -> Floats:
        """For each pair, its distinct surroundings: a sentence that many papers reprint is one witness, not many."""
        text, at = self.text, self.text.pair_at
        around = text.term[at - 1] * self.terms + text.term[(at + 2) % max(len(text.term), 1)]
        return total(text.pair[firsts(text.pair, around)], None, text.pairs)

    def _agreement(self) -> Floats:
        """For each sentence, how many documents use its pairs of content terms."""
        text, at = self.text, self.text.pair_at
        spread = total(text.pair[firsts(text.pair, text.document[at])], None, text.pairs)
        worth = np.log(spread) * (text.is_content[text.left] | text.is_content[text.right])
        return _scaled(total(text.sentence[at], worth[text.pair], self.sentences) / (text.sizes + 5))

    @cached_property
    def _distinct_in_sentence(self) -> NDArray[np.bool_]:
        return firsts(self.text.term, self.text.sentence)

    def _likeness(self, weights: Floats) -> Floats:
        """For each sentence, how much of the weighted terms it holds for its size."""
        text, once = self.text, self._distinct_in_sentence
        return _scaled(total(text.sentence[once], weights[text.term[once]], self.sentences) / np.sqrt(text.sizes + 5))

    def _share(self, of_tokens: NDArray[np.bool_] | Floats) -> Floats:
        shares: Floats = total(self.text.sentence, of_tokens, self.sentences) / self.text.sizes.clip(1)
        return shares

    def _by_document(self, of_sentences: Floats) -> Floats:
        document = self.text.document_of_sentence
        means = total(document, of_sentences, self.documents) / total(document, None, self.documents).clip(1)
        return _scaled(means)[document]


def _scaled(values: Floats) -> Floats:
    return values / (values.max(initial=0) or 1)
