"""Patterns that no tree can match. Only what is certain is reported, so many such patterns pass unnoticed."""

import operator
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import combinations, product

from masc_dsl.checks.catalogue import report
from masc_dsl.errors import Diagnostic
from masc_dsl.matching.attributes import ATTRIBUTES
from masc_dsl.matching.form import (
    AllOf,
    AnyOf,
    Backreference,
    Comparison,
    Constraint,
    Literal,
    Maybe,
    Name,
    Node,
    Not,
    On,
    Regex,
    Relation,
    Test,
    children,
)
from masc_dsl.syntax.embedded import Embedded
from masc_dsl.trees.spelling import basic_category

CHILD = frozenset(("<", "<,", "<-", "<`", "<i", "<:", "<#"))
DOWNWARD = CHILD | {"<<", "<<,", "<<-", "<<`", "<<:", "<<#", "<<<", "<<<i", "<+"}
UPWARD = frozenset(symbol.replace("<", ">") for symbol in DOWNWARD)
SISTER = frozenset(("$", "$+", "$-", "$++", "$--", "$.", "$,", "$..", "$,,"))
_REFLEXIVE = ("==", "<=", ":")
_ONE_TARGET = {"tree": (CHILD - {"<"}) | {">", "$+", "$-"}, "deps": {"<", ".", "-", "$+", "$-"}}
_SYNONYMS = {"<`": "<-", ">`": ">-", "$.": "$+", "$,": "$-", "$..": "$++", "$,,": "$--"}
_WIDER = {
    "tree": {
        **dict.fromkeys(CHILD, ("<", "<<")),
        **dict.fromkeys((symbol.replace("<", ">") for symbol in CHILD), (">", ">>")),
        **dict.fromkeys(("<<,", "<<-", "<<:", "<<#"), ("<<",)),
        **{"$+": ("$++", "$"), "$-": ("$--", "$"), "$++": ("$",), "$--": ("$",), ".": ("..",), ",": (",,",)},
    },
    "deps": {">": (">>",), "<": ("<<",), ">++": (">", ">>"), ">--": (">", ">>"), ".": ("..",), "-": ("--",)},
}
_WAY_BACK = {
    "tree": {**dict.fromkeys(CHILD, ">"), "$+": "$-", "$-": "$+"},
    "deps": {">": "<", ">++": "<", ">--": "<", ".": "-", "-": "."},
}
_COMPARE = {"=": operator.eq, "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}


def relations_of(node: Node) -> Iterator[Relation]:
    """The relations that start at a node, negated and optional ones included."""
    waiting = [node.constraint] if node.constraint else []
    for part in waiting:
        if isinstance(part, Relation):
            yield part
        else:
            waiting += [child for child in children(part) if isinstance(child, Relation | Not | Maybe | AllOf | AnyOf)]


def spelled_labels(node: Node) -> frozenset[str]:
    """The categories that a node is certain to have one of; empty if it does not spell them out."""
    tests = (test for test in _tests(node) if test.attribute in ("label", "category"))
    return frozenset(basic_category(text) for test in tests for text in _literals(test) or ())


def contradictions(
    matched: Sequence[Embedded], unless: Sequence[Embedded], phrases: Collection[str], tags: Collection[str]
) -> Iterator[Diagnostic]:
    """Of the patterns of one rule, or of one side of a paraphrase."""
    certain = [(each, node) for each in matched if len(each.pattern.alternatives) == 1 for node in _certain(each)]
    bound = {name.text for each in matched for name in each.names(Name)}
    for embedded in (*matched, *unless):
        on = embedded.pattern.on
        for node in (part for part, _ in embedded.parts if isinstance(part, Node)):
            reasons = [*_conflicts([node], on, bound), *(_misshapen(node, phrases, tags) if on == "tree" else ())]
            yield from (report("never-matches", embedded.place(node), reason=reason) for reason in reasons[:1])
    for (first, node), (second, twin) in combinations(certain, 2):
        if _name(node) and _name(node) == _name(twin) and (on := first.pattern.on) == second.pattern.on:
            alone = {*_conflicts([node], on, bound), *_conflicts([twin], on, bound)}
            for reason in [reason for reason in _conflicts([node, twin], on, bound) if reason not in alone][:1]:
                yield report("never-matches", second.place(twin), reason=f"as `{_name(node)}` is one node, {reason}")
    for embedded, (other, node) in product(unless, certain):
        roots = embedded.pattern.alternatives if embedded.pattern.on == other.pattern.on else ()
        if any(_implies(node, root, embedded.pattern.on, bound) for root in roots):
            reason = "this `unless` holds wherever the rule matches; narrow it, or remove it"
            yield report("never-matches", embedded.passage.place, reason=reason)


def _certain(embedded: Embedded) -> list[Node]:
    """The nodes that every match has."""
    nodes = list(embedded.pattern.alternatives)
    for node in nodes:
        nodes += [part.target for part in _conjuncts(node) if isinstance(part, Relation)]
    return nodes


def _conflicts(nodes: Sequence[Node], on: On, bound: set[str]) -> Iterator[str]:
    """Why no one node can fit all of these descriptions."""
    tests = [test for node in nodes for test in _tests(node)]
    parts = [part for node in nodes for part in _conjuncts(node)]
    relations = [part for part in parts if isinstance(part, Relation)]
    if any(node.negated and not node.description for node in nodes):
        yield "every node fits what stands after the `!`; remove the `!`"
    yield from _clashes(tests)
    for relation, refusal in product(relations, (part.part for part in parts if isinstance(part, Not))):
        if _entails(relation, refusal, on, bound):
            yield f"`{relation.symbol}` is both required and, with `!`, forbidden; remove one of the two"
    for first, second in combinations(relations, 2):
        symbols = {first.symbol, second.symbol}
        if (_way(first)[0] in _ONE_TARGET[on] and _way(first) == _way(second)) or (
            "<:" in symbols and symbols <= CHILD
        ):
            labels = [label for label in (first.label, second.label) if label]
            if any(_clashes([*labels, *_tests(first.target), *_tests(second.target)])):
                yield f"`{first.symbol}` leads to one node, which cannot fit both; put `|` between the two, or `( )`"
    names = {_name(node) for node in nodes} - {None}
    for relation in relations:
        yield from _clashes_across(tests, relation, on)
        if on == "tree" and relation.symbol in DOWNWARD and (again := names & _names_below(relation.target)):
            yield f"`{min(map(str, again))}` cannot lie below itself; rename one of the two"
        if relation.symbol not in _REFLEXIVE and _name(relation.target) in names:
            yield f"`{_name(relation.target)}` cannot stand in `{relation.symbol}` to itself; rename one of the two"
    is_top = any(test.attribute == "depth" and _numbers([test]) == [0] for test in tests)
    is_top |= on == "tree" and any(spelled_labels(node) == {"ROOT"} for node in nodes)
    upward = UPWARD | SISTER if on == "tree" else {"<", "<<", "<++", "<--"}
    for symbol in (relation.symbol for relation in relations if is_top and relation.symbol in upward):
        yield f"the root has nothing above or beside it; write `{'<' if on == 'tree' else '>'}` for `{symbol}`"


def _clashes_across(tests: Sequence[Test], relation: Relation, on: On) -> Iterator[str]:
    """Between what is said of a node, and what is said of it again by way of a relation."""
    if relation.symbol == "==":
        yield from _clashes([*tests, *_tests(relation.target)])
    if relation.label and relation.symbol in ("<", ">"):
        yield from _clashes([relation.label, *(tests if relation.symbol == "<" else _tests(relation.target))])
    for back in _conjuncts(relation.target):
        if isinstance(back, Relation) and _way(back)[0] == _WAY_BACK[on].get(_way(relation)[0]):
            for reason in _clashes([*tests, *_tests(back.target)]):
                yield f"`{back.symbol}` leads back to the same node, and {reason}"


def _names_below(node: Node) -> set[str | None]:
    below = [part.target for part in _conjuncts(node) if isinstance(part, Relation) and part.symbol in DOWNWARD]
    return {_name(each) for each in below}.union(*map(_names_below, below))


def _way(relation: Relation) -> tuple[str, tuple[int, ...]]:
    """The same for two spellings of one relation."""
    if relation.symbol == "<i" and relation.numbers in ((1,), (-1,)):
        return "<," if relation.numbers == (1,) else "<-", ()
    return _SYNONYMS.get(relation.symbol, relation.symbol), relation.numbers


def _clashes(tests: Sequence[Test]) -> Iterator[str]:
    if len(tests) == 1 and not isinstance(tests[0].values[0], Comparison):
        return
    for first, second in combinations(tests, 2):
        ones, others = _literals(first), _literals(second)
        if ones and others and {first.attribute, second.attribute} == {"label", "category"}:
            ones, others = frozenset(map(basic_category, ones)), frozenset(map(basic_category, others))
        elif _subject(first) != _subject(second):
            continue
        if ones and others and not (first.negated or second.negated) and ones.isdisjoint(others):
            yield f"it cannot be both `{min(ones)}` and `{min(others)}`; for either, write `{min(ones)}|{min(others)}`"
        elif first.negated != second.negated and _spelling(first) == _spelling(second):
            yield f"`{first.attribute}` is both required and, with `!`, forbidden; remove one of the two"
    for attribute in "length", "depth", "idx":
        if (bounds := [test for test in tests if test.attribute == attribute]) and not _numbers(bounds):
            yield f"no `{attribute}` fits these bounds; check each `<` and `>`"


def _misshapen(node: Node, phrases: Collection[str], tags: Collection[str]) -> Iterator[str]:
    for test in (test for test in _tests(node) if test.attribute == "category"):
        for text in (
            text
            for text in _literals(test) or ()
            if basic_category(text) != text and text.replace("-", "") not in phrases
        ):
            yield f"`@` drops function tags; write `@{basic_category(text)}`, or `{text}` without the `@`"
    for relation in (
        part for part in _conjuncts(node) if isinstance(part, Relation) and part.symbol in DOWNWARD | UPWARD
    ):
        down = relation.symbol in DOWNWARD
        above, below = (node, relation.target) if down else (relation.target, node)
        uppers, lowers = spelled_labels(above), spelled_labels(below)
        if uppers and lowers and all(label in tags for label in uppers):
            if all(label in phrases and len(label) > 1 for label in lowers):
                reverse = relation.symbol.translate(str.maketrans("<>", "><")).removesuffix("i")
                yield f"`{min(uppers)}` is a tag, which has only a word below it; did you mean `{reverse}`?"
            elif all(label in tags and label.isalpha() for label in lowers) and lowers.isdisjoint(
                {*uppers, "CD", "MD"}
            ):
                yield f"`{min(uppers)}` is a tag, which has only a word below it; for a sister, write `$` or `$+`"
        elif lowers == {"ROOT"} and down:
            yield "`ROOT` has nothing above it; did you mean `>`?"


def _implies(node: Node, other: Node, on: On, bound: set[str]) -> bool:
    """Whether whatever fits `node` fits `other`."""
    if (_name(other) in bound and _name(other) != _name(node)) or node.negated or other.negated:
        return False
    if any(not isinstance(part, Test) and part.name != _name(node) for part in other.description):
        return False
    described = {(_subject(test), test.negated, _spelling(test)) for test in _tests(node)}
    if any((_subject(test), test.negated, _spelling(test)) not in described for test in _tests(other)):
        return False
    return all(any(_entails(own, part, on, bound) for own in _conjuncts(node)) for part in _conjuncts(other))


def _entails(own: Constraint, other: Constraint, on: On, bound: set[str]) -> bool:
    if not (isinstance(own, Relation) and isinstance(other, Relation)) or other.via or other.variable or other.edge:
        return False
    widened = _way(other)[0] in _WIDER[on].get(_way(own)[0], ()) and not other.numbers
    if not widened and _way(own) != _way(other):
        return False
    same_label = other.label is None or (own.label is not None and _spelling(own.label) == _spelling(other.label))
    return same_label and _implies(own.target, other.target, on, bound)


def _conjuncts(node: Node) -> tuple[Constraint, ...]:
    return node.constraint.parts if isinstance(node.constraint, AllOf) else tuple(filter(None, [node.constraint]))


def _name(node: Node) -> str | None:
    again = (part.name for part in node.description if isinstance(part, Backreference) and not node.negated)
    return node.name.text if node.name else next(again, None)


def _tests(node: Node) -> list[Test]:
    return [] if node.negated else [part for part in node.description if isinstance(part, Test)]


def _literals(test: Test) -> frozenset[str] | None:
    texts = [value.text for value in test.values if isinstance(value, Literal)]
    return frozenset(texts) if len(texts) == len(test.values) and test.attribute != "was" else None


def _subject(test: Test) -> Hashable:
    """What a test looks at: `pos` and `tag` are one thing."""
    feature = test.feature.text if isinstance(test.feature, Literal) else test.feature
    return feature or ATTRIBUTES.get(test.attribute, test.attribute)


def _spelling(test: Test) -> frozenset[Hashable]:
    """A test's values, without their places."""
    return frozenset(
        (value.source, value.groups) if isinstance(value, Regex) else repr(value).partition(", span=")[0]
        for value in test.values
    )


def _numbers(tests: Sequence[Test]) -> list[int]:
    """Some of the numbers that pass all these comparisons, and none only if there is none."""
    bounds = [[value for value in test.values if isinstance(value, Comparison)] for test in tests]
    least = int(any(test.attribute != "depth" for test in tests))
    tried = {least, *(max(value.number + step, least) for values in bounds for value in values for step in (-1, 0, 1))}
    return [
        number
        for number in sorted(tried)
        if all(
            any(_COMPARE[value.operator](number, value.number) for value in values) != test.negated
            for test, values in zip(tests, bounds, strict=True)
            if len(values) == len(test.values)
        )
    ]
