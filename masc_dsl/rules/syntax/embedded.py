"""The Tregex and Semgrex patterns inside a rule file, with where each of their parts stands."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from masc_dsl.errors import Identifier, Place
from masc_dsl.patterns import form
from masc_dsl.patterns.faults import MAX_LENGTH
from masc_dsl.rules.syntax.layout import Passage

_COMMENT_OR_QUOTED = re.compile(r'/(?:[^/\\\n]|\\.)*/|"(?:[^"\\\n]|\\.)*"|(?P<comment>(?<!\S)#(?!\S).*)')
_OPENING = re.compile(r"[\s(\[!]*(?:(?P<brace>\{)|%(?P<reference>\w[\w-]*))")
_BINDING = re.compile(r"(?<![=<>])=(\w+(?:-\w+)*)")


@dataclass(frozen=True)
class Embedded:
    """A parsed pattern. One that is not `whole` had faulty parts, which were left out."""

    passage: Passage
    pattern: form.Pattern
    whole: bool = True

    @property
    def parts(self) -> tuple[tuple[Any, bool], ...]:
        """Each with whether it stands under a negation."""
        return self.pattern.parts

    @cached_property
    def references(self) -> tuple[Identifier, ...]:
        return tuple(self.names(form.Reference)) if "%" in self.passage.text else ()

    @cached_property
    def marks(self) -> tuple[Identifier, ...]:
        """The patterns that it names after `was:`."""
        tests = self.pattern.every(form.Test) if "was" in self.passage.text else []
        values = (value for test in tests if test.attribute == "was" for value in test.values)
        return tuple(Identifier(value.text, self.place(value)) for value in values if isinstance(value, form.Literal))

    def place(self, part: Any) -> Place:
        return self.passage.locate(*part.span)

    def names(self, *kinds: type[Any]) -> Iterator[Identifier]:
        for part, _ in self.parts:
            if isinstance(part, kinds):
                yield Identifier(part.text if isinstance(part, form.Name) else part.name, self.place(part))


def without_comments(text: str) -> str:
    if "#" not in text or len(text) > MAX_LENGTH:
        return text
    return _COMMENT_OR_QUOTED.sub(lambda found: " " * len(found[0]) if found["comment"] else found[0], text)


def opening(passage: Passage) -> tuple[bool, str | None]:
    """Whether a pattern opens with a Semgrex node; or else the name that it opens with."""
    found = _OPENING.match(without_comments(passage.text))
    return (bool(found["brace"]), found["reference"]) if found else (False, None)


def written_bindings(passage: Passage) -> Iterator[Identifier]:
    """Each `=name` in a text, which need not parse."""
    for found in _BINDING.finditer(without_comments(passage.text)):
        yield Identifier(found[1], passage.locate(found.start(1), len(found[1])))
