"""The order of reading: a sentence that can open a text; then by time, or by topic and time where there are several."""

import datetime
from collections.abc import Sequence

import numpy as np

from masc_engine.anaphora.faults import leaning_on_context
from masc_engine.corpus.topic import Topic
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.coverage.reader import focus
from masc_engine.selection.parameters import OrderParameters
from masc_engine.selection.pool import Pool
from masc_engine.selection.story.dating import Dating
from masc_engine.selection.vectors import Vectors
from masc_engine.text.arrays import Floats, Ints, highest
from masc_engine.text.dates import Period, Precision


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


def reading_order(
    topic: Topic,
    candidates: Sequence[Candidate],
    parameters: OrderParameters,
    dating: Dating | None = None,
) -> list[int]:
    """Without `dating`, time is that of the documents."""
    if not candidates:
        return []
    pool = Pool.of(topic, [candidates])
    document, position = pool.documents, np.array([each.sentence.position for each in candidates])
    if len(topic.documents) == 1:
        return list(np.argsort(position, kind="stable").tolist())

    events = [dating and dating.event(each) for each in candidates]
    days = _days(candidates, events, document)
    by_time = np.lexsort((position, document, days)).tolist()
    follows = ((document[:, None] == document) & (position[:, None] > position)).any(axis=1)
    fitness = fitness_to_open(pool, parameters) * parameters.later_sentence**follows
    if dating and dating.tells_one_story(candidates):
        # A story opens with its beginning, or with something that is so throughout.
        is_timeless = np.array([not dating.is_bound(each) for each in candidates])
        lateness = (days[:, None] > days).sum(axis=1) * ~is_timeless
        opener = int((fitness * parameters.later_event**lateness).argmax())
        by_time = np.lexsort((position, document, document != document[opener], days)).tolist()
        return _after_antecedents(pool, [opener, *(at for at in by_time if at != opener)])
    opener = int(fitness.argmax())
    vectors = Vectors(topic.index, *pool.tokens[:2], len(pool))
    likeness = np.array([vectors.cosines(vectors[at]) for at in range(len(pool))])
    topics = _topics(likeness + parameters.same_document * (document[:, None] == document), parameters.same_topic)
    order = [opener]
    for each in dict.fromkeys([topics[opener], *topics[by_time]]):
        order += [at for at in by_time if topics[at] == each and at != opener]
    return _after_antecedents(pool, order)


def _days(candidates: Sequence[Candidate], events: Sequence[Period | None], document: Ints) -> Ints:
    """The day of each event. A sentence that tells none goes with the last one before it in its document."""
    days = np.zeros(len(candidates), np.intp)
    reached: dict[int, datetime.date] = {}
    for at in sorted(range(len(candidates)), key=lambda at: candidates[at].sentence.position):
        written, event = candidates[at].sentence.document.date or datetime.date.max, events[at]
        if event and event.precision is Precision.DAY:
            reached[document[at]] = min(event.start, written)
        is_apart = event and (event.precision is Precision.DAY or not event.holds(Period(written)))
        days[at] = (event.start if event and is_apart else reached.get(document[at], written)).toordinal()
    return days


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
