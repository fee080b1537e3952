"""Align two dependency trees from a pair of nodes down.

Two nodes align if they are the same word, or if a paraphrase says so. Their dependents then align with those that
have the same role, or that a paraphrase gives the same role. Take "A group of students occupied the library" and
"The library was occupied by students": the verbs are the same word; `passive-subject` pairs the two "library";
`passive-agent` pairs "group" with "students", which differ, until `empty-head` absorbs "group of".
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from masc_dsl.editing.outline import each_of
from masc_engine.fusion.analysis import Analysis, Knowledge
from masc_engine.fusion.paraphrases import ROOT, Occurrence, Side

Pair = tuple[int, int]


@dataclass(slots=True)
class Aligned:
    """What two subtrees have in common."""

    links: dict[int, tuple[int, tuple[str, ...]]] = field(default_factory=dict)  # word: its partner, and the rules
    left: int = 0  # the words of each sentence that are linked or absorbed
    right: int = 0
    rivals: list[Pair] = field(default_factory=list)  # different words in the same role
    constituents: int = 0  # of the top node

    def link(self, word: int, other: int, rules: tuple[str, ...] = ()) -> None:
        if word not in self.links and all(other != taken for taken, _ in self.links.values()):
            self.links[word] = other, rules
            self.left |= 1 << word
            self.right |= 1 << other

    def add(self, part: "Aligned", rule: str | None = None) -> None:
        """`rule` is credited with the first link of the part, which is its top."""
        for word, (other, rules) in part.links.items():
            self.link(word, other, (rule, *rules) if rule else rules)
            rule = None
        self.left |= part.left
        self.right |= part.right
        self.rivals += part.rivals


class Aligner:
    """For one pair of sentences."""

    def __init__(self, left: Analysis, right: Analysis, knowledge: Knowledge) -> None:
        self.left, self.right, self._knowledge = left, right, knowledge
        self._known: dict[Pair, Aligned | None] = {}

    def align(self, word: int, other: int) -> Aligned | None:
        if (word, other) not in self._known:
            self._known[word, other] = None  # a rule may lead back to a pair that is under way
            self._known[word, other] = self._aligned(word, other)
        return self._known[word, other]

    def frame(self, word: int, other: int) -> Aligned:
        """What the dependents of two words would share, if the words themselves aligned."""
        found = Aligned()
        found.link(word, other)
        return self._extended(found, word, other, [])

    def size(self, found: Aligned) -> int:
        return (found.left & self.left.content).bit_count() + (found.right & self.right.content).bit_count()

    def _aligned(self, word: int, other: int) -> Aligned | None:
        left, right = self.left, self.right
        if left.keys[word] == right.keys[other] or left.words[word].text.lower() == right.words[other].text.lower():
            return self.frame(word, other)
        parts = [part for part in self._applications(word, other, attached=False) if part.links]
        if not parts:
            return None
        best = max(parts, key=self.size)
        return self._extended(best, word, other, [part for part in parts if part is not best])

    def _extended(self, found: Aligned, word: int, other: int, parts: list[Aligned]) -> Aligned:
        """Add the dependents, the largest first, each word once."""
        parts += self._dependents(found, word, other)
        if found.links.get(word, (None,))[0] == other:
            parts += self._applications(word, other, attached=True)
        for part in sorted(parts, key=self.size, reverse=True):
            top = next(((one, two) for one, (two, _) in part.links.items() if (one, two) != (word, other)), None)
            if top is None:
                found.rivals += part.rivals
            elif not (found.left >> top[0] & 1 or found.right >> top[1] & 1):
                found.constituents += bool(part.left & ~found.left & self.left.content)
                found.add(part)
        return found

    def _dependents(self, found: Aligned, word: int, other: int) -> Iterator[Aligned]:
        left, right = self.left, self.right
        others = [child for host in _hosts(right, other, found.right) for child in right.children[host]]
        for child in (child for host in _hosts(left, word, found.left) for child in left.children[host]):
            for rival in others:
                if left.words[child].dep == right.words[rival].dep:
                    part = self.align(child, rival)
                    if part is None:
                        yield Aligned(rivals=[(child, rival)])
                    elif part.left & left.content or not (left.children[child] or right.children[rival]):
                        yield part
                    else:  # "in Paris" has nothing in common with "in Rome"
                        yield Aligned(rivals=part.rivals)

    def _applications(self, word: int, other: int, attached: bool) -> Iterator[Aligned]:
        """`attached` rules pair the dependents of two words that align; the others align the words themselves."""
        left, right = self.left, self.right
        sides = [
            *left.occurrences[word],
            *(each.opposite for each in right.occurrences[other] if each.opposite.is_plain),
        ]
        if right.keys[other] in self._knowledge.partners.get(left.keys[word], ()):
            sides += self._knowledge.lexical_sides
        for side in sides:
            if (side.at is not None) == attached:
                for theirs in right.at(other, side.opposite):
                    for own in left.at(word, side):
                        if part := self._applied(side, own, theirs):
                            yield part

    def _applied(self, side: Side, own: Occurrence, theirs: Occurrence) -> Aligned | None:
        name, left, right = side.rule.name, self.left.keys, self.right.keys
        tabled = []
        for first, second, table in side.wheres:
            forward = first in own.words and second in theirs.words
            word, other = own.words.get(first if forward else second), theirs.words.get(second if forward else first)
            if word is None or other is None:
                return None
            pair = (left[word], right[other]) if forward else (right[other], left[word])
            if pair not in table or self._knowledge.opposed(*pair):
                return None
            tabled.append((word, other))
        roots = own.words[ROOT], theirs.words[ROOT]
        if own.absorbed >> roots[0] & theirs.absorbed >> roots[1] & 1:
            tabled.append(roots)
        found = Aligned(left=own.absorbed, right=theirs.absorbed)
        for word, other in tabled:
            found.link(word, other, (name,))
        slots = [
            (own.words[each], theirs.words[each]) for each in side.shared if each in own.words and each in theirs.words
        ]
        for slot in slots:
            if (part := self.align(*slot)) is None:
                return Aligned(rivals=slots) if side.at and len(slots) == 1 else None
            found.add(part, name)
            found.constituents += 1
        return found


def _hosts(sentence: Analysis, word: int, covered: int) -> Iterator[int]:
    """The word, and those just below it that its rule has taken: "made" and "decision" share their dependents."""
    yield word
    yield from (child for child in each_of(covered) if sentence.words[child].head == word)
