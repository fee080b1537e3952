"""A cut is the set of words that one match of one rule drops, held as the bits of an integer."""

from typing import NamedTuple


class Cut(NamedTuple):
    rule: str
    dropped: int  # bit i is set where word i of the untouched sentence goes
    depth: int = 0  # of the highest word that goes, in the dependency tree
