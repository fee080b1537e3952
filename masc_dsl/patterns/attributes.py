"""Every attribute that a description can test."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from masc_dsl.diagnostics.suggestions import one_slip_apart
from masc_dsl.patterns.form import On
from masc_dsl.patterns.relations import graph_of
from masc_dsl.trees.columns import Column, ColumnVocabulary, owners, value_in
from masc_dsl.trees.enhanced import EnhancedForest
from masc_dsl.trees.forest import Field, Forest

_FEATURE_NAME = re.compile(r"[A-Z][a-z0-9][A-Za-z0-9]*(?:\[[a-z0-9]+\])?")


class Attribute(NamedTuple):
    """`column` has an entry for each node if `of_nodes`; otherwise for each word, and a phrase takes its head's."""

    help: str
    column: Callable[[Forest, On], Column]
    need: str = ""  # its name in `Query.needs`
    of_nodes: bool = False
    numeric: bool = False


def _field(field: Field, need: str, meaning: str) -> Attribute:
    return Attribute(meaning, lambda forest, _: forest.column(field), need)


def _measure(name: str, meaning: str) -> Attribute:
    def column(forest: Forest, on: On) -> Column:
        return forest.remember((name, on), lambda: Column.of_numbers(getattr(graph_of(forest, on), name)))

    return Attribute(meaning, column, of_nodes=True, numeric=True)


def _positions(forest: Forest, _: On) -> Column:
    """An empty node has the position of the word before it."""
    if isinstance(forest, EnhancedForest):
        return forest.node_ids.map(lambda node_id: node_id.partition(".")[0])
    deps = forest.deps
    return Column.of_numbers(deps.nodes - deps.starts[deps.tree] + 1)


def _sentence_ids(forest: Forest, _: On) -> Column:
    return forest.remember("sent_id", lambda: Column.of(forest.ids).take(owners(forest.word_starts)))


def _spaces_before(forest: Forest, _: On) -> Column:
    """The first word of a sentence has none."""
    after = forest.column("after")
    spaces = Column.of(["", *after.vocabulary.values])
    return spaces.take(np.where(np.isin(forest.deps.nodes, forest.word_starts), 0, np.roll(after.ids, 1) + 1))


def marked(forest: Forest, name: str) -> Column:
    """The mark's name for each word that bears it, and nothing for the others."""
    mark = forest.marks.get(name, np.zeros(forest.word_starts[-1], bool))
    return Column(mark.astype(np.intp), ColumnVocabulary(["", name]))


FEATURES = (
    *("Abbr", "AdvType", "Animacy", "Aspect", "Case", "Clusivity", "ConjType", "Definite", "Degree", "Deixis"),
    *("Evident", "ExtPos", "Foreign", "Gender", "Hyph", "Mood", "NounClass", "NumForm", "NumType", "Number"),
    *("PartType", "Person", "Polarity", "Polite", "Poss", "PronType", "PunctSide", "PunctType", "Reflex", "Style"),
    *("Tense", "Typo", "VerbForm", "VerbType", "Voice"),
)
LABELS = {
    "label": Attribute("the node's label", lambda forest, _: forest.labels, of_nodes=True),
    "category": Attribute("the label less its function tags", lambda forest, _: forest.categories, of_nodes=True),
}
ATTRIBUTES = {
    **dict.fromkeys(("word", "value", "text"), _field("text", "word", "the word as it is written")),
    "lemma": _field("lemma", "lemma", "the dictionary form"),
    **dict.fromkeys(("tag", "pos"), _field("tag", "tag", "the Penn Treebank tag (XPOS), such as NNS")),
    **dict.fromkeys(("cpos", "upos"), _field("pos", "cpos", "the universal part of speech, such as NOUN")),
    **dict.fromkeys(("ent", "ner"), _field("ent", "ent", "the type of the named entity, such as PERSON")),
    "dep": _field("dep", "deps", "the label of the dependency that leads to the word"),
    "after": _field("after", "word", "the white space after the word"),
    "before": Attribute("the white space before the word", _spaces_before, "word"),
    "idx": Attribute("the word's position, from 1", _positions, numeric=True),
    "length": _measure("length", "the number of words at or below the node"),
    "depth": _measure("depth", "the number of nodes above the node"),
    "was": Attribute(
        "the named pattern matched this word before anything was cut", lambda forest, _: marked(forest, "")
    ),
    "sent_id": Attribute("the sentence's id", _sentence_ids),
    "MISC": _field("misc", "", "the last column of CoNLL-U; `MISC.Gloss` is one entry of it"),
    "morphofeatures": _field("morph", "morph", "all the morphology, such as Number=Sing|Person=3"),
    **{feature: _field("morph", "morph", f"the morphological feature {feature}") for feature in FEATURES},
}
TESTABLE = LABELS | ATTRIBUTES  # by `Test.attribute`


def keyed_attribute(key: str) -> tuple[str, str] | None:
    """For `Number`, `NameType` or `MISC.Gloss`: the attribute that holds such pairs, and the name to look for in it.

    A name counts as a feature if it is spelled as Universal Dependencies spells them, and is no slip for an attribute.
    """
    if key in ATTRIBUTES:
        return (key, key) if key in FEATURES else None
    column, _, name = key.partition(".")
    if column == "MISC" and name:
        return column, name
    folded = key.lower()
    is_slip = any(folded == known or one_slip_apart(folded, known) for known in map(str.lower, ATTRIBUTES))
    return ("morphofeatures", key) if _FEATURE_NAME.fullmatch(key) and not is_slip else None


def values_of(forest: Forest, on: On, attribute: str, key: str | None = None) -> Column:
    """An attribute's column; with a key, the value that each word has for that feature or entry of MISC."""
    column = TESTABLE[attribute].column(forest, on)
    if key is None:
        return column
    return forest.remember((attribute, "=", key), lambda: column.map(lambda pairs: value_in(pairs, key) or ""))
