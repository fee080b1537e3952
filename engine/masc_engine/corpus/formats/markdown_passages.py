"""The paragraphs of a Markdown file as a reader sees them, with the place in the file of every character.

    - We **utilized** `pump()`      text    We utilized Pump daily.
      daily.                        marked     ^^^^^^^^
                                    fixed               ^^^^

Code stands as one capitalised word, which a parser takes for a name. The space before "daily" stands for the line end
and the indent. Headings, tables, block quotations, code blocks and HTML blocks give no passage.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from masc_engine.corpus.formats.markdown import NOTE_MARK, front_matter, inline_blocks, markdown_parser
from masc_engine.corpus.passages import Emphasis, Passage

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_InlineRule = Callable[["StateInline", bool], bool]

_FIXED_ELEMENT = re.compile(r"<(/?)(?:a|cite|code|del|kbd|pre|q|s|samp|sub|sup|tt|var)(?:\s[^>]*)?>", re.IGNORECASE)
# What other programs read: a formula, a template's slot, a wiki link.
_NOT_PROSE = re.compile(r"\$\$.*?\$\$|\$(?![\s\d])[^$]+(?<!\s)\$|\{[{%].{0,500}?[%}]\}|\[\[[^\]]+\]\]")


def markdown_passages(text: str) -> Iterator[Passage]:
    for block in inline_blocks(text, len(front_matter(text)), _parser()):
        is_prose = block.opener == "paragraph_open" and not block.is_quoted
        if is_prose and (places := _places(block.token.content, text, block.start, block.end)):
            yield _PassageReader(block.token, places).read()


@cache
def _parser() -> "MarkdownIt":
    """Its tokens are as they are written, or else say where they end."""
    from markdown_it import rules_inline as rules

    parser = markdown_parser().disable("text_join")
    for name, rule in ("link", rules.link), ("image", rules.image), ("backticks", rules.backtick):
        parser.inline.ruler.at(name, _noting_end(rule))
    return parser


def _noting_end(rule: _InlineRule) -> _InlineRule:
    def noted(state: "StateInline", silent: bool) -> bool:
        before = len(state.tokens)
        matched = rule(state, silent)
        if len(state.tokens) > before:
            state.tokens[-1].meta["end"] = state.pos
        return matched

    return noted


def _places(content: str, text: str, start: int, end: int) -> list[int]:
    """Where each character of a paragraph's content is in the file, whose lines have bullets and indents too."""
    places: list[int] = []
    for line in content.split("\n"):
        words = line.lstrip(" \t")
        if (found := text.find(words, start, end)) < 0:
            return []
        start = found + len(words)
        places += [found] * (len(line) - len(words)) + list(range(found, start + 1))
    return places


class _PassageReader:
    def __init__(self, inline: "Token", places: list[int]) -> None:
        self._inline, self._content, self._places = inline, inline.content, places
        self._at = 0  # in the content
        self._characters: list[str] = []
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._fixed: set[int] = set()
        self._marked: set[int] = set()
        self._emphases: list[Emphasis] = []
        self._open_emphases: list[tuple[int, int, int]] = []
        self._open_fixed = 0  # links, struck text, and elements such as <code>

    def read(self) -> Passage:
        for token in self._inline.children or ():
            self._take(token)
        text = "".join(self._characters)
        self._fixed.update(at for found in _NOT_PROSE.finditer(text) for at in range(*found.span()))
        fixed, marked = frozenset(self._fixed), frozenset(self._marked)
        return Passage(text, self._starts, self._ends, fixed, marked, tuple(self._emphases))

    def _take(self, token: "Token") -> None:
        match token.type:
            case "text":
                self._take_text(token.content)
            case "text_special":  # an escape or an entity
                self._marked.add(len(self._characters))
                self._show(token.content, self._at + len(token.markup))
            case "softbreak" | "hardbreak":
                self._take_break(is_hard=token.type == "hardbreak")
            case "code_inline":
                self._show_as_name(token.content, token.meta["end"])
            case "em_open" | "strong_open":
                self._open_emphases.append((len(self._characters), self._places[self._at], len(token.markup)))
                self._at += len(token.markup)
            case "em_close" | "strong_close":
                first, start, width = self._open_emphases.pop()
                self._at += width
                self._emphases.append(
                    Emphasis(first, len(self._characters), start, self._places[self._at - 1] + 1, width)
                )
                self._marked.update(range(first, len(self._characters)))
            case "link_open" | "s_open":
                self._open_fixed += 1
                self._at += len(token.markup) if token.type == "s_open" else 1
            case "link_close" | "s_close":
                self._open_fixed -= 1
                self._at = self._end_of(token)
            case "image":
                self._at = token.meta["end"]
            case "html_inline":
                if element := _FIXED_ELEMENT.fullmatch(token.content):
                    self._open_fixed = max(self._open_fixed + (-1 if element[1] else 1), 0)
                self._at += len(token.content)

    def _end_of(self, closing: "Token") -> int:
        if closing.markup == "autolink":
            return self._content.index(">", self._at) + 1
        return int(closing.meta.get("end", self._at + len(closing.markup)))

    def _take_text(self, text: str) -> None:
        if not self._content.startswith(text, self._at):  # an address that is shown otherwise than it is written
            self._show_as_name(text, self._at)
            return
        hidden = {at for found in NOTE_MARK.finditer(text) for at in range(*found.span())}
        for number, character in enumerate(text):
            self._show("" if number in hidden else character, self._at + 1)

    def _take_break(self, is_hard: bool) -> None:
        following = self._content.index("\n", self._at) + 1
        while self._content[following : following + 1] in (" ", "\t"):
            following += 1
        if is_hard:
            self._fixed.add(len(self._characters))
        self._show(" ", following)
        self._ends[-1] = self._places[following]

    def _show_as_name(self, code: str, end: int) -> None:
        name = "".join(filter(str.isalnum, code))[:20].capitalize() or "X"
        self._fixed.update(range(len(self._characters), len(self._characters) + len(name)))
        self._show(name, end)

    def _show(self, text: str, end: int) -> None:
        """The content from here to `end` reads as this text."""
        for character in text:
            if self._open_fixed:
                self._fixed.add(len(self._characters))
            self._characters.append(character)
            self._starts.append(self._places[self._at])
            self._ends.append(self._places[end - 1] + 1)
        self._at = end
