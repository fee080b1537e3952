"""The units in which content is counted: tokens, their Porter stems, and pairs of stems."""

import re
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files

import Stemmer

_TOKEN = re.compile(r"[^\W_]+")


def tokens(text: str) -> list[str]:
    """Runs of letters and digits, in lower case."""
    return _TOKEN.findall(text.lower())


@lru_cache(maxsize=1 << 17)
def stem(token: str) -> str:
    """Short tokens stay whole, or "was" and "has" would become "wa" and "ha"."""
    # A Stemmer must not be shared between threads, and costs next to nothing to make.
    return token if len(token) <= 3 else str(Stemmer.Stemmer("porter", 0).stemWord(token))


def stems(text: str) -> tuple[str, ...]:
    return tuple(map(stem, tokens(text)))


STOP_STEMS = frozenset(stems((files(__package__) / "data/stopwords.txt").read_text("utf-8")))


def content(terms: Iterable[str]) -> list[str]:
    """The stems that are not those of stop words."""
    return [term for term in terms if term not in STOP_STEMS]
