"""The order of reading: a sentence that can open a text; then topic by topic, and by time within a topic."""

from collections.abc import Sequence

import numpy as np

from masc_engine.candidates import Candidate
from masc_engine.references.clarifying import leans_on_context
from masc_engine.selection.pool import Pool
from masc_engine.selection.text import Floats, Ints
from masc_engine.selection.topic import Topic
from masc_engine.selection.vectors import Vectors

_SAME_TOPIC = 0.14  # the mean likeness of two groups of sentences
_SAME_DOCUMENT = 0.15  # what it adds to the likeness of two sentences


def reading_order(topic: Topic, candidates: Sequence[Candidate]) -> list[int]:
    if not candidates:
        return []
    owner, term, _ = Pool.of(topic, [candidates]).tokens
    vectors = Vectors(topic.text, owner, term, len(candidates))
    numbers = {id(document): number for number, document in enumerate(topic.documents)}
    document = np.array([numbers[id(each.sentence.document)] for each in candidates])
    position = np.array([each.sentence.position for each in candidates])
    by_time = np.lexsort((position, document))
    likeness = np.array([vectors.cosines(vectors[at]) for at in range(len(candidates))])

    leaning = np.array([leans_on_context(each) for each in candidates])
    follows = ((document[:, None] == document) & (position[:, None] > position) & ~leaning).any(axis=1)
    fitness = vectors.cosines(vectors.centroid()) + 0.2 * (position == 0) - 0.2 * document / len(numbers)
    opener = int((fitness - 2 * leaning - follows).argmax())

    topics = _topics(likeness + _SAME_DOCUMENT * (document[:, None] == document))
    order = [opener]
    for each in dict.fromkeys([topics[opener], *topics[by_time]]):
        order += [at for at in by_time.tolist() if topics[at] == each and at != opener]
    return order


def _topics(likeness: Floats) -> Ints:
    """A number for each sentence's group, by average-link clustering; scipy's takes a second to import."""
    groups, sizes = np.arange(len(likeness)), np.ones(len(likeness))
    np.fill_diagonal(likeness, -np.inf)
    while likeness.max() >= _SAME_TOPIC:
        one, other = np.unravel_index(likeness.argmax(), likeness.shape)
        likeness[one] = likeness[:, one] = np.average(likeness[[one, other]], axis=0, weights=sizes[[one, other]])
        likeness[other] = likeness[:, other] = -np.inf
        sizes[one] += sizes[other]
        groups[groups == other] = one
    return groups
