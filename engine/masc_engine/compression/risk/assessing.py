"""The risk of cuts in the sentences of a batch.

    assessors = risk_assessors(batch)
    assessors[0].of_words(cut.dropped).total   # of one cut in the first sentence
    assessors[0].of_cuts(draft.cuts)           # of several together

A cut's risk is worked out when it is first asked for, and parses nothing.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from masc_dsl.editing.cuts import Cut
from masc_dsl.trees.word_sets import WordSet
from masc_engine.compression.ranker import Ranker
from masc_engine.compression.risk.features import CutDescriber, Description
from masc_engine.compression.risk.model import RiskModel
from masc_engine.compression.risk.usage import Usage
from masc_engine.runtime.batch import AnalysedSentence, Batch
from masc_engine.runtime.candidates import NO_RISK, Risk


class RiskAssessor:
    """Judges the cuts of one sentence."""

    def __init__(self, sentence: AnalysedSentence, chances: Sequence[float], model: RiskModel | None) -> None:
        self._sentence, self.chances, self._model = sentence, chances, model
        self._risks: dict[WordSet, Risk] = {}

    def of_words(self, dropped: WordSet) -> Risk:
        """Of one cut that drops these words."""
        if dropped not in self._risks:
            is_cut = dropped.overlaps(self._sentence.outline.content)
            model = self._model or RiskModel.shipped()
            self._risks[dropped] = model.risk(self.describe(dropped)) if is_cut else NO_RISK
        return self._risks[dropped]

    def of_cuts(self, cuts: Iterable[Cut]) -> Risk:
        """Of these cuts together. The model knows deletions alone, so a cut that writes is its author's to judge."""
        return Risk.together(self.of_words(cut.dropped) for cut in cuts if not cut.writing)

    def describe(self, dropped: WordSet) -> Description:
        """Mending may take a conjunction along, and it is the mended cut that a reader sees."""
        content = self._sentence.outline.content
        return self._describer.describe(
            content - self._sentence.mender.mend(content - dropped).kept or dropped & content
        )

    @cached_property
    def _describer(self) -> CutDescriber:
        return CutDescriber(self._sentence.outline, self.chances, Usage.shipped())


def risk_assessors(batch: Batch, ranker: Ranker | None = None, model: RiskModel | None = None) -> list[RiskAssessor]:
    """One for each sentence. The ranker tells which words carry the point."""
    chances = (ranker or Ranker.shipped()).word_chances(batch.outlines)
    return [RiskAssessor(sentence, own, model) for sentence, own in zip(batch, chances, strict=True)]
