"""Selection by coverage of concepts, whatever the source of the candidates. Each stage returns what the next needs."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from masc_dsl.errors import MascError
from masc_dsl.rules.model import RuleSet
from masc_engine.anaphora.editor import Edited, ReferenceEditor
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.files import read_text
from masc_engine.corpus.topic import Topic
from masc_engine.hooks.time import DateTable
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.choices import Choice
from masc_engine.selection.coverage.aspects import Aspect, aspects_of, with_each_aspect
from masc_engine.selection.coverage.choosing import choose
from masc_engine.selection.coverage.concepts import ConceptModel
from masc_engine.selection.coverage.evidence import Evidence
from masc_engine.selection.coverage.reader import for_reader
from masc_engine.selection.coverage.reasons import explained
from masc_engine.selection.coverage.scoring import Scoring
from masc_engine.selection.coverage.shortlist import shortlist
from masc_engine.selection.features import FEATURES, Feature
from masc_engine.selection.methods import with_patterns_of
from masc_engine.selection.ordering import reading_order
from masc_engine.selection.pool import Pool
from masc_engine.selection.settings import Settings
from masc_engine.selection.story.dating import Dating, length_of
from masc_engine.selection.story.later_reports import Verdicts
from masc_engine.selection.story.superseding import brought_up_to_date
from masc_engine.selection.weights import read_weights
from masc_engine.text.arrays import Floats

SHIPPED = Path(__file__).with_name("data") / "weights.json"

Ordering = Callable[[Sequence[Candidate]], list[int]]  # gives their numbers, in the order of reading

log = logging.getLogger("masc")


@dataclass(frozen=True, eq=False)
class ConceptWeights:
    """For each pair of a topic's terms, the worth of a first mention, of a second, and so on."""

    topic: Topic
    evidence: Evidence
    chances: Floats  # that a person's summary has the mention
    for_reader: Floats  # those, as the query and the documents already read change them
    aspects: Sequence[Aspect]


@dataclass(frozen=True, eq=False)
class CoveragePool(Pool):
    weights: Floats  # of the topic's pairs, for this reader
    editor: ReferenceEditor
    order: Ordering
    aspects: Sequence[Aspect]
    dating: Dating
    verdicts: Verdicts | None  # None where the method tells what is out of date by itself, as fusion does

    def edited(self, candidates: Sequence[Candidate]) -> dict[int, Edited]:
        """The candidates by their numbers, in the order of reading and with their people introduced."""
        order = self.order(candidates)
        edited = self.dating.around(self.editor.edited, [candidates[at] for at in order])
        return dict(zip(order, edited, strict=True))

    def dated(self, edited: Sequence[Candidate], words: int) -> list[Candidate]:
        """They stand in the order of reading, and may grow to so many words."""
        return self.dating.dated(edited, words) if self.verdicts else list(edited)


class CoverageSelector:
    def __init__(self, settings: Settings, rule_sets: Sequence[RuleSet]) -> None:
        self.parameters = settings.parameters
        self._path = settings.weights or SHIPPED
        self.date_rules = with_patterns_of(rule_sets[0] if settings.rules else None, "dates")
        self.features = _weighted_features(self._path, settings, [*rule_sets, self.date_rules])
        model = ConceptModel.read(self._path) or ConceptModel.read(SHIPPED)
        assert model
        self.model = model

    @cached_property
    def weights_text(self) -> str:
        return read_text(self._path)

    def weigh(self, topic: Topic) -> ConceptWeights:
        """As far as can be told without a parse."""
        evidence = Evidence(topic.index)
        chances = self.model.weigh(evidence)
        weights = for_reader(topic.index, chances, self.parameters.reader)
        return ConceptWeights(topic, evidence, chances, weights, aspects_of(topic, self.parameters.aspects))

    def shortlist(self, concepts: ConceptWeights) -> list[Sentence]:
        topic, weights = concepts.topic, concepts.for_reader[:, 0]
        richest = shortlist(topic.index, weights, self.parameters.shortlist)
        return with_each_aspect(richest, topic, weights, concepts.aspects, self.parameters.aspects)

    def pool(
        self,
        concepts: ConceptWeights,
        batch: Batch,
        families: Sequence[Sequence[Candidate]],
        verdicts: Verdicts | None = None,
    ) -> CoveragePool:
        """There is a family for each sentence of the batch, and the most promising sentences stand first."""
        topic = concepts.topic
        chances = self.model.reweigh(concepts.evidence, concepts.chances, [each.tree for each in batch])
        editor = ReferenceEditor(topic, batch)
        dating = Dating(topic, batch, self.date_rules, self.parameters.story)
        families = [dating.resolved(family) for family in editor.clarified(families)]
        if verdicts:
            wordings = dict(self.date_rules.pairs[DateTable.WORDING])
            families = brought_up_to_date(list(batch), families, verdicts, dating, wordings)
        pool = Pool.of(topic, families)
        weights = for_reader(topic.index, chances, self.parameters.reader)
        order = partial(reading_order, topic, parameters=self.parameters.order, dating=dating, weights=weights)
        return CoveragePool(
            topic, pool.candidates, pool.families, weights, editor, order, concepts.aspects, dating, verdicts
        )

    def select(self, pool: CoveragePool) -> list[Choice]:
        def edit(chosen: Sequence[int]) -> dict[int, Edited]:
            edited = pool.edited([pool.candidates[at] for at in chosen])
            return {chosen[number]: each for number, each in edited.items()}

        def dates_wanted(edited: Sequence[Candidate]) -> int:
            own = length_of(edited)
            return length_of(pool.dated(edited, own + round(self.parameters.story.dates * pool.topic.words))) - own

        outcomes = pool.verdicts.outcomes if pool.verdicts else ()
        scoring = Scoring(pool, pool.weights, self.features, self.parameters, pool.aspects, outcomes, pool.dating)
        if scoring.stale.all():
            log.warning("%s: the documents add nothing to those already read", pool.topic.cluster.id)
        return explained(scoring, choose(scoring, edit, dates_wanted))

    def arrange(self, pool: CoveragePool, choices: Sequence[Choice]) -> list[Choice]:
        edited = pool.edited([choice.candidate for choice in choices])
        dated = pool.dated([each.candidate for each in edited.values()], pool.topic.words)
        return [
            replace(choices[at], candidate=each, event=pool.dating.event(each))
            for at, each in zip(edited, dated, strict=True)
        ]


def _weighted_features(path: Path, settings: Settings, rule_sets: Sequence[RuleSet]) -> list[Feature]:
    counts = [Feature(f"{rule.name}:count", partial(_uses, rule.name)) for rules in rule_sets for rule in rules.rules]
    table = FEATURES | {feature.name: feature for feature in (*counts, *settings.features)}
    named = [feature.name for feature in counts]
    weights = read_weights(path, "coverage").checked(table, named, quietly=not settings.weights).values
    features = [
        replace(each, weight=weight) for each in table.values() if (weight := weights.get(each.name, each.weight))
    ]
    if dynamic := next((each.name for each in features if each.dynamic), None):
        raise MascError(f"the feature {dynamic!r} depends on the order of choosing; use it with --method masc")
    return features


def _uses(rule: str, pool: Pool, _: Sequence[int]) -> list[int]:
    return [sum(cut.rule == rule for cut in candidate.cuts) for candidate in pool.candidates]
