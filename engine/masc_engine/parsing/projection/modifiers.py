"""Prepositional, adjective and adverb phrases."""

from masc_engine.parsing.projection.nodes import ADJECTIVES, VERBS, Node, Phrase, phrases, split_conjuncts


def prepositional(node: Node) -> Phrase:
    own, conjuncts, after = split_conjuncts(node)
    phrase = Phrase("PP", [*phrases(node.left), node.leaf, *phrases(own)])
    return Phrase("PP", [phrase, *phrases(conjuncts + after)]) if conjuncts else phrase


def modifier(node: Node) -> Phrase:
    children = [*phrases(node.left), node.leaf, *phrases(node.right)]
    if len(children) == 1 and (
        node.dep in ("amod", "mark", "cc", "aux", "auxpass", "neg", "preconj", "quantmod")
        or (node.head.kind != "verb" and node.index < node.head.index)
    ):
        return node.leaf
    if node.dep == "prt":
        return Phrase("PRT", children)
    return Phrase("ADJP" if node.tag in ADJECTIVES | VERBS else "ADVP", children)
