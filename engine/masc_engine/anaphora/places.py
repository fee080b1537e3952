"""The town for which "here", "this city" or "the capital" stands: that of the document's dateline."""

import re

from masc_dsl.editing.matches import Match
from masc_engine.anaphora.discourse import Discourse
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.sentences import dateline_of
from masc_engine.hooks.anaphora import NameList, Role

_WORD = re.compile(r"[^\W\d_][^\s/-]*")


def town_meant(discourse: Discourse, sentence: Sentence, match: Match) -> str | None:
    """After its first sentence, a report may have moved on to another country and another capital."""
    dateline = dateline_of(sentence.document)
    town = (dateline.place or "").partition(",")[0] if dateline else ""
    if not town or not discourse.words(NameList.NO_TOWN).isdisjoint(town.lower().split()):
        return None
    if Role.CAPITAL in match and (sentence.position or town.lower() not in discourse.words(NameList.CAPITAL)):
        return None
    spellings = re.findall(rf"\b{re.escape(town)}\b", sentence.document.text, re.IGNORECASE)
    in_text = (each for each in spellings if each[0].isupper() and not each.isupper())
    return next(in_text, _WORD.sub(lambda word: word[0].capitalize() if word[0].isupper() else word[0], town))
