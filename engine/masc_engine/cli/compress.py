"""`masc-dsl compress`."""

import logging
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from masc_dsl.errors import MascError
from masc_dsl.trees.tree import Tree
from masc_engine.cli.options import Column, Input, Output, Parsing, Report, Rules, Running, Trace
from masc_engine.cli.output import Row, console, run
from masc_engine.cli.reporting import reporting
from masc_engine.compression.compressing import Compressing, Compression
from masc_engine.runtime.sources import InputSentence, is_tree, read_sources

log = logging.getLogger("masc")
_REPORTED = 5  # candidates at the least, so that a report shows the rivals of the best


def compress(
    *inputs: Input,
    sentence: Annotated[str | None, Parameter(alias="-s", allow_leading_hyphen=True)] = None,
    ratio: float | None = None,
    candidates: int = 1,
    compressor: str = "trimmer",
    model: Path | None = None,
    risk_model: Path | None = None,
    rules: Rules = None,
    column: Column = None,
    parsing: Parsing = Parsing(),
    running: Running = Running(),
    output: Output = Output(),
    trace: Trace = False,
    report: Report = None,
) -> int:
    """Shorten each sentence of text files, JSON Lines or treebanks.

    Example:

        masc-dsl compress -s "The bridge, which opened in 1937, carries six lanes." --candidates 3

    Parameters
    ----------
    sentence
        One sentence, or one bracketed tree, in place of files.
    ratio
        The share of each sentence's words to keep. Without it, only cuts of low risk are made.
    candidates
        How many alternatives to give, best first.
    compressor
        `trimmer` runs the rules; `hmm` is HMM Hedge.
    model
        A file that `train` made for the compressor.
    risk_model
        A file that `train risk` made.
    """
    if sentence is not None and (inputs or not sentence.strip()):
        raise MascError('give either input files or -s "A sentence."')
    job = Compressing.load(rules, ratio, candidates, compressor, parsing.chosen(), model, risk_model)
    if report and candidates < _REPORTED:
        job = Compressing.load(job.rules, ratio, _REPORTED, compressor, job.parser, model, risk_model)
    given = [InputSentence.of(Tree.from_penn(sentence) if is_tree(sentence) else sentence)] if sentence else None

    def render(source: InputSentence, compression: Compression) -> Row:
        if compression.notice:
            log.warning("%s", compression.notice if given else f"{source.id}: {compression.notice}")
        if trace:
            from masc_engine.cli.trace import draw_compression

            console().print(draw_compression(compression.ranked[:candidates]))
        texts = compression.candidates[:candidates]
        best = compression.ranked[0]
        fields = {
            "id": source.id,
            "text": best.text,
            "candidates": texts,
            "rules": best.rules,
            "spans": best.spans,
            "added": best.added,
            "risk": round(best.risk.total, 3),
        }
        return Row(fields, "\n".join(texts) + "\n" * (candidates > 1 and not given))

    with reporting(report, render, job.rules) as render_and_report:
        return run(job, given or read_sources(inputs, column), render_and_report, output, running, batch=256)
