"""Where two sentences clash. What one says and the other gainsays is never stated as agreed.

The gravest clashes are looked for twice: in the aligned trees, and in the order of the words, which no error of
the parser can spoil.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from masc_dsl.editing.outline import between, each_of, last_of
from masc_engine.fusion.alignment import Aligned, Aligner, Pair
from masc_engine.fusion.analysis import Analysis, Knowledge

_PARALLEL = 0.6  # of each sentence's words: two that share so many differ on purpose where they differ
_CLOSE = 0.4
_FOR_NUMBERS = 0, 0.5, 0.65  # the closeness at which no, one or more different numbers count the same things
# Two sentences with so many words in common, and so many apart, are two tellings of one event: where they have
# different nouns or verbs in one place, that is a choice of words. Names, numbers and opposites still clash.
_TOGETHER, _APART = 4, 5


class Phrase(NamedTuple):
    word: int
    other: int
    aligned: Aligned


class Dispute(NamedTuple):
    kind: str  # "number" or "whether"
    word: int
    other: int


@dataclass(slots=True)
class Clashes:
    """Sets of the left sentence's words."""

    disputes: list[Dispute] = field(default_factory=list)
    contested: int = 0  # the other sentence has something else in their place; a third may yet confirm them
    parted: int = 0  # the tops of phrases that look alike, but do not tell the same thing

    @property
    def barred(self) -> int:
        return self.contested | sum({1 << dispute.word for dispute in self.disputes})


def find_clashes(aligner: Aligner, phrases: Sequence[Phrase], echoes: Sequence[Pair], knowledge: Knowledge) -> Clashes:
    finder = _Finder(aligner, phrases, echoes, knowledge)
    for phrase in phrases:
        finder.within(phrase)
    finder.between_verbs()
    finder.between_amounts()
    finder.between_stances()
    finder.by_word_order()
    return finder.clashes


class _Finder:
    def __init__(
        self, aligner: Aligner, phrases: Sequence[Phrase], echoes: Sequence[Pair], knowledge: Knowledge
    ) -> None:
        self._aligner, self._left, self._right = aligner, aligner.left, aligner.right
        self._echoes, self._knowledge = echoes, knowledge
        self._linked = Aligned()
        for phrase in phrases:
            if phrase.aligned.constituents:
                self._linked.add(phrase.aligned)
        self._echoed_left = sum({1 << word for word, _ in echoes}) | self._linked.left
        self._echoed_right = sum({1 << other for _, other in echoes}) | self._linked.right
        self._closeness = min(_share(self._echoed_left, self._left), _share(self._echoed_right, self._right))
        apart = (self._left.content & ~self._echoed_left).bit_count() + (
            self._right.content & ~self._echoed_right
        ).bit_count()
        self._is_rewrite = apart >= _APART and (self._left.telling & self._echoed_left).bit_count() >= _TOGETHER
        self.clashes = Clashes()

    def within(self, phrase: Phrase) -> None:
        """Different words in the same role, and the same word under a different stance."""
        left, right, found = self._left.marks, self._right.marks, phrase.aligned
        rivals = [(a, b) for a, b in found.rivals if not (found.left >> a & 1 or found.right >> b & 1)]
        if not found.constituents:
            is_weighty = self._closeness >= _CLOSE and (left.predicate & self._left.telling) >> phrase.word & 1
            rivals = [pair for pair in rivals if is_weighty or _both(left.amount, right.amount, pair)]
        if found.constituents and self._closeness >= _CLOSE:
            rivals += self._one_against_several(found)
        disputes, parted, other_event = [], False, not found.constituents
        for pair in rivals:
            word, other = pair
            if _both(left.amount | left.single, right.amount | right.single, pair):
                disputes.append(Dispute("number", word, other))
                other_event = other_event or self._count_different_things(pair, found)
            elif self._opposed(pair) and not _both(left.identifying, right.identifying, pair):
                disputes.append(Dispute("whether", word, other))
                parted = True
            elif _both(left.time_word, right.time_word, pair):
                self.clashes.contested |= 1 << word
                other_event = True
            elif self._name_different_things(pair):
                self.clashes.contested |= 1 << word
                if not _both(left.spare, right.spare, pair):  # two who report the same thing do not disagree
                    parted = other_event = True
        for word, (other, _) in found.links.items() if found.constituents else ():
            self.clashes.contested |= (right.qualified >> other & ~left.qualified >> word & 1) << word
            if not self._is_same_claim(word, other):
                continue
            if (left.denied >> word ^ right.denied >> other) & 1:
                unsure = (left.hedged >> word | right.hedged >> other) & 1
                disputes.append(Dispute("whether", word, other))
                parted, other_event = True, other_event or bool(unsure)
            elif self._says_more(word, other) or self._deny_different_things(word, other):
                self.clashes.contested |= 1 << word
        has_verb = found.left & left.predicate or found.right & right.predicate
        is_evident = self._closeness >= (_CLOSE if has_verb else _PARALLEL)
        numbers = sum(dispute.kind == "number" for dispute in disputes)
        if other_event or not is_evident or self._closeness < _FOR_NUMBERS[min(numbers, 2)]:
            self.clashes.contested |= sum({1 << dispute.word for dispute in disputes})
        else:
            self.clashes.disputes += disputes
        if parted:
            self.clashes.parted |= 1 << phrase.word
            self.clashes.contested |= 1 << phrase.word

    def between_verbs(self) -> None:
        """Different verbs with the same constituents."""
        left, right = self._left, self._right
        is_parallel = max(_share(self._echoed_left, left), _share(self._echoed_right, right)) >= _PARALLEL
        needed = 1 if is_parallel and self._closeness >= _CLOSE and not self._is_rewrite else 2
        for word in each_of(left.marks.predicate & left.telling & ~self._linked.left):
            for other in each_of(right.marks.predicate & right.telling & ~self._linked.right):
                if self._aligner.align(word, other):
                    continue
                frame = self._aligner.frame(word, other)
                if self._opposed((word, other)) and frame.constituents:
                    same_stance = not (left.marks.denied >> word ^ right.marks.denied >> other) & 1
                    certain = not (left.marks.hedged >> word | right.marks.hedged >> other) & 1
                    is_evident = self._closeness >= _CLOSE
                    if same_stance and certain and is_evident and not any(map(self._tell_apart, frame.rivals)):
                        self.clashes.disputes.append(Dispute("whether", word, other))
                    self.clashes.contested |= 1 << word
                elif frame.constituents >= needed and not self._may_corefer(1 << word, 1 << other):
                    spare = _participants(left, word) & ~self._echoed_left
                    spare = spare or _participants(right, other) & ~self._echoed_right
                    self.clashes.contested |= (not spare and not self._echoed_left >> word & 1) << word

    def between_amounts(self) -> None:
        """Different numbers that count the same noun, or that are all that two close sentences differ in."""
        left, right = self._left, self._right
        counted = {right.keys[right.words[at].head] for at in each_of(right.marks.amount & ~self._echoed_right)}
        for at in each_of(left.marks.amount & ~self._echoed_left) if counted else ():
            if left.keys[left.words[at].head] in counted or self._closeness >= _CLOSE:
                self.clashes.contested |= 1 << at

    def between_stances(self) -> None:
        """A word that the trees do not align, where the other sentence has most of this one but doubts or denies it."""
        left, right = self._left, self._right
        for word, other in self._echoes if _share(self._echoed_left, left) >= _PARALLEL else ():
            if not self._linked.left >> word & 1 and len(right.by_key[right.keys[other]]) == 1:
                differs = self._are_alike(word, other) and (left.marks.denied >> word ^ right.marks.denied >> other) & 1
                self.clashes.contested |= (differs or self._says_more(word, other)) << word

    def by_word_order(self) -> None:
        left, right = self._left, self._right
        if self._closeness < _PARALLEL:
            return
        for word, other in self._echoes:
            if (left.content >> word & 1 and self._is_turned_round(word, other)) or self._joins_the_other_way(
                word, other
            ):
                self.clashes.contested |= 1 << word
        ours, theirs = list(each_of(left.nodes)), list(each_of(right.nodes))
        matcher = SequenceMatcher(None, [left.keys[at] for at in ours], [right.keys[at] for at in theirs], False)
        for change, first, stop, other_first, other_stop in matcher.get_opcodes():
            if change == "replace":
                own = sum(1 << at for at in ours[first:stop]) & ~self._echoed_left
                rival = sum(1 << at for at in theirs[other_first:other_stop]) & ~self._echoed_right
                if rival & right.content and not self._may_corefer(own & left.content, rival & right.content):
                    self.clashes.contested |= own & left.content
                elif own and rival and not self._is_rewrite and self._are_prepositions(own, rival):
                    self.clashes.contested |= own

    def _one_against_several(self, found: Aligned) -> Iterator[Pair]:
        """An article and a number that stand before the same noun."""
        left, right = self._left, self._right
        for ours, theirs in (left.marks.single, right.marks.several), (left.marks.several, right.marks.single):
            for word, other in product(each_of(ours), each_of(theirs)):
                nouns = left.words[word].head, right.words[other].head
                is_linked = found.links.get(nouns[0], (None,))[0] == nouns[1]
                if is_linked or (nouns in found.rivals and self._akin(nouns)):
                    yield word, other

    def _joins_the_other_way(self, word: int, other: int) -> bool:
        """The sentences "A because B" and "B because A" share both clauses, but not the word between them."""
        left, right = self._left.words, self._right.words
        if not left[word].dep == right[other].dep == "mark":
            return False
        clause, twin = left[word].head, right[other].head
        return (clause, right[twin].head) in self._echoes and (left[clause].head, twin) in self._echoes

    def _are_prepositions(self, ours: int, theirs: int) -> bool:
        tags = [self._left.words[at].pos for at in each_of(ours)] + [
            self._right.words[at].pos for at in each_of(theirs)
        ]
        return tags == ["ADP", "ADP"]

    def _is_turned_round(self, word: int, other: int) -> bool:
        """Whether what stands just before the word in each sentence stands after it in the other, unaligned."""
        left, right = self._left, self._right
        before, other_before = left.content & between(0, word), right.content & between(0, other)
        if not before or not other_before or self._linked.left >> last_of(before) & 1:
            return False
        crosses = any(one == last_of(before) and twin > other for one, twin in self._echoes)
        return crosses and any(twin == last_of(other_before) and one > word for one, twin in self._echoes)

    def _says_more(self, word: int, other: int) -> bool:
        """What has happened says more than what will, and what will more than what may."""
        left, right = self._left.marks, self._right.marks
        if (
            not self._are_alike(word, other)
            or left.hedged >> word & 1
            or _both(left.denied, right.denied, (word, other))
        ):
            return False
        pair = word, other
        return (
            bool(right.hedged >> other & 1)
            or _both(left.done, right.pending, pair)
            or _both(left.pending, right.done, pair)
        )

    def _count_different_things(self, pair: Pair, found: Aligned) -> bool:
        """Five young sailors are not 40 sailors, and 36 on deck and 4 below may well be 40."""
        for sentence, number, aligned in (self._left, pair[0], found.left), (self._right, pair[1], found.right):
            noun, children = sentence.words[number].head, sentence.children[sentence.words[number].head]
            others = sum(1 << at for at in children if number < at < noun or sentence.words[at].dep == "conj")
            if others & sentence.telling & ~aligned:
                return True
        return any(word != pair[0] and other == pair[1] for word, other in self._echoes)

    def _deny_different_things(self, word: int, other: int) -> bool:
        """Not to sell it in Europe has nothing in common with not to sell it to children."""
        left, right = self._left, self._right
        if self._is_rewrite or not _both(left.marks.denied, right.marks.denied, (word, other)):
            return False
        ours = left.outline.subtrees[word] >> word << word & left.telling & ~self._echoed_left
        theirs = right.outline.subtrees[other] >> other << other & right.telling & ~self._echoed_right
        return bool(ours and theirs)

    def _is_same_claim(self, word: int, other: int) -> bool:
        """A word that has nothing else in common with its twin may be said of anything."""
        found = self._aligner.align(word, other)
        needed = 1 if self._left.telling >> word & 1 or self._closeness >= _PARALLEL else 2
        is_said_of = self._left.marks.participant >> word & 1  # "safe", in "the dam is safe"
        return self._are_alike(word, other) and bool(is_said_of or (found and found.constituents >= needed))

    def _are_alike(self, word: int, other: int) -> bool:
        """A noun such as "approval" seldom takes a stance, and then there is none to compare with its verb's."""
        nouns = [(each, at) for each, at in ((self._left, word), (self._right, other)) if each.words[at].pos == "NOUN"]
        if len(nouns) != 1:
            return not nouns
        [(sentence, noun)] = nouns
        return bool((sentence.marks.denied | sentence.marks.hedged) >> noun & 1)

    def _name_different_things(self, pair: Pair) -> bool:
        left, right = self._left, self._right
        picks_out = _both(left.marks.identifying, right.marks.identifying, pair)
        takes_part = _both(left.marks.participant, right.marks.participant, pair)
        if not picks_out and not (takes_part and _both(left.content, right.content, pair)):
            return False
        if inside := list(self._inside(pair)):
            is_mutual = len({word == pair[0] for word, _ in inside}) == 2  # coal with gas, and gas with coal
            return is_mutual or all(
                left.marks.owner >> word & 1 or right.marks.owner >> other & 1 for word, other in inside
            )
        return self._is_swap(pair) or not self._may_corefer(1 << pair[0], 1 << pair[1])

    def _is_swap(self, pair: Pair) -> bool:
        """Whether each word is in the other sentence too, but in another role."""
        return _both(self._echoed_left, self._echoed_right, pair)

    def _may_corefer(self, ours: int, theirs: int) -> bool:
        """A name and a description may, and so may words that are akin."""
        left, right = self._left, self._right
        names = bool(ours & left.marks.proper_name) + bool(theirs & right.marks.proper_name)
        if (names < 2 and self._is_rewrite) or (names == 1 and ours & left.marks.participant):
            return True
        return any(self._akin((word, other)) for word in each_of(ours) for other in each_of(theirs))

    def _akin(self, pair: Pair) -> bool:
        return self._knowledge.akin(self._left.keys[pair[0]], self._right.keys[pair[1]], self._left.words[pair[0]].pos)

    def _inside(self, pair: Pair) -> Iterator[Pair]:
        """Where one of the two words recurs within the phrase of the other."""
        ours = self._left.outline.subtrees[pair[0]] & self._left.telling
        theirs = self._right.outline.subtrees[pair[1]]
        for word, other in self._echoes:
            if _both(ours, theirs, (word, other)) and (word == pair[0] or other == pair[1]):
                yield word, other

    def _tell_apart(self, pair: Pair) -> bool:
        return self._name_different_things(pair) or _both(self._left.marks.time_word, self._right.marks.time_word, pair)

    def _opposed(self, pair: Pair) -> bool:
        return self._knowledge.opposed(self._left.keys[pair[0]], self._right.keys[pair[1]])


def _both(left: int, right: int, pair: Pair) -> bool:
    return bool(left >> pair[0] & right >> pair[1] & 1)


def _participants(sentence: Analysis, verb: int) -> int:
    """A particle is part of its verb: "turned down" has no more of them than "accepted" has."""
    children = sum(1 << child for child in sentence.children[verb] if sentence.words[child].dep != "prt")
    return children & (sentence.marks.participant | sentence.marks.complement)


def _share(words: int, sentence: Analysis) -> float:
    return (words & sentence.nodes).bit_count() / (sentence.nodes.bit_count() or 1)
