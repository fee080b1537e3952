r"""Regexes that only spell how a value begins or ends, such as /^VB[DZ]/, /ing$/ and `{tag:/NN.*|JJ/}`.

Most regexes in patterns are of this kind. They are matched on the bytes of all the values at once, and never compiled.
"""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from masc_dsl.trees.columns import ColumnVocabulary, Ints, Mask

_CHARACTER = r"[A-Za-z0-9_,:;!'\"`%#@=<>~-]|\\[!-/:-@\[-`{-~]"
_CLASS = r"\[(?:[A-Z]-[A-Z]|[a-z]-[a-z]|[0-9]-[0-9]|[A-Za-z0-9_.,:;!?'\"`$%#@=<>*+])+\]"
_POSITION = re.compile(rf"{_CHARACTER}|{_CLASS}")
_BRANCH = re.compile(rf"(?P<start>\^?)(?P<lead>\.\*)?(?P<body>(?:{_POSITION.pattern})+)(?P<tail>\.\*)?(?P<end>\$?)")
_GROUPED = re.compile(r"(\^?)([A-Za-z]*)\((?:\?:)?([^()]*)\)((?:\.\*)?\$?)")
_MAX_BRANCHES = 8


class Affix(NamedTuple):
    allowed: tuple[Mask, ...]  # for each position, a flag for each byte
    at_start: bool
    at_end: bool

    def among(self, vocabulary: ColumnVocabulary) -> Ints:
        """No position allows a line break, so a value that is too short fails where it ends."""
        (starts, ends), data = vocabulary.bounds, np.frombuffer(vocabulary.encoded, np.uint8)
        edges, allowed, step = (starts, self.allowed, 1) if self.at_start else (ends - 1, self.allowed[::-1], -1)
        numbers = allowed[0].take(data.take(edges)).nonzero()[0]
        for place, flags in enumerate(allowed[1:], 1):
            numbers = numbers.compress(flags.take(data.take(edges[numbers] + place * step)))
        return numbers[ends[numbers] - starts[numbers] == len(allowed)] if self.at_start and self.at_end else numbers


@lru_cache(maxsize=1024)
def affixes(source: str, whole: bool) -> tuple[Affix, ...] | None:
    """One for each alternative; None if the regex is of any other kind. With `whole`, it must match all of a value."""
    if grouped := _GROUPED.fullmatch(source):
        start, stem, inner, end = grouped.groups()
        branches = [start + stem + branch + end for branch in inner.split("|")]
    else:
        branches = source.split("|")
    found = []
    for branch in map(_BRANCH.fullmatch, branches):
        if not branch or len(branches) > _MAX_BRANCHES or "\\|" in source:
            return None
        at_start = bool(whole or branch["start"]) and not branch["lead"]
        at_end = bool(whole or branch["end"]) and not branch["tail"]
        positions = tuple(map(_bytes_of, _POSITION.findall(branch["body"])))
        if not (at_start or at_end) or not all(flags.any() for flags in positions):
            return None
        found.append(Affix(positions, at_start, at_end))
    return tuple(found)


@lru_cache(maxsize=1024)
def _bytes_of(position: str) -> Mask:
    """No byte at all for a class with a faulty range, such as [z-a]."""
    flags = np.zeros(256, bool)
    for low, high in re.findall(r"(.)(?:-(.))?", position[1:-1] if position[0] == "[" else position[-1]):
        if high and high < low:
            return np.zeros(256, bool)
        flags[ord(low) : ord(high or low) + 1] = True
    return flags
