"""Parse the Tregex and Semgrex patterns inside a rule file, keeping track of where each part stands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from masc_dsl.checks.catalogue import report
from masc_dsl.editing.surgery_operands import Name
from masc_dsl.errors import Diagnostic, Place, RuleError
from masc_dsl.matching import form
from masc_dsl.matching.form import On
from masc_dsl.syntax.layout import Passage
from masc_dsl.syntax.pattern_errors import PatternError
from masc_dsl.syntax.patterns import parse_pattern
from masc_dsl.syntax.slips import stray_clause

_COMMENT_OR_QUOTED = re.compile(r'/(?:[^/\\\n]|\\.)*/|"(?:[^"\\\n]|\\.)*"|(?P<comment>(?<!\S)#(?!\S).*)')
_OPENING = re.compile(r"[\s(\[!]*(?:(?P<brace>\{)|%(?P<reference>\w[\w-]*))")


@dataclass(frozen=True, slots=True)
class Embedded:
    """A parsed pattern, and each of its parts with whether it stands under a negation."""

    passage: Passage
    pattern: form.Pattern
    parts: tuple[tuple[Any, bool], ...]

    def place(self, part: Any) -> Place:
        return self.passage.locate(*part.span)

    def names(self, *kinds: type[Any]) -> Iterator[Name]:
        for part, _ in self.parts:
            if isinstance(part, kinds):
                yield Name(part.text if isinstance(part, form.Name) else part.name, self.place(part))


def without_comments(text: str) -> str:
    return _COMMENT_OR_QUOTED.sub(lambda found: " " * len(found[0]) if found["comment"] else found[0], text)


def opening(passage: Passage) -> tuple[bool, str | None]:
    """Whether a pattern opens with a Semgrex node; or else the name that it opens with."""
    found = _OPENING.match(without_comments(passage.text))
    return (bool(found["brace"]), found["reference"]) if found else (False, None)


def parse_embedded(passage: Passage, on: On) -> Embedded:
    try:
        return Embedded(passage, *_parse(passage.text, on))
    except PatternError as error:
        raise RuleError([_diagnose(error, passage, on)]) from None


@lru_cache(maxsize=4096)
def _parse(text: str, on: On) -> tuple[form.Pattern, tuple[tuple[Any, bool], ...]]:
    pattern = parse_pattern(without_comments(text), on)
    return pattern, tuple(form.walk(pattern))


def _diagnose(error: PatternError, passage: Passage, on: On) -> Diagnostic:
    if stray := stray_clause(passage, error.offset):
        return stray
    other: On = "deps" if on == "tree" else "tree"
    try:
        _parse(passage.text, other)
    except PatternError:
        return report(error.code, passage.locate(error.offset, error.length), reason=error.reason)
    syntax, keyword = ("Semgrex", "deps") if other == "deps" else ("Tregex", "match")
    return report("wrong-tree", passage.place, syntax=syntax, keyword=keyword, reason=error.reason)
