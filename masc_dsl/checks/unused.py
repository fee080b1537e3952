"""Word lists, patterns and tables that nothing refers to."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from masc_dsl.diagnostics.catalogue import MAX_FAULTS, report
from masc_dsl.diagnostics.suggestions import closest
from masc_dsl.errors import Diagnostic, InputError
from masc_dsl.rules.loading import Reading
from masc_dsl.rules.model import RuleTest
from masc_dsl.rules.scope import key_of
from masc_dsl.rules.shipped import SHIPPED, defines, is_shipped, shipped_sets
from masc_dsl.rules.sources import read_source
from masc_dsl.rules.syntax.statements import Definition, ExplanationText, RuleFile, RuleText, Unreadable


def idle_definitions(reading: Reading) -> list[Definition]:
    """What a library defines is for others to use, unless it is `local`; so is what replaces another definition."""
    file = reading.files[-1]
    used = {key for keys in reading.needs.values() for key in keys}
    used |= {key_of(d) for other in reading.files[:-1] for d in other.definitions}
    idle = [d for d in file.definitions if _is_auxiliary(d) and d.scope != "override" and key_of(d) not in used]
    if not idle or len(reading.errors) >= MAX_FAULTS:
        return []
    if _is_library(file):
        idle = [d for d in idle if d.scope == "local"]
    if original := shipped_sets().get(Path(file.name).stem):  # in a copy of a shipped set, only what was added
        shipped = read_source(original)
        idle = [d for d in idle if not defines(shipped, d.name.text, d.kind)]
    if reading.errors:  # a line that could not be read may refer to it, perhaps misspelt
        faulty = set(re.findall(r"\w[\w-]*", " ".join(fault.source_line for fault in reading.errors)))
        words = re.findall(r"\w[\w-]*", file.text)
        idle = [d for d in idle if words.count(d.name.text) == 1 and not closest(d.name.text, faulty, 0.7)]
    return idle


def forgotten_names(reading: Reading, file: RuleFile, idle: Iterable[Definition]) -> set[str]:
    """The author's own lists and patterns that nothing refers to: a pattern that spells one has likely lost its `%`."""
    referred = {key for _, key in reading.references}
    lists = (each for key, each in reading.definitions.items() if each.kind == "words" and key not in referred)
    lent = [each for each in lists if each.name.place.file != file.name and not is_shipped(each.name.place.file)]
    names = {each.name.text for each in (*idle, *lent)}
    return {name for name in names if name not in reading.rules.words.get(name, ())}


def unused(idle: Iterable[Definition]) -> Iterator[Diagnostic]:
    for definition in idle:
        name = definition.name.text
        use = f"`where a b in {name}`" if definition.kind == "pairs" else f"`%{name}`"
        yield report("unused", definition.name.place, kind=definition.kind, name=name, use=use)


def _is_auxiliary(definition: Definition) -> bool:
    """A pattern with its own explanation or tests is one that the engine runs by name."""
    if isinstance(definition, RuleText):
        return (
            definition.kind == "pattern" and not definition.parts(ExplanationText, RuleTest) and not definition.unread
        )
    return definition.kind in ("words", "pairs") and not isinstance(definition, Unreadable)


def _is_library(file: RuleFile) -> bool:
    path, kinds = Path(file.name), {d.kind for d in file.definitions if not isinstance(d, Unreadable)}
    if path.resolve().parent == SHIPPED or kinds <= {"words", "pairs", "pattern"}:
        return True
    for neighbour in path.parent.glob("*.trim"):
        with suppress(InputError):
            if neighbour.is_file() and f'use "{path.name}"' in " ".join(read_source(neighbour).split()):
                return True
    return False
