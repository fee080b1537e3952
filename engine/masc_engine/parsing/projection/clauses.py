"""Verb phrases and clauses."""

from itertools import pairwise

from masc_engine.parsing.projection.nodes import (
    AUXILIARIES,
    FINITE,
    SUBJECTS,
    VERBS,
    WH_WORDS,
    Constituent,
    DependencyNode,
    leaves,
    phrases,
    split_conjuncts,
    unwrapped,
)

# The Treebank makes the object of these verbs the subject of their infinitive. Each is the start of all its forms.
RAISING = (
    "allow",
    "permit",
    "requir",
    "forc",
    "caus",
    "enabl",
    "expect",
    "want",
    "lead",
    "led",
    "get",
    "prompt",
    "help",
)
COPULAS = frozenset({"is", "are", "was", "were", "am", "'s"})
COMPLEMENTS = frozenset({"attr", "acomp", "xcomp", "auxpass"})


def clause(node: DependencyNode) -> Constituent:
    opener, left = _split_opener(node)
    own, conjuncts, after = split_conjuncts(node)
    # Conjuncts join at the level that they reach themselves: a VP, an S or an SBAR.
    predicates, clauses = _split_at(conjuncts, ("S", "SINV", "SQ", "SBARQ", "SBAR"))
    is_subordinate = bool(opener) or _has_silent_opener(node)
    clauses, subordinates = _split_at(clauses, ("SBAR",)) if is_subordinate else (clauses, [])
    next((level for level in (subordinates, clauses, predicates) if level), []).extend(after)
    joined, left = _split_run_on(node, left)
    label, children = _core(node, left, own, predicates, bool(opener))
    if _is_bare_predicate(node, opener, left):
        phrase = Constituent("VP", children[:-1] + children[-1].children) if len(children) > 1 else children[0]
        if not clauses and not joined:
            return phrase
    phrase = Constituent(label, children)
    if clauses and label == "S" and not opener:
        shared = _shared_front(left)
        phrase = Constituent("S", [*children[:shared], Constituent("S", children[shared:]), *phrases(clauses)])
    elif clauses:
        phrase = Constituent(label, [phrase, *phrases(clauses)])
    if joined:
        phrase = Constituent("S", [*phrases(joined), phrase])
    if opener and _is_question(node) and opener[-1].label.startswith("WH"):
        phrase.label = "SQ"
        phrase = Constituent("SBARQ", [*opener, phrase])
    elif is_subordinate:
        phrase = Constituent("SBAR", [*opener, phrase])
    if subordinates:
        phrase = Constituent("SBAR", [phrase, *phrases(subordinates)])
    return Constituent("PRN", [phrase]) if node.dep == "parataxis" else phrase


def _shared_front(left: list[DependencyNode]) -> int:
    return int(bool(left) and left[0].dep == "cc")


def _split_at(
    conjuncts: list[DependencyNode], labels: tuple[str, ...]
) -> tuple[list[DependencyNode], list[DependencyNode]]:
    """Split before the first conjunct with one of the labels, and before its conjunction."""
    start = 0
    for at, child in enumerate(conjuncts):
        if child.dep == "conj":
            if child.phrase.label in labels:
                return conjuncts[:start], conjuncts[start:]
            start = at + 1
    return conjuncts, []


def _split_run_on(
    node: DependencyNode, left: list[DependencyNode]
) -> tuple[list[DependencyNode], list[DependencyNode]]:
    """spaCy makes a clause before a semicolon, a comma or "so" a complement of the clause after it."""
    for at, (child, following) in enumerate(pairwise(left), 1):
        if child.dep != "ccomp":
            continue
        if following.text == "so":
            return left[: at + 1], left[at + 1 :]
        if ":" in following.before or (following.before == (",",) and not node.roles.isdisjoint(COMPLEMENTS)):
            return left[:at], left[at:]
    return [], left


def _split_opener(node: DependencyNode) -> tuple[list[Constituent], list[DependencyNode]]:
    """The complementizer or wh-phrase, with the adverbs before it; and the other left dependents."""
    left = node.left
    for at, child in enumerate(left):
        if child.dep == "mark":
            while at + 1 < len(left) and left[at + 1].dep == "mark":
                at += 1
            parts = ([word.phrase] if word.text.endswith("ly") else unwrapped(word.phrase) for word in left[: at + 1])
            return [part for own in parts for part in own], left[at + 1 :]
        if wh := _wh_phrase(child, node):
            return [*phrases(left[:at]), wh], left[at + 1 :]
        if child.dep not in ("advmod", "neg", "cc", "preconj", "intj"):
            break
    return [], left


def _wh_phrase(child: DependencyNode, verb: DependencyNode) -> Constituent | None:
    phrase = child.phrase
    if child.kind == "verb" or phrase.last - phrase.first > 6:
        return None
    words = leaves(phrase)
    relative = child.text == "that" and verb.function == "relcl" and len(words) == 1
    if not (relative or words[0].label in WH_WORDS or words[-1].label in WH_WORDS):
        return None
    label = phrase.label.removeprefix("WH")
    label = label if label in ("NP", "PP", "ADJP", "ADVP") else "NP"
    children = unwrapped(phrase)
    for inner in children:
        _mark_as_wh(inner)
    return Constituent("WH" + label, children)


def _mark_as_wh(phrase: Constituent) -> None:
    """The phrases down to the wh-word, as in "some of which"."""
    if phrase.label in ("NP", "PP", "ADJP", "ADVP") and any(word.label in WH_WORDS for word in leaves(phrase)):
        phrase.label = "WH" + phrase.label
        for inner in phrase.children:
            _mark_as_wh(inner)


def _is_question(node: DependencyNode) -> bool:
    """The main clause, or a quotation that a comma or a colon introduces."""
    return node.function == "ROOT" or (node.dep == "ccomp" and "``" in node.before and len(node.before) > 1)


def _is_bare_predicate(node: DependencyNode, opener: list[Constituent], left: list[DependencyNode]) -> bool:
    if opener or not node.roles.isdisjoint(SUBJECTS):
        return False
    return node.dep == "conj" or (node.dep in ("acl", "dep") and "aux" not in node.roles)


def _has_silent_opener(node: DependencyNode) -> bool:
    if node.dep == "relcl":
        return True
    if node.dep not in ("ccomp", "acl") or node.index < node.head.index or not node.is_finite:
        return False
    return not ("``" in node.before and len(node.before) > 1) and ":" not in node.before and node.before != (",",)


def _core(
    node: DependencyNode,
    left: list[DependencyNode],
    own: list[DependencyNode],
    conjuncts: list[DependencyNode],
    opened: bool,
) -> tuple[str, list[Constituent]]:
    """The label and the children of the clause without its complementizer."""
    subject = max((at for at, child in enumerate(left) if child.dep in SUBJECTS), default=-1)
    start = next((at for at in range(subject + 1, len(left)) if left[at].dep in AUXILIARIES), len(left))
    front, verbal = left[:start], left[start:]
    if subject < 0 and (late := [at for at, child in enumerate(own) if child.dep in SUBJECTS]):
        verb = _predicate(node, verbal, own[: late[0]], [])
        asks = opened or all(child.dep in ("cc", "intj") for child in front)
        if asks and not verbal and node.head is node and node.text in COPULAS:
            return "SQ", [*phrases(front), node.leaf, *phrases(own + conjuncts)]
        return "SINV", [*phrases(front), verb, *phrases(own[late[0] :] + conjuncts)]
    inverted = any(child.dep in AUXILIARIES for child in front)
    label = "S" if not inverted else "SQ" if _is_question(node) else "SINV"
    predicate = _predicate(node, verbal, own, conjuncts)
    if predicate.label != "VP":  # in "makes it a crime", what follows the subject belongs to the predicate
        front, inner = front[: subject + 1], front[subject + 1 :]
        parts = (unwrapped(child.phrase) if len(child.phrase.children) == 1 else [child.phrase] for child in inner)
        predicate = Constituent(predicate.label, [*(each for part in parts for each in part), *predicate.children])
    if conjuncts and front and front[-1].dep == "preconj":  # "not only"
        front, predicate = front[:-1], Constituent(predicate.label, [front[-1].phrase, *predicate.children])
    return label, [*phrases(front), predicate]


def _predicate(
    node: DependencyNode, verbal: list[DependencyNode], own: list[DependencyNode], conjuncts: list[DependencyNode]
) -> Constituent:
    """A VP for the verb, and one around it for each auxiliary."""
    if node.kind == "verb" and node.tag not in VERBS and not verbal and not node.roles.isdisjoint(SUBJECTS):
        label = "NP" if node.tag.startswith(("NN", "CD")) else "ADVP" if node.tag == "RB" else "ADJP"
        if node.function in ("ccomp", "advcl", "pcomp"):
            return Constituent(label, [node.leaf, *phrases(own + conjuncts)])
    second = next((child for child in conjuncts if child.dep == "conj"), None)
    if second and not own and second.kind == "verb" and not second.left and second.tag == node.tag:
        phrase = Constituent("VP", [node.leaf, *(part for child in conjuncts for part in _parts(child))])
        conjuncts = []
    else:
        phrase = Constituent("VP", [node.leaf, *_complements(node, own)])
    auxiliaries = [child for child in verbal if child.dep in AUXILIARIES]
    level = _shared_auxiliaries(node, auxiliaries, second) if second else 0
    between: list[Constituent] = []
    for child in reversed(verbal):
        if conjuncts and level and child is auxiliaries[level - 1]:
            phrase, conjuncts = Constituent("VP", [phrase, *phrases(conjuncts)]), []
        between.insert(0, child.phrase)
        if child.dep in AUXILIARIES:
            phrase, between = Constituent("VP", [*between, phrase]), []
    return Constituent("VP", [phrase, *phrases(conjuncts)]) if conjuncts else phrase


def _parts(child: DependencyNode) -> list[Constituent]:
    return unwrapped(child.phrase) if child.dep == "conj" else [child.phrase]


def _shared_auxiliaries(node: DependencyNode, auxiliaries: list[DependencyNode], second: DependencyNode) -> int:
    """How many of the first verb's auxiliaries also govern the second: those above the verb that it resembles."""
    lead = next((child for child in second.left if child.dep in AUXILIARIES), second)
    if lead.tag in FINITE:
        return 0
    chain = [*auxiliaries, node]
    return max((at for at, verb in enumerate(chain) if verb.tag == lead.tag), default=len(auxiliaries))


def _complements(node: DependencyNode, own: list[DependencyNode]) -> list[Constituent]:
    """An object and what is said of it make a small clause."""
    found: list[Constituent] = []
    for at, child in enumerate(own):
        follows_object = at > 0 and own[at - 1].dep == "dobj"
        if follows_object and child.dep == "xcomp" and child.phrase.label == "S" and node.text.startswith(RAISING):
            found[-1] = Constituent("S", [found[-1], *child.phrase.children])
        elif child.dep != "oprd" or child.kind == "verb" or node.text.startswith(("seem", "appear")):
            found.append(child.phrase)
        elif follows_object:
            found[-1] = Constituent("S", [found[-1], child.phrase])
        else:
            found.append(Constituent("S", [child.phrase]))
    return found
