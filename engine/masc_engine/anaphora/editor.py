"""The editing of one cluster's candidates, before selection and after it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from masc_engine.anaphora.clarifying import Clarifier, sources_needed
from masc_engine.anaphora.conditions import Background, Situation
from masc_engine.anaphora.discourse import Discourse
from masc_engine.anaphora.introductions import introduce
from masc_engine.corpus.topic import Topic
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.candidates import Candidate
from masc_engine.text.terms import stems

_RESOLVED = 40  # sentences; to find antecedents for the less promising ones would cost more parsing than it is worth


class Edited(NamedTuple):
    """A candidate as it would stand in a summary."""

    candidate: Candidate
    objection: str = ""  # what is wrong with it there


class ReferenceEditor:
    def __init__(self, topic: Topic, batch: Batch) -> None:
        """The batch has the sentences that gave candidates, the most promising first."""
        self._sources = list(batch)
        self._source_of = {source.sentence: source for source in self._sources}
        self._background = Background(topic, Discourse(topic.sentences, batch.patterns, batch.parser))
        self._explanations = {rule.name: rule.explanation for rule in batch.patterns.of_kind("pattern")}

    def clarified(self, families: Sequence[Sequence[Candidate]]) -> list[list[Candidate]]:
        """There is a family for each sentence of the batch."""
        background, best = self._background, self._sources[:_RESOLVED]
        # They are parsed together here, which costs less than one at a time.
        background.discourse.analysed(each for source in best for each in sources_needed(background, source))
        clarified = (
            Clarifier(Situation(source, background), rank < _RESOLVED).clarified(family)
            for rank, (source, family) in enumerate(zip(self._sources, families, strict=True))
        )
        return [list(map(self._explained, family)) for family in clarified]

    def _explained(self, candidate: Candidate) -> Candidate:
        if not candidate.faults:
            return candidate
        reasons = self._explanations
        faults = (each._replace(reason=each.reason or reasons.get(each.pattern, "")) for each in candidate.faults)
        return replace(candidate, faults=tuple(faults))

    def edited(self, candidates: Sequence[Candidate]) -> list[Edited]:
        """The candidates stand in the order in which they will be read."""
        sources = [self._source_of[each.sentence] for each in candidates]
        common_ground, said, edited = self._background.common_ground, set[str](), []
        for candidate, unidentified in introduce(candidates, sources, self._background):
            objection = ""
            if unidentified:
                objection = f"nothing tells the reader who {unidentified[0]} is"
            elif any(term not in said and not common_ground.is_asked(term) for term in candidate.presupposed):
                objection = "it speaks of something that the summary has not brought up"
            said.update(stems(candidate.text))
            edited.append(Edited(candidate, objection))
        return edited
