"""How well a candidate tells what the whole cluster is about, to one who has read nothing yet.

The event that began a story is told again in most of its documents, in words that they share, and lies before the first
of them. A side event is told in one, with names that no other has.
"""

import numpy as np

from masc_engine.anaphora.faults import leaning_on_context
from masc_engine.selection.coverage.reader import focus
from masc_engine.selection.measures import lone_names
from masc_engine.selection.parameters import OpeningParameters
from masc_engine.selection.pool import Pool
from masc_engine.selection.story.dating import Dating
from masc_engine.selection.vectors import Vectors
from masc_engine.text.arrays import Floats, highest, total


def fitness_to_open(
    pool: Pool, parameters: OpeningParameters, dating: Dating | None = None, weights: Floats | None = None
) -> Floats:
    """Only the ratios count. `weights` are those of the topic's pairs."""
    topic, index, (owner, term, pair), size = pool.topic, pool.topic.index, pool.tokens, len(pool)
    gist = index.topicality * (1 + (1 + parameters.focus * focus(index)) * index.among(topic.query))
    early = np.arange(len(owner)) - owner.searchsorted(owner) < parameters.subject_words
    subject = highest(owner[early], np.append(gist / (gist.max(initial=0) or 1), 0)[term[early]], size)
    is_content = np.append(index.is_content, False)[term]
    holder, content = owner[is_content], term[is_content]
    spread = total(holder, np.sqrt(index.spread[content] / len(topic.documents)), size) / total(
        holder, None, size
    ).clip(1)
    title = [len(topic.title.intersection(own)) / max(len(topic.title), 1) for own in pool.stems]

    score = parameters.gist * Vectors(index, owner, term, size).cosines(gist) + parameters.subject * subject
    score += parameters.spread * spread + parameters.title * np.array(title)
    score += parameters.length * np.sqrt(pool.lengths.clip(max=parameters.long))
    score += parameters.scrap * (parameters.short - pool.lengths).clip(0) + parameters.lone_name * lone_names(pool)
    score += parameters.later_sentence * np.array([each.sentence.position > 0 for each in pool.candidates])
    score += parameters.later_document * pool.documents / len(topic.documents)
    score += parameters.leaning * np.array(list(map(leaning_on_context, pool.candidates)))
    if weights is not None:
        worths = total(owner[pair >= 0], weights[pair[pair >= 0], 0], size) / pool.lengths
        score += parameters.worth * worths / (worths.mean() or 1)
    if dating:
        score += parameters.definition * subject * np.array(list(map(dating.defines, pool.candidates)))
        score += parameters.event * np.array(list(map(dating.is_bound, pool.candidates)))
        score += parameters.origin * np.array(list(map(dating.is_origin, pool.candidates)))
    fitness: Floats = np.exp(score - score.max())
    return fitness
