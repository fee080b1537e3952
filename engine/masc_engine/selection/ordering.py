"""The order of reading: a sentence that can open a text; then by time, or by topic and time where there are several."""

from collections.abc import Sequence

import numpy as np

from masc_engine.corpus.topic import Topic
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.opening import fitness_to_open
from masc_engine.selection.parameters import OrderParameters
from masc_engine.selection.pool import Pool
from masc_engine.selection.story.dating import Dating
from masc_engine.selection.vectors import Vectors
from masc_engine.text.arrays import Flags, Floats, Ints


def reading_order(
    topic: Topic,
    candidates: Sequence[Candidate],
    parameters: OrderParameters,
    dating: Dating | None = None,
    weights: Floats | None = None,
) -> list[int]:
    """Without `dating`, time is that of the documents, and the sentences go by topic."""
    if not candidates:
        return []
    pool = Pool.of(topic, [candidates])
    document, position = pool.documents, np.array([each.sentence.position for each in candidates])
    if len(topic.documents) == 1:
        return list(np.argsort(position, kind="stable").tolist())

    days = np.array([day.toordinal() for day in dating.days(candidates)]) if dating else document
    is_bound = np.array([not dating or dating.is_bound(each) for each in candidates])
    is_story = bool(dating and dating.tells_one_story(candidates))
    follows = ((document[:, None] == document) & (position[:, None] > position) & (days[:, None] >= days)).any(axis=1)
    fitness = fitness_to_open(pool, parameters.opening, dating, weights) * parameters.follows**follows
    if dating:  # an event opens less well for each that came before it
        earlier = ((days[:, None] > days) & is_bound).sum(axis=1) * is_bound
        fitness *= parameters.later_event ** (np.sqrt(earlier) * max(1, parameters.few / len(pool)) ** 2)
    opener = int(fitness.argmax())
    by_time = [
        at for at in np.lexsort((position, document, document != document[opener], days)).tolist() if at != opener
    ]
    if is_story:
        general = [at for at in by_time if dating and dating.defines(candidates[at])]
        return _after_antecedents(pool, [opener, *general, *(at for at in by_time if at not in general)])
    return _after_antecedents(pool, [opener, *_by_topic(pool, opener, by_time, is_bound, parameters, dating)])


def _by_topic(
    pool: Pool, opener: int, by_time: list[int], is_bound: Flags, parameters: OrderParameters, dating: Dating | None
) -> list[int]:
    """The opener's topic, then each that is most like the last, and at the end those that are only events, by time."""
    document, vectors = pool.documents, Vectors(pool.topic.index, *pool.tokens[:2], len(pool))
    likeness = np.array([vectors.cosines(vectors[at]) for at in range(len(pool))])
    topics = _topics(likeness + parameters.same_document * (document[:, None] == document), parameters.same_topic)
    is_general = [bool(dating and dating.defines(each)) for each in pool.candidates]
    # Sentences of one document stay together, so it takes only one that is timeless to bring them forward.
    is_timeless = ((document[:, None] == document) & ~is_bound).any(axis=1)
    ranked = sorted(by_time, key=lambda at: (not is_general[at], not is_timeless[at]))
    groups = {each: [at for at in ranked if topics[at] == each] for each in dict.fromkeys(topics[by_time].tolist())}
    order = groups.pop(topics[opener], [])
    while general := [each for each, own in groups.items() if not is_bound[own].all()]:
        last = order[-1] if order else opener
        nearest = max(general, key=lambda each: (is_general[groups[each][0]], likeness[last, groups[each]].max()))
        order += groups.pop(nearest)
    return order + [at for own in groups.values() for at in own]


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
