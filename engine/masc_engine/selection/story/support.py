"""Which other documents say what a sentence of a summary says."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from masc_dsl.rules.loading import load_rules
from masc_engine.corpus.topic import Topic
from masc_engine.hooks.time import SupportList
from masc_engine.runtime.candidates import Candidate, Span
from masc_engine.selection.choices import Choice
from masc_engine.selection.story.lookup import SentenceLookup
from masc_engine.text.terms import stems

_MOST = 0.8  # of the weight of its words


def with_support(topic: Topic, choices: Sequence[Choice]) -> Sequence[Choice]:
    """Support that a method has found by itself, as fusion does, stays as it is."""
    if len(topic.documents) == 1:
        return choices
    lookup = SentenceLookup(topic)
    supports = (each.candidate.support or _supporting(topic, lookup, each.candidate) for each in choices)
    return [
        replace(each, candidate=replace(each.candidate, support=support))
        for each, support in zip(choices, supports, strict=True)
    ]


def _supporting(topic: Topic, lookup: SentenceLookup, candidate: Candidate) -> tuple[str, ...]:
    """Those with a sentence that has most of its words and all its figures, and denies or doubts just as it does."""
    spans = (piece for piece in candidate.pieces if isinstance(piece, Span) and piece.sentence == candidate.sentence)
    terms = {term for sentence, start, end in spans for term in stems(sentence.text[start:end])}
    exact = {term for term in terms if term[:1].isdigit()} | (terms & _telling())
    is_alike = (lookup.shares(terms) >= _MOST) & (lookup.counts(exact) == len(exact))
    is_alike &= ~lookup.has_any(_telling() - set(stems(candidate.sentence.text)))
    documents = (topic.sentences[at].document for at in np.flatnonzero(is_alike).tolist())
    return tuple(dict.fromkeys(each.id for each in documents if each is not candidate.sentence.document))


@cache
def _telling() -> frozenset[str]:
    return frozenset(stems(word)[-1] for word in load_rules("support").words[SupportList.TELLING])
