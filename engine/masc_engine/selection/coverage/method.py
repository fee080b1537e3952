"""The stages of the default method."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

from masc_dsl import load_rules
from masc_dsl.errors import MascError
from masc_dsl.rules import RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.candidates import Candidate
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.files import read_text
from masc_engine.references.editor import Editor
from masc_engine.rulebook import load_rulebook
from masc_engine.selection.choices import Choice
from masc_engine.selection.coverage.choosing import choose
from masc_engine.selection.coverage.concepts import ConceptModel
from masc_engine.selection.coverage.evidence import Evidence
from masc_engine.selection.coverage.ordering import reading_order
from masc_engine.selection.coverage.reasons import explained
from masc_engine.selection.coverage.scoring import Scoring, for_reader
from masc_engine.selection.coverage.shortlist import shortlist
from masc_engine.selection.features import FEATURES, Feature
from masc_engine.selection.methods import Method
from masc_engine.selection.pool import Pool
from masc_engine.selection.settings import Settings
from masc_engine.selection.text import Floats
from masc_engine.selection.topic import Topic
from masc_engine.selection.weights import read_weights

SHIPPED = Path(__file__).with_name("data") / "weights.json"


@dataclass(frozen=True, slots=True)
class _Notes:
    """What the stages hand on about one topic."""

    weights: Floats
    editor: Editor


_NOTES: WeakKeyDictionary[Topic, _Notes] = WeakKeyDictionary()


class Coverage(Method):
    default_rules = "prose"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._path = settings.weights or SHIPPED
        self.features = _weighted_features(self._path, settings.features)
        model = ConceptModel.read(self._path) or ConceptModel.read(SHIPPED)
        assert model
        self.model = model

    @cached_property
    def references(self) -> RuleSet:
        """The patterns in a user's rule file add to the shipped ones, or replace those of the same name."""
        if not (self.settings.rules and self.rules):
            return load_rules("references")
        return load_rulebook(replace(self.rules, rules=self.rules.of_kind("pattern"), strategies=()), "references")

    @property
    def rule_sets(self) -> Sequence[RuleSet]:
        return [*super().rule_sets, self.references]

    @cached_property
    def weights_text(self) -> str:
        return read_text(self._path)

    def shortlist(self, topic: Topic) -> Sequence[Sentence]:
        evidence = Evidence(topic.text)
        weights = for_reader(topic.text, self.model.weigh(evidence))
        _NOTES[topic] = _Notes(weights, Editor(topic.sentences, evidence.subjects, self.references, self.parser))
        return shortlist(topic.text, weights[:, 0])

    def candidates(self, topic: Topic, sentences: Sequence[Sentence], trees: Sequence[Tree]) -> Pool:
        families = self.compressor.candidates(sentences, trees)
        return Pool.of(topic, _NOTES[topic].editor.clarified(sentences, trees, families))

    def select(self, pool: Pool) -> list[Choice]:
        def edited_lengths(chosen: Sequence[int]) -> list[int]:
            edited = self._edited(pool.topic, [pool.candidates[at] for at in chosen])
            return [edited[at].length for at in range(len(chosen))]

        scoring = self.scoring(pool)
        return explained(scoring, choose(scoring, edited_lengths))

    def scoring(self, pool: Pool) -> Scoring:
        return Scoring(pool, _NOTES[pool.topic].weights, self.features)

    def arrange(self, pool: Pool, choices: Sequence[Choice]) -> Sequence[Choice]:
        edited = self._edited(pool.topic, [choice.candidate for choice in choices])
        if sum(candidate.length for candidate in edited.values()) > pool.topic.words:
            return [choices[at] for at in edited]
        return [replace(choices[at], candidate=candidate) for at, candidate in edited.items()]

    def _edited(self, topic: Topic, candidates: Sequence[Candidate]) -> dict[int, Candidate]:
        """The candidates by their numbers, in the order of reading and with their people introduced."""
        order = reading_order(topic, candidates)
        return dict(zip(order, _NOTES[topic].editor.introduced([candidates[at] for at in order]), strict=True))


def _weighted_features(path: Path, own: Sequence[Feature]) -> list[Feature]:
    table = FEATURES | {feature.name: feature for feature in own}
    weights = read_weights(path, "coverage").checked(table).values
    features = [
        replace(each, weight=weight) for each in table.values() if (weight := weights.get(each.name, each.weight))
    ]
    if dynamic := next((each.name for each in features if each.dynamic), None):
        raise MascError(f"the feature {dynamic!r} depends on the order of choosing; use it with --method masc")
    return features
