"""The outputs that one rule set gives and another does not, and the rule that is responsible.

A sentence may have millions of candidates, but all are combinations of a few cuts. So the cuts are compared one by
one, or under a strategy the steps, and a candidate that differs only because it includes one of them is not listed.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.outline import runs_of
from masc_dsl.rules.model import Key, RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.authoring.offers import objections, strategy_drafts
from masc_engine.authoring.revisions import STRATEGY, Change
from masc_engine.authoring.sharing import Common, SharingBatch, SharingRun
from masc_engine.compression.finishing import finish
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Draft
from masc_engine.runtime.candidates import Candidate
from masc_engine.runtime.sources import Source

_OLD, _NEW = 0, 1


class _Side:
    """What one of the two rule sets makes of a batch."""

    def __init__(self, batch: SharingBatch, edited: Collection[Key]) -> None:
        self.batch = batch
        trims = batch.rules.of_kind("trim", "mcr")
        self.required = {rule.name for rule in trims if rule.required}
        if batch.rules.strategies:  # it matches for itself; these are for its start, and for laying blame
            trims = tuple(rule for rule in trims if rule.required or rule.key in edited)
        self.offered = batch.cuts(trims)
        drafts: Iterable[Iterable[Draft]] = map(self._drafts, self.numbers)
        if batch.rules.strategies:
            drafts = strategy_drafts(batch, self.offered, partial(SharingRun, common=batch.common))
        self.drafts = [{draft.kept: draft for draft in own} for own in drafts]

    @property
    def numbers(self) -> range:
        return range(len(self.offered))

    def _drafts(self, at: int) -> Iterator[Draft]:
        """Each cut alone or, where a guard forbids that, with another that takes what the guard holds on to."""
        content, guards = self.batch.outlines[at].content, self.batch.guards[at]
        offered = {cut.dropped: cut for cut in reversed(self.offered[at])}.values()
        for cut in reversed(offered):
            if not (must_go := guards.must_go_with(cut.dropped) & content):
                yield Draft(at, content & ~cut.dropped, (cut,))
                continue
            for lifting in [each for each in offered if not must_go & ~each.dropped and cut.dropped & ~each.dropped]:
                kept = content & ~cut.dropped & ~lifting.dropped
                if not guards.veto(kept) and all(kept & rest for rest in cut.rests_on + lifting.rests_on):
                    yield Draft(at, kept, (lifting, cut))

    def forced(self, at: int) -> dict[int, Cut]:
        content, guards = self.batch.outlines[at].content, self.batch.guards[at]
        required = (cut for cut in self.offered[at] if cut.rule in self.required)
        return {cut.dropped: cut for cut in required if not guards.veto(content & ~cut.dropped)}

    def gives(self, draft: Draft) -> bool:
        """Whether this side can leave the same words, by whatever rules."""
        at, batch = draft.sentence, self.batch
        if draft.kept not in self.drafts[at]:
            within = reduce(or_, (cut.dropped for cut in self.offered[at] if not cut.dropped & draft.kept), 0)
            if batch.rules.strategies or within | draft.kept != batch.outlines[at].content:
                return self._gives_once_mended(draft)
        return not objections(batch, draft)

    def _gives_once_mended(self, draft: Draft) -> bool:
        """Two cuts may differ only in a conjunction, which mending takes or puts back."""
        words = self.batch.outlines[draft.sentence].tree.words
        near = (kept for kept in self.drafts[draft.sentence] if (kept ^ draft.kept).bit_count() <= 2)
        for kept in near:
            if all(words[at].pos == "CCONJ" for at, _ in runs_of(kept ^ draft.kept)):
                mend = self.batch.mender(draft.sentence).mend
                if mend(kept) == mend(draft.kept):
                    return not objections(self.batch, draft._replace(kept=kept))
        return False


class _Output(NamedTuple):
    side: int
    key: Key | None  # None where it only follows from another change
    text: str
    cut: int


class Contrast:
    """Some sentences under the old rules and the new."""

    def __init__(
        self,
        books: Sequence[RuleSet],
        revised: frozenset[Key],
        sources: Sequence[Source],
        trees: Sequence[Tree],
        parser: Parser,
    ) -> None:
        common = Common(revised)
        edited = revised.intersection(*({rule.key for rule in book.rules} for book in books))
        self.sides = [_Side(SharingBatch(book, trees, parser, common), edited) for book in books]
        self.sources, self.revised = sources, revised

    def changes(self) -> list[list[Change]]:
        outputs: list[list[_Output]] = [[] for _ in self.sources]
        for at, output in (*self._cut(_OLD), *self._cut(_NEW), *self._repaired()):
            outputs[at].append(output)
        return [list(self._filed(at, own)) for at, own in enumerate(outputs)]

    def _cut(self, side: int) -> Iterator[tuple[int, _Output]]:
        """The outputs of one side that the other lacks."""
        this, other = self.sides[side], self.sides[1 - side]
        lacking: list[Draft] = []
        for at in this.numbers:
            same_guards = this.batch.guards[at] == other.batch.guards[at]
            doubtful = (
                each for kept, each in this.drafts[at].items() if not same_guards or kept not in other.drafts[at]
            )
            own = {draft.cuts: draft for draft in doubtful if not other.gives(draft)}
            lacking += [draft for made, draft in own.items() if made and made[:-1] not in own]
            forced = this.forced(at)
            for dropped, cut in other.forced(at).items():
                if dropped not in forced:
                    draft = Draft(at, this.batch.outlines[at].content & ~dropped, (cut,))
                    yield at, _Output(side, self._blame(draft, this), self.sources[at].sentence.text, dropped)
        for draft, candidate in zip(lacking, self._finish(this, lacking), strict=True):
            if candidate:
                yield draft.sentence, _Output(side, self._blame(draft, other), candidate.text, draft.cuts[-1].dropped)

    def _blame(self, draft: Draft, lacking: _Side) -> Key | None:
        edited = [cut for cut in reversed(draft.cuts) if ("trim", cut.rule) in self.revised]
        offered = {cut.dropped for cut in lacking.offered[draft.sentence]}
        if all(cut.dropped in offered for cut in edited):
            for guard in objections(lacking.batch, draft):
                if ("guard", guard) in self.revised:
                    return "guard", guard
        edited.sort(key=lambda cut: cut.dropped in offered)
        return ("trim", edited[0].rule) if edited else None

    def _repaired(self) -> Iterator[tuple[int, _Output]]:
        """The outputs that have the same cuts on both sides, and other words."""
        repairs = {name for kind, name in self.revised if kind == "repair"}
        old, new = self.sides
        if not repairs:
            return
        shared = [draft for at in new.numbers for kept, draft in new.drafts[at].items() if kept in old.drafts[at]]
        for draft, was, now in zip(shared, self._finish(old, shared), self._finish(new, shared), strict=True):
            if (was and was.text) != (now and now.text):
                acted = [name for each in (now, was) if each for name in each.rules if name in repairs]
                for side, candidate in enumerate((was, now)):
                    if candidate and (acted or draft.cuts):
                        key = "repair", acted[0] if acted else min(repairs)
                        yield draft.sentence, _Output(side, key, candidate.text, draft.cuts[-1].dropped)

    def _filed(self, at: int, outputs: Sequence[_Output]) -> Iterator[Change]:
        groups: dict[Key, list[_Output]] = defaultdict(list)
        for output in outputs:
            groups[output.key or self._first_cause(at, outputs)].append(output)
        source, tree = self.sources[at], self.sides[_NEW].batch.outlines[at].tree
        for key, group in groups.items():
            old, new = (tuple(dict.fromkeys(each.text for each in group if each.side == side)) for side in (_OLD, _NEW))
            cut = reduce(or_, (each.cut for each in group))
            spans = tuple((tree.words[first].start, tree.words[stop - 1].end) for first, stop in runs_of(cut))
            if set(old) != set(new):
                yield Change(key, source.id, tree.text, old, new, spans, ~cut, tree)

    def _first_cause(self, at: int, outputs: Sequence[_Output]) -> Key:
        """Under a strategy, an untouched rule acts otherwise once an earlier step has."""
        blamed = [output.key for output in outputs if output.key]
        drafts = (draft for side in self.sides for draft in side.drafts[at].values())
        used = [("trim", cut.rule) for draft in drafts for cut in draft.cuts]
        guarding = [("guard", demand.guard) for side in self.sides for demand in side.batch.guards[at].demands]
        return next((key for key in (*blamed, STRATEGY, *used, *guarding) if key in self.revised), min(self.revised))

    def _finish(self, side: _Side, drafts: Sequence[Draft]) -> list[Candidate | None]:
        return finish(side.batch, [source.sentence for source in self.sources], drafts)
