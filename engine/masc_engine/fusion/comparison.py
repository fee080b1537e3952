"""Intersect two sentences: the phrases that they share, the words that they merely both use, and where they clash."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.fusion.alignment import Aligner, Alignment, Pair
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.clashes import AlignedPhrase, Clashes, find_clashes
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
    matches = list(_word_matches(aligner, rules))
    phrases = _phrases(aligner, matches)
    clashes = find_clashes(aligner, phrases, matches, rules)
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


def _word_matches(aligner: Aligner, rules: FusionRules) -> Iterator[Pair]:
    left, right, theirs = aligner.left, aligner.right, aligner.right.by_key
    # One spelling may have two lemmas, where the tagger took it for a name in one sentence alone.
    spellings = {right.words[other].text.lower(): other for other in right.content}
    for word in left.content:
        other = spellings.get(left.words[word].text.lower())
        if other is not None and left.keys[word] != right.keys[other]:
            yield word, other
    for key, words in left.by_key.items():
        yield from ((word, other) for word in words for other in theirs.get(key, ()))
        for partner in sorted(theirs.keys() & (rules.partners.get(key, set()) - {key})):
            yield from ((word, other) for word in words for other in theirs[partner] if aligner.align(word, other))


def _phrases(aligner: Aligner, matches: list[Pair]) -> list[AlignedPhrase]:
    """From the verbs down, the largest first; then from the nouns that are left."""
    left, right = aligner.left, aligner.right
    starts = [(word, other) for word, other in matches if word in left.content]
    for side, words in left.starts.items():
        if side.at is not None or side.relates_words or not words or not right.starts.get(side.opposite):
            continue
        if others := right.starts[side.opposite] & right.content:
            starts += product(words & left.classes.predicate, others)
            starts += product(words & left.content, others & right.classes.predicate)
    found = [AlignedPhrase(*pair, part) for pair in dict.fromkeys(starts) if (part := aligner.align(*pair))]
    found.sort(key=lambda phrase: (-aligner.size(phrase.aligned), phrase.word not in left.classes.predicate))
    phrases, taken = [], Alignment()
    for phrase in found:
        free = not (phrase.word in taken.left or phrase.other in taken.right)
        if free and (phrase.aligned.constituents or phrase.aligned.rivals):
            phrases.append(phrase)
            if phrase.aligned.constituents:
                taken.add(phrase.aligned)
    return phrases
