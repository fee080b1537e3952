"""The one table of diagnostics, from which the messages, their tests and the reference page are made."""

import difflib
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources

from masc_dsl.errors import Diagnostic, Place, Severity


@dataclass(frozen=True, slots=True)
class Fault:
    about: str
    message: str  # a format string
    sample: str  # a rule file that has this fault and no other
    mend: tuple[str, str]  # replacing the first text with the second makes the sample correct
    severity: Severity = "error"


@cache
def catalogue() -> Mapping[str, Fault]:
    entries = tomllib.loads(resources.files(__package__).joinpath("data/catalogue.toml").read_text(encoding="utf-8"))
    return {code: Fault(**entry) for code, entry in entries.items()}


def report(code: str, place: Place, **fields: object) -> Diagnostic:
    fault = catalogue()[code]
    return Diagnostic(place, code, fault.severity, fault.message.format(**fields))


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """The known words that `word` is most likely a slip for; several only if they are as likely."""
    matcher = difflib.SequenceMatcher(b=word[:80].casefold(), autojunk=False)

    def likeness(other: str) -> float:
        matcher.set_seq1(other.casefold())
        swapped = sorted(other.casefold()) == sorted(word.casefold())
        return max(matcher.ratio(), 0.9 * swapped)

    scores = {other: likeness(other) for other in known if other != word}
    best = max(scores.values(), default=0.0)
    return sorted(other for other, score in scores.items() if score == best >= cutoff)[:6]


def either(words: Iterable[str], conjunction: str = "or") -> str:
    return listed([f"`{word}`" for word in words], conjunction)


def listed(phrases: list[str], conjunction: str = "or") -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """What to say of a word that is not among the known ones."""
    known = sorted(set(known))
    if near := closest(word, known):
        return f"did you mean {either(near)}?"
    if 0 < len(known) <= 30:
        return f"write {either(known)}" + (f", or {otherwise}" if otherwise else "")
    return otherwise
