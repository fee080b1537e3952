"""What may open a paragraph: a bullet, a time code, or a label such as "Myth -" or "Ada:".

A bullet or a time code is no part of the sentence. A label is, and so is a sign: ">50%", "-5", "--force".
"""

import re
from dataclasses import replace
from typing import NamedTuple

from masc_engine.corpus.documents import Sentence
from masc_engine.corpus.english import word_lists

BULLET = (
    r"(?:[•·▪●◦‣■□➢►]++"
    r"|(?:[-–—_*]{1,2}|\+(?!\s+\d)|\(?(?:\d{1,2}|[ivx]{2,4})[.)]|\(?[a-z]\))(?=\s)"
    r"|(?:[-–—]{1,2}|[_*](?![^_*]{1,80}[_*]))(?=[A-Z`\"“]))"  # no space: "-Close it", but not "-5" or "*Not* safe"
)

_MARGIN = re.compile(
    rf"""(?:(?:-0-                                         # a wire service's divider
            |[-–—_*=]{{3,}}+(?![^\s`"“A-Z])
            |(?P<bullet>{BULLET})
            |(?P<hashes>\#{{1,6}})(?=\s+\D)
            |>++(?!\s*[-–−=.$£€\d])                        # quoted mail, but not "> 50%"
            |\d+:\d\d:\d\d[.\d]*+(?!\s*[a-z])|\[\d+:\d\d[:.\d]*+\]
            |\([a-z]*ital[a-z]*\)(?!\s*[a-z,])             # "(italics)", for the typesetter
            |[\ufeff\u200b])\s*+)*+""",
    re.VERBOSE,
)
_LABEL = re.compile(r"([^\W\d_][\w.'’-]*+(?: [\w#.'’-]++){0,3}?)(?: \([^()]{1,30}\))?(?::|\s--?(?=\s)|\s?[–—])\s*+\S")
_NUMBER_OR_MARK = re.compile(r"(?: (?:No\.|number))?[\s#\d:.–—-]*+$")
_LONGEST_LABEL = 30


class Margin(NamedTuple):
    end: int  # where the words begin
    bullet: bool = False
    heading: bool = False  # it has Markdown's "#"


def margin_at(text: str, start: int, end: int) -> Margin:
    found = None if text[start : start + 3].isalpha() else _MARGIN.match(text, start, end)
    return Margin(found.end(), bool(found["bullet"]), bool(found["hashes"])) if found and found[0] else Margin(start)


def label_of(paragraph: str) -> str | None:
    """The words before a colon or a dash: "Myth" in "Myth - It is safe", "Ada" in "Ada (chair): We agree"."""
    found = _LABEL.match(paragraph)
    if found is None:
        return None
    label = found[1]
    is_name = all(not word[0].islower() for word in label.split())
    return label if is_name or (label.count(" ") < 2 and has_label_word(label)) else None


def label_length(sentence: Sentence) -> int:
    """In characters, of the speaker's name or the known label that opens the sentence, with its mark; else 0."""
    name = sentence.context.speaker or sentence.context.label
    if not name or not (sentence.context.speaker or has_label_word(name)):
        return 0
    found = _LABEL.match(sentence.text)
    return found.end() - 1 if found and found[1] == name else 0


def without_label(sentence: Sentence) -> Sentence:
    """For the parser, which would take a label for the subject. Whoever prints the sentence must put it back."""
    if not (length := label_length(sentence)):
        return sentence
    return replace(sentence, text=sentence.text[length:], start=sentence.locate(length, len(sentence.text))[0])


def is_claim_label(text: str) -> bool:
    """Whether the text is only a label, such as "Myth 2:", without which the next sentence would mislead."""
    return len(text) < _LONGEST_LABEL and _NUMBER_OR_MARK.sub("", text).lower() in word_lists()["claim-labels"]


def has_label_word(text: str) -> bool:
    """Whether a would-be name of a place or a speaker is a label after all."""
    lists = word_lists()
    return any(word in lists["labels"] or word in lists["claim-labels"] for word in re.findall(r"\w+", text.lower()))
