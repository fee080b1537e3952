"""From a rule file to a RuleSet: strictly for use, or leniently for `check` and the editor."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType

from masc_dsl.errors import Diagnostic, Name, Place, RuleError
from masc_dsl.rules.linking import link
from masc_dsl.rules.model import Key, RuleSet
from masc_dsl.rules.sources import find_rules, gather, read_source, used_path
from masc_dsl.rules.syntax.embedded import Embedded
from masc_dsl.rules.syntax.statements import Definition, PairTable, PatternText, RuleFile

NOTHING_UNSAVED: Mapping[Path, str] = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class Reading:
    """All that was made of a file. `rules` leaves out the faulty definitions, and those that rest on them."""

    rules: RuleSet
    diagnostics: tuple[Diagnostic, ...]
    files: tuple[RuleFile, ...]  # the file itself comes last
    definitions: Mapping[Key, Definition]
    patterns: Mapping[PatternText, Embedded]
    references: tuple[tuple[Name, Key], ...]

    @property
    def errors(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error"]

    def paths(self) -> Iterator[Path]:
        """Every file that was read or looked for."""
        for file in self.files:
            yield from (Path(file.name), *(used_path(use, file) for use in file.uses))
            tables = (each.source for each in file.definitions if isinstance(each, PairTable) and each.source)
            yield from (Path(file.name).parent / table.text for table in tables)

    def line_at(self, place: Place) -> str:
        return next(file for file in self.files if file.name == place.file).lines[place.line - 1]

    def quoted(self, diagnostic: Diagnostic) -> Diagnostic:
        return replace(diagnostic, source_line=self.line_at(diagnostic.place))

    def with_diagnostics(self, more: Iterable[Diagnostic]) -> "Reading":
        """The diagnostics stay in order of file and line."""
        order = [file.name for file in self.files]
        quoted = (*self.diagnostics, *map(self.quoted, more))
        ordered = sorted(dict.fromkeys(quoted), key=lambda d: (order.index(d.place.file), d.place.line, d.place.column))
        return replace(self, diagnostics=tuple(ordered))


def read_rules(text: str, path: str | Path = "rules.trim", unsaved: Mapping[Path, str] = NOTHING_UNSAVED) -> Reading:
    """Read `text` as if it were the file at `path`, and report every fault. `unsaved` overrides files that it uses."""
    files, faults = gather(Path(path), text, unsaved)
    linker = link(tuple(files), complete=not faults)
    reading = Reading(
        linker.rule_set(), (), tuple(files), linker.definitions, linker.embedded, tuple(linker.references)
    )
    return reading.with_diagnostics([*faults, *(d for file in files for d in file.diagnostics), *linker.diagnostics])


def read_faultless(source: str | Path) -> Reading:
    path = find_rules(source)
    reading = read_rules(read_source(path), path)
    if reading.errors:
        raise RuleError(reading.errors)
    return reading


def load_rules(source: str | Path) -> RuleSet:
    """The rules in a file, or in the shipped set of that name. Raises RuleError if any is faulty."""
    return read_faultless(source).rules
