"""Run surgery rules on dependencies: each rule in turn, on a sentence's first match, until none is left.

Matching costs little more for a hundred sentences than for one, so the sentences do not wait for each other. In a
round, all are matched together, and each is changed once: by the rule that it has come to, or else by the first later
one that has work for it. A sentence that no rule changes is finished. Forty rules that seldom match thus take four or
five rounds, on fewer sentences each time.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from masc_dsl.patterns.query import ROOT
from masc_dsl.rules.surgery.faults import (
    FaultHandler,
    SurgeryError,
    check_ending,
    impossible,
    is_time_to_send_one_ahead,
)
from masc_dsl.rules.surgery.operands import SurgeryRule
from masc_dsl.rules.surgery.word_operations import WordSite
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Tree


@dataclass(slots=True)
class _Progress:
    """A sentence that a rule has matched."""

    source: Tree
    tree: Tree
    rule: int = 0  # the one that it has come to
    steps: int = 0  # that this rule has taken on it


def changed_trees(rules: Sequence[SurgeryRule], forest: Forest, on_fault: FaultHandler | None) -> dict[int, Tree]:
    """The sentences that the rules change, by their numbers."""
    run = _DependencyRun(rules, on_fault)
    run.repeat(run.round(range(len(forest)), forest))
    return {number: each.tree for number, each in run.progress.items() if each.tree is not each.source}


class _DependencyRun:
    def __init__(self, rules: Sequence[SurgeryRule], on_fault: FaultHandler | None) -> None:
        self.rules, self.on_fault = rules, on_fault
        self.progress: dict[int, _Progress] = {}

    def repeat(self, changing: list[int]) -> None:
        rounds = 0
        while changing:
            if len(changing) > 1 and is_time_to_send_one_ahead(rounds := rounds + 1):
                self.repeat([changing.pop()])
            changing = self.round(changing, Forest.of([self.progress[number].tree for number in changing]))

    def round(self, numbers: Sequence[int], forest: Forest) -> list[int]:
        """Change each sentence of the forest once, and give the numbers of those that changed."""
        waiting = {number: self.progress[number].rule if number in self.progress else 0 for number in numbers}
        changed = []
        for position in range(min(waiting.values(), default=0), len(self.rules)):
            for index, matches in _matches(self.rules[position], forest) if waiting else ():
                number = numbers[index]
                if waiting.get(number, len(self.rules)) > position:
                    continue
                if number not in self.progress:
                    self.progress[number] = _Progress(source := forest[index], source)
                if (has_changed := self._operate(number, position, matches)) is not False:
                    del waiting[number]
                if has_changed:
                    changed.append(number)
        return changed

    def _operate(self, number: int, position: int, matches: Iterator[dict[str, int]]) -> bool | None:
        """Whether the rule changes the sentence. None if it fails, and then the sentence is as before any rule."""
        rule, progress = self.rules[position], self.progress[number]
        for names in matches:
            site, place = WordSite(progress.tree, names, keeps_text=rule.kind == "correct"), rule.place
            try:
                for step in rule.dependency_operations:
                    place = step.place
                    site.perform(step)
                tree = site.finish()
            except SurgeryError as reason:
                error = impossible(rule, place, progress.source, reason)
                if self.on_fault is None:
                    raise error from None
                self.on_fault(number, error)
                progress.tree = progress.source
                return None
            if tree:
                steps = progress.steps + 1 if progress.rule == position else 1
                check_ending(rule, steps, len(progress.source.words))
                progress.tree, progress.rule, progress.steps = tree, position, steps
                return True
        return False


def _matches(rule: SurgeryRule, forest: Forest) -> Iterator[tuple[int, Iterator[dict[str, int]]]]:
    """For each sentence, the words that the names stand for in each match, from left to right."""
    found = rule.query.bindings(forest, root=ROOT)
    columns = {name: column.tolist() for name, column in found.words.items()} if len(found) else {}
    for index, rows in groupby(range(len(found)), found.tree.tolist().__getitem__):
        yield index, ({name: column[row] for name, column in columns.items() if column[row] >= 0} for row in rows)
