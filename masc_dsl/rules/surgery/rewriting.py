"""Run `rewrite` rules as Tsurgeon does: operate on a tree's first match, and match again until there is none.

All the trees that are still changing are matched together, so a round costs one search of a forest. A match whose
operations change nothing is passed over, and a rule that keeps finding work in one tree is stopped.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from masc_dsl.errors import InputError, Place, RuleError
from masc_dsl.patterns import form
from masc_dsl.patterns.query import ROOT, RuleQuery
from masc_dsl.patterns.relations import RELATIONS
from masc_dsl.rules.surgery.dependency_rewriting import changed_trees
from masc_dsl.rules.surgery.draft import DraftSource, TreeDraft
from masc_dsl.rules.surgery.faults import (
    FaultHandler,
    SurgeryError,
    check_ending,
    impossible,
    is_time_to_send_one_ahead,
)
from masc_dsl.rules.surgery.operands import AddWord, Attach, SurgeryRule
from masc_dsl.rules.surgery.operations import Site
from masc_dsl.rules.surgery.results import DraftedForest, PatchedForest
from masc_dsl.trees.columns import Ints
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Tree


class _Matches(NamedTuple):
    """The matches in the nth of `trees` are the rows in `order[bounds[n] : bounds[n + 1]]`."""

    trees: list[int]
    bounds: list[int]
    order: list[int]
    nodes: list[tuple[str, list[int]]]  # for each name, its node in each row
    variables: Mapping[str, Sequence[str | None]]


def rewrite(rules: Sequence[SurgeryRule], trees: Iterable[Tree], on_fault: FaultHandler | None = None) -> Forest:
    """The trees after each rule in turn, whether it operates on their phrases or on their dependencies."""
    source = forest = trees if isinstance(trees, Forest) else Forest.of(trees)
    failed: dict[int, RuleError] = {}
    for on_phrases, alike in groupby(rules, lambda rule: acts_on_phrases(rule, source)):
        some = list(alike)
        for rule in some:
            _require_trees(rule, source)
        handler = failed.setdefault if on_fault else None
        if on_phrases:
            forest = _with_phrases_rewritten(some, forest, handler)
        elif changed := changed_trees(some, forest, handler):
            forest = PatchedForest(forest, changed)
    if on_fault and failed:
        for number, error in sorted(failed.items()):
            on_fault(number, error)
        return PatchedForest(forest, {number: source[number] for number in failed})
    return forest


def acts_on_phrases(rule: SurgeryRule, forest: Forest) -> bool:
    """A rule that only has `delete x` suits either tree, and takes the phrases where there are any."""
    return bool(rule.operations) and (forest.has_phrases or not rule.dependency_operations)


def _require_trees(rule: SurgeryRule, forest: Forest) -> None:
    if not forest.has_phrases and (not rule.dependency_operations or "tree" in rule.query.needs):
        raise InputError("there are no phrase trees to rewrite; `masc-dsl parse FILE --format ptb` makes them")
    if "deps" in rule.query.needs and not forest.has_deps and (forest.has_phrases or reads_heads(rule)):
        remedy = "give it text to parse, or what `masc-dsl parse FILE --format conllu` makes"
        raise InputError(f"there are no dependencies, which rewrite `{rule.name}` reads; {remedy}")


def reads_heads(rule: SurgeryRule) -> bool:
    """A rule that tests words and sets their columns can work on a file without heads."""
    return rule.query.reads_heads or any(isinstance(step, Attach | AddWord) for step in rule.dependency_operations)


def _with_phrases_rewritten(rules: Sequence[SurgeryRule], forest: Forest, on_fault: FaultHandler | None) -> Forest:
    drafts: dict[int, TreeDraft] = {}
    source = DraftSource(forest)
    for rule in rules:
        _Run(rule, source, drafts, on_fault).finish()
    return DraftedForest(source, range(len(forest)), drafts) if drafts else forest


class _Run:
    """One rule over a forest. A tree gets its draft when a rule first matches it."""

    def __init__(
        self, rule: SurgeryRule, source: DraftSource, drafts: dict[int, TreeDraft], on_fault: FaultHandler | None
    ) -> None:
        self.rule = rule
        self.source, self.forest = source, source.forest
        self.drafts = drafts
        self.on_fault = on_fault
        self.backwards = _backward_names(rule.query)

    def finish(self) -> None:
        redrafted = list(self.drafts)
        found = self._matches(self.forest)
        untouched = [(at, number) for at, number in enumerate(found.trees) if number not in self.drafts]
        changing = [number for at, number in untouched if self._operate(number, found, at)]
        self._repeat(changing + self._round(redrafted), 1)

    def _repeat(self, changing: list[int], steps: int) -> None:
        while changing:
            check_ending(self.rule, steps, self.drafts[changing[0]].source_size)
            if len(changing) > 1 and is_time_to_send_one_ahead(steps):
                self._repeat([changing.pop()], steps)
            changing = self._round(changing)
            steps += 1

    def _round(self, numbers: list[int]) -> list[int]:
        """Change each of these trees once, and give those that changed."""
        numbers = [number for number in numbers if not self.drafts[number].is_closed]
        if not numbers:
            return []
        found = self._matches(DraftedForest(self.source, numbers, self.drafts))
        return [numbers[index] for at, index in enumerate(found.trees) if self._operate(numbers[index], found, at)]

    def _matches(self, forest: Forest) -> _Matches:
        """For each tree, its matches in the order in which Tregex finds them."""
        found = self.rule.query.bindings(forest, root=ROOT)
        nodes = found.nodes
        if "deps" in self.rule.query.needs:  # finding every phrase's head is slow, and only such a rule needs it
            nodes = {
                name: nodes[name] if name in nodes else _phrase_of(forest, found.tree, words)
                for name, words in found.words.items()
            }
        keys = [-column if name in self.backwards else column for name, column in nodes.items() if name != ROOT]
        order = np.lexsort((*reversed(keys), nodes[ROOT], found.tree)).tolist()
        columns = [(name, column.tolist()) for name, column in nodes.items() if name != ROOT]
        bounds = np.flatnonzero(np.diff(found.tree, prepend=-1, append=-1)).tolist()
        return _Matches(found.tree[bounds[:-1]].tolist(), bounds, order, columns, found.variables)

    def _operate(self, number: int, found: _Matches, at: int) -> bool:
        if number not in self.drafts:
            self.drafts[number] = TreeDraft(self.source, number)
        draft = self.drafts[number]
        for row in found.order[found.bounds[at] : found.bounds[at + 1]]:
            nodes = {name: draft.nodes[column[row]] for name, column in found.nodes if column[row] >= 0}
            site = Site(draft, nodes, {name: values[row] for name, values in found.variables.items()})
            place = self.rule.place
            try:
                for operation in self.rule.operations:
                    place = operation.place
                    site.perform(operation)
                if site.finish():
                    return True
            except SurgeryError as error:
                self._give_up(number, place, error)
                break
        return False

    def _give_up(self, number: int, place: Place, reason: SurgeryError) -> None:
        """The tree goes back to what it was before any rule, and no later rule touches it."""
        error = impossible(self.rule, place, self.forest[number], reason)
        if self.on_fault is None:
            raise error from None
        self.on_fault(number, error)
        self.drafts[number] = TreeDraft(self.source, number)
        self.drafts[number].is_closed = True


def _phrase_of(forest: Forest, trees: Ints, words: Ints) -> Ints:
    """A name from `deps` alone stands for the largest phrase that its word heads, the top node aside."""
    below_top = (forest.phrases.parent >= 0).nonzero()[0]
    largest = np.full(forest.word_starts[-1], forest.phrases.size)
    np.minimum.at(largest, forest.head_words[below_top], below_top)
    return np.where(words < 0, -1, largest[forest.word_starts[trees] + words] - forest.phrases.starts[trees])


def _backward_names(query: RuleQuery) -> set[str]:
    relations = (part for clause in query.expanded[0] if clause.on == "tree" for part in clause.every(form.Relation))
    targets = (relation.target for relation in relations if RELATIONS["tree"][relation.symbol].runs_backwards)
    return {target.name.text for target in targets if target.name}
