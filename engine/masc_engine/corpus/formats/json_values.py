"""JSON and JSON Lines, which are one format here: a series of values, each an object or an array of objects.

A line is first read alone, so that JSON Lines is streamed and a bad line costs only itself. A line that opens a
value without closing it takes the lines below, up to one that can only open the next value:

    {"id": "a", "text": "..."}      whole by itself
    {"id": "b", "documents": [      not whole
      {"text": "..."},              goes on, since it follows `[`, `,` or `:`
      {"text": "..."}]}
    {"id": "c", "text": "..."}      the next value, since it follows none of them
"""

import json
import re
from collections.abc import Iterator
from itertools import chain, count

from masc_dsl.errors import InputError
from masc_engine.corpus.files import MAX_BYTES, TOO_LARGE, OpenFile
from masc_engine.corpus.records import Record

OPENING = r'(\[\s*)?\{\s*"'
MAX_NESTING = 50
MAX_CONTAINERS = 1_000_000  # arrays and objects in one JSON value; each takes 20 times its size in memory

_DECODER = json.JSONDecoder(strict=False)
_OPENS_VALUE = re.compile(r"\{|\[\s*(?:\{|$)")
_BLANK = " \t\r\n\x1a"  # DOS ends a file with the last
_NOT_BLANK = re.compile(f"[^{_BLANK}]")

_Values = list[object] | InputError


def read_json(file: OpenFile, column: str | None) -> Iterator[Record | InputError]:
    """An object with a line to itself is placed by the line, as `a.jsonl:7`; others are counted, as `a.json#7`."""
    numbers = count(1)
    for line, values in _values_by_line(file):
        if isinstance(values, InputError):
            yield values
            continue
        is_row = line is not None and len(values) == 1 and not isinstance(values[0], list)
        for value in chain.from_iterable(each if isinstance(each, list) else [each] for each in values):
            where = f":{line}" if is_row else f"#{next(numbers)}"
            if isinstance(value, dict):
                yield Record.of_row(file, where, value, column)
            else:
                yield InputError(f'{file.name}{where}: expected a JSON object, such as {{"text": "..."}}')


def _values_by_line(file: OpenFile) -> Iterator[tuple[int | None, _Values]]:
    """The line is None for values that run over several."""
    unclosed: list[str] = []
    first = size = 0
    last_mark = ""
    for number, line in enumerate(file.lines(), 1):
        if unclosed and last_mark not in "[,:" and _opens_value(line, unclosed[0]):
            yield from _load_lines(unclosed, file, first)
            unclosed = []
        content = line.strip(_BLANK)
        last_mark = content[-1:] or last_mark
        if unclosed:
            unclosed.append(line)
            if (size := size + len(line)) > MAX_BYTES:
                raise InputError(f"{file.name}:{first}: the JSON value {TOO_LARGE}")
        elif content:
            values = _load(content, file, number)
            if isinstance(values, InputError) and content[0] in "{[":
                unclosed, first, size = [line], number, len(line)
            else:
                yield number, values
    if unclosed:
        yield from _load_lines(unclosed, file, first)


def _opens_value(line: str, first_line: str) -> bool:
    """A line that is indented further than the first belongs to its value, even where a comma is missing."""
    margin = first_line[: len(first_line) - len(first_line.lstrip())]
    return _OPENS_VALUE.match(line.removeprefix(margin)) is not None


def _load_lines(lines: list[str], file: OpenFile, first: int) -> Iterator[tuple[int | None, _Values]]:
    values = _load("\n".join(line.rstrip("\r\n") for line in lines).rstrip(_BLANK), file, first)
    rows = [(number, line.rstrip(_BLANK)) for number, line in enumerate(lines, first) if line.strip(_BLANK)]
    if isinstance(values, InputError) and all(row.startswith("{") for _, row in rows):
        # These are JSON Lines after all, of which the first was cut short at a comma or the like.
        yield from ((number, _load(row, file, number)) for number, row in rows)
    else:
        yield None, values


def _load(text: str, file: OpenFile, line: int) -> _Values:
    place, containers = f"{file.name}:{line}", text.count("[") + text.count("{")
    too_deep = f"{place}: the JSON is nested deeper than the limit of {MAX_NESTING} levels"
    if containers > MAX_CONTAINERS:
        return InputError(f"{place}: the JSON has more than the limit of {MAX_CONTAINERS:,} arrays and objects")
    values: list[object] = []
    end = 0
    try:
        while start := _NOT_BLANK.search(text, end):
            value, end = _DECODER.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        is_cut_short = error.pos >= len(text) or error.msg.startswith("Unterminated")
        cause = "it is cut short; write the file again" if is_cut_short else f"{error.msg}; mend or remove it"
        return InputError(f"{file.name}:{line + error.lineno - 1}:{error.colno}: not valid JSON: {cause}")
    except RecursionError:
        return InputError(too_deep)
    except ValueError:
        return InputError(f"{place}: not valid JSON: a number is too long")
    return InputError(too_deep) if containers > MAX_NESTING and _is_too_deep(values) else values


def _is_too_deep(level: list[object]) -> bool:
    for _ in range(MAX_NESTING):
        members = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = list(chain.from_iterable(members))
    return any(isinstance(each, dict | list) for each in level)
