"""What the tests of a paraphrase, `==` and `!=`, rest on."""

from collections.abc import Sequence
from dataclasses import replace

from masc_dsl.editing.outline import each_of
from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.corpus.documents import Sentence
from masc_engine.fusion.analysis import Analysis, Knowledge
from masc_engine.fusion.comparison import compare
from masc_engine.parsing.parser import Parser


def unaligned(rules: RuleSet, rule: Rule, pairs: Sequence[tuple[Tree, Tree]], parser: Parser) -> list[tuple[str, ...]]:
    """For each pair, the content words that fusion leaves unaligned with this paraphrase alone."""
    knowledge = Knowledge.load(replace(rules, rules=(rule,), strategies=()))
    trees = [tree for pair in pairs for tree in pair]
    analyses = knowledge.analyse([Sentence.alone(tree.text) for tree in trees], trees, parser)
    return [_left_over(*pair, knowledge) for pair in zip(analyses[::2], analyses[1::2], strict=True)]


def _left_over(left: Analysis, right: Analysis, knowledge: Knowledge) -> tuple[str, ...]:
    there, back = compare(left, right, knowledge), compare(right, left, knowledge)
    return tuple(
        sentence.words[at].text
        for sentence, found in ((left, there), (right, back))
        for at in each_of(sentence.content & ~(found.shared.left & ~found.clashes.barred))
    )
