"""One sentence with its phrase tree, its dependency tree, or both over the same words."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Scheme = Literal["spacy", "ud"]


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
