"""What this reader wants: an answer to the query, and what is new since the documents already read."""

import numpy as np

from masc_engine.corpus.topic import TermIndex
from masc_engine.selection.parameters import ReaderParameters
from masc_engine.text.arrays import Floats, highest, total

_BROAD, _NARROW = 0.4, 0.2  # the share of the sentences that have a word of the query
_MANY, _MOST = 8, 0.7  # among so many documents, a word that this share of them have is their subject


def for_reader(index: TermIndex, weights: Floats, parameters: ReaderParameters) -> Floats:
    return weights * (_novelty(index, parameters) * _relevance(index, parameters))[:, None]


def focus(index: TermIndex) -> float:
    """From 0, for a query that is about all of the cluster, as those in training are, to 1 for a narrow one."""
    asked = index.among(index.topic.query)
    if not asked.any() or asked[index.topicality.argmax()]:
        return 0.0
    documents = len(index.topic.documents)
    if documents >= _MANY and index.spread[index.among(index.topic.title)].max(initial=0) >= _MOST * documents:
        return 0.0
    matching = total(index.sentence, asked[index.term], len(index.sizes)) > 0
    return float(np.interp(matching.mean(), (_NARROW, _BROAD), (1, 0)))


def _novelty(index: TermIndex, parameters: ReaderParameters) -> Floats:
    """A concept loses weight as far as the documents already read had it, unless it is the query's own."""
    topic = index.topic
    if not topic.already_read:
        return np.ones(index.pairs)
    before = index.counts_in(sentence.text for sentence in topic.already_read)[1] / len(topic.already_read)
    now = np.bincount(index.pair, minlength=index.pairs) / len(topic.sentences)
    informative = index.is_content & ~index.among(topic.query)
    stale = (before / now).clip(max=1) * (informative[index.left] | informative[index.right])
    leads = total(index.pair, index.position[index.sentence[index.pair_at]] == 0, index.pairs) > 0
    novelty: Floats = (1 - (1 - parameters.already_read) * stale) * np.where(leads, parameters.news, 1)
    return novelty


def _relevance(index: TermIndex, parameters: ReaderParameters) -> Floats:
    if not (narrowness := focus(index)):
        return np.ones(index.pairs)
    asked = index.among(index.topic.query) * index.rarity
    of_sentences = total(index.sentence, asked[index.term], len(index.sizes))
    of_sentences = np.sqrt(of_sentences / of_sentences.max())
    of_sentences = np.maximum(of_sentences, parameters.neighbour * np.roll(of_sentences, 1) * (index.position > 0))
    uses = of_sentences[index.sentence[index.pair_at]]
    mean = total(index.pair, uses, index.pairs) / total(index.pair, None, index.pairs)
    relevance = np.sqrt(mean * highest(index.pair, uses, index.pairs))
    left: Floats = 1 - narrowness * (1 - parameters.off_query) * (1 - relevance)
    return left
