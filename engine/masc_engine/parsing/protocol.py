"""What a parser is asked, and the protocol by which it answers."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from masc_dsl.trees.tree import Tree


class Request(NamedTuple):
    """One sentence. Where `tokens` or `tags` are given, the parser keeps to them; a tag may be empty."""

    text: str
    tokens: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()


class Backend(Protocol):
    """One library's parser with one model. `Parser` adds plain spelling, limits and the cache.

    Making one must be quick: its library is imported, and its model fetched and loaded, by the first `parse`.
    """

    @property
    def signature(self) -> str:
        """Differs between any two models that may give different trees."""

    def parse(self, requests: Sequence[Request], entities: bool) -> list[Tree]:
        """A tree for each request, which has at least one word, with spaCy's dependency labels.

        A tree without phrases gets them by projection, once its dependencies have been corrected.
        """
