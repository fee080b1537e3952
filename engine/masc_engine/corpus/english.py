"""What reading needs to know of English."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files


@cache
def word_lists() -> Mapping[str, frozenset[str]]:
    text = (files("masc_rules") / "sentences.trim").read_text()
    found = re.findall(r"^words (\S+) =(.*(?:\n  .*)*)", text, re.M)
    return {name: frozenset(words.replace('"', "").split()) for name, words in found}
