"""CSV and TSV: a record for each row below the header. A bad row costs that row alone."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from masc_dsl.errors import InputError
from masc_engine.corpus.files import MAX_BYTES, OpenFile
from masc_engine.corpus.records import Record

_TEXT_COLUMNS = ("text", "sentence", "summary", "a")
_LINES_ABOVE_HEADER = 20
_MAX_LINES_REREAD = 1_000_000  # after bad rows, each of which may have run on to the end of the file
# Spreadsheets and data frames quote a TSV cell that holds a quote mark, and double that mark. Prose never does.
_QUOTED_BY_A_PROGRAM = re.compile(r'"[^"]*+(?:""[^"]*+)++"')

_Line = tuple[int, str]
_Row = tuple[int, list[str] | csv.Error]  # with the number of its first line


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]


def read_delimited(file: OpenFile, column: str | None) -> Iterator[Record | InputError]:
    lines = file.lines()
    top = list(islice(lines, _LINES_ABOVE_HEADER))
    column = column and column.strip().lower()
    header_line, delimiter, names = _find_header(top, file, column)
    body = enumerate(chain(top[header_line:], lines), header_line + 1)
    is_tsv = delimiter == "\t" and file.suffix != ".csv" and not top[header_line - 1].startswith('"')
    remedy = "replace the tabs in its text" if is_tsv else f'put text with "{delimiter}" in quotes'
    for number, cells in _tsv_rows(body) if is_tsv else _csv_rows(body, delimiter, len(names), file):
        if isinstance(cells, csv.Error):
            yield InputError(f"{file.name}:{number}: not valid CSV ({cells}); check the quotes of this row")
        elif any(cell.strip() for cell in cells[len(names) :]):
            yield InputError(f"{file.name}:{number}: more cells than columns; {remedy}")
        elif is_tsv and len(cells) == 1 < len(names) and cells[0].rstrip().endswith('"') and cells[0].count('"') == 1:
            yield InputError(
                f"{file.name}:{number}: this seems to be the rest of the cell above; save the table as CSV"
            )
        elif any(map(str.strip, cells)) and _as_names(cells) != names:
            fields = dict.fromkeys(names, "") | dict(zip(names, map(str.strip, cells), strict=False))
            yield Record.of_row(file, f":{number}", fields, column)


def _tsv_rows(lines: Iterable[_Line]) -> Iterator[_Row]:
    """TSV has no quoting: a line is a row, and a quote mark is text."""
    for number, line in lines:
        cells = line.rstrip("\r\n").split("\t")
        yield number, [c[1:-1].replace('""', '"') if _QUOTED_BY_A_PROGRAM.fullmatch(c) else c for c in cells]


def _csv_rows(lines: Iterator[_Line], delimiter: str, columns: int, file: OpenFile) -> Iterator[_Row]:
    """A quote that is never closed swallows the rows below it, so after a fault those lines are read again."""
    to_reread: deque[_Line] = deque()
    row: list[_Line] = []
    reread, fewest_cells = 0, columns
    is_quote_open = False  # by a bad row, whose text may go on in the next lines

    def take() -> Iterator[str]:
        while line := to_reread.popleft() if to_reread else next(lines, None):
            row.append(line)
            yield line[1]

    while True:
        row.clear()
        try:
            cells = _first_row(take(), delimiter, strict=True)
            if not row:
                return
            if is_quote_open and cells and (len(cells) < fewest_cells or _has_odd_quotes(row)):
                raise csv.Error("it seems to be the rest of the row above")
            if cells:
                is_quote_open, fewest_cells = False, min(fewest_cells, len(cells))
            yield row[0][0], cells
        except csv.Error as error:
            yield row[0][0], error
            is_quote_open ^= _has_odd_quotes(row[:1])
            to_reread.extendleft(reversed(row[1:]))
            if reread > _MAX_LINES_REREAD and len(row) > 1:
                raise InputError(f"{file.name}:{row[0][0]}: too many quotes are left open; export it again") from None
            reread += len(row) - 1


def _has_odd_quotes(lines: list[_Line]) -> bool:
    return sum(text.count('"') for _, text in lines) % 2 == 1


def _first_row(lines: Iterable[str], delimiter: str, strict: bool) -> list[str]:
    limit = csv.field_size_limit(MAX_BYTES)  # a setting of the whole process, so it is put back
    try:
        return next(csv.reader(lines, delimiter=delimiter, strict=strict, skipinitialspace=True), [])
    finally:
        csv.field_size_limit(limit)


def _as_names(cells: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]


def _find_header(top: list[str], file: OpenFile, column: str | None) -> _Header:
    """The first line that names the text column."""
    for number, line in enumerate(top, 1):
        delimiter = max("\t,;|" if file.suffix == ".tsv" else ",;\t|", key=line.count)
        names = _as_names(_first_row([line.strip("\r\n")], delimiter, strict=False))
        if wanted := next((name for name in ([column] if column else _TEXT_COLUMNS) if name in names), None):
            if names.count(wanted) > 1:
                raise InputError(f'{file.name}:{number}: two columns are called "{wanted}"; rename one')
            return _Header(number, delimiter, names)
    first = next((line.strip() for line in top if line.strip()), "")
    remedy = f"name one with --column (the file begins: {first:.100})"
    raise InputError(f'{file.name}: no column is called "{column or "text"}"; {remedy}')
