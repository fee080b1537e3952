"""One pattern by itself, as `grep` and Python users search with it."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, repeat
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from masc_dsl.errors import InputError
from masc_dsl.patterns.faults import PatternError
from masc_dsl.patterns.form import Backreference, LabelLink, Name, On, walk
from masc_dsl.patterns.open_keys import OpenKeys
from masc_dsl.patterns.parsing import parse_pattern
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.patterns.records import Cell, MatchField, MatchTable, node_ids
from masc_dsl.patterns.relations import graph_of
from masc_dsl.trees.enhanced import enhanced as enhanced_graphs
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Tree, wrong_type


@runtime_checkable
class Definitions(Protocol):
    """What `%name` can stand for. A `RuleSet` is one."""

    @property
    def words(self) -> Mapping[str, frozenset[str]]: ...

    @property
    def patterns(self) -> Mapping[str, RuleQuery]: ...


class Match(NamedTuple):
    """A phrase node is its index in preorder, leaves counted; a word is its CoNLL-U id, from 1.

    In a search of enhanced dependencies the empty nodes are counted too, and `id_of` gives the CoNLL-U id.
    """

    tree: int
    node: int
    names: dict[str, int]
    forest: Forest
    on: On

    def __repr__(self) -> str:
        return f"Match(tree={self.tree}, node={self.node}, names={self.names})"

    @property
    def sentence(self) -> Tree:
        return self.forest[self.tree]

    @property
    def text(self) -> str:
        """The words of the matched phrase, or the matched word."""
        return self.text_of()

    def text_of(self, name: str | None = None) -> str:
        """The same for a name."""
        return self.sentence.text_at(self.position(name), self.on)

    def id_of(self, name: str | None = None) -> int | str:
        """The number of the root or of a name, as the file has it: "8.1" for an empty node."""
        node = graph_of(self.forest, self.on).starts[self.tree] + self.position(name)
        return node_ids(self.forest, self.on, np.array([node]))[0]

    def position(self, name: str | None = None) -> int:
        """Where the root or a name stands in the sentence's `labels`, or in its `words`."""
        return (self.node if name is None else self.names[name]) - (self.on == "deps")

    def marks(self) -> dict[int, str]:
        """What a drawing highlights: the root, and each name."""
        marks = {self.position(): ""}
        for name in self.names:
            marks[self.position(name)] = f"{marks.get(self.position(name), '')}={name}"
        return marks

    def _repr_html_(self) -> str:
        """How Jupyter shows it."""
        from masc_dsl.trees.svg import tree_html

        return tree_html(self.sentence, self.on, self.marks())


class Matches(Iterator[Match]):
    """The matches of one search, found as they are asked for."""

    def __init__(self, search: Callable[[], Iterator[Match]]) -> None:
        self._search, self._rest = search, search()

    def __iter__(self) -> Iterator[Match]:
        return self._rest

    def __next__(self) -> Match:
        return next(self._rest)

    def _repr_html_(self) -> str:
        """How Jupyter shows them. It searches afresh, so the iterator loses no match."""
        from masc_dsl.trees.svg import SHOWN, gallery_html

        return gallery_html([match._repr_html_() for match in islice(self._search(), SHOWN + 1)], "matches")


class CompiledPattern:
    def __init__(self, query: RuleQuery, enhanced: bool = False) -> None:
        self.query, self.enhanced = query, enhanced
        self.pattern = query.clauses[0]
        self._needs, self._reads_heads = query.needs, query.reads_heads
        self._keys = OpenKeys(query.tests)

    def __repr__(self) -> str:
        return f"compile_pattern({self.pattern.text!r}, on={self.pattern.on!r}{', enhanced=True' * self.enhanced})"

    def count(self, trees: Tree | Iterable[Tree]) -> int:
        """The number of distinct matched roots."""
        return len(self.query.roots(self._forest(trees)))

    def find(self, trees: Tree | Iterable[Tree]) -> Matches:
        """Each distinct root and binding of the names, in the order of the trees."""
        return Matches(partial(self._matches, self._forest(trees)))

    def records(
        self, trees: Tree | Iterable[Tree], attributes: Sequence[str] = ("text", "lemma")
    ) -> list[dict[str, Cell]]:
        """A flat dict for each match, as `pandas.DataFrame` takes them.

        Its keys are `id`, `tree`, `node`, each attribute of the matched node, `NAME.ATTRIBUTE`, and `sentence`.
        """
        if isinstance(attributes, str):
            raise wrong_type("records", "a list of attributes", attributes, f"write [{attributes!r}]")
        forest = self._forest(trees)
        table = MatchTable.of(self.query, forest).unique(self.pattern.unique, set())
        return list(table.records(MatchField.for_each(self.query.names, attributes)))

    def unique(self, matches: Iterable[Match], seen: set[tuple[str, ...]] | None = None) -> Iterator[Match]:
        """The first match for each wording of the names after `:: uniq`. As in Semgrex, `find` leaves that to this.

        `seen` carries the wordings from one batch to the next.
        """
        names = [reference.name for reference in self.pattern.unique or ()]
        seen = set() if seen is None else seen
        for match in matches:
            words = match.forest.column("text")
            first = int(match.forest.word_starts[match.tree]) - 1
            wording = tuple(words.at(first + match.names[name]) if name in match.names else "" for name in names)
            if not names or wording not in seen:
                seen.add(wording)
                yield match

    def _matches(self, forest: Forest) -> Iterator[Match]:
        for roots, named in self.query.matches(forest):
            yield from matches_in(MatchTable(forest, self.pattern.on, roots, named))

    def _forest(self, trees: Tree | Iterable[Tree]) -> Forest:
        forest = trees if isinstance(trees, Forest) else Forest.of(trees)
        if "tree" in self._needs and not forest.has_phrases and len(forest):
            raise InputError('these sentences have no phrase trees; search them with Semgrex, and on="deps"')
        if "deps" in self._needs and not forest.has_deps and len(forest):
            if forest.has_phrases:
                raise InputError('these sentences have no dependencies; search them with Tregex, and on="tree"')
            if self._reads_heads:
                raise InputError("these sentences have no dependencies; test words and their order alone")
        if self.enhanced and len(forest):
            forest = enhanced_graphs(forest)
            if not forest.is_annotated:
                raise InputError("these sentences have no enhanced dependencies (DEPS); leave out enhanced=True")
        if self._keys.unseen and len(forest):
            # Only a warning, since the next batch of the same treebank may have the feature.
            self._keys.see(forest)
            for fault in self._keys.faults():
                warnings.warn(str(fault), stacklevel=3)
        return forest


def matches_in(table: MatchTable) -> Iterator[Match]:
    forest, on, roots, named = table
    trees = table.trees()
    first = graph_of(forest, on).starts[trees] - (on == "deps")
    lines = [np.where(nodes < 0, -1, nodes - first).tolist() for nodes in named.values()]
    rows = zip(*lines, strict=True) if lines else repeat((), len(roots))
    names = ({name: node for name, node in zip(named, row, strict=True) if node >= 0} for row in rows)
    return map(Match, trees.tolist(), (roots - first).tolist(), names, repeat(forest), repeat(on))


def compile_pattern(
    text: str, on: On = "tree", each_optional: bool = False, rules: Definitions | None = None, *, enhanced: bool = False
) -> CompiledPattern:
    """A Tregex pattern, or with `on="deps"` a Semgrex pattern. Raises RuleError.

    One optional relation binds its first candidate, as in those tools; with `each_optional` each, as in a rule.
    `rules` holds the word lists and named patterns that `%name` stands for. `enhanced` searches the DEPS graph.
    """
    if not isinstance(text, str):
        raise wrong_type("compile_pattern", "one pattern as a string", text)
    if rules is not None and not isinstance(rules, Definitions):
        raise wrong_type("compile_pattern", "a RuleSet as `rules`", rules, "load_rules(path) gives one")
    if not isinstance(each_optional, int):
        raise wrong_type("compile_pattern", "True or False as `each_optional`", each_optional, "write rules=...")
    if on not in ("tree", "deps"):
        raise ValueError(f"on must be 'tree' or 'deps', not {on!r}")
    if enhanced and on != "deps":
        raise ValueError('enhanced=True searches dependencies, so it needs on="deps"')
    pattern = parse_pattern(text, on)
    named: set[str] = set()
    for part, _ in walk(pattern):
        if isinstance(part, Name):
            named.add(part.text)
        elif isinstance(part, Backreference | LabelLink) and part.name not in named:
            reason = f"no node before this one is named `{part.name}`; put `={part.name}` after a description"
            raise PatternError(text, part.span, "unbound-name", reason)
    words, patterns = (rules.words, rules.patterns) if rules else ({}, {})
    query = RuleQuery([pattern], (), words, patterns, first_only=not each_optional)
    query.plan(every_name=False, enhanced=enhanced)
    return CompiledPattern(query, enhanced)
