"""Why one rule did, or did not, act on one sentence."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Literal

from masc_dsl.diagnostics.suggestions import suggestion
from masc_dsl.editing.cuts import Cut, cuts
from masc_dsl.editing.guards import Protection, protections
from masc_dsl.editing.matches import Match, matches
from masc_dsl.editing.outline import Outline
from masc_dsl.errors import MascError, Place
from masc_dsl.patterns.form import Pattern, PatternSpan
from masc_dsl.patterns.misses import Miss, Rejection, Row, Spot, nearest_miss, rejections, rows
from masc_dsl.patterns.query import ROOT, RuleQuery
from masc_dsl.phrasing import counted
from masc_dsl.rules.loading import Reading, read_faultless
from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.rules.syntax.keywords import SURGERY_KINDS
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import WordSet
from masc_engine.authoring.descriptions import Detail, NodeDescriber
from masc_engine.authoring.drafts import BRACKETS
from masc_engine.authoring.surgery_effects import effects
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import MAX_WORDS, Batch, Draft
from masc_engine.runtime.finishing import finish
from masc_engine.runtime.rulebook import ALWAYS, load_rulebook, needs
from masc_engine.runtime.sources import is_tree

Outcome = Literal["matched", "guarded", "unless", "missed"]


@dataclass(frozen=True, slots=True)
class MatchReport:
    """One match, one match that was stopped, or one step of a pattern that failed."""

    outcome: Outcome
    heading: str
    facts: tuple[Detail, ...]
    marks: dict[Spot, str] = field(default_factory=dict)
    place: Place | None = None
    source_line: str = ""


@dataclass(frozen=True, slots=True)
class RuleExplanation:
    rule: Rule
    tree: Tree
    findings: tuple[MatchReport, ...]


def explain(rules: str | Path, name: str | None, sentence: str, parser: Parser) -> list[RuleExplanation]:
    """One for each rule of that name: a guard may share a trim's. The sentence may be a bracketed tree."""
    own = read_faultless(rules)
    rulebook, name = load_rulebook(own.rules), name or _only_rule(own)
    named = [(own, rule) for rule in own.rules.rules if rule.name == name]
    if not named:
        always = read_faultless(ALWAYS)
        named = [(always, rule) for rule in always.rules.rules if rule.name == name]
    if not named:
        advice = suggestion(name, (rule.name for rule in own.rules.rules)) or "give the name in a rule's heading"
        raise MascError(f"{rules}: has no rule named `{name}`; {advice}")
    return [_Explainer(reading, rulebook, rule, sentence, parser).explanation() for reading, rule in named]


def _only_rule(reading: Reading) -> str:
    file = reading.files[-1].name
    own = [rule for rule in reading.rules.rules if rule.place.file == file]
    names = {rule.name for rule in own if rule.kind != "pattern"} or {rule.name for rule in own}
    if len(names) != 1:
        raise MascError(f"{file}: has {counted(len(names), 'rule')}; name one with --rule")
    return names.pop()


class _Explainer:
    """The rule runs as in a test: alone, with the guards and repairs."""

    def __init__(self, reading: Reading, rulebook: RuleSet, rule: Rule, sentence: str, parser: Parser) -> None:
        self.reading, self.rule = reading, rule
        parser = parser.under(rulebook).before(rule) if rule.kind == "correct" else parser.under(rulebook)
        # A batch adds to the trees what its rules need, but ignores named patterns and the second side of a paraphrase.
        # So each side is given to it as a trim.
        sides = [replace(rule, kind="trim", query=query) for query in (rule.query, rule.same) if query]
        helpers = rulebook.of_kind("guard", "repair") if rule.kind in ("trim", "mcr") else ()
        rulebook = replace(rulebook, rules=(*sides, *helpers), strategies=())
        given = Tree.from_penn(sentence) if is_tree(sentence) else parser.parse([sentence], "ent" in needs(rulebook))[0]
        if len(given.words) > MAX_WORDS:
            raise MascError(f"the sentence has more than {MAX_WORDS} words, so no rule is tried on it")
        self._batch = cache(lambda: Batch(rulebook, [given], parser))
        takes_brackets = rule.kind in ("rewrite", "pattern") and needs(rulebook) <= BRACKETS
        self.forest = Forest.of([given]) if takes_brackets else self._batch().view(rule.scheme).forest
        self.tree = self.forest[0]
        self.describe = NodeDescriber(self.forest)

    def explanation(self) -> RuleExplanation:
        findings = [*self._findings(self.rule.query)]
        if self.rule.same:
            findings += [
                replace(each, heading=f"Other side. {each.heading}") for each in self._findings(self.rule.same)
            ]
        return RuleExplanation(self.rule, self.tree, tuple(findings))

    def _findings(self, query: RuleQuery) -> Iterator[MatchReport]:
        found, rejected = rows(query, self.forest), rejections(query, self.forest)
        if self.rule.kind in ("trim", "mcr", "guard"):  # matches that bind the same names are one, whatever their root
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

    def _matched(self, row: Row, effects: list[Detail]) -> MatchReport:
        return MatchReport("matched", "It matches.", (*self.describe.names(row), *effects), self.describe.marks(row))

    def _rewritten(self) -> list[Detail]:
        if self.rule.kind not in SURGERY_KINDS:
            return []
        return [Detail("gives", each) for each in next(effects(self.rule, self.forest)) or ["no change"]]

    def _acted(self, row: Row, match: Match, outline: Outline) -> MatchReport:
        if self.rule.kind == "guard":
            return self._matched(
                row, [Detail("demands", self._demand(each)) for each in protections(self.rule, match, outline)]
            )
        effects = [
            fact
            for cut in cuts(self.rule, match, outline, self._batch().rules.pairs)
            for fact in self._effects(cut, outline)
        ]
        nothing = Detail("gives", "nothing: the cut would drop no word, every word, or a part of a hyphenated one")
        finding = self._matched(row, effects or [nothing])
        if effects and all(fact.label != "gives" for fact in effects):
            return replace(finding, outcome="guarded", heading="It matches, but a guard stops the cut.")
        return finding

    def _effects(self, cut: Cut, outline: Outline) -> Iterator[Detail]:
        batch, kept = self._batch(), outline.content - cut.dropped
        (candidate,) = finish(batch, [Draft(0, kept, (cut,))])
        if candidate:
            yield Detail("gives", candidate.text)
            yield from (Detail("repair", f"`{made.rule}`") for made in candidate.cuts[1:])
            return
        edit = batch.mender(0).apply(kept, [cut])
        yield Detail("would give", batch.mender(0).write(edit)[0])
        broken = {each.guard: each for each in batch.guards[0].broken(edit.kept, [cut])}
        for guard in (guard for guard in batch.rules.of_kind("guard") if guard.name in broken):
            demand = broken[guard.name]
            lost = demand.words - edit.kept
            unmet = self._demand(demand._replace(words=lost)) if lost else f"{self._demand(demand)} unchanged"
            yield Detail("guard", f"`{guard.name}` ({guard.place.brief}): {unmet}")
            if guard.explanation:
                yield Detail("because", guard.explanation)
        if broken:
            yield Detail("to allow", f"add `despite {' '.join(broken)}` to the rule, if its edit is always safe")
        else:
            yield Detail("guard", "one forbids what the repairs then leave")

    def _demand(self, protection: Protection) -> str:
        anchor = self.describe.words(WordSet.of(protection.anchor))
        words = self.describe.words(protection.words)
        return f"whatever keeps {anchor} must keep {words}"

    def _rejected(self, rejection: Rejection, heading: str) -> MatchReport:
        names, unless = rejection.names, rejection.unless
        facts = (*self.describe.names(names), Detail("holds at", self.describe.node(rejection.spot)))
        marks = self.describe.marks(names)
        marks[rejection.spot] = marks.get(rejection.spot, "") + " ◀ unless"
        return MatchReport(
            "unless", heading, facts, marks, *self._locate(unless, PatternSpan(0, len(unless.text.rstrip())))
        )

    def _missed(self, miss: Miss, heading: str) -> Iterator[MatchReport]:
        if miss.rejection:
            yield self._rejected(miss.rejection, heading)
        for failure in miss.failures:
            facts, marks = self.describe.failure(failure)
            if miss.further and failure is miss.failures[-1]:
                facts.append(Detail("note", f"{miss.further} more of its relations fail as well"))
            yield MatchReport("missed", heading, tuple(facts), marks, *self._locate(failure.step.clause, failure.span))
            if failure.inside:
                yield from self._missed(failure.inside[1], f"That is no `%{failure.inside[0]}`, for this reason:")
            heading = "And this fails too:"

    def _locate(self, pattern: Pattern, span: PatternSpan) -> tuple[Place, str]:
        """Several rules may hold the same pattern. This rule's is the first after its heading."""
        own = self.rule.place
        places = [each.passage.locate(*span) for each in self.reading.patterns.values() if each.pattern == pattern]
        place = min(places, key=lambda place: (place.file != own.file or place.line < own.line, place.line))
        return place, self.reading.line_at(place)
