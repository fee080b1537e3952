"""Mistakes that people bring from other languages, such as `=>` for `->`, or commas between names.

Each is a regex with its replacement. It is reported only if the text parses once that replacement is made.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import regex

from masc_dsl.diagnostics.catalogue import report
from masc_dsl.errors import Diagnostic
from masc_dsl.rules.syntax.layout import Passage

_OUTSIDE_STRINGS = r'"(?:[^"\\]|\\.)*"(*SKIP)(*FAIL)|'
_OUTSIDE_REGEXES = r"(?<!/)/(?:[^/\\\n]|\\.)+/(*SKIP)(*FAIL)|"
_MAX_LENGTH = 5000


class Mistake(NamedTuple):
    spelling: str  # a regex
    mended: str  # its replacement
    advice: str  # may hold {found} and {mended}
    code: str = "syntax"


_WRITE = "write `{mended}` in place of `{found}`"
_REMOVE = "`{found}` has no place here; remove it"
_COMMENT = Mistake(r"(?<=\s)(?://|#(?=\S)).*", "", "", "bad-comment")

CLAUSE_MISTAKES = (
    _COMMENT._replace(spelling=_OUTSIDE_STRINGS + _COMMENT.spelling),
    Mistake(_OUTSIDE_STRINGS + r"(?<=\s)(?!-> )(?:[-–—=]* ?>+|[→⟶⇒]|-)(?=\s)", "->", _WRITE),
    Mistake(r"(?<=\s)'(?=\S)|(?<=\S)'(?=\s|$)", '"', "text goes in double quotes; write `\"` in place of `'`"),
    Mistake(
        r'(?<=^test\s+"[^"\n]*(?:"[^"\n]*)*)(?<!(?:->|never|[=!]=)\s*|\\)"(?!\s*(?:->|never|[=!]=|$))',
        r'\\"',
        'inside a string, write `\\"`',
    ),
    Mistake(r'^(?=".*"\s*(?:->|never|[=!]=))', "test ", "a test starts with the keyword `test`"),
    Mistake(
        r"^use\s+(\S+\.trim)",
        r'use "\1"',
        "a file goes in quotes, `{mended}`; a shipped set goes by name, as in `use prose`",
    ),
    Mistake(r'^(?:replace|relabel)\s+([\w-]+)\s+(?:with|by|to|as)\s+"?([^\s"]+)"?', r"relabel \1 \2", _WRITE),
    Mistake(r"(?<=^replace\s+(?:word\s+)?[\w-]+\s+)(?:by|to|as|->)(?=\s)", "with", _WRITE),
    Mistake(r'(?<=^replace\s+(?:word\s+)?[\w-]+\s+)(?=")', "with ", "put `with` before the new text"),
    Mistake(r"(?<=^use\s+\S+\s+)(?:except|but|minus|excluding|not)(?=\s)", "without", _WRITE),
    Mistake(
        r"(?<=^(?:trim|mcr|guard|repair|paraphrase|clash|graft|rewrite|correct|pattern|words|pairs|strategy)"
        r"\s+[\w-]+(?: \w+)*)"
        r" (?!(?:required|local|override|despite|without)\b)(?=\w)",
        "-",
        "a name has no spaces; join its words with `-`. Only `required` may follow a trim's name",
    ),
    Mistake(r"(?<=^\w+\s+[\w-]+)\s+(?:local|override)\b", "", "`{found}` goes first, before the keyword"),
    Mistake(r"(?<=^\w+\s+[\w-]+)\s+despite\b.*", "", "`despite` is a clause; give it an indented line of its own"),
    Mistake(_OUTSIDE_STRINGS + r"(?<=\s)[=%@$~](?=\w)", "", "a name stands bare here; remove the `{found}`"),
    Mistake(_OUTSIDE_STRINGS + r"[:;{},.]\s*$", "", _REMOVE),
    Mistake(r"(?<=^\w+):", " ", _REMOVE),
    Mistake(
        r"(?<=^(?:delete|keep|prune|excise|coindex|despite|use)\b.*),", " ", "spaces part the names; remove the `,`"
    ),
    Mistake(
        r'(?<=^(?:delete|keep|protect|trim|mcr|guard|despite)\b.*)"', "", 'a name takes no quotes; remove each `"`'
    ),
    Mistake(r"(?<=^\w+\s+\w[\w-]*)[–—](?=\w)", "-", _WRITE),
    Mistake(r"(?<=^strategy\b.*)\bor\b", "|", _WRITE),
    Mistake(r"(?<=^strategy\b.*)(?:;|->|\bthen\b)", ",", _WRITE),
)

PATTERN_MISTAKES = (
    Mistake(_OUTSIDE_REGEXES + r"[(\[](\w+:[^()\[\]]*)[)\]]", r"{\1}", "attributes go in braces: " + _WRITE),
    Mistake(_OUTSIDE_REGEXES + r"([<>]+)!(?=[a-z])", r"!\1", _WRITE),
    Mistake(_OUTSIDE_REGEXES + r"(?<=\{)%[\w-]+", r"lemma:\g<0>", "a list needs its attribute: " + _WRITE),
    Mistake(
        _OUTSIDE_REGEXES + r"(?<=\s[<>]+\w*)[-\"](?=\w)|(?<=\w)\"(?=\s)", "", "a label has no `{found}`; remove it"
    ),
    Mistake(
        _OUTSIDE_REGEXES + r"(?<![\w@])([a-z][\w-]*)=(@?[A-Z]+|\{[^}]*\})", r"\2=\1", "the name goes last: " + _WRITE
    ),
    _COMMENT._replace(spelling=_OUTSIDE_REGEXES + _COMMENT.spelling),
    Mistake(r"""^["']|["']$""", "", "a pattern takes no quotes; remove each `{found}`"),
    Mistake(r"^:|[;,.]\s*$(?<=\S[;,.]\s*)", "", _REMOVE),
    Mistake(_OUTSIDE_REGEXES + r"&&|(?i:\band\b)(?=\s*[!<>$\[])", "&", _WRITE + ", or nothing at all"),
    Mistake(_OUTSIDE_REGEXES + r"\|\||(?<=\s)(?i:or)(?=\s)", "|", _WRITE),
    Mistake(_OUTSIDE_REGEXES + r"(?i:\bnot\b)(?=\s*[<>$\[])", "!", _WRITE),
    Mistake(_OUTSIDE_REGEXES + r"(\$\+\+)\++|(\$--)-+", r"\1\2", _WRITE, "unknown-relation"),
    Mistake(_OUTSIDE_REGEXES + r"(?<=\s)([a-z]+)([<>])(?=\s)", r"\2\1", "the label follows the sign: " + _WRITE),
    Mistake(
        _OUTSIDE_REGEXES + r"(?<=\{)(\w+)(?=\})",
        r"word:\1",
        "a value needs its attribute: write `{mended}` or `tag:{found}`",
    ),
    Mistake(
        _OUTSIDE_REGEXES + r"(?<=\s[<>])[a-z]{3,}(?=\s+[\w@/(%])",
        "",
        "`{found}` reads as a dependency label, which needs `deps`",
    ),
)


def known_mistake(passage: Passage, mistakes: Iterable[Mistake], parses: Callable[[str], bool]) -> Diagnostic | None:
    for mistake in mistakes if len(passage.text) <= _MAX_LENGTH else ():
        spelling = regex.compile(mistake.spelling)
        found = spelling.search(passage.text)
        if found and parses(spelling.sub(mistake.mended, passage.text)):
            reason = mistake.advice.format(found=found[0].strip(), mended=found.expand(mistake.mended))
            return report(mistake.code, passage.locate(found.start(), max(len(found[0]), 1)), reason=reason)
    return None
