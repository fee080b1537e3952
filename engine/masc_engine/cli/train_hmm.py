"""`masc-dsl train hmm`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from masc_engine.cli.options import Output, Parsing
from masc_engine.cli.output import Row, write_rows
from masc_engine.compression.examples import read_examples
from masc_engine.compression.hedge.models import count_models


def train_hmm(
    data: Path, /, *, parsing: Parsing = Parsing(), output: Annotated[Path | None, Parameter(alias="-o")] = None
) -> int:
    """Count the language models of HMM Hedge, for `--compressor hmm --model`.

    Example:

        masc-dsl train hmm compressions.jsonl -o models.json

    Parameters
    ----------
    data
        JSON Lines, each with a `sentence` and a list of its `compressions`.
    output
        Write the models to this file in place of standard output.
    """
    models = count_models(read_examples(data, parsing.chosen()))
    return write_rows([Row({}, models.to_json(f"masc-dsl train hmm {data.name}"))], Output(output))
