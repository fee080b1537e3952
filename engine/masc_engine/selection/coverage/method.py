"""The default method: trim a shortlist of sentences, and cover the concepts that a person's summary would hold."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from masc_dsl.rules.model import RuleSet
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.labels import without_label
from masc_engine.corpus.topic import Topic
from masc_engine.selection.choices import Choice
from masc_engine.selection.coverage.selector import CoveragePool, CoverageSelector
from masc_engine.selection.methods import RuleMethod
from masc_engine.selection.settings import Settings
from masc_engine.selection.story.later_reports import LaterReports, Verdicts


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
        return next(self.pools([topic]))

    def pools(self, topics: Sequence[Topic]) -> Iterator[CoveragePool]:
        """The shortlists make one batch, since a rule costs little more for them all than for one."""
        concepts = list(map(self.selector.weigh, topics))
        shortlists = list(map(self.selector.shortlist, concepts))
        batch = self.analyse(list(chain(*shortlists)))
        verdicts = list(map(self._later_reports.verdicts, topics, batch.parts(map(len, shortlists))))
        if (extended := list(map(_with_outcomes, topics, shortlists, verdicts))) != shortlists:
            batch = self.analyse(list(chain(*extended)), earlier=batch)
        families = iter(self.compressor.candidates(batch))
        for weights, part, judged in zip(concepts, batch.parts(map(len, extended)), verdicts, strict=True):
            yield self.selector.pool(weights, part, list(islice(families, len(part))), judged)

    def select(self, pool: CoveragePool) -> list[Choice]:
        return self.selector.select(pool)

    def arrange(self, pool: CoveragePool, choices: Sequence[Choice]) -> Sequence[Choice]:
        return self.selector.arrange(pool, choices)


def _with_outcomes(topic: Topic, shortlist: list[Sentence], verdicts: Verdicts) -> list[Sentence]:
    """The shortlist, and the later sentences that supersede some of it."""
    listed = set(map(topic.place, shortlist))
    return [*shortlist, *(without_label(each) for each in verdicts.outcomes if topic.place(each) not in listed)]
