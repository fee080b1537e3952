"""Tune MASC's weights on clusters with references, and score them on clusters that they were not fitted to."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from masc_dsl.errors import InputError, MascError
from masc_engine.corpus.documents import Cluster
from masc_engine.evaluation.runs import ScoredRun, Scorer
from masc_engine.selection.masc import DATA, Masc
from masc_engine.selection.pool import Pool
from masc_engine.selection.settings import Settings
from masc_engine.selection.weights import Weights, unknown_feature
from masc_engine.summary import Summarizer
from masc_engine.text.arrays import Floats
from masc_engine.training.tuning.cases import Hypotheses, TuningCase
from masc_engine.training.tuning.powell import PowellSearch

MEASURES = ("rouge1", "rouge2", "rougeSU4")
MOST_HYPOTHESES = 1000  # for one step
_DIGITS = 4


@dataclass(frozen=True, slots=True)
class Plan:
    add: str = ""
    "Features to tune as well, separated by commas."

    drop: str = ""
    "Features to leave out, separated by commas."

    fit_sentences: int | None = None
    "Fit on this many first sentences of each document: the paper's No. By default, as --first-sentences."

    best: int = 100
    "How many candidates of each step are hypotheses: the paper's k."

    word_cost: float = 0.8
    "What a word costs, as a share of what the mean word gains. The paper's is 0."

    rounds: int = 3
    "How often to summarize with the latest weights and fit again."

    folds: int = 5
    "The parts of the cross-validation."

    seed: int = 0
    "Decides which clusters share a fold."

    def __post_init__(self) -> None:
        for name, least in {"fit_sentences": 1, "best": 2, "word_cost": 0, "rounds": 1, "folds": 2, "seed": 0}.items():
            if (value := getattr(self, name)) is not None and not least <= value < np.inf:
                raise MascError(f"--{name.replace('_', '-')} must be {least} or more")
        if self.best > MOST_HYPOTHESES:
            raise MascError(f"--best must be {MOST_HYPOTHESES} or less")


@dataclass(frozen=True, slots=True)
class Tuned:
    weights: Weights  # fitted to all the clusters
    summaries: Mapping[str, str]  # of each cluster, by weights fitted to the other folds
    held_out: ScoredRun  # of those summaries
    start: ScoredRun  # of the starting weights


class Tuner:
    """Parses, compresses and measures each cluster once.

    `settings.weights` is where tuning starts, and `advance` is called after each piece of work.
    """

    def __init__(self, settings: Settings, plan: Plan = Plan(), advance: Callable[[], object] = lambda: None) -> None:
        self.plan, self._advance = plan, advance
        self.first_sentences = settings.masc.first_sentences
        self.fit_sentences = plan.fit_sentences or self.first_sentences
        widest = replace(settings.masc, first_sentences=max(self.first_sentences, self.fit_sentences))
        self._summarizer = Summarizer(replace(settings, method="masc", masc=widest))
        assert isinstance(self._summarizer.method, Masc)
        self._method = self._summarizer.method
        self._scorer = Scorer(MEASURES, settings.words)
        self.start = self._starting_weights()

    def tune(self, clusters: Iterable[Cluster]) -> Tuned:
        cases = self.cases(self.pools(clusters))
        summaries = self.summaries(cases, self.cross_validate(cases, self.fit_sentences), self.first_sentences)
        untuned = self.summaries(cases, [self.start] * len(cases), self.first_sentences)
        held_out, start = self.score(cases, summaries), self.score(cases, untuned)
        note = (
            f"Tuned on {len(cases)} clusters. ROUGE-2 recall on clusters held out: "
            f"{held_out.mean('rouge2').recall:.5f}, from {start.mean('rouge2').recall:.5f} at the start."
        )
        fitted = self.fit(cases, self.fit_sentences)
        # A rule that never applied still has the weight 0, and is left out of the file.
        values = {name: weight for name, weight in fitted.values.items() if weight or ":" not in name}
        ranges = {name: ends for name, ends in fitted.ranges.items() if name in values}
        return Tuned(replace(fitted, values=values, ranges=ranges, note=note), summaries, held_out, start)

    def pieces_of_work(self, clusters: int) -> int:
        return clusters + (min(self.plan.folds, clusters) + 1) * self.plan.rounds

    def pools(self, clusters: Iterable[Cluster]) -> Iterator[Pool]:
        """The slow part, which serves any tuner with the same rules, compressor and filter."""
        corpus = list(clusters)
        self._scorer.score(corpus, {cluster.id: "" for cluster in corpus})  # refuses a bad cluster before the slow work
        if len(corpus) < 2:
            raise InputError("tuning needs at least two clusters with references, so that one can be held out")
        return map(self._summarizer.pool, corpus)

    def cases(self, pools: Iterable[Pool]) -> list[TuningCase]:
        cases = []
        for pool in pools:
            selector, cluster = self._method.selector(pool, self.start.values), pool.topic.cluster
            if not selector.open.any():
                raise InputError(f"cluster {cluster.id}: no sentence fits its word limit; allow more with --words")
            cases.append(TuningCase(selector, self._scorer.references(cluster)))
            self._advance()
        return cases

    def fit(self, cases: Sequence[TuningCase], first_sentences: int) -> Weights:
        """Each round adds its hypotheses to those of the rounds before."""
        names, plan = cases[0].selector.names, self.plan
        weights = self._vector(self.start, cases[0])
        gathered: list[Hypotheses] = []
        search = None
        for _ in range(plan.rounds):
            gathered += [case.hypotheses(weights, first_sentences, plan.best) for case in cases]
            hypotheses = Hypotheses.join(gathered)
            search = search or PowellSearch(weights, [self.start.ranges.get(name) for name in names], hypotheses)
            weights = search.improve(weights, hypotheses, plan.word_cost, len(cases))
            self._advance()
        fitted = {name: float(f"{weight:.{_DIGITS}g}") for name, weight in zip(names, weights, strict=True)}
        return replace(self.start, values={name: fitted[name] for name in self.start.values})

    def cross_validate(self, cases: Sequence[TuningCase], first_sentences: int) -> list[Weights]:
        """For each case, weights that were fitted without it."""
        folds = min(self.plan.folds, len(cases))
        fold_of = np.random.default_rng(self.plan.seed).permutation(len(cases)) % folds
        fitted = [self.fit(list(compress(cases, fold_of != fold)), first_sentences) for fold in range(folds)]
        return [fitted[fold] for fold in fold_of]

    def summaries(
        self, cases: Sequence[TuningCase], weights: Sequence[Weights], first_sentences: int
    ) -> dict[str, str]:
        """What `summarize` would write for each case with its weights."""
        summaries = {}
        for case, own in zip(cases, weights, strict=True):
            choices = case.selector.choices(self._vector(own, case), case.first(first_sentences))
            arranged = self._method.arrange(case.pool, choices)
            summaries[case.pool.topic.cluster.id] = "\n".join(choice.text for choice in arranged)
        return summaries

    def score(self, cases: Sequence[TuningCase], summaries: Mapping[str, str]) -> ScoredRun:
        return self._scorer.score([case.pool.topic.cluster for case in cases], summaries)

    def _starting_weights(self) -> Weights:
        """The shipped start has no weights for rules, so every rule at hand is added to it at 0."""
        method = self._method
        start = method.read(method.settings.weights, DATA / "masc-start.json")
        added, dropped = _names(self.plan.add), _names(self.plan.drop)
        known = {*method.features, *method.compressor_features}
        if unknown := [name for name in added + dropped if name not in known]:
            raise MascError(unknown_feature(unknown[0], known))
        added += [] if method.settings.weights else method.compressor_features
        values = {name: start.values.get(name, 0.0) for name in [*start.values, *added] if name not in dropped}
        ranges = {name: ends for name, ends in start.ranges.items() if name in values}
        for name, (low, high) in ranges.items():
            if not low <= values[name] <= high:
                raise InputError(f"{start.source}: the starting weight of {name!r} lies outside its range; widen it")
        if not values:
            raise MascError("there is no feature to tune; name some with --add")
        return replace(start, values=values, ranges=ranges)

    @staticmethod
    def _vector(weights: Weights, case: TuningCase) -> Floats:
        return np.array([weights.values.get(name, 0) for name in case.selector.names], np.float64)


def _names(listed: str) -> list[str]:
    return listed.replace(",", " ").split()
