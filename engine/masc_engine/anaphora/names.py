"""Where documents use a name, and whether several people bear it. No sentence is parsed for this."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from masc_engine.anaphora.discourse import Discourse
from masc_engine.corpus.documents import Sentence
from masc_engine.hooks.anaphora import NameList
from masc_engine.text.terms import STOP_STEMS, stem

_WORD_OR_MARK = re.compile(r"\w+(?:-\w+|['’](?!s\b)\w+)*\.?|\S")


class Use(NamedTuple):
    """One place where a document has a name, and the capitalised words on either side of it."""

    sentence: Sentence
    before: str
    after: str


def uses_of(word: str, sentences: Iterable[Sentence]) -> list[Use]:
    found = []
    for sentence in sentences:
        if word in sentence.text:
            words = ["", *_WORD_OR_MARK.findall(sentence.text), ""]
            found += [
                Use(sentence, _if_name(words[at - 1]), _if_name(words[at + 1]))
                for at, each in enumerate(words)
                if each.removesuffix(".") == word
            ]
    return found


def _if_name(word: str) -> str:
    """A word such as "But" has a capital only because it opens its sentence."""
    return word if word[:1].isupper() and (word.endswith(".") or stem(word.lower()) not in STOP_STEMS) else ""


def fullest_use(uses: Sequence[Use]) -> Use | None:
    """The first with a name before it; or, as a surname may stand first, with one after it."""
    return next((use for use in uses if use.before), None) or next((use for use in uses[:1] if use.after), None)


class Namesakes:
    """For one cluster. "Hillary Clinton" and "Bill Clinton" are namesakes; "President Clinton" may be either."""

    def __init__(self, discourse: Discourse) -> None:
        self._discourse = discourse
        self._is_shared: dict[str, bool] = {}

    def is_shared(self, surname: str) -> bool:
        if surname not in self._is_shared:
            offices = self._discourse.words(NameList.OFFICE)
            uses = uses_of(surname, self._discourse.sentences)
            self._is_shared[surname] = len(self._forms(use for use in uses if use.before.lower() not in offices)) > 1
        return self._is_shared[surname]

    def may_be_confused(self, surname: str, uses: Iterable[Use]) -> bool:
        """Whether these uses, which one summary draws on, may be of different people."""
        return len(self._forms(uses)) > 1 and self.is_shared(surname)

    def _forms(self, uses: Iterable[Use]) -> set[tuple[str, str]]:
        suffixes = self._discourse.words(NameList.SUFFIX)
        return {(use.before, use.after if use.after.lower() in suffixes else "") for use in uses if use.before}
