"""Which documents of a cluster are comment: columns, editorials and letters, as against reports."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import filterfalse

from masc_engine.anaphora.discourse import Discourse
from masc_engine.corpus.documents import Document, Sentence
from masc_engine.hooks.anaphora import CueList

_QUOTATION = re.compile(r"""(?:``|''|["“]).*?(?:''|["”]|$)""")
_PERSONAL = 0.12  # of a comment's sentences, at least, speak for their author or pass judgement
_JUDGING = 0.03  # and so many pass judgement
_ATTRIBUTED = 0.25  # of its sentences, at most, give the words of others
_USUAL = 0.75  # of the documents: with more comment than this, the reader has asked for opinions
_REVIEWS = 8  # so many documents without a date are taken for reviews or posts,
_USUAL_IN_REVIEWS = 0.06  # if this share of all their sentences speak for their author


class Opinions:
    def __init__(self, documents: Sequence[Document], discourse: Discourse) -> None:
        self._documents, self._discourse = documents, discourse
        self._is_comment: dict[int, bool] = {}

    def is_comment(self, document: Document) -> bool:
        if id(document) not in self._is_comment:
            self._is_comment[id(document)] = self._is_headed_so(document) or self._reads_so(document)
        return self._is_comment[id(document)]

    @cached_property
    def are_expected(self) -> bool:
        """Whether the reader knows that the summary gives views: of one author, of speakers, or of reviewers."""
        documents = self._documents
        if len(documents) >= _REVIEWS and not any(each.date for each in documents):
            own = [text for each in documents for text in self._own_words(each)]
            if len(list(filter(self._discourse.cue(CueList.AUTHOR).search, own))) >= _USUAL_IN_REVIEWS * len(own):
                return True
        reports = 0
        for document in documents:
            reports += not self.is_comment(document)
            if len(documents) > 1 and reports >= (1 - _USUAL) * len(documents):
                return False
        return True

    def _is_headed_so(self, document: Document) -> bool:
        """By a word that is set off at either end of its headline, or of a line above its text."""
        sentences = self._discourse.sentences_of(document)
        above = document.text[: sentences[0].start].splitlines() if sentences else []
        label = sentences[0].context.label if sentences else None
        parts = (
            part
            for line in [document.headline or "", label or "", *above]
            for part in re.split(r"[:|/()\[\]—–;,]|\s-+\s", line)
        )
        return any(part.strip().lower() in self._discourse.words(CueList.COMMENT_HEADING) for part in parts)

    def _reads_so(self, document: Document) -> bool:
        cue, own = self._discourse.cue, self._own_words(document)
        if cue(CueList.OWN_VIEW).search("\n".join(own)):
            return True
        judging = set(filterfalse(cue(CueList.ATTRIBUTING).search, filter(cue(CueList.JUDGING).search, own)))
        if len(judging) < max(1, _JUDGING * len(own)):
            return False
        unattributed = list(filterfalse(cue(CueList.ATTRIBUTING).search, own))
        personal = judging.union(filter(cue(CueList.AUTHOR).search, unattributed))
        return len(unattributed) >= (1 - _ATTRIBUTED) * len(own) and len(personal) >= max(2, _PERSONAL * len(own))

    def _own_words(self, document: Document) -> list[str]:
        return [_unquoted(each) for each in self._discourse.sentences_of(document)]


def _unquoted(sentence: Sentence) -> str:
    return "" if sentence.quoted or sentence.context.speaker else _QUOTATION.sub("", sentence.text)
