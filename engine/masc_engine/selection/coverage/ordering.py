"""The order of reading: a sentence that can open a text; then topic by topic, and by time within a topic."""

from collections.abc import Sequence

import numpy as np

from masc_engine.anaphora.clarifying import leaning_on_context, marks_of
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.coverage.reader import focus
from masc_engine.selection.pool import Pool
from masc_engine.selection.text import Floats, Ints, highest
from masc_engine.selection.topic import Topic
from masc_engine.selection.vectors import Vectors

_SAME_TOPIC = 0.14  # the mean likeness of two groups of sentences
_SAME_DOCUMENT = 0.15  # what it adds to the likeness of two sentences
_SUBJECT_WORDS, _SUBJECT = 4, 0.5  # a sentence gains so much if the cluster's subject is among its first words
_FOCUS = 10  # how much more the words of a narrow query count
_LATER_SENTENCE, _LATEST_DOCUMENT, _LEANING = 0.75, 0.8, 0.4  # what each leaves of a sentence's fitness to open


def fitness_to_open(pool: Pool) -> Floats:
    """How well each candidate tells what the whole cluster is about, to one who has read nothing yet."""
    text, (owner, term, _) = pool.topic.text, pool.tokens
    gist = text.topicality * (1 + (1 + _FOCUS * focus(text)) * text.among(pool.topic.query))
    likeness = Vectors(text, owner, term, len(pool)).cosines(gist)
    later = np.array([each.sentence.position > 0 for each in pool.candidates])
    leaning = np.array(list(map(leaning_on_context, pool.candidates)))
    lateness = pool.documents / len(pool.topic.documents)
    fitness: Floats = likeness * _LATER_SENTENCE**later * _LATEST_DOCUMENT**lateness * _LEANING**leaning
    early = np.arange(len(owner)) - owner.searchsorted(owner) < _SUBJECT_WORDS
    subject = highest(owner[early], np.append(gist / (gist.max(initial=0) or 1), 0)[term[early]], len(pool))
    rated: Floats = fitness * (1 + _SUBJECT * subject) * np.sqrt(pool.lengths.clip(max=20))
    return rated


def reading_order(topic: Topic, candidates: Sequence[Candidate]) -> list[int]:
    if not candidates:
        return []
    pool = Pool.of(topic, [candidates])
    document, position = pool.documents, np.array([each.sentence.position for each in candidates])
    by_time = np.lexsort((position, document)).tolist()
    if len(topic.documents) == 1:
        return list(by_time)

    follows = ((document[:, None] == document) & (position[:, None] > position)).any(axis=1)
    opener = int((fitness_to_open(pool) * _LATER_SENTENCE**follows).argmax())
    vectors = Vectors(topic.text, *pool.tokens[:2], len(pool))
    likeness = np.array([vectors.cosines(vectors[at]) for at in range(len(pool))])
    topics = _topics(likeness + _SAME_DOCUMENT * (document[:, None] == document))
    order = [opener]
    for each in dict.fromkeys([topics[opener], *topics[by_time]]):
        order += [at for at in by_time if topics[at] == each and at != opener]
    return _after_antecedents(pool, order)


def _after_antecedents(pool: Pool, order: list[int]) -> list[int]:
    """A sentence about "the crash" waits for one that has brought a crash up."""
    placed, said = list[int](), set(pool.topic.title)
    while order:
        ready = next((at for at in order if said.issuperset(marks_of(pool.candidates[at], "known"))), order[0])
        order.remove(ready)
        placed.append(ready)
        said.update(pool.stems[ready])
    return placed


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
