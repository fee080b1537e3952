"""A Pygments lexer for rule files, so that documents and terminals can colour them."""

from typing import Any, ClassVar

from pygments.lexer import RegexLexer, bygroups, include
from pygments.token import Comment, Keyword, Name, Operator, Punctuation, String, Text, Whitespace

from masc_dsl.rules.syntax.keywords import CLAUSES, DEFINITIONS, MODIFIERS, OPERATIONS, SCOPES

_END = r"(?![\w-])"
_CLAUSE = "|".join(CLAUSES | OPERATIONS)
_HEADING = "(?:^|" + "|".join(f"(?<=^{scope} )" for scope in SCOPES) + ")"


class TrimLexer(RegexLexer):  # type: ignore[misc]
    name = "Trim"
    aliases: ClassVar[list[str]] = ["trim"]
    filenames: ClassVar[list[str]] = ["*.trim"]
    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (rf"^({'|'.join(SCOPES)})( )", bygroups(Keyword, Whitespace)),
            (rf"{_HEADING}(words|pairs)(\s+)([\w-]+)", bygroups(Keyword, Whitespace, Name.Function), "list"),
            (
                rf"{_HEADING}(pattern)(\s+)([\w-]+)(\s*)(=)",
                bygroups(Keyword, Whitespace, Name.Function, Whitespace, Operator),
                "pattern",
            ),
            (rf"{_HEADING}({'|'.join(DEFINITIONS)})([ \t]+)([\w-]*)", bygroups(Keyword, Whitespace, Name.Function)),
            (rf"(match|deps|same|against|donor|unless(?:\s+(?:match|deps))?){_END}", Keyword, "pattern"),
            (rf"(?:{_CLAUSE}|{'|'.join(MODIFIERS)}){_END}", Keyword),
            include("anywhere"),
            (r"->|==|!=|\$[+-]|>-?\d+", Operator),
            (r"\w[\w-]*", Name.Variable),
            (r".", Punctuation),
        ],
        "anywhere": [
            (r"(?<!\S)#(?!\S).*", Comment.Single),
            (r'"(?:[^"\\]|\\.)*"', String),
            (r"%\w[\w-]*", Name.Function),
            (r"[ \t]+|\n", Whitespace),
        ],
        "list": [
            (r"\n(?=[^\s#])", Whitespace, "#pop"),
            include("anywhere"),
            (r'from(?=\s+")', Keyword),
            (r"\S+", Text),
        ],
        "pattern": [
            (rf'\n(?=[^\s#]|[ \t]+(?:"|(?:{_CLAUSE}){_END}))', Whitespace, "#pop"),
            include("anywhere"),
            (r"/(?:[^/\\\n]|\\.)*/", String.Regex),
            (r"[=~]\w[\w-]*", Name.Variable),
            (r"\w+(?=!?:)", Name.Attribute),
            (r"@?\w[\w-]*", Name.Class),
            (r"[<>$.,!?|&][<>$.,:#+-]*", Operator),
            (r".", Punctuation),
        ],
    }
