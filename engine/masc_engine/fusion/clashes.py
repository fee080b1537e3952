"""Where two sentences clash. What one says and the other gainsays is never stated as agreed.

The gravest clashes are looked for twice: in the aligned trees, and in the order of the words, which no error of
the parser can spoil.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.fusion.alignment import Aligner, Alignment, Pair
from masc_engine.fusion.analysis import FusionRules, FusionSentence

_PARALLEL = 0.6  # of each sentence's words: two that share so many differ on purpose where they differ
_CLOSE = 0.4
_FOR_NUMBERS = 0, 0.5, 0.65  # the closeness at which no, one or more different numbers count the same things
# Two sentences with so many words in common, and so many apart, are two reports of one event: where they have
# different nouns or verbs in one place, that is a choice of words. Names, numbers and opposites still clash.
_TOGETHER, _APART = 4, 5


class AlignedPhrase(NamedTuple):
    word: int
    other: int
    aligned: Alignment


class Dispute(NamedTuple):
    kind: str  # "number" or "whether"
    word: int
    other: int


@dataclass(slots=True)
class Clashes:
    """Sets of the left sentence's words."""

    disputes: list[Dispute] = field(default_factory=list)
    contested: WordSet = NO_WORDS  # the other sentence has something else in their place; a third may yet confirm them
    divergent: WordSet = NO_WORDS  # the tops of phrases that look alike, but do not tell the same thing

    def contest(self, *words: int) -> None:
        self.contested |= WordSet.of(*words)

    @property
    def barred(self) -> WordSet:
        if not self.disputes:
            return self.contested
        return self.contested | WordSet.of(*(each.word for each in self.disputes))


def find_clashes(
    aligner: Aligner, phrases: Sequence[AlignedPhrase], matches: Sequence[Pair], rules: FusionRules
) -> Clashes:
    finder = _Finder(aligner, phrases, matches, rules)
    for phrase in phrases:
        finder.within(phrase)
    finder.between_verbs()
    finder.between_amounts()
    finder.between_stances()
    finder.by_word_order()
    return finder.clashes


class _Finder:
    def __init__(
        self, aligner: Aligner, phrases: Sequence[AlignedPhrase], matches: Sequence[Pair], rules: FusionRules
    ) -> None:
        self._aligner, self._left, self._right = aligner, aligner.left, aligner.right
        self._matches, self._rules = matches, rules
        self._linked = Alignment()
        for phrase in phrases:
            if phrase.aligned.constituents:
                self._linked.add(phrase.aligned)
        self._matched_left = WordSet.of(*(word for word, _ in matches)) | self._linked.left
        self._matched_right = WordSet.of(*(other for _, other in matches)) | self._linked.right
        self._closeness = min(_share(self._matched_left, self._left), _share(self._matched_right, self._right))
        apart = len(self._left.content - self._matched_left) + len(self._right.content - self._matched_right)
        self._is_rewrite = apart >= _APART and len(self._left.salient & self._matched_left) >= _TOGETHER
        self.clashes = Clashes()

    def within(self, phrase: AlignedPhrase) -> None:
        """Different words in the same role, and the same word under a different stance."""
        left, right, found = self._left.classes, self._right.classes, phrase.aligned
        rivals = [(a, b) for a, b in found.rivals if not (a in found.left or b in found.right)]
        if not found.constituents:
            is_weighty = self._closeness >= _CLOSE and phrase.word in left.predicate & self._left.salient
            rivals = [pair for pair in rivals if is_weighty or _both(left.amount, right.amount, pair)]
        if found.constituents and self._closeness >= _CLOSE:
            rivals += self._one_against_several(found)
        disputes, divergent, other_event = [], False, not found.constituents
        for pair in rivals:
            word, other = pair
            if _both(left.amount | left.single, right.amount | right.single, pair):
                disputes.append(Dispute("number", word, other))
                other_event = other_event or self._count_different_things(pair, found)
            elif self._opposed(pair) and not _both(left.identifying, right.identifying, pair):
                disputes.append(Dispute("whether", word, other))
                divergent = True
            elif _both(left.time_word, right.time_word, pair):
                self.clashes.contest(word)
                other_event = True
            elif self._name_different_things(pair):
                self.clashes.contest(word)
                if not _both(left.spare, right.spare, pair):  # two who report the same thing do not disagree
                    divergent = other_event = True
        for word, (other, _) in found.links.items() if found.constituents else ():
            if other in right.qualified and word not in left.qualified:
                self.clashes.contest(word)
            if not self._is_same_claim(word, other):
                continue
            if self._one_denies(word, other):
                unsure = word in left.hedged or other in right.hedged
                disputes.append(Dispute("whether", word, other))
                divergent, other_event = True, other_event or unsure
            elif self._says_more(word, other) or self._deny_different_things(word, other):
                self.clashes.contest(word)
        has_verb = found.left & left.predicate or found.right & right.predicate
        is_evident = self._closeness >= (_CLOSE if has_verb else _PARALLEL)
        numbers = sum(dispute.kind == "number" for dispute in disputes)
        if other_event or not is_evident or self._closeness < _FOR_NUMBERS[min(numbers, 2)]:
            self.clashes.contest(*(dispute.word for dispute in disputes))
        else:
            self.clashes.disputes += disputes
        if divergent:
            self.clashes.divergent = self.clashes.divergent.plus(phrase.word)
            self.clashes.contest(phrase.word)

    def between_verbs(self) -> None:
        """Different verbs with the same constituents."""
        left, right = self._left, self._right
        is_parallel = max(_share(self._matched_left, left), _share(self._matched_right, right)) >= _PARALLEL
        needed = 1 if is_parallel and self._closeness >= _CLOSE and not self._is_rewrite else 2
        for word in (left.classes.predicate & left.salient) - self._linked.left:
            for other in (right.classes.predicate & right.salient) - self._linked.right:
                if self._aligner.align(word, other):
                    continue
                frame = self._aligner.frame(word, other)
                if self._opposed((word, other)) and frame.constituents:
                    same_stance = not self._one_denies(word, other)
                    certain = word not in left.classes.hedged and other not in right.classes.hedged
                    is_evident = self._closeness >= _CLOSE
                    if same_stance and certain and is_evident and not any(map(self._tell_apart, frame.rivals)):
                        self.clashes.disputes.append(Dispute("whether", word, other))
                    self.clashes.contest(word)
                elif frame.constituents >= needed and not self._may_corefer(WordSet.of(word), WordSet.of(other)):
                    spare = _participants(left, word) - self._matched_left
                    spare = spare or _participants(right, other) - self._matched_right
                    if not spare and word not in self._matched_left:
                        self.clashes.contest(word)

    def between_amounts(self) -> None:
        """Different numbers that count the same noun, or that are all that two close sentences differ in."""
        left, right = self._left, self._right
        counted = {right.keys[right.words[at].head] for at in right.classes.amount - self._matched_right}
        for at in left.classes.amount - self._matched_left if counted else ():
            if left.keys[left.words[at].head] in counted or self._closeness >= _CLOSE:
                self.clashes.contest(at)

    def between_stances(self) -> None:
        """A word that the trees do not align, where the other sentence has most of this one but doubts or denies it."""
        left, right = self._left, self._right
        for word, other in self._matches if _share(self._matched_left, left) >= _PARALLEL else ():
            if word not in self._linked.left and len(right.by_key[right.keys[other]]) == 1:
                differs = self._are_alike(word, other) and self._one_denies(word, other)
                if differs or self._says_more(word, other):
                    self.clashes.contest(word)

    def by_word_order(self) -> None:
        left, right = self._left, self._right
        if self._closeness < _PARALLEL:
            return
        for word, other in self._matches:
            is_turned_round = word in left.content and self._is_turned_round(word, other)
            if is_turned_round or self._joins_the_other_way(word, other):
                self.clashes.contest(word)
        ours, theirs = list(left.nodes), list(right.nodes)
        matcher = SequenceMatcher(None, [left.keys[at] for at in ours], [right.keys[at] for at in theirs], False)
        for change, first, stop, other_first, other_stop in matcher.get_opcodes():
            if change == "replace":
                own = WordSet.of(*ours[first:stop]) - self._matched_left
                rival = WordSet.of(*theirs[other_first:other_stop]) - self._matched_right
                if rival & right.content and not self._may_corefer(own & left.content, rival & right.content):
                    self.clashes.contested |= own & left.content
                elif own and rival and not self._is_rewrite and self._are_prepositions(own, rival):
                    self.clashes.contested |= own

    def _one_denies(self, word: int, other: int) -> bool:
        return (word in self._left.classes.denied) != (other in self._right.classes.denied)

    def _one_against_several(self, found: Alignment) -> Iterator[Pair]:
        """An article and a number that stand before the same noun."""
        left, right = self._left, self._right
        for ours, theirs in (left.classes.single, right.classes.several), (left.classes.several, right.classes.single):
            for word, other in product(ours, theirs):
                nouns = left.words[word].head, right.words[other].head
                is_linked = found.links.get(nouns[0], (None,))[0] == nouns[1]
                if is_linked or (nouns in found.rivals and self._related(nouns)):
                    yield word, other

    def _joins_the_other_way(self, word: int, other: int) -> bool:
        """The sentences "A because B" and "B because A" share both clauses, but not the word between them."""
        left, right = self._left.words, self._right.words
        if not left[word].dep == right[other].dep == "mark":
            return False
        clause, partner = left[word].head, right[other].head
        return (clause, right[partner].head) in self._matches and (left[clause].head, partner) in self._matches

    def _are_prepositions(self, ours: WordSet, theirs: WordSet) -> bool:
        tags = [self._left.words[at].pos for at in ours] + [self._right.words[at].pos for at in theirs]
        return tags == ["ADP", "ADP"]

    def _is_turned_round(self, word: int, other: int) -> bool:
        """Whether what stands just before the word in each sentence stands after it in the other, unaligned."""
        left, right = self._left, self._right
        before, other_before = left.content.before(word), right.content.before(other)
        if not before or not other_before or before.last in self._linked.left:
            return False
        crosses = any(one == before.last and partner > other for one, partner in self._matches)
        return crosses and any(partner == other_before.last and one > word for one, partner in self._matches)

    def _says_more(self, word: int, other: int) -> bool:
        """What has happened says more than what will, and what will more than what may."""
        left, right = self._left.classes, self._right.classes
        if not self._are_alike(word, other) or word in left.hedged or _both(left.denied, right.denied, (word, other)):
            return False
        pair = word, other
        return other in right.hedged or _both(left.done, right.pending, pair) or _both(left.pending, right.done, pair)

    def _count_different_things(self, pair: Pair, found: Alignment) -> bool:
        """Five young sailors are not 40 sailors, and 36 on deck and 4 below may well be 40."""
        for sentence, number, aligned in (self._left, pair[0], found.left), (self._right, pair[1], found.right):
            noun, children = sentence.words[number].head, sentence.children[sentence.words[number].head]
            others = WordSet.of(*(at for at in children if number < at < noun or sentence.words[at].dep == "conj"))
            if (others & sentence.salient) - aligned:
                return True
        return any(word != pair[0] and other == pair[1] for word, other in self._matches)

    def _deny_different_things(self, word: int, other: int) -> bool:
        """Not to sell it in Europe has nothing in common with not to sell it to children."""
        left, right = self._left, self._right
        if self._is_rewrite or not _both(left.classes.denied, right.classes.denied, (word, other)):
            return False
        ours = (left.outline.subtrees[word].after(word - 1) & left.salient) - self._matched_left
        theirs = (right.outline.subtrees[other].after(other - 1) & right.salient) - self._matched_right
        return bool(ours and theirs)

    def _is_same_claim(self, word: int, other: int) -> bool:
        """A word that has nothing else in common with its partner may be said of anything."""
        found = self._aligner.align(word, other)
        needed = 1 if word in self._left.salient or self._closeness >= _PARALLEL else 2
        is_said_of = word in self._left.classes.participant  # "safe", in "the dam is safe"
        return self._are_alike(word, other) and bool(is_said_of or (found and found.constituents >= needed))

    def _are_alike(self, word: int, other: int) -> bool:
        """A noun such as "approval" seldom takes a stance, and then there is none to compare with its verb's."""
        nouns = [(each, at) for each, at in ((self._left, word), (self._right, other)) if each.words[at].pos == "NOUN"]
        if len(nouns) != 1:
            return not nouns
        [(sentence, noun)] = nouns
        return noun in sentence.classes.denied or noun in sentence.classes.hedged

    def _name_different_things(self, pair: Pair) -> bool:
        left, right = self._left, self._right
        picks_out = _both(left.classes.identifying, right.classes.identifying, pair)
        takes_part = _both(left.classes.participant, right.classes.participant, pair)
        if not picks_out and not (takes_part and _both(left.content, right.content, pair)):
            return False
        if inside := list(self._inside(pair)):
            is_mutual = len({word == pair[0] for word, _ in inside}) == 2  # coal with gas, and gas with coal
            return is_mutual or all(
                word in left.classes.owner or other in right.classes.owner for word, other in inside
            )
        return self._is_swap(pair) or not self._may_corefer(WordSet.of(pair[0]), WordSet.of(pair[1]))

    def _is_swap(self, pair: Pair) -> bool:
        """Whether each word is in the other sentence too, but in another role."""
        return _both(self._matched_left, self._matched_right, pair)

    def _may_corefer(self, ours: WordSet, theirs: WordSet) -> bool:
        """A name and a description may, and so may words that are related."""
        left, right = self._left, self._right
        names = bool(ours & left.classes.proper_name) + bool(theirs & right.classes.proper_name)
        if (names < 2 and self._is_rewrite) or (names == 1 and ours & left.classes.participant):
            return True
        return any(self._related((word, other)) for word in ours for other in theirs)

    def _related(self, pair: Pair) -> bool:
        return self._rules.related(self._left.keys[pair[0]], self._right.keys[pair[1]], self._left.words[pair[0]].pos)

    def _inside(self, pair: Pair) -> Iterator[Pair]:
        """Where one of the two words recurs within the phrase of the other."""
        ours = self._left.outline.subtrees[pair[0]] & self._left.salient
        theirs = self._right.outline.subtrees[pair[1]]
        for word, other in self._matches:
            if _both(ours, theirs, (word, other)) and (word == pair[0] or other == pair[1]):
                yield word, other

    def _tell_apart(self, pair: Pair) -> bool:
        return self._name_different_things(pair) or _both(
            self._left.classes.time_word, self._right.classes.time_word, pair
        )

    def _opposed(self, pair: Pair) -> bool:
        return self._rules.opposed(self._left.keys[pair[0]], self._right.keys[pair[1]])


def _both(left: WordSet, right: WordSet, pair: Pair) -> bool:
    return pair[0] in left and pair[1] in right


def _participants(sentence: FusionSentence, verb: int) -> WordSet:
    """A particle is part of its verb: "turned down" has no more of them than "accepted" has."""
    children = WordSet.of(*(child for child in sentence.children[verb] if sentence.words[child].dep != "prt"))
    return children & (sentence.classes.participant | sentence.classes.complement)


def _share(words: WordSet, sentence: FusionSentence) -> float:
    return len(words & sentence.nodes) / (len(sentence.nodes) or 1)
