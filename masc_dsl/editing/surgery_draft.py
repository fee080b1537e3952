"""A tree while it is being operated on: linked nodes that can be changed in place, and turned back into a Tree."""

from masc_dsl.trees.forest import Forest
from masc_dsl.trees.spelling import TRACE_TAG, unescape
from masc_dsl.trees.tree import MAX_DEPTH, Tree, Word

MAX_NODES = 50_000
_BLANK = Word("", 0, 0)


class SurgeryError(Exception):
    """An operation cannot be carried out on this tree."""


class Node:
    __slots__ = ("children", "label", "parent", "word")

    def __init__(self, label: str, word: int | None = None) -> None:
        self.label = label
        self.word = word  # for a leaf, its index among the words of the source
        self.parent: Node | None = None
        self.children: list[Node] = []

    def adopt(self, children: list["Node"]) -> None:
        self.children = children
        for child in children:
            child.parent = self

    def disown(self) -> list["Node"]:
        children, self.children = self.children, []
        return children

    def covers(self, other: "Node | None") -> bool:
        while other is not None and other is not self:
            other = other.parent
        return other is self

    def copy(self) -> "Node":
        top = Node(self.label, self.word)
        pending = [(self, top)]
        for original, twin in pending:
            twin.adopt([Node(child.label, child.word) for child in original.children])
            pending += zip(original.children, twin.children, strict=True)
            if len(pending) > MAX_NODES:
                raise SurgeryError(f"the tree grows past {MAX_NODES:,} nodes")
        return top


class Draft:
    """`nodes`, `labels` and `parents` are in preorder. `settle` brings them up to date with the operations."""

    def __init__(self, source: Tree) -> None:
        self.source = source
        self.labels, self.parents = source.labels, source.parents
        self.holder = Node("")  # stands above the top node, so that the top is no special case
        self.nodes = [Node(label) for label in source.labels]
        for node, parent in zip(self.nodes, source.parents, strict=True):
            node.parent = self.nodes[parent] if parent >= 0 else self.holder
            node.parent.children.append(node)
        for index, leaf in enumerate(self._leaves()):
            leaf.word = index
        self._thinned: list[Node] = []

    def swap(self, old: Node, new: list[Node]) -> None:
        """Put any number of nodes in the place of one. A node that is already out of the tree stays so."""
        parent, old.parent = old.parent, None
        if parent is not None:
            index = parent.children.index(old)
            parent.adopt([*parent.children[:index], *new, *parent.children[index + 1 :]])
            self._thinned.append(parent)

    def prune_upwards(self, node: Node | None) -> None:
        while node is not None and not node.children:
            parent = node.parent
            self.swap(node, [])
            node = parent

    def settle(self) -> bool:
        """Drop the phrases that were left empty, and say whether the tree has changed."""
        while self._thinned:
            self.prune_upwards(self._thinned.pop())
        if len(self.holder.children) > 1:
            raise SurgeryError("the tree would have more than one top node")
        self.nodes, parents = _preorder(self.holder.children[0] if self.holder.children else Node(self.labels[0]))
        before = self.labels, self.parents
        self.labels, self.parents = tuple([node.label for node in self.nodes]), tuple(parents)
        return (self.labels, self.parents) != before

    def skeleton(self) -> Tree:
        """The tree with blank words, which is quick to make and is all that a pattern of labels looks at."""
        return Tree("", (_BLANK,) * len(self._leaves()), self.labels, self.parents)

    def tree(self) -> Tree:
        """A word that stays keeps its attributes, and the text changes only if the words have."""
        source, leaves = self.source, self._leaves()
        spelt = [source.labels[leaf] for leaf in source.leaves()]
        words = [self._word(leaf, spelt) for leaf in leaves]
        if [(leaf.word, word.text) for leaf, word in zip(leaves, words, strict=True)] == [
            (index, word.text) for index, word in enumerate(source.words)
        ]:
            return Tree(source.text, tuple(words), self.labels, self.parents, source.scheme)
        if source.scheme:
            links = _dependencies(source, [leaf.word for leaf in leaves])
            words = [word._replace(head=head, dep=dep) for word, (head, dep) in zip(words, links, strict=True)]
        return Tree.from_words(words, self.labels, self.parents, source.scheme)

    def _leaves(self) -> list[Node]:
        return [node for node in self.nodes[1:] if not node.children]

    def _word(self, leaf: Node, spelt: list[str]) -> Word:
        tag = leaf.parent.label if leaf.parent else ""
        word = _BLANK if leaf.word is None else self.source.words[leaf.word]
        if leaf.word is None or leaf.label != spelt[leaf.word]:
            word = word._replace(text="" if tag == TRACE_TAG else unescape(leaf.label), lemma="")
        return word if word.tag == tag else word._replace(tag=tag)


def _preorder(top: Node) -> tuple[list[Node], list[int]]:
    nodes, parents = [top], [-1]
    open_nodes = [(0, iter(top.children))]
    while open_nodes:
        number, children = open_nodes[-1]
        for child in children:
            nodes.append(child)
            parents.append(number)
            if child.children:
                open_nodes.append((len(parents) - 1, iter(child.children)))
                break
        else:
            open_nodes.pop()
        if len(open_nodes) >= MAX_DEPTH or len(nodes) > MAX_NODES:
            raise SurgeryError(f"the tree grows past {MAX_NODES:,} nodes or {MAX_DEPTH:,} levels")
    return nodes, parents


def _dependencies(source: Tree, origins: list[int | None]) -> list[tuple[int, str]]:
    """The governor and label of each word, from its place in the source. A new word or a copy hangs from the root."""
    places = {origin: place for place, origin in reversed(list(enumerate(origins))) if origin is not None}
    kept = sorted(places)
    trimmed = Forest.of([source]).restrict([0], [sum(1 << origin for origin in kept)])[0].words if kept else ()
    links = {
        places[origin]: (places[kept[word.head]] if word.head >= 0 else -1, word.dep)
        for origin, word in zip(kept, trimmed, strict=True)
    }
    root = next((place for place, (head, _) in links.items() if head < 0), 0)
    return [links.get(place, (root if place != root else -1, "dep")) for place in range(len(origins))]
