"""A cluster as the methods see it: its sentences, in an order that depends on nothing else."""

import datetime
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from masc_engine.corpus.documents import Cluster, Document, Sentence
from masc_engine.corpus.sentences import split_sentences
from masc_engine.text.arrays import Flags, Floats, Ints, firsts, highest, total
from masc_engine.text.spelling import plain_characters
from masc_engine.text.terms import STOP_STEMS, TOKEN, content, stem, stems

_RAREST = 1e-7  # the frequency in English that is assumed for a word that wordfreq's short list lacks
_OPENING_QUOTES = ("“", "``", ' "')
_CLOSING_QUOTES = ("”", "''", '"')


class TermIndex:
    """A *form* is a token as written, a *term* its stem, and a *pair* two terms side by side in a sentence."""

    def __init__(self, topic: "Topic") -> None:
        self.topic = topic
        split = [TOKEN.split(f" {plain_characters(sentence.text)}") for sentence in topic.sentences]
        self.forms, self.form = _numbered(chain.from_iterable(parts[1::2] for parts in split))
        self._gaps, self._gap = _numbered(chain.from_iterable(parts[:-1:2] for parts in split))
        self.terms, self.term_of_form = _numbered(stem(form.lower()) for form in self.forms)
        self.term = self.term_of_form[self.form]
        self.sizes = np.array([len(parts) // 2 for parts in split], np.intp)
        self.sentence = np.repeat(np.arange(len(split)), self.sizes)
        self.document_of_sentence = np.array([topic.numbers[id(each.document)] for each in topic.sentences], np.intp)
        self.document = self.document_of_sentence[self.sentence]
        self.position = np.array([sentence.position for sentence in topic.sentences], np.float64)
        self.is_content = np.array([term not in STOP_STEMS for term in self.terms], np.bool_)
        self.pair_at = np.flatnonzero(self.sentence[1:] == self.sentence[:-1])  # the first token of each occurrence
        codes = self.term[self.pair_at] * len(self.terms) + self.term[self.pair_at + 1]
        self._codes, self.pair = np.unique(codes, return_inverse=True)
        self.left, self.right = np.divmod(self._codes, max(len(self.terms), 1))

    @property
    def pairs(self) -> int:
        return len(self._codes)

    def find(self, texts: Sequence[Sequence[str]]) -> tuple[Ints, Ints, Ints]:
        """For each stem of other texts: its text, its term, and the pair that it ends; -1 where the topic lacks it."""
        owner = np.repeat(np.arange(len(texts)), [len(each) for each in texts])
        term = np.array([self.terms.get(each, -1) for each in chain.from_iterable(texts)], np.intp)
        pair = np.full(len(term), -1)
        if self.pairs:
            codes = term[:-1] * len(self.terms) + term[1:]
            at = np.searchsorted(self._codes, codes).clip(max=self.pairs - 1)
            found = (self._codes[at] == codes) & (owner[:-1] == owner[1:]) & (term[:-1] >= 0) & (term[1:] >= 0)
            pair[1:] = np.where(found, at, -1)
        return owner, term, pair

    def counts_in(self, texts: Iterable[str]) -> tuple[Floats, Floats]:
        """How often each term, and each pair, occurs in other texts."""
        _, term, pair = self.find([stems(text) for text in texts])
        return total(term[term >= 0], None, len(self.terms)), total(pair[pair >= 0], None, self.pairs)

    def among(self, terms: Iterable[str]) -> Flags:
        """For each term, whether it is one of these."""
        found = np.zeros(len(self.terms), np.bool_)
        found[[self.terms[term] for term in terms if term in self.terms]] = True
        return found

    def share_of_uses(self, of_forms: Sequence[bool]) -> Floats:
        """For each term, the share of its uses that are in these forms."""
        return total(self.term, np.array(of_forms, np.bool_)[self.form], len(self.terms)) / self.count

    def spell(self, pair: int) -> str:
        """A pair as it is first written."""
        at = self.pair_at[np.argmax(self.pair == pair)]
        forms, gaps = self._spellings
        return f"{forms[self.form[at]]}{gaps[self._gap[at + 1]]}{forms[self.form[at + 1]]}"

    def is_whole(self, pair: int) -> bool:
        """Whether a pair is first written as two words, as "1,200" is not, nor "200 people" in "1,200 people"."""
        at = self.pair_at[np.argmax(self.pair == pair)]
        gaps = self._spellings[1]
        return all(" " in gaps[gap] for gap in self._gap[at : at + 3])

    def gap_has(self, marks: Sequence[str]) -> Flags:
        """For each token, whether one of the marks stands between it and the token before."""
        return np.array([any(mark in gap for mark in marks) for gap in self._gaps], np.bool_)[self._gap]

    @cached_property
    def rarity(self) -> Floats:
        """For each term, minus the logarithm of its frequency in general English."""
        from wordfreq import get_frequency_dict

        frequencies = get_frequency_dict("en", "small")
        of_forms = np.array([frequencies.get(form.lower(), _RAREST) for form in self.forms])
        return -np.log(highest(self.term_of_form, of_forms, len(self.terms)))

    @cached_property
    def count(self) -> Floats:
        """For each term, how often it occurs."""
        return total(self.term, None, len(self.terms))

    @cached_property
    def spread(self) -> Floats:
        """For each term, the number of documents that hold it."""
        return total(self.term[firsts(self.term, self.document)], None, len(self.terms))

    @cached_property
    def once_in_sentence(self) -> Flags:
        """For each token, whether it is the first of its term in its sentence."""
        return firsts(self.term, self.sentence)

    @cached_property
    def topicality(self) -> Floats:
        """For each content term, how much more these documents use it than English does."""
        surprise = (np.log(self.count / len(self.term)) + self.rarity).clip(0, 6)
        topicality: Floats = np.sqrt(self.count * self.spread) * surprise * self.is_content
        return topicality

    @cached_property
    def quoted(self) -> Flags:
        """For each token, whether the last quotation mark before it in its sentence is an opening one."""
        opens = self.gap_has(_OPENING_QUOTES)
        changes = opens | self.gap_has(_CLOSING_QUOTES) | (np.diff(self.sentence, prepend=-1) > 0)
        return opens[np.maximum.accumulate(np.where(changes, np.arange(len(changes)), 0))]

    @cached_property
    def _spellings(self) -> tuple[list[str], list[str]]:
        return list(self.forms), list(self._gaps)


def _numbered(strings: Iterable[str]) -> tuple[dict[str, int], Ints]:
    listed = list(strings)
    numbers = {string: number for number, string in enumerate(dict.fromkeys(listed))}
    return numbers, np.fromiter(map(numbers.__getitem__, listed), np.intp, len(listed))


@dataclass(frozen=True, eq=False)
class Topic:
    """Documents stand in order of date and then of text, so the order in which they were given changes nothing."""

    cluster: Cluster
    words: int
    documents: tuple[Document, ...]  # each distinct text once
    sentences: tuple[Sentence, ...]
    already_read: tuple[Sentence, ...]
    most_sentences: int = sys.maxsize  # of the summary, as `words` is

    @classmethod
    def of(cls, cluster: Cluster, words: int) -> "Topic":
        documents = _distinct(cluster.documents)
        return cls(cluster, words, documents, _sentences(documents), _sentences(_distinct(cluster.already_read)))

    @cached_property
    def numbers(self) -> dict[int, int]:
        """The place of each document, by its `id()`."""
        return {id(document): number for number, document in enumerate(self.documents)}

    def before(self, sentence: Sentence, count: int) -> Sequence[Sentence]:
        """So many of the sentences that lead up to it in its document."""
        at = self.place(sentence)
        return [each for each in self.sentences[max(0, at - count) : at] if each.document is sentence.document]

    def place(self, sentence: Sentence) -> int:
        """Among `sentences`. It may have been shortened since, as by its speaker's label."""
        return self._places[id(sentence.document), sentence.position]

    @cached_property
    def _places(self) -> dict[tuple[int, int], int]:
        return {(id(sentence.document), sentence.position): at for at, sentence in enumerate(self.sentences)}

    @cached_property
    def length(self) -> int:
        """In words, each distinct sentence once."""
        return sum(text.count(" ") + 1 for text in {sentence.text for sentence in self.sentences})

    @cached_property
    def index(self) -> TermIndex:
        return TermIndex(self)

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
