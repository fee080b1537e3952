"""Which subject a verb has, and what that subject asks of it."""

from collections.abc import Iterator

from masc_dsl.editing.inflection import FINITE_TAGS, Agreement, morphology
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import WordSet


def has_label(tree: Tree, at: int, labels: str) -> bool:
    """`labels` names a list of `rules/morphology.trim`."""
    return tree.words[at].dep in morphology().words[labels]


def subject_of(tree: Tree, verb: int) -> int | None:
    """An auxiliary has the subject of its verb, a conjunct that of the first, and "which" stands for its noun."""
    while verb >= 0:
        if (subject := next(_dependents(tree, verb, "subject-label"), None)) is not None:
            antecedent = antecedent_of(tree, subject)
            return subject if antecedent < 0 else antecedent
        if any(word.head == verb and word.tag == "EX" for word in tree.words):
            return next(_dependents(tree, verb, "late-subject-label"), None)
        if not has_label(tree, verb, "auxiliary-label") and not has_label(tree, verb, "conjunct-label"):
            break
        verb = tree.words[verb].head
    return None


def antecedent_of(tree: Tree, at: int) -> int:
    """The noun for which a relative pronoun stands; -1 for any other word."""
    verb = tree.words[at].head
    is_relative = tree.words[at].tag in ("WDT", "WP") and verb >= 0 and has_label(tree, verb, "relative-label")
    return tree.words[verb].head if is_relative else -1


def finite_verbs(tree: Tree, subject: int) -> list[int]:
    return [at for at, word in enumerate(tree.words) if word.tag in FINITE_TAGS and subject_of(tree, at) == subject]


def conjuncts(tree: Tree, first: int) -> list[int]:
    """The word, and those that are joined to it."""
    return [first, *(at for later in _dependents(tree, first, "conjunct-label") for at in conjuncts(tree, later))]


def agreement_of(tree: Tree, head: int, kept: WordSet) -> Agreement:
    """Of the kept words of a phrase, were it a subject."""
    word = tree.words[head]
    if is_joined(tree, head, kept):
        return Agreement.PLURAL
    if (whole := _partitive_object(tree, head)) in kept:
        return agreement_of(tree, whole, kept)
    if listed := _listed(word.text):
        return listed
    is_count = word.tag == "CD" and word.text != "1" and not (word.text.isdigit() and len(word.text) == 4)  # no year
    return Agreement.PLURAL if word.tag in ("NNS", "NNPS") or is_count else Agreement.THIRD_SINGULAR


def _partitive_object(tree: Tree, head: int) -> int:
    """ "Men" in "half of the men"; -1 where the phrase is no partitive."""
    lists, words = morphology().words, tree.words
    noun, below = words[head].text.lower(), [at for at, word in enumerate(words) if word.head == head]
    is_indefinite = any(words[at].text.lower() in lists["indefinite-article"] for at in below)
    if noun not in lists["partitive"] and not (is_indefinite and noun in lists["indefinite-partitive"]):
        return -1
    links = [at for at in below if words[at].text.lower() in lists["partitive-link"]]
    return next((at for at, word in enumerate(words) if word.head in links and at > word.head), -1)


def determiners(tree: Tree, noun: int) -> Iterator[int]:
    return _dependents(tree, noun, "determiner-label")


def is_joined(tree: Tree, head: int, kept: WordSet) -> bool:
    """Whether "and" still joins it to another phrase."""
    members = conjuncts(tree, head)
    conjunctions = (at for member in members for at in _dependents(tree, member, "conjunction-label"))
    adds = any(tree.words[at].text.lower() in morphology().words["adding-conjunction"] for at in conjunctions)
    return adds and sum(member in kept for member in members) > 1


def agreement_of_text(text: str) -> Agreement | None:
    """Of a noun phrase that a template gives, by its last word before any "of". None where that is no known noun."""
    from lemminflect import getAllLemmas

    head = ["", *text.lower().partition(" of ")[0].split()][-1]
    if listed := _listed(head):
        return listed
    lemmas = getAllLemmas(head, "NOUN").get("NOUN")
    if not lemmas:
        return None
    return Agreement.THIRD_SINGULAR if lemmas[0] == head else Agreement.PLURAL


def _listed(word: str) -> Agreement | None:
    lists = {
        "first-person": Agreement.FIRST_SINGULAR,
        "singular-word": Agreement.THIRD_SINGULAR,
        "plural-word": Agreement.PLURAL,
    }
    return next((each for name, each in lists.items() if word.lower() in morphology().words[name]), None)


def _dependents(tree: Tree, head: int, labels: str) -> Iterator[int]:
    return (at for at, word in enumerate(tree.words) if word.head == head and has_label(tree, at, labels))
