"""Rows of CSV that are safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from masc_dsl.trees.spelling import printable
from masc_engine.cli.output import Row

_FORMULA_SIGNS = tuple("=+-@\N{FULLWIDTH EQUALS SIGN}\N{FULLWIDTH PLUS SIGN}\N{FULLWIDTH HYPHEN-MINUS}＠")


def csv_row(cells: Iterable[object]) -> Row:
    """One line. Text that a spreadsheet would take for a formula gets an apostrophe, which marks it as text."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return Row({}, line.getvalue())


def _as_text(cell: str) -> str:
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_SIGNS) else cell
