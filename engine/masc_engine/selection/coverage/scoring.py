"""What each candidate is worth: its concepts, its features, and its faults."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from masc_engine.corpus.documents import Sentence
from masc_engine.selection.coverage.aspects import Aspect
from masc_engine.selection.coverage.search import Problem
from masc_engine.selection.features import Feature, measure
from masc_engine.selection.opening import fitness_to_open
from masc_engine.selection.parameters import Parameters, ScoreParameters
from masc_engine.selection.pool import Pool
from masc_engine.selection.story.dating import Dating
from masc_engine.text.arrays import Flags, Floats, Ints, total


class Concepts(NamedTuple):
    pairs: Ints  # the first concepts are these pairs of the topic, and the others count only once
    candidate: Ints  # for each mention
    concept: Ints
    weights: Floats


@dataclass(frozen=True, eq=False)
class Scoring:
    pool: Pool
    weights: Floats  # of the topic's pairs
    features: Sequence[Feature]  # each with its weight
    parameters: Parameters
    aspects: Sequence[Aspect] = ()
    outcomes: Sequence[Sentence] = ()  # the sentences that supersede others
    dating: Dating | None = None

    @property
    def costs(self) -> ScoreParameters:
        return self.parameters.scores

    def same_fact(self, candidate: int) -> Flags:
        return self.pool.repeats.overlap(candidate) >= self.costs.same_fact

    def same_words(self, candidate: int) -> Flags:
        return self.pool.repeats.overlap(candidate) >= self.costs.same_words

    @cached_property
    def concepts(self) -> Concepts:
        """The pairs that the candidates hold, their content terms, the grades of opening sentence, and the aspects."""
        index, (owner, term, pair) = self.pool.topic.index, self.pool.tokens
        pairs, of_pairs = np.unique(pair[pair >= 0], return_inverse=True)
        is_content = np.append(index.is_content, False)[term]
        terms, of_terms = np.unique(term[is_content], return_inverse=True)
        # A term is in a summary if any pair that ends in it is.
        chances = 1 - np.exp(total(index.right, np.log1p(-self.weights[:, 0].clip(max=0.99)), len(index.terms)))
        levels = np.array(self.costs.opening_grades)
        fitness = fitness_to_open(self.pool, self.parameters.order.opening, self.dating, self.weights) * (
            self.flaws == 0
        )
        openers, grades = np.nonzero(fitness[:, None] > levels * fitness.max())
        once = np.concatenate(
            [self.costs.term * chances[terms].round(4), np.full(len(levels), self.costs.opening * self.usual_worth)]
        )
        weights = np.vstack([self.weights[pairs], np.pad(once[:, None], ((0, 0), (0, self.weights.shape[1] - 1)))])
        touching, aspects = np.nonzero(self._touching)
        candidate = np.concatenate([owner[pair >= 0], owner[is_content], openers, touching])
        concept = np.concatenate(
            [of_pairs, len(pairs) + of_terms, len(pairs) + len(terms) + grades, len(weights) + aspects]
        )
        fading = self.usual_worth * self.parameters.aspects.again ** np.arange(weights.shape[1])
        weights = np.vstack([weights, np.outer([each.worth for each in self.aspects], fading)])
        order = np.argsort(candidate, kind="stable")
        return Concepts(pairs, candidate[order], concept[order], weights)

    @cached_property
    def _places(self) -> Ints:
        return np.array([self.pool.topic.place(each.sentence) for each in self.pool.candidates], np.intp)

    @property
    def _touching(self) -> Flags:
        """A row for each candidate, and a column for each aspect."""
        touching = np.zeros((len(self.pool), len(self.aspects)), np.bool_)
        for number, (sentences, _, terms) in enumerate(self.aspects):
            keeps = [not terms or not terms.isdisjoint(own) for own in self.pool.stems]
            touching[:, number] = sentences[self._places] & keeps
        return touching

    @cached_property
    def usual_worth(self) -> float:
        """Of a word of the shortlist. It is the unit of all the other scores, so they hold for any limit."""
        pair = self.pool.tokens[2]
        return float(self.weights[pair[pair >= 0], 0].sum() / self.pool.lengths.sum()) or 1.0

    @cached_property
    def shares(self) -> Mapping[str, Floats]:
        """What each candidate is worth besides its concepts, part by part."""
        pool = self.pool
        blemishes = np.array([len(candidate.faults_of("blemish")) for candidate in pool.candidates])
        parts = {"fullness": self.costs.word * pool.lengths, "blemishes": -self.costs.blemish * blemishes}
        parts["scrap"] = -self.costs.scrap * (min(self.costs.short, pool.topic.words // 4) - pool.lengths).clip(0)
        outcomes = [pool.topic.place(each) for each in self.outcomes]
        parts["outcome"] = self.parameters.story.outcome * np.isin(self._places, outcomes).astype(np.float64)
        for feature, values in zip(self.features, measure(self.features, pool).T, strict=True):
            parts[feature.name] = feature.weight * values
        return {name: self.usual_worth * values for name, values in parts.items()}

    @cached_property
    def flaws(self) -> Ints:
        return np.array([len(candidate.faults_of("flaw")) for candidate in self.pool.candidates])

    @cached_property
    def spoilt(self) -> Flags:
        """The candidates that trimming has given a flaw, and those that mislead. No lack of sentences excuses that."""
        families, flaws = self.pool.families.tolist(), [set(each.faults_of("flaw")) for each in self.pool.candidates]
        fullest = {families[at]: flaws[at] for at in np.argsort(self.pool.lengths, kind="stable").tolist()}
        worsened = np.array([not own <= fullest[family] for own, family in zip(flaws, families, strict=True)], np.bool_)
        return worsened | np.array([bool(each.faults_of("misleading")) for each in self.pool.candidates], np.bool_)

    @cached_property
    def stale(self) -> Flags:
        if not self.pool.topic.already_read:
            return np.zeros(len(self.pool), np.bool_)
        contents, (owner, term, _) = self.pool.contents, self.pool.tokens
        is_figure = np.append([each.isdecimal() for each in contents.index.terms], False)[term]
        is_met = contents.read_counts[0][term] > 0
        figures, met = (total(owner, each, len(self.pool)) for each in (is_figure, is_figure & is_met))
        stale: Flags = contents.familiarity > np.where(
            (met > 1) & (met == figures), self.costs.stale_figures, self.costs.stale
        )
        return stale

    @cached_property
    def problem(self) -> Problem:
        _, candidate, concept, weights = self.concepts
        bonuses = np.sum(list(self.shares.values()), axis=0)
        limit, most = self.pool.topic.words, self.pool.topic.most_sentences
        return Problem(candidate, concept, weights, bonuses, self.pool.lengths, limit, self.same_fact, most)
