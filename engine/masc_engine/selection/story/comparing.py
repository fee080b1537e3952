"""Fusion's differences between two sentences, as far as they show that one has changed what the other says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple, Self

from masc_dsl.editing.wording import Run
from masc_dsl.rules.model import Rule
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.corpus.documents import Sentence
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.differences import differences_between
from masc_engine.fusion.pair_matching import load_fusion_rules
from masc_engine.fusion.quantities import agree, quantity, value_of
from masc_engine.hooks.alignment import ContextTable
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import AnalysedSentence
from masc_engine.runtime.candidates import Span


class Change(NamedTuple):
    word: int  # of the first sentence
    words: WordSet = NO_WORDS  # where that is a figure: with its noun
    rival: Run | None = None  # and the other sentence's


@dataclass(frozen=True)
class Comparer:
    rules: FusionRules

    @classmethod
    def load(cls) -> Self:
        """Without the paraphrases that ask the word encoder, which the default method does not need."""
        rule_set = load_fusion_rules().rule_set
        return cls(
            FusionRules(replace(rule_set, rules=tuple(each for each in rule_set.rules if not _asks_context(each))))
        )

    def analysed(self, sources: Sequence[AnalysedSentence], parser: Parser) -> Mapping[Sentence, FusionSentence]:
        trees = {each.sentence: each.tree for each in sources}
        return dict(zip(trees, self.rules.analyse(list(trees), list(trees.values()), parser), strict=True))

    def change(
        self, one: FusionSentence, other: FusionSentence, counts: Sequence[tuple[int, int]], is_alike: bool
    ) -> Change | None:
        """`counts` pairs their figures for the same kind of thing.

        Unless the sentences are much alike, a lower count is more likely a part of the whole than a correction.
        """
        if counts:
            if any(agree(one, own, other, rival, self.rules) for own, rival in counts):
                return None
            for own, rival in counts:
                if is_alike or self._size(other, rival) > self._size(one, own):
                    return Change(own, quantity(one, own), _run(other, quantity(other, rival)))
            return None
        for difference in differences_between(one, other, self.rules):
            sides = {side.sentence: side for side in difference.sides}
            if difference.kind == "number" and len(sides) > 1:
                words = _words(one, sides[one.sentence])
                return Change(words.last, words, _run(other, _words(other, sides[other.sentence])))
            if difference.kind in ("whether", "certainty"):
                return Change(next(at for at, word in enumerate(one.words) if word.head < 0))
        return None

    def _size(self, sentence: FusionSentence, figure: int) -> Decimal:
        return max(
            (each for each in value_of(sentence, figure, self.rules) if isinstance(each, Decimal)), default=Decimal()
        )


def _asks_context(rule: Rule) -> bool:
    return any(where.table in tuple(ContextTable) for where in rule.wheres)


def _words(sentence: FusionSentence, span: Span) -> WordSet:
    return WordSet.of(*(at for at, word in enumerate(sentence.words) if span.start <= word.start < span.end))


def _run(sentence: FusionSentence, words: WordSet) -> Run:
    is_opening = words.first == sentence.outline.content.first
    return Run(sentence.tree, words.first, words.last + 1, sentence.sentence, False if is_opening else None)
