"""Regular expressions as Java spells them, tried on all the distinct values of a column at once."""

import re
import time
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

import regex

from masc_dsl.patterns.affixes import affixes
from masc_dsl.trees.columns import ColumnVocabulary

MAX_SECONDS = 2
CASELESS = "(?i)"

_ASCII_CLASSES = {"w": "a-zA-Z0-9_", "d": "0-9", "s": r" \t\n\x0b\f\r", "h": r"\t\p{Zs}", "v": r"\n-\r\x85\u2028\u2029"}
_POSIX_CLASSES = {
    "Lower": "a-z",
    "Upper": "A-Z",
    "Alpha": "a-zA-Z",
    "Digit": "0-9",
    "Alnum": "a-zA-Z0-9",
    "Punct": r"!-/:-@\[-`\{-~",
    "XDigit": "0-9a-fA-F",
    "Space": _ASCII_CLASSES["s"],
    "Blank": r" \t",
    "ASCII": r"\x00-\x7f",
    "Cntrl": r"\x00-\x1f\x7f",
    "Graph": "!-~",
    "Print": " -~",
}
_JAVA_CLASSES = {
    "javaLowerCase": r"\p{Lowercase}",
    "javaUpperCase": r"\p{Uppercase}",
    "javaLetter": r"\p{L}",
    "javaDigit": r"\p{Nd}",
    "javaLetterOrDigit": r"\p{L}\p{Nd}",
    "javaTitleCase": r"\p{Lt}",
    "javaAlphabetic": r"\p{Alphabetic}",
    "javaIdeographic": r"\p{Ideographic}",
    "javaDefined": r"\P{Cn}",
    "javaSpaceChar": r"\p{Z}",
    "javaWhitespace": r"\t-\r\x1c-\x20\u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000",
    "javaISOControl": r"\p{Cc}",
    "javaMirrored": r"\p{Bidi_Mirrored}",
    "javaJavaIdentifierStart": r"\p{L}\p{Nl}\p{Sc}\p{Pc}",
    "javaJavaIdentifierPart": r"\p{L}\p{Nl}\p{Sc}\p{Pc}\p{Nd}\p{Mn}\p{Mc}\p{Cf}",
    "javaUnicodeIdentifierStart": r"\p{ID_Start}",
    "javaUnicodeIdentifierPart": r"\p{ID_Continue}",
    "LD": r"\p{L}\p{Nd}",
    "L1": r"\x00-\xff",
    "all": r"\x00-\U0010ffff",
    "IsPunct": r"\p{P}",
    "IsDigit": r"\p{Nd}",
    "IsAlnum": r"\p{Alphabetic}\p{Nd}",
}
_TOKEN = re.compile(
    r"""\\(?: Q(?P<quoted>.*?)(?:\\E|$)
            | (?P<sign>[pP])\{(?P<property>[^{}]+)\}
            | k<(?P<group>\w+)>
            | x\{(?P<hexadecimal>[0-9a-fA-F]{1,6})\}
            | u(?P<high>[dD][89abAB][0-9a-fA-F]{2})\\u(?P<low>[dD][c-fC-F][0-9a-fA-F]{2})
            | 0(?P<octal>[0-3][0-7]{2}|[0-7]{1,2})
            | c(?P<control>[@-_])
            | (?P<one>.))
    | \(\?(?P<flags>[a-zA-Z]+)(?=[-:)])
    | \[\^?\]? | --+ | [\]|~:]""",
    re.VERBOSE,
)
_PLAIN = r"(?:[^\\.^$*+?()\[\]{}|]|\\[^\w])*"
_WORDS = re.compile(rf"\^?(?:\((?:\?:)?(?P<group>{_PLAIN}(?:\|{_PLAIN})*)\)|(?P<bare>{_PLAIN}(?:\|{_PLAIN})*))\$?")
# Nothing in such a regex can match a line break or look past one, so it can run over values joined as lines.
_WITHIN_A_LINE = re.compile(r"(?:[^\\(\[]|\\[^\w]|\\[wdb]|\((?![?*])|\(\?i?[:)]|\[(?![\^:]))*")
_HUGE_REPEAT = re.compile(r"\{\d*,?\d{4,}|(?:\{\d*,?\d{2,},?\d*\}.*){3}|(?:\{\d[\d,]*\}.*){12}")


@lru_cache(maxsize=1024)
def compile_java(source: str) -> "regex.Pattern[str]":
    """Raises `regex.error`."""
    if _HUGE_REPEAT.search(source):
        raise regex.error("it repeats something too many times")
    try:
        return regex.compile("(?-f)" + _JavaTranslator().translate(source), regex.V1)
    except (RecursionError, ValueError, KeyError):  # the library's answers to deep nesting and to some odd flags
        raise regex.error("it cannot be compiled") from None


class _JavaTranslator:
    r"""Respells a Java regex for the `regex` library: `[\d||]\x{E9}` becomes `[[0-9]\|\|]é`."""

    def __init__(self) -> None:
        self._open_classes = 0
        self._is_unicode = False  # after (?U), \w and \p{Lower} are not limited to ASCII

    def translate(self, source: str) -> str:
        return _TOKEN.sub(self._token, source)

    def _token(self, token: re.Match[str]) -> str:
        text = token[0]
        if text.startswith("\\"):
            return self._escape(token)
        if token["flags"] and not self._open_classes:
            self._is_unicode |= "U" in token["flags"]
            return "(?" + (re.sub("[Ud]", "", token["flags"]) or "u")
        if text.startswith("["):
            self._open_classes += 1
            return text.replace("]", r"\]")
        if not self._open_classes or token["flags"]:
            return text
        if text == "]":
            self._open_classes -= 1
            return text
        # In a class, the library would read ||, ~~ and -- as operators and [:alpha:] as a name. Java has only &&.
        if text.startswith("--"):
            opens_class = token.string.endswith(("[", "[^"), 0, token.start())
            return (r"\--" if opens_class else r"-\-") + r"\-" * (len(text) - 2)
        return "\\" + text

    def _escape(self, escape: re.Match[str]) -> str:
        if escape["quoted"] is not None:
            return re.escape(escape["quoted"])
        if escape["group"]:
            return f"(?P={escape['group']})"
        if (code := _code_point(escape)) is not None:
            return f"\\U{code:08x}"
        letter, name = escape["one"] or escape["sign"], escape["property"] or ""
        if self._is_unicode and (letter in "wWdDsS" or name in _POSIX_CLASSES):
            members = _JAVA_CLASSES.get(f"Is{name}")
        else:
            members = _POSIX_CLASSES.get(name) or _JAVA_CLASSES.get(name) or _ASCII_CLASSES.get(letter.lower())
        if members:
            return f"[{'^' * letter.isupper()}{members}]"
        return f"\\{letter}{{{name.removeprefix('Is')}}}" if name else escape[0]


def _code_point(escape: re.Match[str]) -> int | None:
    if escape["hexadecimal"]:
        return int(escape["hexadecimal"], 16)
    if escape["high"]:
        return ord(bytes.fromhex(escape["high"] + escape["low"]).decode("utf-16-be"))
    if escape["octal"]:
        return int(escape["octal"], 8)
    if escape["control"]:
        return ord(escape["control"]) - ord("@")
    return ord("\x1b") if escape["one"] == "e" else None


@lru_cache(maxsize=1024)
def spelled_out(source: str, whole: bool) -> list[str] | None:
    """The strings that a regex such as ^(is|are)$ matches, which can be looked up. It may begin with `CASELESS`."""
    source = source.removeprefix(CASELESS)
    found = _WORDS.fullmatch(source)
    if not found:
        return None
    listed = found["bare"] if found["group"] is None else found["group"]
    words = [re.sub(r"\\(.)", r"\1", word) for word in re.findall(rf"\|({_PLAIN})", "|" + listed)]
    anchored = source.startswith("^") and source.endswith("$") and not listed.endswith("$")
    return words if whole or (anchored and (found["group"] is not None or len(words) == 1)) else None


def matching_values(source: str, whole: bool, vocabulary: ColumnVocabulary) -> list[int]:
    """The numbers of the values that the regex matches, whole or in part. Raises TimeoutError."""
    if simple := affixes(source, whole):
        return list(chain.from_iterable(affix.among(vocabulary).tolist() for affix in simple))
    if _WITHIN_A_LINE.fullmatch(source):
        text, starts = vocabulary.lines
        ends = [found.end() for found in _for_lines(source, whole).finditer(text, timeout=MAX_SECONDS)]
        return [number - 1 for number in starts.searchsorted(ends, "right").tolist() if number]
    compiled, deadline = compile_java(source), time.process_time() + MAX_SECONDS + len(vocabulary.values) / 10_000
    test = compiled.fullmatch if whole else compiled.search
    values = enumerate(vocabulary.values)
    return [number for number, value in values if test(value, timeout=max(deadline - time.process_time(), 0))]


@lru_cache(maxsize=1024)
def _for_lines(source: str, whole: bool) -> "regex.Pattern[str]":
    """The regex for values joined as lines. Where possible it starts with the line break, which is quick to find."""
    if whole:
        return compile_java(f"(?m)\n(?:{source})$")
    anchored = re.match(r"\^[\w(\[\\]", source) and "|" not in re.sub(r"\([^()\\\[]*\)", "", source)
    return compile_java(f"(?m)\n{source[1:]}" if anchored else f"(?m)(?:{source}).*")


def group_texts(source: str, whole: bool, group: int, values: Iterable[str]) -> list[str | None]:
    compiled = compile_java(source)
    test = compiled.fullmatch if whole else compiled.search
    return [found[group] if (found := test(value, timeout=MAX_SECONDS)) else None for value in values]
