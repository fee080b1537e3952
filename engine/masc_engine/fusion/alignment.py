"""Align two dependency trees from a pair of nodes down.

Two nodes align if they are the same word, or if a paraphrase says so. Their dependents then align with those that
have the same role, or that a paraphrase gives the same role. Take "A group of students occupied it" and "The library
was occupied by students": the verbs are the same word; `passive-agent` gives the second "students" the role of "group",
and the two differ until `empty-head` absorbs "group of". `passive-subject` gives "library" the role of "it". Those two
are left over as rivals, and only then may a rule that names the table `coreferent` take them for one thing.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import product

from masc_dsl.trees.word_sets import WordSet
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.likeness import Likeness
from masc_engine.fusion.links import AlignedPhrase, Alignment, Pair, Renaming
from masc_engine.fusion.paraphrases import ROOT, Occurrence, Role, Side
from masc_engine.hooks.alignment import ContextTable

__all__ = ["Aligner", "Alignment", "Pair"]

_DEEPEST = 60  # levels of a tree that are followed; a sentence that is one long chain would exhaust the stack


class Aligner:
    """For one pair of sentences. The search takes them in a fixed order, so that either order gives the same links."""

    def __init__(self, left: FusionSentence, right: FusionSentence, rules: FusionRules) -> None:
        self.left, self.right = left, right
        self._is_mirrored = right.tree.text < left.tree.text
        first, second = (right, left) if self._is_mirrored else (left, right)
        if second not in first.searches:
            first.searches[second] = Search(first, second, rules)
        search = first.searches[second]
        assert isinstance(search, Search)
        self._search = search
        self.matches = sorted(self._pair(*pair) for pair in search.matches)  # the same word, in whatever role
        self.phrases = [AlignedPhrase(*self._pair(*top), self._seen(found)) for *top, found in search.phrases]

    def align(self, word: int, other: int) -> Alignment | None:
        found = self._search.align(*self._pair(word, other))
        return found and self._seen(found)

    def frame(self, word: int, other: int) -> Alignment:
        """What the dependents of two words would share, if the words themselves aligned."""
        return self._seen(self._search.frame(*self._pair(word, other)))

    def size(self, found: Alignment) -> int:
        return found.size(self.left.content, self.right.content)

    def _pair(self, word: int, other: int) -> Pair:
        return (other, word) if self._is_mirrored else (word, other)

    def _seen(self, found: Alignment) -> Alignment:
        return found.mirrored() if self._is_mirrored else found


class Search:
    """The work of an `Aligner`, which both orders of its sentences share."""

    def __init__(self, left: FusionSentence, right: FusionSentence, rules: FusionRules) -> None:
        self.left, self.right, self._rules = left, right, rules
        self._likeness = Likeness(left, right, rules)
        self._known: dict[Pair, Alignment | None] = {}
        self._guessed: dict[Pair, Alignment | None] = {}
        self._depth = 0

    @cached_property
    def matches(self) -> list[Pair]:
        return [*self._likeness.same_words, *(pair for pair in self._likeness.listed_words if self.align(*pair))]

    @cached_property
    def phrases(self) -> list[AlignedPhrase]:
        """From the verbs down, the largest first; then from the nouns that are left."""
        found = [AlignedPhrase(*pair, part) for pair in dict.fromkeys(self._starts()) if (part := self.align(*pair))]
        found.sort(key=lambda each: (-self._worth(each.aligned), each.word not in self.left.classes.predicate))
        phrases, taken = [], Alignment()
        for phrase in found:
            free = not (phrase.word in taken.left or phrase.other in taken.right)
            if free and (phrase.aligned.constituents or phrase.aligned.rivals) and self._is_firm(phrase.aligned):
                phrases.append(phrase)
                if phrase.aligned.constituents:
                    taken.add(phrase.aligned)
        return phrases

    def align(self, word: int, other: int) -> Alignment | None:
        return self._once(self._known, self._aligned, word, other)

    def frame(self, word: int, other: int) -> Alignment:
        found = Alignment()
        found.link(word, other)
        return self._extended(found, word, other, [])

    def _starts(self) -> Iterator[Pair]:
        left, right = self.left, self.right
        yield from (pair for pair in self.matches if pair[0] in left.content or pair[1] in right.content)
        for side, words in left.starts.items():
            if side.at is not None or side.needs_same_role or not words or not right.starts.get(side.opposite):
                continue
            own, others = words & left.content, right.starts[side.opposite] & right.content
            if not side.relates_words:
                yield from product(own & left.classes.predicate, others)
                yield from product(own, others & right.classes.predicate)
            elif side.needs_context:
                yield from product(own & left.classes.predicate, others & right.classes.predicate)

    def _worth(self, found: Alignment) -> float:
        """A link that is only inferred counts half as much."""
        return found.size(self.left.content, self.right.content) - len(found.inferred)

    def _is_firm(self, found: Alignment) -> bool:
        """One inference is no ground for another: some word that says something must be shared for certain."""
        return not found.inferred or any(
            word in self.left.salient and word not in found.inferred for word in found.links
        )

    def _aligned(self, word: int, other: int) -> Alignment | None:
        if self._likeness.is_same_word(word, other):
            return self.frame(word, other)
        return self._best(word, other, (side for side in self._sides(word, other) if side.aligns_roots))

    def _counterparts(self, word: int, other: int) -> Alignment | None:
        """For two words that do not align, but have the same role under words that do."""
        if not self._likeness.are_unmatched(word, other):
            return None
        return self._once(self._guessed, partial(self._best, sides=self._rules.same_role_sides), word, other)

    def _once(
        self, known: dict[Pair, Alignment | None], work: Callable[[int, int], Alignment | None], *pair: *Pair
    ) -> Alignment | None:
        if pair not in known and self._depth < _DEEPEST:
            known[pair] = None  # a rule may lead back to a pair that is under way
            self._depth += 1
            known[pair] = work(*pair)
            self._depth -= 1
        return known.get(pair)

    def _best(self, word: int, other: int, sides: Iterable[Side]) -> Alignment | None:
        parts = [part for part in self._applications(word, other, sides) if part.links]
        if not parts:
            return None
        best = max(parts, key=lambda part: (part.has_link(word, other), self._worth(part)))
        return self._extended(best, word, other, [part for part in parts if part is not best])

    def _extended(self, found: Alignment, word: int, other: int, parts: list[Alignment]) -> Alignment:
        """Add the dependents, the largest first, each word once."""
        pairs = list(self._same_roles(found, word, other))
        parts += (self._dependent(*pair) for pair in pairs)
        if found.links.get(word, (None,))[0] == other:
            parts += self._applications(word, other, (side for side in self._sides(word, other) if side.at))
        if len(parts) > 1:
            parts.sort(key=self._worth, reverse=True)
        for part in parts:
            self._take(found, part, (word, other))
        for own, theirs in pairs:
            is_free = own.word not in found.left and theirs.word not in found.right
            if is_free and (guess := self._counterparts(own.word, theirs.word)):
                self._take(found, guess.through(own, theirs), (word, other))
        found.rivals = [pair for pair in dict.fromkeys(found.rivals) if not found.has_link(*pair)]
        return found

    def _take(self, found: Alignment, part: Alignment, heads: Pair) -> None:
        top = next(((one, two) for one, (two, _) in part.links.items() if (one, two) != heads), None)
        if top is None:
            found.rivals += part.rivals
        elif not (top[0] in found.left or top[1] in found.right):
            found.constituents += self._has_content(part.left - found.left, part.right - found.right)
            found.add(part)

    def _same_roles(self, found: Alignment, word: int, other: int) -> Iterator[tuple[Role, Role]]:
        ours, theirs = _roles(self.left, word, found.left), _roles(self.right, other, found.right)
        return ((own, rival) for own in ours for rival in theirs if own.label == rival.label)

    def _dependent(self, own: Role, theirs: Role) -> Alignment:
        part = self.align(own.word, theirs.word)
        if part is None:
            return Alignment(rivals=[(own.word, theirs.word)])
        if self._is_hollow(part, own.word, theirs.word):
            return Alignment(rivals=list(part.rivals))
        return part.through(own, theirs)

    def _is_hollow(self, part: Alignment, word: int, other: int) -> bool:
        """Whether only function words align, as in "in Paris" and "in Rome"."""
        has_dependents = self.left.children[word] or self.right.children[other]
        return bool(has_dependents) and not self._has_content(part.left, part.right)

    def _has_content(self, ours: WordSet, theirs: WordSet) -> bool:
        return ours.overlaps(self.left.content) or theirs.overlaps(self.right.content)

    def _sides(self, word: int, other: int) -> list[Side]:
        """Those that may apply. A side that matches nearly every word is found by its opposite, or by its table."""
        sides = list(self.left.occurrences[word])
        sides += [each.opposite for each in self.right.occurrences[other] if each.opposite.is_plain]
        if self._likeness.may_be_paired(word, other):
            sides += self._rules.lexical_sides
        return sides

    def _applications(self, word: int, other: int, sides: Iterable[Side]) -> Iterator[Alignment]:
        for side in sides:
            for theirs in self.right.at(other, side.opposite):
                for own in self.left.at(word, side):
                    if part := self._applied(side, own, theirs):
                        yield part

    def _applied(self, side: Side, own: Occurrence, theirs: Occurrence) -> Alignment | None:
        name, found = side.rule.name, Alignment(left=own.absorbed, right=theirs.absorbed)
        credits = tuple(dict.fromkeys((name, *own.rules, *theirs.rules)))
        roots = own.words[ROOT], theirs.words[ROOT]
        if roots[0] in own.absorbed and roots[1] in theirs.absorbed:
            found.link(*roots, credits)
        for where in side.wheres:
            pair, forward = where.words(own, theirs)
            if pair is None or not self._likeness.holds(where, *pair, forward):
                return None
            word, other = pair
            found.link(word, other, credits)
            found.constituents += word != roots[0] and other != roots[1]
            if where.context and not self._likeness.is_listed(where, word, other, forward):
                found.inferred = found.inferred.plus(word)
            if where.context is ContextTable.COREFERENT:
                found.renamings.append(Renaming(word, other, forward))
        slots = [
            (own.words[each], theirs.words[each]) for each in side.shared if each in own.words and each in theirs.words
        ]
        for slot in slots:
            part = self.align(*slot) or (self._counterparts(*slot) if side.at or len(slots) > 1 else None)
            if part is None:
                return Alignment(rivals=slots) if side.at and len(slots) == 1 else None
            if self._is_hollow(part, *slot):
                return Alignment(rivals=list(part.rivals)) if side.at else None
            found.add(part, credits)
            found.constituents += 1
        return found


def _roles(sentence: FusionSentence, word: int, covered: WordSet) -> list[Role]:
    """With those of the words just below it that its rule has taken: "made" and "decision" share their dependents."""
    taken = (child for child in covered if sentence.words[child].head == word)
    return [role for host in (word, *taken) for role in sentence.roles[host]]
