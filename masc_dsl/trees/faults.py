"""A tree that cannot be read."""

from typing import NamedTuple


class TreeFault(NamedTuple):
    line: int  # counted from 1 in the text that was read
    reason: str
