"""Markdown: one document, which is its paragraphs and headings without their markup."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from masc_engine.corpus.files import OpenFile
from masc_engine.corpus.formats.plain import document_record
from masc_engine.corpus.formats.superscripts import superscript
from masc_engine.corpus.records import Record

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"---\s*\n(?:[\w-]+:.*\n(?:[ \t#-].*\n|\s*\n)*?)+?---|\+{3}\s*\n(?s:.*?)\n\+{3}")
_LONE_RETURN = re.compile(r"\r(?!\n)")
NOTE_MARK = re.compile(r"(?<=\S)\[\^[\w-]+\]|^\[\^[\w-]+\]:")
_LINE_START = re.compile(r"\r\n?|\n")


class InlineBlock(NamedTuple):
    """A paragraph, a heading or a table's cell, with the range of its lines in the file."""

    token: "Token"
    opener: str  # the type of the token that opens it
    start: int
    end: int
    opens_item: bool
    is_quoted: bool


def read_markdown(file: OpenFile, column: str | None) -> Iterator[Record]:
    """The text is the file with all but its prose and headings blanked out, so that a span indexes the file as well."""
    given = file.text()
    front = front_matter(given)
    headline, done, has_prose = _front_field(front, "title"), 0, False
    parts: list[str] = []
    for block in inline_blocks(given, len(front), markdown_parser()):
        words = _plain(block.token)
        if block.opener == "heading_open":
            headline, margin = headline or (None if has_prose else words), "# "
        elif block.opener == "paragraph_open":
            has_prose, margin = True, "- " * block.opens_item
        else:
            continue
        raw = given[block.start : block.end].rstrip()
        parts += [_blank(given[done : block.start]), _overlay(margin + words, raw)]
        done = block.start + len(raw)
    yield document_record(file, "".join(parts), headline, _front_field(front, "date"))


def markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def front_matter(text: str) -> str:
    return found[0] if (found := _FRONT_MATTER.match(_LONE_RETURN.sub("\n", text))) else ""


def inline_blocks(text: str, start: int, parser: "MarkdownIt") -> Iterator[InlineBlock]:
    """Those from `start` on."""
    body = _blank(text[:start]) + text[start:]
    starts = [0, *(line.end() for line in _LINE_START.finditer(body)), len(body)]
    tokens = parser.parse(body)
    quotations = 0
    for at, token in enumerate(tokens):
        if token.tag == "blockquote":
            quotations += token.nesting
        elif token.type == "inline" and token.map is not None:
            first, end = (starts[min(line, len(starts) - 1)] for line in token.map)
            opens_item = at > 1 and tokens[at - 2].type == "list_item_open"
            yield InlineBlock(token, tokens[at - 1].type, first, end, opens_item, quotations > 0)


def _front_field(front: str, name: str) -> str | None:
    found = re.search(rf"^{name}:(.*)", front, re.MULTILINE)
    return found[1].strip().strip("\"'") if found else None


def _blank(text: str) -> str:
    return re.sub(r"[^\r\n]", " ", text)


def _plain(inline: "Token") -> str:
    text, raised_from, is_struck_out = "", None, False
    for token in inline.children or ():
        if token.type in ("s_open", "s_close"):
            is_struck_out = token.type == "s_open"
        elif token.type in ("text", "code_inline") and not is_struck_out:
            text += token.content
        elif token.type in ("softbreak", "hardbreak"):
            text += " "
        elif token.type == "html_inline" and token.content.lower().startswith("<sup"):
            raised_from = len(text)
        elif token.type == "html_inline" and token.content.lower() == "</sup>" and raised_from is not None:
            text, raised_from = text[:raised_from] + superscript(text[raised_from:], text[:raised_from]), None
    return NOTE_MARK.sub("", text)


def _overlay(plain: str, raw: str) -> str:
    """The words of `plain`, each moved right to where it stands in `raw`, and padded to that length."""
    parts: list[str] = []
    length = 0
    for word in plain.split():
        core = re.search(r"\w+", word)
        place = raw.find(core[0], length) - core.start() if core else 0
        parts.append(" " * max(place - length, bool(parts)) + word)
        length += len(parts[-1])
    return "".join(parts).ljust(len(raw))
