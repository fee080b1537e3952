"""The units in which content is counted: tokens, their Porter stems, and pairs of stems."""

import re
from collections.abc import Iterable
from functools import lru_cache

import snowballstemmer

from masc_dsl.rules.loading import load_rules
from masc_engine.text.spelling import plain_characters

TOKEN = re.compile(r"([^\W_]+)")


def tokens(text: str) -> list[str]:
    """Runs of letters and digits, in lower case."""
    return TOKEN.findall(plain_characters(text).lower())


@lru_cache(maxsize=16_384)
def stem(token: str) -> str:
    """Short tokens stay whole, or "was" and "has" would become "wa" and "ha"."""
    # A stemmer must not be shared between threads, and costs next to nothing to make.
    return token if len(token) <= 3 else str(snowballstemmer.stemmer("porter").stemWord(token))


@lru_cache(maxsize=4096)  # single words and a shortlist's sentences are asked for again and again
def stems(text: str) -> tuple[str, ...]:
    return tuple(map(stem, tokens(text)))


TERM_LISTS = load_rules("terms").words
WORD_CLASSES = {  # the stems of the stop words, by their kind
    name.removeprefix("stop-"): frozenset(map(stem, words))
    for name, words in TERM_LISTS.items()
    if name.startswith("stop-")
}
STOP_STEMS = frozenset[str]().union(*WORD_CLASSES.values())


def content(terms: Iterable[str]) -> list[str]:
    """The stems that are not those of stop words."""
    return [term for term in terms if term not in STOP_STEMS]
