"""The one table of the features of candidates. A method's weights say which of them it uses."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from masc_engine.runtime.candidates import Candidate
from masc_engine.selection import measures, redundancy
from masc_engine.selection.pool import Pool


@dataclass(frozen=True, slots=True)
class Feature:
    """`measure` gives a value for each candidate of a pool, given the indexes of those chosen so far."""

    name: str
    measure: Callable[[Pool, Sequence[int]], ArrayLike]
    dynamic: bool = False  # whether the value depends on what has been chosen
    weight: float = 0.0  # where the method's weights do not name the feature

    @classmethod
    def of(cls, name: str, measure: Callable[[Candidate], float], weight: float = 0.0) -> "Feature":
        """A feature that looks at one candidate alone."""
        return cls(name, lambda pool, _: [measure(candidate) for candidate in pool.candidates], weight=weight)


def measure(features: Sequence[Feature], pool: Pool, chosen: Sequence[int] = ()) -> NDArray[np.float64]:
    """A row for each candidate and a column for each feature."""
    columns = np.array([feature.measure(pool, chosen) for feature in features], np.float64)
    return columns.reshape(len(features), len(pool)).T


FEATURES = {
    feature.name: feature
    for feature in (
        Feature.of("position", lambda candidate: math.log1p(candidate.sentence.position)),
        Feature("length", lambda pool, _: pool.lengths),
        Feature.of("compression", lambda candidate: candidate.score),
        Feature.of("first-sentence", lambda candidate: candidate.sentence.position == 0),
        Feature.of("cuts", lambda candidate: len(candidate.cuts)),
        Feature.of("risk", lambda candidate: candidate.risk.total),
        Feature.of("blemishes", lambda candidate: len(candidate.faults_of("blemish"))),
        Feature("relevance", measures.relevance),
        Feature("narrow-relevance", measures.narrow_relevance),
        Feature("centrality", measures.centrality),
        Feature("document-relevance", measures.document_relevance),
        Feature("document-on-query", measures.document_on_query),
        Feature("document-centrality", measures.document_centrality),
        Feature("lone-names", measures.lone_names),
        Feature("already-read", measures.already_read),
        Feature("language-model", redundancy.language_model),
        Feature("from-document", measures.from_document, dynamic=True),
        Feature("redundancy", redundancy.redundancy, dynamic=True),
        Feature("redundancy-per-word", redundancy.redundancy_per_word, dynamic=True),
        Feature("redundancy-share", redundancy.redundancy_share, dynamic=True),
        Feature("summary-model", redundancy.summary_model, dynamic=True),
        Feature("same-fact", measures.same_fact, dynamic=True),
        Feature("new-central-words", measures.new_central_words, dynamic=True),
        Feature("new-central-pairs", measures.new_central_pairs, dynamic=True),
        Feature("new-relevant-pairs", measures.new_relevant_pairs, dynamic=True),
        Feature("new-common-pairs", measures.new_common_pairs, dynamic=True),
    )
}
