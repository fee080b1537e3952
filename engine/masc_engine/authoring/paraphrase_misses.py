"""Why a paraphrase does not pair two words, and which of the paraphrases comes closest to doing so.

A rule is the closer the more of the two words it names, by their lemmas or in a table; and then the more of its two
sides match. So for "France defeated Italy" and "France lost to Italy" a rule that names "defeat" and "lose" is closest,
and its fault is that its `=winner` is France in one sentence and Italy in the other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from masc_dsl.patterns.misses import Spot, nearest_miss
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.rules.model import Rule
from masc_dsl.trees.forest import Forest
from masc_engine.authoring.descriptions import Detail, NodeDescriber
from masc_engine.fusion.alignment import Aligner
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.likeness import Likeness
from masc_engine.fusion.links import Pair
from masc_engine.fusion.paraphrases import Occurrence, Side, is_spelt


class _Closeness(NamedTuple):
    named: int  # of the two words, those that the rule names
    matched: int  # of its two sides
    by_context: bool  # a rule that could take any two words is the last resort


class ParaphraseMisses:
    def __init__(self, aligner: Aligner, rules: FusionRules) -> None:
        self._aligner, self._rules = aligner, rules
        self._sentences = aligner.left, aligner.right
        self._forests = [Forest.of([each.tree]) for each in self._sentences]
        self._likeness = Likeness(aligner.left, aligner.right, rules)

    def at(self, word: int, other: int) -> tuple[Rule | None, tuple[Detail, ...]]:
        """The closest rule, if any bears on the two words, and what stands in its way."""
        pair = word, other
        roles = [
            Detail(label, NodeDescriber(forest).node(Spot("deps", at)))
            for label, forest, at in zip(("in A", "in B"), self._forests, pair, strict=True)
        ]
        ranked = [(self._closeness(side, pair), side) for side in self._rules.sides if side.at is None]
        ranked = [(near, side) for near, side in ranked if near.named or (near.matched == 2 and side.needs_context)]
        reasons = list(self._beyond_rules(word, other))
        if reasons:
            ranked = [(near, side) for near, side in ranked if near.named == 2]
        if self._likeness.is_same_word(*pair) or not ranked:
            return None, (*roles, *reasons)
        _, side = max(ranked, key=lambda each: each[0])
        return side.rule, (*roles, *self._obstacles(side, pair))

    def of_rule(self, name: str, pairs: Sequence[Pair]) -> tuple[Pair | None, Rule, tuple[Detail, ...]]:
        sides = [side for side in self._rules.sides if side.rule.name == name]
        tried = [(side, pair) for side in sides if side.at is None for pair in pairs]
        if tried:
            side, pair = max(tried, key=lambda each: self._closeness(*each))
            return pair, side.rule, tuple(self._obstacles(side, pair))
        side = min(sides, key=lambda side: len(list(self._unmatched(side, None))))
        unused = Detail("why", "it matches, but what it would pair does not align, or aligns without it")
        return None, side.rule, tuple(self._unmatched(side, None)) or (unused,)

    def _beyond_rules(self, word: int, other: int) -> Iterator[Detail]:
        left, right = self._sentences
        if self._rules.opposed(left.keys[word], right.keys[other]):
            yield Detail("why", "they are opposites")
        elif not self._likeness.is_same_word(word, other):
            for letter, own, theirs, at in ("B", left, right, word), ("A", right, left, other):
                for twin in theirs.by_key.get(own.keys[at], ())[:1]:
                    role = NodeDescriber(self._forests["AB".index(letter)]).node(Spot("deps", twin))
                    yield Detail("why", f'{letter} has "{own.words[at].text}" in another role: {role}')

    def _closeness(self, side: Side, pair: Pair) -> _Closeness:
        sides = list(zip((side, side.opposite), self._sentences, self._forests, pair, strict=True))
        named = sum(_names(own.query, forest, at) for own, _, forest, at in sides)
        is_listed = any(self._likeness.is_listed(test, *pair, way) for test in side.wheres for way in (True, False))
        matched = sum(bool(sentence.at(at, own)) for own, sentence, _, at in sides)
        # Of rules that name one of the words, one whose side does not even match there says little.
        named = 2 if is_listed else named if named == 2 or matched else 0
        return _Closeness(named, matched, not side.needs_same_role)

    def _obstacles(self, side: Side, pair: Pair) -> Iterator[Detail]:
        ours, theirs = self._aligner.left.at(pair[0], side), self._aligner.right.at(pair[1], side.opposite)
        if not ours or not theirs:
            yield from self._unmatched(side, pair)
            return
        faults = min((list(self._faults(side, own, other)) for own in ours for other in theirs), key=len)
        yield from faults or [Detail("why", "it would pair them, but too little else around them aligns")]

    def _unmatched(self, side: Side, pair: Pair | None) -> Iterator[Detail]:
        """Where each side that does not match comes nearest: at its word, or else anywhere in its sentence."""
        for number, own in enumerate((side, side.opposite)):
            forest, sentence = self._forests[number], self._sentences[number]
            query = own.rule.query if own.is_first else own.rule.same
            assert query
            if sentence.at(pair[number], own) if pair else query.heads(forest).any():
                continue
            spot = Spot("deps", pair[number]) if pair and query.on == "deps" else None
            keyword = "its first side" if own.is_first else "its `same` side"
            yield Detail("why", f"{keyword} does not match sentence {'AB'[number]}")
            if spot or not query.heads(forest).any():
                for failure in nearest_miss(query, forest, spot).failures[:1]:
                    facts, _ = NodeDescriber(forest).failure(failure)
                    yield from (fact for fact in map(_without_letters, facts) if fact.label != "relation")

    def _faults(self, side: Side, own: Occurrence, theirs: Occurrence) -> Iterator[Detail]:
        left, right = self._sentences
        for test in side.wheres:
            pair, forward = test.words(own, theirs)
            if pair and not self._likeness.holds(test, *pair, forward):
                yield Detail("why", f"the table `{test.table}` does not pair {_both(left, right, pair)}")
                if self._rules.kept_apart(left.keys[pair[0]], right.keys[pair[1]]):
                    yield Detail("because", "they are opposites, or the table `distinct` lists them")
                elif test.context:
                    yield Detail("it holds", test.context.meaning)
                    yield Detail("cosine", f"{self._likeness.cosine(*pair):.2f}")
        for name in (name for name in side.shared if name in own.words and name in theirs.words):
            slot = own.words[name], theirs.words[name]
            if self._aligner.align(*slot) is None:
                yield Detail("why", f"={name} is {_both(left, right, slot)}, which do not align")


def _names(query: RuleQuery, forest: Forest, word: int) -> bool:
    """Whether the query's top node gives words, of which this is one."""
    clause = query.clauses[0]
    tops = tuple(replace(node, constraint=None) for node in clause.alternatives if is_spelt(node))
    if not tops:
        return False
    return bool(RuleQuery([replace(clause, alternatives=tops)], (), query.words, query.patterns).heads(forest)[word])


def _without_letters(fact: Detail) -> Detail:
    """For one sentence, A and B are the ends of a relation. Here they are the sentences."""
    return fact._replace(label={"A is": "at", "B is": "found"}.get(fact.label, fact.label.removeprefix("B ")))


def _both(left: FusionSentence, right: FusionSentence, pair: Pair) -> str:
    return f'"{left.words[pair[0]].text}" in A and "{right.words[pair[1]].text}" in B'
