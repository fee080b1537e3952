"""The risk of cuts in the sentences of a batch.

    assessors = risk_assessors(batch)
    assessors[0].of_words(cut.dropped).total   # of one cut in the first sentence
    assessors[0].of_cuts(draft.cuts)           # of several together

A cut's risk is worked out when it is first asked for, and parses nothing. `doubt_parses` sharpens it, at the cost of
one parse for each cut.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from masc_dsl.editing.cuts import Cut
from masc_dsl.trees.word_sets import WordSet
from masc_engine.compression.ranker import Ranker
from masc_engine.compression.risk.features import CutDescriber, Description
from masc_engine.compression.risk.model import RiskModel
from masc_engine.compression.risk.reparsing import parse_alike
from masc_engine.compression.risk.usage import Usage
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import AnalysedSentence, Batch
from masc_engine.runtime.candidates import NO_RISK, Risk


class RiskAssessor:
    """Judges the cuts of one sentence."""

    def __init__(self, sentence: AnalysedSentence, chances: Sequence[float], model: RiskModel | None) -> None:
        self.sentence, self.chances, self._model = sentence, chances, model
        self._risks: dict[WordSet, Risk] = {}
        self._descriptions: dict[WordSet, Description] = {}
        self._parses_alike: dict[WordSet, bool] = {}

    def of_words(self, dropped: WordSet) -> Risk:
        """Of one cut that drops these words."""
        if dropped not in self._risks:
            is_cut = dropped.overlaps(self.sentence.outline.content)
            model = self._model or RiskModel.shipped()
            self._risks[dropped] = model.risk(self.describe(dropped)) if is_cut else NO_RISK
        return self._risks[dropped]

    def of_cuts(self, cuts: Iterable[Cut]) -> Risk:
        """Of these cuts together. The model knows deletions alone, so a cut that writes is its author's to judge."""
        return Risk.together(self.of_words(cut.dropped) for cut in cuts if not cut.writing)

    def describe(self, dropped: WordSet) -> Description:
        """Mending may take a conjunction along, and it is the mended cut that a reader sees."""
        if dropped not in self._descriptions:
            content = self.sentence.outline.content
            self._descriptions[dropped] = self._describer.describe(content - self.left_by(dropped) or dropped & content)
        description = self._descriptions[dropped]
        return description.reparsed(self._parses_alike[dropped]) if self.is_reparsed(dropped) else description

    def left_by(self, dropped: WordSet) -> WordSet:
        return self.sentence.mender.mend(self.sentence.outline.content - dropped).kept

    def is_reparsed(self, dropped: WordSet) -> bool:
        return dropped in self._parses_alike

    def note_reparse(self, dropped: WordSet, is_alike: bool) -> None:
        self._parses_alike[dropped] = is_alike
        self._risks.pop(dropped, None)

    @cached_property
    def _describer(self) -> CutDescriber:
        return CutDescriber(self.sentence.outline, self.chances, Usage.shipped())


def risk_assessors(batch: Batch, ranker: Ranker | None = None, model: RiskModel | None = None) -> list[RiskAssessor]:
    """One for each sentence. The ranker tells which words carry the point."""
    chances = (ranker or Ranker.shipped()).word_chances(batch.outlines)
    return [RiskAssessor(sentence, own, model) for sentence, own in zip(batch, chances, strict=True)]


def doubt_parses(parser: Parser, cuts: Sequence[tuple[RiskAssessor, WordSet]]) -> None:
    """Parses what each cut leaves, so that its assessor knows from now on whether the tree has held."""
    trimmed = [(assessor.sentence.tree, assessor.left_by(dropped)) for assessor, dropped in cuts]
    for (assessor, dropped), is_alike in zip(cuts, parse_alike(parser, trimmed), strict=True):
        assessor.note_reparse(dropped, is_alike)
