"""Regular expressions as Java spells them, tried on all the distinct values of a column at once."""

import re
import time
from functools import lru_cache

import regex

from masc_dsl.trees.columns import Vocabulary

MAX_SECONDS = 2
CASELESS = "(?i)"

_ASCII_CLASSES = {"w": "a-zA-Z0-9_", "d": "0-9", "s": r" \t\n\x0b\f\r", "h": r"\t\p{Zs}"}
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
    "javaLowerCase": r"\p{Lowercase}",
    "javaUpperCase": r"\p{Uppercase}",
    "javaLetter": r"\p{L}",
    "javaDigit": r"\p{Nd}",
    "javaLetterOrDigit": r"\p{L}\p{Nd}",
}
_ESCAPE = re.compile(r"\\(?:Q(?P<quoted>.*?)(?:\\E|$)|(?P<sign>[pP])\{(?P<posix>\w+)\}|k<(?P<group>\w+)>|(?P<one>.))")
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
        return regex.compile("(?-f)" + _ESCAPE.sub(_translate, source), regex.V1)
    except (RecursionError, ValueError, KeyError):  # the library's answers to deep nesting and to some odd flags
        raise regex.error("it cannot be compiled") from None


def _translate(escape: re.Match[str]) -> str:
    if escape["quoted"] is not None:
        return re.escape(escape["quoted"])
    if escape["group"]:
        return f"(?P={escape['group']})"
    letter = escape["one"] or escape["sign"]
    members = _POSIX_CLASSES.get(escape["posix"]) or _ASCII_CLASSES.get(letter.lower())
    return f"[{'^' * letter.isupper()}{members}]" if members else escape[0]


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


def matching_values(source: str, whole: bool, vocabulary: Vocabulary) -> list[int]:
    """The numbers of the values that the regex matches, whole or in part. Raises TimeoutError."""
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
    """It begins with the line break where it can, since a first character is quick to find."""
    if whole:
        return compile_java(f"(?m)\n(?:{source})$")
    anchored = re.match(r"\^[\w(\[\\]", source) and "|" not in re.sub(r"\([^()\\\[]*\)", "", source)
    return compile_java(f"(?m)\n{source[1:]}" if anchored else f"(?m)(?:{source}).*")


def group_text(source: str, whole: bool, group: int, value: str) -> str | None:
    compiled = compile_java(source)
    found = (compiled.fullmatch if whole else compiled.search)(value, timeout=MAX_SECONDS)
    return found[group] if found else None
