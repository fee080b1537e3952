"""The ways in which `grep` shows matches and their counts."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, repeat
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from masc_dsl.patterns.records import Cell, MatchField, MatchTable
from masc_dsl.patterns.search import Match, matches_in
from masc_dsl.trees.conllu_writing import ConlluWriter
from masc_dsl.trees.enhanced import EnhancedForest
from masc_dsl.trees.spelling import printable
from masc_dsl.trees.tree import Tree
from masc_engine.authoring.counting import UNNAMED, FrequencyTable, SoughtPattern
from masc_engine.authoring.searching import FileBatch
from masc_engine.cli.drawing import draw_tree
from masc_engine.cli.output import Row
from masc_engine.cli.screen import Screen
from masc_engine.cli.spreadsheets import csv_row

_ROOT, _NAMED, _PLACE = "bold red", "bold cyan", "magenta"
_CONTEXT = 40  # columns on each side of a concordance
_MISSING = "_"


class _Hit(NamedTuple):
    pattern: str
    match: Match
    record: dict[str, Cell]  # empty unless the format has cells


class _Found(NamedTuple):
    """The matches in one sentence."""

    batch: FileBatch
    position: int  # of the tree in its batch
    hits: Iterable[_Hit]

    @property
    def tree(self) -> Tree:
        return self.batch.forest[self.position]

    @property
    def number(self) -> int:
        """Counted from 1, so that in a file with a tree a line it is the line."""
        return int(self.batch.forest.numbers[self.position]) + 1

    @property
    def id(self) -> str:
        return self.batch.forest.ids[self.position] or f"{Path(self.batch.file).name}:{self.number}"

    def place(self, hit: _Hit) -> str:
        return printable(f"{self.batch.file}:{self.number}:" + (f"{hit.pattern}:" if hit.pattern else ""))


class MatchViews:
    """For one run. `view` is a format, or "tree" for drawings."""

    def __init__(self, patterns: Sequence[SoughtPattern], view: str, screen: Screen) -> None:
        self._patterns, self._view, self._screen = patterns, view, screen
        self._writer = ConlluWriter()  # remembers which columns it has declared
        names = list(dict.fromkeys(name for pattern in patterns for name in pattern.query.names))
        self._fields = MatchField.for_each(names, ("text", "lemma"))
        self._headings = [*["pattern"] * (patterns[0].name != UNNAMED), "file", "id", "tree", "node"]
        self._headings += [*self._fields, "sentence"]
        views: dict[str, Callable[[_Found], Iterator[Row]]] = {
            "text": self._as_sentence,
            "tree": self._as_drawing,
            "kwic": self._as_concordance,
            "jsonl": self._as_json,
            "csv": self._as_csv,
            "ptb": self._as_brackets,
            "conllu": self._as_conllu,
        }
        self._show = views[view]
        self.matched = set[str]()  # the names of the patterns that have had a match

    def header(self) -> list[Row]:
        return [csv_row(self._headings)] if self._view == "csv" else []

    def rows(self, batch: FileBatch) -> Iterator[Row]:
        """By sentence, and within it by pattern."""
        hits = heapq.merge(*(self._hits(pattern, batch) for pattern in self._patterns), key=_tree_of)
        for position, some in groupby(hits, _tree_of):
            yield from self._show(_Found(batch, position, some))

    def _hits(self, pattern: SoughtPattern, batch: FileBatch) -> Iterator[_Hit]:
        for table in pattern.tables(batch.forest):
            self.matched.add(pattern.name)
            yield from map(_Hit, repeat(pattern.name), matches_in(table), self._records(table))

    def _records(self, table: MatchTable) -> Iterator[dict[str, Cell]]:
        return table.records(self._fields) if self._view in ("jsonl", "csv") else repeat({})

    def _as_json(self, found: _Found) -> Iterator[Row]:
        for pattern, match, record in found.hits:
            names = match.names
            fields = {
                "tree": record["tree"],
                "node": record["node"],
                "names": {name: match.id_of(name) for name in names} if match.forest.is_enhanced else names,
                "text": record["text"],
                "sentence": record["sentence"],
                "file": found.batch.file,
                "id": found.id,
                "lemma": record["lemma"],
                "texts": {name: record[f"{name}.text"] for name in names},
                "lemmas": {name: record[f"{name}.lemma"] for name in names},
            }
            yield Row(({"pattern": pattern} if pattern else {}) | fields, "")

    def _as_csv(self, found: _Found) -> Iterator[Row]:
        for pattern, _, record in found.hits:
            cells = record | {"pattern": pattern, "file": found.batch.file, "id": found.id}
            yield csv_row(cells[heading] for heading in self._headings)

    def _as_sentence(self, found: _Found) -> Iterator[Row]:
        for hit, text, spans in _placed(found.tree, found.hits):
            yield self._line([(found.place(hit), _PLACE), (" ", ""), *_bracketed(text, spans, hit.match)])

    def _as_concordance(self, found: _Found) -> Iterator[Row]:
        for hit, text, spans in _placed(found.tree, found.hits):
            start, end = spans[hit.match.position()]
            left = set_cell_size(text[:start].rstrip()[::-1], _CONTEXT)[::-1]
            keyword = f"[{text[start:end]}]"
            # The right context gives way to the keyword, so that the places stay in one column.
            right = set_cell_size(text[end:].lstrip(), max(_CONTEXT - cell_len(keyword), _CONTEXT // 4))
            place = found.place(hit).removesuffix(":")
            yield self._line([(f"{left} ", ""), (keyword, _ROOT), (f" {right}  ", ""), (place, _PLACE)], wrap=False)

    def _line(self, pieces: list[tuple[str, str]], wrap: bool = True) -> Row:
        if self._screen.terminal:
            return Row({}, self._screen.rendered(Text.assemble(*pieces), wrap=wrap))
        return Row({}, "".join([piece for piece, _ in pieces]))  # several times as fast, for the millions a pipe takes

    def _as_drawing(self, found: _Found) -> Iterator[Row]:
        tree = found.tree
        for hit, text, spans in _placed(tree, found.hits):
            heading = Text.assemble((found.place(hit), _PLACE), " ", *_bracketed(text, spans, hit.match))
            marks = {node: note or " ◀" for node, note in hit.match.marks().items()}
            drawing = Text.assemble(heading, "\n", draw_tree(tree, hit.match.on, marks), "\n")
            yield Row({}, self._screen.rendered(drawing))

    def _as_brackets(self, found: _Found) -> Iterator[Row]:
        tree = found.tree
        for node in dict.fromkeys(hit.match.node if hit.match.on == "tree" else 0 for hit in found.hits):
            yield Row({}, tree.penn(node))

    def _as_conllu(self, found: _Found) -> Iterator[Row]:
        forest = found.batch.forest
        tree = (forest.basic if isinstance(forest, EnhancedForest) else forest)[found.position]
        yield Row({}, self._writer.write(tree).removesuffix("\n"))


def _tree_of(hit: _Hit) -> int:
    return hit.match.tree


def _placed(tree: Tree, hits: Iterable[_Hit]) -> Iterator[tuple[_Hit, str, list[tuple[int, int]]]]:
    """Each hit with the sentence's text, and where in it the nodes of the hit's tree stand."""
    text = printable(tree.text)
    for on, some in groupby(hits, lambda hit: hit.match.on):
        spans = tree.spans(on)
        yield from ((hit, text, spans) for hit in some)


def _bracketed(text: str, spans: list[tuple[int, int]], match: Match) -> list[tuple[str, str]]:
    """The sentence in pieces, each with its style. The root and the names are in brackets, which may nest."""
    root, marks = match.position(), match.marks()
    pieces, done = [], 0
    unclosed: list[tuple[int, str, str]] = [(len(text), "", "")]

    def close() -> None:
        nonlocal done
        end, style, bracket = unclosed.pop()
        pieces.extend([(text[done:end], style), (bracket, style)])
        done = max(done, end)

    for node in sorted(marks):
        start, end = spans[node]
        while len(unclosed) > 1 and (unclosed[-1][0] < end or unclosed[-1][0] <= start < end):
            close()
        style = _ROOT if node == root else _NAMED
        # A trace stands nowhere in the text, so its empty brackets need spaces of their own.
        before = " " * (start == end and text[start - 1 : start].isalnum() and done < start)
        after = " " * (start == end and text[max(done, end) :][:1].isalnum())
        pieces += [(text[done:start] + before, unclosed[-1][1]), ("[", style)]
        unclosed.append((end, style, f"]{marks[node]}{after}"))
        done = max(done, start)
    while unclosed:
        close()
    return pieces


def frequency_rows(table: FrequencyTable, form: str, named: bool) -> Iterator[Row]:
    """`named` adds the pattern's name to each row."""
    frequencies = list(table.frequencies())
    width = max((len(str(each.matches)) for each in frequencies), default=0)
    name_width = max((cell_len(each.pattern) for each in frequencies), default=0) if table.headings else 0
    if form == "csv":
        yield csv_row([*["pattern"] * named, *table.headings, "count"])
    for pattern, values, count in frequencies:
        if form == "csv":
            yield csv_row([*[pattern] * named, *values, count])
            continue
        fields: dict[str, object] = {"pattern": pattern} if named else {}
        if values:
            fields["value"] = values[0] if len(values) == 1 else list(values)
        shown = [printable(_MISSING if value is None else str(value)) for value in values]
        cells = [f"{count:{width}}", *[pattern + " " * (name_width - cell_len(pattern))] * named, *shown]
        yield Row(fields | {"count": count}, "  ".join(cells))
