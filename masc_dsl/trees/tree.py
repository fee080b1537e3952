"""One sentence with its phrase tree, its dependency tree, or both over the same words."""

import re
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from itertools import pairwise
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from masc_dsl.errors import InputError
from masc_dsl.trees.spelling import escape, natural_gaps, unescape, word_at_leaf

if TYPE_CHECKING:
    import nltk

On = Literal["tree", "deps"]  # a sentence's phrases, or its dependencies
Marks = Mapping[int, str]  # the nodes that a drawing highlights, each with a note such as "=subject"
Scheme = Literal["spacy", "ud"]
MAX_DEPTH = 1000
_SENT_ID = re.compile(r"^#[ \t]*sent_id[ \t]*=(.*)", re.MULTILINE)


class Word(NamedTuple):
    """A token. An attribute that the source does not give is the empty string."""

    text: str
    start: int  # where it stands in `Tree.text`, which may spell it otherwise; a trace has no width
    end: int
    lemma: str = ""
    tag: str = ""  # Penn Treebank
    pos: str = ""  # universal
    morph: str = ""  # as in CoNLL-U: Number=Sing|Person=3
    ent: str = ""
    head: int = -1  # the index of the governing word; -1 for the root
    dep: str = ""


class ConlluBlock(NamedTuple):
    """A sentence as a CoNLL-U file has it: comments, ranges, words and empty nodes."""

    text: str  # its lines, without the line break after the last
    columns: tuple[str, ...]

    @property
    def sent_id(self) -> str:
        found = _SENT_ID.search(self.text)
        return found[1].strip() if found else ""

    def word_cells(self, name: str) -> list[str]:
        """One column of the words' lines, without ranges and empty nodes. `_` is the empty string."""
        lines = (line for line in self.text.split("\n") if not line.startswith("#"))
        rows = (dict(zip(self.columns, line.split("\t"), strict=False)) for line in lines)
        cells = (row.get(name, "_") for row in rows if row.get("ID", "").isdecimal())
        return ["" if cell == "_" else cell for cell in cells]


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
    block: ConlluBlock | None = field(default=None, compare=False, repr=False)  # if it was read from CoNLL-U

    @staticmethod
    def from_words(
        words: Iterable[Word | str],
        labels: Iterable[str] = (),
        parents: Iterable[int] = (),
        scheme: Scheme | None = None,
        gaps: Iterable[str] | None = None,
    ) -> "Tree":
        """Give words a text and their offsets in it. `gaps` holds the space before each; it is natural by default."""
        if isinstance(words, str) or not isinstance(words, Iterable):
            raise wrong_type("from_words", "a list of words", words)
        words = [Word(word, 0, 0) if isinstance(word, str) else word for word in words]
        for word in (word for word in words if not isinstance(word, Word)):
            raise wrong_type("from_words", "a list of strings or of Word", word)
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
        for given in labels, parents:
            if isinstance(given, str) or not isinstance(given, Sized):
                raise wrong_type("from_phrases", "a list of labels and a list of their parents", given)
        leaves = _leaves(parents)
        tags = [labels[parents[leaf]] for leaf in leaves]
        texts = [word_at_leaf(labels[leaf], tag) for leaf, tag in zip(leaves, tags, strict=True)]
        text, words = "", []
        for gap, word, tag in zip(natural_gaps(texts, tags), texts, tags, strict=True):
            text += gap + word
            words.append(Word(word, len(text) - len(word), len(text), "", tag))
        return Tree(text, tuple(words), tuple(labels), tuple(parents))

    @staticmethod
    def from_penn(text: str) -> "Tree":
        from masc_dsl.trees.penn import read_penn

        if not isinstance(text, str):
            remedy = "for a file, call read_treebank" if isinstance(text, PathLike) else ""
            raise wrong_type("from_penn", "one bracketed tree as a string", text, remedy)
        forest, faults = read_penn(text)
        if faults or len(forest) != 1:
            raise InputError(faults[0].reason if faults else f"expected one bracketed tree, but found {len(forest)}")
        return forest[0]

    @staticmethod
    def from_nltk(tree: "nltk.Tree") -> "Tree":
        """A chunk tree too, whose leaves are pairs of a word and its tag."""
        if not hasattr(tree, "label"):
            remedy = "for brackets, call Tree.from_penn" if isinstance(tree, str) else ""
            raise wrong_type("from_nltk", "one nltk.Tree", tree, remedy)
        labels: list[str] = []
        parents: list[int] = []
        waiting: list[tuple[Any, int]] = [(tree, -1)]
        while waiting:
            node, parent = waiting.pop()
            if hasattr(node, "label"):
                waiting.extend((child, len(labels)) for child in reversed(node))
                labels.append(str(node.label()) or "ROOT")
            elif isinstance(node, tuple) and len(node) == 2:
                word, tag = node
                waiting.append((str(word), len(labels)))
                labels.append(escape(str(tag)))
            else:
                labels.append(escape(str(node)))
            parents.append(parent)
        return Tree.from_phrases(labels, parents)

    def to_nltk(self) -> "nltk.Tree":
        import nltk

        self._require_phrases()
        leaves = self.spelled_leaves()
        nodes: list[Any] = [
            leaves[node] if node in leaves else nltk.Tree(label, []) for node, label in enumerate(self.labels)
        ]
        for node, parent in zip(nodes[1:], self.parents[1:], strict=True):
            nodes[parent].append(node)
        return nodes[0]

    def penn(self, node: int = 0) -> str:
        """The tree, or the subtree at a node, in brackets on one line."""
        self._require_phrases()
        leaves = self.spelled_leaves()
        pieces: list[str] = []
        unclosed: list[int] = []
        for inner in self.subtree(node):
            while unclosed and unclosed[-1] != self.parents[inner]:
                pieces.append(")")
                unclosed.pop()
            if inner in leaves:
                pieces.append(f" {leaves[inner]}")
            else:
                pieces.append(f" ({self.labels[inner]}")
                unclosed.append(inner)
        return "".join(pieces)[1:] + ")" * len(unclosed)

    def conllu(self) -> str:
        """The sentence's block of a CoNLL-U file, with the blank line that ends it."""
        from masc_dsl.trees.conllu_writing import ConlluWriter

        return ConlluWriter().write(self)

    def spellings(self) -> list[str]:
        """Each word as the source spells it. Words that share a token, as "de" and "el" share "del", keep their own."""
        spellings = [self.text[word.start : word.end] or word.text for word in self.words]
        for index, (word, following) in enumerate(pairwise(self.words)):
            if word.end > following.start:
                spellings[index : index + 2] = word.text, following.text
        return spellings

    def spelled_leaves(self) -> dict[int, str]:
        """What to print for each leaf: its label, but in the source's spelling."""
        leaves = {leaf: self.labels[leaf] for leaf in self.leaves()}
        for leaf, spelling in zip(leaves, self.spellings(), strict=False):
            if spelling not in ("", leaves[leaf]) and spelling != unescape(leaves[leaf]):
                leaves[leaf] = escape(spelling)
        return leaves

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
        return self.spellings()[node] if on == "deps" else self.text[slice(*self.spans(on)[node])]

    def gaps(self) -> list[str]:
        """What stands between each word and the next. A space follows the last."""
        between = [self.text[word.end : following.start] for word, following in pairwise(self.words)]
        return [*between, " "][: len(self.words)]

    def _repr_html_(self) -> str:
        """How Jupyter shows it."""
        from masc_dsl.trees.svg import tree_html

        return tree_html(self)

    def _require_phrases(self) -> None:
        if not self.labels:
            raise InputError("this sentence has dependencies but no phrase tree; write it with conllu()")


def wrong_type(function: str, wanted: str, given: object, remedy: str = "") -> TypeError:
    kind = "None" if given is None else type(given).__name__
    return TypeError(f"{function} takes {wanted}, not {kind}" + (f"; {remedy}" if remedy else ""))


def _leaves(parents: Sequence[int]) -> list[int]:
    return [node for node, following in enumerate((*parents[2:], -1), 1) if following != node][: len(parents[1:])]
