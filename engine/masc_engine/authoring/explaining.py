"""Why one rule did, or did not, act on one sentence."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Literal

from masc_dsl.diagnostics.suggestions import suggestion
from masc_dsl.editing.cuts import Cut, Match, cuts, matches
from masc_dsl.editing.guards import Guards, Protection, protections
from masc_dsl.editing.outline import Outline
from masc_dsl.errors import MascError, Place
from masc_dsl.patterns.form import Pattern, Span
from masc_dsl.patterns.misses import Miss, Rejection, Row, Spot, nearest_miss, rejections, rows
from masc_dsl.patterns.query import ROOT, Query
from masc_dsl.phrasing import counted
from masc_dsl.rules.loading import Reading, read_faultless
from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.rules.surgery.rewriting import rewrite
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Tree
from masc_engine.authoring.offers import BRACKETS
from masc_engine.authoring.portraits import Fact, Portraits
from masc_engine.compression.finishing import finish
from masc_engine.corpus.documents import Document, Sentence
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import MAX_WORDS, Batch, Draft
from masc_engine.runtime.rulebook import ALWAYS, load_rulebook, needs
from masc_engine.runtime.sources import is_tree

Outcome = Literal["matched", "guarded", "unless", "missed"]


@dataclass(frozen=True, slots=True)
class Finding:
    """One match, one match that was stopped, or one step of a pattern that failed."""

    outcome: Outcome
    heading: str
    facts: tuple[Fact, ...]
    marks: dict[Spot, str] = field(default_factory=dict)
    place: Place | None = None
    source_line: str = ""


@dataclass(frozen=True, slots=True)
class Explanation:
    rule: Rule
    tree: Tree
    findings: tuple[Finding, ...]


def explain(rules: str | Path, name: str | None, sentence: str, parser: Parser) -> list[Explanation]:
    """One for each rule of that name: a guard may share a trim's. The sentence may be a bracketed tree."""
    own = read_faultless(rules)
    book, name = load_rulebook(own.rules), name or _only_rule(own)
    named = [(own, rule) for rule in own.rules.rules if rule.name == name]
    if not named:
        always = read_faultless(ALWAYS)
        named = [(always, rule) for rule in always.rules.rules if rule.name == name]
    if not named:
        advice = suggestion(name, (rule.name for rule in own.rules.rules)) or "give the name in a rule's heading"
        raise MascError(f"{rules}: has no rule named `{name}`; {advice}")
    return [_Inquiry(reading, book, rule, sentence, parser).explanation() for reading, rule in named]


def _only_rule(reading: Reading) -> str:
    file = reading.files[-1].name
    own = [rule for rule in reading.rules.rules if rule.place.file == file]
    names = {rule.name for rule in own if rule.kind != "pattern"} or {rule.name for rule in own}
    if len(names) != 1:
        raise MascError(f"{file}: has {counted(len(names), 'rule')}; name one with --rule")
    return names.pop()


class _Inquiry:
    """The rule runs as in a test: alone, with the guards and repairs."""

    def __init__(self, reading: Reading, book: RuleSet, rule: Rule, sentence: str, parser: Parser) -> None:
        self.reading, self.rule = reading, rule
        # The batch supplies what rules need, but passes over named patterns and the second side of a paraphrase.
        sides = [replace(rule, kind="trim", query=query) for query in (rule.query, rule.same) if query]
        helpers = book.of_kind("guard", "repair") if rule.kind in ("trim", "mcr") else ()
        book = replace(book, rules=(*sides, *helpers), strategies=())
        given = Tree.from_penn(sentence) if is_tree(sentence) else parser.parse([sentence], "ent" in needs(book))[0]
        if len(given.words) > MAX_WORDS:
            raise MascError(f"the sentence has more than {MAX_WORDS} words, so no rule is tried on it")
        self._batch = cache(lambda: Batch(book, [given], parser))
        takes_brackets = rule.kind in ("rewrite", "pattern") and needs(book) <= BRACKETS
        self.forest = Forest.of([given]) if takes_brackets else self._batch().view(rule.scheme).forest
        self.tree = self.forest[0]
        self.portraits = Portraits(self.forest)

    def explanation(self) -> Explanation:
        findings = [*self._findings(self.rule.query)]
        if self.rule.same:
            findings += [
                replace(each, heading=f"Other side. {each.heading}") for each in self._findings(self.rule.same)
            ]
        return Explanation(self.rule, self.tree, tuple(findings))

    def _findings(self, query: Query) -> Iterator[Finding]:
        found, rejected = rows(query, self.forest), rejections(query, self.forest)
        if self.rule.kind in ("trim", "mcr", "guard"):  # they act on names, whichever root led to those
            outlines = self._batch().view(self.rule.scheme).outlines
            for names, (_, match) in zip(
                rows(query, self.forest, None), matches(query, self.forest, outlines), strict=True
            ):
                yield self._acted(next(row for row in found if row == {ROOT: row[ROOT], **names}), match, outlines[0])
        else:
            yield from (self._matched(row, self._rewritten() if row is found[-1] else []) for row in found)
        yield from (self._rejected(each, "It matches, but an `unless` rejects the match.") for each in rejected)
        if not found and not rejected:
            yield from self._missed(nearest_miss(query, self.forest), "It does not match. The nearest miss:")

    def _matched(self, row: Row, effects: list[Fact]) -> Finding:
        return Finding("matched", "It matches.", (*self.portraits.names(row), *effects), self.portraits.marks(row))

    def _rewritten(self) -> list[Fact]:
        if self.rule.kind != "rewrite":
            return []
        return [Fact("gives", rewrite([self.rule], self.forest).penn(0))]

    def _acted(self, row: Row, match: Match, outline: Outline) -> Finding:
        if self.rule.kind == "guard":
            return self._matched(
                row, [Fact("demands", self._demand(each)) for each in protections(self.rule, match, outline)]
            )
        effects = [fact for cut in cuts(self.rule, match, outline) for fact in self._effects(cut, outline)]
        nothing = Fact("gives", "nothing: the cut would drop no word, every word, or a part of a hyphenated one")
        finding = self._matched(row, effects or [nothing])
        if effects and all(fact.label != "gives" for fact in effects):
            return replace(finding, outcome="guarded", heading="It matches, but a guard stops the cut.")
        return finding

    def _effects(self, cut: Cut, outline: Outline) -> Iterator[Fact]:
        batch, text, kept = self._batch(), self.tree.text, outline.content & ~cut.dropped
        (candidate,) = finish(batch, [Sentence(Document("", text), text, 0, len(text))], [Draft(0, kept, (cut,))])
        if candidate:
            yield Fact("gives", candidate.text)
            yield from (Fact("repair", f"`{made.rule}`") for made in candidate.cuts[1:])
            return
        edit = batch.mender(0).mend(kept)
        yield Fact("would give", batch.mender(0).write(edit)[0])
        broken = {each.guard: each for each in batch.guards[0].demands if Guards([each]).veto(edit.kept)}
        for guard in (guard for guard in batch.rules.of_kind("guard") if guard.name in broken):
            demand = broken[guard.name]
            unmet = self._demand(demand._replace(words=demand.words & ~edit.kept))
            yield Fact("guard", f"`{guard.name}` ({guard.place.brief}): {unmet}")
            yield from [Fact("because", guard.explanation)] if guard.explanation else []
        if not broken:
            yield Fact("guard", "one forbids what the repairs then leave")

    def _demand(self, protection: Protection) -> str:
        anchor, words = map(self.portraits.words, (protection.anchor, protection.words))
        return f"whatever keeps {anchor} must keep {words}"

    def _rejected(self, rejection: Rejection, heading: str) -> Finding:
        names, unless = rejection.names, rejection.unless
        facts = (*self.portraits.names(names), Fact("holds at", self.portraits.of(rejection.spot)))
        marks = self.portraits.marks(names)
        marks[rejection.spot] = marks.get(rejection.spot, "") + " ◀ unless"
        return Finding("unless", heading, facts, marks, *self._locate(unless, Span(0, len(unless.text.rstrip()))))

    def _missed(self, miss: Miss, heading: str) -> Iterator[Finding]:
        if miss.rejection:
            yield self._rejected(miss.rejection, heading)
        for failure in miss.failures:
            facts, marks = self.portraits.failure(failure)
            if miss.further and failure is miss.failures[-1]:
                facts.append(Fact("note", f"{miss.further} more of its relations fail as well"))
            yield Finding("missed", heading, tuple(facts), marks, *self._locate(failure.step.clause, failure.span))
            if failure.inside:
                yield from self._missed(failure.inside[1], f"That is no `%{failure.inside[0]}`, for this reason:")
            heading = "And this fails too:"

    def _locate(self, pattern: Pattern, span: Span) -> tuple[Place, str]:
        """Rules may spell a pattern alike, and then the first from this rule's heading on is meant."""
        own = self.rule.place
        places = [each.passage.locate(*span) for each in self.reading.patterns.values() if each.pattern == pattern]
        place = min(places, key=lambda place: (place.file != own.file or place.line < own.line, place.line))
        return place, self.reading.line_at(place)
