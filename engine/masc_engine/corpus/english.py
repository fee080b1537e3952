"""What reading needs to know of English. The words are in `rules/sentences.trim`."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files


@cache
def word_lists() -> Mapping[str, frozenset[str]]:
    text = (files("masc_rules") / "sentences.trim").read_text()
    found = re.findall(r"^words (\S+) =(.*(?:\n  .*)*)", text, re.M)
    return {name: frozenset(w.strip('"') for w in re.findall(r'"[^"]*"|\S+', words)) for name, words in found}


def any_of(name: str) -> str:
    """A regular expression for the words of one list, in any case."""
    longest_first = sorted(word_lists()[name], key=lambda word: (-len(word), word))
    return rf"(?i:{'|'.join(map(re.escape, longest_first))})(?!\w)"
