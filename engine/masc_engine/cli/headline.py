"""`masc-dsl headline`."""

import logging
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from masc_engine.cli.options import Column, Input, Output, Parsing, Rules, Running, Trace
from masc_engine.cli.output import Row, console, run
from masc_engine.corpus.clusters import read_documents
from masc_engine.corpus.documents import Document
from masc_engine.headlines.writing import BYTES, Headline, Headlining

log = logging.getLogger("masc")


def headline(
    *inputs: Input,
    bytes: int = BYTES,
    compressor: str = "trimmer",
    topics: Annotated[bool, Parameter(negative="--no-topics")] = False,
    rules: Rules = None,
    model: Path | None = None,
    weights: Path | None = None,
    column: Column = None,
    parsing: Parsing = Parsing(),
    running: Running = Running(),
    output: Output = Output(),
    trace: Trace = False,
) -> int:
    """Write a headline for each document.

    Example:

        masc-dsl headline examples/articles --bytes 60

    Parameters
    ----------
    bytes
        The most that a headline may take in UTF-8.
    compressor
        `trimmer` runs the rules; `hmm` is HMM Hedge.
    topics
        Let topic words follow the clause where there is room, as in Topiary.
    model
        Language models from `train hmm`.
    weights
        The salience of words, from `train headlines`.
    """
    parser = parsing.chosen()
    job = Headlining.load(rules, bytes, compressor, parser, model, weights, topics)

    def render(document: Document, written: Headline) -> Row:
        if written.notice:
            log.warning("%s: %s", document.id, written.notice)
        if trace and written.candidate:
            from masc_engine.cli.trace import draw_compression

            console().print(draw_compression([written.candidate]))
        return Row({"id": document.id, "text": written.text}, written.text)

    return run(job, read_documents(inputs, column), render, output, running, batch=256)
