"""Counts and lists in plain English, for messages and reports."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def either(words: Iterable[str], conjunction: str = "or") -> str:
    return listed([f"`{word}`" for word in words], conjunction)


def listed(phrases: list[str], conjunction: str = "or") -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))
