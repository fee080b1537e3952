"""A hook is a name in a rule file that the engine acts on."""

from enum import StrEnum
from typing import Self


class Hook(StrEnum):
    """Each member is written `NAME = "the name in a rule file", "what the engine does with it"`."""

    meaning: str

    def __new__(cls, name: str, meaning: str = "") -> Self:
        hook = str.__new__(cls, name)
        hook._value_, hook.meaning = name, meaning
        return hook
