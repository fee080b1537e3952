"""Parsed sentences, with what the rules find in them.

Sentences are matched in batches, since a rule costs little more for a hundred of them than for one. A rule is run when
one sentence first asks for its matches, and then for all the sentences of the batch.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut, cuts, length_after, words_shown
from masc_dsl.editing.guards import Guards, protections
from masc_dsl.editing.matches import Match, matches
from masc_dsl.editing.mending import Mender
from masc_dsl.editing.outline import Outline
from masc_dsl.editing.templates import Writing
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.rules.model import Key, Rule, RuleSet
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Scheme, Tree
from masc_dsl.trees.word_sets import WordSet
from masc_engine.corpus.documents import Document, Sentence
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.rulebook import needs
from masc_engine.text.dates import Calendar

# A longer sentence is seldom one sentence, and its parse is not to be trusted: it stays untrimmed.
MAX_WORDS = 200


class Draft(NamedTuple):
    """The content words that some cuts leave of one sentence of a batch, not yet mended."""

    sentence: int
    kept: WordSet
    cuts: tuple[Cut, ...] = ()

    @property
    def shown(self) -> WordSet:
        return words_shown(self.kept, self.cuts)

    @property
    def length(self) -> int:
        return length_after(self.kept, self.cuts)

    @property
    def outcome(self) -> tuple[WordSet, frozenset[Writing]]:
        """The same for two drafts of a sentence that give the same text, by whatever rules."""
        return self.kept, frozenset(cut.writing for cut in self.cuts if cut.writing)

    def after(self, cut: Cut) -> "Draft":
        return Draft(self.sentence, self.kept - cut.dropped, (*self.cuts, cut))


class View(NamedTuple):
    """The sentences under one scheme of dependency labels."""

    forest: Forest
    outlines: list[Outline]


class Finding(NamedTuple):
    """One match of a named pattern."""

    pattern: str
    match: Match


@dataclass(slots=True)
class SharedWork:
    """What is worked out once for batches that hold the same trees under two versions of a rule set."""

    revised: frozenset[Key]  # the rules that differ between the versions, whose matches are not shared
    menders: dict[int, Mender] = field(default_factory=dict)
    matches: dict[Key, list[tuple[int, Match, Outline]]] = field(default_factory=dict)


class AnalysedSentence:
    """One sentence of a batch: its place in its document, its trees, and the matches of the rules."""

    def __init__(self, batch: "Batch", number: int) -> None:
        self._batch, self._number = batch, number
        self.sentence = batch.sentences[number]
        self.outline = batch.outlines[number]
        self.tree = self.outline.tree

    @property
    def guards(self) -> Guards:
        return self._batch.guards[self._number]

    @property
    def mender(self) -> Mender:
        return self._batch.mender(self._number)

    def findings(self, name: str) -> Sequence[Finding]:
        """The matches of the batch's `patterns` in which this name is bound."""
        return self._batch.findings(name)[self._number]

    def bindings(self, query: RuleQuery, scheme: Scheme) -> Sequence[Mapping[str, int]]:
        """For each match of the query, the head word of each name."""
        return self._batch.bindings(query, scheme)[self._number]


class Batch:
    def __init__(
        self,
        rules: RuleSet,
        trees: Sequence[Tree],
        parser: Parser = Parser(),
        sentences: Sequence[Sentence] | None = None,
        patterns: RuleSet | None = None,
        *,
        shared: SharedWork | None = None,
        as_given: bool = False,
    ) -> None:
        """Without `sentences`, each tree is a document by itself. `patterns` serve `findings` in place of `rules`.

        With `as_given`, the parser adds nothing to the trees: that is how `rewrite` takes bare phrase trees.
        """
        self.rules = rules
        self.sentences = [_alone(tree) for tree in trees] if sentences is None else sentences
        self.patterns = patterns or rules
        self._given = trees
        self.parser = parser
        self._views: dict[Scheme, View] = {}
        self._shared, self._as_given = shared, as_given
        self._menders: dict[int, Mender] = shared.menders if shared else {}
        self._pattern_matches: dict[str, list[tuple[int, Match, Outline]]] = {}
        self._matches_for_parts: dict[RuleQuery, list[tuple[int, Match, Outline]]] = {}
        self._findings: dict[str, list[list[Finding]]] = {}
        self._bindings: dict[RuleQuery, list[list[dict[str, int]]]] = {}

    @cached_property
    def outlines(self) -> list[Outline]:
        return self.view("spacy").outlines

    @cached_property
    def _needs(self) -> frozenset[str]:
        return needs(self.rules)

    def __len__(self) -> int:
        return len(self.outlines)

    def __getitem__(self, number: int) -> AnalysedSentence:
        return AnalysedSentence(self, number)

    def __iter__(self) -> Iterator[AnalysedSentence]:
        return (self[number] for number in range(len(self)))

    def parts(self, sizes: Iterable[int]) -> list["Batch"]:
        """Consecutive stretches of these sizes. Each is a batch by itself, but a rule is run once for them all."""
        return [_Part(self, slice(start, stop)) for start, stop in pairwise(accumulate(sizes, initial=0))]

    def mender(self, sentence: int) -> Mender:
        if sentence not in self._menders:
            self._menders[sentence] = Mender(self.outlines[sentence])
        return self._menders[sentence]

    def calendar(self, sentence: int) -> Calendar | None:
        """What fills the dates in templates."""
        return Calendar.of(self.sentences[sentence].document.date)

    def findings(self, name: str) -> list[list[Finding]]:
        """For each sentence, the matches of named patterns in which this name is bound."""
        if name not in self._findings:
            found = self._findings[name] = [[] for _ in self.outlines]
            for pattern in self.patterns.of_kind("pattern"):
                if name in pattern.query.names:
                    if pattern.name not in self._pattern_matches:
                        self._pattern_matches[pattern.name] = list(self.matches(pattern))
                    for at, match, _ in self._pattern_matches[pattern.name]:
                        if name in match:
                            found[at].append(Finding(pattern.name, match))
        return self._findings[name]

    def bindings(self, query: RuleQuery, scheme: Scheme) -> list[list[dict[str, int]]]:
        """For each sentence and each match in it, the head word of each name that is bound."""
        if query not in self._bindings:
            rows = self._bindings[query] = [[] for _ in self.outlines]
            found = query.bindings(self.view(scheme).forest)
            for at, *words in zip(found.tree.tolist(), *(each.tolist() for each in found.words.values()), strict=True):
                rows[at].append({name: word for name, word in zip(found.words, words, strict=True) if word >= 0})
        return self._bindings[query]

    def view(self, scheme: Scheme) -> View:
        if scheme not in self._views and self._as_given:
            self._views[scheme] = View(Forest.of(self._given), [Outline(tree) for tree in self._given])
        elif scheme not in self._views:
            trees, phrases = self._given, "tree" in self._needs
            if any(tree.scheme != scheme or (phrases and not tree.labels) for tree in trees):
                trees = self.parser.under(self.rules).complete(
                    trees, phrases, scheme, entities="ent" in self._needs, lemmas=True
                )
            forest = Forest.of([tree if len(tree.words) <= MAX_WORDS else _stump(tree) for tree in trees])
            for name in {name for rule in self.rules.rules for name in rule.query.marks} & self.rules.patterns.keys():
                forest.marks[name] = self.rules.patterns[name].heads(forest)
            self._views[scheme] = View(forest, [Outline(tree) for tree in trees])
        return self._views[scheme]

    def matches(self, rule: Rule) -> Iterator[tuple[int, Match, Outline]]:
        """The rule's matches in the untouched sentences."""
        if self._shared is None or rule.key in self._shared.revised:
            return self._search(rule)
        if rule.key not in self._shared.matches:
            self._shared.matches[rule.key] = list(self._search(rule))
        return iter(self._shared.matches[rule.key])

    def _search(self, rule: Rule) -> Iterator[tuple[int, Match, Outline]]:
        forest, outlines = self.view(rule.scheme)
        return ((at, match, outlines[at]) for at, match in matches(rule.query, forest, outlines))

    def trimmed(self, drafts: Sequence[Draft], scheme: Scheme) -> View:
        """A tree for each draft, to be matched again."""
        forest, outlines = self.view(scheme)
        numbers = [draft.sentence for draft in drafts]
        return View(forest.restrict(numbers, [int(draft.kept) for draft in drafts]), [outlines[at] for at in numbers])

    def cuts(self, rules: Sequence[Rule]) -> list[list[Cut]]:
        """For each sentence, what the rules offer to cut, whatever the guards say."""
        offered: list[list[Cut]] = [[] for _ in self.outlines]
        for rule in rules:
            for at, match, outline in self.matches(rule):
                offered[at] += cuts(rule, match, outline, self.rules.pairs, dates=self.calendar(at))
        return offered

    def allows(self, draft: Draft, cut: Cut) -> bool:
        """Whether the cut fits beside those of the draft, and the guards accept them together."""
        if not cut.may_follow(draft.cuts):
            return False
        return not self.guards[draft.sentence].veto(draft.kept - cut.dropped, (*draft.cuts, cut))

    @cached_property
    def guards(self) -> list[Guards]:
        found = [Guards() for _ in self.outlines]
        for guard in self.rules.of_kind("guard"):
            for at, match, outline in self.matches(guard):
                found[at].demands += protections(guard, match, outline)
        return found


class _Part(Batch):
    """A stretch of a larger batch, which does the matching."""

    def __init__(self, whole: Batch, stretch: slice) -> None:
        super().__init__(whole.rules, whole._given[stretch], whole.parser, whole.sentences[stretch], whole.patterns)
        self._whole, self._stretch = whole, stretch
        self.outlines = whole.outlines[stretch]

    def __getitem__(self, number: int) -> AnalysedSentence:
        return self._whole[self._stretch.start + number]

    def mender(self, sentence: int) -> Mender:
        return self._whole.mender(self._stretch.start + sentence)

    def _search(self, rule: Rule) -> Iterator[tuple[int, Match, Outline]]:
        known, start, stop = self._whole._matches_for_parts, self._stretch.start, self._stretch.stop
        if rule.query not in known:
            known[rule.query] = list(self._whole.matches(rule))
        found = known[rule.query]
        own = found[bisect_left(found, start, key=itemgetter(0)) : bisect_left(found, stop, key=itemgetter(0))]
        return ((at - start, match, outline) for at, match, outline in own)


def _alone(tree: Tree) -> Sentence:
    return Sentence(Document("", tree.text), tree.text, 0, len(tree.text))


def _stump(tree: Tree) -> Tree:
    """A stand-in that keeps the sentence's number and has nothing to cut."""
    return Tree("", (), ("ROOT",), (-1,), tree.scheme)
