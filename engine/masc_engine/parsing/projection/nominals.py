"""Noun phrases and quantities."""

from masc_engine.parsing.projection.nodes import (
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

PREMODIFIERS = frozenset({"case", "compound", "amod", "nmod"})
NUMBER_PARTS = frozenset({"quantmod", "compound", "nummod", "advmod", "amod", "nmod"})


def nominal(node: DependencyNode) -> Constituent:
    if node.dep == "meta" and node.tag in ("LS", "CD") and not node.roles:
        return Constituent("LST", [node.leaf])
    if not node.roles:
        bare = node.is_premodifier or node.dep in ("quantmod", "compound", "nummod")
        return node.leaf if bare and node.head is not node else Constituent("NP", [node.leaf])
    if node.is_premodifier and "case" not in node.roles:
        return _premodifier(node)
    opening, left = split_preconjunct(node)
    own, conjuncts, after = split_conjuncts(node)
    core = _quantity(node, left) if node.tag == "CD" else [*phrases(left), node.leaf]
    while own and _is_flat(own[0]):
        core += leaves(own[0].phrase)
        own = own[1:]
    if conjuncts and not own and _has_flat_conjuncts(node, conjuncts):
        core = phrases(opening) + core + [leaf for child in conjuncts for leaf in unwrapped(child.phrase)]
        own, conjuncts, after = after, [], []
        while own and _is_flat(own[0]):
            core += leaves(own[0].phrase)
            own = own[1:]
    if own and own[0].dep == "acl" and own[0].phrase.label in ("S", "SBAR") and not own[0].before:
        core.append(own[0].phrase)
        own = own[1:]
    phrase = _modified(Constituent("NP", core), own)
    return _modified(coordinate(opening, phrase, conjuncts), after)


def _is_flat(child: DependencyNode) -> bool:
    if child.dep == "appos" and child.tag == "NNP" and not child.before and child.roles <= {"compound"}:
        return True
    if child.dep == "nummod":
        return "," not in child.before
    return child.dep in ("case", "compound", "nmod", "quantmod") or child.text in ("inc.", "jr.")


def _has_flat_conjuncts(node: DependencyNode, conjuncts: list[DependencyNode]) -> bool:
    """Bare nouns, the parts of a firm's name, and nouns that share a determiner make one flat phrase."""
    if not all(child.roles <= PREMODIFIERS and child.kind != "verb" for child in conjuncts):
        return False
    if all(child.roles <= {"case"} for child in conjuncts) or any(child.text == "&" for child in conjuncts):
        return True
    return not node.roles.isdisjoint(("det", "poss")) and not any(child.tag.startswith("NNP") for child in conjuncts)


def _modified(phrase: Constituent, modifiers: list[DependencyNode]) -> Constituent:
    """Modifiers that follow a noun are sisters of its NP; an apposition is set beside all that precedes it."""
    start = 0
    for at, child in enumerate(modifiers):
        if at > start and child.dep == "appos" and "," in child.before:
            phrase, start = adjoin(phrase, modifiers[start:at]), at
    return adjoin(phrase, modifiers[start:])


def _quantity(node: DependencyNode, left: list[DependencyNode]) -> list[Constituent]:
    start = len(left)
    while start and left[start - 1].dep in NUMBER_PARTS:
        start -= 1
    number = leaves(Constituent("", [*phrases(left[start:]), node.leaf]))
    plain = len(number) == 1 or (len(number) == 2 and number[0].label in ("$", "#", "NNP", "JJ", "NN"))
    return phrases(left[:start]) + (number if plain else [Constituent("QP", number)])


def _premodifier(node: DependencyNode) -> Constituent:
    """The Treebank gives no structure to the nouns before a noun, but does to amounts."""
    whole = Constituent("", [*phrases(node.left), node.leaf, *phrases(node.right)])
    if node.tag == "CD" or node.dep == "nummod":
        words = leaves(whole)
        if words[0].label in ("$", "#"):
            return Constituent("ADJP", words if len(words) == 2 else [Constituent("QP", words)])
        return Constituent("QP", words)
    if node.text == "%":
        return Constituent("ADJP", whole.children)
    if node.dep == "poss":
        return Constituent("NP", whole.children)
    is_town_and_state = node.dep == "nmod" and "," in node.after and any("," in child.after for child in node.left)
    if node.tag.startswith("NNP") and (is_town_and_state or (node.right and node.right[0].dep == "prep")):
        return Constituent("NAC", whole.children)
    return Constituent("", leaves(whole)) if node.right else whole
