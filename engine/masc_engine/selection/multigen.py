"""`summarize --method fusion`: a fused sentence for each of the weightiest themes, in the order of their dates."""

import datetime
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.topic import Topic
from masc_engine.fusion.analysis import FusionRules
from masc_engine.fusion.classifier import Classifier
from masc_engine.fusion.fusing import Fusing
from masc_engine.fusion.planning import PrunedClause, dated, joined
from masc_engine.fusion.source import FusedThemes, FusionSource, ThemeCandidate
from masc_engine.fusion.themes import ThemeFinder
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.candidates import Candidate, Fault
from masc_engine.selection.choices import Choice, FusedChoice
from masc_engine.selection.coverage.selector import ConceptWeights, CoveragePool, CoverageSelector
from masc_engine.selection.methods import RuleMethod
from masc_engine.selection.pool import Pool
from masc_engine.selection.settings import Settings
from masc_engine.text.arrays import total

log = logging.getLogger("masc")

_THEMES, _WORDS_PER_THEME = 20, 8  # that are fused: so many, and one more for each so many words of the limit
_PLENTY = 2  # times the limit, in fused words, beyond which no other sentence is needed
# Coverage takes a flawed candidate only while the summary is too short without it.
_UNFUSED = Fault("flaw", "unfused", "no other document says the same")


@dataclass(frozen=True, eq=False)
class MultiGenPool(Pool):
    coverage: CoveragePool | None  # the same candidates, for the selector; None where there are none
    fused: FusedThemes | None  # None for a single document, whose sentences are only trimmed


class MultiGen(RuleMethod[MultiGenPool]):
    """The coverage selector weighs the themes, chooses among their fusions, and introduces the people in them."""

    default_rules = "prose"

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.fusing = Fusing.load(settings.rules, self.parser)
        self.source = FusionSource(ThemeFinder(Classifier.read(), self.fusing))
        self.selector = CoverageSelector(settings, self.rule_sets)

    @property
    def rule_sets(self) -> Sequence[RuleSet]:
        return [*super().rule_sets, self.fusing.rules.rule_set]

    @property
    def weights_text(self) -> str:
        return self.selector.weights_text

    def pool(self, topic: Topic) -> MultiGenPool:
        concepts = self.selector.weigh(topic)
        if len(topic.documents) > 1:
            return self._fused_pool(concepts)
        log.warning("%s: fusion needs two different documents, so sentences are only trimmed", topic.cluster.id)
        batch = self.analyse(self.selector.shortlist(concepts))
        coverage = self.selector.pool(concepts, batch, self.compressor.candidates(batch))
        return MultiGenPool(topic, coverage.candidates, coverage.families, coverage, None)

    def select(self, pool: MultiGenPool) -> list[Choice]:
        return self.selector.select(pool.coverage) if pool.coverage else []

    def arrange(self, pool: MultiGenPool, choices: Sequence[Choice]) -> Sequence[Choice]:
        if not pool.coverage or not choices:
            return ()
        edited = self.selector.arrange(pool.coverage, choices)
        if not pool.fused:
            return edited
        planned = _planned(edited, pool.fused, pool.topic, self.fusing.rules)
        shown = {each for choice in planned for fusion in choice.fusions for each in fusion.differences}
        unsaid = tuple(each for each in dict.fromkeys(pool.fused.differences) if each not in shown)
        return [*planned[:-1], replace(planned[-1], unsaid=unsaid)]

    def _fused_pool(self, concepts: ConceptWeights) -> MultiGenPool:
        topic = concepts.topic
        trees = dict(
            zip(topic.sentences, self.fusing.parser.parse([each.text for each in topic.sentences]), strict=True)
        )
        themes = _weightiest(self.source.themes(trees), concepts)
        fused = self.source.fused(themes, trees)
        families = list(fused.families)
        length_of_theme = {family[0].theme: family[0].length for family in families}
        if sum(length_of_theme.values()) < _PLENTY * topic.words:
            families += self._trimmed(themes, fused, trees)
        if not families:
            reason = "; ".join(map(str, fused.differences)) or "they may be on different subjects"
            log.warning("%s: the documents agree on nothing, so there is nothing to fuse: %s", topic.cluster.id, reason)
            return MultiGenPool(topic, (), np.zeros(0, np.intp), None, fused)
        coverage = self.selector.pool(concepts, self._batch([own[0].sentence for own in families], trees), families)
        by_theme = np.array([_themed(each).theme for each in coverage.candidates], np.intp)
        coverage = replace(coverage, families=by_theme, order=_chronological)
        return MultiGenPool(topic, coverage.candidates, by_theme, coverage, fused)

    def _trimmed(
        self, themes: list[list[Sentence]], fused: FusedThemes, trees: Mapping[Sentence, Tree]
    ) -> list[list[ThemeCandidate]]:
        """The themes' own sentences, but for those of a theme whose sources are at odds."""
        disputed = {side.sentence for each in fused.differences for side in each.sides}
        undisputed = [(number, own) for number, own in enumerate(themes) if disputed.isdisjoint(own)]
        theme_of = {sentence: number for number, own in reversed(undisputed) for sentence in own[:3]}
        families = self.compressor.candidates(self._batch(list(theme_of), trees)) if undisputed else []
        return [
            [ThemeCandidate.of(each, theme, None, _UNFUSED) for each in family]
            for family, theme in zip(families, theme_of.values(), strict=True)
        ]

    def _batch(self, sentences: Sequence[Sentence], trees: Mapping[Sentence, Tree]) -> Batch:
        return Batch(self.rules, [trees[each] for each in sentences], self.parser, sentences, self.anaphora_rules)


def _themed(candidate: Candidate) -> ThemeCandidate:
    """Editing a candidate keeps its class."""
    assert isinstance(candidate, ThemeCandidate)
    return candidate


def _weightiest(themes: list[list[Sentence]], concepts: ConceptWeights) -> list[list[Sentence]]:
    topic, index = concepts.topic, concepts.topic.index
    worths = total(index.sentence[index.pair_at], concepts.for_reader[index.pair, 0], len(topic.sentences))
    worth_of = dict(zip(topic.sentences, (worths / (index.sizes + 10)).tolist(), strict=True))

    def worth(theme: list[Sentence]) -> float:
        documents = len({id(each.document) for each in theme})
        return float(np.mean(sorted(worth_of[each] for each in theme)[-3:]) * documents**0.25)

    return sorted(themes, key=worth, reverse=True)[: _THEMES + topic.words // _WORDS_PER_THEME]


def _chronological(candidates: Sequence[Candidate]) -> list[int]:
    """By the day on which each was first reported; on one day, by how early in the stories it stands."""
    keys = [(_first_reported(each), each.theme) for each in map(_themed, candidates)]
    return sorted(range(len(candidates)), key=keys.__getitem__)


def _first_reported(candidate: ThemeCandidate) -> tuple[datetime.date, int]:
    """In its own sentence or one that confirms it. The rest of its theme may be noise, and so cannot date it."""
    fusion = candidate.fusion
    confirming = [fusion.sentences[at] for at in fusion.confirming] if fusion else []
    return min((each.document.date or datetime.date.max, each.position) for each in (candidate.sentence, *confirming))


def _planned(choices: Sequence[Choice], fused: FusedThemes, topic: Topic, rules: FusionRules) -> list[FusedChoice]:
    """Date what may be out of date, and join neighbours that share a subject."""
    room = topic.words - sum(choice.candidate.length for choice in choices)
    latest = max((each.date for each in topic.documents if each.date), default=None)
    planned: list[FusedChoice] = []
    previous: PrunedClause | None = None
    for choice in choices:
        given = FusedChoice(**{field.name: getattr(choice, field.name) for field in fields(choice)})
        fusion = _themed(choice.candidate).fusion
        if not fusion:
            planned.append(given)
            previous = None
            continue
        basis = fused.bases[choice.candidate.sentence]
        clause = PrunedClause(choice.candidate, basis)
        with_date = dated(clause, latest, rules)
        if (more := with_date.length - choice.candidate.length) <= room:
            clause, room = PrunedClause(with_date, basis), room - more
        both = previous and joined(previous, clause, rules)
        if previous and both and both.length <= previous.candidate.length + clause.candidate.length:
            planned[-1] = replace(planned[-1], candidate=both, fusions=(*planned[-1].fusions, fusion))
            previous = None
        else:
            planned.append(replace(given, candidate=clause.candidate, fusions=(fusion,)))
            previous = clause
    return planned
