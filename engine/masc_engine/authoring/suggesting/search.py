"""The simplest sets of conditions that cover the examples of one edit, and spare the counter-examples.

This is sequential covering. A beam search finds the best set of conditions, the examples that it covers are put aside,
and the search starts again. All the conditions that could be added to a set are tried at once, as sums over the columns
of a sparse matrix.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix

from masc_engine.authoring.suggesting.conditions import Condition, list_size
from masc_engine.authoring.suggesting.examples import PhraseExamples
from masc_engine.text.arrays import Floats, Ints

_FEW = 100  # sentences


@dataclass(frozen=True, slots=True)
class SearchSettings:
    support: int  # the fewest examples that a rule may have
    error_cost: float  # of covering a counter-example, where an example gains 1
    noise: float  # how much dearer a condition is among many counter-examples, where some part them by chance
    beam: int = 6
    conditions: int = 5  # in one rule
    rules: int = 12  # for one kind of edit
    coincidence: int = 5  # examples that must all be in a shipped list before a rule is narrowed to it without need

    @classmethod
    def for_corpus(cls, sentences: int) -> "SearchSettings":
        """A few examples were chosen to show a rule. Many were gathered, and people cut only some of what they may."""
        support = max(1, ceil(sqrt(sentences) / 5))
        return cls(support, 2, 0) if sentences < _FEW else cls(support, 0.6, 0.7)


class FoundPattern(NamedTuple):
    conditions: tuple[Condition, ...]
    rows: Ints  # the examples and counter-examples that it covers
    score: float


class PatternSearch:
    def __init__(self, examples: PhraseExamples, conditions: Sequence[Condition], settings: SearchSettings) -> None:
        self._settings = settings
        self._is_made = np.array(examples.is_made, np.bool_)
        cells = np.fromiter(chain.from_iterable(examples.conditions), np.intp)
        used, columns = np.unique(cells, return_inverse=True)
        starts = np.cumsum([0, *map(len, examples.conditions)])
        self._holds = csr_matrix((np.ones(len(cells), np.int32), columns, starts), (len(self._is_made), len(used)))
        self._conditions = [conditions[number] for number in used.tolist()]
        # Ties go to the smaller list, and then to the alphabet, so that the order of the sentences changes nothing.
        rank = np.argsort(
            sorted(range(len(used)), key=lambda at: (list_size(self._conditions[at]), self._conditions[at]))
        )
        ties = 1e-3 * rank / max(len(used), 1)
        self._costs = {
            negated: ties + np.array([each._replace(negated=negated).cost for each in self._conditions])
            for negated in (False, True)
        }
        self._lemmas = {
            site: np.flatnonzero([_is_lemma_of(site, each) for each in self._conditions]) for site in ("phrase", "head")
        }

    def patterns(self) -> Iterator[FoundPattern]:
        """The best first."""
        open_rows = np.arange(len(self._is_made))
        for _ in range(self._settings.rules):
            best = self._best(open_rows)
            if best.score <= 0:
                return
            best = self._within_a_list(best)
            yield best
            open_rows = np.setdiff1d(open_rows, best.rows)

    def _best(self, rows: Ints) -> FoundPattern:
        best = self._scored((), rows)
        beam = [best]
        for _ in range(self._settings.conditions):
            narrower = {frozenset(each.conditions): each for found in beam for each in self._narrowed(found)}
            beam = sorted(narrower.values(), key=lambda each: -each.score)[: self._settings.beam]
            best = max([best, *beam], key=lambda each: each.score)
        return best

    def _narrowed(self, found: FoundPattern) -> Iterator[FoundPattern]:
        """The most promising patterns with one condition more."""
        is_made = self._is_made[found.rows]
        if is_made.all() or is_made.sum() < self._settings.support:
            return
        holds = self._holds[found.rows]
        made, spared = holds.T @ is_made.astype(np.int32), holds.T @ (~is_made).astype(np.int32)
        spent = sum(each.cost for each in found.conditions)
        for negated in False, True:
            right, wrong = (is_made.sum() - made, (~is_made).sum() - spared) if negated else (made, spared)
            scores = self._score(right, wrong, spent + self._costs[negated])
            scores[wrong == (~is_made).sum()] = -np.inf
            for column in np.argsort(-scores)[: self._settings.beam].tolist():
                condition = self._conditions[column]._replace(negated=negated)
                if np.isfinite(scores[column]) and not (negated and condition.site == "side"):
                    inside = (holds[:, column].toarray().ravel() > 0) != negated
                    yield FoundPattern((*found.conditions, condition), found.rows[inside], float(scores[column]))
        for columns in self._lemmas.values() if not any(each.words for each in found.conditions) else ():
            yield from self._listed(
                found, holds, columns[made[columns] > self._settings.error_cost * spared[columns]], made
            )

    def _listed(self, found: FoundPattern, holds: csr_matrix, columns: Ints, made: Ints) -> Iterator[FoundPattern]:
        """With a word list of the rule's own: the lemmas for which the edit is mostly made."""
        columns = columns[made[columns] >= min(self._settings.support, 3) - (not self._settings.noise)]
        if len(columns) > 1:
            words = tuple(sorted(self._conditions[column].value for column in columns.tolist()))
            condition = self._conditions[columns[0]]._replace(value="", words=words)
            yield self._scored((*found.conditions, condition), found.rows[holds[:, columns].getnnz(axis=1) > 0])

    def _within_a_list(self, found: FoundPattern) -> FoundPattern:
        """If every example is a weekday, the rule is about weekdays, even where no counter-example shows it."""
        examples = found.rows[self._is_made[found.rows]]
        if any(each.site == "phrase" and each.attribute == "lemma" and not each.negated for each in found.conditions):
            return found
        everywhere = np.flatnonzero(self._holds[examples].getnnz(axis=0) == len(examples)).tolist()
        lists = [at for at in everywhere if self._conditions[at].site == "phrase" and list_size(self._conditions[at])]
        if len(examples) < self._settings.coincidence or not lists:
            return found
        column = min(lists, key=self._costs[False].__getitem__)
        inside = self._holds[found.rows][:, column].toarray().ravel() > 0
        return FoundPattern((*found.conditions, self._conditions[column]), found.rows[inside], found.score)

    def _scored(self, conditions: tuple[Condition, ...], rows: Ints) -> FoundPattern:
        right = self._is_made[rows].sum(keepdims=True)
        score = self._score(right, len(rows) - right, np.array([sum(each.cost for each in conditions)], np.float64))
        return FoundPattern(conditions, rows, float(score[0]))

    def _score(self, right: Ints, wrong: Ints, cost: Floats) -> Floats:
        settings = self._settings
        scores = right - settings.error_cost * wrong - cost * (1 + settings.noise * np.sqrt(right + wrong))
        return np.where(right >= settings.support, scores, -np.inf)


def _is_lemma_of(site: str, condition: Condition) -> bool:
    return condition.site == site and condition.attribute == "lemma" and not list_size(condition)
