"""Sentences that are matched together: a rule costs little more for a hundred of them than for one."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut, Match, cuts, matches
from masc_dsl.editing.guards import Guards, protections
from masc_dsl.editing.mending import Mender
from masc_dsl.editing.outline import Outline
from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Scheme, Tree
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.rulebook import needs

# A longer sentence is seldom one sentence, and its parse is not to be trusted: it stays untrimmed.
MAX_WORDS = 200


class Draft(NamedTuple):
    """The content words that some cuts leave of one sentence of a batch, not yet mended."""

    sentence: int
    kept: int
    cuts: tuple[Cut, ...] = ()


class View(NamedTuple):
    """The sentences under one scheme of dependency labels."""

    forest: Forest
    outlines: list[Outline]


class Batch:
    def __init__(self, rules: RuleSet, trees: Sequence[Tree], parser: Parser = Parser()) -> None:
        self.rules = rules
        self._given = trees
        self._parser = parser
        self._needs = needs(rules)
        self._views: dict[Scheme, View] = {}
        self._menders: dict[int, Mender] = {}
        self.outlines = self.view("spacy").outlines

    def mender(self, sentence: int) -> Mender:
        if sentence not in self._menders:
            self._menders[sentence] = Mender(self.outlines[sentence])
        return self._menders[sentence]

    def view(self, scheme: Scheme) -> View:
        if scheme not in self._views:
            trees, phrases = self._given, "tree" in self._needs
            if any(tree.scheme != scheme or (phrases and not tree.labels) for tree in trees):
                trees = self._parser.complete(trees, phrases, scheme, entities="ent" in self._needs, lemmas=True)
            forest = Forest.of([tree if len(tree.words) <= MAX_WORDS else _stump(tree) for tree in trees])
            for name in {name for rule in self.rules.rules for name in rule.query.marks} & self.rules.patterns.keys():
                forest.marks[name] = self.rules.patterns[name].heads(forest)
            self._views[scheme] = View(forest, [Outline(tree) for tree in trees])
        return self._views[scheme]

    def matches(self, rule: Rule) -> Iterator[tuple[int, Match, Outline]]:
        """The rule's matches in the untouched sentences."""
        forest, outlines = self.view(rule.scheme)
        return ((at, match, outlines[at]) for at, match in matches(rule.query, forest, outlines))

    def trimmed(self, drafts: Sequence[Draft], scheme: Scheme) -> View:
        """A tree for each draft, to be matched again."""
        forest, outlines = self.view(scheme)
        numbers = [draft.sentence for draft in drafts]
        return View(forest.restrict(numbers, [draft.kept for draft in drafts]), [outlines[at] for at in numbers])

    def cuts(self, rules: Sequence[Rule]) -> list[list[Cut]]:
        """For each sentence, what the rules offer to cut, whatever the guards say."""
        offered: list[list[Cut]] = [[] for _ in self.outlines]
        for rule in rules:
            for at, match, outline in self.matches(rule):
                offered[at] += cuts(rule, match, outline)
        return offered

    @cached_property
    def guards(self) -> list[Guards]:
        found = [Guards() for _ in self.outlines]
        for guard in self.rules.of_kind("guard"):
            for at, match, outline in self.matches(guard):
                found[at].demands += protections(guard, match, outline)
        return found


def _stump(tree: Tree) -> Tree:
    """A stand-in that keeps the sentence's number and has nothing to cut."""
    return Tree("", (), ("ROOT",), (-1,), tree.scheme)
