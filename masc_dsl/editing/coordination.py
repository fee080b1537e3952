"""The conjunctions and commas of a list that has lost members."""

from typing import NamedTuple

from masc_dsl.editing.outline import Outline
from masc_dsl.trees.word_sets import NO_WORDS, WordSet


class Member(NamedTuple):
    head: int
    words: WordSet  # with the members that follow it
    conjunction: WordSet  # the words that join it to the one before; none for a bare comma
    commas: WordSet


class Coordination(NamedTuple):
    members: tuple[Member, ...]
    heads: WordSet
    correlative: WordSet  # "both", "either"


class Rejoined(NamedTuple):
    dropped: WordSet
    restored: WordSet
    moved: tuple[WordSet, int] | None  # a conjunction, and the word before which it now stands


def coordinations(outline: Outline) -> list[Coordination]:
    words = outline.tree.words
    groups: dict[int, list[int]] = {}
    for at, word in enumerate(words):
        if word.dep == "conj" and 0 <= word.head < at:
            groups[at] = groups.setdefault(word.head, [word.head])
            groups[at].append(at)
    return [_coordination(outline, heads) for at, heads in groups.items() if at == heads[0]]


def _coordination(outline: Outline, heads: list[int]) -> Coordination:
    conjunctions = correlative = NO_WORDS
    for at, word in enumerate(outline.tree.words):
        if word.dep == "cc" and word.head in heads:
            conjunctions |= outline.subtrees[at] & outline.content
        elif word.dep == "preconj" and word.head in heads:
            correlative |= outline.subtrees[at]
    members = [Member(heads[0], outline.subtrees[heads[0]], NO_WORDS, NO_WORDS)]
    for head in heads[1:]:
        conjunction = conjunctions & WordSet.span(members[-1].head, head)
        start = (outline.subtrees[head] & outline.content.plus(head) | conjunction).first
        gap = range(outline.content.before(start).last + 1, start)
        commas = WordSet.of(*(at for at in gap if outline.tree.words[at].text in ",;"))
        members.append(Member(head, outline.subtrees[head], conjunction, commas))
    return Coordination(tuple(members), WordSet.of(*heads), correlative)


def rejoin(coordination: Coordination, kept: WordSet) -> Rejoined:
    """ "A, B and C" without C is "A and B"; without B, "A and C"; without both, "A"."""
    members = coordination.members
    left = [member for member in members if member.head in kept]
    dropped = coordination.correlative if len(left) < 2 else NO_WORDS
    restored = NO_WORDS
    for member in members:
        if member in left[1:]:
            restored |= member.conjunction
        else:
            dropped |= member.conjunction | member.commas
    if len(left) < 2:
        return Rejoined(dropped, NO_WORDS, None)
    last = left[-1]
    if not last.conjunction and members[-1].conjunction:
        return Rejoined(dropped | last.commas, restored, (members[-1].conjunction, (last.words & kept).first))
    return Rejoined(dropped | (last.commas if len(left) == 2 and last.conjunction else NO_WORDS), restored, None)


def flanks(outline: Outline) -> list[tuple[int, WordSet, WordSet]]:
    """Each conjunction of the phrase tree, with its sisters on the left and on the right.

    A tree that the user gave may coordinate what the dependencies, which a parser supplied, do not.
    """
    found = []
    for node, label in enumerate(outline.tree.labels):
        if label == "CC" and outline.tree.words[at := outline.phrases[node].first].tag == "CC":
            sisters = outline.phrases[outline.tree.parents[node]] & outline.content
            before, after = sisters.before(at), sisters.after(at)
            if before and after:
                found.append((at, before, after))
    return found
