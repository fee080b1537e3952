"""Documents as their authors saved them, for a command that gives them back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from masc_dsl.errors import InputError
from masc_engine.corpus.clusters import documents_in
from masc_engine.corpus.formats.verbatim import Encoding, VerbatimRecord
from masc_engine.corpus.inputs import Input, convert, list_inputs
from masc_engine.corpus.items import Items
from masc_engine.corpus.paths import Paths
from masc_engine.corpus.records import Record

_MARKUP = re.compile(
    r"""^\ {0,3}(?:```|~~~|\#{1,6}\ \S)    # a fence or a heading
      | (?<![`\w])`[^`'\n]+`(?![`\w])      # code, but not `a quotation'
      | (?<![*\w])(\*\*?|__?)\w[^*_\n]*+\1(?!\w)
      | \]\([^\s)]+[\s)]""",
    re.MULTILINE | re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Original:
    id: str
    text: str = field(repr=False)
    is_markdown: bool = False
    encoding: Encoding | None = None  # of its file; None for text that was extracted from another format
    path: str = ""


def looks_like_markdown(text: str) -> bool:
    """Standard input has no file name to tell by, and its code must be safe all the same."""
    return _MARKUP.search(text) is not None


def read_originals(paths: Paths, column: str | None = None) -> Items[Original]:
    """Text and Markdown files whole, and the text of each document in any other format."""
    inputs = [replace(each, verbatim=True) for each in list_inputs(paths, column)]
    return Items(lambda: convert(inputs, _originals))


def _originals(record: Record, _: Input) -> Iterator[Original | InputError]:
    if isinstance(record, VerbatimRecord):
        text = record.fields["text"]
        yield Original(record.id, text, record.is_markdown or looks_like_markdown(text), record.encoding, record.place)
        return
    for each in documents_in(record):
        yield each if isinstance(each, InputError) else Original(each.id, each.text, looks_like_markdown(each.text))
