"""What a rule file says, as data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from masc_dsl.errors import Place
from masc_dsl.matching.query import Query
from masc_dsl.trees.tree import Scheme

Kind = Literal["trim", "mcr", "guard", "repair", "paraphrase", "rewrite", "pattern"]


@dataclass(frozen=True, slots=True)
class Target:
    """A bound name: `x` for the phrase, or `word x` for its head word alone."""

    name: str
    word_only: bool
    place: Place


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
class Order:
    """Which match a strategy takes first."""

    keys: tuple[Literal["deepest", "shallowest", "leftmost", "rightmost"], ...]
    target: Target


@dataclass(frozen=True, slots=True)
class RuleTest:
    """`given` is a sentence or a bracketed tree. `-> unchanged` has no `expected` texts."""

    given: str
    relation: Literal["->", "never", "==", "!=", "finds"]
    expected: tuple[str, ...]
    place: Place


@dataclass(frozen=True, slots=True)
class Rule:
    kind: Kind
    name: str
    explanation: str
    place: Place
    query: Query
    tests: tuple[RuleTest, ...] = ()
    options: tuple[tuple[Delete | Keep, ...], ...] = ()  # a trim has one; an MCR one for each `option`
    required: bool = False
    order: Order | None = None
    protects: tuple[Protect, ...] = ()
    settings: tuple[SetFeature, ...] = ()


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
    patterns: Mapping[str, Query]
    words: Mapping[str, frozenset[str]]
    pairs: Mapping[str, frozenset[tuple[str, str]]]
    scheme: Scheme = "spacy"

    def of_kind(self, *kinds: Kind) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.rules if rule.kind in kinds)
