"""`masc-dsl train ranker`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from masc_engine.cli.options import Output, Parsing
from masc_engine.cli.output import Row, write_rows
from masc_engine.compression.examples import read_examples
from masc_engine.compression.ranker_training import fit_ranker


def train_ranker(
    data: Path, /, *, parsing: Parsing = Parsing(), output: Annotated[Path | None, Parameter(alias="-o")] = None
) -> int:
    """Fit the ranker of compressions, for `compress --model`.

    Example:

        masc-dsl train ranker compressions.jsonl -o ranker.json

    Parameters
    ----------
    data
        JSON Lines, each with a `sentence` and a list of its `compressions`.
    output
        Write the ranker to this file in place of standard output.
    """
    ranker = fit_ranker(read_examples(data, parsing.chosen()))
    return write_rows([Row({}, ranker.to_json(f"masc-dsl train ranker {data.name}"))], Output(output))
