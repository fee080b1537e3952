"""Split a rule file by its indentation into definitions and their clauses."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from masc_dsl.errors import Place
from masc_dsl.rules.syntax.keywords import DEFINITIONS, KEYWORDS, SCOPES

_FIRST_WORD = re.compile(r"\w[\w-]*|\S")
_BLANK_OR_COMMENT = re.compile(r"\s*(?:#(?!\S)|$)")
_ONE_CLAUSE_DEFINITION = re.compile(r"(?:use|labels|words|pairs|strategy)\s|[\w\s-]*=")
_SCOPE = re.compile(rf"^(?:{'|'.join(SCOPES)})[ \t]+(?=\w)")
_NOTE_ON_A_PATTERN = re.compile(r'"|test\s+["(]')


@dataclass(frozen=True, slots=True)
class Passage:
    """The text of one heading, clause or pattern, line breaks and comments included, and where it starts."""

    text: str
    place: Place

    @property
    def first_word(self) -> str:
        return first_word(self.text)

    @property
    def keyword(self) -> str:
        """The first word, `local` and `override` aside."""
        return first_word(_SCOPE.sub("", self.text))

    def without_first_word(self) -> "Passage":
        rest = self.text[len(self.first_word) :].lstrip()
        return Passage(rest, self.locate(len(self.text) - len(rest), len(first_word(rest))))

    @property
    def last_line(self) -> int:
        return self.place.line + self.text.count("\n")

    def starting_with(self, keyword: str) -> "Passage":
        """With another first word, and the rest where it was."""
        old = self.first_word
        return Passage(
            keyword + self.text[len(old) :], replace(self.place, column=self.place.column + len(old) - len(keyword))
        )

    def locate(self, offset: int, length: int = 1) -> Place:
        start = self.place
        breaks = _line_breaks(self.text)
        if not (line := bisect_left(breaks, offset)):
            return Place(start.file, start.line, max(start.column + offset, 1), length)
        return Place(start.file, start.line + line, offset - breaks[line - 1], length)


@lru_cache(maxsize=1)
def _line_breaks(text: str) -> list[int]:
    return [found.start() for found in re.finditer("\n", text)]


@dataclass(slots=True)
class Block:
    heading: Passage
    clauses: list[Passage] = field(default_factory=list)


def first_word(text: str) -> str:
    word = _FIRST_WORD.match(text)
    return word[0] if word else ""


def split_blocks(text: str, file: str) -> list[Block]:
    """A heading that is wrongly indented, or a clause that is not, is still filed where its author meant it."""
    blocks: list[Block] = []
    for passage in _passages(text.split("\n"), file):
        word = passage.keyword
        is_clause = (word in KEYWORDS and word not in SCOPES) or word == '"' or passage.place.column > 1
        if blocks and is_clause and not (word in DEFINITIONS and _opens_a_block(passage, blocks[-1])):
            blocks[-1].clauses.append(passage)
        else:
            blocks.append(Block(passage))
    return blocks


def _opens_a_block(passage: Passage, above: Block) -> bool:
    """Inside a rule, `trim x` may be a mistake for `delete x`, and `pattern @NP` for `match @NP`."""
    if passage.place.column <= above.heading.place.column:
        return True
    name = re.match(r'\w+\s+(?:"|([\w-]+)\s*(?:$|=\s|required|from))', _SCOPE.sub("", passage.text))
    return bool(name and not (name[1] and any(f"={name[1]}" in clause.text for clause in above.clauses)))


def _passages(lines: list[str], file: str) -> Iterator[Passage]:
    written = [number for number, line in enumerate(lines) if not _BLANK_OR_COMMENT.match(line)]
    runs: list[list[int]] = []
    for number in written:
        if runs and _continues(lines[runs[-1][0]], lines[number]):
            runs[-1].append(number)
        else:
            runs.append([number])
    for run in runs:
        text = "\n".join(lines[run[0] : run[-1] + 1]).strip()
        yield Passage(text, Place(file, run[0] + 1, len(_indent(lines[run[0]])) + 1, len(first_word(text))))


def _continues(opening: str, line: str) -> bool:
    outer, inner = _indent(opening), _indent(line)
    opening, line = _SCOPE.sub("", opening.lstrip()), line.lstrip()
    if len(inner.expandtabs()) <= len(outer.expandtabs()):
        return False
    if not outer or first_word(opening) in DEFINITIONS:
        if first_word(opening) == "pattern" and _NOTE_ON_A_PATTERN.match(line):
            return False
        return bool(_ONE_CLAUSE_DEFINITION.match(opening))
    # Where tabs and spaces are mixed, no one can tell which line is deeper.
    return inner.startswith(outer) or first_word(line) not in KEYWORDS


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
