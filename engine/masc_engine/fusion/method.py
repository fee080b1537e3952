"""`summarize --method fusion`: a fused sentence for each of the weightiest themes, in the order of their dates."""

import datetime
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, reduce

import numpy as np

from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.corpus.documents import Sentence
from masc_engine.fusion.citing import credited
from masc_engine.fusion.classifier import Classifier
from masc_engine.fusion.fusing import Fused, Fusing
from masc_engine.fusion.planning import Clause, combined, dated
from masc_engine.fusion.results import Difference, FusedChoice
from masc_engine.fusion.themes import ThemeFinder
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.choices import Choice
from masc_engine.selection.coverage.method import Coverage
from masc_engine.selection.pool import Pool
from masc_engine.selection.text import total
from masc_engine.selection.topic import Topic

log = logging.getLogger("masc")

_THEMES, _WORDS_PER_THEME = 20, 8  # that are fused: so many, and one more for each so many words of the limit
_PLENTY = 2  # times the limit, in fused words, beyond which no other sentence is needed
_UNFUSED = "flaw=unfused"  # coverage takes a flawed candidate only while the summary is too short without it
_COPIED = "blemish=copied"  # a whole sentence seldom holds only what is shared


@dataclass(frozen=True, slots=True)
class _Plan:
    """What the stages hand on about one topic. A candidate's features hold its places in these lists."""

    themes: list[list[Sentence]]
    fused: list[Fused]
    differences: list[Difference]


class MultiGen(Coverage):
    """Coverage weighs the themes, chooses among their fusions, and introduces the people in them."""

    @cached_property
    def finder(self) -> ThemeFinder:
        return ThemeFinder(Classifier.read(), Fusing.load(self.settings.rules, self.parser))

    @property
    def rule_sets(self) -> Sequence[RuleSet]:
        return [*super().rule_sets, self.finder.fusing.knowledge.rules]

    def shortlist(self, topic: Topic) -> Sequence[Sentence]:
        if len(topic.documents) > 1:
            return topic.sentences
        log.warning("%s: fusion needs two different documents, so sentences are only trimmed", topic.cluster.id)
        return super().shortlist(topic)

    def candidates(self, topic: Topic, sentences: Sequence[Sentence], trees: Sequence[Tree]) -> Pool:
        if len(topic.documents) == 1:
            return super().candidates(topic, sentences, trees)
        tree_of = dict(zip(sentences, trees, strict=True))
        themes = self._weightiest(
            topic, [[each for (each,) in group] for group in self.finder.groups(sentences, tree_of)]
        )
        alternatives = self.finder.fusing.alternatives(themes, tree_of, "summary")
        plan = _Plan(themes, [], [each for own in alternatives for each in own[0].fusion.differences])
        topic.notes[_Plan] = plan
        families = list(_fused(plan, alternatives))
        if sum({own[0].features["theme"]: own[0].length for own in families}.values()) < _PLENTY * topic.words:
            families += self._trimmed(plan, tree_of)
        if not families:
            reason = "; ".join(map(str, plan.differences)) or "they may be on different subjects"
            log.warning("%s: the documents agree on nothing, so there is nothing to fuse: %s", topic.cluster.id, reason)
            return Pool.of(topic, ())
        bases = [family[0].sentence for family in families]
        pool = self.pooled(topic, bases, [tree_of[basis] for basis in bases], families)
        return replace(pool, families=np.array([each.features["theme"] for each in pool.candidates], np.intp))

    def select(self, pool: Pool) -> list[Choice]:
        return super().select(pool) if len(pool) else []

    def order(self, topic: Topic, candidates: Sequence[Candidate]) -> list[int]:
        """By the day on which each was first told; on one day, by how early in the stories it stands."""
        plan = topic.notes.get(_Plan)
        if not isinstance(plan, _Plan):
            return super().order(topic, candidates)
        keys = [
            min((told.document.date or datetime.date.max, told.position) for told in _tellings(each, plan))
            for each in candidates
        ]
        return sorted(range(len(candidates)), key=lambda at: (keys[at], candidates[at].features["theme"]))

    def arrange(self, pool: Pool, choices: Sequence[Choice]) -> Sequence[Choice]:
        plan = pool.topic.notes.get(_Plan)
        edited = super().arrange(pool, choices) if choices else ()
        if not isinstance(plan, _Plan) or not edited:
            return edited
        planned = _planned(edited, plan, pool.topic)
        shown = {each for choice in planned for fusion in choice.fusions for each in fusion.differences}
        unsaid = tuple(each for each in dict.fromkeys(plan.differences) if each not in shown)
        return [*planned[:-1], replace(planned[-1], unsaid=unsaid)]

    def _weightiest(self, topic: Topic, themes: list[list[Sentence]]) -> list[list[Sentence]]:
        text = topic.text
        worths = total(text.sentence[text.pair_at], self.weights(topic)[text.pair, 0], len(topic.sentences))
        worth_of = dict(zip(topic.sentences, (worths / (text.sizes + 10)).tolist(), strict=True))

        def worth(theme: list[Sentence]) -> float:
            documents = len({id(each.document) for each in theme})
            return float(np.mean(sorted(worth_of[each] for each in theme)[-3:]) * documents**0.25)

        return sorted(themes, key=worth, reverse=True)[: _THEMES + topic.words // _WORDS_PER_THEME]

    def _trimmed(self, plan: _Plan, tree_of: dict[Sentence, Tree]) -> list[list[Candidate]]:
        """The themes' own sentences, but for those of a theme whose sources are at odds."""
        disputed = {side.sentence for each in plan.differences for side in each.sides}
        calm = [(number, own) for number, own in enumerate(plan.themes) if disputed.isdisjoint(own)]
        theme_of = {sentence: number for number, own in reversed(calm) for sentence in own[:3]}
        families = self.compressor.candidates(list(theme_of), [tree_of[each] for each in theme_of]) if calm else []
        return [
            [each.rated(each.score, {**each.features, "theme": number, _UNFUSED: 1}) for each in family]
            for family, number in zip(families, theme_of.values(), strict=True)
        ]


def _fused(plan: _Plan, alternatives: list[list[Fused]]) -> Iterator[list[Candidate]]:
    """A sentence that takes a side in one theme is no basis in another, where that side would go unchallenged."""
    for number, own in enumerate(alternatives):
        elsewhere = (each for each in plan.differences if each not in own[0].fusion.differences)
        disputed = {side.sentence for each in elsewhere for side in each.sides}
        by_basis: dict[int, list[Candidate]] = {}
        for each in own:
            if (candidate := each.fusion.candidate) and candidate.sentence not in disputed:
                copied = {_COPIED: 1} if candidate.text == candidate.sentence.text else {}
                rated = candidate.rated(0, {"theme": number, "fusion": len(plan.fused), **copied})
                by_basis.setdefault(each.fusion.basis, []).append(rated)
                plan.fused.append(each)
        yield from by_basis.values()


def _tellings(candidate: Candidate, plan: _Plan) -> Iterator[Sentence]:
    """Its own sentence and those that confirm it. The rest of its theme may be noise, and so cannot date it."""
    yield candidate.sentence
    if "fusion" in candidate.features:
        fusion = plan.fused[int(candidate.features["fusion"])].fusion
        yield from (fusion.sentences[at] for at in fusion.confirming)


def _planned(choices: Sequence[Choice], plan: _Plan, topic: Topic) -> list[FusedChoice]:
    room = topic.words - sum(choice.candidate.length for choice in choices)
    latest = max((each.date for each in topic.documents if each.date), default=None)
    planned: list[FusedChoice] = []
    previous: Clause | None = None
    for choice in choices:
        given = FusedChoice(**{field.name: getattr(choice, field.name) for field in fields(choice)})
        if "fusion" not in choice.candidate.features:
            planned.append(given)
            previous = None
            continue
        fusion, basis = plan.fused[int(choice.candidate.features["fusion"])]
        assert basis
        clause = Clause(choice.candidate, basis)
        with_date = dated(clause, latest)
        if (more := with_date.length - choice.candidate.length) <= room:
            clause, room = Clause(with_date, basis), room - more
        both = previous and combined(previous, clause)
        if previous and both and both.length <= previous.candidate.length + clause.candidate.length:
            planned[-1] = replace(planned[-1], candidate=both, fusions=(*planned[-1].fusions, fusion))
            previous = None
        else:
            planned.append(replace(given, candidate=clause.candidate, fusions=(fusion,)))
            previous = clause
    return [replace(each, candidate=reduce(credited, each.fusions, each.candidate)) for each in planned]
