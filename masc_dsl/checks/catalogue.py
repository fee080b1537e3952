"""The one table of diagnostics, from which the messages, their tests and the reference page are made."""

import difflib
import operator
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources
from itertools import takewhile

from masc_dsl.errors import Diagnostic, Place, Severity

MAX_FAULTS = 200  # in one file; past it, the file is hardly a rule file, and each suggestion takes time
_LOOSE = 0.6
# What other tools, and plain English, call the keywords and attributes.
_OTHER_NAMES = {
    **dict.fromkeys(("remove", "drop", "cut", "omit", "trim"), "delete"),
    **dict.fromkeys(("tregex", "pattern", "find", "when"), "match"),
    **dict.fromkeys(("except", "not"), "unless"),
    **dict.fromkeys(("import", "include", "load", "require"), "use required"),
    **dict.fromkeys(("example", "expect", "assert"), "test"),
    **dict.fromkeys(("within", "inside", "on", "from", "of"), "in"),
    **dict.fromkeys(("form", "token", "orth"), "word"),
    **dict.fromkeys(("xpos", "postag"), "tag"),
    **dict.fromkeys(("deprel", "rel", "reln"), "dep"),
    "semgrex": "deps",
    "list": "words",
    "rule": "trim",
    "feats": "morphofeatures",
    "same": "unchanged",
}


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
    return Diagnostic(place, code, fault.severity, fault.message.format(**fields), subject=str(fields.get("name", "")))


def closest(word: str, known: Iterable[str], cutoff: float = _LOOSE) -> list[str]:
    """The known words that `word` is most likely a slip for, the likeliest first. A higher cutoff finds fewer."""
    others, folded = sorted(set(known) - {word}), word[:80].casefold()
    meant = _OTHER_NAMES.get(folded, "").split() if cutoff == _LOOSE else []
    if certain := [other for other in others if other.casefold() == folded] or [
        name for name in meant if name in others
    ]:
        return certain
    matcher = difflib.SequenceMatcher(b=folded, autojunk=False)

    def likeness(other: str) -> float:
        matcher.set_seq1(other := other[:80].casefold())
        shortened = min(len(other), len(folded)) > 2 and (other.startswith(folded) or folded.startswith(other))
        return max(matcher.ratio(), 0.9 * (sorted(other) == sorted(folded)), 0.7 * shortened)

    scores = {other: likeness(other) for other in others}
    best = max(scores.values(), default=0.0)
    if best < cutoff and (cutoff > _LOOSE or not folded.isalpha()):
        return []
    neighbours = [other for other in others if len(folded) > 1 and one_slip_apart(folded, other.casefold())]
    near = neighbours or [other for other in others if scores[other] == best >= cutoff]
    return sorted(near, key=lambda other: -scores[other])[:6]


def one_slip_apart(first: str, second: str) -> bool:
    """Whether one letter is added, left out or changed, or two neighbours are swapped."""
    shared = sum(takewhile(bool, map(operator.eq, first, second)))
    one, other = first[shared:], second[shared:]
    swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    return one != other and (one[1:] in (other, other[1:]) or one == other[1:] or swapped)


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
