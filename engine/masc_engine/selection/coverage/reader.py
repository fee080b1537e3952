"""What this reader wants: an answer to the query, and what is new since the documents already read."""

import numpy as np

from masc_engine.selection.text import Floats, Text, highest, total

_READ = 0.5  # what is left of the weight of a concept that the reader has met as often as it occurs now
_NEWS = 1.25  # in an update, for a concept that is in a document's first sentence
_BROAD, _NARROW = 0.4, 0.2  # the share of the sentences that have a word of the query
_MANY, _MOST = 8, 0.7  # among so many documents, a word that this share of them have is their subject
_ASIDE = 0.1  # what a narrow query leaves of the weight of a concept that has nothing to do with it
_NEIGHBOUR = 0.3  # of a sentence's relevance, which passes to the next


def for_reader(text: Text, weights: Floats) -> Floats:
    return weights * (_novelty(text) * _relevance(text))[:, None]


def focus(text: Text) -> float:
    """From 0, for a query that is about all of the cluster, as those in training are, to 1 for a narrow one."""
    asked = text.among(text.topic.query)
    if not asked.any() or asked[text.topicality.argmax()]:
        return 0.0
    documents = len(text.topic.documents)
    if documents >= _MANY and text.spread[text.among(text.topic.title)].max(initial=0) >= _MOST * documents:
        return 0.0
    matching = total(text.sentence, asked[text.term], len(text.sizes)) > 0
    return float(np.interp(matching.mean(), (_NARROW, _BROAD), (1, 0)))


def _novelty(text: Text) -> Floats:
    """A concept loses weight as far as the documents already read had it, unless it is the query's own."""
    topic = text.topic
    if not topic.already_read:
        return np.ones(text.pairs)
    before = text.counts_in(sentence.text for sentence in topic.already_read)[1] / len(topic.already_read)
    now = np.bincount(text.pair, minlength=text.pairs) / len(topic.sentences)
    telling = text.is_content & ~text.among(topic.query)
    stale = (before / now).clip(max=1) * (telling[text.left] | telling[text.right])
    leads = total(text.pair, text.position[text.sentence[text.pair_at]] == 0, text.pairs) > 0
    novelty: Floats = (1 - (1 - _READ) * stale) * np.where(leads, _NEWS, 1)
    return novelty


def _relevance(text: Text) -> Floats:
    if not (narrowness := focus(text)):
        return np.ones(text.pairs)
    asked = text.among(text.topic.query) * text.rarity
    of_sentences = total(text.sentence, asked[text.term], len(text.sizes))
    of_sentences = np.sqrt(of_sentences / of_sentences.max())
    of_sentences = np.maximum(of_sentences, _NEIGHBOUR * np.roll(of_sentences, 1) * (text.position > 0))
    uses = of_sentences[text.sentence[text.pair_at]]
    mean = total(text.pair, uses, text.pairs) / total(text.pair, None, text.pairs)
    relevance = np.sqrt(mean * highest(text.pair, uses, text.pairs))
    left: Floats = 1 - narrowness * (1 - _ASIDE) * (1 - relevance)
    return left
