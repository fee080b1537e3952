"""The order of reading: a sentence that can open a text; then topic by topic, and by time within a topic."""

from collections.abc import Sequence

import numpy as np

from masc_engine.anaphora.faults import leaning_on_context
from masc_engine.corpus.topic import Topic
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.coverage.reader import focus
from masc_engine.selection.parameters import OrderParameters
from masc_engine.selection.pool import Pool
from masc_engine.selection.vectors import Vectors
from masc_engine.text.arrays import Floats, Ints, highest


def fitness_to_open(pool: Pool, parameters: OrderParameters) -> Floats:
    """How well each candidate tells what the whole cluster is about, to one who has read nothing yet."""
    index, (owner, term, _) = pool.topic.index, pool.tokens
    gist = index.topicality * (1 + (1 + parameters.focus * focus(index)) * index.among(pool.topic.query))
    likeness = Vectors(index, owner, term, len(pool)).cosines(gist)
    later = np.array([each.sentence.position > 0 for each in pool.candidates])
    leaning = np.array(list(map(leaning_on_context, pool.candidates)))
    lateness = pool.documents / len(pool.topic.documents)
    fitness: Floats = (
        likeness * parameters.later_sentence**later * parameters.latest_document**lateness * parameters.leaning**leaning
    )
    early = np.arange(len(owner)) - owner.searchsorted(owner) < parameters.subject_words
    subject = highest(owner[early], np.append(gist / (gist.max(initial=0) or 1), 0)[term[early]], len(pool))
    rated: Floats = fitness * (1 + parameters.subject * subject) * np.sqrt(pool.lengths.clip(max=20))
    return rated


def reading_order(topic: Topic, candidates: Sequence[Candidate], parameters: OrderParameters) -> list[int]:
    if not candidates:
        return []
    pool = Pool.of(topic, [candidates])
    document, position = pool.documents, np.array([each.sentence.position for each in candidates])
    by_time = np.lexsort((position, document)).tolist()
    if len(topic.documents) == 1:
        return list(by_time)

    follows = ((document[:, None] == document) & (position[:, None] > position)).any(axis=1)
    opener = int((fitness_to_open(pool, parameters) * parameters.later_sentence**follows).argmax())
    vectors = Vectors(topic.index, *pool.tokens[:2], len(pool))
    likeness = np.array([vectors.cosines(vectors[at]) for at in range(len(pool))])
    topics = _topics(likeness + parameters.same_document * (document[:, None] == document), parameters.same_topic)
    order = [opener]
    for each in dict.fromkeys([topics[opener], *topics[by_time]]):
        order += [at for at in by_time if topics[at] == each and at != opener]
    return _after_antecedents(pool, order)


def _after_antecedents(pool: Pool, order: list[int]) -> list[int]:
    """A sentence about "the crash" waits for one that has brought a crash up."""
    placed, said = list[int](), set(pool.topic.title)
    while order:
        ready = next((at for at in order if said.issuperset(pool.candidates[at].presupposed)), order[0])
        order.remove(ready)
        placed.append(ready)
        said.update(pool.stems[ready])
    return placed


def _topics(likeness: Floats, threshold: float) -> Ints:
    """A number for each sentence's group, by average-link clustering; scipy's takes a second to import."""
    groups, sizes = np.arange(len(likeness)), np.ones(len(likeness))
    np.fill_diagonal(likeness, -np.inf)
    while likeness.max() >= threshold:
        one, other = np.unravel_index(likeness.argmax(), likeness.shape)
        likeness[one] = likeness[:, one] = np.average(likeness[[one, other]], axis=0, weights=sizes[[one, other]])
        likeness[other] = likeness[:, other] = -np.inf
        sizes[one] += sizes[other]
        groups[groups == other] = one
    return groups
