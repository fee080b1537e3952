"""The outputs that one rule set gives and another does not, and the rule that is responsible.

A sentence may have millions of candidates, but all are combinations of a few cuts. So the cuts are compared one by
one, or under a strategy the steps, and a candidate that differs only because it includes one of them is not listed.

Say the old rules drop "old" from "The old bridge opened in May", and the new ones also drop "in May". Then "The old
bridge opened" is listed under the rule that drops "in May". "The bridge opened" is new too, but follows from that.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.guards import Guards
from masc_dsl.rules.model import Key, Rule, RuleSet
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import WordSet
from masc_engine.authoring.drafts import shortest_lengths, strategy_drafts, vetoing_guards
from masc_engine.authoring.revisions import STRATEGY, Change
from masc_engine.compression.strategies import StrategyRun
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch, Draft, SharedWork
from masc_engine.runtime.finishing import finish
from masc_engine.runtime.sources import InputSentence

_OLD, _NEW = 0, 1
_MOST_CONJUNCTIONS = 2  # by which two drafts may differ and still be mended to the same text


@dataclass(slots=True)
class _StepCache:
    """The cuts that unrevised rules allow at each step of a strategy. The old and the new run take most steps alike."""

    revised: frozenset[Key]
    guards: list[Guards] = field(default_factory=list)  # of the first run
    cuts: dict[tuple[str, int, Hashable], list[Cut]] = field(default_factory=dict)  # by rule, sentence and outcome

    def keep_valid_under(self, guards: list[Guards]) -> None:
        """The guards decide what a step may cut, so a sentence whose guards have changed starts afresh."""
        self.guards = self.guards or guards
        changed = {at for at, own in enumerate(guards) if own != self.guards[at]}
        self.cuts = {step: cuts for step, cuts in self.cuts.items() if step[1] not in changed}


class _CachedStrategyRun(StrategyRun):
    def __init__(self, batch: Batch, cache: _StepCache) -> None:
        super().__init__(batch, shortest_lengths(batch))
        self._cache = cache
        cache.keep_valid_under(batch.guards)

    def allowed(self, rule: Rule, drafts: Sequence[Draft]) -> list[list[Cut]]:
        if rule.key in self._cache.revised:
            return super().allowed(rule, drafts)
        known = self._cache.cuts
        steps = [(rule.name, draft.sentence, draft.outcome) for draft in drafts]
        unknown = {step: draft for step, draft in zip(steps, drafts, strict=True) if step not in known}
        known.update(zip(unknown, super().allowed(rule, list(unknown.values())), strict=True))
        return [known[step] for step in steps]


class _Version:
    """What one of the two rule sets makes of a batch."""

    def __init__(self, batch: Batch, edited: Collection[Key], steps: _StepCache) -> None:
        self.batch = batch
        trims = batch.rules.of_kind("trim", "mcr")
        self.required = {rule.name for rule in trims if rule.required}
        drafts: Iterable[Iterable[Draft]]
        if batch.rules.strategies:
            # A strategy runs its own steps. It starts from the required cuts; those of edited rules serve `_blame`.
            self.offered = batch.cuts([rule for rule in trims if rule.required or rule.key in edited])
            drafts = strategy_drafts(batch, self.offered, _CachedStrategyRun(batch, steps))
        else:
            self.offered = batch.cuts(trims)
            drafts = map(self._single_cuts, range(len(batch)))
        self.drafts = [{draft.outcome: draft for draft in own} for own in drafts]

    def _single_cuts(self, at: int) -> Iterator[Draft]:
        """Each cut alone or, where a guard forbids that, with a second cut that drops the guard's anchor."""
        content, guards = self.batch.outlines[at].content, self.batch.guards[at]
        distinct = {cut.effect: cut for cut in reversed(self.offered[at])}.values()
        for cut in reversed(distinct):
            anchors = guards.must_go_with(cut) & content
            if not anchors or cut.writing:
                yield Draft(at, content - cut.dropped, (cut,))
                continue
            for second in distinct:
                if anchors.issubset(second.dropped) and not cut.dropped.issubset(second.dropped):
                    kept = content - cut.dropped - second.dropped
                    if (
                        not second.writing
                        and not guards.veto(kept, (second, cut))
                        and all(map(kept.overlaps, cut.rests_on + second.rests_on))
                    ):
                        yield Draft(at, kept, (second, cut))

    def required_cuts(self, at: int) -> dict[Hashable, Cut]:
        content, guards = self.batch.outlines[at].content, self.batch.guards[at]
        required = (cut for cut in self.offered[at] if cut.rule in self.required)
        return {cut.effect: cut for cut in required if not guards.veto(content - cut.dropped, (cut,))}

    def gives(self, draft: Draft) -> bool:
        """Whether this version can leave the same words, by whatever rules."""
        if own := self.drafts[draft.sentence].get(draft.outcome):
            return not vetoing_guards(self.batch, own)
        if any(cut.writing for cut in draft.cuts):
            return False
        if not self.batch.rules.strategies and self._is_combination(draft):
            return not vetoing_guards(self.batch, draft._replace(cuts=()))
        return self._gives_once_mended(draft._replace(cuts=()))

    def _is_combination(self, draft: Draft) -> bool:
        """Whether several of this version's cuts together drop just the words that the draft drops."""
        plain = (cut for cut in self.offered[draft.sentence] if not cut.writing)
        fitting = (cut.dropped for cut in plain if not cut.dropped.overlaps(draft.kept))
        return (WordSet.union(fitting) | draft.kept) == self.batch.outlines[draft.sentence].content

    def _gives_once_mended(self, draft: Draft) -> bool:
        """Two cuts may differ only in a conjunction, which mending takes or puts back."""
        words = self.batch.outlines[draft.sentence].tree.words
        conjunctions = WordSet.of(*(at for at, word in enumerate(words) if word.pos == "CCONJ"))
        if not conjunctions:
            return False
        for kept in (own.kept for own in self.drafts[draft.sentence].values() if not own.outcome[1]):
            differing = (kept - draft.kept) | (draft.kept - kept)
            if len(differing) <= _MOST_CONJUNCTIONS and all(first in conjunctions for first, _ in differing.runs()):
                mend = self.batch.mender(draft.sentence).mend
                if mend(kept) == mend(draft.kept):
                    return not vetoing_guards(self.batch, draft._replace(kept=kept))
        return False


class _ChangedOutput(NamedTuple):
    version: int  # the one that gives it
    key: Key | None  # of the rule that is responsible; None where the output only follows from another change
    text: str
    dropped: WordSet


class ChangeFinder:
    """Compares some sentences under the old rules and the new."""

    def __init__(
        self,
        rule_sets: Sequence[RuleSet],
        revised: frozenset[Key],
        sources: Sequence[InputSentence],
        trees: Sequence[Tree],
        parser: Parser,
    ) -> None:
        self.sources, self.revised = sources, revised
        sentences = [source.sentence for source in sources]
        edited = revised.intersection(*({rule.key for rule in rules.rules} for rules in rule_sets))
        shared, steps = SharedWork(revised), _StepCache(revised)
        self.versions = [
            _Version(Batch(rules, trees, parser, sentences, shared=shared), edited, steps) for rules in rule_sets
        ]

    def changes(self) -> list[list[Change]]:
        """For each sentence."""
        outputs: list[list[_ChangedOutput]] = [[] for _ in self.sources]
        for at, output in (*self._given_only_by(_OLD), *self._given_only_by(_NEW), *self._repaired_differently()):
            outputs[at].append(output)
        return [list(self._grouped_by_rule(at, own)) for at, own in enumerate(outputs)]

    def _given_only_by(self, version: int) -> Iterator[tuple[int, _ChangedOutput]]:
        this, other = self.versions[version], self.versions[1 - version]
        lacking: list[Draft] = []
        for at, source in enumerate(self.sources):
            same_guards = this.batch.guards[at] == other.batch.guards[at]
            doubtful = (
                each
                for outcome, each in this.drafts[at].items()
                if not same_guards or _differs(each, other.drafts[at].get(outcome))
            )
            own = {draft.cuts: draft for draft in doubtful if not other.gives(draft)}
            lacking += [draft for made, draft in own.items() if made and made[:-1] not in own]
            # Where only the other version requires a cut, only this one gives the untouched sentence.
            required = this.required_cuts(at)
            for effect, cut in other.required_cuts(at).items():
                if effect not in required:
                    draft = Draft(at, this.batch.outlines[at].content).after(cut)
                    yield at, _ChangedOutput(version, self._blame(draft, this), source.sentence.text, cut.touched)
        for draft, candidate in zip(lacking, finish(this.batch, lacking), strict=True):
            if candidate:
                key = self._blame(draft, other)
                yield draft.sentence, _ChangedOutput(version, key, candidate.text, draft.cuts[-1].touched)

    def _blame(self, draft: Draft, lacking: _Version) -> Key | None:
        """The revised rule that keeps a version from giving the draft: a guard that vetoes it, or else a trim."""
        edited = [cut for cut in reversed(draft.cuts) if ("trim", cut.rule) in self.revised]
        offered = {(cut.effect, cut.despite) for cut in lacking.offered[draft.sentence]}
        if all((cut.effect, cut.despite) in offered for cut in edited):
            for guard in vetoing_guards(lacking.batch, draft):
                if ("guard", guard) in self.revised:
                    return "guard", guard
        edited.sort(key=lambda cut: (cut.effect, cut.despite) in offered)
        return ("trim", edited[0].rule) if edited else None

    def _repaired_differently(self) -> Iterator[tuple[int, _ChangedOutput]]:
        """The outputs that have the same cuts in both versions, and other words."""
        repairs = {name for kind, name in self.revised if kind == "repair"}
        old, new = self.versions
        if not repairs:
            return
        shared = [
            draft for at, own in enumerate(new.drafts) for draft in own.values() if draft.outcome in old.drafts[at]
        ]
        for draft, was, now in zip(shared, finish(old.batch, shared), finish(new.batch, shared), strict=True):
            if (was and was.text) != (now and now.text):
                acted = [name for each in (now, was) if each for name in each.rules if name in repairs]
                for version, candidate in enumerate((was, now)):
                    if candidate and (acted or draft.cuts):
                        key = "repair", acted[0] if acted else min(repairs)
                        yield draft.sentence, _ChangedOutput(version, key, candidate.text, draft.cuts[-1].touched)

    def _grouped_by_rule(self, at: int, outputs: Sequence[_ChangedOutput]) -> Iterator[Change]:
        groups: dict[Key, list[_ChangedOutput]] = defaultdict(list)
        for output in outputs:
            groups[output.key or self._first_cause(at, outputs)].append(output)
        outline = self.versions[_NEW].batch.outlines[at]
        tree = outline.tree
        for key, group in groups.items():
            old, new = _texts(group, _OLD), _texts(group, _NEW)
            if set(old) != set(new):
                dropped = WordSet.union(each.dropped for each in group)
                spans = tuple((tree.words[first].start, tree.words[stop - 1].end) for first, stop in dropped.runs())
                yield Change(key, self.sources[at].id, tree.text, old, new, spans, outline.whole - dropped, tree)

    def _first_cause(self, at: int, outputs: Sequence[_ChangedOutput]) -> Key:
        """Under a strategy, an unrevised rule acts differently once an earlier step has. That step is to blame."""
        blamed = [output.key for output in outputs if output.key]
        drafts = (draft for version in self.versions for draft in version.drafts[at].values())
        used = [("trim", cut.rule) for draft in drafts for cut in draft.cuts]
        guarding = [("guard", each.guard) for version in self.versions for each in version.batch.guards[at].demands]
        return next((key for key in (*blamed, STRATEGY, *used, *guarding) if key in self.revised), min(self.revised))


def _differs(draft: Draft, counterpart: Draft | None) -> bool:
    """Whether the same guards may judge the two differently."""
    return not counterpart or any(cut.despite for cut in (*draft.cuts, *counterpart.cuts))


def _texts(outputs: Iterable[_ChangedOutput], version: int) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.text for each in outputs if each.version == version))
