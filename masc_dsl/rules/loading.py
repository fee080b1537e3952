"""From a rule file to a RuleSet: strictly for use, or leniently for `check` and the editor."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType

from masc_dsl.errors import Diagnostic, Identifier, Place, RuleError
from masc_dsl.rules.linking import Linker, link
from masc_dsl.rules.model import Key, RuleSet, definition_key
from masc_dsl.rules.scope import UseGraph, leave_out
from masc_dsl.rules.sources import find_rules, gather, read_source, used_path
from masc_dsl.rules.syntax.embedded import Embedded
from masc_dsl.rules.syntax.statements import Definition, PairTable, PatternText, RuleFile

NOTHING_UNSAVED: Mapping[Path, str] = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class Reading:
    """All that was made of a file. `rules` leaves out the faulty definitions, and those that rest on them."""

    rules: RuleSet
    diagnostics: tuple[Diagnostic, ...]
    graph: UseGraph
    definitions: Mapping[Key, Definition]
    patterns: Mapping[PatternText, Embedded]
    references: tuple[tuple[Identifier, Key], ...]
    needs: Mapping[Key, tuple[Key, ...]]  # the lists, patterns, tables and steps that each definition names

    @property
    def files(self) -> tuple[RuleFile, ...]:
        """The file itself comes last."""
        return self.graph.files

    def visible(self, file: RuleFile) -> dict[Key, Definition]:
        """The definitions that a file can name, under the names that it would write."""
        shared = {key: each for key, each in self.definitions.items() if each.scope != "local"}
        local = (each for each in file.definitions if each.scope == "local")
        return shared | {definition_key(each.kind, each.name.text): each for each in local}

    @property
    def errors(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error"]

    def rests_on(self, key: Key) -> set[Key]:
        """All that a definition names, at once or through others."""
        found: set[Key] = set()
        waiting = [key]
        while waiting:
            new = set(self.needs.get(waiting.pop(), ())) - found
            found |= new
            waiting += new
        return found

    def replaced_beneath(self, key: Key) -> set[Key]:
        """What a used rule rests on that is defined by a file that its own does not use."""
        known = self.graph.reach[self.definitions[key].name.place.file]
        needs = self.rests_on(key) & self.definitions.keys()
        return {need for need in needs if self.definitions[need].name.place.file not in known}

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
    graph, faults = gather(Path(path), text, unsaved)
    linker = link(graph.files, complete=not faults)
    rules = graph.applied_to(linker.rule_set(), named={key for _, key in linker.references})
    reading = Reading(rules, (), graph, linker.definitions, linker.embedded, tuple(linker.references), linker.needs)
    faults += (fault for file in graph.files for fault in file.diagnostics)
    return reading.with_diagnostics([*faults, *linker.diagnostics, *graph.faults()])


def read_faultless(source: str | Path) -> Reading:
    path = find_rules(source)
    reading = read_rules(read_source(path), path)
    if reading.errors:
        raise RuleError(reading.errors)
    return reading


def load_rules(source: str | Path) -> RuleSet:
    """The rules in a file, or in the shipped set of that name. Raises RuleError if any is faulty."""
    return read_faultless(source).rules


def load_beneath(source: str | Path, above: RuleSet) -> RuleSet:
    """The rules of `source` as they would be if `above` used it: with its replacements, and less what it leaves out."""
    reading = read_faultless(source)
    rules = reading.rules
    if not above.replaced.isdisjoint(reading.definitions):
        linker = Linker().add(reading.files, complete=True, above=above)
        if linker.diagnostics:
            raise RuleError(linker.diagnostics)
        rules = reading.graph.applied_to(linker.rule_set(), named=())
    return leave_out(rules, above.without)
