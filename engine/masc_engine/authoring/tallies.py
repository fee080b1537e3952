"""What `stats` finds out about each rule. The tallies of two parts of a corpus add up to that of the whole."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from masc_dsl.errors import Place
from masc_dsl.rules.model import Key, Kind
from masc_engine.authoring.gold import GoldScores, summed
from masc_engine.authoring.vetoed_tests import VetoedTest
from masc_engine.display import Displayable
from masc_engine.runtime.candidates import Candidate

READABLE = 140  # characters: the examples are the first sentences that are no longer, or else the shortest


class RuleExample(NamedTuple):
    id: str
    candidate: Candidate  # with the rule's cut; untouched for a rule that cuts nothing
    guard: str = ""  # that vetoed the cut

    def fields(self) -> dict[str, object]:
        fields: dict[str, object] = {"id": self.id, "sentence": self.candidate.sentence.text}
        if self.candidate.cuts:
            fields |= {"text": self.candidate.text, "rules": self.candidate.rules}
        return fields | ({"guard": self.guard} if self.guard else {})


@dataclass(slots=True)
class RuleTally:
    kind: Kind
    name: str
    explanation: str
    place: Place
    matches: int = 0
    sentences: int = 0  # that hold a match
    cuts: int = 0  # that the guards allow; for a repair, those that it changed
    words_saved: int = 0
    vetoes: Counter[str] = field(default_factory=Counter)  # by guard; for a guard, by the rule that it stopped
    shared: Counter[str] = field(default_factory=Counter)  # how many of its cuts each other rule makes too
    own_cuts: int = 0  # that no other rule makes
    seconds: float = 0.0
    examples: list[RuleExample] = field(default_factory=list)
    vetoed: list[RuleExample] = field(default_factory=list)
    vetoed_tests: list[VetoedTest] = field(default_factory=list)  # its own

    @property
    def is_trimming(self) -> bool:
        return self.kind in ("trim", "mcr")

    @property
    def idleness(self) -> str:
        """Why the rule never fires; empty if it does."""
        if self.cuts or (self.kind == "guard" and self.vetoes.total()):
            return ""
        if not self.matches:
            return "never matches"
        if self.is_trimming:
            return "is always vetoed" if self.vetoes else "matches, but never cuts"
        return {"guard": "matches, but never vetoes", "repair": "matches, but changes nothing"}.get(self.kind, "")

    @property
    def repeats(self) -> list[str]:
        """The rules that make every cut of this one: each by itself if there are such, or else between them."""
        if self.own_cuts:
            return []
        return sorted([name for name, cuts in self.shared.items() if cuts == self.cuts] or self.shared)

    def add(self, other: "RuleTally", examples: int) -> None:
        for count in ("matches", "sentences", "cuts", "words_saved", "vetoes", "shared", "own_cuts", "seconds"):
            setattr(self, count, getattr(self, count) + getattr(other, count))
        self.examples = _readable(self.examples + other.examples)[:examples]
        self.vetoed = _readable(self.vetoed + other.vetoed)[:examples]

    def fields(self) -> dict[str, object]:
        """As a row of JSON Lines."""
        return {
            "rule": self.name,
            "kind": self.kind,
            "file": self.place.file,
            "line": self.place.line,
            "matches": self.matches,
            "sentences": self.sentences,
            "cuts": self.cuts,
            "words_saved": self.words_saved,
            "vetoes": self.vetoes.total(),
            "stopped" if self.kind == "guard" else "vetoed_by": dict(ranked(self.vetoes)),
            "seconds": round(self.seconds, 4),
            "never_fires": bool(self.idleness),
            "repeats": self.repeats,
            "examples": [example.fields() for example in self.examples],
            "vetoed": [example.fields() for example in self.vetoed],
            "vetoed_tests": [test._asdict() | {"suggestion": test.clause} for test in self.vetoed_tests],
        }


@dataclass(slots=True)
class Statistics(Displayable):
    """The result of `stats`."""

    name: str  # of the rule file
    tallies: dict[Key, RuleTally]
    own: frozenset[Key]  # the file's rules, as against the shipped ones that apply to every file
    examples: int
    sentences: int = 0
    words: int = 0
    gold: GoldScores | None = None  # where sentences come with their compressions

    def rows(self) -> Iterator[dict[str, object]]:
        """As JSON Lines: a row for each rule, and one for the whole set against the gold."""
        for rule in self.rules:
            if self.gold and rule.is_trimming:
                disagreements = [each.fields() for each in self.gold.disagreements.get(rule.name, ())]
                yield rule.fields() | {"precision": self.gold.precision(rule.name), "disagreements": disagreements}
            else:
                yield rule.fields()
        if self.gold:
            yield self.gold.fields()

    @property
    def rules(self) -> list[RuleTally]:
        """The file's rules in its order, and then the shipped guards that vetoed a cut."""
        others = [each for key, each in self.tallies.items() if key not in self.own]
        own = [each for key, each in self.tallies.items() if key in self.own]
        return own + [each for each in others if each.kind == "guard" and each.vetoes]

    @property
    def idle(self) -> list[RuleTally]:
        return [rule for rule in self.rules if rule.idleness]

    @property
    def redundant(self) -> list[RuleTally]:
        return [rule for rule in self.rules if rule.repeats]

    def add(self, other: "Statistics") -> None:
        self.sentences += other.sentences
        self.words += other.words
        self.gold = summed(self.gold, other.gold)
        for key, tally in other.tallies.items():
            self.tallies[key].add(tally, self.examples)


def ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))


def example_rank(sentence: str) -> int:
    """Sentences of a readable length rank alike, so that the first of them is shown."""
    return max(len(sentence), READABLE)


def _readable(examples: Iterable[RuleExample]) -> list[RuleExample]:
    distinct: dict[str, RuleExample] = {}
    for example in examples:
        distinct.setdefault(example.candidate.sentence.text, example)
    return [distinct[text] for text in sorted(distinct, key=example_rank)]
