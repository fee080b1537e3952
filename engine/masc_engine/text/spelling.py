"""Plain spellings: a sentence as the parser's training text would have had it.

    source   OFFICIALS DIDN´T SAY NASA´S FIRST PLANT WILL CLOSE.
    plain    Officials didn't say NASA's first plant will close.

The parser takes a word in capitals for a name, and finds no negation in "didn´t", so no guard would protect either.
Letters are mended first, which may change the length of the text. Apostrophes and capitals are then mended in place.
Capitals are mended by truecasing: each word gets the spelling that it usually has in the middle of a sentence.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate, groupby
from typing import NamedTuple

USUAL_SPELLINGS = files(__package__) / "data/spellings.txt"

_INVISIBLE = "\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
_VARIANTS = "Ĳĳſ\ufb00-\ufb06\uff01-\uff5e\U0001d400-\U0001d7ff"  # ligatures; full-width and mathematical letters
_ODD_LETTER = re.compile(f"(?P<invisible>[{_INVISIBLE}])|(?P<hyphen>[\u2010\u2011])|[{_VARIANTS}]")

_APOSTROPHES = "’‘‛´`ʼʻʹʽˈˊˋ′‵՚׳᾽᾿ꞌ\x91\x92"
_CLITIC = r"(?i:s|t|d|m|ll|re|ve)\b"
_ODD_APOSTROPHE = re.compile(
    rf"""[{_APOSTROPHES}"”;\ufffd] (?:
        (?<= [^\W_][{_APOSTROPHES}] ) (?= [^\W\d_] )  # O´Brien
      | (?<= [\w.][{_APOSTROPHES}] | [ ][’´ʼ′] ) (?= {_CLITIC} )  # U.S.´s; he ´s
      | (?<= [nN]. ) (?= [tT]\b )  # didn"t, didn;t
    )""",
    re.VERBOSE,
)
_PLURAL_POSSESSIVE = re.compile(rf"(?<=[sS])[{_APOSTROPHES}](?= \w)")
_OPENING_QUOTE = re.compile(rf"(?<!\w)[{_APOSTROPHES}]")

_WORD = re.compile(r"[^\W_]+(?:['&][^\W\d_]+)*")
_ADDRESS_OR_INITIALS = re.compile(r"(?<!\S)(?:\S*(?:[@#\\]\w|://)|\W*(?i:www)\.)\S*|\b\w+(?:\.\w+)+")
_TWO_CAPITALS = re.compile(r"[A-Z]'?[A-Z]")
_CLITICS = re.compile(r"(?i)(?:n't|'(?:s|d|m|ll|re|ve))+$")
_ORDINARY_ENDING = re.compile(r"[a-z]{4,}(?:ed|ing|ly|tion|ness|able|ous|ive)s?")
_NUMBER_WITH_ENDING = re.compile(r"\d+(?:ST|ND|RD|TH|S)")
_BEFORE_A_SENTENCE = re.compile(r"""(?:^\W*|[,:] (?:["“‘']|``))$""")
_LEFT_LOWER_IN_TITLES = "a an the and or but nor as at by for from in into of off on onto over to up with"
_NOT_IN_A_TITLE = re.compile(rf" (?!(?:{_LEFT_LOWER_IN_TITLES.replace(' ', '|')})\b)[a-z]")
_SHORTEST_RUN = 3  # words. Fewer in capitals may well be acronyms, and fewer in Title Case a name.
_LONGEST_ACRONYM = 4  # letters, of a word that the table lacks

_ACRONYM_OR_WORD = re.compile(
    "ACT|ADD|AID|AIDS|AM|ARM|ART|CAP|CAT|COP|DOT|DRAM|ERA|EST|ICE|ID|IT|LED|MAD|OH|PET|PIN|PLC|PM|RAM|SALT|SAP|SAT|"
    "SEAL|START|SWAT|UPS|US|VAT|WHO"
)
# Words that are names in some places only. The pattern finds such a place, and ends where the word does.
_NAMES_IN_CONTEXT = {
    "may": ("May", r"(?:\b(?:in|of|on|by|until|since|from|last|next|early|late|mid)[- ]|\d(?:th)? )may$"),
    "us": ("US", r"(?:^\W*|\b(?:the|a|an|former|top) )us$"),
    "who": ("WHO", r"\bthe who$"),
}


class Respelling(NamedTuple):
    """A plain text, and the way back to its source."""

    text: str
    bounds: Sequence[int] | None = None  # for each offset in `text`, that in the source; None if they are the same

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a word of `text` stands in the source."""
        return (start, end) if self.bounds is None else (self.bounds[start], self.bounds[end])


def respell(source: str) -> Respelling:
    """One sentence in plain spelling."""
    letters = _plain_letters(source)
    return Respelling(_truecase(_plain_apostrophes(letters)), None if letters == source else _bounds(source))


def respell_tokens(tokens: Sequence[str]) -> tuple[str, ...]:
    """The same for a sentence that is already split. A token of invisible characters alone stays as it is."""
    letters = [plain if (plain := _plain_letters(token)).strip() else token for token in tokens]
    text = _truecase(_plain_apostrophes(" ".join(letters)))
    starts = accumulate((len(token) + 1 for token in letters), initial=0)
    return tuple(text[start : start + len(token)] for token, start in zip(letters, starts, strict=False))


def plain_characters(text: str) -> str:
    """Any text with plain letters and apostrophes, and its capitals as they were: for those who ignore case."""
    return _plain_apostrophes(_plain_letters(text))


def _plain_letters(text: str) -> str:
    def plain(found: re.Match[str]) -> str:
        return "" if found["invisible"] else "-" if found["hyphen"] else unicodedata.normalize("NFKC", found[0])

    return text if text.isascii() else _ODD_LETTER.sub(plain, text)


def _bounds(source: str) -> list[int]:
    """An invisible character goes with the word that it follows, or after a space with the next."""
    bounds, in_word = [0], False
    for end, character in enumerate(source, 1):
        if plain := _plain_letters(character):
            bounds += [end] * len(plain)
            in_word = not character.isspace()
        elif in_word:
            bounds[-1] = end
    return bounds


def _plain_apostrophes(text: str) -> str:
    text = _ODD_APOSTROPHE.sub("'", text)
    if (text.isascii() and "`" not in text) or _OPENING_QUOTE.search(text):  # the mark may close a quotation
        return text
    return _PLURAL_POSSESSIVE.sub("'", text)


def _truecase(text: str) -> str:
    may_be_title = not _NOT_IN_A_TITLE.search(text)
    if not may_be_title and not _TWO_CAPITALS.search(text):
        return text
    words = list(_WORD.finditer(_ADDRESS_OR_INITIALS.sub(lambda found: " " * len(found[0]), text)))
    is_title = may_be_title and sum(word[0][0].isupper() and not word[0].isupper() for word in words) >= _SHORTEST_RUN
    letters = list(text)
    for in_capitals, group in groupby(words, key=lambda word: word[0] == word[0].upper()):
        run = list(group)
        if not in_capitals and not is_title:
            continue
        is_stretch = len(run) == len(words) or sum(word[0][0].isalpha() for word in run) >= _SHORTEST_RUN
        recase = _from_title_case if not in_capitals else _from_capitals if is_stretch else _from_emphasis
        for word in run:
            before = text[max(0, word.start() - 12) : word.start()]
            spelt = _recased(word[0], before, text[word.end() : word.end() + 4], recase)
            if _BEFORE_A_SENTENCE.search(before):
                spelt = word[0][0] + spelt[1:]
            if len(spelt) == len(word[0]):  # "İ" is two characters in lower case
                letters[word.start() : word.end()] = spelt
    return "".join(letters)


def _recased(word: str, before: str, after: str, recase: Callable[[str], str]) -> str:
    """A word, given the text on either side of it. `recase` decides for the part before any clitic."""
    base = _CLITICS.sub("", word)
    clitics = word[len(base) :].lower()
    if clitics.startswith("n't") or after.lower() == " n't" or (before.endswith(" '") and _CLITICS.match(f"'{word}")):
        return word.lower()
    if before.endswith("(") and after.startswith(")") and base != "NOT":  # an acronym that is being introduced
        return word
    if base == "A" and (after.startswith(".") or recase is _from_emphasis):  # an initial; plan A
        return word
    name, context = _NAMES_IN_CONTEXT.get(base.lower(), ("", ""))
    if name and recase is not _from_emphasis:
        return (name if re.search(context, (before + base).lower()) else base.lower()) + clitics
    return recase(base) + clitics


def _from_capitals(word: str) -> str:
    """Among other words in capitals, the capitals say nothing of this one."""
    if usual := _usual_spelling(word):
        return usual
    if not word.replace("'", "").isalpha():
        return word.lower() if _NUMBER_WITH_ENDING.fullmatch(word) else word
    return word if len(word) <= _LONGEST_ACRONYM else word.title()


def _from_emphasis(word: str) -> str:
    """Among words in lower case, it is an acronym or a name unless it is an ordinary word."""
    return word.lower() if _is_ordinary(word) and not _ACRONYM_OR_WORD.fullmatch(word) else word


def _from_title_case(word: str) -> str:
    return word.lower() if word.istitle() and _is_ordinary(word) else word


def _is_ordinary(word: str) -> bool:
    return _usual_spelling(word).islower()


def _usual_spelling(word: str) -> str:
    """Empty if nothing is known of the word."""
    table, lower = _usual_spellings(), word.lower()
    at = bisect_left(table, lower, key=str.lower)
    if at < len(table) and table[at].lower() == lower:
        return table[at]
    return lower if _ORDINARY_ENDING.fullmatch(lower) else ""


@cache
def _usual_spellings() -> list[str]:
    """In alphabetical order: for the few words that are looked up, a dictionary would take longer to build."""
    return USUAL_SPELLINGS.read_text("utf-8").split()
