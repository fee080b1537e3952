"""`masc-dsl train paraphrases`."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, validators

from masc_dsl.errors import InputError
from masc_dsl.streams import name_of
from masc_engine.cli.options import Output
from masc_engine.cli.output import Row, write_rows
from masc_engine.corpus.files import list_files
from masc_engine.selection.paraphrases import paraphrase_lines
from masc_engine.tuning.pivots import Aligned, pivot_paraphrases, read_aligned


def train_paraphrases(
    data: Path,
    /,
    *,
    english: Literal["first", "second"] = "first",
    longest: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=7))] = 3,
    least: Annotated[int, Parameter(validator=validators.Number(gte=1))] = 1,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
) -> int:
    """Extract pivot paraphrases from a word-aligned parallel corpus, for `--paraphrases`.

    Example:

        masc-dsl train paraphrases alignment-en-fr.txt -o paraphrases.tsv

    Parameters
    ----------
    data
        A sentence, its translation and their links (`0-0 1-2`): on three lines, or on one between tabs or `|||`.
    english
        Which of the two sentences is the English one.
    longest
        The most words in a phrase. The paper's is 1.
    least
        How often a translation must be seen. Raise it for a large corpus.
    output
        Write the table to this file in place of standard output.
    """
    corpus = (sentence for file in list_files([data]) for sentence in read_aligned(file))
    rows = pivot_paraphrases(corpus if english == "first" else map(Aligned.swapped, corpus), longest, least)
    if not rows:
        raise InputError(f"{name_of(data)}: no two English phrases share a translation; give a larger corpus")
    return write_rows((Row({}, line) for line in paraphrase_lines(rows)), Output(output))
