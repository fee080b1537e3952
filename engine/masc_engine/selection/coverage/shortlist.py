"""The sentences that are worth parsing: parsing costs more than all the rest."""

import numpy as np

from masc_engine.corpus.documents import Sentence
from masc_engine.selection.text import Flags, Floats, Text, firsts, total
from masc_engine.text.terms import WORD_CLASSES

_WORDS, _WORDS_PER_WORD = 600, 6  # the size of the shortlist, and what each word of the limit adds to it
_USUAL_LENGTH = 40  # a longer sentence may be trimmed to this
_OVERHEAD = 6  # words; it keeps scraps from looking rich
_DECAY = 0.8  # of a concept's weight, each time that a shortlisted sentence has it
_CONSIDERED = 4  # times the shortlist's size


def shortlist(text: Text, weights: Floats) -> list[Sentence]:
    """Best first. Each is the richest in concepts that those before it have not worn out."""
    sentences = text.topic.sentences
    lengths = np.array([sentence.text.count(" ") + 1 for sentence in sentences])
    sentence = text.sentence[text.pair_at]
    once = firsts(text.pair, sentence)
    sentence, pair = sentence[once], text.pair[once]
    scale = _promise(text) / (lengths + _OVERHEAD) * np.minimum(1, text.topic.words / lengths)

    room = _WORDS + _WORDS_PER_WORD * text.topic.words
    costs = lengths.clip(max=_USUAL_LENGTH)
    distinct = np.array(sorted({each.text: at for at, each in reversed(list(enumerate(sentences)))}.values()))
    ranked = distinct[np.argsort(-(total(sentence, weights[pair], len(sentences)) * scale)[distinct], kind="stable")]
    considered = np.sort(ranked[np.cumsum(costs[ranked]) <= _CONSIDERED * room])
    inside = np.isin(sentence, considered)
    sentence, pair = considered.searchsorted(sentence[inside]), pair[inside]

    left, scale, listed = weights.copy(), scale[considered], list[int]()
    while room > 0 and len(listed) < len(considered):
        scores = total(sentence, left[pair], len(considered)) * scale
        scores[listed] = -1
        listed.append(best := int(scores.argmax()))
        left[pair[sentence == best]] *= _DECAY
        room -= costs[considered[best]]
    return [sentences[considered[at]] for at in listed]


def _promise(text: Text) -> Floats:
    """How likely each sentence is to stand alone, as far as can be told without a parse."""
    sentences = text.topic.sentences

    def holds(of_tokens: Flags) -> Flags:
        return total(text.sentence, of_tokens, len(sentences)) > 0

    opening = np.diff(text.sentence, prepend=-1) > 0
    doubts = (
        (0.3, np.array([sentence.quoted or sentence.text.endswith("?") for sentence in sentences])),
        (0.5, holds(opening & text.quoted)),
        (0.6, holds(text.among(WORD_CLASSES["speaker"])[text.term])),
        (0.75, holds(opening & text.among(WORD_CLASSES["pronoun"])[text.term])),
    )
    promise: Floats = np.prod([np.where(found, factor, 1.0) for factor, found in doubts], axis=0)
    return promise
