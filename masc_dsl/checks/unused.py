"""Word lists, patterns and tables that nothing refers to."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from masc_dsl.checks.catalogue import report
from masc_dsl.errors import Diagnostic, InputError
from masc_dsl.loading import Reading
from masc_dsl.rules import RuleTest, definition_key
from masc_dsl.syntax.sources import read_source, shipped_sets
from masc_dsl.syntax.statements import Definition, Explanation, RuleFile, RuleText


def unused_definitions(reading: Reading, marks: set[str]) -> Iterator[Diagnostic]:
    """`marks` holds the patterns that `was:` names. What a library defines is for others to use."""
    file = reading.files[-1]
    used = {key for _, key in reading.references} | {("pattern", mark) for mark in marks}
    used |= {definition_key(d.kind, d.name.text) for other in reading.files[:-1] for d in other.definitions}
    idle = [d for d in file.definitions if _is_auxiliary(d) and definition_key(d.kind, d.name.text) not in used]
    if idle and not _is_library(file):
        for definition in idle:
            name = definition.name.text
            use = f"`where a b in {name}`" if definition.kind == "pairs" else f"`%{name}`"
            yield report("unused", definition.name.place, kind=definition.kind, name=name, use=use)


def _is_auxiliary(definition: Definition) -> bool:
    """A pattern with its own explanation or tests is one that the engine runs by name."""
    if isinstance(definition, RuleText):
        return definition.kind == "pattern" and not definition.parts(Explanation, RuleTest)
    return definition.kind in ("words", "pairs")


def _is_library(file: RuleFile) -> bool:
    path = Path(file.name)
    if path.stem in shipped_sets() or all(d.kind in ("words", "pairs", "pattern") for d in file.definitions):
        return True
    for neighbour in path.parent.glob("*.trim"):
        with suppress(InputError):
            if neighbour.is_file() and f'use "{path.name}"' in " ".join(read_source(neighbour).split()):
                return True
    return False
