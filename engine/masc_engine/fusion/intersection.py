"""What a theme shares with one of its sentences, the basis, what each word of that is worth, and what is disputed."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.clashes import Clash
from masc_engine.fusion.comparison import SentenceComparison, compare
from masc_engine.fusion.quantities import value_of

BARRED = -100.0
_UNSHARED = -0.3  # against 1 for a shared word
_RELATED = 0.3
_MATCHED = 0.8  # a word that the others use too, but not in an aligned phrase
_DISPUTED = -0.5  # a number that must be given with its rivals
_PRONOUN = -0.6
_FUNCTION = 0.02  # enough to break a tie
_MOST_RIVALS = 2  # other values of a number, that a sentence can give beside its own
_CLOSE = 2  # salient words in common, without which a sentence is noise in the theme and has no vote


class Intersection:
    """Documents vote, not sentences: what one document says twice is not thereby shared."""

    def __init__(self, basis: FusionSentence, theme: Sequence[FusionSentence], rules: FusionRules) -> None:
        self.basis, self._rules = basis, rules
        others = (each for each in theme if each.sentence.document is not basis.sentence.document)
        self.comparisons = [compare(basis, other, rules) for other in others]
        close = (each for each in self.comparisons if len(each.matched & basis.salient) >= _CLOSE)
        voters = len({id(each.right.sentence.document) for each in close})
        self._quorum = max(1, voters // 2)  # with the basis, half of them

    def comparison_with(self, other: FusionSentence) -> SentenceComparison | None:
        return next((each for each in self.comparisons if each.right is other), None)

    @cached_property
    def aligned(self) -> WordSet:
        """The words that enough of the theme has in the same phrase."""
        return self._with_quorum(lambda each: each.shared.left - each.clashes.barred)

    @property
    def aligned_verbs(self) -> WordSet:
        return self.aligned & self.basis.classes.predicate & self.basis.salient

    @cached_property
    def shared(self) -> WordSet:
        return self._with_quorum(lambda each: each.matched) - self.barred

    @cached_property
    def related(self) -> WordSet:
        """The words for which some other sentence has a word that may mean the same."""
        return WordSet.union(each.related for each in self.comparisons) - self.barred

    @cached_property
    def confirmed(self) -> WordSet:
        return WordSet.union(each.confirmed for each in self.comparisons) & self.shared

    @cached_property
    def backing(self) -> list[float]:
        """For each word, the share of the other sentences that have it, or one that may mean the same."""
        votes = Counter(word for each in self.comparisons for word in each.matched | each.related)
        votes.update(word for word, rivals in self.rival_numbers.items() for _ in rivals)  # given both ways
        return [votes[at] / (len(self.comparisons) or 1) for at in range(len(self.basis.words))]

    @cached_property
    def descriptions(self) -> WordSet:
        """The unshared words that say who a shared name is."""
        words = self.basis.words
        return WordSet.of(*(at for at in self.basis.classes.description - self.shared if words[at].head in self.shared))

    @cached_property
    def unnamed(self) -> WordSet:
        """The pronouns and descriptions for which another sentence has the name."""
        renamings = (each for one in self.comparisons for each in one.shared.renamings)
        return WordSet.of(*(each.word for each in renamings if not each.name_is_left))

    @cached_property
    def disputes(self) -> dict[int, list[tuple[SentenceComparison, Clash]]]:
        """By the word of the basis. One sentence against any number of others is a dispute."""
        found: dict[int, list[tuple[SentenceComparison, Clash]]] = {}
        for each in self.comparisons:
            for dispute in each.clashes.disputes:
                found.setdefault(dispute.word, []).append((each, dispute))
        return found

    @cached_property
    def rival_numbers(self) -> dict[int, list[tuple[SentenceComparison, Clash]]]:
        """The disputed numbers that may be said, if their rivals are said too."""
        found = {}
        for word, disputes in self.disputes.items():
            rivals = {value_of(one.right, each.other, self._rules): (one, each) for one, each in reversed(disputes)}
            if len(rivals) <= _MOST_RIVALS and all(each in one.clashes.same_quantity for one, each in disputes):
                found[word] = list(rivals.values())
        return found

    @cached_property
    def barred(self) -> WordSet:
        """What no fusion may keep."""
        matched = WordSet.union(each.matched for each in self.comparisons if not each.clashes.divergent)
        aligned = WordSet.union(each.shared.left - each.clashes.barred for each in self.comparisons)
        contested = WordSet.union(each.clashes.contested for each in self.comparisons) - matched - aligned
        return (contested | WordSet.of(*self.disputes)) - WordSet.of(*self.rival_numbers)

    def may_cut(self, dropped: WordSet) -> bool:
        """No aligned word goes but with its clause; a narrowing phrase, only where another source does without it."""
        basis = self.basis
        tops = (at for at in dropped & basis.classes.narrowing if basis.words[at].head not in dropped)
        needed = (self.aligned & basis.salient) - basis.classes.spare
        if dropped.overlaps(needed) and not dropped.overlaps(basis.classes.predicate):
            return False
        return all(map(self._is_done_without, tops))

    def does_without(self, dropped: WordSet, given: bool) -> bool:
        """Whether another document shows that the words can go: it makes the claim, or has their head, without them."""
        basis = self.basis
        if sources := dropped & basis.classes.source:
            phrases = WordSet.union(basis.outline.subtrees[at] for at in sources)
            return any(
                (basis.classes.predicate - dropped) & (each.shared.left - each.clashes.barred)
                and (phrases & each.clashes.barred or not each.right.classes.source)
                for each in self.comparisons
            )
        tops = [at for at in dropped if basis.words[at].head not in dropped]
        if dropped & self.aligned & basis.salient:
            return False
        return all(self._has_head_alone(at, given) for at in tops)

    def _has_head_alone(self, word: int, given: bool) -> bool:
        """A reworded head may need a phrase that the other word does not, so it must be the same word."""
        basis, head = self.basis, self.basis.words[word].head
        if word not in basis.classes.narrowing:
            return head in self.shared
        is_same = any(basis.keys[head] in each.right.by_key and head in each.matched for each in self.comparisons)
        return is_same and (given or self._is_done_without(word))

    def _is_done_without(self, word: int) -> bool:
        """The other source must have nothing of its own in that place, unless this is a mere time."""
        basis, head = self.basis, self.basis.words[word].head
        is_time = (basis.outline.subtrees[word] & basis.content).issubset(basis.classes.time_word)
        for each in self.comparisons:
            if head in each.shared.links:
                partner, other = each.shared.links[head][0], each.right
                beside = WordSet.of(*(child for child in other.children[partner] if (child > partner) == (word > head)))
                if is_time or (beside & other.classes.narrowing).issubset(each.shared.right):
                    return True
        return False

    def values(self, unwanted: WordSet = NO_WORDS) -> list[float]:
        """For each word, what it is worth to keep it. `unwanted` words count as if they were not shared."""
        basis = self.basis
        values, unwanted = [0.0] * len(basis.words), unwanted | self._cut_off
        for at in sorted(basis.outline.content, key=basis.outline.depths.__getitem__):
            values[at] = self._value(at, values[basis.words[at].head], unwanted)
        return values

    @cached_property
    def _cut_off(self) -> WordSet:
        """Intersection goes down from a confirmed verb and stops at a word that is not shared, whatever lies below."""
        subtrees, verbs = self.basis.outline.subtrees, self.confirmed & self.basis.classes.predicate
        unshared = (WordSet.union(subtrees[verb] for verb in verbs) & self.basis.content) - self.shared
        loose = (at for at in unshared if not subtrees[at] & self.confirmed)
        return WordSet.union(subtrees[at] for at in loose)

    def _value(self, at: int, of_head: float, unwanted: WordSet) -> float:
        basis, is_content = self.basis, at in self.basis.content
        if at in self.barred:
            return BARRED
        if at in self.rival_numbers:
            return _DISPUTED
        if is_content and at in unwanted:
            return _FUNCTION if at in basis.classes.description and of_head > 0 else _UNSHARED
        if is_content and at in self.shared:
            return 1.0 if at in self.aligned else _MATCHED
        if at in self.related:
            return _RELATED
        if at in basis.classes.description and of_head > 0:
            return _FUNCTION
        if is_content:
            return _UNSHARED
        if at in basis.classes.pronoun_subject:
            return _PRONOUN
        return _FUNCTION if at in self.aligned or (at in basis.classes.folded and of_head > 0) else -_FUNCTION

    def _with_quorum(self, words_of: Callable[[SentenceComparison], WordSet]) -> WordSet:
        by_document: dict[int, WordSet] = {}
        for each in self.comparisons:
            document = id(each.right.sentence.document)
            by_document[document] = by_document.get(document, NO_WORDS) | words_of(each)
        votes = Counter(word for words in by_document.values() for word in words)
        return WordSet.of(*(word for word, count in votes.items() if count >= self._quorum))
