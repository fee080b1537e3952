"""The texts that Python callers pass, held to what the commands ask of files."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import TypeVar

from masc_dsl.errors import InputError
from masc_engine.corpus.documents import Document
from masc_engine.corpus.english import is_english

Other = TypeVar("Other")


def as_documents(given: Iterable[str | Document] | str | Document, prefix: str = "d") -> tuple[Document, ...]:
    """Plain texts are named by the prefix and their number."""
    documents = tuple(
        Document(f"{prefix}{number}", each) if isinstance(each, str) else each
        for number, each in enumerate(each_text(given, Document), 1)
    )
    for document in documents:
        if not is_english(document.text):
            raise InputError(
                f"{document.id}: the text is not English, the only language that the parser and the rules know"
            )
    return documents


def each_text(given: object, *others: type[Other]) -> Iterator[str | Other]:
    """One text or several, each a string or of one of the other types."""
    if isinstance(given, (str, *others)):
        given = [given]
    if isinstance(given, Mapping | bytes | PathLike) or hasattr(given, "columns") or not isinstance(given, Iterable):
        raise TypeError(f"expected a list of {_kinds(others)}, not {_described(given)}")
    return (one_text(each, *others) for each in given)


def one_text(given: object, *others: type[Other]) -> str | Other:
    if isinstance(given, InputError):  # a reader puts one in the place of an item that it cannot read
        raise given
    if isinstance(given, str):
        return given
    if isinstance(given, others):
        return given
    raise TypeError(f"expected one of {_kinds(others)}, not {_described(given)}")


def _kinds(others: tuple[type, ...]) -> str:
    return " or ".join(["str", *(kind.__name__ for kind in others)])


def _described(given: object) -> str:
    """What it is, and what to pass in its place."""
    kind = "None" if given is None else f"a {type(given).__name__}"
    if isinstance(given, Mapping):
        return f"{kind}; pass its texts, as in list(mapping.values()), or a Document(id, text) for each"
    if hasattr(given, "columns"):
        return f'{kind}; pass the column that holds the text, as in frame["text"]'
    if isinstance(given, PathLike):
        return f"{kind}; read the file first, with masc_engine.read_documents"
    if isinstance(given, bytes):
        return f"{kind}; decode it first"
    if isinstance(given, list | tuple):
        return f"{kind}; pass one text at a time"
    return kind
