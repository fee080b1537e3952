"""The conjunctions and commas of a list that has lost members."""

from typing import NamedTuple

from masc_dsl.editing.outline import Outline, between, each_of, first_of, last_of


class Member(NamedTuple):
    head: int
    words: int  # with the members that follow it
    conjunction: int  # the words that join it to the one before; none for a bare comma
    commas: int


class Coordination(NamedTuple):
    members: tuple[Member, ...]
    heads: int
    correlative: int  # "both", "either"


class Rejoined(NamedTuple):
    dropped: int
    restored: int
    moved: tuple[int, int] | None  # a conjunction, and the word before which it now stands


def coordinations(outline: Outline) -> list[Coordination]:
    words = outline.tree.words
    groups: dict[int, list[int]] = {}
    for at, word in enumerate(words):
        if word.dep == "conj" and 0 <= word.head < at:
            groups[at] = groups.setdefault(word.head, [word.head])
            groups[at].append(at)
    return [_coordination(outline, heads) for at, heads in groups.items() if at == heads[0]]


def _coordination(outline: Outline, heads: list[int]) -> Coordination:
    conjunctions = correlative = 0
    for at, word in enumerate(outline.tree.words):
        if word.dep == "cc" and word.head in heads:
            conjunctions |= outline.subtrees[at] & outline.content
        elif word.dep == "preconj" and word.head in heads:
            correlative |= outline.subtrees[at]
    members = [Member(heads[0], outline.subtrees[heads[0]], 0, 0)]
    for head in heads[1:]:
        conjunction = conjunctions & between(members[-1].head, head)
        start = first_of(outline.subtrees[head] & (outline.content | 1 << head) | conjunction)
        gap = between(last_of(outline.content & between(0, start)) + 1, start)
        commas = sum(1 << at for at in each_of(gap) if outline.tree.words[at].text in ",;")
        members.append(Member(head, outline.subtrees[head], conjunction, commas))
    return Coordination(tuple(members), sum(1 << head for head in heads), correlative)


def rejoin(coordination: Coordination, kept: int) -> Rejoined:
    """ "A, B and C" without C is "A and B"; without B, "A and C"; without both, "A"."""
    members = coordination.members
    left = [member for member in members if kept >> member.head & 1]
    dropped = coordination.correlative if len(left) < 2 else 0
    restored = 0
    for member in members:
        if member in left[1:]:
            restored |= member.conjunction
        else:
            dropped |= member.conjunction | member.commas
    if len(left) < 2:
        return Rejoined(dropped, 0, None)
    last = left[-1]
    if not last.conjunction and members[-1].conjunction:
        return Rejoined(dropped | last.commas, restored, (members[-1].conjunction, first_of(last.words & kept)))
    return Rejoined(dropped | (last.commas if len(left) == 2 and last.conjunction else 0), restored, None)


def flanks(outline: Outline) -> list[tuple[int, int, int]]:
    """Each conjunction of the phrase tree, with its sisters on the left and on the right.

    A tree that the user gave may coordinate what the dependencies, which a parser supplied, do not.
    """
    found = []
    for node, label in enumerate(outline.tree.labels):
        if label == "CC" and outline.tree.words[at := first_of(outline.phrases[node])].tag == "CC":
            sisters = outline.phrases[outline.tree.parents[node]] & outline.content
            before, after = sisters & between(0, at), sisters & ~between(0, at + 1)
            if before and after:
                found.append((1 << at, before, after))
    return found
