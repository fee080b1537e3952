"""The one table of summarizing methods, and the stages that each may do in its own way."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from masc_dsl.errors import MascError
from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.compression.compressors import load_compressor
from masc_engine.corpus.documents import Sentence
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.candidates import Candidate, Compressor
from masc_engine.selection.choices import Choice
from masc_engine.selection.pool import Pool
from masc_engine.selection.settings import Settings
from masc_engine.selection.topic import Topic

# Named, not imported, so that a run loads only the method that it uses.
METHODS = {
    "coverage": "masc_engine.selection.coverage.method:Coverage",
    "masc": "masc_engine.selection.masc:Masc",
    "fusion": "masc_engine.fusion.method:MultiGen",
    "lead": "masc_engine.selection.baselines:Lead",
    "mmr": "masc_engine.selection.baselines:MarginalRelevance",
    "centroid": "masc_engine.selection.baselines:Centroid",
}


class Method(ABC):
    """Holds what is loaded once, and nothing of any one cluster."""

    default_rules: str | None = None  # a method without rules takes whole sentences, and parses nothing
    entities = False  # whether its trees need named entities
    limit = 12  # candidates for each sentence

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.parser = Parser(settings.parser, cache=settings.cache)

    @cached_property
    def rules(self) -> RuleSet | None:
        from masc_engine.runtime.rulebook import load_rulebook

        default = self.default_rules
        return load_rulebook(self.settings.rules or default, default) if default else None

    @cached_property
    def references(self) -> RuleSet:
        """The patterns in a user's rule file add to the shipped ones, or replace those of the same name."""
        from masc_engine.runtime.rulebook import load_rulebook

        if not (self.settings.rules and self.rules):
            return load_rules("references")
        return load_rulebook(replace(self.rules, rules=self.rules.of_kind("pattern"), strategies=()), "references")

    @cached_property
    def compressor(self) -> Compressor:
        assert self.rules
        return load_compressor(self.settings.compressor, self.rules, self.limit, self.parser)

    @property
    def rule_sets(self) -> Sequence[RuleSet]:
        """All the rules in use, for the signature."""
        return [self.rules] if self.rules else []

    @property
    def weights_text(self) -> str:
        """All the fitted numbers in use, for the signature."""
        return ""

    def shortlist(self, topic: Topic) -> Sequence[Sentence]:
        """The sentences that are worth parsing."""
        return topic.sentences

    def candidates(self, topic: Topic, sentences: Sequence[Sentence], trees: Sequence[Tree]) -> Pool:
        if self.rules is None:
            return Pool.of(topic, ([Candidate.untouched(sentence)] for sentence in sentences))
        return Pool.of(topic, self.compressor.candidates(sentences, trees))

    @abstractmethod
    def select(self, pool: Pool) -> list[Choice]:
        """At most one candidate of each family, within `pool.topic.words`."""

    def arrange(self, pool: Pool, choices: Sequence[Choice]) -> Sequence[Choice]:
        """The choices in the order in which they are to be read."""
        return choices


def load_method(settings: Settings) -> Method:
    if settings.method not in METHODS:
        raise MascError(f"there is no method {settings.method!r}; choose one of {', '.join(METHODS)}")
    method: Method = pkgutil.resolve_name(METHODS[settings.method])(settings)
    return method
