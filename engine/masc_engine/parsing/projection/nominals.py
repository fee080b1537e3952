"""Noun phrases."""

from masc_engine.parsing.projection.nodes import Node, Phrase, phrases, split_conjuncts

FLAT = frozenset({"det", "predet", "compound", "nmod", "nummod", "quantmod", "case"})


def nominal(node: Node) -> Phrase:
    own, conjuncts, after = split_conjuncts(node)
    core = [*phrases(node.left), node.leaf]
    while own and own[0].dep in FLAT:
        core.append(own[0].phrase)
        own = own[1:]
    if len(core) == 1 and not node.right and (node.dep in FLAT or node.tag in ("PRP$", "WP$")):
        return node.leaf
    phrase = Phrase("NP", core)
    for level in (own, conjuncts, after):
        if level:
            phrase = Phrase("NP", [phrase, *phrases(level)])
    return phrase
