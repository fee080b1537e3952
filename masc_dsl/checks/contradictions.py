"""Patterns that no tree can match. Only what is certain is reported, so many such patterns pass unnoticed."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from masc_dsl.checks.constraints import (
    CHILD,
    DOWNWARD,
    UPWARD,
    literals,
    required_tests,
    spelled_labels,
)
from masc_dsl.diagnostics.catalogue import report
from masc_dsl.errors import Diagnostic
from masc_dsl.patterns.attributes import ATTRIBUTES
from masc_dsl.patterns.descriptions import COMPARISONS
from masc_dsl.patterns.form import (
    Comparison,
    Constraint,
    Literal,
    Name,
    Node,
    Not,
    On,
    PatternSpan,
    Relation,
    Test,
)
from masc_dsl.patterns.relations import RELATIONS, SYNONYMS, symbols_leading
from masc_dsl.rules.syntax.embedded import Embedded
from masc_dsl.trees.spelling import basic_category


def contradictions(
    matched: Sequence[Embedded], unless: Sequence[Embedded], phrases: Collection[str], tags: Collection[str]
) -> Iterator[Diagnostic]:
    """Of the patterns of one rule, or of one side of a paraphrase."""
    certain = [(each, node) for each in matched if len(each.pattern.alternatives) == 1 for node in _certain(each)]
    bound = {name.text for each in matched for name in each.names(Name)}
    for embedded in (*matched, *unless):
        on = embedded.pattern.on
        for node in embedded.pattern.every(Node):
            reasons = [*_conflicts([node], on, bound), *(_misshapen(node, phrases, tags) if on == "tree" else ())]
            yield from (report("never-matches", embedded.place(node), reason=reason) for reason in reasons[:1])
    for (first, node), (second, twin) in combinations(certain, 2):
        if node.known_as and node.known_as == twin.known_as and (on := first.pattern.on) == second.pattern.on:
            alone = {*_conflicts([node], on, bound), *_conflicts([twin], on, bound)}
            for reason in [reason for reason in _conflicts([node, twin], on, bound) if reason not in alone][:1]:
                yield report("never-matches", second.place(twin), reason=f"as `{node.known_as}` is one node, {reason}")
    for embedded, (other, node) in product(unless, certain):
        roots = embedded.pattern.alternatives if embedded.pattern.on == other.pattern.on else ()
        if any(_implies(node, root, embedded.pattern.on, bound) for root in roots):
            reason = "this `unless` holds wherever the rule matches; narrow it, or remove it"
            yield report("never-matches", embedded.passage.place, reason=reason)


def _certain(embedded: Embedded) -> list[Node]:
    """The nodes that every match has."""
    nodes = list(embedded.pattern.alternatives)
    for node in nodes:
        nodes += [part.target for part in node.conjuncts if isinstance(part, Relation)]
    return nodes


def _conflicts(nodes: Sequence[Node], on: On, bound: set[str]) -> Iterator[str]:
    """Why no one node can fit all of these descriptions."""
    tests = [test for node in nodes for test in required_tests(node)]
    parts = [part for node in nodes for part in node.conjuncts]
    relations = [part for part in parts if isinstance(part, Relation)]
    if any(node.negated and not node.description for node in nodes):
        yield "every node fits what stands after the `!`; remove the `!`"
    yield from _clashes(tests)
    for relation, refusal in product(relations, (part.part for part in parts if isinstance(part, Not))):
        if _entails(relation, refusal, on, bound):
            yield f"`{relation.symbol}` is both required and, with `!`, forbidden; remove one of the two"
    for first, second in combinations(relations, 2):
        symbols, same_way = {first.symbol, second.symbol}, _way(first) == _way(second)
        if (same_way and RELATIONS[on][first.symbol].one_target) or ("<:" in symbols and symbols <= CHILD):
            labels = [label for label in (first.label, second.label) if label]
            if any(_clashes([*labels, *required_tests(first.target), *required_tests(second.target)])):
                yield f"`{first.symbol}` leads to one node, which cannot fit both; put `|` between the two, or `( )`"
    names = {node.known_as for node in nodes} - {None}
    for relation in relations:
        yield from _clashes_across(tests, relation, on)
        if on == "tree" and relation.symbol in DOWNWARD and (again := names & _names_below(relation.target)):
            yield f"`{min(map(str, again))}` cannot lie below itself; rename one of the two"
        if not RELATIONS[on][relation.symbol].reflexive and relation.target.known_as in names:
            yield f"`{relation.target.known_as}` cannot stand in `{relation.symbol}` to itself; rename one of the two"
    is_top = any(test.attribute == "depth" and _numbers([test]) == [0] for test in tests)
    is_top |= on == "tree" and any(spelled_labels(node) == {"ROOT"} for node in nodes)
    upward = symbols_leading(on, "up", "sister")
    for symbol in (relation.symbol for relation in relations if is_top and relation.symbol in upward):
        yield f"the root has nothing above or beside it; write `{'<' if on == 'tree' else '>'}` for `{symbol}`"


def _clashes_across(tests: Sequence[Test], relation: Relation, on: On) -> Iterator[str]:
    """Between what is said of a node, and what is said of it again by way of a relation."""
    if relation.symbol == "==":
        yield from _clashes([*tests, *required_tests(relation.target)])
    if relation.label and relation.symbol in ("<", ">"):
        yield from _clashes([relation.label, *(tests if relation.symbol == "<" else required_tests(relation.target))])
    for back in relation.target.conjuncts:
        if isinstance(back, Relation) and _way(back)[0] == RELATIONS[on][relation.symbol].inverse:
            for reason in _clashes([*tests, *required_tests(back.target)]):
                yield f"`{back.symbol}` leads back to the same node, and {reason}"


def _names_below(node: Node) -> set[str | None]:
    below = [part.target for part in node.conjuncts if isinstance(part, Relation) and part.symbol in DOWNWARD]
    return {each.known_as for each in below}.union(*map(_names_below, below))


def _way(relation: Relation) -> tuple[str, tuple[int, ...]]:
    """The same for two spellings of one relation."""
    if relation.symbol == "<i" and relation.numbers in ((1,), (-1,)):
        return "<," if relation.numbers == (1,) else "<-", ()
    return SYNONYMS.get(relation.symbol, relation.symbol), relation.numbers


def _clashes(tests: Sequence[Test]) -> Iterator[str]:
    if len(tests) == 1 and not isinstance(tests[0].values[0], Comparison):
        return
    for first, second in combinations(tests, 2):
        ones, others = literals(first), literals(second)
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
    categories = (test for test in required_tests(node) if test.attribute == "category")
    for text in (text for test in categories for text in literals(test) or ()):
        if basic_category(text) != text and text.replace("-", "") not in phrases:
            yield f"`@` drops function tags; write `@{basic_category(text)}`, or `{text}` without the `@`"
    vertical = (part for part in node.conjuncts if isinstance(part, Relation) and part.symbol in DOWNWARD | UPWARD)
    for relation in vertical:
        down = relation.symbol in DOWNWARD
        above, below = (node, relation.target) if down else (relation.target, node)
        uppers, lowers = spelled_labels(above), spelled_labels(below)
        if uppers and lowers and all(label in tags for label in uppers):
            if all(label in phrases and len(label) > 1 for label in lowers):
                reverse = relation.symbol.translate(str.maketrans("<>", "><")).removesuffix("i")
                yield f"`{min(uppers)}` is a tag, which has only a word below it; did you mean `{reverse}`?"
            elif all(label in tags and label.isalpha() and label not in (*uppers, "CD", "MD") for label in lowers):
                yield f"`{min(uppers)}` is a tag, which has only a word below it; for a sister, write `$` or `$+`"
        elif lowers == {"ROOT"} and down:
            yield "`ROOT` has nothing above it; did you mean `>`?"


def _implies(node: Node, other: Node, on: On, bound: set[str]) -> bool:
    """Whether whatever fits `node` fits `other`."""
    if (other.known_as in bound and other.known_as != node.known_as) or node.negated or other.negated:
        return False
    if any(not isinstance(part, Test) and part.name != node.known_as for part in other.description):
        return False
    described = {(_subject(test), test.negated, _spelling(test)) for test in required_tests(node)}
    if any((_subject(test), test.negated, _spelling(test)) not in described for test in required_tests(other)):
        return False
    return all(any(_entails(own, part, on, bound) for own in node.conjuncts) for part in other.conjuncts)


def _entails(own: Constraint, other: Constraint, on: On, bound: set[str]) -> bool:
    if not (isinstance(own, Relation) and isinstance(other, Relation)) or other.via or other.variable or other.edge:
        return False
    widened = _way(other)[0] in RELATIONS[on][own.symbol].implies.split() and not other.numbers
    if not widened and _way(own) != _way(other):
        return False
    same_label = other.label is None or (own.label is not None and _spelling(own.label) == _spelling(other.label))
    return same_label and _implies(own.target, other.target, on, bound)


def _subject(test: Test) -> Hashable:
    """What a test looks at: `pos` and `tag` are one thing."""
    feature = test.feature.text if isinstance(test.feature, Literal) else test.feature
    return (test.attribute == "MISC", feature) if feature else ATTRIBUTES.get(test.attribute, test.attribute)


def _spelling(test: Test) -> frozenset[Hashable]:
    """A test's values, without their places."""
    return frozenset(replace(value, span=PatternSpan(0, 0)) for value in test.values)


def _numbers(tests: Sequence[Test]) -> list[int]:
    """Some of the numbers that pass all these comparisons, and none only if there is none."""
    bounds = [[value for value in test.values if isinstance(value, Comparison)] for test in tests]
    least = int(any(test.attribute != "depth" for test in tests))
    tried = {least, *(max(value.number + step, least) for values in bounds for value in values for step in (-1, 0, 1))}
    return [
        number
        for number in sorted(tried)
        if all(
            any(COMPARISONS[value.operator](number, value.number) for value in values) != test.negated
            for test, values in zip(tests, bounds, strict=True)
            if len(values) == len(test.values)
        )
    ]
