"""Prepositional, adjective and adverb phrases, and the small words."""

from masc_engine.parsing.projection.nodes import (
    ADJECTIVES,
    ADVERBS,
    VERBS,
    Node,
    Phrase,
    adjoin,
    coordinate,
    leaves,
    phrases,
    split_conjuncts,
    split_preconjunct,
    unwrapped,
)


def function_word(node: Node) -> Phrase:
    if node.dep == "prt":
        return Phrase("PRT", [*phrases(node.left), node.leaf, *phrases(node.right)])
    if not node.roles:
        return node.leaf
    children = [*phrases(node.left), node.leaf, *phrases(node.right)]
    if node.dep in ("cc", "preconj"):
        return Phrase("CONJP", leaves(Phrase("", children)))
    return Phrase("", children)


def interjection(node: Node) -> Phrase:
    return Phrase("INTJ", [*phrases(node.left), node.leaf, *phrases(node.right)])


def prepositional(node: Node) -> Phrase:
    opening, left = split_preconjunct(node)
    own, conjuncts, after = split_conjuncts(node)
    children = [*phrases(left), node.leaf]
    label = "PP"
    for child in own:
        if child.dep == "pcomp" and child.kind != "verb" and not child.roles:  # "because of"
            children.append(child.leaf)
        elif child.dep == "pcomp" and child.phrase.label == "S" and child.is_finite:
            label = "SBAR"
            children.append(child.phrase)
        else:
            children.append(child.phrase)
    if node.text in ("instead", "rather") and own:
        children[-1:] = unwrapped(children[-1])
    return adjoin(coordinate(opening, Phrase(label, children), conjuncts), after)


def modifier(node: Node) -> Phrase:
    label = _label(node)
    if not node.roles:
        return node.leaf if _stands_bare(node) else Phrase(label, [node.leaf])
    opening, left = split_preconjunct(node)
    own, conjuncts, after = split_conjuncts(node)
    if conjuncts and not own and not any(child.roles for child in conjuncts):
        words = [*phrases(node.left), node.leaf, *(child.leaf for child in conjuncts)]
        return Phrase(label, words + phrases(after))
    core = [*phrases(left), node.leaf]
    if own and (own[0].text == "than" or (own[0].text == "as" and left)):
        phrase = adjoin(Phrase(label, core), own)
    else:
        phrase = Phrase(label, core + phrases(own))
    return adjoin(coordinate(opening, phrase, conjuncts), after)


def _label(node: Node) -> str:
    function = node.function
    if function == "advmod":
        return "ADVP"
    if function in ("acomp", "amod", "oprd"):
        return "ADJP"
    return "ADJP" if node.tag in ADJECTIVES or node.tag in VERBS else "ADVP"


def _stands_bare(node: Node) -> bool:
    """A lone word that modifies a following word, or follows an adjective or adverb, has no phrase of its own."""
    if node.head is node or node.dep == "conj" or node.head.kind == "verb":
        return False
    return node.index < node.head.index or (node.head.kind == "modifier" and node.tag in ADVERBS)
