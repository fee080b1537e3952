"""`diff`: what an edit of the rules changes in a corpus."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import Key, RuleSet
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import WordSet
from masc_engine.authoring.changes import ChangeFinder
from masc_engine.authoring.drafts import numbered_batches
from masc_engine.authoring.gold import gold_scores
from masc_engine.authoring.revisions import Change, RuleDiff, SentenceDiff, revisions
from masc_engine.authoring.surgery_effects import SurgeryDifference, correction_differences, rewrite_differences
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.rulebook import load_rulebook, needs
from masc_engine.runtime.sources import InputSentence, trees_of

log = logging.getLogger("masc")
_FEW_EDITS = 6  # with more edited rules than this, nearly every sentence is affected


@dataclass(frozen=True)
class DiffJob:
    """The job, with all that it has loaded, so that it can be sent to a worker."""

    names: tuple[str, str]
    rule_sets: tuple[RuleSet, RuleSet]
    revised: frozenset[Key]
    parser: Parser
    ratio: float | None = None  # at which both sets are scored against gold compressions

    @classmethod
    def load(cls, old: str | Path, new: str | Path, parser: Parser, ratio: float | None = None) -> "DiffJob":
        rule_sets = load_rulebook(load_rules(old)), load_rulebook(load_rules(new))
        revised = {key for key, each in revisions(*rule_sets).items() if each.status != "unchanged"}
        if paraphrases := sorted(name for kind, name in revised if kind == "paraphrase"):
            log.warning("paraphrases act only in `fuse`, so these are not compared: %s", ", ".join(paraphrases))
        return cls(
            (str(old), str(new)), rule_sets, frozenset(key for key in revised if key[0] != "paraphrase"), parser, ratio
        )

    def empty_result(self) -> RuleDiff:
        return RuleDiff(
            *self.names, {key: each for key, each in revisions(*self.rule_sets).items() if key[0] != "paraphrase"}
        )

    def __call__(self, sources: Sequence[InputSentence]) -> list[SentenceDiff]:
        trees = trees_of(sources, max(self.rule_sets, key=lambda rules: "ent" in needs(rules)), self.parser)
        changes: list[list[Change]] = [[] for _ in sources]
        if affected := self._affected(trees):
            some_sources, some_trees = [sources[at] for at in affected], [trees[at] for at in affected]
            finder = ChangeFinder(self.rule_sets, self.revised, some_sources, some_trees, self.parser)
            for at, own in zip(affected, finder.changes(), strict=True):
                changes[at] += own
        for at, change in self._rewritten(sources, trees):
            changes[at].append(change)
        golds = (gold_scores(rules, sources, trees, self.parser, self.ratio, examples=0) for rules in self.rule_sets)
        return [SentenceDiff(changes[0], *golds), *map(SentenceDiff, changes[1:])]

    def _affected(self, trees: Sequence[Tree]) -> Sequence[int]:
        """The sentences where a revised rule acts differently. Most edits touch one rule, so this saves much."""
        kinds = {kind for kind, _ in self.revised} - {"rewrite", "correct"}
        if not kinds:
            return ()
        # Guards always match the untouched sentence; repairs and a strategy's steps match what cuts have left.
        matches_again = "repair" in kinds or (kinds != {"guard"} and any(rules.strategies for rules in self.rule_sets))
        if matches_again or len(self.revised) > _FEW_EDITS:
            return range(len(trees))
        effects = []
        for rules in self.rule_sets:
            edited = tuple(rule for rule in rules.of_kind("trim", "mcr", "guard") if rule.key in self.revised)
            batch = Batch(replace(rules, rules=edited), trees, self.parser)
            required = {rule.name for rule in edited if rule.required}
            offered = batch.cuts(batch.rules.of_kind("trim", "mcr"))
            cuts = [{(cut.effect, cut.despite, cut.rule in required) for cut in own} for own in offered]
            effects.append(list(zip(cuts, (set(guards.demands) for guards in batch.guards), strict=True)))
        return [at for at, (before, after) in enumerate(zip(*effects, strict=True)) if before != after]

    def _rewritten(self, sources: Sequence[InputSentence], trees: Sequence[Tree]) -> Iterator[tuple[int, Change]]:
        """What revised `rewrite` and `correct` rules do differently."""
        old, new = ([rule.key for rule in rules.of_kind("rewrite")] for rules in self.rule_sets)
        found: list[SurgeryDifference] = []
        if old != new or not self.revised.isdisjoint(old):
            found += rewrite_differences(*self.rule_sets, trees, self.parser)
        if len({self.parser.under(rules).signature for rules in self.rule_sets}) > 1:
            found += correction_differences(*self.rule_sets, sources, self.parser)
        for at, acted, was, now in found:
            key = next((key for key in acted if key in self.revised), acted[0])
            source, tree = sources[at], trees[at]
            every_word = WordSet.span(0, len(tree.words))
            yield at, Change(key, source.id, source.sentence.text, was, now, kept=every_word, tree=tree)


def diff_rules(
    old: str | Path,
    new: str | Path,
    sentences: Iterable[str | Tree] | str | Tree,
    *,
    compressions: Iterable[str | Sequence[str]] | None = None,
    ratio: float | None = None,
    parser: str = "sm",
    cache: bool = True,
) -> RuleDiff:
    """The sentences whose outputs differ between two rule files, grouped by the rule that is responsible."""
    batches = numbered_batches(sentences, compressions)
    job = DiffJob.load(old, new, Parser(parser, cache), ratio)
    comparison = job.empty_result()
    for sources in batches:
        for difference in job(sources):
            comparison.add(difference)
    return comparison
