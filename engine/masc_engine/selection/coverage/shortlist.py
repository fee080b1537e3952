"""The sentences that are worth parsing: parsing costs more than all the rest."""

import numpy as np

from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.labels import without_label
from masc_engine.corpus.topic import TermIndex
from masc_engine.selection.parameters import ShortlistParameters
from masc_engine.text.arrays import Flags, Floats, firsts, total
from masc_engine.text.terms import WORD_CLASSES


def shortlist(index: TermIndex, weights: Floats, parameters: ShortlistParameters) -> list[Sentence]:
    """Best first. Each is the richest in concepts that those before it have not worn out.

    They come without their labels and speakers, which `ReferenceEditor` puts back.
    """
    sentences = index.topic.sentences
    lengths = np.array([sentence.text.count(" ") + 1 for sentence in sentences])
    sentence = index.sentence[index.pair_at]
    once = firsts(index.pair, sentence)
    sentence, pair = sentence[once], index.pair[once]
    scale = _promise(index) / (lengths + parameters.overhead) * np.minimum(1, index.topic.words / lengths)

    room = parameters.words + parameters.words_per_word * index.topic.words
    costs = lengths.clip(max=parameters.usual_length)
    distinct = np.array(sorted({each.text: at for at, each in reversed(list(enumerate(sentences)))}.values()))
    ranked = distinct[np.argsort(-(total(sentence, weights[pair], len(sentences)) * scale)[distinct], kind="stable")]
    considered = np.sort(ranked[np.cumsum(costs[ranked]) <= parameters.considered * room])
    inside = np.isin(sentence, considered)
    sentence, pair = considered.searchsorted(sentence[inside]), pair[inside]

    left, scale, listed = weights.copy(), scale[considered], list[int]()
    while room > 0 and len(listed) < len(considered):
        scores = total(sentence, left[pair], len(considered)) * scale
        scores[listed] = -1
        listed.append(best := int(scores.argmax()))
        left[pair[sentence == best]] *= parameters.decay
        room -= costs[considered[best]]
    return [without_label(sentences[considered[at]]) for at in listed]


def _promise(index: TermIndex) -> Floats:
    """How likely each sentence is to stand alone, as far as can be told without a parse."""
    sentences = index.topic.sentences

    def holds(of_tokens: Flags) -> Flags:
        return total(index.sentence, of_tokens, len(sentences)) > 0

    opening = np.diff(index.sentence, prepend=-1) > 0
    is_anonymous = np.array([len(index.topic.documents) > 1 and not each.context.speaker for each in sentences])
    doubts = (
        (0.3, np.array([sentence.quoted or sentence.text.endswith("?") for sentence in sentences])),
        (0.5, holds(opening & index.quoted)),
        (0.6, is_anonymous & holds(index.among(WORD_CLASSES["speaker"])[index.term])),
        (0.75, holds(opening & index.among(WORD_CLASSES["pronoun"])[index.term])),
    )
    promise: Floats = np.prod([np.where(found, factor, 1.0) for factor, found in doubts], axis=0)
    return promise
