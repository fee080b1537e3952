"""What the patterns of `references.trim` find in sentences. The names that a pattern binds say what is to be done."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from masc_dsl.editing.cuts import Match
from masc_dsl.editing.outline import Outline, first_of, last_of
from masc_dsl.editing.wording import Run
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.corpus.documents import Sentence
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch


class Finding(NamedTuple):
    pattern: str
    match: Match


@dataclass(frozen=True, slots=True)
class Reading:
    """One untouched sentence, and all that was found in it."""

    sentence: Sentence
    outline: Outline
    findings: list[Finding] = field(default_factory=list)

    def binding(self, name: str) -> Iterator[Finding]:
        return (finding for finding in self.findings if name in finding.match)

    def word(self, at: int) -> str:
        return self.outline.tree.words[at].text

    def run(self, words: int) -> Run:
        """From the first of the words to the last, to be put into any sentence and cited from this one."""
        tree, first = self.outline.tree, first_of(words & self.outline.content)
        is_name = tree.words[first].tag.startswith("NNP") or (tree.words[first].ent and tree.words[first].tag != "DT")
        opened = first == first_of(self.outline.content) and not is_name
        return Run(tree, first, last_of(words & self.outline.content) + 1, self.sentence, False if opened else None)

    def closing_comma(self, kept: int, after: int) -> tuple[str, ...]:
        """What an aside that is put in after a word needs at its end: a comma, unless a mark follows already."""
        following = kept >> after + 1 << after + 1
        return (",",) if following & -following & self.outline.content else ()


def words_of(match: Match, name: str) -> int:
    """The words that an optional name stands for."""
    return match[name].words if name in match else 0


def read(
    rules: RuleSet, names: Collection[str], sentences: Iterable[Sentence], trees: Sequence[Tree], parser: Parser
) -> list[Reading]:
    """Run the patterns that bind any of the names."""
    batch = Batch(rules, trees, parser)
    readings = [Reading(sentence, outline) for sentence, outline in zip(sentences, batch.outlines, strict=True)]
    for rule in rules.of_kind("pattern"):
        if not set(names).isdisjoint(rule.query.names):
            for at, match, _ in batch.matches(rule):
                readings[at].findings.append(Finding(rule.name, match))
    return readings
