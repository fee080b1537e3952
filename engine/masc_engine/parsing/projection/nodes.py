"""The two trees that the projection works on."""

from collections.abc import Iterable

from masc_dsl.trees.tree import Word

SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"})
AUXILIARIES = frozenset({"aux", "auxpass"})
FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
VERBS = FINITE | {"VB", "VBG", "VBN"}
ADJECTIVES = frozenset({"JJ", "JJR", "JJS", "AFX"})
ADVERBS = frozenset({"RB", "RBR", "RBS", "WRB", "RP"})
WH_WORDS = frozenset({"WDT", "WP", "WP$", "WRB"})


class Constituent:
    """A constituent, or with no children a tagged word. `first` and `last` number its words.

    A phrase without a label is a mere run of phrases, which dissolves in the phrase that takes it in.
    """

    __slots__ = ("children", "first", "label", "last")
    children: list["Constituent"]

    def __init__(self, label: str, children: list["Constituent"], index: int = 0) -> None:
        self.label = label
        for child in children:
            if not child.label and child.children:
                children = [part for child in children for part in ([child] if child.label else unwrapped(child))]
                break
        self.children = children
        self.first: int = children[0].first if children else index
        self.last: int = children[-1].last if children else index


class DependencyNode:
    """A word among its dependents, which `left` and `right` hold in the order of the sentence."""

    __slots__ = (
        "after", "before", "dep", "head", "index", "kind", "leaf", "left", "phrase", "right", "roles", "tag", "text",
    )  # fmt: skip

    def __init__(self, index: int, word: Word) -> None:
        self.index = index
        self.text = word.text.lower()
        self.tag = word.tag
        self.dep = word.dep
        self.head = self  # the root's stays so
        self.kind = ""
        self.left: list[DependencyNode] = []
        self.right: list[DependencyNode] = []
        self.roles: set[str] = set()  # the labels of its dependents
        self.before: tuple[str, ...] = ()  # the tags of the punctuation just before its phrase
        self.after: tuple[str, ...] = ()  # and of that just after the word itself
        self.leaf = self.phrase = Constituent(word.tag, [], index)

    @property
    def is_premodifier(self) -> bool:
        return self.index < self.head.index and self.head.kind == "noun"

    @property
    def is_finite(self) -> bool:
        return next((child for child in self.left if child.dep in AUXILIARIES), self).tag in FINITE

    @property
    def function(self) -> str:
        """The label of the word, or of the first conjunct if it is a later one."""
        return self.head.dep if self.dep == "conj" else self.dep


def top_down(root: DependencyNode) -> list[DependencyNode]:
    order = [root]
    for node in order:
        order += node.left
        order += node.right
    return order


def phrases(nodes: Iterable[DependencyNode]) -> list[Constituent]:
    return [node.phrase for node in nodes]


def leaves(phrase: Constituent) -> list[Constituent]:
    found, pending = [], [phrase]
    while pending:
        phrase = pending.pop()
        if phrase.children:
            pending += phrase.children[::-1]
        else:
            found.append(phrase)
    return found


def unwrapped(phrase: Constituent) -> list[Constituent]:
    return phrase.children or [phrase]


def adjoin(phrase: Constituent, modifiers: list[DependencyNode]) -> Constituent:
    return Constituent(phrase.label, [phrase, *phrases(modifiers)]) if modifiers else phrase


def split_conjuncts(node: DependencyNode) -> tuple[list[DependencyNode], list[DependencyNode], list[DependencyNode]]:
    """The right dependents before, within and after a coordination."""
    if "conj" not in node.roles:
        return node.right, [], []
    places = [at for at, child in enumerate(node.right) if child.dep in ("cc", "conj")]
    if not places:
        return node.right, [], []
    return node.right[: places[0]], node.right[places[0] : places[-1] + 1], node.right[places[-1] + 1 :]


def split_preconjunct(node: DependencyNode) -> tuple[list[DependencyNode], list[DependencyNode]]:
    """The left dependents that open a coordination ("both", "either"), and the others."""
    count = int("conj" in node.roles and bool(node.left) and node.left[0].dep == "preconj")
    return node.left[:count], node.left[count:]


def coordinate(opening: list[DependencyNode], first: Constituent, conjuncts: list[DependencyNode]) -> Constituent:
    """One flat phrase of all conjuncts, which is a UCP where they are of unlike kinds."""
    if not conjuncts:
        return first
    alike = all(child.phrase.label == first.label for child in conjuncts if child.dep == "conj")
    return Constituent(first.label if alike else "UCP", [*phrases(opening), first, *phrases(conjuncts)])
