"""What a whole theme shares with one of its sentences, the basis, and so what each word of the basis is worth."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from masc_dsl.editing.outline import each_of
from masc_engine.fusion.analysis import Analysis, Knowledge
from masc_engine.fusion.clashes import Dispute
from masc_engine.fusion.comparison import Comparison, compare

BARRED = -100.0
_UNSHARED = -0.3  # against 1 for a shared word
_AKIN = 0.3
_ECHOED = 0.8  # a word that the others use too, but not in an aligned phrase
_DISPUTED = -0.5  # a number that must be given with its rivals
_PRONOUN = -0.6
_FUNCTION = 0.02  # enough to break a tie
_MOST_RIVALS = 2  # other values of a number, that a sentence can give beside its own
_CLOSE = 2  # telling words in common, without which a sentence is noise in the theme and has no vote


class Intersection:
    """Documents vote, not sentences: what one document says twice is not thereby shared."""

    def __init__(self, basis: Analysis, theme: Sequence[Analysis], knowledge: Knowledge) -> None:
        self.basis = basis
        others = (each for each in theme if each.sentence.document is not basis.sentence.document)
        self.comparisons = [compare(basis, other, knowledge) for other in others]
        close = (each for each in self.comparisons if (each.echoed & basis.telling).bit_count() >= _CLOSE)
        voters = len({id(each.right.sentence.document) for each in close})
        self._quorum = max(1, voters // 2)  # with the basis, half of them

    @cached_property
    def aligned(self) -> int:
        """The words that enough of the theme has in the same phrase."""
        return self._with_quorum(lambda each: each.shared.left & ~each.clashes.barred)

    @property
    def aligned_verbs(self) -> int:
        return self.aligned & self.basis.marks.predicate & self.basis.telling

    @cached_property
    def shared(self) -> int:
        return self._with_quorum(lambda each: each.echoed) & ~self.barred

    @cached_property
    def akin(self) -> int:
        """The words for which some other sentence has a word that may mean the same."""
        return _union(each.akin for each in self.comparisons) & ~self.barred

    @cached_property
    def confirmed(self) -> int:
        return _union(each.confirmed for each in self.comparisons) & self.shared

    @cached_property
    def disputes(self) -> dict[int, list[tuple[Analysis, Dispute]]]:
        """By the word of the basis."""
        found: dict[int, list[tuple[Analysis, Dispute]]] = {}
        for each in self.comparisons:
            for dispute in each.clashes.disputes:
                found.setdefault(dispute.word, []).append((each.right, dispute))
        return found

    @cached_property
    def rival_numbers(self) -> dict[int, list[tuple[Analysis, int]]]:
        """The disputed numbers that may be said, if their rivals are said too."""
        found = {}
        for word, disputes in self.disputes.items():
            rivals = {other.keys[each.other]: (other, each.other) for other, each in reversed(disputes)}
            if len(rivals) <= _MOST_RIVALS and all(each.kind == "number" for _, each in disputes):
                found[word] = list(rivals.values())
        return found

    @cached_property
    def barred(self) -> int:
        """What no fusion may keep."""
        backed = _union(each.echoed for each in self.comparisons if not each.clashes.parted) | _union(
            each.shared.left & ~each.clashes.barred for each in self.comparisons
        )
        contested = _union(each.clashes.contested for each in self.comparisons) & ~backed
        return (contested | _union(1 << word for word in self.disputes)) & ~_union(1 << at for at in self.rival_numbers)

    def may_cut(self, dropped: int) -> bool:
        """No aligned word goes but with its clause; a narrowing phrase, only where another source does without it."""
        basis = self.basis
        tops = (at for at in each_of(dropped & basis.marks.narrowing) if not dropped >> basis.words[at].head & 1)
        is_noise = dropped & self.aligned & basis.telling & ~basis.marks.spare and not dropped & basis.marks.predicate
        return not is_noise and all(map(self._is_done_without, tops))

    def _is_done_without(self, word: int) -> bool:
        """The other source must have nothing of its own in that place, unless this is a mere time."""
        basis, head = self.basis, self.basis.words[word].head
        is_time = not basis.outline.subtrees[word] & basis.content & ~basis.marks.time_word
        for each in self.comparisons:
            if head in each.shared.links:
                twin, other = each.shared.links[head][0], each.right
                beside = _union(1 << child for child in other.children[twin] if (child > twin) == (word > head))
                if is_time or not beside & other.marks.narrowing & ~each.shared.right:
                    return True
        return False

    def values(self, unwanted: int = 0) -> list[float]:
        """For each word, what it is worth to keep it. `unwanted` words count as if they were not shared."""
        basis = self.basis
        values, unwanted = [0.0] * len(basis.words), unwanted | self._cut_off
        for at in sorted(each_of(basis.outline.content), key=basis.outline.depths.__getitem__):
            values[at] = self._value(at, values[basis.words[at].head], unwanted)
        return values

    @cached_property
    def _cut_off(self) -> int:
        """Intersection goes down from a confirmed verb and stops at a word that is not shared, whatever lies below."""
        subtrees, verbs = self.basis.outline.subtrees, self.confirmed & self.basis.marks.predicate
        unshared = _union(subtrees[verb] for verb in each_of(verbs)) & self.basis.content & ~self.shared
        loose = (at for at in each_of(unshared) if not subtrees[at] & self.confirmed)
        return _union(subtrees[at] for at in loose)

    def _value(self, at: int, of_head: float, unwanted: int) -> float:
        word, basis = 1 << at, self.basis
        if word & self.barred:
            return BARRED
        if at in self.rival_numbers:
            return _DISPUTED
        if word & basis.content & unwanted:
            return _FUNCTION if word & basis.marks.description and of_head > 0 else _UNSHARED
        if word & basis.content & self.shared:
            return 1.0 if word & self.aligned else _ECHOED
        if word & self.akin:
            return _AKIN
        if word & basis.marks.description and of_head > 0:
            return _FUNCTION
        if word & basis.content:
            return _UNSHARED
        if word & basis.marks.pronoun_subject:
            return _PRONOUN
        return _FUNCTION if word & self.aligned or (word & basis.marks.folded and of_head > 0) else -_FUNCTION

    def _with_quorum(self, words_of: Callable[[Comparison], int]) -> int:
        by_document: dict[int, int] = {}
        for each in self.comparisons:
            document = id(each.right.sentence.document)
            by_document[document] = by_document.get(document, 0) | words_of(each)
        votes = Counter(word for words in by_document.values() for word in each_of(words))
        return _union(1 << word for word, count in votes.items() if count >= self._quorum)


def _union(sets: Iterable[int]) -> int:
    union = 0
    for words in sets:
        union |= words
    return union
