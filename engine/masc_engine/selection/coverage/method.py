"""The default method: trim a shortlist of sentences, and cover the concepts that a person's summary would hold."""

from collections.abc import Sequence

from masc_engine.corpus.topic import Topic
from masc_engine.selection.choices import Choice
from masc_engine.selection.coverage.selector import CoveragePool, CoverageSelector
from masc_engine.selection.methods import RuleMethod
from masc_engine.selection.settings import Settings


class Coverage(RuleMethod[CoveragePool]):
    default_rules = "prose"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.selector = CoverageSelector(settings, self.rule_sets)

    @property
    def weights_text(self) -> str:
        return self.selector.weights_text

    def pool(self, topic: Topic) -> CoveragePool:
        concepts = self.selector.weigh(topic)
        batch = self.analyse(self.selector.shortlist(concepts))
        return self.selector.pool(concepts, batch, self.compressor.candidates(batch))

    def select(self, pool: CoveragePool) -> list[Choice]:
        return self.selector.select(pool)

    def arrange(self, pool: CoveragePool, choices: Sequence[Choice]) -> Sequence[Choice]:
        return self.selector.arrange(pool, choices)
