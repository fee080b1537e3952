"""Which definitions differ between two rule sets, and the changes of output that `diff` files under each."""

from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Literal, NamedTuple

from masc_dsl.errors import Place
from masc_dsl.patterns.form import Reference
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.rules.model import Key, Rule, RuleSet
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.authoring.gold import GoldScores, summed
from masc_engine.display import Displayable

STRATEGY: Key = ("strategy", "")  # only the last one runs, whatever its name
TREES_KEPT = 10  # for each rule; the trees of a large corpus would not fit in memory


class Change(NamedTuple):
    """The outputs that one sentence has lost and gained through one rule."""

    key: Key
    id: str
    sentence: str
    old: tuple[str, ...]
    new: tuple[str, ...]
    spans: tuple[tuple[int, int], ...] = ()  # the characters of the sentence that those outputs cut
    kept: WordSet = NO_WORDS  # the words of `tree` that lie outside those spans
    tree: Tree | None = None


class SentenceDiff(NamedTuple):
    """The first sentence of a batch carries the gold scores of them all."""

    changes: list[Change]
    old_gold: GoldScores | None = None
    new_gold: GoldScores | None = None


@dataclass(slots=True)
class Revision:
    """One rule, how its definition differs between the two files, and the outputs that it changed."""

    kind: str
    name: str
    status: Literal["added", "removed", "edited", "unchanged"]
    explanation: str = ""
    changes: list[Change] = field(default_factory=list)

    def fields(self, change: Change) -> dict[str, object]:
        """As a row of JSON Lines."""
        outputs = {"id": change.id, "sentence": change.sentence, "old": change.old, "new": change.new}
        return {"rule": self.name, "kind": self.kind, "status": self.status, **outputs}


@dataclass(slots=True)
class RuleDiff(Displayable):
    """The result of `diff`."""

    old: str  # the names of the two files
    new: str
    revisions: dict[Key, Revision]
    sentences: int = 0
    changed: int = 0
    old_gold: GoldScores | None = None  # where sentences come with their compressions
    new_gold: GoldScores | None = None

    @property
    def groups(self) -> list[Revision]:
        """The rules that changed an output, the one that changed most first."""
        acting = (each for each in self.revisions.values() if each.changes)
        return sorted(acting, key=lambda each: (-len(each.changes), each.name))

    @property
    def without_effect(self) -> list[Revision]:
        return [each for each in self.revisions.values() if each.status != "unchanged" and not each.changes]

    @property
    def precisions(self) -> dict[str, tuple[float | None, float | None]]:
        """Before and after, for each rule whose precision against the gold has changed."""
        if not self.old_gold or not self.new_gold:
            return {}
        names = sorted({*self.old_gold.judged, *self.new_gold.judged})
        both = {name: (self.old_gold.precision(name), self.new_gold.precision(name)) for name in names}
        return {name: (old, new) for name, (old, new) in both.items() if old != new}

    def add(self, difference: SentenceDiff) -> None:
        """Count one more sentence, and file each of its changes under its rule."""
        changes = difference.changes
        self.old_gold = summed(self.old_gold, difference.old_gold)
        self.new_gold = summed(self.new_gold, difference.new_gold)
        self.sentences += 1
        self.changed += bool(changes)
        for change in changes:
            filed = self.revisions[change.key].changes
            filed.append(change if len(filed) < TREES_KEPT else change._replace(tree=None))


def revisions(old: RuleSet, new: RuleSet) -> dict[Key, Revision]:
    """Every rule of either set. One counts as edited where a word list or a named pattern that it uses was."""
    before, after = ({rule.key: rule for rule in each.rules if rule.kind != "pattern"} for each in (old, new))
    found = {}
    for key, rule in (after | before | after).items():
        status = _status(*(_rule_meaning(each[key]) if key in each else None for each in (before, after)))
        found[key] = Revision(rule.kind, rule.name, status, rule.explanation)
    if strategies := old.strategies + new.strategies:
        status = _status(*(each.strategies[-1].steps if each.strategies else None for each in (old, new)))
        found[STRATEGY] = Revision("strategy", strategies[-1].name, status)
    return found


def _status(before: object, after: object) -> Literal["added", "removed", "edited", "unchanged"]:
    return "added" if before is None else "removed" if after is None else "unchanged" if before == after else "edited"


def _rule_meaning(rule: Rule) -> object:
    return _meaning(replace(rule, explanation="", tests=()))


def _meaning(part: object) -> object:
    """A part of a rule without its place in the file, and with all that it refers to."""
    if isinstance(part, Place):
        return None
    if isinstance(part, RuleQuery):
        return _query_meaning(part)
    if is_dataclass(part):
        return type(part), [_meaning(getattr(part, each.name)) for each in fields(part)]
    return list(map(_meaning, part)) if isinstance(part, tuple) else part


def _query_meaning(top: RuleQuery) -> dict[str, object]:
    """By the name of each word list and pattern that it reaches. Through `was:`, patterns may reach each other."""
    meanings: dict[str, object] = {}
    waiting = [("", top)]
    while waiting:
        name, query = waiting.pop()
        meanings[name] = [[(each.on, each.text) for each in clauses] for clauses in (query.clauses, query.unless)]
        used = query.marks | {part.name for each in (*query.clauses, *query.unless) for part in each.every(Reference)}
        meanings |= {each: query.words[each] for each in used & query.words.keys()}
        waiting += [(each, query.patterns[each]) for each in (used & query.patterns.keys()) - meanings.keys()]
    # The name of a `local` definition ends in that of its file, which differs between two versions.
    return {name.partition(" ")[0]: meaning for name, meaning in meanings.items()}
