"""Which known word an unknown one is a mistake for."""

import difflib
import operator
from collections.abc import Iterable
from itertools import takewhile

from masc_dsl.phrasing import either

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


def closest(word: str, known: Iterable[str], cutoff: float = _LOOSE) -> list[str]:
    """The known words that `word` is most likely a mistake for, the likeliest first. A higher cutoff finds fewer."""
    others, folded = sorted(set(known) - {word}), word[:80].casefold()
    meant = _OTHER_NAMES.get(folded, "").split() if cutoff == _LOOSE else []
    miscased = [other for other in others if other.casefold() == folded]
    if certain := miscased or [name for name in meant if name in others]:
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


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """What to say of a word that is not among the known ones."""
    known = sorted(set(known))
    if near := closest(word, known):
        return f"did you mean {either(near)}?"
    if 0 < len(known) <= 30:
        return f"write {either(known)}" + (f", or {otherwise}" if otherwise else "")
    return otherwise
