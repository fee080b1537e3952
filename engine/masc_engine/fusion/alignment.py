"""Align two dependency trees from a pair of nodes down.

Two nodes align if they are the same word, or if a paraphrase says so. Their dependents then align with those that
have the same role, or that a paraphrase gives the same role. Take "A group of students occupied the library" and
"The library was occupied by students": the verbs are the same word; `passive-subject` pairs the two "library";
`passive-agent` pairs "group" with "students", which differ, until `empty-head` absorbs "group of".
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.paraphrases import ROOT, Occurrence, Side

Pair = tuple[int, int]


@dataclass(slots=True)
class Alignment:
    """What two subtrees have in common."""

    links: dict[int, tuple[int, tuple[str, ...]]] = field(default_factory=dict)  # word: its partner, and the rules
    left: WordSet = NO_WORDS  # the words of each sentence that are linked or absorbed
    right: WordSet = NO_WORDS
    rivals: list[Pair] = field(default_factory=list)  # different words in the same role
    constituents: int = 0  # of the top node
    _taken: set[int] = field(default_factory=set)  # the partners in `links`

    def link(self, word: int, other: int, rules: tuple[str, ...] = ()) -> None:
        if self._record(word, other, rules):
            self.left = self.left.plus(word)
            self.right = self.right.plus(other)

    def add(self, part: "Alignment", rule: str | None = None) -> None:
        """`rule` is credited with the first link of the part, which is its top."""
        for word, (other, rules) in part.links.items():
            self._record(word, other, (rule, *rules) if rule else rules)
            rule = None
        self.left |= part.left
        self.right |= part.right
        self.rivals += part.rivals

    def _record(self, word: int, other: int, rules: tuple[str, ...]) -> bool:
        """A word has one partner at most."""
        if word in self.links or other in self._taken:
            return False
        self.links[word] = other, rules
        self._taken.add(other)
        return True


class Aligner:
    """For one pair of sentences."""

    def __init__(self, left: FusionSentence, right: FusionSentence, rules: FusionRules) -> None:
        self.left, self.right, self._rules = left, right, rules
        self._known: dict[Pair, Alignment | None] = {}

    def align(self, word: int, other: int) -> Alignment | None:
        if (word, other) not in self._known:
            self._known[word, other] = None  # a rule may lead back to a pair that is under way
            self._known[word, other] = self._aligned(word, other)
        return self._known[word, other]

    def frame(self, word: int, other: int) -> Alignment:
        """What the dependents of two words would share, if the words themselves aligned."""
        found = Alignment()
        found.link(word, other)
        return self._extended(found, word, other, [])

    def size(self, found: Alignment) -> int:
        if not found.left and not found.right:
            return 0
        return len(found.left & self.left.content) + len(found.right & self.right.content)

    def _aligned(self, word: int, other: int) -> Alignment | None:
        left, right = self.left, self.right
        if left.keys[word] == right.keys[other] or left.words[word].text.lower() == right.words[other].text.lower():
            return self.frame(word, other)
        parts = [part for part in self._applications(word, other, attached=False) if part.links]
        if not parts:
            return None
        best = max(parts, key=self.size)
        return self._extended(best, word, other, [part for part in parts if part is not best])

    def _extended(self, found: Alignment, word: int, other: int, parts: list[Alignment]) -> Alignment:
        """Add the dependents, the largest first, each word once."""
        parts += self._dependents(found, word, other)
        if found.links.get(word, (None,))[0] == other:
            parts += self._applications(word, other, attached=True)
        if len(parts) > 1:
            parts.sort(key=self.size, reverse=True)
        for part in parts:
            top = next(((one, two) for one, (two, _) in part.links.items() if (one, two) != (word, other)), None)
            if top is None:
                found.rivals += part.rivals
            elif not (top[0] in found.left or top[1] in found.right):
                found.constituents += self.left.content.overlaps(part.left - found.left)
                found.add(part)
        return found

    def _dependents(self, found: Alignment, word: int, other: int) -> Iterator[Alignment]:
        left, right = self.left, self.right
        others = [child for host in _hosts(right, other, found.right) for child in right.children[host]]
        for child in (child for host in _hosts(left, word, found.left) for child in left.children[host]):
            for rival in others:
                if left.words[child].dep == right.words[rival].dep:
                    part = self.align(child, rival)
                    if part is None:
                        yield Alignment(rivals=[(child, rival)])
                    elif part.left.overlaps(left.content) or not (left.children[child] or right.children[rival]):
                        yield part
                    else:  # "in Paris" has nothing in common with "in Rome"
                        yield Alignment(rivals=part.rivals)

    def _applications(self, word: int, other: int, attached: bool) -> Iterator[Alignment]:
        """`attached` rules pair the dependents of two words that align; the others align the words themselves."""
        left, right = self.left, self.right
        sides = list(left.occurrences[word])
        sides += [each.opposite for each in right.occurrences[other] if each.opposite.is_plain]
        if right.keys[other] in self._rules.partners.get(left.keys[word], ()):
            sides += self._rules.lexical_sides
        for side in sides:
            if (side.at is not None) == attached:
                for theirs in right.at(other, side.opposite):
                    for own in left.at(word, side):
                        if part := self._applied(side, own, theirs):
                            yield part

    def _applied(self, side: Side, own: Occurrence, theirs: Occurrence) -> Alignment | None:
        name, left, right = side.rule.name, self.left.keys, self.right.keys
        tabled = []
        for first, second, table in side.wheres:
            forward = first in own.words and second in theirs.words
            word, other = own.words.get(first if forward else second), theirs.words.get(second if forward else first)
            if word is None or other is None:
                return None
            pair = (left[word], right[other]) if forward else (right[other], left[word])
            if pair not in table or self._rules.opposed(*pair):
                return None
            tabled.append((word, other))
        roots = own.words[ROOT], theirs.words[ROOT]
        if roots[0] in own.absorbed and roots[1] in theirs.absorbed:
            tabled.append(roots)
        found = Alignment(left=own.absorbed, right=theirs.absorbed)
        for word, other in tabled:
            found.link(word, other, (name,))
        slots = [
            (own.words[each], theirs.words[each]) for each in side.shared if each in own.words and each in theirs.words
        ]
        for slot in slots:
            if (part := self.align(*slot)) is None:
                return Alignment(rivals=slots) if side.at and len(slots) == 1 else None
            found.add(part, name)
            found.constituents += 1
        return found


def _hosts(sentence: FusionSentence, word: int, covered: WordSet) -> Iterator[int]:
    """The word, and those just below it that its rule has taken: "made" and "decision" share their dependents."""
    yield word
    yield from (child for child in covered if sentence.words[child].head == word)
