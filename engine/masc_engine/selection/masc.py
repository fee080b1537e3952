"""MASC (Madnani, Zajic, Dorr, Ayan and Lin, 2007): filter, compress in many ways, and select on weighted features."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from masc_dsl.errors import MascError
from masc_dsl.rules.model import RuleSet
from masc_engine.anaphora.common_ground import CommonGround
from masc_engine.anaphora.faults import FaultFinder
from masc_engine.corpus.topic import Topic
from masc_engine.runtime.candidates import Candidate
from masc_engine.selection.choices import Choice
from masc_engine.selection.features import FEATURES, Feature, measure
from masc_engine.selection.greedy import Greedy
from masc_engine.selection.methods import RuleMethod
from masc_engine.selection.ordering import reading_order
from masc_engine.selection.paraphrases import Paraphrases
from masc_engine.selection.pool import Pool
from masc_engine.selection.redundancy import TAKE_PARAPHRASES
from masc_engine.selection.weights import Weights, read_weights
from masc_engine.text.arrays import Floats

DATA = Path(__file__).parent / "data"
_RULE_FEATURES = ("count", "depth")
_HEDGE_FEATURES = ("hmm:probability", "hmm:clumps", "hmm:gaps")
_SHORTEST = 9  # words; ROUGE rewards scraps, so tuned weights would fill a summary with them
_PLENTY = 2  # times the word limit, which the filter lets through if the documents have as much

log = logging.getLogger("masc")


class Masc(RuleMethod[Pool]):
    default_rules = "masc"
    limit = 16

    @cached_property
    def rules(self) -> RuleSet:
        rules = super().rules
        if self.settings.masc.compression == "no-mcrs":
            return replace(rules, rules=tuple(rule for rule in rules.rules if rule.kind != "mcr"))
        return rules

    @property
    def _hedges(self) -> bool:
        return self.settings.compressor == "hmm"

    @cached_property
    def _paraphrases(self) -> Paraphrases | None:
        source = self.settings.masc.paraphrases
        return Paraphrases.load(source) if source else None

    @cached_property
    def features(self) -> Mapping[str, Feature]:
        """The shared table, with the user's."""
        features = FEATURES | {feature.name: feature for feature in self.settings.features}
        if paraphrases := self._paraphrases:
            for name, feature in features.items():
                if feature.measure in TAKE_PARAPHRASES:
                    features[name] = replace(feature, measure=partial(feature.measure, paraphrases=paraphrases))
        return features

    @cached_property
    def compressor_features(self) -> Sequence[str]:
        if self._hedges:
            return _HEDGE_FEATURES
        rules = self.rules.of_kind("trim", "mcr")
        return [f"{rule.name}:{kind}" for rule in rules for kind in _RULE_FEATURES]

    @cached_property
    def weights(self) -> Weights:
        weights = self.read(self.settings.weights, DATA / ("masc-hmm.json" if self._hedges else "masc.json"))
        if not any(weights.values.values()):
            log.warning("%s: no feature has a weight, so sentences are taken as they come", weights.source)
        return weights

    @property
    def weights_text(self) -> str:
        options = self.settings.masc
        return f"{self.weights.values} {options.first_sentences} {options.compression} {self._paraphrases}"

    def read(self, given: Path | None, shipped: Path) -> Weights:
        """A file's weights for the features at hand. A user's feature that it does not name keeps its own."""
        weights = read_weights(given or shipped).checked(self.features, self.compressor_features, quietly=not given)
        own = {feature.name: feature.weight for feature in self.settings.features}
        return replace(weights, values=own | dict(weights.values))

    def pool(self, topic: Topic) -> Pool:
        """Unlike the default method, MASC mends no fault of reference: it only passes over those that have one."""
        reach = filter_depth(topic, self.settings.masc.first_sentences)
        batch = self.analyse([sentence for sentence in topic.sentences if sentence.position < reach])
        if self.settings.masc.compression == "none":
            families = [[Candidate.untouched(each.sentence, each.tree)] for each in batch]
        else:
            families = self.compressor.candidates(batch)
        common_ground = CommonGround(topic.index)
        finders = (FaultFinder(source, common_ground, mends=False) for source in batch)
        marked = (
            [finder.marked(candidate, candidate.kept) for candidate in family]
            for finder, family in zip(finders, families, strict=True)
        )
        return Pool.of(topic, marked)

    def select(self, pool: Pool) -> list[Choice]:
        used = {name: weight for name, weight in self.weights.values.items() if weight}
        selector = self.selector(pool, used)
        return selector.choices(np.array([used[name] for name in selector.names]))

    def arrange(self, pool: Pool, choices: Sequence[Choice]) -> Sequence[Choice]:
        order = reading_order(pool.topic, [choice.candidate for choice in choices], self.settings.parameters.order)
        return [choices[at] for at in order]

    def selector(self, pool: Pool, names: Iterable[str]) -> Greedy:
        """Measures the static features once, for any number of selections with any weights."""
        features = [self.features.get(name) or _of_compressor(name) for name in names]
        static = {each.name: _values(each, pool, ()) for each in features if not each.dynamic}
        dynamic = {each.name: partial(_values, each, pool) for each in features if each.dynamic}
        flaws = np.array([len(candidate.faults_of("flaw")) for candidate in pool.candidates], np.intp)
        return Greedy(pool, static, dynamic, 2 * flaws + (pool.lengths < _SHORTEST))  # short is half as bad as flawed


def filter_depth(topic: Topic, first_sentences: int) -> int:
    """How many sentences of each document pass the filter: more than were asked for, if those are too few to choose."""
    words = Counter[int]()
    for text, position in {each.text: each.position for each in reversed(topic.sentences)}.items():
        words[position] += len(text.split())
    passed = np.cumsum([words[position] for position in range(max(words, default=0) + 1)])
    return max(first_sentences, int(passed.searchsorted(_PLENTY * topic.words)) + 1)


def _of_compressor(name: str) -> Feature:
    return Feature.of(name, lambda candidate: candidate.features.get(name, 0.0))


def _values(feature: Feature, pool: Pool, chosen: Sequence[int]) -> Floats:
    values = measure([feature], pool, chosen)[:, 0]
    if not np.isfinite(values).all():
        raise MascError(f"the feature {feature.name!r} gave a value that is not a finite number")
    return values
