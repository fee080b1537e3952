"""A sentence in its document: its name, what stands around it, and the whole text."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache

from masc_engine.corpus.documents import Document, Sentence
from masc_engine.corpus.sentences import all_sentences
from masc_engine.runtime.candidates import Candidate, Span

_CONTEXT = 14  # words of the document on either side of a sentence
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\n[ \t]|\n(?=\w[\w .]{0,30}: )")  # or a speaker's turn


def sentence_name(sentence: Sentence) -> str:
    """As `compress`, `parse` and `stats` name it. They count titles and bylines too, which a summary passes over."""
    return f"{sentence.document.id}:{bisect_right(_starts(sentence.document), sentence.end - 1)}"


@lru_cache(maxsize=64)
def _starts(document: Document) -> list[int]:
    return [each.start for each in all_sentences(document)]


def context(sentence: Sentence) -> tuple[str, str]:
    """What stands before and after the sentence, with a pilcrow between paragraphs."""
    text, reach = sentence.document.text, 20 * _CONTEXT
    before = _PARAGRAPH_BREAK.sub(" ¶ ", text[max(0, sentence.start - reach) : sentence.start].lstrip()).split()
    after = _PARAGRAPH_BREAK.sub(" ¶ ", text[sentence.end : sentence.end + reach].rstrip()).split()
    return (
        "… " * (len(before) > _CONTEXT) + " ".join(before[-_CONTEXT:]),
        " ".join(after[:_CONTEXT]) + " …" * (len(after) > _CONTEXT),
    )


def as_written(candidate: Candidate) -> Sentence:
    """Its sentence, with the speaker's name that opens it where the output gives that. Rules see it without."""
    own = candidate.sentence
    framing = (piece.sentence for piece in candidate.frame.before if isinstance(piece, Span))
    return next((each for each in framing if (each.document, each.end) == (own.document, own.end)), own)


def cited(candidates: Iterable[Candidate]) -> dict[Document, list[Sentence]]:
    """Each document that the candidates have words of, with the sentences that they are from."""
    found: dict[Document, list[Sentence]] = {}
    for candidate in candidates:
        for sentence in (candidate.sentence, *(each.sentence for each in candidate.pieces if isinstance(each, Span))):
            found.setdefault(sentence.document, []).append(sentence)
    return found


def passages(document: Document, sentences: Iterable[Sentence]) -> Iterator[tuple[str, Sentence | None]]:
    """The whole text, in the given sentences and what lies between them. A paragraph break is a lone newline."""
    parts: list[tuple[int, int, Sentence | None]] = [(each.start, each.end, each) for each in sentences]
    parts += [(*found.span(), None) for found in _PARAGRAPH_BREAK.finditer(document.text)]
    done = 0
    for start, end, sentence in sorted(parts, key=lambda part: part[0]):
        if done < end:  # a sentence may be given twice, with its speaker's name and without
            yield document.text[done:start].replace("\n", " "), None
            yield document.text[max(done, start) : end] if sentence else "\n", sentence
            done = end
    yield document.text[done:].replace("\n", " "), None
