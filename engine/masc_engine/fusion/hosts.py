"""Which words of a basis may take a graft from another sentence: those that stand for the same event or thing."""

from collections.abc import Iterator
from functools import cached_property

from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.fusion.analysis import FusionSentence
from masc_engine.fusion.comparison import SentenceComparison

_LEAST_ALIGNED = 3  # salient words, of an event in a theme that nobody vouches for


class Hosts:
    """For a basis and one donor. `given` says that the user vouches that the two tell of the same."""

    def __init__(self, basis: FusionSentence, comparison: SentenceComparison, given: bool) -> None:
        self._basis, self._donor, self._comparison, self._given = basis, comparison.right, comparison, given
        unfit = comparison.clashes.barred | comparison.clashes.other_event
        self._links = {word: other for word, (other, _) in comparison.shared.links.items() if word not in unfit}

    def correspond(self, word: int, other: int) -> bool:
        return (word, other) in self._pairs

    def __bool__(self) -> bool:
        return bool(self._pairs)

    def is_covered(self, word: int, other: int, kept: WordSet, copied: WordSet) -> bool:
        """Whether what the donor says of its word can be said of the basis's word with no loss of a hedge or source."""
        basis, donor = self._basis, self._donor
        ours, theirs = _with_governors(basis, word), _with_governors(donor, other)
        if ours & basis.classes.denied or theirs & donor.classes.denied:
            return False
        if theirs & donor.classes.hedged and not ours & basis.classes.hedged & kept:
            return False
        if other in donor.classes.done - donor.classes.hedged and word in basis.classes.pending:
            return False  # what was done and what will be are two events
        own_sources = _sources(basis, word) & kept
        partners = WordSet.of(*(self._comparison.shared.links.get(at, (at,))[0] for at in own_sources & self._named))
        if not self._given and own_sources - self._named:
            return False  # the graft would be put into the mouth of the basis's source
        return _sources(donor, other).issubset(partners | copied)

    @cached_property
    def _named(self) -> WordSet:
        """The words that the donor has too."""
        return WordSet.of(*self._comparison.shared.links)

    @cached_property
    def _pairs(self) -> set[tuple[int, int]]:
        basis = self._basis
        events = WordSet.of(*(at for at in self._links if at in basis.classes.predicate and self._is_same_event(at)))
        within = (at for at in self._links if at not in basis.classes.predicate and self._is_within(at, events))
        return {(at, self._links[at]) for at in (*events, *within)} | set(self._namesakes(bool(events)))

    def _is_same_event(self, word: int) -> bool:
        """Its participants must be the same, though one sentence may leave some out."""
        basis, donor, shared = self._basis, self._donor, self._comparison.shared
        other = self._links[word]
        ours = WordSet.of(*basis.children[word]) & basis.classes.argument
        theirs = WordSet.of(*donor.children[other]) & donor.classes.argument
        if other not in donor.classes.predicate or (ours - shared.left and theirs - shared.right):
            return False
        if self._given:
            return bool(ours & shared.left or theirs & shared.right)
        aligned = basis.outline.subtrees[word] & shared.left & basis.salient
        is_whole = ours.issubset(shared.left - basis.classes.pronoun_subject)
        is_whole = is_whole and theirs.issubset(shared.right - donor.classes.pronoun_subject)
        return is_whole and word in self._comparison.confirmed & basis.salient and len(aligned) >= _LEAST_ALIGNED

    def _is_within(self, word: int, events: WordSet) -> bool:
        """A thing is the same if it has the same part in the same event.

        In a given group it is, too, if each sentence has that noun once, and speaks of it as known.
        """
        basis, donor, other = self._basis, self._donor, self._links[word]
        head = basis.words[word].head
        is_known = word in basis.classes.definite and other in donor.classes.definite
        is_known = is_known and donor.by_key.get(basis.keys[word]) == [other]
        is_inner = head in self._links and head not in self._basis.classes.predicate
        return (self._given and is_known) or head in events or (is_inner and self._is_within(head, events))

    def _namesakes(self, share_an_event: bool) -> Iterator[tuple[int, int]]:
        """A name, or in a given group a definite noun, that each sentence has once and in the same words."""
        basis, donor = self._basis, self._donor
        if self._comparison.clashes.divergent or not (self._given or share_an_event):
            return
        for word in basis.classes.definite - self._comparison.clashes.barred:
            others = donor.by_key.get(basis.keys[word], [])
            is_single = len(others) == len(basis.by_key.get(basis.keys[word], [])) == 1
            is_known = is_single and (self._given or word in basis.classes.proper_name)
            if is_known and others[0] in donor.classes.definite and self._is_one_name(word, others[0]):
                yield word, others[0]

    def _is_one_name(self, word: int, other: int) -> bool:
        """In a given group, "Tarrow" is the other sentence's "Ilse Tarrow"."""
        ours, theirs = _name(self._basis, word), _name(self._donor, other)
        are_names = word in self._basis.classes.proper_name and other in self._donor.classes.proper_name
        return ours == theirs or (self._given and are_names and min(len(ours), len(theirs)) == 1)


def _name(sentence: FusionSentence, noun: int) -> list[str]:
    """The noun with the content words before it."""
    return [sentence.keys[at] for at in sentence.outline.subtrees[noun].before(noun + 1) & sentence.content]


def _governors(sentence: FusionSentence, word: int) -> Iterator[int]:
    while (word := sentence.words[word].head) >= 0:
        yield word


def _with_governors(sentence: FusionSentence, word: int) -> WordSet:
    return WordSet.of(word, *_governors(sentence, word))


def _sources(sentence: FusionSentence, word: int) -> WordSet:
    """Those to whom the sentence attributes what it says of the word."""
    found, above = NO_WORDS, _with_governors(sentence, word)
    for source in sentence.classes.source - above:
        verb = next((at for at in _governors(sentence, source) if at in sentence.classes.predicate), -1)
        if verb in sentence.classes.parenthetical:
            verb = sentence.words[verb].head
        if verb in above and (verb != word or sentence.words[source].head != verb):
            found = found.plus(source)
    return found
