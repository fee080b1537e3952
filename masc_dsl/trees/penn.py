"""Reads Penn Treebank brackets straight into columns.

A text that holds sound trees and nothing else is read at once. Any other is first cleared of comments and SGML tags,
and then tried a tree at a time, so that a malformed tree costs only itself.
"""

import re
from itertools import accumulate

import numpy as np

from masc_dsl.trees.cells import Cells
from masc_dsl.trees.columns import Column, ColumnVocabulary, Ints
from masc_dsl.trees.forest import Field, Forest, TreeFault
from masc_dsl.trees.graphs import PhraseGraph
from masc_dsl.trees.spelling import EMPTY_TAGS, is_empty_element, unescape
from masc_dsl.trees.tree import MAX_DEPTH, Tree

_SPACE, _OPEN, _CLOSE, _LETTER = range(4)
_KINDS = bytes(
    _SPACE if chr(byte) in " \t\n\r\f\v" else {"(": _OPEN, ")": _CLOSE}.get(chr(byte), _LETTER) for byte in range(256)
)
_OPENING_SIZE = 20_000  # characters from which the format is told
_TOP = rb"\((?:\s*\(|(?:ROOT|TOP)\s)"
_CERTAIN_START = re.compile(rb"\n" + _TOP)
# Prose may open with brackets too, so labels that are not capitals need one more bracket to count.
_OPENING = re.compile(
    r"\s*\(\s*(?:(?:[A-Z][^\s()]*\s*)?\([A-Z`'.,:$#-][^\s()]*\s+[^\s)]"
    r"|[^\s()]*\s*\([^\s()]+\s*(?:[^\s()]+\)\s*)?\()"
)
_BLOCK_COMMENT = re.compile(r"^[ \t]*/(~?)\*(?=\s)(?s:.*?)(?:(?P<close>\*\1/)|\Z)", re.MULTILINE)
_LINE_OF_MARKUP = re.compile(
    r"""^(?:\*x\*|\#|%|;;|//).*                     # a comment
    | ^[ \t]*+<[^()\n]*$                            # <DOC>, or <DATE> 1997 </DATE>
    | ^[ \t]*+<(\w++)[^<>\n]*+>[ \t]*+[^<(\s].*</\1>[ \t]*$  # <HEADLINE> Prose (with brackets) </HEADLINE>
    | ^(?:[ \t]*+<[^<>()\n]*+>)++[ \t]*+(?=\()      # <S ID=1> before a tree
    | (?<=\))(?:[ \t]*+</[^<>()\n]*+>)++[ \t]*$     # </S> after it
    """,
    re.MULTILINE | re.VERBOSE,
)
_ESCAPED_SIGN = re.compile(r"(?<!\\)\\++(?=[/*])")  # the Penn Treebank writes 1\/2 and \*
_INDENT_OF_BRACKET = re.compile(rb"^[ \t]*+(?=\()", re.MULTILINE)
# Words that a careless program left unescaped, where there is no other way to read them: ( and :-( ) :-) f(x)
_WORD_WITH_BRACKET = re.compile(
    rb"""(?P<tag>\([^\s()]++[ ])
    (?P<word>[^\s()]*+\( | (?<=-RRB-[ ])\\?\) | [:;=]-\) | (?:(?<=NFP[ ])|(?<=UH[ ]))[:;=]\)
    | [^\s()]++(?:\([^\s()]*+\)[^\s()]*+)++ | (?:\([^\s()]*+\)[^\s()]++)++)(?=\))""",
    re.VERBOSE,
)


class PennReader:
    suffixes: tuple[str, ...] = (".ptb", ".mrg", ".penn", ".psd", ".tree", ".trees", ".fid")
    stored_fields: tuple[Field, ...] = ()  # the labels hold the words

    @staticmethod
    def recognises(opening: str) -> bool:
        return bool(_OPENING.match(_without_markup(opening[:_OPENING_SIZE])))

    @staticmethod
    def end_of_whole_trees(text: str) -> int:
        if "*" in text and ("/*" in text or "/~*" in text):
            text = _BLOCK_COMMENT.sub(lambda comment: " " * len(comment[0]), text)
        cut = text.rfind("\n(") + 1
        is_balanced = text.count("(", 0, cut) == text.count(")", 0, cut)
        if cut and (is_balanced or re.match(_TOP, text[cut : cut + 99].encode())):
            return cut
        brackets = _PennTokens(_LINE_OF_MARKUP.sub(lambda markup: " " * len(markup[0]), text).encode())
        closed = (brackets.kinds == _CLOSE) & (brackets.level <= np.minimum.accumulate(np.minimum(brackets.level, 0)))
        return len(brackets.data[: brackets.offsets[closed].max(initial=-1) + 1].decode())

    def read(self, text: str) -> tuple[Forest, list[TreeFault]]:
        return read_penn(text)

    def learnt(self) -> tuple[()]:
        return ()

    def extents(self) -> tuple[()]:
        return ()


def read_penn(text: str) -> tuple[Forest, list[TreeFault]]:
    """The sound trees of a text, and what is wrong with the others. An unlabelled top node is called ROOT."""
    if "\\" in text:
        text = _ESCAPED_SIGN.sub("", text)
    tokens = _PennTokens(text.encode(errors="replace"))
    if not tokens.fault() and not tokens.has_childless_node():
        return tokens.forest(), []
    tokens = _PennTokens(_WORD_WITH_BRACKET.sub(_escape_word, _without_markup(text).encode(errors="replace")))
    return _read_tree_by_tree(tokens.data) if tokens.fault() else (tokens.forest(), [])


def _without_markup(text: str) -> str:
    """Without comments and SGML tags, but with every line break, so that faults keep their lines."""
    text = _BLOCK_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n") if comment["close"] else comment[0], text)
    return _LINE_OF_MARKUP.sub("", text)


def _escape_word(found: re.Match[bytes]) -> bytes:
    return found["tag"] + re.sub(rb"\\?\)", b"-RRB-", re.sub(rb"\\?\(", b"-LRB-", found["word"]))


class _PennTokens:
    """The tokens of a text: brackets, and the labels and words between them."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        kinds = np.frombuffer(data.translate(_KINDS), np.int8)
        self._is_letter = kinds == _LETTER
        begins = kinds != _SPACE
        begins[1:] ^= self._is_letter[1:] & self._is_letter[:-1]
        self.offsets = begins.nonzero()[0]
        self.kinds = kinds[self.offsets]
        self.opens = self.kinds == _OPEN
        self.level = (self.opens.view(np.int8) - (self.kinds == _CLOSE)).cumsum(dtype=np.int32)  # after each token
        self.unlabelled = self.opens & np.append(self.kinds[1:] != _LETTER, True)[: len(self.kinds)]

    def fault(self) -> str | None:
        if not len(self.kinds):
            return None
        level = self.level
        if level.min() < 0:
            return "this tree has a ')' too many; remove it"
        if level[-1] or self._runs_into_next_tree():
            return "this tree has a '(' that is never closed; add a ')'"
        if level.max() > MAX_DEPTH:
            return f"this tree is more than {MAX_DEPTH:,} levels deep, which is the limit"
        if (stray := (level == 0) & (self.kinds == _LETTER)).any():
            word = self.data[self.offsets[stray.argmax()] :][:30].split()[0].decode(errors="ignore")
            return f"{word!r} stands outside any tree; remove it, or check the brackets before it"
        if (self.unlabelled & (level > 1)).any() or (self.opens[:-1] & (self.kinds[1:] == _CLOSE)).any():
            return "a bracket in this tree has no label; give it one, and write a bracket that is a word as -LRB-"
        return None

    def has_childless_node(self) -> bool:
        return bool((self.opens[:-2] & (self.kinds[2:] == _CLOSE)).any())

    def _runs_into_next_tree(self) -> bool:
        starts = [found.start() + 1 for found in _CERTAIN_START.finditer(self.data)]
        return bool((self.level[self.offsets.searchsorted(starts)] > 1).any())

    def forest(self) -> Forest:
        is_node = self.opens | (self.kinds == _LETTER)
        is_node[1:] &= self.opens[1:] | ~self.opens[:-1]  # a label belongs to the node that its bracket began
        tokens = is_node.nonzero()[0]
        depth = (self.level[tokens] - self.opens[tokens]).astype(np.int16)
        word_ends = (self._is_letter[:-1] > self._is_letter[1:]).nonzero()[0] + 1
        starts = np.append((depth == 0).nonzero()[0], len(depth))
        order = depth.argsort(kind="stable")
        phrases = PhraseGraph(starts, parents_by_depth(depth, order))
        phrases.end = self._subtree_ends(tokens, order)
        return PennForest(phrases, self._labels(tokens, word_ends))

    def _labels(self, tokens: Ints, word_ends: Ints) -> Column:
        word_starts = self.offsets[(self.kinds == _LETTER).nonzero()[0]]
        if len(word_starts) == len(tokens):
            return Cells(self.data).column(word_starts, word_ends)
        starts, ends = (np.full(len(tokens), len(self.data) + size) for size in (0, len("ROOT")))
        is_labelled = ~self.unlabelled[tokens]
        starts[is_labelled], ends[is_labelled] = word_starts, word_ends
        return Cells(self.data + b"ROOT").column(starts, ends)

    def _subtree_ends(self, tokens: Ints, by_depth: Ints) -> Ints:
        """At each level, the nth closing bracket closes the nth opening one."""
        closes = (self.kinds == _CLOSE).nonzero()[0]
        levels = self.level[closes].astype(np.int16)
        # Before the kth closing bracket, k + 1 + its level have opened. Each has a label; the other tokens are leaves.
        counted = np.arange(len(closes))
        nodes_before = closes - 2 * counted - 1 - levels
        if self.unlabelled.any():
            nodes_before += self.unlabelled.nonzero()[0].searchsorted(closes)
        ends = np.arange(1, len(tokens) + 1)
        ends[by_depth[self.opens[tokens][by_depth]]] = nodes_before[levels.argsort(kind="stable")]
        return ends


def parents_by_depth(depth: np.ndarray, order: Ints | None = None) -> Ints:
    """Among the nodes of one depth, each shares its parent with the last that was a first child."""
    order = depth.argsort(kind="stable") if order is None else order
    is_first = np.append(False, depth[1:] > depth[:-1])[order]
    parent = np.empty(len(depth), np.intp)
    parent[order] = np.append(-1, order[is_first] - 1)[is_first.cumsum()]
    return parent


def _read_tree_by_tree(data: bytes) -> tuple[Forest, list[TreeFault]]:
    """Each of the least indented brackets starts a tree, unless an earlier tree closes around it."""
    indent = min(map(len, _INDENT_OF_BRACKET.findall(data)), default=0)
    blocks = re.split(rb"(?<=\n)(?=[ \t]{%d}\()" % indent, data)
    lines = list(accumulate((block.count(b"\n") for block in blocks), initial=1))
    ends = _tree_ends(blocks)
    sound, faults = list[bytes](), list[TreeFault]()
    is_sound: list[bool] = []  # for each tree
    first = 0
    while first < len(blocks):
        text = b"".join(blocks[first : ends[first]])
        tokens = _PennTokens(text)
        if reason := tokens.fault():
            line = lines[first] + text.count(b"\n", 0, len(text) - len(text.lstrip()))
            faults.append(TreeFault(line, reason, is_tree=text.lstrip().startswith(b"(")))
            is_sound += [False] * faults[-1].is_tree
        else:
            sound.append(text)
            is_sound += [True] * int((tokens.opens & (tokens.level == 1)).sum())
        first = ends[first]
    forest = _PennTokens(b"".join(sound)).forest()
    forest.numbers = np.flatnonzero(is_sound)
    return forest, faults


def _tree_ends(blocks: list[bytes]) -> list[int]:
    """For each block, the end of the run of blocks that balances it; a block that none balances stands alone."""
    ends = list(range(1, len(blocks) + 1))
    unclosed: list[tuple[int, int]] = []
    level = 0
    for number, block in enumerate(blocks):
        if re.match(_TOP, block.lstrip()):
            unclosed.clear()
        unclosed.append((number, level))
        level += block.count(b"(") - block.count(b")")
        while unclosed and unclosed[-1][1] >= level:
            ends[unclosed.pop()[0]] = number + 1
    return ends


class PennForest(Forest):
    def __init__(self, phrases: PhraseGraph, labels: Column) -> None:
        super().__init__(phrases.word_starts, has_phrases=True, has_deps=False)
        self.phrases, self.labels = phrases, labels

    def _tree(self, number: int) -> Tree:
        return Tree.from_phrases(*self._phrase_tree(number))

    def _texts(self) -> Column:
        """`word_at_leaf` for every leaf. Only those that look like an empty category are asked one by one."""
        leaves, tags, labels = self.labels.take(self.phrases.leaves), self.column("tag"), self.labels.vocabulary.values
        is_empty = tags.is_in(EMPTY_TAGS)
        doubtful = leaves.is_in(label for label in labels if label[0] in "0*") & ~is_empty
        for row in doubtful.nonzero()[0].tolist():
            is_empty[row] = is_empty_element(leaves.at(row), tags.at(row))
        return Column.of(["", *map(unescape, labels)]).take(np.where(is_empty, 0, leaves.ids + 1))

    def _column(self, field: Field) -> Column:
        leaves = self.phrases.leaves
        if field == "tag":
            return self.labels.take(self.phrases.parent[leaves])
        if field == "text":
            return self._texts()
        if field == "after":
            return Forest.of(self).column(field)
        return Column(np.zeros(len(leaves), np.intp), ColumnVocabulary([""]))
