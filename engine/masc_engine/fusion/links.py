"""The result of aligning two trees: which word is linked with which, and on what ground."""

from dataclasses import dataclass, field
from typing import NamedTuple

from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.fusion.paraphrases import Role

Pair = tuple[int, int]  # a word of the left sentence, and one of the right


class Renaming(NamedTuple):
    """Two linked words that are taken to refer to one thing. One tells a reader more: it is called the name here."""

    word: int
    other: int
    name_is_left: bool


@dataclass(slots=True)
class Alignment:
    """What two subtrees have in common."""

    links: dict[int, tuple[int, tuple[str, ...]]] = field(default_factory=dict)  # word: its partner, and the rules
    left: WordSet = NO_WORDS  # the words of each sentence that are linked or absorbed
    right: WordSet = NO_WORDS
    rivals: list[Pair] = field(default_factory=list)  # different words in the same role
    constituents: int = 0  # of the top node
    inferred: WordSet = NO_WORDS  # the left words whose link rests on their context, not on spelling or a list
    renamings: list[Renaming] = field(default_factory=list)
    _taken: set[int] = field(default_factory=set)  # the partners in `links`

    def link(self, word: int, other: int, rules: tuple[str, ...] = ()) -> None:
        if self._record(word, other, rules):
            self.left = self.left.plus(word)
            self.right = self.right.plus(other)

    def add(self, part: "Alignment", rules: tuple[str, ...] = ()) -> None:
        """`rules` are credited with the first link of the part, which is its top."""
        for word, (other, own) in part.links.items():
            if self._record(word, other, tuple(dict.fromkeys((*rules, *own))) if rules else own) and part.inferred:
                self.inferred |= part.inferred & WordSet.of(word)
            rules = ()
        self.left |= part.left
        self.right |= part.right
        self.rivals += part.rivals
        for renaming in part.renamings:
            if self.has_link(renaming.word, renaming.other) and renaming not in self.renamings:
                self.renamings.append(renaming)

    def has_link(self, word: int, other: int) -> bool:
        return word in self.links and self.links[word][0] == other

    def size(self, left_content: WordSet, right_content: WordSet) -> int:
        return len(self.left & left_content) + len(self.right & right_content) if self.links else 0

    def through(self, own: Role, theirs: Role) -> "Alignment":
        """With the rules that gave its top words their roles, and the words that those absorb."""
        if not own.rules and not theirs.rules:
            return self
        found = Alignment(left=own.absorbed, right=theirs.absorbed)
        found.add(self, own.rules + theirs.rules)
        return found

    def mirrored(self) -> "Alignment":
        """As seen from the other sentence."""
        return Alignment(
            {other: (word, rules) for word, (other, rules) in self.links.items()},
            self.right,
            self.left,
            [(other, word) for word, other in self.rivals],
            self.constituents,
            WordSet.of(*(self.links[word][0] for word in self.inferred)),
            [Renaming(other, word, not name_is_left) for word, other, name_is_left in self.renamings],
            set(self.links),
        )

    def _record(self, word: int, other: int, rules: tuple[str, ...]) -> bool:
        """A word has one partner at most."""
        if word in self.links or other in self._taken:
            return False
        self.links[word] = other, rules
        self._taken.add(other)
        return True


class AlignedPhrase(NamedTuple):
    word: int
    other: int
    aligned: Alignment
