"""The table of input formats."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from masc_dsl.errors import InputError
from masc_engine.corpus.files import Source
from masc_engine.corpus.formats import duc, prose, structured
from masc_engine.corpus.records import Record

Reader = Callable[[Source, str | None], Iterator[Record | InputError]]
"""Takes the file and the name of its text column, if the user gave one."""


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    read: Reader
    suffixes: tuple[str, ...] = ()
    opening: str = "(?!)"  # how a file of this format begins, whatever it is called

    def fits(self, source: Source) -> bool:
        suffix = Path(source.short_name).suffix.lower()
        return suffix in self.suffixes or re.match(self.opening, source.head.lstrip()) is not None


def _refusal(cause: str) -> Reader:
    """For a file that would pass for text, and give a summary of its markup."""

    def refuse(source: Source, column: str | None) -> Iterator[Record]:
        raise InputError(f"{source.name}: is {cause}; save its text as UTF-8 and give that")

    return refuse


# The first that fits is taken.
FORMATS = (
    Format("CSV", structured.read_csv, (".csv", ".tsv")),
    Format("Markdown", prose.read_markdown, (".md", ".markdown")),
    Format("JSON", structured.read_json, opening=r'\[\s*\{\s*"|\{[ \t]*[\r\n]\s*"'),
    Format("JSON Lines", structured.read_json_lines, (".jsonl", ".ndjson", ".json"), r'\{\s*"'),
    Format("SGML", duc.read_sgml, (".sgml", ".sgm"), duc.DOCUMENT_OPENING),
    Format("HTML", prose.read_html, (".html", ".htm", ".xhtml"), r"(?is)(<[?!].{0,300}?>\s*)?<(!doctype\s+)?html\b"),
    Format("XML", _refusal("XML, not text"), opening=r"<\?xml"),
    Format("trees", _refusal("a treebank, which this command does not read"), (".ptb", ".mrg", ".conllu")),
    Format("text", prose.read_plain, opening=""),
)


def format_of(source: Source) -> Format:
    return next(each for each in FORMATS if each.fits(source))
