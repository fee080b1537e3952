"""Clashes that show in the order of the words of two parallel sentences, which no error of the parser can spoil."""

from difflib import SequenceMatcher

from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.fusion.overlap import PARALLEL, Overlap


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
            if (
                bool(own & left.classes.predicate) != bool(rival & right.classes.predicate)
                and len(rival) + len(own) > 3
            ):
                continue  # a clause and a phrase are two further details, and no rivals
            is_one_for_one = len(own) == len(rival) == 1 and not overlap.is_rewrite
            if rival & right.content and not overlap.may_corefer(own & left.content, rival & right.content):
                found |= own & left.content
            elif is_one_for_one and own & left.classes.preposition and rival & right.classes.preposition:
                found |= own
    return found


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
