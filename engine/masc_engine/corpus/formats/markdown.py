"""Markdown: one document, which is its paragraphs without their markup."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from masc_engine.corpus.files import OpenFile
from masc_engine.corpus.formats.plain import document_record
from masc_engine.corpus.formats.superscripts import superscript
from masc_engine.corpus.records import Record

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"---\s*\n(?:\w+:.*\n(?:[ \t-].*\n|\s*\n)*?)+?---")
_LONE_RETURN = re.compile(r"\r(?!\n)")
_NOTE_MARK = re.compile(r"(?<=\S)\[\^[\w-]+\]|^\[\^[\w-]+\]:")
_LINE_START = re.compile(r"\r\n?|\n")


def read_markdown(file: OpenFile, column: str | None) -> Iterator[Record]:
    """The text is the file with all but its prose blanked out, so that a span indexes the file as well."""
    from markdown_it import MarkdownIt

    given = file.text()
    front = found[0] if (found := _FRONT_MATTER.match(_LONE_RETURN.sub("\n", given))) else ""
    body = _blank(front) + given[len(front) :]
    starts = [0, *(line.end() for line in _LINE_START.finditer(body)), len(body)]
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(body)
    headline, done = _front_field(front, "title"), 0
    parts: list[str] = []
    for at, token in enumerate(tokens):
        if token.type != "inline" or token.map is None:
            continue
        if tokens[at - 1].type == "heading_open" and not parts:
            headline = headline or _plain(token)
        elif tokens[at - 1].type == "paragraph_open":
            start, end = (starts[min(line, len(starts) - 1)] for line in token.map)
            bullet = "- " if at > 1 and tokens[at - 2].type == "list_item_open" else ""
            raw = body[start:end].rstrip()
            parts += [_blank(body[done:start]), _overlay(bullet + _plain(token), raw)]
            done = start + len(raw)
    yield document_record(file, "".join(parts), headline, _front_field(front, "date"))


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
    return _NOTE_MARK.sub("", text)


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
