"""Intersect two sentences: the phrases that they share, the words that they merely both use, and where they clash."""

from dataclasses import dataclass

from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.fusion.alignment import Aligner
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.clashes import Clashes, find_clashes
from masc_engine.fusion.links import Alignment
from masc_engine.text.terms import stem

CONSTITUENTS = 2  # that a verb needs, for its phrase to be confirmed


@dataclass(frozen=True, slots=True)
class SentenceComparison:
    """As seen from the left sentence."""

    right: FusionSentence
    shared: Alignment  # all the phrases on which the two agree
    confirmed: WordSet  # the words of those that have a verb and two constituents
    matched: WordSet  # the words that the right sentence has too, or a related word, in whatever role
    related: WordSet  # those for which it has at least a word that may mean the same
    clashes: Clashes


def compare(left: FusionSentence, right: FusionSentence, rules: FusionRules) -> SentenceComparison:
    aligner = Aligner(left, right, rules)
    matches, phrases = aligner.matches, aligner.phrases
    clashes = find_clashes(aligner, rules)
    shared, confirmed = Alignment(), NO_WORDS
    for word, other, found in phrases:
        if word not in clashes.divergent:
            shared.add(found)
            has_verb = word in left.classes.predicate or other in right.classes.predicate
            if has_verb and found.constituents >= CONSTITUENTS:
                confirmed |= found.left
    matched = WordSet.of(*(word for word, _ in matches))
    related = WordSet.of(*(at for at in left.salient if stem(left.keys[at]) in right.related_stems))
    barred = clashes.barred
    return SentenceComparison(
        right, shared, confirmed - barred, (matched | shared.left) - barred, related - barred, clashes
    )
