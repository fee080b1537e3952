"""Prepositional, adjective and adverb phrases, and the small words."""

from masc_engine.parsing.projection.nodes import (
    ADJECTIVES,
    ADVERBS,
    VERBS,
    Constituent,
    DependencyNode,
    adjoin,
    coordinate,
    leaves,
    phrases,
    split_conjuncts,
    split_preconjunct,
    unwrapped,
)

# Adverbs that have a phrase of their own before a noun phrase, and those that have none before a preposition.
BEFORE_NOUN = {"now", "then", "once", "still", "also", "perhaps", "formerly", "currently", "previously"}
BEFORE_NOUN |= {"mostly", "mainly", "particularly", "especially"}
FOCUSING = frozenset({"only", "just", "even"})


def function_word(node: DependencyNode) -> Constituent:
    if node.dep == "prt":
        return Constituent("PRT", [*phrases(node.left), node.leaf, *phrases(node.right)])
    if not node.roles:
        return Constituent("ADVP", [node.leaf]) if node.text == "never" and node.head.kind == "verb" else node.leaf
    children = [*phrases(node.left), node.leaf, *phrases(node.right)]
    if node.dep in ("cc", "preconj") and node.text not in ("and", "or", "but"):
        return Constituent("CONJP", leaves(Constituent("", children)))
    return Constituent("", children)


def interjection(node: DependencyNode) -> Constituent:
    """Interjections in a row, as in "oh yes", make one."""
    parts = [*phrases(node.left), node.leaf, *phrases(node.right)]
    flat = (unwrapped(part) if part.label == "INTJ" else [part] for part in parts)
    return Constituent("INTJ", [inner for part in flat for inner in part])


def prepositional(node: DependencyNode) -> Constituent:
    opening, left = split_preconjunct(node)
    own, conjuncts, after = split_conjuncts(node)
    children = [*phrases(left), node.leaf]
    label = "ADVP" if not node.roles and node.tag in ("RP", "RB") else "PP"
    for child in own:
        if child.dep == "pcomp" and child.kind != "verb" and not child.roles:  # "because of", "for now"
            children.append(Constituent("NP", [child.leaf]) if child.text in ("now", "then") else child.leaf)
        elif child.dep == "pcomp" and child.phrase.label == "S" and child.is_finite:
            label = "SBAR"
            children.append(child.phrase)
        else:
            children.append(child.phrase)
    if node.text in ("instead", "rather") and own:
        children[-1:] = unwrapped(children[-1])
    return adjoin(coordinate(opening, Constituent(label, children), conjuncts), after)


def modifier(node: DependencyNode) -> Constituent:
    label = _label(node)
    if not node.roles:
        return node.leaf if _stands_bare(node) else Constituent(label, [node.leaf])
    if node.is_premodifier and not node.right and all(_is_plain_premodifier(child, node) for child in node.left):
        return Constituent("", leaves(Constituent("", [*phrases(node.left), node.leaf])))
    opening, left = split_preconjunct(node)
    own, conjuncts, after = split_conjuncts(node)
    if conjuncts and not own and not any(child.roles for child in conjuncts):
        words = [*phrases(node.left), node.leaf, *(child.leaf for child in conjuncts)]
        return Constituent(label, words + phrases(after))
    core = [*phrases(left), node.leaf]
    if node.is_premodifier and "npadvmod" in node.roles:  # "faith-based"
        core = leaves(Constituent("", core))
    is_graded = bool(left) or node.tag in ("JJR", "RBR")
    if own and (own[0].text == "than" or (is_graded and (own[0].text == "as" or own[0].dep in ("advcl", "ccomp")))):
        phrase = adjoin(Constituent(label, core), own)
    else:
        phrase = Constituent(label, core + phrases(own))
    return adjoin(coordinate(opening, phrase, conjuncts), after)


def _is_plain_premodifier(child: DependencyNode, adjective: DependencyNode) -> bool:
    """ "Southeast Asian" and "bank holding" are no phrases, where "most famous" and "faith-based" are."""
    if child.dep == "npadvmod":
        return adjective.tag == "VBG" and child.index + 1 == adjective.index
    return child.dep in ("amod", "compound", "nmod") and child.tag not in ADVERBS and child.tag not in ("JJR", "JJS")


def _label(node: DependencyNode) -> str:
    function = node.function
    if node.tag == "WRB":
        return "WHADVP"
    if function == "advmod":
        return "ADVP"
    if function in ("acomp", "amod", "oprd"):
        return "ADJP"
    return "ADJP" if node.tag in ADJECTIVES or node.tag in VERBS else "ADVP"


def _stands_bare(node: DependencyNode) -> bool:
    """A lone word that modifies a following word, or follows an adjective or adverb, has no phrase of its own."""
    precedes, kind = node.index < node.head.index, node.head.kind
    if node.text in ("else", "than") or (node.text == "so" and precedes):
        return True
    if node.head is node or node.dep == "conj" or kind == "verb" or (node.dep == "advmod" and "," in node.after):
        return False
    if precedes and node.dep == "advmod" and kind in ("preposition", "noun"):
        return node.text in FOCUSING if kind == "preposition" else node.text not in BEFORE_NOUN
    return precedes or (kind == "modifier" and node.tag in ADVERBS)
