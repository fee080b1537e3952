"""What the tests of a paraphrase, `==` and `!=`, rest on."""

from collections.abc import Sequence
from dataclasses import replace

from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.corpus.documents import Sentence
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.comparison import compare
from masc_engine.fusion.paraphrases import sides_of
from masc_engine.parsing.parser import Parser


def unaligned(rules: RuleSet, rule: Rule, pairs: Sequence[tuple[Tree, Tree]], parser: Parser) -> list[tuple[str, ...]]:
    """For each pair, the content words that fusion leaves unaligned with this paraphrase and those that imply roles."""
    implying = {side.rule.key: side.rule for side in sides_of(rules) if side.implies}
    alone = FusionRules.load(replace(rules, rules=tuple({**implying, rule.key: rule}.values()), strategies=()))
    trees = [tree for pair in pairs for tree in pair]
    analyses = alone.analyse([Sentence.alone(tree.text) for tree in trees], trees, parser)
    return [_left_over(*pair, alone) for pair in zip(analyses[::2], analyses[1::2], strict=True)]


def _left_over(left: FusionSentence, right: FusionSentence, rules: FusionRules) -> tuple[str, ...]:
    there, back = compare(left, right, rules), compare(right, left, rules)
    return tuple(
        sentence.words[at].text
        for sentence, found in ((left, there), (right, back))
        for at in sentence.content - (found.shared.left - found.clashes.barred)
    )
