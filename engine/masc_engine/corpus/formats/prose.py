"""Files that hold one document: plain text, Markdown and saved web pages."""

import re
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

from masc_dsl.errors import InputError
from masc_engine.corpus.boilerplate import is_note_paragraph
from masc_engine.corpus.dates import find_date
from masc_engine.corpus.documents import Document, with_plain_spaces
from masc_engine.corpus.files import Source
from masc_engine.corpus.paragraphs import paragraph_ranges
from masc_engine.corpus.records import Record
from masc_engine.corpus.sentences import split_sentences

if TYPE_CHECKING:
    from markdown_it.token import Token

_TOP = 1500  # characters, within which the first sentence is looked for
_FRONT_MATTER = re.compile(r"---\s*\n(?:\w+:.*\n(?:[ \t-].*\n|\s*\n)*?)+?---")
_LONE_RETURN = re.compile(r"\r(?!\n)")
_LINE_START = re.compile(r"\r\n?|\n")


def read_plain(source: Source, column: str | None) -> Iterator[Record]:
    yield _document(source, source.text())


def _document(source: Source, text: str, headline: str | None = None, date: str | None = None) -> Record:
    """Where the format gives no headline or date, they are looked for above the first sentence."""
    sentences = split_sentences(Document("", text[:_TOP]))
    above = with_plain_spaces(text[: sentences[0].start]) if sentences else ""
    lines = [" ".join(above[start:end].split()) for start, end in paragraph_ranges(above)]
    if lines and not above[len(above.rstrip()) :].count("\n"):
        del lines[-1]  # the dateline
    titles = [line for line in lines if not is_note_paragraph(line)]
    title = titles[0].lstrip("# ") if titles else ""
    fields = {
        "text": text,
        "headline": headline or title,
        "date": date or find_date(" ".join(above.split()).replace(title, "", 1)),
    }
    return Record(source.name, source.short_name, fields)


def read_html(source: Source, column: str | None) -> Iterator[Record]:
    with warnings.catch_warnings(action="ignore"):  # urllib3 remarks on proxies, and nothing is fetched here
        from trafilatura import bare_extraction

    page = bare_extraction(
        source.text(),
        with_metadata=True,
        include_comments=False,
        include_tables=False,
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if page is None or isinstance(page, dict) or not page.text:
        raise InputError(f"{source.name}: the page holds no article text; save the article itself")
    yield _document(source, page.text.replace("\n", "\n\n"), page.title, page.date)


def read_markdown(source: Source, column: str | None) -> Iterator[Record]:
    """The text is the file with all but its prose blanked out, so that a span indexes the file as well."""
    from markdown_it import MarkdownIt

    given = source.text()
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
    yield _document(source, "".join(parts), headline, _front_field(front, "date"))


def _front_field(front: str, name: str) -> str | None:
    found = re.search(rf"^{name}:(.*)", front, re.MULTILINE)
    return found[1].strip().strip("\"'") if found else None


def _blank(text: str) -> str:
    return re.sub(r"[^\r\n]", " ", text)


def _plain(inline: "Token") -> str:
    visible = {"text": None, "code_inline": None, "softbreak": " ", "hardbreak": " "}
    return "".join(visible[each.type] or each.content for each in inline.children or () if each.type in visible)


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
