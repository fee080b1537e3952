"""What the tests of a `clash` and of a `graft` rest on: that rule alone, on the two sentences of each test."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import replace

from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.compression.trials import Trial
from masc_engine.corpus.documents import Sentence
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.comparison import compare
from masc_engine.fusion.grafting import CitedReport, Donor, Grafter
from masc_engine.fusion.pair_matching import load_fusion_rules
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.candidates import Candidate

_REPORT = CitedReport("Reuters", datetime.date(2020, 5, 4))  # what `agency` and `date` stand for in a test


def clashing_words(book: RuleSet, rule: Rule, trees: Sequence[Tree], parser: Parser) -> Iterator[Trial]:
    """The outputs are the word of each sentence on which the rule makes them part."""
    rules, sentences = _analysed(book, rule, trees, parser)
    for left, right in zip(sentences[::2], sentences[1::2], strict=True):
        words = [
            sentence.words[at].text
            for one, other in ((left, right), (right, left))
            for clash in compare(one, other, rules).clashes.found
            for sentence, at in ((one, clash.word), (other, clash.other))
        ]
        yield Trial(bool(words), tuple(dict.fromkeys(words)), ())


def grafted_texts(book: RuleSet, rule: Rule, trees: Sequence[Tree], parser: Parser) -> Iterator[Trial]:
    """The output is the first sentence, with all that the rule can take from the second."""
    rules, sentences = _analysed(book, rule, trees, parser)
    remaining = iter(sentences)
    for basis in remaining:
        grafter = Grafter(basis, Candidate.untouched(basis.sentence, basis.tree), rules)
        if rule.same:
            source = next(remaining)
            comparison = compare(basis, source, rules)
            donor = Donor(comparison, Candidate.untouched(source.sentence, source.tree), source.outline.content)
            grafter.add_phrases([donor])
            grafter.add_clause(donor)
            for dispute in comparison.clashes.disputes:
                grafter.add_rival(donor, dispute, _REPORT)
        else:
            grafter.add_note(_REPORT)
        text = grafter.candidate().text
        yield Trial(text != basis.tree.text, (text,) if text != basis.tree.text else (), ())


def _analysed(
    book: RuleSet, rule: Rule, trees: Sequence[Tree], parser: Parser
) -> tuple[FusionRules, list[FusionSentence]]:
    whole = load_fusion_rules(book).rule_set
    rules = FusionRules(replace(whole, rules=(*(each for each in whole.rules if each.kind != rule.kind), rule)))
    return rules, rules.analyse([Sentence.alone(tree.text) for tree in trees], trees, parser)
