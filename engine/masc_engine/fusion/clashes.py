"""Where two sentences clash. What one says and the other contradicts is never stated as agreed.

The `clash` rules say which words conflict, and how. This module offers them the words that correspond, and weighs the
evidence that the two sentences tell of one event. In

    The surge flooded 400 homes.
    The surge flooded 900 homes in Old Harbour.

"400" and "900" stand in the same role, and the rule `number` matches them. All else aligns, so that is a dispute. Had
the two sentences named different days as well, they would tell of different floods, and "400" would be only contested:
not shared, but not shown as a disagreement.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from masc_dsl.rules.model import Rule
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.fusion.alignment import Aligner
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.links import AlignedPhrase, Alignment
from masc_engine.fusion.overlap import CLOSE, PARALLEL, Overlap
from masc_engine.fusion.pair_matching import joint_matches, shared_names, side_matches, tables_agree
from masc_engine.fusion.quantities import agree, quantity
from masc_engine.fusion.word_order import contested_by_order

_FOR_NUMBERS = 0, 0.5, 0.65  # the closeness at which no, one or more different numbers count the same things


class Clash(NamedTuple):
    kind: str  # one of DIFFERENCE_KINDS
    word: int
    other: int
    rule: str


@dataclass(slots=True)
class Clashes:
    """Sets of the left sentence's words."""

    found: list[Clash] = field(default_factory=list)  # all that the rules found and that had an effect
    disputes: list[Clash] = field(default_factory=list)  # those that are about one and the same event
    same_quantity: list[Clash] = field(default_factory=list)  # disputed numbers that surely count the same thing
    contested: WordSet = NO_WORDS  # the other sentence has something else in their place; a third may yet confirm them
    divergent: WordSet = NO_WORDS  # the tops of phrases that look alike, but do not tell the same thing
    other_event: WordSet = NO_WORDS  # the aligned words of phrases that differ in who or in when

    def contest(self, clash: Clash) -> None:
        self.found.append(clash)
        self.contested = self.contested.plus(clash.word)

    def dispute(self, clash: Clash) -> None:
        if all(each[:3] != clash[:3] for each in self.disputes):
            self.found.append(clash)
            self.disputes.append(clash)

    @property
    def barred(self) -> WordSet:
        if not self.disputes:
            return self.contested
        return self.contested | WordSet.of(*(each.word for each in self.disputes))


def find_clashes(aligner: Aligner, rules: FusionRules) -> Clashes:
    overlap = Overlap(aligner, rules)
    finder = _Finder(aligner, overlap)
    for phrase in aligner.phrases:
        finder.within(phrase)
    finder.between_verbs()
    finder.between_amounts()
    finder.between_stances()
    finder.through_shared_names()
    finder.clashes.contested |= contested_by_order(overlap)
    finder.clashes.same_quantity = [each for each in finder.clashes.disputes if _is_same_quantity(overlap, each)]
    return finder.clashes


class _ClashRules:
    """Each rule is tried both ways round, but for `certainty`, which is a fault of the first sentence alone."""

    def __init__(self, overlap: Overlap) -> None:
        self._overlap = overlap
        self._on_one_word: list[Rule] = []
        self._on_two_words: list[Rule] = []
        self._with_context: list[Rule] = []  # their other shared names say which words correspond
        for rule in overlap.rules.rule_set.of_kind("clash"):
            assert rule.differ
            names = {rule.differ.first.name, rule.differ.second.name}
            plain = self._on_one_word if len(names) == 1 else self._on_two_words
            (self._with_context if set(shared_names(rule)) - names else plain).append(rule)

    def of_same_word(self, word: int, other: int) -> Iterator[Clash]:
        return self._at(self._on_one_word, word, other)

    def of_rivals(self, word: int, other: int) -> Clash | None:
        """The first rule to match decides."""
        return next(self._at(self._on_two_words, word, other), None)

    def in_context(self) -> Iterator[Clash]:
        overlap, left, right = self._overlap, self._overlap.left, self._overlap.right
        pairs = {*overlap.matches, *((word, other) for word, (other, _) in overlap.linked.links.items())}
        pairs |= {pair for pair in overlap.linked.rivals if overlap.are_related(*pair)}
        for rule in self._with_context:
            assert rule.differ
            first, second, kind = rule.differ.first.name, rule.differ.second.name, rule.differ.kind
            for ours, theirs in joint_matches(rule, left, right, overlap.rules, lambda a, b: (a, b) in pairs):
                if first in ours and second in theirs:
                    yield Clash(kind, ours[first], theirs[second], rule.name)
            for theirs, ours in joint_matches(rule, right, left, overlap.rules, lambda b, a: (a, b) in pairs):
                if first in theirs and second in ours and kind != "certainty":
                    yield Clash(kind, ours[second], theirs[first], rule.name)

    def _at(self, rules: list[Rule], word: int, other: int) -> Iterator[Clash]:
        left, right = self._overlap.left, self._overlap.right
        for rule in rules:
            assert rule.differ
            kind = rule.differ.kind
            if self._holds(rule, left, word, right, other) or (
                kind != "certainty" and self._holds(rule, right, other, left, word)
            ):
                yield Clash(kind, word, other, rule.name)

    def _holds(self, rule: Rule, first: FusionSentence, word: int, second: FusionSentence, other: int) -> bool:
        assert rule.differ
        one, two = rule.differ.first.name, rule.differ.second.name
        theirs = [names for names in side_matches(rule, second, second=True) if names.get(two) == other]
        ours = [names for names in side_matches(rule, first) if names.get(one) == word] if theirs else []
        return any(tables_agree(rule, first, a, second, b, self._overlap.rules) for a, b in product(ours, theirs))


class _Finder:
    def __init__(self, aligner: Aligner, overlap: Overlap) -> None:
        self._aligner, self._overlap, self._left, self._right = aligner, overlap, aligner.left, aligner.right
        self._rules = _ClashRules(overlap)
        self.clashes = Clashes()

    def within(self, phrase: AlignedPhrase) -> None:
        """Different words in the same role, and the same word under a different stance."""
        found = phrase.aligned
        clashes = [*self._between_rivals(phrase), *self._between_partners(found)]
        if not clashes:
            return
        is_other = not found.constituents or any(self._tells_events_apart(each, found) for each in clashes)
        disputed = [each for each in clashes if each.kind in ("number", "whether")]
        times = [each for each in clashes if each.kind == "when"]
        if times and len(times) == len(clashes):  # the day is all that they differ in
            disputed = times if self._is_evident(phrase, times) and self._is_dated_event(phrase, times) else []
        elif is_other or not self._is_evident(phrase, disputed):
            disputed = []
        for clash in clashes:
            (self.clashes.dispute if clash in disputed else self.clashes.contest)(clash)
        if is_other:
            self.clashes.other_event |= found.left
        if any(each.kind == "whether" or (each.kind == "who" and not self._is_reporter(each)) for each in clashes):
            self.clashes.divergent = self.clashes.divergent.plus(phrase.word)
            self.clashes.contested = self.clashes.contested.plus(phrase.word)

    def between_verbs(self) -> None:
        """Different verbs with the same constituents."""
        left, right, overlap = self._left, self._right, self._overlap
        is_close = overlap.closeness >= CLOSE
        needed = 1 if overlap.containment >= PARALLEL and is_close and not overlap.is_rewrite else 2
        ours = (left.classes.predicate & left.salient) - overlap.linked.left
        theirs = (right.classes.predicate & right.salient) - overlap.linked.right
        for word, other in product(ours, theirs):
            if self._aligner.align(word, other) or not (frame := self._aligner.frame(word, other)).constituents:
                continue
            if clash := self._rules.of_rivals(word, other):
                is_plain = not any(self._rules.of_same_word(word, other)) and not self._is_unsure(clash)
                others = (self._rival_clash(*pair) for pair in frame.rivals)
                is_same = not any(each and each.kind in ("who", "when") for each in others)
                if is_plain and is_same and is_close and clash.kind == "whether":
                    self.clashes.dispute(clash)
                self.clashes.contest(clash)
            elif frame.constituents >= needed and not overlap.may_corefer(WordSet.of(word), WordSet.of(other)):
                spare = _arguments(left, word) - overlap.matched_left
                spare = spare or _arguments(right, other) - overlap.matched_right
                if not spare and word not in overlap.matched_left:
                    self.clashes.contested = self.clashes.contested.plus(word)

    def between_amounts(self) -> None:
        """Different numbers that the trees do not pair: they count the same noun, or the sentences are close."""
        left, right, overlap = self._left, self._right, self._overlap
        theirs = right.classes.amount - overlap.matched_right
        for word in left.classes.amount - overlap.matched_left - self.clashes.barred if theirs else ():
            clashes = [self._rival_clash(word, other) for other in theirs]
            for clash in filter(None, clashes) if all(clashes) else ():
                noun, other = left.words[word].head, right.words[clash.other].head
                if (noun, other) in overlap.matches:
                    is_same = (left.words[noun].head, right.words[other].head) in overlap.matches
                    (self._weigh_alone if is_same or not overlap.is_rewrite else self.clashes.contest)(clash)
                elif overlap.closeness >= CLOSE and not overlap.is_rewrite:
                    self.clashes.contest(clash)

    def between_stances(self) -> None:
        """A word that the trees do not align, where the other sentence has most of this one but doubts or denies it."""
        overlap, right = self._overlap, self._right
        for word, other in overlap.matches if overlap.left_share >= PARALLEL else ():
            if word not in overlap.linked.left and len(right.by_key.get(right.keys[other], ())) == 1:
                for clash in self._rules.of_same_word(word, other):
                    self.clashes.contest(clash)

    def through_shared_names(self) -> None:
        for clash in self._rules.in_context() if self._overlap.closeness >= CLOSE else ():
            if not self._have_one_value(clash):
                self._weigh_alone(clash)

    def _weigh_alone(self, clash: Clash) -> None:
        """A clash outside any aligned phrase is a dispute only where one sentence has most of the other."""
        overlap = self._overlap
        is_same = overlap.containment >= PARALLEL and not self.clashes.other_event and not self._is_unsure(clash)
        if clash.kind == "number":
            is_same = is_same and not self._count_different_things(clash, overlap.linked)
        if is_same and clash.kind in ("number", "whether", "when"):
            self.clashes.dispute(clash)
        else:
            self.clashes.contest(clash)

    def _between_rivals(self, phrase: AlignedPhrase) -> Iterator[Clash]:
        found = phrase.aligned
        is_weighty = (
            self._overlap.closeness >= CLOSE and phrase.word in self._left.classes.predicate & self._left.salient
        )
        for word, other in dict.fromkeys(found.rivals):
            is_free = word not in found.left and other not in found.right
            clash = self._rival_clash(word, other) if is_free else None
            if clash and (found.constituents or is_weighty):
                yield clash

    def _rival_clash(self, word: int, other: int) -> Clash | None:
        clash = self._rules.of_rivals(word, other)
        if not clash or self._have_one_value(clash):
            return None
        if word in self._left.classes.preposition and other in self._right.classes.preposition:
            objects = product(self._left.children[word], self._right.children[other])  # off the coast, on Tuesday
            return clash if any(self._aligner.align(*pair) for pair in objects) else None
        return clash if clash.kind != "who" or self._overlap.name_different_things(word, other) else None

    def _between_partners(self, found: Alignment) -> Iterator[Clash]:
        for word, (other, _) in found.links.items() if found.constituents else ():
            clashes = list(self._rules.of_same_word(word, other))
            guessed = self._rules.of_rivals(word, other) if word in found.inferred else None
            if guessed and guessed.kind == "whether":  # a rule knows better than the encoder
                yield guessed
            elif clashes and (word not in self._left.classes.predicate or self._is_same_claim(word, other)):
                yield from clashes
            elif self._deny_different_things(word, other):
                self.clashes.contested = self.clashes.contested.plus(word)

    def _tells_events_apart(self, clash: Clash, found: Alignment) -> bool:
        match clash.kind:
            case "number":
                return self._count_different_things(clash, found)
            case "whether":
                return self._is_unsure(clash)
            case "who":
                return not self._is_reporter(clash)
        return clash.kind == "when"

    def _is_evident(self, phrase: AlignedPhrase, disputed: list[Clash]) -> bool:
        """Whether the sentences have enough in common for these clashes to be about one event."""
        found, overlap = phrase.aligned, self._overlap
        has_verb = found.left & self._left.classes.predicate or found.right & self._right.classes.predicate
        numbers = sum(each.kind == "number" for each in disputed)
        if has_verb and found.constituents and numbers < 2 and overlap.containment >= PARALLEL:
            return True
        return overlap.closeness >= max(CLOSE if has_verb else PARALLEL, _FOR_NUMBERS[min(numbers, 2)])

    def _is_dated_event(self, phrase: AlignedPhrase, times: list[Clash]) -> bool:
        """Two reports may well have someone say a thing on two days, and Thursday may well be October 29."""
        left, right = self._left, self._right
        if any((each.word in left.classes.day_name) != (each.other in right.classes.day_name) for each in times):
            return False
        return phrase.word in left.classes.predicate & left.salient and self._overlap.closeness >= CLOSE

    def _is_unsure(self, clash: Clash) -> bool:
        return clash.word in self._left.classes.hedged or clash.other in self._right.classes.hedged

    def _is_reporter(self, clash: Clash) -> bool:
        """Two who report the same thing do not disagree."""
        return clash.word in self._left.classes.spare and clash.other in self._right.classes.spare

    def _have_one_value(self, clash: Clash) -> bool:
        return clash.kind == "number" and agree(self._left, clash.word, self._right, clash.other, self._overlap.rules)

    def _count_different_things(self, clash: Clash, found: Alignment) -> bool:
        """Five young sailors are not 40 sailors, and 36 on deck and 4 below may well be 40."""
        for sentence, number, aligned in (self._left, clash.word, found.left), (self._right, clash.other, found.right):
            noun = sentence.words[number].head
            beside = (at for at in sentence.children[noun] if number < at < noun or at in sentence.classes.conjunct)
            if (WordSet.of(*beside) & sentence.salient) - aligned:
                return True
        ours, theirs = _preposition_of(self._left, clash.word), _preposition_of(self._right, clash.other)
        if ours and theirs and self._overlap.rules.opposed(ours, theirs):  # cut from ten acres, cut to three
            return True
        return any((word == clash.word) != (other == clash.other) for word, other in self._overlap.matches)

    def _deny_different_things(self, word: int, other: int) -> bool:
        """Not to sell it in Europe has nothing in common with not to sell it to children."""
        left, right, overlap = self._left, self._right, self._overlap
        if overlap.is_rewrite or word not in left.classes.denied or other not in right.classes.denied:
            return False
        ours = (left.outline.subtrees[word].after(word - 1) & left.salient) - overlap.matched_left
        theirs = (right.outline.subtrees[other].after(other - 1) & right.salient) - overlap.matched_right
        return bool(ours and theirs)

    def _is_same_claim(self, word: int, other: int) -> bool:
        """A verb that has nothing else in common with its partner may be said of anything."""
        found = self._aligner.align(word, other)
        needed = 1 if word in self._left.salient or self._overlap.closeness >= PARALLEL else 2
        return bool(found and found.constituents >= needed)


def _is_same_quantity(overlap: Overlap, clash: Clash) -> bool:
    """One sentence says nothing that the other does not, and the numbers belong to the same verb.

    Any word more on both sides may be what the numbers differ by: a year, a place, a part of the whole.
    """
    if clash.kind != "number":
        return False
    left, right = overlap.left, overlap.right
    verb, other = _verb_above(left, clash.word), _verb_above(right, clash.other)
    ours = left.salient - left.classes.spare - overlap.matched_left - quantity(left, clash.word).plus(verb)
    theirs = right.salient - right.classes.spare - overlap.matched_right - quantity(right, clash.other).plus(other)
    pairs = product(_verb_group(left, verb), _verb_group(right, other))
    is_same_verb = any(
        (pair in overlap.matches or overlap.linked.has_link(*pair)) and (pair[0] == verb or pair[1] == other)
        for pair in pairs
    )
    return is_same_verb and not (ours and theirs)


def _verb_group(sentence: FusionSentence, verb: int) -> list[int]:
    """With a dependent right after it, which may carry its meaning: "remain trapped"."""
    return [verb, verb + 1] if verb + 1 in sentence.children[verb] else [verb]


def _verb_above(sentence: FusionSentence, word: int) -> int:
    """The root, if no verb stands above the word."""
    while (head := sentence.words[word].head) >= 0:
        word = head
        if word in sentence.classes.predicate:
            break
    return word


def _arguments(sentence: FusionSentence, verb: int) -> WordSet:
    return WordSet.of(*sentence.children[verb]) & sentence.classes.argument


def _preposition_of(sentence: FusionSentence, number: int) -> str | None:
    head = sentence.words[min(quantity(sentence, number), key=sentence.outline.depths.__getitem__)].head
    return sentence.keys[head] if head >= 0 and head in sentence.classes.preposition else None
