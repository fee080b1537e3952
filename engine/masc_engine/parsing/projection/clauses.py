"""Verb phrases and clauses."""

from masc_engine.parsing.projection.nodes import (
    AUXILIARIES,
    FINITE,
    SUBJECTS,
    WH_WORDS,
    Node,
    Phrase,
    phrases,
    split_conjuncts,
)


def clause(node: Node) -> Phrase:
    own, conjuncts, after = split_conjuncts(node)
    start = next((at for at, child in enumerate(node.left) if child.dep in AUXILIARIES), len(node.left))
    front, verbal = node.left[:start], node.left[start:]
    finite = node.tag in FINITE or any(child.tag in FINITE for child in verbal)
    phrase = Phrase("VP", [node.leaf, *phrases(own)])
    between: list[Phrase] = []
    for child in reversed(verbal):
        between.insert(0, child.phrase)
        if child.dep in AUXILIARIES:
            phrase, between = Phrase("VP", [*between, phrase]), []
    full = any(child.has(*SUBJECTS) for child in conjuncts if child.dep == "conj")
    if conjuncts and not full:
        phrase = Phrase("VP", [phrase, *phrases(conjuncts + after)])
    if node.dep in ("conj", "acl") and not front and not (node.dep == "acl" and verbal):
        return phrase
    opener = []
    if front and (front[0].dep == "mark" or front[0].tag in WH_WORDS):
        first, *front = front
        opener = [
            first.leaf if first.dep == "mark" else Phrase("WHADVP" if first.tag == "WRB" else "WHNP", [first.leaf])
        ]
        if first.phrase.first != first.phrase.last:
            opener = [first.phrase]
    phrase = Phrase("S", [*phrases(front), phrase])
    if full:
        phrase = Phrase("S", [phrase, *phrases(conjuncts + after)])
    if opener or node.dep == "relcl" or (finite and node.dep == "ccomp" and node.index > node.head.index):
        return Phrase("SBAR", [*opener, phrase])
    return phrase
