"""`diff`: what an edit of the rules changes in a corpus."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import Key, RuleSet
from masc_dsl.rules.surgery.rewriting import rewrite
from masc_dsl.trees.tree import Tree
from masc_engine.authoring.contrast import Contrast
from masc_engine.authoring.offers import numbered_batches
from masc_engine.authoring.revisions import Change, Comparison, revisions
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.rulebook import load_rulebook, needs
from masc_engine.runtime.sources import Source, trees_of

log = logging.getLogger("masc")
_FEW = 6  # edited rules; with more, nearly every sentence is affected


@dataclass(frozen=True)
class Comparing:
    """The job, with all that it has loaded, so that it can be sent to a worker."""

    names: tuple[str, str]
    books: tuple[RuleSet, RuleSet]
    revised: frozenset[Key]
    parser: Parser

    @classmethod
    def load(cls, old: str | Path, new: str | Path, parser: Parser) -> "Comparing":
        books = load_rulebook(load_rules(old)), load_rulebook(load_rules(new))
        revised = {key for key, each in revisions(*books).items() if each.status != "unchanged"}
        if paraphrases := sorted(name for kind, name in revised if kind == "paraphrase"):
            log.warning("paraphrases act only in `fuse`, so these are not compared: %s", ", ".join(paraphrases))
        return cls((str(old), str(new)), books, frozenset(key for key in revised if key[0] != "paraphrase"), parser)

    def blank(self) -> Comparison:
        return Comparison(
            *self.names, {key: each for key, each in revisions(*self.books).items() if key[0] != "paraphrase"}
        )

    def __call__(self, sources: Sequence[Source]) -> list[list[Change]]:
        trees = trees_of(sources, max(self.books, key=lambda book: "ent" in needs(book)), self.parser)
        changes: list[list[Change]] = [[] for _ in sources]
        if suspects := self._suspects(trees):
            some_sources, some_trees = [sources[at] for at in suspects], [trees[at] for at in suspects]
            contrast = Contrast(self.books, self.revised, some_sources, some_trees, self.parser)
            for at, own in zip(suspects, contrast.changes(), strict=True):
                changes[at] += own
        for at, change in self._rewritten(sources, trees):
            changes[at].append(change)
        return changes

    def _suspects(self, trees: Sequence[Tree]) -> Sequence[int]:
        """Most edits touch one rule, and only where that rule acts differently need the others be run."""
        kinds = {kind for kind, _ in self.revised} - {"rewrite"}
        if not kinds:
            return ()
        # Guards always match the untouched sentence; repairs and a strategy's steps match what cuts have left.
        matches_again = "repair" in kinds or (kinds != {"guard"} and any(book.strategies for book in self.books))
        if matches_again or len(self.revised) > _FEW:
            return range(len(trees))
        effects = []
        for book in self.books:
            edited = tuple(rule for rule in book.of_kind("trim", "mcr", "guard") if rule.key in self.revised)
            batch = Batch(replace(book, rules=edited), trees, self.parser)
            required = {rule.name for rule in edited if rule.required}
            offered = batch.cuts(batch.rules.of_kind("trim", "mcr"))
            cuts = [{(cut.dropped, cut.rule in required) for cut in own} for own in offered]
            effects.append(list(zip(cuts, (set(guards.demands) for guards in batch.guards), strict=True)))
        return [at for at, (before, after) in enumerate(zip(*effects, strict=True)) if before != after]

    def _rewritten(self, sources: Sequence[Source], trees: Sequence[Tree]) -> Iterator[tuple[int, Change]]:
        old, new = ([rule.key for rule in book.of_kind("rewrite")] for book in self.books)
        if old == new and self.revised.isdisjoint(old):
            return
        trees = self.parser.complete(trees, phrases=True)
        before, after = (_rewriting(book, trees) for book in self.books)
        for at, ((was, old_rules), (now, new_rules)) in enumerate(zip(before, after, strict=True)):
            if was != now:
                acted = new_rules + old_rules
                key = next((key for key in acted if key in self.revised), acted[0])
                yield at, Change(key, sources[at].id, sources[at].sentence.text, (was,), (now,), tree=trees[at])


def diff_rules(
    old: str | Path, new: str | Path, sentences: Iterable[str | Tree], *, parser: str = "sm", cache: bool = True
) -> Comparison:
    """The sentences whose outputs differ between two rule files, grouped by the rule that is responsible."""
    job = Comparing.load(old, new, Parser(parser, cache))
    comparison = job.blank()
    for sources in numbered_batches(sentences):
        for changes in job(sources):
            comparison.add(changes)
    return comparison


def _rewriting(rules: RuleSet, trees: Sequence[Tree]) -> list[tuple[str, list[Key]]]:
    """Each tree as the rewrites leave it, and the rules that changed it."""
    acted: list[list[Key]] = [[] for _ in trees]
    for rule in rules.of_kind("rewrite"):
        rewritten = list(rewrite([rule], trees))
        for keys, was, now in zip(acted, trees, rewritten, strict=True):
            keys += [rule.key] * (was != now)
        trees = rewritten
    return [(tree.penn(), keys) for tree, keys in zip(trees, acted, strict=True)]
