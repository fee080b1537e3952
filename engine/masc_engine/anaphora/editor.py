"""The editing of one cluster's candidates, before selection and after it."""

from collections.abc import Sequence
from typing import NamedTuple

from masc_engine.anaphora.clarifying import Clarifier, sources_needed
from masc_engine.anaphora.common_ground import CommonGround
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
        self._common_ground = CommonGround(topic.index)
        self._discourse = Discourse(topic.sentences, batch.patterns, batch.parser)

    def clarified(self, families: Sequence[Sequence[Candidate]]) -> list[list[Candidate]]:
        """There is a family for each sentence of the batch."""
        discourse = self._discourse
        # They are parsed together here, which costs less than one at a time.
        discourse.analysed(each for source in self._sources[:_RESOLVED] for each in sources_needed(discourse, source))
        return [
            Clarifier(source, discourse if rank < _RESOLVED else None, self._common_ground).clarified(family)
            for rank, (source, family) in enumerate(zip(self._sources, families, strict=True))
        ]

    def edited(self, candidates: Sequence[Candidate]) -> list[Edited]:
        """The candidates stand in the order in which they will be read."""
        sources = [self._source_of[each.sentence] for each in candidates]
        common_ground, said, edited = self._common_ground, set[str](), []
        for candidate, unidentified in introduce(candidates, sources, self._discourse, common_ground):
            objection = ""
            if unidentified:
                objection = f"nothing tells the reader who {unidentified[0]} is"
            elif any(term not in said and not common_ground.is_asked(term) for term in candidate.presupposed):
                objection = "it speaks of something that the summary has not brought up"
            said.update(stems(candidate.text))
            edited.append(Edited(candidate, objection))
        return edited
