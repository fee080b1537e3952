"""`masc-dsl tune`."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, validators
from rich.progress import Progress

from masc_engine.cli.options import Output, Parsing, Rules
from masc_engine.cli.output import Row, console, write_rows
from masc_engine.corpus.clusters import read_clusters
from masc_engine.selection.settings import MascOptions, Settings
from masc_engine.training.tuning.tuner import MEASURES, Plan, Tuned, Tuner


def tune(
    clusters: Path,
    /,
    *,
    start: Annotated[Path | None, Parameter(alias="--weights")] = None,
    plan: Annotated[Plan, Parameter(name="*")] = Plan(),
    masc: Annotated[MascOptions, Parameter(name="*")] = MascOptions(),
    predictions: Path | None = None,
    words: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    rules: Rules = None,
    compressor: Literal["trimmer", "hmm"] = "trimmer",
    parsing: Parsing = Parsing(),
    output: Output = Output(),
) -> int:
    """Fit the weights of `--method masc` to ROUGE-2, and score them on clusters that they were not fitted to.

    Example:

        masc-dsl tune clusters.jsonl -o weights.json

    Parameters
    ----------
    clusters
        Clusters with their references: JSON Lines, or a DUC tree.
    start
        A weights file: the features to tune, their starting weights and, if you like, their ranges.
    predictions
        Write the held-out summaries to this file, for `evaluate --against`.
    words
        The length of a summary, in place of each cluster's limit.
    compressor
        What makes the candidates.
    """
    settings = Settings(
        words=words,
        rules=rules,
        compressor=compressor,
        weights=start,
        parser=parsing.parser,
        cache=parsing.cache,
        masc=masc,
    )
    corpus = list(read_clusters([clusters]).strict())
    progress = Progress(console=console(), transient=True, disable=not console().is_terminal)
    task = progress.add_task("Tuning")
    tuner = Tuner(settings, plan, lambda: progress.advance(task))
    progress.update(task, total=tuner.pieces_of_work(len(corpus)))
    with progress:
        tuned = tuner.tune(corpus)
    status = write_rows([Row(tuned.weights.fields(), tuned.weights.to_json())], output)
    if predictions:
        rows = (Row({"id": cluster, "summary": text}, text) for cluster, text in tuned.summaries.items())
        write_rows(rows, Output(predictions, "jsonl"))
    _report(tuned)
    return status


def _report(tuned: Tuned) -> None:
    console().print(f"Recall on {len(tuned.summaries)} clusters, each held out from the fit that summarized it:")
    console().print(f"{'':9}{'start':9}{'tuned':9}p")
    for name in MEASURES:
        start, held_out = tuned.start.mean(name).recall, tuned.held_out.mean(name).recall
        console().print(f"{name:9}{start:<9.5f}{held_out:<9.5f}{tuned.held_out.p_values(tuned.start, name).recall:.4f}")
