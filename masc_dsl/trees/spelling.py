"""How the Penn Treebank spells words and labels, and how its words are spaced as ordinary text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

TRACE_TAG = "-NONE-"
ANNOTATION = re.compile(r"[-=|#^~_].*")  # in a label: function tags, indices and the like

_REMEMBERED = 2**14  # words
_BRACKETS = {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}
_ESCAPES = str.maketrans(_BRACKETS | dict.fromkeys(" \t\n\r\f\v", "\N{NO-BREAK SPACE}"))
_MEANINGS = {escape: bracket for bracket, escape in _BRACKETS.items()} | {"\\/": "/", "\\*": "*"}
_ESCAPE = re.compile("|".join(map(re.escape, _MEANINGS)))
_QUOTES = {"``": '"', "''": '"', "`": "'"}
# The Penn historical corpora give an empty category the label of what it stands for, as in (NP-SBJ *T*-1) and (C 0).
EMPTY_TAGS = frozenset((TRACE_TAG, "ID", "CODE"))
_EMPTY_CATEGORY = re.compile(r"\*(?:T|ICH|CL|PRO|pro|con|exp|arb)\*(?:-\d+)?|\*-\d+")
_MAY_BE_ELIDED = re.compile(r"C|P|TO|MD|W?(?:N|P|Q|ADJ|ADV|NUM|X)P|[IC]P|(?:VB|BE|HV|DO)[DGINP]?|[VBHD]A[GN]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_CATEGORY = re.compile(r"(?:([-=|#^~_])(?:[^-=|#^~_]+\1)?)?[^-=|#^~_]*")
_HUGS_LEFT = re.compile(r"[.,;:!?%)\]}”’…]+|(?i:n['’]t|['’](?:s|m|d|re|ve|ll)?)")
_HUGS_RIGHT = re.compile(r"[(\[{“‘$£€#]|[A-Z]+\$")


def escape(word: str) -> str:
    """A word as the leaf of a bracketed tree."""
    return word.translate(_ESCAPES)


@lru_cache(maxsize=_REMEMBERED)
def unescape(leaf: str) -> str:
    """A leaf with its brackets and quotation marks as people write them."""
    return _QUOTES.get(leaf) or _ESCAPE.sub(lambda found: _MEANINGS[found[0]], leaf)


def is_empty_element(leaf: str, tag: str) -> bool:
    """Whether a leaf is a trace or an annotator's note, and so no part of the text."""
    if tag in EMPTY_TAGS:
        return True
    if leaf in ("0", "*"):
        return bool(_MAY_BE_ELIDED.fullmatch(basic_category(tag)))
    return leaf.startswith("*") and bool(_EMPTY_CATEGORY.fullmatch(leaf))


def word_at_leaf(leaf: str, tag: str) -> str:
    """The text that a leaf adds to its sentence."""
    return "" if is_empty_element(leaf, tag) else unescape(leaf)


def printable(text: str) -> str:
    """The text, no longer or shorter, without the control characters that a terminal would obey and XML refuses."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "\N{REPLACEMENT CHARACTER}", text)


def basic_category(label: str) -> str:
    """NP for NP-SBJ-1. A label such as -NONE- stays whole."""
    found = _CATEGORY.match(label)
    return found[0] if found else label


def natural_gaps(texts: Sequence[str], tags: Sequence[str]) -> Iterator[str]:
    """The space that a writer would put before each word. A trace has no text and takes none."""
    hugged, in_quotes = True, False
    for text, tag in zip(texts, tags, strict=True):
        if not text:
            yield ""
            continue
        if text.isalnum() and tag not in ("``", "''", "HYPH"):
            yield "" if hugged else " "
            hugged = False
            continue
        is_quote = text == '"' or tag in ("``", "''")
        opens = is_quote and (tag == "``" or (tag != "''" and not in_quotes))
        if text == '"':
            in_quotes = opens
        hugs_left = not opens and (is_quote or tag == "HYPH" or _HUGS_LEFT.fullmatch(text))
        yield "" if hugged or hugs_left else " "
        hugged = opens or tag == "HYPH" or bool(_HUGS_RIGHT.fullmatch(text))
