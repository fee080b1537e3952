"""What a parser is asked."""

from typing import NamedTuple


class Request(NamedTuple):
    """One sentence. Where `tokens` or `tags` are given, the parser keeps to them; a tag may be empty."""

    text: str
    tokens: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
