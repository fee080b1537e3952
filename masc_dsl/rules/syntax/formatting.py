"""The one layout of rule files.

    trim   adverb                       trim adverb
        deps {} >advmod {}=a  # why       deps   {} >advmod {}=a  # why
        delete   a                        delete a

Only white space changes, and none inside a string, a regex or a comment. Lines are neither joined nor broken.
"""

import re
from collections.abc import Iterator

from masc_dsl.errors import RuleError
from masc_dsl.rules.syntax.files import parse_file
from masc_dsl.rules.syntax.layout import Block, Passage, split_blocks

_INDENT = 2
_TOKEN = re.compile(
    r"""
      (?P<comment> (?<!\S) \# (?!\S) [^\n]* )
    | (?P<space> \s+ )
    | " (?: [^"\\] | \\. )* "                  # a string
    | (?<!\w) / (?: [^/\\\n] | \\. )* /        # a regex
      (?: (?: [^/\\\s] | \\. )* / )?           # and the new text of a `relabel`
    | (?<!\S) \| [^|\s] [^|\n]* \|             # a label between bars
    | \S
    """,
    re.VERBOSE | re.DOTALL,
)
_NAMED_VALUE = re.compile(r"^((?:local |override )?(?:words|pairs|pattern|strategy|labels) [\w-]+) ?= ?(?=\S)")


def formatted(text: str, name: str = "rules.trim") -> str:
    """Raises RuleError if the file does not parse, since its layout may then be what is wrong with it."""
    file = parse_file(text, name)
    if errors := [fault for fault in file.diagnostics if fault.severity == "error"]:
        raise RuleError(errors)
    source, done = file.text.split("\n"), 0
    lines: list[str] = []
    follows_a_rule = False
    for block in split_blocks(file.text, name):
        stands_apart = follows_a_rule or bool(block.clauses)
        lines += _between_definitions(source[done : block.heading.place.line - 1], stands_apart, follows_a_rule)
        lines += _block(block, source)
        done, follows_a_rule = [block.heading, *block.clauses][-1].last_line, bool(block.clauses)
    lines += _between_definitions(source[done:], False, follows_a_rule)
    layout = "\n".join(lines).strip("\n")
    return f"{layout}\n" if layout else ""


def _between_definitions(gap: list[str], stands_apart: bool, follows_a_rule: bool) -> list[str]:
    """Comments and blank lines. An indented comment straight below a rule belongs to that rule."""
    lines: list[str] = []
    while follows_a_rule and gap and gap[0][:1].isspace() and gap[0].strip():
        lines.append(" " * _INDENT + gap[0].strip())
        gap = gap[1:]
    if stands_apart and all(map(str.strip, gap)):
        lines.append("")
    for line in map(str.strip, gap):
        if line or lines[-1:] != [""]:
            lines.append(line)
    return lines


def _block(block: Block, source: list[str]) -> Iterator[str]:
    yield _NAMED_VALUE.sub(r"\1 = ", _respaced(block.heading.text, _INDENT))
    width = max((len(clause.first_word) for clause in block.clauses), default=0)
    done = block.heading.last_line
    for clause in block.clauses:
        comments = filter(None, map(str.strip, source[done : clause.place.line - 1]))
        yield from (" " * _INDENT + line for line in (*comments, _clause(clause, width)))
        done = clause.last_line


def _clause(clause: Passage, width: int) -> str:
    """What follows the keywords of a rule starts in one column, and a line that goes on starts deeper."""
    if not clause.first_word.isalpha():
        return _respaced(clause.text, 2 * _INDENT)
    keyword, space, rest = _respaced(clause.text, 2 * _INDENT + width + 1).partition(" ")
    return f"{keyword.ljust(width)} {rest}" if space and keyword == clause.first_word else keyword + space + rest


def _respaced(text: str, hanging: int) -> str:
    """One space between words, two before a comment, and each further line at the hanging indent."""
    tokens = list(_TOKEN.finditer(text))
    pieces = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        if not token["space"]:
            pieces.append(token[0].rstrip())
        elif "\n" in token[0]:
            pieces.append("\n" + " " * hanging)
        else:
            pieces.append("  " if following and following["comment"] else " ")
    return "".join(pieces)
