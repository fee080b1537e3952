"""Spellings that people bring from other languages. One is blamed only if mending it makes the text parse."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import regex

from masc_dsl.diagnostics.catalogue import report
from masc_dsl.errors import Diagnostic
from masc_dsl.rules.syntax.layout import Passage

_OUTSIDE_STRINGS = r'"(?:[^"\\]|\\.)*"(*SKIP)(*FAIL)|'
_OUTSIDE_REGEXES = r"(?<!/)/(?:[^/\\\n]|\\.)+/(*SKIP)(*FAIL)|"
_MAX_LENGTH = 5000


class Habit(NamedTuple):
    spelling: str  # a regex
    mended: str  # its replacement
    advice: str  # may hold {found} and {mended}
    code: str = "syntax"


_WRITE = "write `{mended}` in place of `{found}`"
_REMOVE = "`{found}` has no place here; remove it"
_COMMENT = Habit(r"(?<=\s)(?://|#(?=\S)).*", "", "", "bad-comment")

CLAUSE_HABITS = (
    _COMMENT._replace(spelling=_OUTSIDE_STRINGS + _COMMENT.spelling),
    Habit(_OUTSIDE_STRINGS + r"(?<=\s)(?!-> )(?:[-–—=]* ?>+|[→⟶⇒]|-)(?=\s)", "->", _WRITE),
    Habit(r"(?<=\s)'(?=\S)|(?<=\S)'(?=\s|$)", '"', "text goes in double quotes; write `\"` in place of `'`"),
    Habit(
        r'(?<=^test\s+"[^"\n]*(?:"[^"\n]*)*)(?<!(?:->|never|[=!]=)\s*|\\)"(?!\s*(?:->|never|[=!]=|$))',
        r'\\"',
        'inside a string, write `\\"`',
    ),
    Habit(r'^(?=".*"\s*(?:->|never|[=!]=))', "test ", "a test starts with the keyword `test`"),
    Habit(
        r"^use\s+(\S+\.trim)",
        r'use "\1"',
        "a file goes in quotes, `{mended}`; a shipped set goes by name, as in `use prose`",
    ),
    Habit(r'^(?:replace|relabel)\s+([\w-]+)\s+(?:with|by|to|as)\s+"?([^\s"]+)"?', r"relabel \1 \2", _WRITE),
    Habit(r"(?<=^replace\s+(?:word\s+)?[\w-]+\s+)(?:by|to|as|->)(?=\s)", "with", _WRITE),
    Habit(r'(?<=^replace\s+(?:word\s+)?[\w-]+\s+)(?=")', "with ", "put `with` before the new text"),
    Habit(r"(?<=^use\s+\S+\s+)(?:except|but|minus|excluding|not)(?=\s)", "without", _WRITE),
    Habit(
        r"(?<=^(?:trim|mcr|guard|repair|paraphrase|rewrite|correct|pattern|words|pairs|strategy)\s+[\w-]+(?: \w+)*)"
        r" (?!(?:required|local|override|despite|without)\b)(?=\w)",
        "-",
        "a name has no spaces; join its words with `-`. Only `required` may follow a trim's name",
    ),
    Habit(r"(?<=^\w+\s+[\w-]+)\s+(?:local|override)\b", "", "`{found}` goes first, before the keyword"),
    Habit(r"(?<=^\w+\s+[\w-]+)\s+despite\b.*", "", "`despite` is a clause; give it an indented line of its own"),
    Habit(_OUTSIDE_STRINGS + r"(?<=\s)[=%@$~](?=\w)", "", "a name stands bare here; remove the `{found}`"),
    Habit(_OUTSIDE_STRINGS + r"[:;{},.]\s*$", "", _REMOVE),
    Habit(r"(?<=^\w+):", " ", _REMOVE),
    Habit(r"(?<=^(?:delete|keep|prune|excise|coindex|despite|use)\b.*),", " ", "spaces part the names; remove the `,`"),
    Habit(r'(?<=^(?:delete|keep|protect|trim|mcr|guard|despite)\b.*)"', "", 'a name takes no quotes; remove each `"`'),
    Habit(r"(?<=^\w+\s+\w[\w-]*)[–—](?=\w)", "-", _WRITE),
    Habit(r"(?<=^strategy\b.*)\bor\b", "|", _WRITE),
    Habit(r"(?<=^strategy\b.*)(?:;|->|\bthen\b)", ",", _WRITE),
)

PATTERN_HABITS = (
    Habit(_OUTSIDE_REGEXES + r"[(\[](\w+:[^()\[\]]*)[)\]]", r"{\1}", "attributes go in braces: " + _WRITE),
    Habit(_OUTSIDE_REGEXES + r"([<>]+)!(?=[a-z])", r"!\1", _WRITE),
    Habit(_OUTSIDE_REGEXES + r"(?<=\{)%[\w-]+", r"lemma:\g<0>", "a list needs its attribute: " + _WRITE),
    Habit(_OUTSIDE_REGEXES + r"(?<=\s[<>]+\w*)[-\"](?=\w)|(?<=\w)\"(?=\s)", "", "a label has no `{found}`; remove it"),
    Habit(
        _OUTSIDE_REGEXES + r"(?<![\w@])([a-z][\w-]*)=(@?[A-Z]+|\{[^}]*\})", r"\2=\1", "the name goes last: " + _WRITE
    ),
    _COMMENT._replace(spelling=_OUTSIDE_REGEXES + _COMMENT.spelling),
    Habit(r"""^["']|["']$""", "", "a pattern takes no quotes; remove each `{found}`"),
    Habit(r"^:|[;,.]\s*$(?<=\S[;,.]\s*)", "", _REMOVE),
    Habit(_OUTSIDE_REGEXES + r"&&|(?i:\band\b)(?=\s*[!<>$\[])", "&", _WRITE + ", or nothing at all"),
    Habit(_OUTSIDE_REGEXES + r"\|\||(?<=\s)(?i:or)(?=\s)", "|", _WRITE),
    Habit(_OUTSIDE_REGEXES + r"(?i:\bnot\b)(?=\s*[<>$\[])", "!", _WRITE),
    Habit(_OUTSIDE_REGEXES + r"(\$\+\+)\++|(\$--)-+", r"\1\2", _WRITE, "unknown-relation"),
    Habit(_OUTSIDE_REGEXES + r"(?<=\s)([a-z]+)([<>])(?=\s)", r"\2\1", "the label follows the sign: " + _WRITE),
    Habit(
        _OUTSIDE_REGEXES + r"(?<=\{)(\w+)(?=\})",
        r"word:\1",
        "a value needs its attribute: write `{mended}` or `tag:{found}`",
    ),
    Habit(
        _OUTSIDE_REGEXES + r"(?<=\s[<>])[a-z]{3,}(?=\s+[\w@/(%])",
        "",
        "`{found}` reads as a dependency label, which needs `deps`",
    ),
)


def habit_behind(passage: Passage, habits: Iterable[Habit], parses: Callable[[str], bool]) -> Diagnostic | None:
    for habit in habits if len(passage.text) <= _MAX_LENGTH else ():
        spelling = regex.compile(habit.spelling)
        found = spelling.search(passage.text)
        if found and parses(spelling.sub(habit.mended, passage.text)):
            reason = habit.advice.format(found=found[0].strip(), mended=found.expand(habit.mended))
            return report(habit.code, passage.locate(found.start(), max(len(found[0]), 1)), reason=reason)
    return None
