"""Splitting a document into sentences."""

import re
from collections.abc import Iterator

from masc_engine.corpus.documents import Document, Sentence
from masc_engine.corpus.english import word_lists

_STOP = re.compile(r"""[.!?]+['"”’)\]]*\s+(?=[`'"“‘(\[]*(\w+))""")
_DATELINE = re.compile(r"[A-Z]{3}[^\n]{0,50}? (?:_|--?|—) ")


def split_sentences(document: Document) -> list[Sentence]:
    text = document.text
    sentences: list[Sentence] = []
    for number, paragraph in enumerate(re.finditer(r"\S.*(?:\n[^\S\n]*\S.*)*", text)):
        dateline = _DATELINE.match(text, paragraph.start())
        for start, end in _split(text, dateline.end() if dateline else paragraph.start(), paragraph.end()):
            words = text[start:end].rstrip()
            if words.rstrip("'\"”’)").endswith((".", "!", "?")) or len(words) == len(text.strip()):
                plain = " ".join(words.split())
                sentences.append(Sentence(document, plain, start, start + len(words), len(sentences), number))
    return sentences


def _split(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    lists = word_lists()
    for stop in _STOP.finditer(text, start, end):
        word = "".join(text[start : stop.start()].split()[-1:]).lstrip("`\"“(").lower()
        if not stop[1][0].isupper() or word in lists["titles"] or word in lists["connectives"]:
            continue
        if (len(word) == 1 or "." in word or word in lists["abbreviations"]) and stop[1].lower() not in lists["openers"]:
            continue
        yield start, stop.end()
        start = stop.end()
    yield start, end
