"""What a summarizing method must do: pool candidates, select some, and arrange them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Generic, TypeVar

from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import RuleSet
from masc_engine.compression.compressors import load_compressor
from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.topic import Topic
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import AnalysedSentence, Batch
from masc_engine.runtime.candidates import CandidateSource
from masc_engine.runtime.rulebook import load_rulebook
from masc_engine.selection.choices import Choice
from masc_engine.selection.pool import Pool
from masc_engine.selection.settings import Settings

OwnPool = TypeVar("OwnPool", bound=Pool)


class Method(ABC, Generic[OwnPool]):
    """Holds what is loaded once. All that belongs to one cluster is in its pool."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.parser = Parser(settings.parser, cache=settings.cache)

    @property
    def rule_sets(self) -> Sequence[RuleSet]:
        """All the rules in use, for the signature."""
        return ()

    @property
    def weights_text(self) -> str:
        """All the fitted numbers in use, for the signature."""
        return ""

    @abstractmethod
    def pool(self, topic: Topic) -> OwnPool:
        """The candidates to choose from."""

    def pools(self, topics: Sequence[Topic]) -> Iterable[OwnPool]:
        """The pool of each topic. A method may save work by making several together."""
        return map(self.pool, topics)

    @abstractmethod
    def select(self, pool: OwnPool) -> list[Choice]:
        """At most one candidate of each family, within `pool.topic.words`."""

    def arrange(self, pool: OwnPool, choices: Sequence[Choice]) -> Sequence[Choice]:
        """The choices in the order in which they are to be read."""
        return choices


class RuleMethod(Method[OwnPool]):
    """The base of the methods that parse sentences and run rules on them."""

    default_rules: str
    limit = 12  # candidates for each sentence

    @cached_property
    def rules(self) -> RuleSet:
        return load_rulebook(self.settings.rules or self.default_rules, self.default_rules)

    @cached_property
    def anaphora_rules(self) -> RuleSet:
        """The patterns in a user's rule file add to the shipped ones, or replace those of the same name."""
        return with_patterns_of(self.rules if self.settings.rules else None, "references")

    @cached_property
    def compressor(self) -> CandidateSource:
        return load_compressor(self.settings.compressor, self.limit)

    @property
    def rule_sets(self) -> Sequence[RuleSet]:
        return self.rules, self.anaphora_rules

    def analyse(self, sentences: Sequence[Sentence], earlier: Iterable[AnalysedSentence] = ()) -> Batch:
        """The trees of the `earlier` ones are used again."""
        known = {each.sentence.text: each.tree for each in earlier}
        new = [sentence.text for sentence in sentences if sentence.text not in known]
        known.update(zip(new, self.parser.under(self.rules).parse(new), strict=True))
        trees = [known[sentence.text] for sentence in sentences]
        return Batch(self.rules, trees, self.parser, sentences, self.anaphora_rules)


def with_patterns_of(own: RuleSet | None, shipped: str) -> RuleSet:
    """A shipped set, with the patterns of the user's rules."""
    if own is None:
        return load_rules(shipped)
    return load_rulebook(replace(own, rules=own.of_kind("pattern"), strategies=()), shipped)
