"""Parse a pattern that stands in a rule file, going on after the faults that leave its shape clear."""

import re
from functools import lru_cache

from masc_dsl.diagnostics.catalogue import report
from masc_dsl.diagnostics.suggestions import closest
from masc_dsl.errors import Diagnostic
from masc_dsl.patterns.faults import PatternError
from masc_dsl.patterns.form import On, Pattern
from masc_dsl.patterns.parsing import parse_pattern
from masc_dsl.rules.syntax.common_mistakes import PATTERN_MISTAKES, known_mistake
from masc_dsl.rules.syntax.embedded import Embedded, without_comments
from masc_dsl.rules.syntax.layout import Passage
from masc_dsl.rules.syntax.syntax_errors import stray_clause

_MAX_FAULTS = 10
_ATTRIBUTE = re.compile(r"(?:/(?:[^/\\]|\\.)*/|[^;{}])*;?")
_KEYWORDS: dict[On, str] = {"tree": "match", "deps": "deps"}


def parse_embedded(passage: Passage, on: On) -> tuple[Embedded | None, list[Diagnostic]]:
    text, faults = without_comments(passage.text), list[Diagnostic]()
    if mistake := _misspelt_keyword(text, passage, on):
        return None, [mistake]
    while len(faults) < _MAX_FAULTS:
        try:
            return Embedded(passage, _parse(text, on), whole=not faults), faults
        except PatternError as error:
            start = error.offset
            if error.code == "unknown-attribute" and (attribute := _ATTRIBUTE.match(text, start)):
                filler = " " * len(attribute[0])
            elif error.code == "bad-regex" and text[start] == "/" and error.length > 3:
                filler = f"/{'.*'.ljust(error.length - 2, '|')}/"
            else:
                return None, faults or [_diagnose(error, Passage(text, passage.place), on)]
            faults.append(_as_reported(error, passage))
            text = text[:start] + filler + text[start + len(filler) :]
    return None, faults


_parse = lru_cache(maxsize=4096)(parse_pattern)


def _attempt(on: On, text: str) -> Pattern | None:
    try:
        return _parse(text, on)
    except PatternError:
        return None


def _diagnose(error: PatternError, passage: Passage, on: On) -> Diagnostic:
    text = passage.text
    if stray := stray_clause(passage, error.offset):
        return stray
    other: On = "deps" if on == "tree" else "tree"
    if _attempt(other, text) and ("{" in text) == (other == "deps"):
        return report(
            "wrong-tree", passage.place, syntax="Semgrex" if other == "deps" else "Tregex", keyword=_KEYWORDS[other]
        )
    return known_mistake(passage, PATTERN_MISTAKES, lambda mended: bool(_attempt(on, mended))) or _as_reported(
        error, passage
    )


def _misspelt_keyword(text: str, passage: Passage, on: On) -> Diagnostic | None:
    """In `unless dep {}`, the misspelt word reads as the start of a Tregex pattern."""
    if on == "tree" and (word := re.match(r"[A-Za-z]+(?=\s+[\w@/(%{])", text)):
        for tree, keyword in _KEYWORDS.items():
            if closest(word[0], [keyword]) and _attempt(tree, text[word.end() :]):
                place = passage.locate(0, word.end())
                return report("unknown-keyword", place, word=word[0], advice=f"did you mean `{keyword}`?")
    return None


def _as_reported(error: PatternError, passage: Passage) -> Diagnostic:
    place = passage.locate(error.offset, error.length)
    if error.code == "curly-quote":
        return report("quoted-word", place, word=error.text[error.offset])
    return Diagnostic(place, error.code, "error", error.reason)
