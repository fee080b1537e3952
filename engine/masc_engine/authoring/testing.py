"""Run the tests that stand in a rule file, and say why each one that fails does."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from masc_dsl.diagnostics.catalogue import report
from masc_dsl.errors import Diagnostic, InputError, RuleError
from masc_dsl.phrasing import either, listed
from masc_dsl.rules.model import Key, Rule, RuleSet, RuleTest
from masc_dsl.rules.surgery.changes import is_change
from masc_dsl.rules.syntax.keywords import SURGERY_KINDS
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Tree
from masc_engine.authoring.surgery_effects import effects
from masc_engine.compression.trials import Trial, outputs
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.rulebook import load_rulebook, needs
from masc_engine.runtime.sources import is_tree

_FOUND = "it"  # the name whose text a `finds` test compares, if the pattern binds it
_NOTHING = Trial(False, (), ())

Inputs = tuple[Tree, ...]
Runner = Callable[..., Iterable[Trial]]  # of the rule set, the rule, the trees and the parser


@dataclass(frozen=True, slots=True)
class Case:
    rule: Rule
    test: RuleTest

    @property
    def inputs(self) -> tuple[str, ...]:
        """The test of a paraphrase, a clash or a graft has two."""
        if self.test.other is not None:
            return self.test.given, self.test.other
        return self.test.given, *(self.test.expected if self.rule.kind == "paraphrase" else ())

    @property
    def tries_a_guard(self) -> bool:
        """Whether it is a `never` test that stands in a guard, and so should rest on that guard."""
        return self.rule.kind == "guard" and self.test.relation == "never"


@dataclass(frozen=True, slots=True)
class Attempt:
    """What a rule did with the input of a test; or why it could not run."""

    trees: Inputs
    trial: Trial
    fault: Diagnostic | None = None


def attempt(rules: RuleSet, cases: Sequence[Case], parser: Parser) -> list[Attempt]:
    """Run the cases of each rule together, and all the `never` cases together."""
    if not cases:
        return []
    rulebook = load_rulebook(rules) if any(case.rule.kind not in SURGERY_KINDS for case in cases) else rules
    parser = parser.under(rules)
    texts = [text for case in cases if case.rule.kind != "correct" for text in case.inputs if not is_tree(text)]
    entities = "ent" in needs(rulebook).union(*(case.rule.query.needs for case in cases))
    parsed = dict(zip(texts, parser.parse(texts, entities=entities), strict=True)) if texts else {}
    uncorrected = {
        case: parser.before(case.rule).parse(case.inputs, entities)
        for case in cases
        if case.rule.kind == "correct" and not is_tree(case.test.given)
    }

    attempts: dict[int, Attempt] = {}
    groups: dict[Key | None, dict[int, Inputs]] = {}
    for number, case in enumerate(cases):
        try:
            trees = tuple(uncorrected.get(case) or (parsed.get(text) or Tree.from_penn(text) for text in case.inputs))
            groups.setdefault(None if case.test.relation == "never" else case.rule.key, {})[number] = trees
        except InputError as error:
            attempts[number] = Attempt((), _NOTHING, report("bad-test-tree", case.test.place, reason=error))
    tested = {key: cases[next(iter(group))].rule if key else None for key, group in groups.items()}
    trims = [key for key, rule in tested.items() if rule and rule.kind in ("trim", "mcr")]
    run_trim = _trim_runner(rulebook, [trees[0] for key in trims for trees in groups[key].values()], parser)
    runners = _RUNNERS | dict.fromkeys(("trim", "mcr"), run_trim)
    for key, group in groups.items():
        rule = tested[key]
        run = partial(runners.get(rule.kind, outputs) if rule else outputs, rulebook, rule, parser=parser)
        attempts.update(zip(group, _attempt_together(run, list(group.values())), strict=True))
    if tried := [number for number, case in enumerate(cases) if case.tries_a_guard and not attempts[number].fault]:
        batch = Batch(rulebook, [attempts[number].trees[0] for number in tried], parser)
        matched = {(at, demand.guard) for at, guards in enumerate(batch.guards) for demand in guards.demands}
        for at, number in enumerate(tried):
            trial = attempts[number].trial._replace(matched=(at, cases[number].rule.name) in matched)
            attempts[number] = replace(attempts[number], trial=trial)
    return [attempts[number] for number in range(len(cases))]


def _trim_runner(rulebook: RuleSet, trees: list[Tree], parser: Parser) -> Runner:
    """The guards cost far more than any one trim, so they are matched once, in the trees of all the trims' tests."""
    guarding = replace(rulebook, rules=rulebook.of_kind("guard", "repair"))
    known = None
    with suppress(RuleError):  # then each test that meets the fault reports it
        known = dict(zip(trees, Batch(guarding, trees, parser).guards, strict=True)) if trees else None
    return lambda _, rule, trees, parser: outputs(guarding, rule, trees, parser, known)


def _attempt_together(run: Callable[[list[Tree]], Iterable[Trial]], inputs: list[Inputs]) -> list[Attempt]:
    try:
        return list(map(Attempt, inputs, run([tree for trees in inputs for tree in trees])))
    except RuleError as error:
        if len(inputs) == 1:
            return [Attempt(inputs[0], _NOTHING, error.diagnostics[0])]
        return [done for trees in inputs for done in _attempt_together(run, [trees])]


def _searchable(rule: Rule, trees: list[Tree], parser: Parser) -> list[Tree]:
    wanted = rule.query.needs
    scheme = rule.scheme if wanted - {"tree"} else None
    return parser.complete(trees, scheme=scheme, entities="ent" in wanted, lemmas="lemma" in wanted)


def _rewrites(_: RuleSet, rule: Rule, trees: list[Tree], parser: Parser) -> Iterator[Trial]:
    forest = Forest.of(_searchable(rule, trees, parser))
    matched = set(rule.query.bindings(forest).tree.tolist())
    return (Trial(number in matched, gives, ()) for number, gives in enumerate(effects(rule, forest)))


def _pattern_matches(rulebook: RuleSet, rule: Rule, trees: list[Tree], parser: Parser) -> Iterator[Trial]:
    forest = Forest.of(_searchable(rule, trees, parser))
    for mark in rule.query.marks & rulebook.patterns.keys():  # one that is not defined has its own diagnostic
        forest.marks[mark] = rulebook.patterns[mark].heads(forest)
    found = rule.query.bindings(forest, root=None if _FOUND in rule.query.names else _FOUND)
    for number, tree in enumerate(forest):
        rows = (found.tree == number) & (found.words[_FOUND] >= 0)
        if _FOUND in found.nodes:
            spans = [tree.words_under(node) for node in found.nodes[_FOUND][rows].tolist()]
        else:
            spans = [[word] for word in found.words[_FOUND][rows].tolist()]
        texts = (tree.text[tree.words[span[0]].start : tree.words[span[-1]].end] for span in spans)
        yield Trial(bool(spans), tuple(dict.fromkeys(texts)), ())


def _alignments(rulebook: RuleSet, rule: Rule, trees: list[Tree], parser: Parser) -> Iterator[Trial]:
    """The outputs are the words that are left unaligned."""
    from masc_engine.fusion.trials import unaligned

    pairs = list(zip(trees[::2], trees[1::2], strict=True))
    return (Trial(not words, words, ()) for words in unaligned(rulebook, rule, pairs, parser))


def _on_pairs(rulebook: RuleSet, rule: Rule, trees: list[Tree], parser: Parser) -> Iterator[Trial]:
    from masc_engine.fusion.pair_trials import clashing_words, grafted_texts

    return (clashing_words if rule.kind == "clash" else grafted_texts)(rulebook, rule, trees, parser)


_RUNNERS: dict[str, Runner] = {
    "rewrite": _rewrites,
    "correct": _rewrites,
    "pattern": _pattern_matches,
    "paraphrase": _alignments,
    "clash": _on_pairs,
    "graft": _on_pairs,
}


def judge(case: Case, done: Attempt) -> Diagnostic | None:
    """Why a test fails, if it does."""
    test, trial, name = case.test, done.trial, case.rule.name
    if done.fault:
        return replace(done.fault, place=test.place, message=f"test failed: {done.fault.message}")
    if test.relation == "==" and trial.outputs:
        return report(
            "test-unaligned", test.place, name=name, actual=_quoted(trial.outputs), other=_quoted(test.expected)
        )
    if test.relation in ("==", "!="):
        wrong = test.relation == "!=" and not trial.outputs
        return report("test-aligned", test.place, name=name, other=_quoted(test.expected)) if wrong else None
    untouched, gave = untouched_output(case, done), comparable(case, done)
    if test.relation == "never":
        forbidden = [text for text in (*gave, untouched) if _loosely(text) in map(_loosely, test.expected)]
        return report("test-forbidden", test.place, actual=_quoted(forbidden)) if forbidden else None
    expected, actual = set(test.expected) - {untouched}, set(gave)
    fields = {"name": name, "actual": _quoted(gave or [untouched or done.trees[0].text])}
    if actual == expected:
        return None
    if not trial.matched:
        return report("test-missed", test.place, **fields)
    if actual > expected:
        return report("test-overreach", test.place, **fields)
    if trial.vetoes and actual < expected:
        return report(
            "test-guarded", test.place, guards=either(trial.vetoes, "and"), names=" ".join(trial.vetoes), **fields
        )
    return report("test-output", test.place, expected=_quoted(test.expected), **fields)


def remark(case: Case, done: Attempt) -> Diagnostic | None:
    """A warning about a test that passes without trying its guard."""
    is_idle = case.tries_a_guard and not done.trial.matched
    return report("test-idle", case.test.place, name=case.rule.name) if is_idle else None


def _loosely(text: str) -> str:
    """Without case, spacing and the final stop, so that a typing slip cannot make a `never` test pass.

    Punctuation inside the sentence counts, since it may be what the test is about.
    """
    return " ".join(text.casefold().split()).rstrip(".!? ")


def untouched_output(case: Case, done: Attempt) -> str:
    """What comes out where the rule does nothing."""
    if case.test.relation == "finds":
        return ""
    return done.trees[0].penn() if _expects_trees(case) else done.trees[0].text


def _expects_trees(case: Case) -> bool:
    return bool(case.rule.operations) and all(map(is_tree, case.test.expected))


def comparable(case: Case, done: Attempt) -> Sequence[str]:
    """The outputs in the form that the test expects: a rewrite's may be a tree, a list of changes, or the text."""
    outputs = done.trial.outputs
    if case.rule.operations:
        return outputs if _expects_trees(case) else [Tree.from_penn(output).text for output in outputs]
    if case.rule.dependency_operations:
        changes = [output for output in outputs if is_change(output)]
        texts = [output for output in outputs if output not in changes]
        expects_changes = case.test.expected and all(map(is_change, case.test.expected))
        return changes or texts if expects_changes else texts or changes
    return outputs


def _quoted(texts: Sequence[str]) -> str:
    return listed([text if is_tree(text) else f'"{text}"' for text in texts], "and")
