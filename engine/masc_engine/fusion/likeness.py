"""Which words of two sentences a table pairs: those that it lists, and for a `ContextTable` those found in context.

The encoder alone cannot tell a synonym from a contrast. In one frame, "plunged" and "fell" have a cosine of 0.54, but
"bought" and "sold" have 0.74. WordNet alone knows too many senses. So `kindred` asks both: WordNet says that two words
can mean the same, and the encoder that they do so here. `similar` asks the encoder alone, and asks more the less
else differs: sentences that differ in a single word mostly do so on purpose.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

from masc_dsl.trees.word_sets import WordSet
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.links import Pair
from masc_engine.fusion.paraphrases import TableTest
from masc_engine.hooks.alignment import ContextTable
from masc_engine.lexicon.senses import are_kindred, are_sisters
from masc_engine.lexicon.words import synonyms

_THE_TWO_WORDS = 2


@dataclass(frozen=True)
class LikenessSettings:
    kindred_cosine: float = 0.25
    similar_cosine: float = 0.45  # where the sentences differ throughout
    close_cosine: float = 0.62  # where they differ in little else
    interchangeable_cosine: float = 0.7
    reworded: int = 7  # salient words that only one of the two has, from which they differ throughout
    common: int = 2  # salient words that both have, from which they are about the same matter
    common_share: float = 0.25  # or so much of the shorter one's


SETTINGS = LikenessSettings()


class Likeness:
    def __init__(self, left: FusionSentence, right: FusionSentence, rules: FusionRules) -> None:
        self._left, self._right, self._rules = left, right, rules

    @cached_property
    def same_words(self) -> list[Pair]:
        """One spelling may have two lemmas, where the tagger took it for a name in one sentence alone."""
        left, right = self._left, self._right
        by_key = ((ours, right.by_key.get(key, ())) for key, ours in left.by_key.items())
        by_spelling = ((ours, right.by_spelling.get(text, ())) for text, ours in left.by_spelling.items())
        return sorted({(word, other) for ours, theirs in (*by_key, *by_spelling) for word in ours for other in theirs})

    @cached_property
    def listed_words(self) -> list[Pair]:
        """Different words that some table lists together."""
        theirs, partners = self._right.by_key, self._rules.partners
        return [
            (word, other)
            for key, words in self._left.by_key.items()
            for partner in sorted((theirs.keys() & partners.get(key, ())) - {key})
            for word in words
            for other in theirs[partner]
        ]

    def is_same_word(self, word: int, other: int) -> bool:
        left, right = self._left, self._right
        return left.keys[word] == right.keys[other] or left.words[word].text.lower() == right.words[other].text.lower()

    def may_be_paired(self, word: int, other: int) -> bool:
        """A quick test, which spares most pairs the rules that relate single words."""
        is_listed = self._right.keys[other] in self._rules.partners.get(self._left.keys[word], ())
        return is_listed or self._are_kindred(word, other)

    def are_unmatched(self, word: int, other: int) -> bool:
        """Whether each lacks a twin in the other sentence, in which case it would have another role there."""
        ours, theirs = self._twinned
        return word not in ours and other not in theirs and self._share_a_matter

    def holds(self, test: TableTest, word: int, other: int, forward: bool) -> bool:
        """`forward` says whether the table's first column is for the left word."""
        keys = self._left.keys[word], self._right.keys[other]
        if self.is_listed(test, word, other, forward):
            return not self._rules.opposed(*keys)
        if test.context is None or self._rules.kept_apart(*keys):
            return False
        if test.context is ContextTable.COREFERENT:
            return True  # such a rule is tried only where the rest of the table's meaning holds
        salient = (word in self._left.salient) + (other in self._right.salient)
        if not salient or not self.are_unmatched(word, other):
            return False
        if test.context is ContextTable.KINDRED:  # a slight word, such as "take", is kindred to a great many
            is_kindred = salient == 2 and self._are_kindred(word, other)
            return is_kindred and self.cosine(word, other) >= SETTINGS.kindred_cosine
        least = SETTINGS.interchangeable_cosine if test.context is ContextTable.INTERCHANGEABLE else 0
        return self._are_similar(word, other) and self.cosine(word, other) >= least

    def is_listed(self, test: TableTest, word: int, other: int, forward: bool) -> bool:
        keys = self._left.keys[word], self._right.keys[other]
        return (keys if forward else keys[::-1]) in test.pairs

    def cosine(self, word: int, other: int) -> float:
        return float(self._left.vectors[word] @ self._right.vectors[other])

    def _are_kindred(self, word: int, other: int) -> bool:
        return are_kindred(self._left.senses[word], self._right.senses[other])

    def _are_similar(self, word: int, other: int) -> bool:
        if self._apart <= _THE_TWO_WORDS or self._are_indirect_opposites(word, other):
            return False
        is_suspect = self._apart < SETTINGS.reworded or are_sisters(self._left.senses[word], self._right.senses[other])
        return self.cosine(word, other) >= (SETTINGS.close_cosine if is_suspect else SETTINGS.similar_cosine)

    def _are_indirect_opposites(self, word: int, other: int) -> bool:
        """To detain is to arrest, which is the opposite of to release."""
        ours, theirs = (
            {each.keys[at], *synonyms(each.keys[at], each.words[at].pos), *self._rules.partners.get(each.keys[at], ())}
            for each, at in ((self._left, word), (self._right, other))
        )
        pairs = *product([self._left.keys[word]], theirs), *product(ours, [self._right.keys[other]])
        return any(self._rules.kept_apart(*pair) for pair in pairs)

    @cached_property
    def _twinned(self) -> tuple[WordSet, WordSet]:
        ours = WordSet.of(*(word for word, _ in self.same_words)) & self._left.content
        return ours, WordSet.of(*(other for _, other in self.same_words)) & self._right.content

    @cached_property
    def _common(self) -> tuple[WordSet, WordSet]:
        pairs = self.same_words + self.listed_words
        ours = WordSet.of(*(word for word, _ in pairs)) & self._left.salient
        return ours, WordSet.of(*(other for _, other in pairs)) & self._right.salient

    @cached_property
    def _share_a_matter(self) -> bool:
        shorter = min(len(self._left.salient), len(self._right.salient))
        return min(map(len, self._common)) >= min(SETTINGS.common, SETTINGS.common_share * shorter)

    @cached_property
    def _apart(self) -> int:
        return len(self._left.salient - self._common[0]) + len(self._right.salient - self._common[1])
