"""Trimming in a fixed order, as Trimmer does: a match at a time, matching again after each, until the sentence fits.

All the sentences of a batch take each step together, so that each round is one run of the matcher.
"""

from collections.abc import Callable, Hashable, Sequence

from masc_dsl.editing.cuts import Cut, cuts
from masc_dsl.editing.matches import Bound, Match, matches
from masc_dsl.rules.model import Fallback, Rule, Step
from masc_engine.runtime.batch import Batch, Draft

MAX_BRANCHES = 12  # of one sentence, that go on after a multi-candidate rule

_ORDER: dict[str, Callable[[Bound], int]] = {
    "deepest": lambda bound: -bound.depth,
    "shallowest": lambda bound: bound.depth,
    "leftmost": lambda bound: bound.words.first,
    "rightmost": lambda bound: -bound.words.last,
}


class StrategyRun:
    def __init__(self, batch: Batch, fitting: Sequence[int]) -> None:
        """A sentence fits once it has no more content words than its number in `fitting`."""
        self._batch = batch
        self._fitting = fitting
        self._rules = {rule.name: rule for rule in batch.rules.of_kind("trim", "mcr")}
        self._outputs: dict[tuple[int, Hashable], Draft] = {}

    def outputs(self, steps: Sequence[Step], drafts: Sequence[Draft]) -> list[Draft]:
        """The drafts, and the output of every step."""
        self._record(drafts)
        self._follow(steps, drafts)
        return list(self._outputs.values())

    def _follow(self, steps: Sequence[Step], drafts: Sequence[Draft]) -> Sequence[Draft]:
        for step in steps:
            drafts = [draft for draft in drafts if not self._fits(draft)]
            if isinstance(step, Fallback):
                drafts = self._fall_back(step, drafts)
            elif step not in self._rules:  # switched off, as in the experiment without MCRs
                continue
            elif self._rules[step].kind == "mcr":
                drafts = self._branch(self._rules[step], drafts)
            else:
                drafts = self._repeat(self._rules[step], drafts)
        return drafts

    def _fall_back(self, step: Fallback, drafts: Sequence[Draft]) -> Sequence[Draft]:
        for branch in step.branches[:-1]:
            self._follow(branch, drafts)
            fitted = [draft for draft in self._outputs.values() if self._fits(draft)]
            origins = {(draft.sentence, draft.cuts[:made]) for draft in fitted for made in range(len(draft.cuts))}
            drafts = [draft for draft in drafts if (draft.sentence, draft.cuts) not in origins]
        return self._follow(step.branches[-1], drafts)

    def _branch(self, rule: Rule, drafts: Sequence[Draft]) -> list[Draft]:
        branches: dict[int, dict[Hashable, Draft]] = {}
        for draft in drafts:
            branches.setdefault(draft.sentence, {})[draft.outcome] = draft
        for draft, allowed in zip(drafts, self.allowed(rule, drafts), strict=True):
            siblings = branches[draft.sentence]
            for cut in allowed[: max(0, MAX_BRANCHES - len(siblings))]:
                siblings.setdefault(draft.after(cut).outcome, draft.after(cut))
        return self._record([draft for siblings in branches.values() for draft in siblings.values()])

    def _repeat(self, rule: Rule, drafts: Sequence[Draft]) -> list[Draft]:
        """Each round edits a new word or retires the draft, so a rule that matches its own output ends too."""
        finished = []
        while drafts:
            shorter = []
            for draft, allowed in zip(drafts, self.allowed(rule, drafts), strict=True):
                if allowed:
                    shorter.append(draft.after(allowed[0]))
                else:
                    finished.append(draft)
            drafts = [draft for draft in self._record(shorter) if not self._fits(draft)]
        return finished

    def allowed(self, rule: Rule, drafts: Sequence[Draft]) -> list[list[Cut]]:
        """For each draft, the cuts that the guards allow, in the rule's order. A trim takes only the first."""
        if not drafts:
            return []
        mended = [draft._replace(kept=self._batch.mender(draft.sentence).mend(draft.kept).kept) for draft in drafts]
        forest, outlines = self._batch.trimmed(mended, rule.scheme)
        found: list[list[Cut]] = [[] for _ in drafts]
        for at, match in sorted(matches(rule.query, forest, outlines), key=lambda pair: _rank(rule, pair[1])):
            if rule.kind == "mcr" or not found[at]:
                offered = cuts(
                    rule,
                    match,
                    outlines[at],
                    self._batch.rules.pairs,
                    mended[at].kept,
                    self._batch.calendar(mended[at].sentence),
                )
                found[at] += [cut for cut in offered if self._batch.allows(drafts[at], cut)]
        return found

    def _fits(self, draft: Draft) -> bool:
        return draft.length <= self._fitting[draft.sentence]

    def _record(self, drafts: Sequence[Draft]) -> list[Draft]:
        for draft in drafts:
            self._outputs.setdefault((draft.sentence, draft.outcome), draft)
        return list(drafts)


def _rank(rule: Rule, match: Match) -> list[int]:
    bound = match.get(rule.order.target.name) if rule.order else None
    return [_ORDER[key](bound) for key in rule.order.keys] if rule.order and bound else []
