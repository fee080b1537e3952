"""What a summary should touch on besides its concepts: each part of the query, and each section of a manual."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from masc_dsl.rules.loading import load_rules
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.labels import without_label
from masc_engine.corpus.topic import Topic
from masc_engine.hooks.time import QueryList
from masc_engine.selection.parameters import AspectParameters
from masc_engine.selection.story.lookup import SentenceLookup
from masc_engine.text.arrays import Flags, Floats, total
from masc_engine.text.terms import content, stems


class Aspect(NamedTuple):
    sentences: Flags  # those of the topic that touch on it
    worth: float  # of touching on it once, in words of usual worth
    terms: frozenset[str] = frozenset()  # a candidate must keep one of these, if there are any


def aspects_of(topic: Topic, parameters: AspectParameters) -> list[Aspect]:
    return [*_query_parts(topic, parameters), *_sections(topic, parameters)]


def with_each_aspect(
    shortlist: Sequence[Sentence],
    topic: Topic,
    weights: Floats,
    aspects: Sequence[Aspect],
    parameters: AspectParameters,
) -> list[Sentence]:
    """The shortlist, and after it the richest sentences for each aspect of which it has too few."""
    index, listed = topic.index, np.zeros(len(topic.sentences), np.bool_)
    listed[[topic.place(each) for each in shortlist]] = True
    worths = total(index.sentence[index.pair_at], weights[index.pair], len(listed)) / (
        index.sizes + parameters.overhead
    )
    more = []
    for aspect in sorted(aspects, key=lambda each: -each.worth)[: topic.words // parameters.words_each]:
        unlisted = np.flatnonzero(aspect.sentences & ~listed)
        lacking = max(0, parameters.shortlisted - np.count_nonzero(aspect.sentences & listed))
        best = unlisted[np.argsort(-worths[unlisted], kind="stable")[:lacking]]
        listed[best] = True
        more += [topic.sentences[at] for at in best.tolist()]
    return [*shortlist, *map(without_label, more)]


def _query_parts(topic: Topic, parameters: AspectParameters) -> Iterator[Aspect]:
    """A part is known by the words that it alone has, and that the documents have too."""
    if not (query := topic.cluster.query) or not topic.query:
        return
    subject = topic.title if query.narrative else frozenset()
    parts = [
        {term for term in content(stems(text)) if term in topic.index.terms} - subject - _request_terms()
        for text in _divider().split(query.narrative or query.title)
    ]
    distinct = [own for part in parts if (own := part.difference(*(other for other in parts if other != part)))]
    if len(distinct) < parameters.fewest:
        return
    lookup = SentenceLookup(topic)
    worth = min(parameters.most, parameters.query * topic.words / len(distinct))
    if query.narrative and len(topic.documents) >= parameters.many:
        worth = min(worth, parameters.narrative)
    for terms in dict.fromkeys(map(frozenset, distinct)):
        shares = lookup.shares(terms)
        if shares.any():
            yield Aspect(shares >= parameters.answer * shares.max(), worth, terms)


def _sections(topic: Topic, parameters: AspectParameters) -> Iterator[Aspect]:
    """Of a lone document. A list counts as a section too, and a longer section for more."""
    if len(topic.documents) > 1:
        return
    headings = np.array([each.context.heading or "" for each in topic.sentences], object)
    lead_ins = np.array([each.context.lead_in or "" for each in topic.sentences], object)
    sections = [headings == heading for heading in dict.fromkeys(headings.tolist())]
    lists = [lead_ins == lead_in for lead_in in dict.fromkeys(lead_ins.tolist()) if lead_in]
    if len(sections) < parameters.fewest or topic.query:
        return
    sizes = np.sqrt([topic.index.sizes[each].sum() for each in sections])
    for section, size in zip(sections, (sizes / sizes.mean()).tolist(), strict=True):
        yield Aspect(section, parameters.section * size)
    yield from (Aspect(each, parameters.list) for each in lists)


@cache
def _divider() -> re.Pattern[str]:
    words = "|".join(map(re.escape, sorted(load_rules("queries").words[QueryList.DIVIDING])))
    return re.compile(rf"[?;:]|[.,](?!\S)|\b(?:{words})\b", re.IGNORECASE)


@cache
def _request_terms() -> frozenset[str]:
    return frozenset(stems(" ".join(load_rules("queries").words[QueryList.REQUEST])))
