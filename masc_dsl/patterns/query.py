"""The clauses of a rule, joined on the names that they share, and what those names stand for in each match."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from masc_dsl.patterns.attributes import ATTRIBUTES
from masc_dsl.patterns.evaluator import MAX_CELLS, Search, distinct
from masc_dsl.patterns.faults import PatternError, check_nesting
from masc_dsl.patterns.form import Literal, Name, On, Pattern, PatternSpan, Reference, Relation, Test, expand, walk
from masc_dsl.patterns.paths import MAX_BINDINGS, NO_NODES, TooManyRowsError, mask_of, without_repeats
from masc_dsl.patterns.planner import MatchPlan, Planner, Slot
from masc_dsl.patterns.regexes import MAX_SECONDS
from masc_dsl.patterns.relations import RELATIONS, graph_of
from masc_dsl.trees.columns import Ints, Mask, follow
from masc_dsl.trees.forest import Forest

MAX_PATTERN_CHAIN = 20
ROOT = " root"  # a name for the matched node, which no pattern can spell


class Bindings:
    """Distinct ways to match, an entry each. Numbers count from 0 within the tree; -1 is an unbound name."""

    def __init__(self, forest: Forest, table: Ints, slots: Sequence[Slot], strings: Iterable[str]) -> None:
        self.tree: Ints = table[0]
        self._forest, self._table, self._slots, self._strings = forest, table, slots, strings

    def __len__(self) -> int:
        return len(self.tree)

    @cached_property
    def nodes(self) -> dict[str, Ints]:
        """Of the names that are bound in the phrase tree."""
        lines = self._lines("tree")
        return self._within_trees(lines, self._forest.phrases.starts) if lines else {}

    @cached_property
    def words(self) -> dict[str, Ints]:
        """Of every name: the word itself, or the phrase's head."""
        words, phrases = self._lines("deps"), self._lines("tree")
        names = dict.fromkeys(name for kind, name in self._slots if kind != "variable")
        lines = {
            name: words[name] if name in words else follow(self._forest.head_words, phrases[name]) for name in names
        }
        return self._within_trees(lines, self._forest.word_starts)

    @cached_property
    def variables(self) -> dict[str, list[str | None]]:
        strings = [*self._strings, None]
        return {name: [strings[number] for number in line.tolist()] for name, line in self._lines("variable").items()}

    def _lines(self, wanted: str) -> dict[str, Ints]:
        return {name: self._table[line] for line, (kind, name) in enumerate(self._slots, 1) if kind == wanted}

    def _within_trees(self, lines: dict[str, Ints], starts: Ints) -> dict[str, Ints]:
        first = starts[self.tree]
        return {name: np.maximum(line - first, -1) for name, line in lines.items()}


class RuleQuery:
    """Nothing is looked up or compiled until it is needed, so `words` and `patterns` may be filled later."""

    def __init__(
        self,
        clauses: Sequence[Pattern],
        unless: Sequence[Pattern] = (),
        words: Mapping[str, frozenset[str]] | None = None,
        patterns: Mapping[str, "RuleQuery"] | None = None,
        first_only: bool = False,
    ) -> None:
        self.clauses, self.unless = tuple(clauses), tuple(unless)
        self.words = {} if words is None else words
        self.patterns = {} if patterns is None else patterns
        self.first_only = first_only  # whether an optional relation binds its first candidate alone
        self._nesting: int | None = None
        self._plans: dict[tuple[bool, bool], MatchPlan] = {}

    def __getstate__(self) -> dict[str, Any]:
        """Plans hold functions that cannot be pickled, so another process makes its own."""
        return vars(self) | {"_plans": {}}

    @property
    def on(self) -> On:
        """The tree that holds the matched roots."""
        return self.clauses[0].on

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names that are bound outside negation."""
        parts = (found for clause in self.expanded[0] for found in walk(clause))
        return tuple(dict.fromkeys(part.text for part, negated in parts if isinstance(part, Name) and not negated))

    @cached_property
    def needs(self) -> frozenset[str]:
        """The trees and attributes that it reads: tree, deps, word, lemma, tag, cpos, morph, ent and was:NAME."""
        self.check()
        needs: set[str] = set()
        for pattern in (*self.clauses, *self.unless):
            needs.add(pattern.on)
            for test in (test for test in pattern.every(Test) if test.attribute in ATTRIBUTES):
                needs.add(ATTRIBUTES[test.attribute].need)
                if test.attribute == "was":
                    needs.update(f"was:{value.text}" for value in test.values if isinstance(value, Literal))
        return frozenset(needs - {""}).union(*(self.patterns[reference.name].needs for _, reference in self._uses))

    @cached_property
    def reads_heads(self) -> bool:
        """Whether it asks about dependencies. `{upos:NOUN} . {}` does not, and can search a file without heads."""
        self.check()
        for pattern in (*self.clauses, *self.unless):
            attributes = {test.attribute for test in pattern.every(Test)}
            if pattern.on == "tree":
                asks = "dep" in attributes
            else:
                relations = (RELATIONS["deps"][relation.symbol] for relation in pattern.every(Relation))
                asks = bool(attributes & {"dep", "depth", "length"}) or any(kind.reads_heads for kind in relations)
            if asks:
                return True
        return any(self.patterns[reference.name].reads_heads for _, reference in self._uses)

    @cached_property
    def tests(self) -> "list[tuple[Pattern, Test]]":
        """Every test of an attribute, here or in a named pattern that is used, with the pattern that holds it."""
        self.check()
        own = [(pattern, test) for pattern in (*self.clauses, *self.unless) for test in pattern.every(Test)]
        used = dict.fromkeys(self.patterns[reference.name] for _, reference in self._uses)
        return list({id(pair[1]): pair for pair in chain(own, *(query.tests for query in used))}.values())

    @cached_property
    def marks(self) -> frozenset[str]:
        """The patterns that it names after `was:`."""
        return frozenset(need.removeprefix("was:") for need in self.needs if need.startswith("was:"))

    @cached_property
    def expanded(self) -> tuple[tuple[Pattern, ...], tuple[Pattern, ...]]:
        """The clauses and the `unless` clauses, with the named patterns whose names they share written out."""
        self.check()
        uses = Counter(reference.name for _, reference in self._uses)
        once = {name: self.patterns[name] for name, count in uses.items() if count == 1}
        simple = {name: query for name, query in once.items() if len(query.clauses) == 1 and not query.unless}
        bodies = {name: query.expanded[0][0] for name, query in simple.items() if query.names}
        return tuple(expand(each, bodies) for each in self.clauses), tuple(expand(each, bodies) for each in self.unless)

    def bindings(self, forest: Forest, root: str | None = None) -> Bindings:
        """Sorted by tree, and then by the names in the order of the text. `root` is a name for the matched node."""
        plan, search = self.plan(True, forest.is_enhanced), Search(forest)
        slots = ([(self.on, root)] if root else []) + plan.shown
        tables, cells = [], 0
        for roots, table in self._ways(plan, search):
            tree = graph_of(forest, self.on).tree[roots]
            tables.append(distinct(np.concatenate(([tree, roots] if root else [tree], table))))
            if (cells := cells + tables[-1].size) > MAX_CELLS:
                raise self._too_many()
        if len(tables) != 1:
            tables = [distinct(np.hstack(tables)) if tables else np.zeros((len(slots) + 1, 0), np.intp)]
        return Bindings(forest, tables[0], slots, search.strings)

    def matches(self, forest: Forest) -> Iterator[tuple[Ints, dict[str, Ints]]]:
        """Batches of roots in order, with the nodes of their names in the same tree, as the forest numbers them.

        A name that only the other tree binds stands for its head word, or for that word's leaf.
        """
        plan = self.plan(True, forest.is_enhanced)
        own = {name for kind, name in plan.shown if kind == self.on}
        named = [
            line
            for line, (kind, name) in enumerate(plan.shown)
            if kind == self.on or (kind != "variable" and name not in own)
        ]
        for roots, table in self._ways(plan, Search(forest)):
            for line in (line for line in named if plan.shown[line][0] != self.on):
                table[line] = follow(forest.phrases.leaves if self.on == "tree" else forest.head_words, table[line])
            roots, *lines = distinct(np.vstack((roots, table[named]))) if len(table) or not plan.root.idle else [roots]
            yield roots, {plan.shown[line][1]: nodes for line, nodes in zip(named, lines, strict=True)}

    def roots(self, forest: Forest) -> Ints:
        """The distinct matched roots, as the forest numbers them."""
        plan, search = self.plan(False, forest.is_enhanced), Search(forest)
        if plan.root.exact:
            return self._candidates(plan, search)
        return np.concatenate([NO_NODES, *(without_repeats(roots) for roots, _ in self._ways(plan, search))])

    def heads(self, forest: Forest) -> Mask:
        """For each word of the forest, whether it is a matched root or the head of one."""
        return self.root_mask(forest, "deps")[:-1].copy()

    def root_mask(self, forest: Forest, on: On) -> Mask:
        """The matched roots as nodes of either tree: a phrase stands for its head, and a word for what it heads."""
        if self.marks or (self, on) not in forest.answers:
            forest.answers[self, on] = self._root_mask(forest, on)
        mask: Mask = forest.answers[self, on]
        return mask

    def _root_mask(self, forest: Forest, on: On) -> Mask:
        roots = self.roots(forest)
        if (self.on, on) == ("tree", "deps"):
            return mask_of(forest.head_words[roots], int(forest.word_starts[-1]))
        mask = mask_of(roots, graph_of(forest, self.on).size)
        return mask if on == self.on else mask[np.append(forest.head_words, -1)]

    def plan(self, every_name: bool, enhanced: bool) -> MatchPlan:
        if (key := (every_name, enhanced)) not in self._plans:
            self._plans[key] = Planner(self.words, self.patterns, self.first_only, *key).plan(*self.expanded)
        return self._plans[key]

    def _candidates(self, plan: MatchPlan, search: Search) -> Ints:
        try:
            for description in plan.required:
                if not description.nodes(search.forest).count:
                    return NO_NODES
            return plan.root.candidates(search).nodes
        except TimeoutError:
            raise self._too_slow() from None

    def _ways(self, plan: MatchPlan, search: Search) -> Iterator[tuple[Ints, Ints]]:
        """Roots and the shown lines of their table, in batches small enough to hold."""
        waiting = [self._candidates(plan, search)]
        while waiting:
            roots = waiting.pop()
            if not len(roots):
                continue
            try:
                grown, table = plan.root.join(search, roots, roots, np.full((len(plan.slots), len(roots)), -1))
            except TimeoutError:
                raise self._too_slow() from None
            except TooManyRowsError:
                if len(roots) == 1:
                    raise self._too_many() from None
                waiting += reversed(np.array_split(roots, 4))
                continue
            if len(grown):
                yield roots[grown], table[[plan.slots[slot] for slot in plan.shown]]

    @cached_property
    def _uses(self) -> list[tuple[Pattern, Reference]]:
        parts = ((pattern, part) for pattern in (*self.clauses, *self.unless) for part in pattern.every(Reference))
        return [(pattern, part) for pattern, part in parts if part.name not in self.words]

    def check(self, users: tuple["RuleQuery", ...] = ()) -> int:
        """How deep it nests with its named patterns, which must exist and must not lead back to it."""
        if self._nesting is None:
            deepest = 0
            for pattern, reference in self._uses:
                used = self.patterns.get(reference.name)
                if used is None:
                    reason = f"`%{reference.name}` is not defined; name the rule file that defines it with --rules"
                    raise PatternError(pattern.text, reference.span, "undefined-reference", reason)
                if used is self or used in users or len(users) >= MAX_PATTERN_CHAIN:
                    reason = f"`%{reference.name}` uses itself, or a chain of over {MAX_PATTERN_CHAIN} named patterns"
                    raise PatternError(pattern.text, reference.span, "pattern-limit", reason)
                deepest = max(deepest, used.check((*users, self)))
            self._nesting = max(check_nesting(pattern, deepest) for pattern in (*self.clauses, *self.unless))
        return self._nesting

    def _too_many(self) -> PatternError:
        return self._refusal(
            f"the pattern matches in more than {MAX_BINDINGS:,} ways; name fewer nodes, or narrow them"
        )

    def _too_slow(self) -> PatternError:
        return self._refusal(f"a regex ran for more than {MAX_SECONDS} seconds; do not repeat a repetition")

    def _refusal(self, reason: str) -> PatternError:
        text = self.clauses[0].text
        return PatternError(text, PatternSpan(0, len(text)), "pattern-limit", reason)
