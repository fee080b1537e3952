"""`masc-dsl train similarity`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from masc_engine.cli.options import Input, Output, Parsing
from masc_engine.cli.output import Row, write_rows
from masc_engine.corpus.rows import read_pairs
from masc_engine.fusion.classifier import fit_classifier


def train_similarity(
    *inputs: Input, parsing: Parsing = Parsing(), output: Annotated[Path | None, Parameter(alias="-o")] = None
) -> int:
    """Fit the classifier of similar passages, for `themes --model`, from JSON Lines with `a`, `b`, `group`, `similar`.

    For example:

        masc-dsl train similarity pairs.jsonl -o similarity.json

    Parameters
    ----------
    output
        Write the classifier to this file in place of standard output.
    """
    classifier = fit_classifier(list(read_pairs(inputs).strict()), parsing.chosen())
    origin = " ".join(["masc-dsl train similarity", *(path.name for path in inputs)])
    return write_rows([Row({}, classifier.to_json(origin))], Output(output))
