"""Text from pieces: stretches of source sentences, copied by their character offsets, and inserted strings."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from masc_dsl.editing.inflection import morphology
from masc_dsl.trees.tree import Tree

_OPENS = frozenset(["(", "[", "{", "“", "‘", "«", "``", "`"])
_CLOSES = re.compile(r"[,;:.!?…)\]}”»]+$|['’]s?$|''$")
_ARTICLE_AT_END = re.compile(r"(?:^|(?<= ))[Aa][Nn]?$")
_STRAIGHT_QUOTES = frozenset(['"', "'", "''"])
_PLAIN_FIRST_WORD = re.compile(r"\W*([^\W\d_])[^\sA-Z@/]*(?:\s|$)|\W*([a-z])[a-z]+-")
_VOWEL_SOUND = re.compile(
    r"""\W*(?:
        (?i: (?! eu | ewe | on(?:e|ce)\b | uni(?![nmd]) | unanim | u[bfkrst][aeiou] | ukr | u\b ) [aeiou]
           | hour | honest | hono | heir )
      | [FHLMNRSX] (?: \b | \d | [A-Z]{1,2}\b | [B-DF-HJ-NP-TV-Z]{2} )  # letters that are read out one by one
      | 8 | 1[18] (?: \d\d | (?:,\d{3})+ )? (?![\d,]\d|\d)
    )""",
    re.VERBOSE,
)
_SPELT_WITH_U = re.compile(r"\W*U[A-Z]{1,4}\b")


class Run(NamedTuple):
    """Consecutive words of one tree. `source` is for the caller, to say whose tree it is."""

    tree: Tree
    first: int
    stop: int
    source: object = None
    capital: bool | None = None  # of the first letter; None leaves it as in the source

    @property
    def start(self) -> int:
        return self.tree.words[self.first].start

    @property
    def end(self) -> int:
        return self.tree.words[self.stop - 1].end

    @property
    def text(self) -> str:
        text = self.tree.text[self.start : self.end]
        if self.capital is None:
            return text
        return capitalised(text) if self.capital else text[:1].lower() + text[1:]


Piece = Run | str


class Wording(NamedTuple):
    text: str
    pieces: tuple[Piece, ...]


def text_of(piece: Piece) -> str:
    return piece if isinstance(piece, str) else piece.text


def write(pieces: Sequence[Piece], capital: bool = True, unspaced: Container[int] = ()) -> Wording:
    """Join the pieces, with the spaces, "a" or "an", and first capital that their new neighbours call for.

    No space goes before the pieces whose numbers are `unspaced`.
    """
    joined: list[Piece] = []
    text, in_quotes = "", False  # a template's straight quotes open and close by turns
    for number, piece in enumerate(pieces):
        written = text_of(piece)
        if not written or (piece == "," and _is_at_a_break(pieces[number + 1 :])):
            continue
        if joined:
            if text[-1] in "anAN" and (article := _wrong_article(joined[-1], written)):
                text = text[: -len(article[0])] + article[1]
                joined[-1:] = [*_without_last_word(joined[-1]), article[1]]
            is_inside_quote = in_quotes and '"' in (piece, joined[-1])
            if number not in unspaced and not is_inside_quote and _spaced(joined[-1], piece):
                text += " "
        joined.append(piece)
        text += written
        in_quotes ^= piece == '"'
    return Wording(capitalised(text) if capital else text, tuple(joined))


def _is_at_a_break(following: Sequence[Piece]) -> bool:
    """An added comma gives way to the mark that follows it."""
    text = next(filter(None, map(text_of, following)), ".")
    return text[0] in ",;:.!?)]" and not text[1:2].isdigit()


def has_own_capital(tree: Tree, at: int) -> bool:
    """Whether a word keeps its capital wherever it stands."""
    word = tree.words[at]
    spelt = tree.text[word.start : word.end]
    is_name = word.tag.startswith("NNP") or (bool(word.ent) and word.tag not in ("DT", "CD"))
    return is_name or spelt[1:] != spelt[1:].lower() or spelt.lower() in morphology().words["capitalised"]


def capitalised(text: str) -> str:
    """A first word with a capital inside it ("iPhone"), or an address, is left as it is."""
    if found := _PLAIN_FIRST_WORD.match(text):
        at = found.start(found.lastindex or 0)
        return text[:at] + text[at].upper() + text[at + 1 :]
    return text


def _wrong_article(before: Piece, following: str) -> tuple[str, str] | None:
    if isinstance(before, str):
        article = found[0] if (found := _ARTICLE_AT_END.search(before)) and before[-2:] != " A" else ""
    else:
        word = before.tree.words[before.stop - 1]
        is_article = word.text.lower() in ("a", "an") and word.tag in ("DT", "")
        article = before.text[word.start - word.end :] if is_article else ""
    if not article:
        return None
    vowel = _VOWEL_SOUND.match(following) and not _SPELT_WITH_U.match(following)
    in_capitals = article.isupper() and following.isupper() and " " in following
    right = article[0] + (("N" if in_capitals else "n") if vowel else "")
    return None if right.lower() == article.lower() else (article, right)


def _without_last_word(piece: Piece) -> list[Piece]:
    if isinstance(piece, str):
        return [piece.rpartition(" ")[0]] if " " in piece else []
    return [piece._replace(stop=piece.stop - 1)] if piece.stop - piece.first > 1 else []


def _spaced(left: Piece, right: Piece) -> bool:
    if isinstance(left, Run):
        text, word = left.tree.text, left.tree.words[left.stop - 1]
        if isinstance(right, Run) and right.tree is left.tree and right.start == word.end:
            return False
        if _is_opening(text, word.start, word.end) and text[word.end : word.end + 1] != " ":
            return False
    elif left in _OPENS:
        return False
    if isinstance(right, str):
        return not _CLOSES.match(right.split(" ", 1)[0])
    text, word = right.tree.text, right.tree.words[right.first]
    mark = text[word.start : word.end]
    closes = _CLOSES.match(mark) or mark in _STRAIGHT_QUOTES
    return not closes or _is_opening(text, word.start, word.end) or text[word.start - 1] == " "


def _is_opening(text: str, start: int, end: int) -> bool:
    mark = text[start:end]
    if mark in _STRAIGHT_QUOTES:
        return (start == 0 or text[start - 1] in " ([") and text[end : end + 1] != " "
    return mark in _OPENS
