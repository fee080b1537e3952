"""A set of the words of one sentence, each known by its index.

    >>> subject, verb = WordSet.span(0, 2), WordSet.of(4)
    >>> list(subject | verb), 4 in subject, list((subject | verb).runs())
    ([0, 1, 4], False, [(0, 2), (4, 5)])

It is held as the bits of an integer, because a search over cuts makes and hashes thousands of them for each sentence.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count
from typing import TYPE_CHECKING

if TYPE_CHECKING:

    class _Bits:
        """The type checker is not told that a set is an integer, so that it refuses one for the other."""

        def __init__(self, bits: int = 0) -> None: ...

        def __index__(self) -> int: ...

        def __bool__(self) -> bool: ...

    def _and(one: "_Bits | int", other: "_Bits | int") -> int: ...
    def _or(one: "_Bits | int", other: "_Bits | int") -> int: ...
    def _not(one: "_Bits") -> int: ...
    def _shifted(one: "_Bits", by: int) -> int: ...
    def _count(one: "_Bits") -> int: ...
    def _width(one: "_Bits") -> int: ...

else:
    _Bits = int
    _and, _or, _not, _shifted = int.__and__, int.__or__, int.__invert__, int.__rshift__
    _count, _width = int.bit_count, int.bit_length

_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")


class WordSet(_Bits):
    """Immutable and hashable. `WordSet()` is empty; `int(words)` gives the bits to the few loops that need them."""

    __slots__ = ()

    @staticmethod
    def of(*words: int) -> "WordSet":
        bits = 0
        for word in words:
            bits |= 1 << word
        return WordSet(bits)

    @staticmethod
    def span(first: int, stop: int) -> "WordSet":
        """The words from `first` up to, and without, `stop`."""
        return WordSet((1 << stop) - (1 << first) if first < stop else 0)

    @staticmethod
    def union(sets: "Iterable[WordSet]") -> "WordSet":
        bits = 0
        for words in sets:
            bits = _or(bits, words)
        return WordSet(bits)

    def __and__(self, other: "WordSet") -> "WordSet":
        return WordSet(_and(self, other))

    def __or__(self, other: "WordSet") -> "WordSet":
        return WordSet(_or(self, other))

    def __sub__(self, other: "WordSet") -> "WordSet":
        return WordSet(_and(self, _not(other)))

    def __contains__(self, word: int) -> bool:
        return word >= 0 and _shifted(self, word) & 1 == 1

    def __len__(self) -> int:
        return _count(self)

    def __iter__(self) -> Iterator[int]:
        lowest_first = bin(self)[:1:-1]
        return compress(count(), lowest_first.encode().translate(_DIGIT_VALUES))

    def __repr__(self) -> str:
        return f"WordSet.of({', '.join(map(str, self))})"

    def overlaps(self, other: "WordSet") -> bool:
        return _and(self, other) != 0

    def issubset(self, other: "WordSet") -> bool:
        return not _and(self, _not(other))

    def plus(self, word: int) -> "WordSet":
        return WordSet(_or(self, 1 << word))

    def minus(self, word: int) -> "WordSet":
        return WordSet(_and(self, ~(1 << word)))

    def before(self, word: int) -> "WordSet":
        return WordSet(_and(self, (1 << word) - 1))

    def after(self, word: int) -> "WordSet":
        return WordSet(_and(self, -1 << word + 1))

    @property
    def first(self) -> int:
        """-1 if the set is empty."""
        bits = int(self)
        return (bits & -bits).bit_length() - 1

    @property
    def last(self) -> int:
        """-1 if the set is empty."""
        return _width(self) - 1

    @property
    def extent(self) -> "WordSet":
        """Its first word, its last, and all that lie between."""
        return WordSet.span(self.first, self.last + 1) if self else self

    def runs(self) -> Iterator[tuple[int, int]]:
        """The stretches of consecutive words, each as (first, stop)."""
        bits = int(self)
        while bits:
            lowest = bits & -bits
            carried = bits + lowest
            yield lowest.bit_length() - 1, (carried & -carried).bit_length() - 1
            bits &= carried


NO_WORDS = WordSet()


def yields(parents: Sequence[int], word_nodes: Iterable[int], bottom_up: Iterable[int]) -> list[WordSet]:
    """For each node of a tree, the words at or below it. `word_nodes` gives the node of each word in turn."""
    covered = [0] * len(parents)
    for word, node in enumerate(word_nodes):
        covered[node] = 1 << word
    for node in bottom_up:
        if parents[node] >= 0:
            covered[parents[node]] |= covered[node]
    return list(map(WordSet, covered))
