"""`correct` rules, which mend the parser's dependencies before phrases are projected from them.

The cache holds trees as the shipped rules leave them, so those cost nothing for a sentence that is there. A user's
rules run after the cache is read, so that editing one parses nothing again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from zlib import crc32

from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.rules.shipped import SHIPPED, is_shipped
from masc_dsl.rules.surgery.dependency_rewriting import changed_trees
from masc_dsl.rules.surgery.faults import FaultHandler
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Tree
from masc_engine.parsing.projection import project, projected_tree

SHIPPED_SET = "corrections"


@dataclass(frozen=True, slots=True)
class Corrections:
    """The shipped corrections but for those in `without`, and then the user's `own`."""

    own: tuple[Rule, ...] = ()
    without: frozenset[str] = frozenset()
    digest: str = ""  # of the files that the user's rules come from

    @classmethod
    def of(cls, rules: RuleSet) -> "Corrections":
        """A rule with the name of a shipped one takes its place."""
        own = tuple(rule for rule in rules.of_kind("correct") if not _is_always_on(rule))
        names = {name for kind, name in (*rules.without, *(rule.key for rule in own)) if kind == "correct"}
        without = frozenset(names & {rule.name for rule in _shipped()}) if names else frozenset[str]()
        return cls(own, without, rules.digest[:12] if own else "")

    def before(self, rule: Rule) -> "Corrections":
        """Those that have run when this one's turn comes."""
        if _is_always_on(rule):
            names = [each.name for each in _shipped()]
            return Corrections(without=self.without | frozenset(names[names.index(rule.name) :]))
        keys = [each.key for each in self.own]
        return replace(self, own=self.own[: keys.index(rule.key)])

    def differing_from(self, other: "Corrections") -> list[Rule]:
        """The user's rules, and the shipped ones that run here but not there."""
        return [*self.own, *(rule for rule in _shipped() if rule.name in other.without - self.without)]

    @property
    def shipped_signature(self) -> str:
        return _shipped_digest() + "".join(f"-{name}" for name in sorted(self.without))

    @property
    def needs_entities(self) -> bool:
        """No shipped rule does, since finding them would slow every command."""
        return any("ent" in rule.query.needs for rule in self.own)

    def apply_shipped(self, trees: Sequence[Tree]) -> list[Tree]:
        """Where a shipped rule would leave no tree, the parser's stands: that is no fault of the user's."""
        rules = [rule for rule in _shipped() if rule.name not in self.without]
        return _with_phrases(_corrected(rules, trees, lambda number, error: None))

    def apply_own(self, trees: Sequence[Tree]) -> list[Tree]:
        """Projected phrases are projected again. Those that a parser made itself stay."""
        if not self.own:
            return list(trees)
        pairs = zip(trees, _corrected(self.own, trees, None), strict=True)
        return _with_phrases(
            [new if new is old or not _is_projected(old) else replace(new, labels=()) for old, new in pairs]
        )


def _corrected(rules: Sequence[Rule], trees: Sequence[Tree], on_fault: FaultHandler | None) -> list[Tree]:
    changed = changed_trees(rules, Forest.of(trees), on_fault) if trees else {}
    return [changed.get(number, tree) for number, tree in enumerate(trees)]


def _with_phrases(trees: Sequence[Tree]) -> list[Tree]:
    return [tree if tree.labels else projected_tree(tree.text, tree.words) for tree in trees]


def _is_projected(tree: Tree) -> bool:
    return project(tree.words) == (tree.labels, tree.parents)


@cache
def _shipped() -> tuple[Rule, ...]:
    return load_rules(SHIPPED_SET).of_kind("correct")


@cache
def _shipped_digest() -> str:
    """The file uses no other, so its text is all that matters, and it need not be loaded."""
    return f"{crc32((SHIPPED / f'{SHIPPED_SET}.trim').read_bytes()):08x}"


def _is_always_on(rule: Rule) -> bool:
    """Those of another shipped file run as a user's do."""
    return is_shipped(rule.place.file) and Path(rule.place.file).stem == SHIPPED_SET
