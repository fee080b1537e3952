"""Two versions of a rule file have most of their rules in common, and `diff` does the work of those once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from masc_dsl.editing.cuts import Cut, Match
from masc_dsl.editing.guards import Guards
from masc_dsl.editing.mending import Mender
from masc_dsl.editing.outline import Outline
from masc_dsl.rules.model import Key, Rule, RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.compression.strategies import StrategyRun
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch, Draft


@dataclass(slots=True)
class Common:
    """What the rules that were not revised have done to one batch."""

    revised: frozenset[Key]
    menders: dict[int, Mender] = field(default_factory=dict)
    matches: dict[Key, list[tuple[int, Match, Outline]]] = field(default_factory=dict)
    guards: list[Guards] = field(default_factory=list)  # under which the steps were taken
    steps: dict[tuple[str, int, int], list[Cut]] = field(default_factory=dict)  # by rule, sentence and words kept


class SharingBatch(Batch):
    def __init__(self, rules: RuleSet, trees: Sequence[Tree], parser: Parser, common: Common) -> None:
        super().__init__(rules, trees, parser)
        self.common = common

    def mender(self, sentence: int) -> Mender:
        if sentence not in self.common.menders:
            self.common.menders[sentence] = super().mender(sentence)
        return self.common.menders[sentence]

    def matches(self, rule: Rule) -> Iterator[tuple[int, Match, Outline]]:
        if rule.key in self.common.revised:
            return super().matches(rule)
        if rule.key not in self.common.matches:
            self.common.matches[rule.key] = list(super().matches(rule))
        return iter(self.common.matches[rule.key])


class SharingRun(StrategyRun):
    def __init__(self, batch: Batch, fitting: Sequence[int], common: Common) -> None:
        super().__init__(batch, fitting)
        self._common = common
        common.guards = common.guards or batch.guards
        guarded_otherwise = {at for at, guards in enumerate(batch.guards) if guards != common.guards[at]}
        self._known = {step: cuts for step, cuts in common.steps.items() if step[1] not in guarded_otherwise}
        common.steps = self._known

    def allowed(self, rule: Rule, drafts: Sequence[Draft]) -> list[list[Cut]]:
        if rule.key in self._common.revised:
            return super().allowed(rule, drafts)
        steps = [(rule.name, draft.sentence, draft.kept) for draft in drafts]
        unknown = {step: draft for step, draft in zip(steps, drafts, strict=True) if step not in self._known}
        self._known.update(zip(unknown, super().allowed(rule, list(unknown.values())), strict=True))
        return [self._known[step] for step in steps]
