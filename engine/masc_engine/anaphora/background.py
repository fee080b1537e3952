"""What the reader of a summary can be taken to know, and what a document has said before a sentence."""

from functools import cached_property

import numpy as np

from masc_dsl.trees.tree import Word
from masc_engine.corpus.documents import Sentence
from masc_engine.selection.text import Flags, Floats, Ints, Text, firsts, total
from masc_engine.text.terms import WORD_CLASSES, stems

_SUBJECT = 0.45  # of the topicality of the most topical term
_WIDESPREAD = 0.55  # of the documents
_PASSING = 0.15  # of the documents
_SEVERAL = 0.2  # the share of a noun's uses that are plural, where the cluster is about several of its kind
_STORY = 60  # days, within which the middle half of the documents on one story are written
_FAMOUS = 10.3  # the rarity of a name that needs no introduction: about that of "Egypt"


class Background:
    def __init__(self, text: Text) -> None:
        self._text = text
        self._documents = len(text.topic.documents)

    def knows(self, word: Word) -> bool:
        """Whether the word has just one meaning all through the cluster. In a single document, so has "we"."""
        text, term = self._text, self._term(word)
        if term is None:
            return False
        if stems(word.text)[-1] in WORD_CLASSES["speaker"]:
            return self._documents == 1
        if word.tag.startswith("NNP"):
            return self.is_prominent(word) or bool(text.rarity[term] < _FAMOUS)
        if word.tag == "NN" and self._plural[term] > _SEVERAL:
            return False
        if not self._is_one_story:
            return word.tag == "NN" and bool(self._subjects[term] and self._plural[term] < _SEVERAL / 3)
        return bool(self._subjects[term]) or self._is_widespread(self._definite_spread[term])

    def is_prominent(self, name: Word) -> bool:
        """Whether the cluster as a whole, or its query, is about the bearer of this name."""
        term = self._term(name)
        return term is not None and (bool(self._subjects[term]) or self._is_widespread(self._text.spread[term]))

    def is_familiar(self, name: Word) -> bool:
        """Whether the name alone will do: it is in the query, or famous and not just a passing "Wilson"."""
        if (term := self._term(name)) is None:
            return False
        is_famous = self._text.rarity[term] < _FAMOUS and self._text.spread[term] > _PASSING * self._documents
        return bool(is_famous) or self.is_asked(stems(name.text)[-1])

    def is_asked(self, term: str) -> bool:
        return term in self._text.topic.title

    def echoes(self, word: Word, sentence: Sentence) -> bool:
        """Whether an earlier sentence of the document has the word."""
        if (term := self._term(word)) is None:
            return False
        keys, positions = self._first_uses
        at = keys.searchsorted(term * self._documents + self._text.topic.numbers[id(sentence.document)])
        return bool(at < len(keys) and positions[at] < sentence.position)

    def _term(self, word: Word) -> int | None:
        return self._text.terms.get(("", *stems(word.text))[-1])

    def _is_widespread(self, documents: float) -> bool:
        return bool(documents >= max(2, _WIDESPREAD * self._documents))

    @cached_property
    def _is_one_story(self) -> bool:
        """Over a long time, "the patients" of one document are not those of another."""
        dates = sorted(each.date for each in self._text.topic.documents if each.date)
        return not dates or (dates[len(dates) * 3 // 4] - dates[len(dates) // 4]).days <= _STORY

    @cached_property
    def _subjects(self) -> Flags:
        text = self._text
        subjects: Flags = text.among(text.topic.title) | (text.topicality >= _SUBJECT * text.topicality.max(initial=0))
        return subjects

    @cached_property
    def _plural(self) -> Floats:
        forms = self._text.forms
        return self._text.share_of_uses(
            [each.endswith("s") and not each.endswith(("ss", "us", "is")) for each in forms]
        )

    @cached_property
    def _definite_spread(self) -> Floats:
        """For each term, the number of documents that have it straight after "the"."""
        text = self._text
        after = text.pair_at[text.among(WORD_CLASSES["definite"])[text.term[text.pair_at]]] + 1
        term = text.term[after]
        return total(term[firsts(term, text.document[after])], None, len(text.terms))

    @cached_property
    def _first_uses(self) -> tuple[Ints, Floats]:
        text = self._text
        keys, first = np.unique(text.term * self._documents + text.document, return_index=True)
        return keys, text.position[text.sentence[first]]
