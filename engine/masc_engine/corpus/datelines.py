"""Datelines: the place, date and agency before a report's first sentence.

"LISBON, Portugal (AP) -- " is one, but "MYTH -- " has the same form and is part of its sentence. So the form is not
enough: there must be an agency, a region or a known place. In doubt the words stay.
"""

import re
from dataclasses import dataclass

from masc_engine.corpus.english import word_lists
from masc_engine.corpus.labels import has_label_word

_DATELINE = re.compile(
    r"""(?P<place>(?:(?:[A-ZÀ-Þ\d][\w.'’]*+|de|la|del|am|upon)[,/-]?\s*+|\(\w+\),\s){0,9}?)
        (?:\((?P<agency>[A-Za-z][\w.&/\s-]{1,30})\)\s*+(?:(?P<mark>[-–—_:]++)|(?=[A-Z]))
           |(?:\([A-Z]+\s)?(?P<dash>[–—_]++|--++|(?<=\s)-\s))
        \s*+(?=[`'"“‘(.\s]*+[A-Z\d$£€])""",
    re.VERBOSE,
)
_CLOSES_ASIDE = re.compile(r"[^.]{1,60}(?:[–—_]|--|\s-\s)\s*[a-z]")
_LONGEST = 200  # characters


@dataclass(frozen=True, slots=True)
class Dateline:
    place: str | None  # as written, without the date: "LISBON, Portugal"
    agency: str | None
    start: int
    end: int  # where the first sentence begins


def match_dateline(text: str, start: int = 0, end: int | None = None) -> Dateline | None:
    """The dateline that opens `text[start:end]`. The rest of the text may show that a word is a place."""
    found = _DATELINE.match(text, start, min(start + _LONGEST, len(text) if end is None else end))
    if found is None:
        return None
    parts = [" ".join(part.split()) for part in found["place"].split(",") if part.strip()]
    names = [part for part in parts if not _is_date(part)]
    agency = " ".join(found["agency"].split()) if found["agency"] else None
    if agency and agency.lower() in word_lists()["agencies"]:
        is_dateline = bool(found["mark"]) or not parts
    elif has_label_word(f"{' '.join(names)} {agency or ''}") and not (names and _is_known_place(names[0])):
        is_dateline = False
    elif agency:
        is_dateline = found["mark"] not in (None, ":") and (
            not parts or parts[0][:3].isupper() or len(names) < len(parts) or _is_known_place(parts[0])
        )
    else:
        is_dateline = bool(names) and names[0] == parts[0] and _is_place(parts, found) and not _opens_aside(found)
    return Dateline(", ".join(names) or None, agency, start, found.end()) if is_dateline else None


def _is_date(part: str) -> bool:
    lists = word_lists()
    words = part.lower().replace(".", " ").split()
    return all(word[0].isdigit() or word in lists["months"] or word in lists["weekdays"] for word in words)


def _is_known_place(name: str) -> bool:
    lists = word_lists()
    name = name.lower().removesuffix(".")
    return name in lists["places"] or name in lists["states"]


def _is_place(parts: list[str], found: re.Match[str]) -> bool:
    town = parts[0]
    if _is_known_place(town) or (len(parts) > 1 and (_is_known_place(parts[1]) or _is_date(parts[1]))):
        return True
    if not town[:3].isupper():
        return False
    if (len(parts) > 1 and not parts[1].isupper()) or found["dash"] == "_":
        return True
    lists, name = word_lists(), town.lower()
    return (
        not lists["place-words"].isdisjoint(name.split())
        or name.endswith(tuple(lists["place-endings"]))
        or f" in {town.title()}" in found.string
    )


def _opens_aside(found: re.Match[str]) -> bool:
    """True of "Lisbon - Europe's oldest port - is growing"."""
    following = found.string[found.end() : found.end() + _LONGEST]
    is_opener = following.split(None, 1)[0].lower() in word_lists()["openers"]
    return "," not in found["place"] and not is_opener and _CLOSES_ASIDE.match(following) is not None
