"""Clashes that show in the order of the words of two parallel sentences, which no error of the parser can spoil."""

from difflib import SequenceMatcher
from itertools import product

from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.fusion.overlap import PARALLEL, Overlap

_MUCH_IN_COMMON = 5  # salient words
_SHORT = 3  # words on both sides together


def contested_by_order(overlap: Overlap) -> WordSet:
    """The words of the left sentence that the right one has the other way round, or has something else in place of."""
    if overlap.closeness < PARALLEL:
        return NO_WORDS
    turned = (
        word
        for word, other in overlap.matches
        if _is_turned_round(overlap, word, other) or _joins_the_other_way(overlap, word, other)
    )
    return WordSet.of(*turned) | _replaced(overlap)


def _replaced(overlap: Overlap) -> WordSet:
    left, right, found = overlap.left, overlap.right, NO_WORDS
    ours, theirs = list(left.nodes), list(right.nodes)
    matcher = SequenceMatcher(None, [left.keys[at] for at in ours], [right.keys[at] for at in theirs], False)
    for change, first, stop, other_first, other_stop in matcher.get_opcodes():
        if change == "replace":
            own = WordSet.of(*ours[first:stop]) - overlap.matched_left - left.classes.spare
            rival = WordSet.of(*theirs[other_first:other_stop]) - overlap.matched_right - right.classes.spare
            if not _are_of_one_kind(overlap, own, rival):
                continue
            is_one_for_one = len(own) == len(rival) == 1 and not overlap.is_rewrite
            if rival & right.content and not overlap.may_corefer(own & left.content, rival & right.content):
                found |= own & left.content
            elif is_one_for_one and own & left.classes.preposition and rival & right.classes.preposition:
                found |= own
    return found


def _are_of_one_kind(overlap: Overlap, own: WordSet, rival: WordSet) -> bool:
    """A clause and a phrase, a time and a place, or "in trucks" and "at dawn", are two details and no rivals."""
    left, right = overlap.left.classes, overlap.right.classes
    if bool(own & left.time_word) != bool(rival & right.time_word):
        return False
    if bool(own & left.amount) != bool(rival & right.amount) and own and rival:
        return False
    if own.issubset(left.amount | left.approximator) and rival.issubset(right.amount | right.approximator):
        return False  # the clash rules compare their values
    if not own or not rival or (own.issubset(left.proper_name) and rival.issubset(right.proper_name)):
        return True
    if len(overlap.left.salient & overlap.matched_left) >= _MUCH_IN_COMMON:  # then it is mostly a choice of words
        keys = product((overlap.left.keys[at] for at in own), [overlap.right.keys[at] for at in rival])
        return any(overlap.rules.kept_apart(*pair) for pair in keys)
    if own & left.proper_name and rival & right.proper_name:
        return True
    head, other = overlap.left.words[own.last].head, overlap.right.words[rival.last].head
    if head in left.preposition and other in right.preposition and overlap.left.keys[head] != overlap.right.keys[other]:
        return False
    if len(own) + len(rival) <= _SHORT:
        return True
    are_two_phrases = own.first in left.preposition and rival.first in right.preposition
    return not are_two_phrases and bool(own & left.predicate) == bool(rival & right.predicate)


def _joins_the_other_way(overlap: Overlap, word: int, other: int) -> bool:
    """The sentences "A because B" and "B because A" share both clauses, but not the word between them."""
    if word not in overlap.left.classes.subordinator or other not in overlap.right.classes.subordinator:
        return False
    left, right = overlap.left.words, overlap.right.words
    clause, partner = left[word].head, right[other].head
    return (clause, right[partner].head) in overlap.matches and (left[clause].head, partner) in overlap.matches


def _is_turned_round(overlap: Overlap, word: int, other: int) -> bool:
    """Whether what stands just before the word in each sentence stands after it in the other, unaligned."""
    before, other_before = overlap.left.content.before(word), overlap.right.content.before(other)
    if word not in overlap.left.content or not before or not other_before or before.last in overlap.linked.left:
        return False
    crosses = any(one == before.last and partner > other for one, partner in overlap.matches)
    return crosses and any(partner == other_before.last and one > word for one, partner in overlap.matches)
