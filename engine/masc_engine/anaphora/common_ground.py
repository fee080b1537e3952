"""What the reader of a summary can be taken to know, and what a document has said before a sentence."""

from functools import cached_property

import numpy as np

from masc_dsl.trees.tree import Word
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.topic import TermIndex
from masc_engine.text.arrays import Flags, Floats, Ints, firsts, total
from masc_engine.text.terms import TERM_LISTS, WORD_CLASSES, stems

_SUBJECT = 0.45  # of the topicality of the most topical term
_WIDESPREAD = 0.55  # of the documents
_PASSING = 0.15  # of the documents
_SEVERAL = 0.2  # the share of a noun's uses that are plural, where the cluster is about several of its kind
_STORY = 60  # days, within which the middle half of the documents on one story are written
_FAMOUS = 10.3  # the rarity of a name that needs no introduction: about that of "Egypt"


class CommonGround:
    def __init__(self, index: TermIndex) -> None:
        self._index = index
        self._documents = len(index.topic.documents)
        self._known: dict[tuple[str, str], bool] = {}

    def knows(self, word: Word) -> bool:
        """Whether the word has just one meaning all through the cluster. In a single document, so has "we"."""
        if (word.text, word.tag) not in self._known:
            self._known[word.text, word.tag] = self._knows(word)
        return self._known[word.text, word.tag]

    def _knows(self, word: Word) -> bool:
        index, term = self._index, self._term(word)
        if term is None:
            return False
        if stems(word.text)[-1] in WORD_CLASSES["speaker"]:
            return self._documents == 1
        if word.tag.lower() in TERM_LISTS["name-tag"]:
            return self.is_prominent(word) or bool(index.rarity[term] < _FAMOUS)
        is_singular = word.tag.lower() in TERM_LISTS["singular-tag"]
        plural = self._plural_share(word, term) if is_singular else 1
        if is_singular and plural > _SEVERAL:
            return False
        if not self.is_one_story:
            return is_singular and bool(self._subjects[term] and plural < _SEVERAL / 3)
        return bool(self._subjects[term]) or self._is_widespread(self._definite_spread[term])

    def is_prominent(self, name: Word) -> bool:
        """Whether the cluster as a whole, or its query, is about the bearer of this name."""
        term = self._term(name)
        return term is not None and (bool(self._subjects[term]) or self._is_widespread(self._index.spread[term]))

    def is_familiar(self, name: Word) -> bool:
        """Whether the name alone will do: it is in the query, or famous and not just a passing "Wilson"."""
        if (term := self._term(name)) is None:
            return False
        is_famous = self._index.rarity[term] < _FAMOUS and self._index.spread[term] > _PASSING * self._documents
        return bool(is_famous) or self.is_asked(stems(name.text)[-1])

    def is_asked(self, term: str) -> bool:
        return term in self._index.topic.title

    def is_mentioned_before(self, word: Word, sentence: Sentence) -> bool:
        """Whether an earlier sentence of the document has the word."""
        if (term := self._term(word)) is None:
            return False
        keys, positions = self._first_uses
        at = keys.searchsorted(term * self._documents + self._index.topic.numbers[id(sentence.document)])
        return bool(at < len(keys) and positions[at] < sentence.position)

    def _term(self, word: Word) -> int | None:
        return self._index.terms.get(("", *stems(word.text))[-1])

    def _plural_share(self, noun: Word, term: int) -> float:
        """Of its uses. A plural such as "viruses" has a stem of its own."""
        index = self._index
        plurals = {stems(noun.text + ending)[-1] for ending in TERM_LISTS["plural-ending"]} - {stems(noun.text)[-1]}
        apart = sum(index.count[at] * self._plural[at] for each in plurals if (at := index.terms.get(each)) is not None)
        return float((self._plural[term] * index.count[term] + apart) / (index.count[term] + apart))

    def _is_widespread(self, documents: float) -> bool:
        return bool(documents >= max(2, _WIDESPREAD * self._documents))

    @cached_property
    def is_one_story(self) -> bool:
        """Over a long time, "the patients" of one document are not those of another."""
        dates = sorted(each.date for each in self._index.topic.documents if each.date)
        return not dates or (dates[len(dates) * 3 // 4] - dates[len(dates) // 4]).days <= _STORY

    @cached_property
    def _subjects(self) -> Flags:
        index = self._index
        subjects: Flags = index.among(index.topic.title) | (
            index.topicality >= _SUBJECT * index.topicality.max(initial=0)
        )
        return subjects

    @cached_property
    def _plural(self) -> Floats:
        plural, singular = tuple(TERM_LISTS["plural-ending"]), tuple(TERM_LISTS["singular-ending"])
        return self._index.share_of_uses(
            [each.endswith(plural) and not each.endswith(singular) for each in self._index.forms]
        )

    @cached_property
    def _definite_spread(self) -> Floats:
        """For each term, the number of documents that have it straight after "the"."""
        index = self._index
        after = index.pair_at[index.among(WORD_CLASSES["definite"])[index.term[index.pair_at]]] + 1
        term = index.term[after]
        return total(term[firsts(term, index.document[after])], None, len(index.terms))

    @cached_property
    def _first_uses(self) -> tuple[Ints, Floats]:
        index = self._index
        keys, first = np.unique(index.term * self._documents + index.document, return_index=True)
        return keys, index.position[index.sentence[first]]
