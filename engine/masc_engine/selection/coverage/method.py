"""The stages of the default method."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from masc_dsl.errors import MascError
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.anaphora.editor import Edited, Editor
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.files import read_text
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.choices import Choice
from masc_engine.selection.coverage.choosing import choose
from masc_engine.selection.coverage.concepts import ConceptModel
from masc_engine.selection.coverage.evidence import Evidence
from masc_engine.selection.coverage.ordering import reading_order
from masc_engine.selection.coverage.reader import for_reader
from masc_engine.selection.coverage.reasons import explained
from masc_engine.selection.coverage.scoring import Scoring
from masc_engine.selection.coverage.shortlist import shortlist
from masc_engine.selection.features import FEATURES, Feature
from masc_engine.selection.methods import Method
from masc_engine.selection.pool import Pool
from masc_engine.selection.settings import Settings
from masc_engine.selection.text import Floats
from masc_engine.selection.topic import Topic
from masc_engine.selection.weights import read_weights

SHIPPED = Path(__file__).with_name("data") / "weights.json"

log = logging.getLogger("masc")


@dataclass(slots=True)
class _Notes:
    """What the stages hand on about one topic."""

    evidence: Evidence
    weights: Floats
    editor: Editor


class Coverage(Method):
    default_rules = "prose"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._path = settings.weights or SHIPPED
        self.features = self._weighted_features()
        model = ConceptModel.read(self._path) or ConceptModel.read(SHIPPED)
        assert model
        self.model = model

    @property
    def rule_sets(self) -> Sequence[RuleSet]:
        return [*super().rule_sets, self.references]

    @cached_property
    def weights_text(self) -> str:
        return read_text(self._path)

    def shortlist(self, topic: Topic) -> Sequence[Sentence]:
        return shortlist(topic.text, self.weights(topic)[:, 0])

    def candidates(self, topic: Topic, sentences: Sequence[Sentence], trees: Sequence[Tree]) -> Pool:
        return self.pooled(topic, sentences, trees, self.compressor.candidates(sentences, trees))

    def pooled(
        self,
        topic: Topic,
        sentences: Sequence[Sentence],
        trees: Sequence[Tree],
        families: Sequence[Sequence[Candidate]],
    ) -> Pool:
        notes = self._notes(topic)
        notes.weights = self.model.reweigh(notes.evidence, notes.weights, trees)
        return Pool.of(topic, notes.editor.clarified(sentences, trees, families))

    def select(self, pool: Pool) -> list[Choice]:
        def edit(chosen: Sequence[int]) -> dict[int, Edited]:
            edited = self._edited(pool.topic, [pool.candidates[at] for at in chosen])
            return {chosen[number]: each for number, each in edited.items()}

        scoring = Scoring(pool, self.weights(pool.topic), self.features)
        if scoring.stale.all():
            log.warning("%s: the documents add nothing to those already read", pool.topic.cluster.id)
        return explained(scoring, choose(scoring, edit))

    def arrange(self, pool: Pool, choices: Sequence[Choice]) -> Sequence[Choice]:
        edited = self._edited(pool.topic, [choice.candidate for choice in choices])
        return [replace(choices[at], candidate=each.candidate) for at, each in edited.items()]

    def weights(self, topic: Topic) -> Floats:
        """For each pair of terms, the worth of a first mention, of a second, and so on."""
        return for_reader(topic.text, self._notes(topic).weights)

    def order(self, topic: Topic, candidates: Sequence[Candidate]) -> list[int]:
        return reading_order(topic, candidates)

    def _notes(self, topic: Topic) -> _Notes:
        if self not in topic.notes:
            assert self.rules
            evidence, editor = Evidence(topic.text), Editor(topic.text, self.references, self.rules, self.parser)
            topic.notes[self] = _Notes(evidence, self.model.weigh(evidence), editor)
        notes = topic.notes[self]
        assert isinstance(notes, _Notes)
        return notes

    def _edited(self, topic: Topic, candidates: Sequence[Candidate]) -> dict[int, Edited]:
        """The candidates by their numbers, in the order of reading and with their people introduced."""
        order = self.order(topic, candidates)
        return dict(zip(order, self._notes(topic).editor.edited([candidates[at] for at in order]), strict=True))

    def _weighted_features(self) -> list[Feature]:
        counts = [_count_of(rule.name) for rules in self.rule_sets for rule in rules.rules]
        table = FEATURES | {feature.name: feature for feature in (*counts, *self.settings.features)}
        named = [feature.name for feature in counts]
        weights = read_weights(self._path, "coverage").checked(table, named, quietly=not self.settings.weights).values
        features = [
            replace(each, weight=weight) for each in table.values() if (weight := weights.get(each.name, each.weight))
        ]
        if dynamic := next((each.name for each in features if each.dynamic), None):
            raise MascError(f"the feature {dynamic!r} depends on the order of choosing; use it with --method masc")
        return features


def _count_of(rule: str) -> Feature:
    return Feature(f"{rule}:count", partial(_uses, rule))


def _uses(rule: str, pool: Pool, _: Sequence[int]) -> list[int]:
    return [sum(cut.rule == rule for cut in candidate.cuts) for candidate in pool.candidates]
