"""How much two sentences have in common, which decides whether a clash between them is evidence of anything."""

from masc_dsl.trees.word_sets import WordSet
from masc_engine.fusion.alignment import Aligner
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.links import Alignment

PARALLEL = 0.6  # of each sentence's words: two that share so many differ on purpose where they differ
CLOSE = 0.4
# Two sentences with so many words in common, and so many apart, are two reports of one event: where they have
# different nouns or verbs in one place, that is a choice of words. Names, numbers and opposites still clash.
_TOGETHER, _APART = 4, 4


class Overlap:
    """`linked` words are aligned within a phrase; `matched` ones are in both sentences, in whatever role."""

    def __init__(self, aligner: Aligner, rules: FusionRules) -> None:
        matches = aligner.matches
        self.left, self.right, self.matches, self.rules = aligner.left, aligner.right, matches, rules
        self.linked = Alignment()
        for phrase in aligner.phrases:
            if phrase.aligned.constituents:
                self.linked.add(phrase.aligned)
        self.matched_left = WordSet.of(*(word for word, _ in matches)) | self.linked.left
        self.matched_right = WordSet.of(*(other for _, other in matches)) | self.linked.right
        self.left_share = _share(self.matched_left, self.left)
        self.right_share = _share(self.matched_right, self.right)
        self.closeness = min(self.left_share, self.right_share)
        self.containment = max(self.left_share, self.right_share)  # high where one only adds details to the other
        apart = len(self.left.content - self.matched_left) + len(self.right.content - self.matched_right)
        self.is_rewrite = apart >= _APART and len(self.left.salient & self.matched_left) >= _TOGETHER

    def may_corefer(self, ours: WordSet, theirs: WordSet) -> bool:
        """A name and a description may, and so may words that are related."""
        left, right = self.left.classes, self.right.classes
        names = bool(ours & left.proper_name) + bool(theirs & right.proper_name)
        if (names < 2 and self.is_rewrite) or (names == 1 and ours & left.participant):
            return True
        return any(self.are_related(word, other) for word in ours for other in theirs)

    def are_related(self, word: int, other: int) -> bool:
        return self.rules.related(self.left.keys[word], self.right.keys[other], self.left.words[word].pos)

    def name_different_things(self, word: int, other: int) -> bool:
        """Of two different words in one role."""
        ours = self.left.outline.subtrees[word] & self.left.salient
        theirs = self.right.outline.subtrees[other]
        # Where one of the two recurs within the phrase of the other, as "king" does in "the brother of the king".
        inside = [(a, b) for a, b in self.matches if a in ours and b in theirs and (a == word or b == other)]
        if inside and self.is_rewrite:
            return False
        if inside:
            is_mutual = len({a == word for a, _ in inside}) == 2  # coal with gas, and gas with coal
            return is_mutual or all(a in self.left.classes.owner or b in self.right.classes.owner for a, b in inside)
        is_swap = word in self.matched_left and other in self.matched_right
        if is_swap and self.is_rewrite:  # then each must be a subject or object in the other sentence too
            is_swap = any(a == word and b in self.right.classes.participant for a, b in self.matches) and any(
                b == other and a in self.left.classes.participant for a, b in self.matches
            )
        return is_swap or not self.may_corefer(WordSet.of(word), WordSet.of(other))


def _share(words: WordSet, sentence: FusionSentence) -> float:
    return len(words & sentence.nodes) / (len(sentence.nodes) or 1)
