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


class Phrase:
    """A constituent, or with no children a tagged word. `first` and `last` number its words."""

    __slots__ = ("children", "first", "label", "last")

    def __init__(self, label: str, children: list["Phrase"], index: int = 0) -> None:
        self.label = label
        self.children = children
        self.first: int = children[0].first if children else index
        self.last: int = children[-1].last if children else index


class Node:
    """A word among its dependents, which `left` and `right` hold in the order of the sentence."""

    __slots__ = ("dep", "governor", "head", "index", "kind", "leaf", "left", "phrase", "right", "tag", "text")

    def __init__(self, index: int, word: Word) -> None:
        self.index = index
        self.text = word.text.lower()
        self.tag = word.tag
        self.dep = word.dep
        self.governor = word.head
        self.head = self
        self.kind = ""
        self.left: list[Node] = []
        self.right: list[Node] = []
        self.leaf = self.phrase = Phrase(word.tag, [], index)

    def has(self, *deps: str) -> bool:
        return any(child.dep in deps for child in self.left) or any(child.dep in deps for child in self.right)


def top_down(root: Node) -> list[Node]:
    order = [root]
    for node in order:
        order += node.left
        order += node.right
    return order


def phrases(nodes: Iterable[Node]) -> list[Phrase]:
    return [node.phrase for node in nodes]


def split_conjuncts(node: Node) -> tuple[list[Node], list[Node], list[Node]]:
    """The right dependents before, within and after a coordination."""
    places = [at for at, child in enumerate(node.right) if child.dep in ("cc", "conj")]
    if not places or not node.has("conj"):
        return node.right, [], []
    return node.right[: places[0]], node.right[places[0] : places[-1] + 1], node.right[places[-1] + 1 :]
