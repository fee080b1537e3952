"""The default method: trim a shortlist of sentences, and cover the concepts that a person's summary would hold."""

from collections.abc import Sequence

from masc_dsl.rules.model import RuleSet
from masc_engine.corpus.labels import without_label
from masc_engine.corpus.topic import Topic
from masc_engine.selection.choices import Choice
from masc_engine.selection.coverage.selector import CoveragePool, CoverageSelector
from masc_engine.selection.methods import RuleMethod
from masc_engine.selection.settings import Settings
from masc_engine.selection.story.later_reports import LaterReports


class Coverage(RuleMethod[CoveragePool]):
    default_rules = "prose"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.selector = CoverageSelector(settings, super().rule_sets)
        self._later_reports = LaterReports(self.anaphora_rules, self.analyse, settings.parameters.story)

    @property
    def rule_sets(self) -> Sequence[RuleSet]:
        return *super().rule_sets, self.selector.date_rules

    @property
    def weights_text(self) -> str:
        return self.selector.weights_text

    def pool(self, topic: Topic) -> CoveragePool:
        concepts = self.selector.weigh(topic)
        shortlist = self.selector.shortlist(concepts)
        batch = self.analyse(shortlist)
        verdicts = self._later_reports.verdicts(topic, batch)
        listed = set(map(topic.place, shortlist))
        if later := [each for each in verdicts.outcomes if topic.place(each) not in listed]:
            batch = self.analyse([*shortlist, *map(without_label, later)])
        return self.selector.pool(concepts, batch, self.compressor.candidates(batch), verdicts)

    def select(self, pool: CoveragePool) -> list[Choice]:
        return self.selector.select(pool)

    def arrange(self, pool: CoveragePool, choices: Sequence[Choice]) -> Sequence[Choice]:
        return self.selector.arrange(pool, choices)
