"""A cluster as the methods see it: its sentences, in an order that depends on nothing else."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from masc_engine.corpus.documents import Cluster, Document, Sentence
from masc_engine.corpus.sentences import split_sentences
from masc_engine.selection.text import Text
from masc_engine.text.terms import content, stems


@dataclass(frozen=True, eq=False)
class Topic:
    """Documents stand in order of date and then of text, so the order in which they were given changes nothing."""

    cluster: Cluster
    words: int
    documents: tuple[Document, ...]  # each distinct text once
    sentences: tuple[Sentence, ...]
    already_read: tuple[Sentence, ...]
    notes: dict[object, object] = field(default_factory=dict, repr=False)  # what a method's stages hand on, by method

    @classmethod
    def of(cls, cluster: Cluster, words: int) -> "Topic":
        documents = _distinct(cluster.documents)
        return cls(cluster, words, documents, _sentences(documents), _sentences(_distinct(cluster.already_read)))

    @cached_property
    def numbers(self) -> dict[int, int]:
        """The place of each document, by its `id()`."""
        return {id(document): number for number, document in enumerate(self.documents)}

    @cached_property
    def length(self) -> int:
        """In words, each distinct sentence once."""
        return sum(text.count(" ") + 1 for text in {sentence.text for sentence in self.sentences})

    @cached_property
    def text(self) -> Text:
        return Text(self)

    @cached_property
    def query(self) -> tuple[str, ...]:
        """The query's content stems; none where there is no query or it matches nothing."""
        query = self.cluster.query
        terms = content(stems(f"{query.title} {query.narrative}")) if query else []
        matches = terms and any(not set(terms).isdisjoint(stems(sentence.text)) for sentence in self.sentences)
        return tuple(terms) if matches else ()

    @cached_property
    def title(self) -> frozenset[str]:
        """Those of them that are in the query's title."""
        return frozenset(self.query).intersection(stems(self.cluster.query.title) if self.cluster.query else ())


def _distinct(documents: Iterable[Document]) -> tuple[Document, ...]:
    by_text: dict[str, Document] = {}
    for document in sorted(documents, key=lambda each: (each.date or datetime.date.max, each.text, each.id)):
        by_text.setdefault(document.text, document)
    return tuple(by_text.values())


def _sentences(documents: Iterable[Document]) -> tuple[Sentence, ...]:
    return tuple(sentence for document in documents for sentence in split_sentences(document))
