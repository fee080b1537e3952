"""A dependency tree made ready to be read as phrases: projective, without punctuation, its coordinations flat."""

from masc_engine.parsing.projection.nodes import ADJECTIVES, ADVERBS, AUXILIARIES, SUBJECTS, VERBS, Node, top_down

MARKS = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"})


def reshape(nodes: list[Node]) -> tuple[Node, list[Node]]:
    """The root, and the punctuation marks that were taken out of the tree."""
    root = next(node for node in nodes if node.governor < 0)
    for node in nodes:
        node.head = nodes[node.governor] if node.governor >= 0 else root
    marks = [node for node in nodes if node.tag in MARKS and node is not root]
    words = [node for node in nodes if node.tag not in MARKS or node is root]
    for node in words:
        while node.head.tag in MARKS and node.head is not root:
            node.head = node.head.head
    for node in words:
        if node.dep in ("conj", "cc") and node.head.dep == "conj" and node.head.index < node.index:
            node.head = node.head.head
    _make_projective(words, root)
    for node in words:
        if node is not root:
            (node.head.left if node.index < node.head.index else node.head.right).append(node)
    for node in top_down(root):
        node.kind = _kind(node)
    return root, marks


def _make_projective(words: list[Node], root: Node) -> None:
    """Lift the shortest arc that passes over a word that its head does not govern, until none does."""
    while crossing := [
        node
        for at, node in enumerate(words)
        if any(
            not min(node.index, node.head.index) <= other.head.index <= max(node.index, node.head.index)
            or other is root
            for other in words
            if min(node.index, node.head.index) < other.index < max(node.index, node.head.index)
        )
        and not all(
            _governs(node.head, other)
            for other in words
            if min(node.index, node.head.index) < other.index < max(node.index, node.head.index)
        )
    ]:
        node = min(crossing, key=lambda node: abs(node.index - node.head.index))
        node.head = node.head.head


def _governs(head: Node, node: Node) -> bool:
    while node is not head and node.head is not node:
        node = node.head
    return node is head


def _kind(node: Node) -> str:
    if node.dep in ("prep", "agent") or (node.has("pobj", "pcomp") and node.tag in ("IN", "TO")):
        return "preposition"
    if node.dep in ("amod", "acomp", "mark", "cc", "prt", "aux", "auxpass", "neg", "intj", "preconj"):
        return "modifier"
    if (node.tag in VERBS and node.dep not in ("compound", "nmod", "pobj")) or node.has(*SUBJECTS, *AUXILIARIES):
        return "verb"
    if node.tag in ADJECTIVES | ADVERBS | {"IN"} and node.dep not in ("nsubj", "nsubjpass", "dobj", "pobj"):
        return "modifier"
    return "noun"
