"""What each candidate is worth: its concepts, its features, and its faults."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from masc_engine.anaphora.clarifying import marks_of
from masc_engine.selection.contents import contents
from masc_engine.selection.coverage.ordering import fitness_to_open
from masc_engine.selection.coverage.repeats import Repeats
from masc_engine.selection.coverage.search import Problem
from masc_engine.selection.features import Feature, measure
from masc_engine.selection.pool import Pool
from masc_engine.selection.text import Flags, Floats, Ints, total

_BLEMISH = 3  # its cost, in words of usual worth
_WORD = 0.1  # of the usual worth, which any word has: a fuller summary is the better one
_SHORT, _SCRAP = 14, 0.6  # a sentence of fewer words seldom says enough by itself; the cost of each that it lacks
_TERM = 0.2  # the worth of a term against that of a pair that is as likely
_STALE = 0.75  # the share of its pairs that the reader has met, above which a candidate is no news
_GRADES = np.array([0.6, 0.7, 0.8, 0.9])  # of the fitness of the best opening sentence
_OPENING = 3  # in words, the worth of each grade that the summary's opening sentence reaches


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

    @cached_property
    def repeats(self) -> Repeats:
        return Repeats(self.pool)

    @cached_property
    def concepts(self) -> Concepts:
        """The pairs that the candidates hold, their content terms, and the grades of opening sentence."""
        text, (owner, term, pair) = self.pool.topic.text, self.pool.tokens
        pairs, of_pairs = np.unique(pair[pair >= 0], return_inverse=True)
        is_content = np.append(text.is_content, False)[term]
        terms, of_terms = np.unique(term[is_content], return_inverse=True)
        # A term is in a summary if any pair that ends in it is.
        chances = 1 - np.exp(total(text.right, np.log1p(-self.weights[:, 0].clip(max=0.99)), len(text.terms)))
        fitness = fitness_to_open(self.pool) * (self.flaws == 0)
        openers, grades = np.nonzero(fitness[:, None] > _GRADES * fitness.max())
        once = np.concatenate([_TERM * chances[terms].round(4), np.full(len(_GRADES), _OPENING * self.usual_worth)])
        weights = np.vstack([self.weights[pairs], np.pad(once[:, None], ((0, 0), (0, self.weights.shape[1] - 1)))])
        candidate = np.concatenate([owner[pair >= 0], owner[is_content], openers])
        concept = np.concatenate([of_pairs, len(pairs) + of_terms, len(pairs) + len(terms) + grades])
        order = np.argsort(candidate, kind="stable")
        return Concepts(pairs, candidate[order], concept[order], weights)

    @cached_property
    def usual_worth(self) -> float:
        """Of a word of the shortlist. It is the unit of all the other scores, so they hold for any limit."""
        pair = self.pool.tokens[2]
        return float(self.weights[pair[pair >= 0], 0].sum() / self.pool.lengths.sum()) or 1.0

    @cached_property
    def shares(self) -> Mapping[str, Floats]:
        """What each candidate is worth besides its concepts, part by part."""
        pool = self.pool
        blemishes = np.array([len(marks_of(candidate, "blemish")) for candidate in pool.candidates])
        parts = {"fullness": _WORD * pool.lengths, "blemishes": -_BLEMISH * blemishes}
        parts["scrap"] = -_SCRAP * (min(_SHORT, pool.topic.words // 4) - pool.lengths).clip(0)
        for feature, values in zip(self.features, measure(self.features, pool).T, strict=True):
            parts[feature.name] = feature.weight * values
        return {name: self.usual_worth * values for name, values in parts.items()}

    @cached_property
    def flaws(self) -> Ints:
        return np.array([len(marks_of(candidate, "flaw")) for candidate in self.pool.candidates])

    @cached_property
    def spoilt(self) -> Flags:
        """The candidates that trimming has given a flaw. No lack of sentences excuses that."""
        families, flaws = self.pool.families.tolist(), [set(marks_of(each, "flaw")) for each in self.pool.candidates]
        fullest = {families[at]: flaws[at] for at in np.argsort(self.pool.lengths, kind="stable").tolist()}
        return np.array([not own <= fullest[family] for own, family in zip(flaws, families, strict=True)], np.bool_)

    @cached_property
    def stale(self) -> Flags:
        if not self.pool.topic.already_read:
            return np.zeros(len(self.pool), np.bool_)
        return contents(self.pool).familiarity > _STALE

    @cached_property
    def problem(self) -> Problem:
        _, candidate, concept, weights = self.concepts
        bonuses = np.sum(list(self.shares.values()), axis=0)
        limit = self.pool.topic.words
        return Problem(candidate, concept, weights, bonuses, self.pool.lengths, limit, self.repeats.same_fact)
