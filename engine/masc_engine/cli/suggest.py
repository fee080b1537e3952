"""`masc-dsl suggest`."""

import logging
from typing import Annotated

from cyclopts import Parameter, validators

from masc_dsl.errors import InputError
from masc_engine.authoring.suggesting.suggestion import DEFAULT_LIMIT, suggested_file
from masc_engine.cli.options import Column, Destination, Input, Parsing
from masc_engine.cli.output import Row, console, write_rows
from masc_engine.cli.terminal import progress_bar
from masc_engine.runtime.sources import read_sources

log = logging.getLogger("masc")


def suggest(
    *inputs: Input,
    rules: str | None = None,
    limit: Annotated[int, Parameter(validator=validators.Number(gte=1))] = DEFAULT_LIMIT,
    column: Column = None,
    parsing: Parsing = Parsing(),
    output: Destination = Destination(),
) -> int:
    """Write a rule file from rows that have a `sentence` and its `compressions`.

    Example:

        masc-dsl suggest gold.jsonl -o mine.trim

    Parameters
    ----------
    rules
        A .trim file, or the name of a shipped rule set. Only what it misses is suggested.
    limit
        The most rules to write.
    """
    rows = list(read_sources(inputs, column))
    faults = [row for row in rows if isinstance(row, InputError)]
    for fault in faults:
        log.error("%s", fault)
    sources = [row for row in rows if not isinstance(row, InputError)]
    if not sources:
        return 2
    with progress_bar(console) as advance:
        text = suggested_file(sources, rules, limit, parsing.chosen(), advance)
    return write_rows([Row({}, text.removesuffix("\n"))], output) or int(bool(faults))
