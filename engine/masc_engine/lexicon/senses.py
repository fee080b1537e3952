"""How near two words lie in WordNet's hierarchy: to plunge is to fall, and a bus and a train are both transport."""

from functools import lru_cache
from typing import NamedTuple

from masc_engine.lexicon.words import table

_USUAL = 2  # the first senses of a word


class Senses(NamedTuple):
    """Synsets, by number."""

    own: frozenset[str] = frozenset()
    broader: frozenset[str] = frozenset()  # its own, and those one or two steps above them
    parents: frozenset[str] = frozenset()  # one step above its usual senses


@lru_cache(maxsize=2**14)
def senses(lemma: str, pos: str) -> Senses:
    """A verb with its particle is written with a space: "lay off"."""
    own = table("senses").get(f"{lemma} {pos}", "").split()
    above = _above(own)
    return Senses(frozenset(own), frozenset((*own, *above, *_above(above))), frozenset(_above(own[:_USUAL])))


def are_kindred(one: Senses, other: Senses) -> bool:
    """Whether, in some common sense, they mean the same or one is a kind of the other."""
    return not (one.own.isdisjoint(other.broader) and other.own.isdisjoint(one.broader))


def are_sisters(one: Senses, other: Senses) -> bool:
    """Whether they are usually two kinds of one thing."""
    return not one.parents.isdisjoint(other.parents)


def _above(synsets: list[str]) -> list[str]:
    return [above for synset in synsets for above in table("hypernyms").get(synset, "").split()]
