"""A dependency tree made ready to be read as phrases: projective, without punctuation, its coordinations flat."""

from collections.abc import Sequence
from operator import attrgetter

from masc_dsl.trees.tree import Word
from masc_engine.parsing.projection.nodes import (
    ADJECTIVES,
    ADVERBS,
    AUXILIARIES,
    SUBJECTS,
    VERBS,
    DependencyNode,
    top_down,
)

MARKS = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"})
FUNCTION_WORDS = frozenset({"mark", "cc", "preconj", "prt", "aux", "auxpass", "neg", "case", "det", "predet"})
ARGUMENTS = frozenset({"nsubj", "nsubjpass", "dobj", "pobj", "expl", "dative", "appos", "poss"})
CLAUSE_MAKERS = SUBJECTS | AUXILIARIES


def reshape(words: Sequence[Word]) -> tuple[list[DependencyNode], list[DependencyNode]]:
    """The words, each after all its dependents, and the punctuation marks that were taken out of the tree."""
    nodes = [DependencyNode(index, word) for index, word in enumerate(words)]
    for node, word in zip(nodes, words, strict=True):
        if word.head < 0:
            root = node
        else:
            node.head = nodes[word.head]
            node.head.roles.add(node.dep)
    marks = [node for node in nodes if node.tag in MARKS and node is not root and not node.text.isalnum()]
    kept = _without(marks, nodes)
    for node in kept:
        if node is not root:
            _reattach(node)
            node.head.right.append(node)
    _nest(root, kept)
    order = top_down(root)
    for node in order:
        node.kind = _kind(node)
    return order[::-1], marks


def _without(marks: list[DependencyNode], nodes: list[DependencyNode]) -> list[DependencyNode]:
    removed = set(marks)
    kept: list[DependencyNode] = []
    before: tuple[str, ...] = ()
    for node in nodes:
        if node in removed:
            before += (node.tag,)
            if kept:
                kept[-1].after = before
            continue
        while node.head in removed:
            node.head = node.head.head
        node.before, before = before, ()
        kept.append(node)
    return kept


def _reattach(node: DependencyNode) -> None:
    """spaCy chains conjuncts, each on the one before; the Treebank makes them sisters."""
    head = node.head
    if node.dep in ("conj", "cc") and head.dep == "conj" and head.head.index < head.index < node.index:
        own_subject = not head.roles.isdisjoint(CLAUSE_MAKERS)
        if node.dep == "conj" and not (own_subject and node.roles.isdisjoint(CLAUSE_MAKERS)):
            node.head = head.head
            if head.right and head.right[-1].dep == "cc":
                conjunction = head.right.pop()
                conjunction.head = node.head
                node.head.right.append(conjunction)


def _nest(root: DependencyNode, kept: list[DependencyNode]) -> None:
    """Sort dependents into left and right. One that other words cut off from its head moves up until it fits."""
    spans = {node: (place, place) for place, node in enumerate(kept)}
    for node in reversed(top_down(root)):
        children, node.right = node.right, []
        node.roles = set()
        if not children:
            continue
        children.sort(key=attrgetter("index"))
        first, last = spans[node]
        for child in reversed(children):
            if spans[child][1] == first - 1:
                first = spans[child][0]
                node.left.insert(0, child)
        for child in children:
            # A conjunction whose second half hangs higher up goes there too.
            dangles = (
                child.dep == "cc" and node is not root and all(spans[c][0] != spans[child][1] + 1 for c in children)
            )
            if spans[child][0] == last + 1 and not dangles:
                last = spans[child][1]
                node.right.append(child)
            if first <= spans[child][0] <= last:
                node.roles.add(child.dep)
            else:
                child.head = node.head
                node.head.right.append(child)
        spans[node] = first, last
        node.before = kept[first].before


def _kind(node: DependencyNode) -> str:
    tag, dep = node.tag, node.dep
    if dep in FUNCTION_WORDS or (dep == "punct" and not node.roles):
        return "function"
    if dep == "intj" or tag == "UH":
        return "interjection"
    if not node.roles.isdisjoint(CLAUSE_MAKERS):
        return "verb"
    if "pobj" in node.roles or "pcomp" in node.roles or dep in ("prep", "agent"):
        return "preposition"
    if (node.is_premodifier and tag in VERBS) or dep in ("acomp", "amod"):
        return "modifier"
    if dep in ARGUMENTS:
        return "noun"
    if tag in VERBS or (tag == "TO" and dep == "xcomp"):  # "if we need to"
        return "modifier" if dep == "conj" and node.head.kind == "modifier" else "verb"
    if tag in ADJECTIVES or tag in ADVERBS or tag == "IN" or dep == "advmod":
        return "modifier"
    return "noun"
