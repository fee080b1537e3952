"""Files that hold many records: JSON Lines, JSON and CSV."""

import csv
import json
from collections.abc import Iterator
from itertools import chain, islice

from masc_dsl.errors import InputError
from masc_engine.corpus.files import MAX_BYTES, Source
from masc_engine.corpus.records import Record

MAX_NESTING = 50
MAX_CONTAINERS = 1_000_000  # arrays and objects in one JSON value; each takes 20 times its size in memory
_TEXT_COLUMNS = ("text", "sentence", "summary", "a")
_LINES_ABOVE_HEADER = 20


def read_json_lines(source: Source, column: str | None) -> Iterator[Record | InputError]:
    for number, line in enumerate(source.lines(), 1):
        if line.strip(" \t\r\n\x1a"):
            try:
                yield _record(_load(line.strip(), source, number), source, f":{number}", column)
            except InputError as fault:
                yield fault


def read_json(source: Source, column: str | None) -> Iterator[Record | InputError]:
    """One object, or an array of them, on any number of lines."""
    value = _load(source.text(), source, 1)
    for number, each in enumerate(value if isinstance(value, list) else [value], 1):
        try:
            yield _record(each, source, f"#{number}", column)
        except InputError as fault:
            yield fault


def _load(text: str, source: Source, line: int) -> object:
    place, containers = f"{source.name}:{line}", text.count("[") + text.count("{")
    too_deep = InputError(f"{place}: the JSON is nested deeper than the limit of {MAX_NESTING} levels")
    if containers > MAX_CONTAINERS:
        raise InputError(f"{place}: the JSON has more than the limit of {MAX_CONTAINERS:,} arrays and objects")
    try:
        value = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        is_cut_short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it is cut short; write the file again" if is_cut_short else f"{error.msg}; mend or remove it"
        raise InputError(f"{source.name}:{line + error.lineno - 1}:{error.colno}: not valid JSON: {cause}") from error
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise InputError(f"{place}: not valid JSON: a number is too long") from error
    if containers > MAX_NESTING and _is_too_deep(value):
        raise too_deep
    return value


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_NESTING):
        members = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = list(chain.from_iterable(members))
    return any(isinstance(each, dict | list) for each in level)


def _record(value: object, source: Source, where: str, column: str | None) -> Record:
    if not isinstance(value, dict):
        raise InputError(f'{source.name}{where}: expected a JSON object, such as {{"text": "..."}}')
    return Record(
        source.name + where, source.short_name + where, value | ({"text": value[column]} if column in value else {})
    )


def read_csv(source: Source, column: str | None) -> Iterator[Record | InputError]:
    csv.field_size_limit(MAX_BYTES)
    lines = source.lines()
    top = list(islice(lines, _LINES_ABOVE_HEADER))
    column = column and column.strip().lower()
    header_line, delimiter, names = _find_header(top, source, column)
    rows = csv.reader(chain(top[header_line:], lines), delimiter=delimiter, strict=True, skipinitialspace=True)
    where = f":{header_line + 1}"
    try:
        for cells in rows:
            if any(cell.strip() for cell in cells[len(names) :]):
                yield InputError(
                    f'{source.name}{where}: more cells than columns; put text with "{delimiter}" in quotes'
                )
            elif any(map(str.strip, cells)) and [cell.strip().lower() for cell in cells] != names:
                fields = dict.fromkeys(names, "") | dict(zip(names, map(str.strip, cells), strict=False))
                yield _record(fields, source, where, column)
            where = f":{header_line + rows.line_num + 1}"
    except csv.Error as error:
        raise InputError(f"{source.name}{where}: not valid CSV ({error}); check the quotes of this row") from error


def _find_header(top: list[str], source: Source, column: str | None) -> tuple[int, str, list[str]]:
    """The first line that names the text column: its number, its delimiter and its names."""
    for number, line in enumerate(top, 1):
        delimiter = max(",;\t|", key=line.count)
        names = [name.strip().lower() for name in next(csv.reader([line.strip("\r\n")], delimiter=delimiter), [])]
        if wanted := next((name for name in ([column] if column else _TEXT_COLUMNS) if name in names), None):
            if names.count(wanted) > 1:
                raise InputError(f'{source.name}:{number}: two columns are called "{wanted}"; rename one')
            return number, delimiter, names
    first = next((line.strip() for line in top if line.strip()), "")
    remedy = f"name one with --column (the file begins: {first:.100})"
    raise InputError(f'{source.name}: no column is called "{column or "text"}"; {remedy}')
