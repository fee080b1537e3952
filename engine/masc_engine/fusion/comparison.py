"""Intersect two sentences: the phrases that they share, the words that they merely both use, and where they clash."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from masc_dsl.editing.outline import each_of
from masc_engine.fusion.alignment import Aligned, Aligner, Pair
from masc_engine.fusion.analysis import Analysis, Knowledge
from masc_engine.fusion.clashes import Clashes, Phrase, find_clashes
from masc_engine.text.terms import stem

CONSTITUENTS = 2  # that a verb needs, for its phrase to be confirmed


@dataclass(frozen=True, slots=True)
class Comparison:
    """As seen from the left sentence. Sets of words are bits."""

    right: Analysis
    shared: Aligned  # all the phrases on which the two agree
    confirmed: int  # the words of those that have a verb and two constituents
    echoed: int  # the words that the right sentence has too, or a related word, in whatever role
    akin: int  # those for which it has at least a word that may mean the same
    clashes: Clashes


def compare(left: Analysis, right: Analysis, knowledge: Knowledge) -> Comparison:
    aligner = Aligner(left, right, knowledge)
    echoes = list(_echoes(aligner, knowledge))
    phrases = _phrases(aligner, echoes)
    clashes = find_clashes(aligner, phrases, echoes, knowledge)
    shared, confirmed = Aligned(), 0
    for word, other, found in phrases:
        if not clashes.parted >> word & 1:
            shared.add(found)
            if (
                found.constituents >= CONSTITUENTS
                and (left.marks.predicate >> word | right.marks.predicate >> other) & 1
            ):
                confirmed |= found.left
    echoed = sum({1 << word for word, _ in echoes})
    akin = sum(1 << at for at in each_of(left.telling) if stem(left.keys[at]) in right.kin)
    allowed = ~clashes.barred
    return Comparison(right, shared, confirmed & allowed, (echoed | shared.left) & allowed, akin & allowed, clashes)


def _echoes(aligner: Aligner, knowledge: Knowledge) -> Iterator[Pair]:
    left, right, theirs = aligner.left, aligner.right, aligner.right.by_key
    # One spelling may have two lemmas, where the tagger took it for a name in one sentence alone.
    spellings = {right.words[other].text.lower(): other for other in each_of(right.content)}
    for word in each_of(left.content):
        other = spellings.get(left.words[word].text.lower())
        if other is not None and left.keys[word] != right.keys[other]:
            yield word, other
    for key, words in left.by_key.items():
        yield from ((word, other) for word in words for other in theirs.get(key, ()))
        for partner in sorted(theirs.keys() & knowledge.partners.get(key, set()) - {key}):
            yield from ((word, other) for word in words for other in theirs[partner] if aligner.align(word, other))


def _phrases(aligner: Aligner, echoes: list[Pair]) -> list[Phrase]:
    """From the verbs down, the largest first; then from the nouns that are left."""
    left, right = aligner.left, aligner.right
    starts = [(word, other) for word, other in echoes if left.content >> word & 1]
    for side, words in left.matched.items():
        if (
            side.at is None
            and not side.relates_words
            and (others := right.matched.get(side.opposite, 0) & right.content)
        ):
            starts += product(each_of(words & left.marks.predicate), each_of(others))
            starts += product(each_of(words & left.content), each_of(others & right.marks.predicate))
    found = [Phrase(*pair, part) for pair in dict.fromkeys(starts) if (part := aligner.align(*pair))]
    found.sort(key=lambda phrase: (-aligner.size(phrase.aligned), not left.marks.predicate >> phrase.word & 1))
    phrases, taken = [], Aligned()
    for phrase in found:
        free = not (taken.left >> phrase.word & 1 or taken.right >> phrase.other & 1)
        if free and (phrase.aligned.constituents or phrase.aligned.rivals):
            phrases.append(phrase)
            if phrase.aligned.constituents:
                taken.add(phrase.aligned)
    return phrases
