"""What the text of a pattern makes certain about a node, whatever the tree."""

from collections.abc import Iterator

from masc_dsl.patterns.form import AllOf, AnyOf, Literal, Maybe, Node, Not, Relation, Test, children
from masc_dsl.patterns.relations import symbols_leading
from masc_dsl.trees.spelling import basic_category

CHILD = symbols_leading("tree", "child")
DOWNWARD = symbols_leading("tree", "child", "down")
UPWARD = symbols_leading("tree", "up")
SISTER = symbols_leading("tree", "sister")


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
    tests = (test for test in required_tests(node) if test.attribute in ("label", "category"))
    return frozenset(basic_category(text) for test in tests for text in literals(test) or ())


def required_tests(node: Node) -> list[Test]:
    return [] if node.negated else [part for part in node.description if isinstance(part, Test)]


def literals(test: Test) -> frozenset[str] | None:
    texts = [value.text for value in test.values if isinstance(value, Literal)]
    return frozenset(texts) if len(texts) == len(test.values) and test.attribute != "was" else None
