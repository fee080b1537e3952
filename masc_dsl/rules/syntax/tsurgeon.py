"""Tsurgeon's script files, read as `rewrite` rules whose faults keep their lines and columns.

    NN=n                          rewrite line-1
                        is read     match   NN=n
    % a comment           as        relabel n NOUN
    relabel n NOUN

A script holds any number of such pairs, with a blank line after each part. A macro is a line `NAME<tab>text`, in a
file of its own or above the first pattern. As in Tregex, it is replaced wherever a pattern spells it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from masc_dsl.errors import InputError, Place
from masc_dsl.rules.syntax.keywords import DEFINITIONS, PHRASE_OPERATIONS, SCOPES
from masc_dsl.rules.syntax.layout import Block, Passage

MAX_LINE = 100_000  # characters, once macros are replaced

_HEADING = re.compile(rf"^(?:{'|'.join([*DEFINITIONS, *SCOPES])})[ \t]+[\w\"]", re.MULTILINE)
_OPERATION = re.compile(rf"[\s\[]*(?:{'|'.join(['delete', 'if', *PHRASE_OPERATIONS])})\s+[\w(@|]")
_COMMENT = re.compile(r"(?<!\\)(?<!#[0-9])%(?!\{).*")  # `#1%v` and `%{v}` name a variable
_MACRO = re.compile(r"(?P<name>[^\s#%]+)\t+(?P<text>\S.*)")

Macros = Sequence[tuple[str, str]]


class _ScriptLine(NamedTuple):
    number: int
    text: str  # without its comment


def is_script(text: str, file: str) -> bool:
    """A script has operations, and none of the headings of a rule file."""
    if file.endswith(".trim") or _HEADING.search(text):
        return False
    return file.endswith(".tsurgeon") or any(map(_OPERATION.match, text.splitlines()))


def script_blocks(text: str, file: str) -> Iterator[Block]:
    for pattern, operations in _pairs(text):
        first = pattern[0].number
        numbered = dict(pattern)
        written = "\n".join(numbered.get(number, "") for number in range(first, pattern[-1].number + 1))
        # Each clause starts left of the margin, by as much as is put before the script's own text.
        clauses = [Passage(f"match {written}".rstrip(), Place(file, first, 1 - len("match "), 1))]
        clauses += (Passage(f"[{line.text} ]", Place(file, line.number, 0, 1)) for line in operations)
        yield Block(Passage(f"rewrite line-{first}", Place(file, first, 1, 1)), clauses)


def read_macros(text: str, file: str) -> Macros:
    macros = []
    for number, line in enumerate(text.splitlines(), 1):
        if found := _MACRO.fullmatch(line.strip()):
            macros.append((found["name"], found["text"]))
        elif line.strip() and not line.lstrip().startswith(("#", "%")):
            raise InputError(f"{file}:{number}: a macro is a name, a tab, and the text that the name stands for")
    return macros


def with_macros(text: str, file: str, macros: Macros = ()) -> str:
    """The script, line for line, with these macros and its own replaced in its patterns."""
    lines = re.split(r"\r\n?|\n", text)
    paragraphs = list(_paragraphs(text))
    for paragraph, following in pairwise(paragraphs):
        is_table = all(_MACRO.fullmatch(line.text.strip()) or line.text.startswith("#") for line in paragraph)
        if not is_table or _OPERATION.match(following[0].text):
            break
        macros = [*macros, *read_macros("\n".join(line.text for line in paragraph), file)]
        for line in paragraph:
            lines[line.number - 1] = ""
    for number, written in (line for pattern, _ in _pairs("\n".join(lines)) for line in pattern if macros):
        for name, meaning in macros:
            if len(written) + written.count(name) * len(meaning) > MAX_LINE:
                raise InputError(f"{file}:{number}: macros make this line over {MAX_LINE:,} characters long")
            written = written.replace(name, meaning)
        lines[number - 1] = written.replace("%", r"\%")
    return "\n".join(lines)


def _paragraphs(text: str) -> Iterator[list[_ScriptLine]]:
    """Runs of lines between blank ones. A line that holds only a comment parts nothing."""
    for is_blank, run in groupby(enumerate(re.split(r"\r\n?|\n", text), 1), lambda line: not line[1].strip()):
        lines = (_ScriptLine(number, _COMMENT.sub("", line).replace(r"\%", "%")) for number, line in run)
        if not is_blank and (paragraph := [line for line in lines if line.text.strip()]):
            yield paragraph


def _pairs(text: str) -> Iterator[tuple[list[_ScriptLine], list[_ScriptLine]]]:
    """Each pattern with its operations, even if the blank line between them was left out."""
    paragraphs = _paragraphs(text)
    for paragraph in paragraphs:
        start = next((at for at, line in enumerate(paragraph) if at and _OPERATION.match(line.text)), None)
        yield (paragraph[:start], paragraph[start:]) if start else (paragraph, next(paragraphs, []))
