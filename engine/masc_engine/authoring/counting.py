"""Several patterns searched in one pass over a corpus, and the frequency tables of what they match."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import NamedTuple

from masc_dsl.errors import MascError
from masc_dsl.patterns.open_keys import written_key
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.patterns.records import Cell, MatchField, MatchTable
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.forest import Forest
from masc_engine.authoring.searching import FileBatch

BY_FILE = "file"
UNNAMED = ""  # the name of the one pattern that is typed on the command line


@dataclass(eq=False)
class SoughtPattern:
    name: str
    query: RuleQuery
    _wordings: set[tuple[Cell, ...]] = field(default_factory=set)  # that `:: uniq` has met

    def tables(self, forest: Forest) -> Iterator[MatchTable]:
        """The matches in order, a bounded number at a time."""
        for roots, named in self.query.matches(forest):
            yield MatchTable(forest, self.query.on, roots, named).unique(self.query.clauses[0].unique, self._wordings)

    def counted(self, forest: Forest, names: Sequence[str]) -> Iterator[MatchTable]:
        """Each matched node once, or once for each way to bind these names."""
        if names or self.query.clauses[0].unique:
            return (table.only(names) for table in self.tables(forest))
        return iter([MatchTable(forest, self.query.on, self.query.roots(forest), {})])


def own_patterns(rules: RuleSet) -> list[SoughtPattern]:
    """The named patterns of a rule file, in its order, without those of the files that it uses."""
    own = [rule for rule in rules.of_kind("pattern") if rule.place.file == rules.files[0]]
    if not own:
        raise MascError(f"{rules.files[0]}: has no named pattern; write one as `pattern clause = @S < @VP`")
    return [SoughtPattern(rule.name, rule.query) for rule in sorted(own, key=lambda rule: rule.place.line)]


class Frequency(NamedTuple):
    pattern: str
    values: tuple[Cell, ...]  # one for each heading
    matches: int


class FrequencyTable:
    """Counts for each pattern and each combination of values. With no headings, each pattern's total."""

    def __init__(self, patterns: Sequence[SoughtPattern], headings: Sequence[str]) -> None:
        names = [name for pattern in patterns for name in pattern.query.names]
        self.headings, self._patterns = headings, patterns
        self._fields = {heading: MatchField.parse(heading, names) for heading in headings if heading != BY_FILE}
        self._counts: Mapping[str, Counter[tuple[Cell, ...]]] = {pattern.name: Counter() for pattern in patterns}
        self.matched = set[str]()  # the names of the patterns that have had a match

    @property
    def needs(self) -> set[str]:
        return {each.need for each in self._fields.values()} - {""}

    @property
    def open_keys(self) -> list[str]:
        keys = (written_key(each.attribute, each.key) for each in self._fields.values() if each.key)
        return list(filter(None, keys))

    def add(self, batch: FileBatch) -> None:
        names = [each.name for each in self._fields.values() if each.name]
        for pattern in self._patterns:
            counts, found = self._counts[pattern.name], 0
            for table in pattern.counted(batch.forest, names):
                found += len(table.roots)
                if self._fields:
                    columns = (
                        repeat(batch.file) if heading == BY_FILE else table.cells(self._fields[heading])
                        for heading in self.headings
                    )
                    counts.update(zip(*columns, strict=False))
            if not self._fields:  # so a file without a match has a line too
                counts[(batch.file,) * len(self.headings)] += found
            if found:
                self.matched.add(pattern.name)

    def frequencies(self) -> Iterator[Frequency]:
        """The commonest first, and equals as they were met. Files stay in the order of the input."""
        for name, counts in self._counts.items():
            if not self.headings:
                yield Frequency(name, (), counts[()])
            else:
                ordered = counts.most_common() if self._fields else counts.items()
                yield from (Frequency(name, values, count) for values, count in ordered)
