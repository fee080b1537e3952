"""One sentence with its phrase tree, its dependency tree, or both over the same words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from masc_dsl.errors import InputError
from masc_dsl.trees.spelling import TRACE_TAG, escape, natural_gaps, unescape

if TYPE_CHECKING:
    import nltk

On = Literal["tree", "deps"]  # a sentence's phrases, or its dependencies
Marks = Mapping[int, str]  # the nodes that a drawing highlights, each with a note such as "=subject"
Scheme = Literal["spacy", "ud"]
MAX_DEPTH = 1000


class Word(NamedTuple):
    """A token. An attribute that the source does not give is the empty string."""

    text: str
    start: int  # `Tree.text[start:end]` is the word; a trace has no width
    end: int
    lemma: str = ""
    tag: str = ""  # Penn Treebank
    pos: str = ""  # universal
    morph: str = ""  # as in CoNLL-U: Number=Sing|Person=3
    ent: str = ""
    head: int = -1  # the index of the governing word; -1 for the root
    dep: str = ""


@dataclass(frozen=True, slots=True)
class Tree:
    """A parsed sentence.

    Phrase nodes are listed in preorder, leaves included, so a node's number is its index in `labels`.
    The nth leaf is the nth word. `labels` is empty where there is no phrase tree, and `scheme` is None
    where there is no dependency tree.
    """

    text: str
    words: tuple[Word, ...]
    labels: tuple[str, ...] = ()
    parents: tuple[int, ...] = ()  # -1 for the top node
    scheme: Scheme | None = None

    @staticmethod
    def from_words(
        words: Sequence[Word],
        labels: Iterable[str] = (),
        parents: Iterable[int] = (),
        scheme: Scheme | None = None,
        gaps: Iterable[str] | None = None,
    ) -> "Tree":
        """Give words a text and their offsets in it. `gaps` holds the space before each; it is natural by default."""
        if gaps is None:
            gaps = natural_gaps([word.text for word in words], [word.tag for word in words])
        text, placed = "", []
        for gap, word in zip(gaps, words, strict=True):
            start = len(text) + len(gap)
            text += gap + word.text
            placed.append(Word._make((word.text, start, len(text), *word[3:])))
        return Tree(text, tuple(placed), tuple(labels), tuple(parents), scheme)

    @staticmethod
    def from_phrases(labels: Sequence[str], parents: Sequence[int]) -> "Tree":
        """A phrase tree, with the words that its leaves spell."""
        leaves = _leaves(parents)
        tags = [labels[parents[leaf]] for leaf in leaves]
        texts = ["" if tag == TRACE_TAG else unescape(labels[leaf]) for leaf, tag in zip(leaves, tags, strict=True)]
        text, words = "", []
        for gap, word, tag in zip(natural_gaps(texts, tags), texts, tags, strict=True):
            text += gap + word
            words.append(Word(word, len(text) - len(word), len(text), "", tag))
        return Tree(text, tuple(words), tuple(labels), tuple(parents))

    @staticmethod
    def from_penn(text: str) -> "Tree":
        from masc_dsl.trees.penn import read_penn

        forest, faults = read_penn(text)
        if faults or len(forest) != 1:
            raise InputError(faults[0].reason if faults else f"expected one bracketed tree, but found {len(forest)}")
        return forest[0]

    @staticmethod
    def from_nltk(tree: "nltk.Tree") -> "Tree":
        labels: list[str] = []
        parents: list[int] = []
        waiting: list[tuple[Any, int]] = [(tree, -1)]
        while waiting:
            node, parent = waiting.pop()
            if hasattr(node, "label"):
                waiting.extend((child, len(labels)) for child in reversed(node))
                labels.append(str(node.label()) or "ROOT")
            else:
                labels.append(escape(str(node)))
            parents.append(parent)
        return Tree.from_phrases(labels, parents)

    def to_nltk(self) -> "nltk.Tree":
        import nltk

        self._require_phrases()
        leaves = set(self.leaves())
        nodes: list[Any] = [label if node in leaves else nltk.Tree(label, []) for node, label in enumerate(self.labels)]
        for node, parent in zip(nodes[1:], self.parents[1:], strict=True):
            nodes[parent].append(node)
        return nodes[0]

    def penn(self, node: int = 0) -> str:
        """The tree, or the subtree at a node, in brackets on one line."""
        self._require_phrases()
        leaves = set(self.leaves())
        pieces: list[str] = []
        unclosed: list[int] = []
        for inner in self.subtree(node):
            while unclosed and unclosed[-1] != self.parents[inner]:
                pieces.append(")")
                unclosed.pop()
            if inner in leaves:
                pieces.append(f" {self.labels[inner]}")
            else:
                pieces.append(f" ({self.labels[inner]}")
                unclosed.append(inner)
        return "".join(pieces)[1:] + ")" * len(unclosed)

    def conllu(self) -> str:
        """The sentence's block of a CoNLL-U file, with the blank line that ends it."""
        from masc_dsl.trees.conllu import write_conllu

        return write_conllu(self)

    def leaves(self) -> list[int]:
        """The phrase node of each word."""
        return _leaves(self.parents)

    def children(self, on: On) -> dict[int, list[int]]:
        """The children of each phrase node, or the dependents of each word. The top ones are those of -1."""
        parents = self.parents if on == "tree" else [word.head for word in self.words]
        children: dict[int, list[int]] = {node: [] for node in range(-1, len(parents))}
        for node, parent in enumerate(parents):
            children[parent].append(node)
        return children

    def subtree(self, node: int) -> range:
        """A phrase node and all that lie below it."""
        later = (other for other in range(node + 1, len(self.parents)) if self.parents[other] < node)
        return range(node, next(later, len(self.parents)))

    def words_under(self, node: int) -> list[int]:
        """The indices of a phrase's words."""
        below = self.subtree(node)
        return [index for index, leaf in enumerate(self.leaves()) if leaf in below]

    def spans(self, on: On) -> list[tuple[int, int]]:
        """Where each phrase node, or each word, stands in `text`. A phrase of traces alone has no width."""
        if on == "deps":
            return [(word.start, word.end) for word in self.words]
        spans = [(0, 0)] * len(self.labels)
        for leaf, word in zip(self.leaves(), self.words, strict=True):
            spans[leaf] = word.start, word.end
        for node in range(len(spans) - 1, 0, -1):
            (start, end), (later_start, later_end) = spans[node], spans[self.parents[node]]
            if later_start == later_end:
                spans[self.parents[node]] = start, end
            elif start < end:
                spans[self.parents[node]] = start, later_end
        return spans

    def text_at(self, node: int, on: On) -> str:
        return self.text[slice(*self.spans(on)[node])]

    def gaps(self) -> list[str]:
        """What stands between each word and the next. A space follows the last."""
        between = [self.text[word.end : following.start] for word, following in pairwise(self.words)]
        return [*between, " "][: len(self.words)]

    def _repr_html_(self) -> str:
        """How Jupyter shows it."""
        from masc_dsl.trees.notebook import tree_html

        return tree_html(self)

    def _require_phrases(self) -> None:
        if not self.labels:
            raise InputError("this sentence has dependencies but no phrase tree; write it with conllu()")


def _leaves(parents: Sequence[int]) -> list[int]:
    return [node for node, following in enumerate((*parents[2:], -1), 1) if following != node][: len(parents[1:])]
