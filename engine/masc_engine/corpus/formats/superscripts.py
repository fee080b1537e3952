"""Raised text in web pages, Word files and PDFs: an exponent stays an exponent, and a note mark goes."""

import re
from typing import Any

_RAISED = dict(zip("0123456789+-−–=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱ", strict=True))
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_PART_OF_WORD = re.compile(r"st|nd|rd|th|[®™©°º]", re.IGNORECASE)
_SIGNS = {"TM": "™", "SM": "℠"}
_NOTE_MARK = re.compile(r"(?:\[[^\]]*\]\s*)+|[*†‡§¶,\s]+")
_NOTE_NUMBERS = re.compile(r"\(?(?:\d{1,3}|[a-z])(?:\s*[,–-]\s*\d{1,3})*\)?,?|,")
_ENDS_IN_PUNCTUATION = re.compile(r"[.,;:!?”\"’%]\)?$")
_ENDS_IN_WORD = re.compile(r"[^\W\d]{4}\)?$")  # units and variables are shorter
_POWERS_OF_UNITS = ("2", "3")  # as in "metres²"
_CONTEXT = 10  # characters


def superscript(raised: str, before: str) -> str:
    """What stands in plain text for `raised`: "⁶" after "10", "th" after "4", and nothing after "It is old."."""
    text, before = raised.strip(), before[-_CONTEXT:]
    if not text or _PART_OF_WORD.fullmatch(text):
        return raised
    space = raised[len(raised.rstrip()) :]
    if _is_note_mark(text, before):
        return space
    if text in _SIGNS:
        return _SIGNS[text] + space
    if set(text) <= _RAISED.keys():
        return "".join(_RAISED[character] for character in text) + space
    return (f"^{text}" if text.isalnum() else f"^({text})") + space


def _is_note_mark(text: str, before: str) -> bool:
    if _NOTE_MARK.fullmatch(text):
        return True
    follows_word = _ENDS_IN_WORD.search(before) is not None and text not in _POWERS_OF_UNITS
    return _NOTE_NUMBERS.fullmatch(text) is not None and (follows_word or bool(_ENDS_IN_PUNCTUATION.search(before)))


def flatten_markup(page: Any) -> None:
    """Rewrites the parts of an lxml tree that would read wrongly as bare text: raised, lowered and struck-out ones."""
    for element in page.xpath("//del | //s | //strike"):
        element.drop_tree()
    links = filter(_is_link_to_note, page.xpath("//a[contains(@href, '#')]"))
    for mark in dict.fromkeys((link.xpath("ancestor::sup") or [link])[0] for link in links):
        mark.drop_tree()
    for element in page.xpath("//sup | //sub"):
        text, before = element.text_content(), "".join(element.xpath("preceding::text()[1]"))
        if element.tag == "sup":
            text = superscript(text, before)
        elif before[-1:].isdigit():  # "101₂" is not 1012, but "CO2" is as people type it
            text = text.translate(_LOWERED)
        element.clear(keep_tail=True)
        element.text = text
        element.drop_tag()


def _is_link_to_note(link: Any) -> bool:
    text = link.text_content().strip()
    is_raised = link.xpath("ancestor::sup") or text == "".join(link.xpath(".//sup//text()")).strip()
    return bool(text and (is_raised or _NOTE_MARK.fullmatch(text) or link.get("role") == "doc-noteref"))
