"""`masc-dsl train headlines`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from masc_engine.cli.options import Output, Parsing
from masc_engine.cli.output import Row, write_rows
from masc_engine.headlines.training import fit_salience, read_examples


def train_headlines(
    data: Path, /, *, parsing: Parsing = Parsing(), output: Annotated[Path | None, Parameter(alias="-o")] = None
) -> int:
    """Fit how likely each word of a story is to be in its headline, for `headline --weights`.

    Example:

        masc-dsl train headlines stories.jsonl -o weights.json

    Parameters
    ----------
    data
        JSON Lines, each with a story's `text` and a list of headlines as its `references`.
    output
        Write the weights to this file in place of standard output.
    """
    salience = fit_salience(read_examples(data), parsing.chosen())
    return write_rows([Row({}, salience.to_json(f"masc-dsl train headlines {data.name}"))], Output(output))
