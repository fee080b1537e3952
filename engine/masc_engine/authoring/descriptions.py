"""Nodes, bindings and failed steps, put into words for `explain`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from masc_dsl.patterns.attributes import ATTRIBUTES, FEATURES, TESTABLE
from masc_dsl.patterns.binders import edge
from masc_dsl.patterns.evaluator import Search
from masc_dsl.patterns.form import Literal, Not, Relation, Test
from masc_dsl.patterns.loosening import Requirement
from masc_dsl.patterns.misses import Failure, Row, Spot, as_word
from masc_dsl.patterns.query import ROOT
from masc_dsl.patterns.relations import RELATIONS
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.spelling import basic_category
from masc_dsl.trees.word_sets import WordSet

_MAX_QUOTED = 48  # characters
_MAX_FOUND = 6


class Detail(NamedTuple):
    """One labelled line of an explanation."""

    label: str
    text: str


class NodeDescriber:
    """Describes the parts of the one tree in a forest."""

    def __init__(self, forest: Forest) -> None:
        self._forest, self._tree = forest, forest[0]

    def node(self, spot: Spot, test: object = None) -> str:
        """A node, with its own value of the attribute that a test looks at."""
        text, words = self._tree.text_at(spot.node, spot.on), self._tree.words
        if spot.on == "deps":
            word = words[spot.node]
            role = f'{word.dep} of "{words[word.head].text}"' if word.head >= 0 else "the root"
            description = f"{_quoted(text)}, {role}"
        elif self._forest.phrases.is_leaf[spot.node]:
            description = f"the word {_quoted(self._tree.labels[spot.node])}"
        else:
            description = f"{self._tree.labels[spot.node]} {_quoted(text)}"
        # The description of a word already gives its text and its dependency.
        unhelpful = ("was", "dep", "word") if spot.on == "deps" else ("was",)
        if isinstance(test, Test) and test.attribute in ATTRIBUTES and test.attribute not in unhelpful:
            return f"{description} ({self._value(spot, test.attribute)})"
        return description

    def _value(self, spot: Spot, name: str) -> str:
        attribute = ATTRIBUTES[name]
        row = spot.node if attribute.of_nodes else as_word(spot, self._forest).node
        value = attribute.column(self._forest, spot.on).at(row)
        if name in FEATURES:
            value = dict(pair.partition("=")[::2] for pair in value.split("|")).get(name, "")
        whose = f'head "{self._tree.words[row].text}", ' if spot.on == "tree" and not attribute.of_nodes else ""
        return f"{whose}{name}:{value}" if value else f"{whose}no {name}"

    def words(self, chosen: WordSet) -> str:
        text, words = self._tree.text, self._tree.words
        return _quoted(" … ".join(text[words[first].start : words[stop - 1].end] for first, stop in chosen.runs()))

    def names(self, row: Row) -> list[Detail]:
        root = [] if list(row.values()).count(row[ROOT]) > 1 else [Detail("at", self.node(row[ROOT]))]
        return root + [Detail(f"={name}", self.node(spot)) for name, spot in row.items() if name != ROOT]

    @staticmethod
    def marks(row: Row) -> dict[Spot, str]:
        marks: dict[Spot, str] = {}
        for name, spot in row.items():
            marks[spot] = marks.get(spot, "") + (f"={name}" if name != ROOT else "")
        return {spot: note or " ◀" for spot, note in marks.items()}

    def failure(self, failure: Failure) -> tuple[list[Detail], dict[Spot, str]]:
        """A relation's two ends are A and B, as in its help."""
        step = failure.step
        if failure.source is None:
            wanted = Detail("wanted", _spelling(step.clause.text, *step.node.span))
            return [wanted, *self._listed("nearest", failure), *self._hints(step)], dict.fromkeys(failure.found, " ◀")
        marks = dict.fromkeys(failure.found, " ◀ B")
        marks[failure.source] = " ◀ A"
        relation = step.part.part if isinstance(step.part, Not) else step.relation
        facts = []
        if isinstance(relation, Relation) and relation.span != relation.target.span:
            meaning = RELATIONS[step.clause.on][relation.symbol].help
            meaning = meaning.replace("number i", f"number {relation.numbers[0]}") if relation.numbers else meaning
            facts.append(Detail("forbidden" if isinstance(step.part, Not) else "relation", meaning.rpartition(": ")[2]))
        facts.append(Detail("A is", self.node(failure.source)))
        if step.relation and step.relation.span == step.relation.target.span:  # a node among alternatives
            facts = [Detail("wanted", _spelling(step.clause.text, *failure.span)), *self._listed("found", failure)]
            marks = dict.fromkeys(failure.found, " ◀")
        elif step.relation:
            label = step.relation.label
            target = _spelling(step.clause.text, *step.relation.target.span)
            facts.append(
                Detail("B wanted", f"{target}, by {_spelling(step.clause.text, *label.span)}" if label else target)
            )
            facts += self._listed("B found", failure) if failure.found else [Detail("B found", "nothing")]
        else:
            facts += self._listed("B is", failure)
        facts += self._hints(step)
        if failure.remedy:
            meaning = RELATIONS[step.clause.on][failure.remedy].help
            facts.append(Detail("hint", f"the pattern would match with `{failure.remedy}`: {meaning}"))
        if step.alternatives > 1:
            facts.append(Detail("note", f"this is the nearest of {step.alternatives} alternatives"))
        return facts, marks

    def _hints(self, step: Requirement) -> Iterator[Detail]:
        """Why a word or a label that the step wants is nowhere in the sentence."""
        if not isinstance(test := step.part, Test) or test.negated or test.feature:
            return
        present = TESTABLE[test.attribute].column(self._forest, step.clause.on).vocabulary
        for text in (value.text for value in test.values if isinstance(value, Literal)):
            if text in present.numbers:
                continue
            if text.lower() in present.caseless_numbers:
                yield Detail("hint", f"only the case of `{text}` differs; `/(?i)^{re.escape(text)}$/` ignores case")
            elif test.attribute == "label" and text.isupper() and (bare := basic_category(text)) != text:
                yield Detail("hint", f"function tags are found in treebanks, never in parsed text; write `@{bare}`")

    def _listed(self, label: str, failure: Failure) -> Iterator[Detail]:
        relation, source = failure.step.relation, failure.source
        for spot in failure.found[:_MAX_FOUND]:
            if source and relation and relation.label is failure.step.part:
                (dependent,) = edge(Search(self._forest), np.array([source.node]), np.array([spot.node]))
                yield Detail(
                    label, f"{_quoted(self._tree.words[spot.node].text)}, by {self._tree.words[dependent].dep}"
                )
            else:
                yield Detail(label, self.node(spot, failure.step.part))
        if len(failure.found) > _MAX_FOUND:
            yield Detail(label, f"and {len(failure.found) - _MAX_FOUND} more")


def _spelling(text: str, offset: int, length: int) -> str:
    return " ".join(text[offset : offset + length].split())


def _quoted(text: str) -> str:
    half = _MAX_QUOTED // 2
    if len(text) > _MAX_QUOTED:
        text = f"{text[:half].rsplit(' ', 1)[0]} … {text[-half + 3 :].split(' ', 1)[-1]}"
    return f'"{text}"'
