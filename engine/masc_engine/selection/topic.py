"""A cluster as the methods see it: its sentences, their stems, and how rare each stem is."""

import datetime
import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from masc_engine.corpus.documents import Cluster, Document, Sentence
from masc_engine.corpus.sentences import split_sentences
from masc_engine.selection.terms import content, stems
from masc_engine.selection.text import Text

Vector = Mapping[str, float]


@dataclass(frozen=True)
class Topic:
    """Documents stand in order of date and then of text, so the order in which they were given changes nothing."""

    cluster: Cluster
    words: int
    documents: tuple[Document, ...]  # each distinct text once
    sentences: tuple[Sentence, ...]
    already_read: tuple[Sentence, ...]

    @classmethod
    def of(cls, cluster: Cluster, words: int) -> "Topic":
        documents = _distinct(cluster.documents)
        return cls(cluster, words, documents, _sentences(documents), _sentences(_distinct(cluster.already_read)))

    @cached_property
    def text(self) -> Text:
        return Text(self)

    @cached_property
    def stems(self) -> Mapping[Sentence, tuple[str, ...]]:
        """For each of `sentences`, in order; stop words included."""
        return {sentence: stems(sentence.text) for sentence in self.sentences}

    @cached_property
    def query(self) -> tuple[str, ...]:
        """The query's content stems; none where there is no query or it matches nothing."""
        query = self.cluster.query
        terms = content(stems(f"{query.title} {query.narrative}")) if query else []
        matches = terms and any(not set(terms).isdisjoint(stems(sentence.text)) for sentence in self.sentences)
        return tuple(terms) if matches else ()

    @cached_property
    def idf(self) -> Vector:
        """For each content stem, its inverse frequency over the sentences."""
        counts = Counter(term for terms in self.stems.values() for term in content(dict.fromkeys(terms)))
        return {term: math.log((1 + len(self.sentences)) / count) for term, count in counts.items()}

    def vector(self, terms: Iterable[str]) -> Vector:
        """TF-IDF, of unit length."""
        idf = self.idf
        weights = {term: count * idf[term] for term, count in Counter(terms).items() if term in idf}
        norm = math.hypot(*weights.values())
        return {term: weight / norm for term, weight in weights.items()}


def cosine(short: Vector, long: Vector) -> float:
    return sum(weight * long.get(term, 0.0) for term, weight in short.items())


def _distinct(documents: Iterable[Document]) -> tuple[Document, ...]:
    by_text: dict[str, Document] = {}
    for document in sorted(documents, key=lambda each: (each.date or datetime.date.max, each.text, each.id)):
        by_text.setdefault(document.text, document)
    return tuple(by_text.values())


def _sentences(documents: Iterable[Document]) -> tuple[Sentence, ...]:
    return tuple(sentence for document in documents for sentence in split_sentences(document))
