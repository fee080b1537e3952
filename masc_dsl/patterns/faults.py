"""What is wrong with a pattern, and where."""

from typing import Any, Literal

from masc_dsl.errors import Diagnostic, Place, RuleError
from masc_dsl.patterns.form import Pattern, PatternSpan

MAX_NESTING = 64
MAX_LENGTH = 20_000

Code = Literal[
    "pattern-syntax",
    "unclosed-bracket",
    "curly-quote",
    "bad-regex",
    "unknown-relation",
    "unknown-attribute",
    "unbound-name",
    "undefined-reference",
    "pattern-limit",
]


class PatternError(RuleError):
    """`offset` and `length` count characters of the pattern's text."""

    def __init__(self, text: str, span: PatternSpan, code: Code, reason: str) -> None:
        self.text, self.code, self.reason = text, code, reason
        self.offset, self.length = span.offset, max(span.length, 1)
        line_start = text.rfind("\n", 0, span.offset) + 1
        place = Place("pattern", text.count("\n", 0, span.offset) + 1, span.offset - line_start + 1, self.length)
        super().__init__([Diagnostic(place, code, "error", reason, text[line_start:].partition("\n")[0])])

    def __reduce__(self) -> tuple[Any, ...]:
        return PatternError, (self.text, PatternSpan(self.offset, self.length), self.code, self.reason)


def check_nesting(pattern: Pattern, inside: int = 0) -> int:
    """How deep a pattern nests, with `inside` more levels for the named patterns that it uses."""
    part, depth = pattern.deepest
    if depth + inside > MAX_NESTING:
        reason = f"the pattern nests more than {MAX_NESTING} levels deep, which is the limit"
        raise PatternError(pattern.text, getattr(part, "span", PatternSpan(0, 1)), "pattern-limit", reason)
    return depth + inside
