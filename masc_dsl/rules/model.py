"""What a rule file says, as data."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from masc_dsl.errors import Place, RuleError
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.rules.surgery.operands import DependencyOperation, Operation, Side
from masc_dsl.rules.surgery.rewriting import rewrite
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Scheme, Tree

Kind = Literal["trim", "mcr", "guard", "repair", "paraphrase", "clash", "graft", "rewrite", "correct", "pattern"]
Key = tuple[str, str]  # of a definition: the stock that its name is drawn from, and the name

# Kinds that draw their names from one stock: a strategy's step is a trim or an MCR, and `%x` a list or a pattern.
_SHARED_NAMES = {"mcr": "trim", "words": "pattern"}


def definition_key(kind: str, name: str) -> Key:
    """A definition replaces an earlier one with the same key, so a trim never displaces a guard of its name."""
    return _SHARED_NAMES.get(kind, kind), name


@dataclass(frozen=True, slots=True)
class Target:
    """A bound name: `x` for the phrase, `word x` for its head word alone, `x .. y` for both and all between."""

    name: str
    word_only: bool
    place: Place
    through: "Target | None" = None


@dataclass(frozen=True, slots=True)
class Delete:
    targets: tuple[Target, ...]


@dataclass(frozen=True, slots=True)
class Keep:
    """`keep x ...` reduces the sentence to the targets; `keep x ... in y` reduces y to them."""

    targets: tuple[Target, ...]
    within: Target | None


@dataclass(frozen=True, slots=True)
class Protect:
    """A candidate that keeps the anchor's head word keeps the target's, or with `all` the whole target."""

    target: Target
    anchor: Target
    whole: bool


@dataclass(frozen=True, slots=True)
class SetFeature:
    """`set verb Number=Sing`: inflect a word anew."""

    target: Target
    feature: str
    value: str


@dataclass(frozen=True, slots=True)
class NewText:
    """A string in a template. It may hold several words, or none: `replace x with ""` is a deletion."""

    text: str
    place: Place


@dataclass(frozen=True, slots=True)
class PairedWord:
    """`x in nominal`: the word that the table pairs with x."""

    target: Target
    table: str  # a key of `RuleSet.pairs`
    place: Place


@dataclass(frozen=True, slots=True)
class CountedDate:
    """`@day-1`, `@month`: the date that lies so many units after that of the sentence's document."""

    unit: str  # "day", "week", "month" or "year"
    steps: int
    place: Place


@dataclass(frozen=True, slots=True)
class NamedDate:
    """`@last x`: the date that x names, as "Monday" or "March 5" do, counted from that of the sentence's document."""

    side: str  # "last", "next", "previous" or "following"
    target: Target
    place: Place


DateItem = CountedDate | NamedDate


@dataclass(frozen=True, slots=True)
class Inflected:
    """`"use" like v`: the item, with its first word inflected as v's head word was."""

    item: NewText | Target | PairedWord | DateItem
    like: Target


# A `Target` gives those words as they were before the rule. A new kind of item needs a class here, a line in
# `plain_item` of trim.lark with its method in syntax/clauses.py, and a case in `targets_of` below.
Item = NewText | Target | PairedWord | DateItem | Inflected
Template = tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class Replace:
    """`replace x with TEMPLATE`."""

    target: Target
    template: Template


@dataclass(frozen=True, slots=True)
class Insert:
    """`insert TEMPLATE before x`, or `after x`."""

    template: Template
    side: Side
    anchor: Target


@dataclass(frozen=True, slots=True)
class Append:
    """`append TEMPLATE`: a new sentence after this one."""

    template: Template


Write = Replace | Insert | Append | SetFeature  # an edit that writes, where `Delete` and `Keep` only cut
Edit = Delete | Keep | Write


def targets_of(part: Edit | Item) -> tuple[Target, ...]:
    """Each use of a bound name in an edit, or in an item of a template."""
    inner: tuple[Item | None, ...]
    match part:
        case Target():
            return (part,)
        case NewText() | CountedDate():
            inner = ()
        case PairedWord() | NamedDate() | SetFeature():
            inner = (part.target,)
        case Inflected():
            inner = part.item, part.like
        case Delete():
            inner = part.targets
        case Keep():
            inner = *part.targets, part.within
        case Replace():
            inner = part.target, *part.template
        case Insert():
            inner = *part.template, part.anchor
        case Append():
            inner = part.template
    return tuple(target for item in inner if item for target in targets_of(item))


@dataclass(frozen=True, slots=True)
class Despite:
    """`despite scope bound`, or `despite all`: the guards that do not judge this rule's edits."""

    guards: frozenset[str] = frozenset()
    all: bool = False

    def __contains__(self, guard: str) -> bool:
        return self.all or guard in self.guards

    def __bool__(self) -> bool:
        return self.all or bool(self.guards)


@dataclass(frozen=True, slots=True)
class Order:
    """Which match a strategy takes first."""

    keys: tuple[Literal["deepest", "shallowest", "leftmost", "rightmost"], ...]
    target: Target


@dataclass(frozen=True, slots=True)
class Where:
    """`where v n in nominal`: the two words align if the table pairs them, in this order."""

    first: Target
    second: Target
    table: str  # a key of `RuleSet.pairs`
    place: Place


DIFFERENCE_KINDS = ("number", "whether", "who", "when", "certainty")


@dataclass(frozen=True, slots=True)
class Differ:
    """`differ one two as number`: the word of each sentence on which they part. One name may serve for both."""

    first: Target
    second: Target
    kind: str  # one of DIFFERENCE_KINDS
    place: Place


@dataclass(frozen=True, slots=True)
class RuleTest:
    """`given` is a sentence or a bracketed tree. `-> unchanged` and `finds nothing` have no `expected` texts.

    A `correct` rule changes no text, so its test lists just what it changes in the parse, a string for each:
    `-> "tabled >prep pursuant"` for a word's new head and label (`"ROOT >ROOT tabled"` for a new root), and
    `-> "pursuant tag=IN"` for a column or a feature.
    """

    given: str
    relation: Literal["->", "never", "==", "!=", "finds"]
    expected: tuple[str, ...]
    place: Place
    other: str | None = None  # the sentence after `with`, in the test of a clash or a graft


@dataclass(frozen=True, slots=True)
class Rule:
    """`options` and `writes` run in parallel: each output makes the cuts of one and the writes of the other.

    Either part of an output may be empty.

    A rewrite has `operations` on phrases or `dependency_operations`. One that only has `delete x` has both, since it
    suits either tree. A `correct` rule has `dependency_operations` alone.
    """

    kind: Kind
    name: str
    explanation: str
    place: Place
    query: RuleQuery
    tests: tuple[RuleTest, ...] = ()
    options: tuple[tuple[Delete | Keep, ...], ...] = ()  # a trim has one; an MCR one for each `option`
    writes: tuple[tuple[Write, ...], ...] = ()
    despite: Despite = Despite()
    required: bool = False
    order: Order | None = None
    protects: tuple[Protect, ...] = ()
    same: RuleQuery | None = None  # the second side of a paraphrase, clash or graft; `query` is its first
    wheres: tuple[Where, ...] = ()
    differ: Differ | None = None
    operations: tuple[Operation, ...] = ()
    dependency_operations: tuple[DependencyOperation, ...] = ()
    scheme: Scheme = "spacy"  # of the file that it stands in
    local_name: str = ""  # if it is `local`: its name with its file, under which no other file finds it

    @property
    def key(self) -> Key:
        return definition_key(self.kind, self.local_name or self.name)


@dataclass(frozen=True, slots=True)
class Fallback:
    """`(a | b, c)`: the branches in turn, each undone if it leaves the sentence too long."""

    branches: tuple[tuple["Step", ...], ...]


Step = str | Fallback


@dataclass(frozen=True, slots=True)
class Strategy:
    name: str
    steps: tuple[Step, ...]
    place: Place


@dataclass(frozen=True, slots=True)
class RuleSet:
    """A file's definitions after those of the files that it uses."""

    rules: tuple[Rule, ...]
    strategies: tuple[Strategy, ...]
    patterns: Mapping[str, RuleQuery]
    words: Mapping[str, frozenset[str]]
    pairs: Mapping[str, frozenset[tuple[str, str]]]
    scheme: Scheme = "spacy"
    digest: str = ""  # SHA-256 of the text of every file that was read
    files: tuple[str, ...] = ()  # the file itself, and then each used file in turn; as `Place.file` names them
    without: frozenset[Key] = frozenset()  # the rules that a `without` left out
    replaced: frozenset[Key] = frozenset()  # the user's lists, patterns and tables that stand in for shipped ones

    def of_kind(self, *kinds: Kind) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.rules if rule.kind in kinds)

    def rewrite(self, trees: Iterable[Tree], on_fault: Callable[[int, RuleError], object] | None = None) -> Forest:
        """The trees after each `rewrite` rule in turn. Raises RuleError if a rule cannot be carried out.

        With `on_fault`, a tree on which an operation fails stays as it was, and the function gets its number.
        """
        return rewrite(self.of_kind("rewrite"), trees, on_fault)
