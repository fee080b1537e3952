"""Run the tests that stand in a rule file, and tell their failures apart."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from masc_dsl.checks.catalogue import listed, report
from masc_dsl.errors import Diagnostic, InputError, RuleError
from masc_dsl.rules import Rule, RuleSet, RuleTest
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Tree
from masc_engine.compression.trials import Trial, outputs
from masc_engine.parsing.parser import Parser
from masc_engine.rulebook import load_rulebook, needs

_FOUND = "it"  # the name whose text a `finds` test compares, if the pattern binds it


@dataclass(frozen=True, slots=True)
class Case:
    rule: Rule
    test: RuleTest


@dataclass(frozen=True, slots=True)
class Attempt:
    """What a rule did with the input of a test; or why it could not run."""

    tree: Tree | None
    trial: Trial
    fault: Diagnostic | None = None


def is_tree(text: str) -> bool:
    """A sentence may open with a bracket too, but it does not end in a pair of them or hold a word in each."""
    return text.startswith("(") and text.rstrip().endswith(")") and (text.count("(") > 1 or len(text.split()) == 2)


def attempt(rules: RuleSet, cases: Sequence[Case], parser: Parser) -> list[Attempt]:
    """Run the cases of each rule together, and all the `never` cases together."""
    book = load_rulebook(rules) if any(case.rule.kind not in ("rewrite", "pattern") for case in cases) else rules
    texts = [case.test.given for case in cases if not is_tree(case.test.given)]
    entities = "ent" in needs(book).union(*(case.rule.query.needs for case in cases))
    parsed = dict(zip(texts, parser.parse(texts, entities=entities), strict=True)) if texts else {}

    attempts: dict[int, Attempt] = {}
    groups: dict[tuple[str, str] | None, dict[int, Tree]] = {}
    for number, case in enumerate(cases):
        try:
            tree = parsed.get(case.test.given) or Tree.from_penn(case.test.given)
            groups.setdefault(None if case.test.relation == "never" else case.rule.key, {})[number] = tree
        except InputError as error:
            attempts[number] = Attempt(
                None, Trial(False, (), ()), report("bad-test-tree", case.test.place, reason=error)
            )
    for key, trees in groups.items():
        rule = cases[next(iter(trees))].rule if key else None
        attempts.update(zip(trees, _attempt_together(book, rule, list(trees.values()), parser), strict=True))
    return [attempts[number] for number in range(len(cases))]


def _attempt_together(book: RuleSet, rule: Rule | None, trees: list[Tree], parser: Parser) -> list[Attempt]:
    run = _RUNNERS.get(rule.kind, outputs) if rule else outputs
    try:
        return list(map(Attempt, trees, run(book, rule, trees, parser)))
    except RuleError as error:
        if len(trees) == 1:
            return [Attempt(trees[0], Trial(False, (), ()), error.diagnostics[0])]
        return [done for tree in trees for done in _attempt_together(book, rule, [tree], parser)]


def _searchable(rule: Rule, trees: list[Tree], parser: Parser) -> list[Tree]:
    wanted = rule.query.needs
    scheme = rule.scheme if wanted - {"tree"} else None
    return parser.complete(trees, scheme=scheme, entities="ent" in wanted, lemmas="lemma" in wanted)


def _rewrites(_: RuleSet, rule: Rule, trees: list[Tree], parser: Parser) -> Iterator[Trial]:
    forest = Forest.of(_searchable(rule, trees, parser))
    matched = set(rule.query.bindings(forest).tree.tolist())
    for number, after in enumerate(RuleSet((rule,), (), {}, {}, {}).rewrite(forest)):
        yield Trial(number in matched, (after.penn(),) if after.penn() != forest[number].penn() else (), ())


def _findings(book: RuleSet, rule: Rule, trees: list[Tree], parser: Parser) -> Iterator[Trial]:
    forest = Forest.of(_searchable(rule, trees, parser))
    for mark in (need.removeprefix("was:") for need in rule.query.needs if need.startswith("was:")):
        forest.marks[mark] = book.patterns[mark].heads(forest)
    found = rule.query.bindings(forest, root=None if _FOUND in rule.query.names else _FOUND)
    for number, tree in enumerate(forest):
        rows = (found.tree == number) & (found.words[_FOUND] >= 0)
        if _FOUND in found.nodes:
            spans = [tree.words_under(node) for node in found.nodes[_FOUND][rows].tolist()]
        else:
            spans = [[word] for word in found.words[_FOUND][rows].tolist()]
        texts = (tree.text[tree.words[span[0]].start : tree.words[span[-1]].end] for span in spans)
        yield Trial(bool(spans), tuple(dict.fromkeys(texts)), ())


_RUNNERS: dict[str, Callable[..., Iterator[Trial]]] = {"rewrite": _rewrites, "pattern": _findings}


def judge(case: Case, done: Attempt) -> Diagnostic | None:
    """Why a test fails, if it does."""
    test, trial = case.test, done.trial
    if done.fault:
        return done.fault
    expected, actual = set(test.expected), set(comparable(case, done))
    fields = {"name": case.rule.name, "actual": _quoted(comparable(case, done) or [test.given])}
    if test.relation == "never":
        forbidden = [text for text in test.expected if text in actual or text == test.given]
        return report("test-forbidden", test.place, actual=_quoted(forbidden)) if forbidden else None
    if actual == (expected - {test.given} if test.relation == "->" else expected):
        return None
    if not trial.matched:
        return report("test-missed", test.place, **fields)
    if not expected:
        return report("test-overreach", test.place, **fields)
    if trial.vetoes and actual < expected:
        return report(
            "test-guarded", test.place, guards=listed([f"`{guard}`" for guard in trial.vetoes], "and"), **fields
        )
    return report("test-output", test.place, expected=_quoted(test.expected), **fields)


def comparable(case: Case, done: Attempt) -> Sequence[str]:
    """The outputs in the form that the test expects: a rewrite's may be a tree or its text."""
    if case.rule.kind == "rewrite" and not all(map(is_tree, case.test.expected)):
        return [Tree.from_penn(output).text for output in done.trial.outputs]
    return done.trial.outputs


def _quoted(texts: Sequence[str]) -> str:
    return listed([text if is_tree(text) else f'"{text}"' for text in texts], "and")
