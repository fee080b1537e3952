"""What matches say, as the cells of a table. A field such as `verb.lemma` is read for many matches at once."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from masc_dsl.diagnostics.suggestions import suggestion
from masc_dsl.errors import MascError
from masc_dsl.patterns.attributes import ATTRIBUTES, LABELS, TESTABLE, keyed_attribute, values_of
from masc_dsl.patterns.evaluator import distinct
from masc_dsl.patterns.form import Backreference, On
from masc_dsl.patterns.paths import NO_NODES
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.patterns.relations import graph_of
from masc_dsl.trees.columns import Ints, follow
from masc_dsl.trees.enhanced import EnhancedForest
from masc_dsl.trees.forest import Forest

Cell = str | int | None


class MatchField(NamedTuple):
    """An attribute of a named node, or without a name of the matched node."""

    name: str | None
    attribute: str  # a key of TESTABLE
    key: str | None = None  # the feature, or the key in MISC

    @classmethod
    def parse(cls, text: str, names: Sequence[str]) -> "MatchField":
        """`verb.lemma`; `verb` alone is `verb.text`, and `lemma` alone is that of the matched node."""
        name, _, attribute = text.partition(".")
        if name in names:
            if found := _attribute(attribute or "text"):
                return cls(name, *found)
            advice = suggestion(attribute, TESTABLE, "the commonest are `text`, `lemma`, `tag` and `label`")
            raise MascError(f"there is no attribute `{attribute}`; {advice}")
        if found := _attribute(text):
            return cls(None, *found)
        advice = suggestion(name, [*names, *(() if attribute else TESTABLE)], f"put `={name}` after a node")
        raise MascError(f"{text}: no node of the pattern is named `{name}`; {advice}")

    @classmethod
    def for_each(cls, names: Sequence[str], attributes: Sequence[str]) -> "dict[str, MatchField]":
        """These attributes of the matched node and then of each name, under their headings."""
        fields = {attribute: cls.parse(f"node.{attribute}", ["node"])._replace(name=None) for attribute in attributes}
        named = ((f"{name}.{key}", field._replace(name=name)) for name in names for key, field in fields.items())
        return fields | dict(named)

    @property
    def need(self) -> str:
        """As in `RuleQuery.needs`."""
        return "tree" if self.attribute in LABELS else ATTRIBUTES[self.attribute].need

    def cells(self, sentences: "Sentences", nodes: Ints) -> list[Cell]:
        """None where a name is unbound (-1) or the value is missing.

        A phrase's `text` is all its words. Any other attribute of a word is, for a phrase, that of its head.
        """
        forest, on = sentences.forest, sentences.on
        if self.attribute == "text" and (on == "tree" or forest.respelled):
            return sentences.texts(nodes)
        if self.attribute == "lemma" and forest.column("lemma").is_blank:
            return [None] * len(nodes)  # without finding the heads
        attribute, column = TESTABLE[self.attribute], values_of(forest, on, self.attribute, self.key)
        rows = nodes if attribute.of_nodes or on == "deps" else follow(forest.head_words, nodes)
        values, numbers = column.vocabulary.values, follow(column.ids, rows).tolist()
        if attribute.numeric:
            return [None if number < 0 else int(values[number]) for number in numbers]
        missing = None if self.attribute in ("before", "after") else ""
        return [None if number < 0 or values[number] == missing else values[number] for number in numbers]


class MatchTable(NamedTuple):
    """A row for each match: its root and the nodes of its names, as the forest numbers them. -1 is an unbound name."""

    forest: Forest
    on: On
    roots: Ints
    named: Mapping[str, Ints]

    @classmethod
    def of(cls, query: RuleQuery, forest: Forest) -> "MatchTable":
        batches = list(query.matches(forest))
        named = {
            name: np.concatenate([some[name] for _, some in batches]) for name in (batches[0][1] if batches else ())
        }
        return cls(forest, query.on, np.concatenate([NO_NODES, *(roots for roots, _ in batches)]), named)

    def trees(self) -> Ints:
        return graph_of(self.forest, self.on).starts.searchsorted(self.roots, "right") - 1

    def nodes(self, name: str | None) -> Ints:
        return self.roots if name is None else self.named.get(name, np.full(len(self.roots), -1))

    def cells(self, field: MatchField) -> list[Cell]:
        return field.cells(Sentences(self.forest, self.on), self.nodes(field.name))

    def only(self, names: Collection[str]) -> "MatchTable":
        """Rows that differ in other names alone become one."""
        kept = [name for name in self.named if name in names]
        roots, *lines = distinct(np.vstack([self.roots, *map(self.nodes, kept)]))
        return self._replace(roots=roots, named=dict(zip(kept, lines, strict=True)))

    def unique(self, names: Sequence[Backreference] | None, seen: set[tuple[Cell, ...]]) -> "MatchTable":
        """The first row for each wording of the names after `:: uniq` that is not in `seen`, to which it is added."""
        if not names:
            return self
        rows = []
        for row, wording in enumerate(zip(*(self.cells(MatchField(each.name, "word")) for each in names), strict=True)):
            if wording not in seen:
                seen.add(wording)
                rows.append(row)
        return self._replace(roots=self.roots[rows], named={name: line[rows] for name, line in self.named.items()})

    def records(self, fields: Mapping[str, MatchField]) -> Iterator[dict[str, Cell]]:
        trees, ids = self.trees().tolist(), self.forest.ids
        sentences = Sentences(self.forest, self.on)
        columns: dict[str, Sequence[Cell]] = {
            "id": [ids[tree] or None for tree in trees],
            "tree": self.forest.numbers[trees].tolist(),
            "node": node_ids(self.forest, self.on, self.roots),
            **{heading: field.cells(sentences, self.nodes(field.name)) for heading, field in fields.items()},
            "sentence": [sentences.text(tree) for tree in trees],
        }
        return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def node_ids(forest: Forest, on: On, nodes: Ints) -> list[int | str]:
    """A phrase node's index in its tree, or a word's CoNLL-U id, which for an empty node is a string such as "8.1"."""
    if isinstance(forest, EnhancedForest):
        return [int(cell) if cell.isdecimal() else cell for cell in map(forest.node_ids.at, nodes.tolist())]
    starts = graph_of(forest, on).starts
    ids: list[int | str] = (nodes - starts[starts.searchsorted(nodes, "right") - 1] + (on == "deps")).tolist()
    return ids


def _attribute(text: str) -> tuple[str, str | None] | None:
    return keyed_attribute(text) or ((text, None) if text in TESTABLE and text != "was" else None)


class Sentences:
    """The sentences of a forest, each made once for all the cells that quote it."""

    def __init__(self, forest: Forest, on: On) -> None:
        self.forest, self.on = forest, on
        self._made: dict[int, tuple[str, list[str], list[tuple[int, int]]]] = {}

    def text(self, number: int) -> str:
        return self._sentence(number)[0]

    def texts(self, nodes: Ints) -> list[Cell]:
        starts = graph_of(self.forest, self.on).starts
        trees = starts.searchsorted(nodes, "right") - 1
        places = zip(trees.tolist(), (nodes - starts[trees]).tolist(), strict=True)
        return [None if number < 0 else self._text_at(number, node) for number, node in places]

    def _text_at(self, number: int, node: int) -> str:
        text, spellings, spans = self._sentence(number)
        return spellings[node] if self.on == "deps" else text[slice(*spans[node])]

    def _sentence(self, number: int) -> tuple[str, list[str], list[tuple[int, int]]]:
        if number not in self._made:
            tree = self.forest[number]
            self._made[number] = (
                (tree.text, tree.spellings(), []) if self.on == "deps" else (tree.text, [], tree.spans("tree"))
            )
        return self._made[number]
