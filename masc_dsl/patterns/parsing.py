"""Reads Tregex and Semgrex patterns."""

from functools import cache
from typing import Any

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from masc_dsl.patterns.builder import BuildError, PatternBuilder
from masc_dsl.patterns.diagnosis import diagnose
from masc_dsl.patterns.faults import MAX_LENGTH, PatternError, check_nesting
from masc_dsl.patterns.form import On, Pattern, Span

_GRAMMARS = {"tree": "tregex.lark", "deps": "semgrex.lark"}


def parse_pattern(text: str, on: On = "tree") -> Pattern:
    """Tregex for `tree`, and Semgrex for `deps`. Raises PatternError."""
    if len(text) > MAX_LENGTH:
        reason = f"the pattern is longer than {MAX_LENGTH:,} characters; put long lists in `words`"
        raise PatternError(text, Span(0, 1), "pattern-limit", reason)
    try:
        parts: Any = _parser(on).parse(text)
    except BuildError as error:
        raise PatternError(text, error.span, error.code, error.reason) from None
    except UnexpectedCharacters as error:
        raise diagnose(text, on, error.pos_in_stream or 0, frozenset(error.allowed)) from None
    except UnexpectedToken as error:
        offset = len(text) if error.token.type == "$END" else error.token.start_pos
        raise diagnose(text, on, offset or 0, frozenset(error.expected)) from None
    pattern = Pattern(text, on, *parts)
    check_nesting(pattern)
    return pattern


@cache
def _parser(on: On) -> Lark:
    return Lark.open_from_package(
        "masc_grammars", _GRAMMARS[on], start="pattern", parser="lalr", transformer=PatternBuilder()
    )
