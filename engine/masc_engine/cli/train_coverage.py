"""`masc-dsl train coverage`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from masc_engine.cli.options import Output, Parsing
from masc_engine.cli.output import Row, console, write_rows
from masc_engine.corpus.clusters import read_clusters
from masc_engine.selection.coverage.method import SHIPPED
from masc_engine.selection.coverage.training import concept_examples, fit_concepts
from masc_engine.selection.weights import read_weights


def train_coverage(
    corpus: Path,
    /,
    *more: Path,
    weights: Path | None = None,
    parsing: Parsing = Parsing(),
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
) -> int:
    """Fit the default summarizer's weights of concepts, for `summarize --weights`.

    Example:

        masc-dsl train coverage clusters.jsonl -o weights.json

    Parameters
    ----------
    corpus
        Some tens of clusters with their references: JSON Lines, or a DUC tree.
    more
        Further corpora.
    weights
        The file whose weights of candidates' features go into the new one, in place of the shipped one.
    output
        Write the weights to this file in place of standard output.
    """
    from rich.progress import track

    beside, parser = read_weights(weights or SHIPPED, "coverage"), parsing.chosen()
    clusters = [cluster for path in (corpus, *more) for cluster in read_clusters([path]).strict()]
    tracked = track(clusters, "Reading", console=console(), transient=True, disable=not console().is_terminal)
    model = fit_concepts([each for cluster in tracked for each in concept_examples(cluster, parser)])
    note = f"masc-dsl train coverage {' '.join(path.name for path in (corpus, *more))}"
    return write_rows([Row({}, model.to_json(replace(beside, note=note)))], Output(output))
