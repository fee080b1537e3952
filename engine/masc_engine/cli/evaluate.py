"""`masc-dsl evaluate`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from masc_dsl.streams import name_of
from masc_engine.cli.options import Output
from masc_engine.cli.output import Row, write_rows
from masc_engine.corpus.clusters import read_references
from masc_engine.corpus.rows import read_summaries
from masc_engine.evaluation.plain_files import is_plain, plain_references, plain_summaries
from masc_engine.evaluation.rouge import MEASURES
from masc_engine.evaluation.runs import ScoredRun, Scorer, by_cluster


def evaluate(
    clusters: Path,
    summaries: Path,
    /,
    *,
    against: Path | None = None,
    measures: str = ",".join(MEASURES),
    words: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    no_truncate: bool = False,
    no_stem: bool = False,
    output: Output = Output(),
) -> int:
    """Score summaries with ROUGE, as NIST's ROUGE-1.5.5 does.

    Example:

        masc-dsl evaluate clusters.jsonl new.jsonl --against old.jsonl

    Parameters
    ----------
    clusters
        Clusters with their references: JSON Lines, or a DUC tree. Or plain text, with a reference on each line.
    summaries
        JSON Lines with the `id` and `summary` of every cluster, or plain text with a summary on each line;
        `-` is standard input.
    against
        Another run's summaries, for a paired significance test.
    measures
        The measures to compute, separated by commas.
    words
        Cut summaries and references after this many words, in place of each cluster's limit.
    no_truncate
        Score the whole of each text.
    no_stem
        Compare words as they are written.
    """
    by_line = is_plain(clusters)
    truncate = not no_truncate and (words is not None or not by_line)  # a line has no limit of its own
    scorer = Scorer(tuple(name.strip() for name in measures.split(",")), words, truncate, not no_stem)
    corpus = plain_references(clusters) if by_line else list(read_references([clusters]).strict())

    def score(path: Path) -> ScoredRun:
        given = plain_summaries(path, corpus) if by_line else by_cluster(read_summaries([path]).strict(), name_of(path))
        return scorer.score(corpus, given, name_of(path))

    return write_rows(_rows(score(summaries), score(against) if against else None, scorer.measures), output)


def _rows(run: ScoredRun, other: ScoredRun | None, measures: Sequence[str]) -> Iterator[Row]:
    width = max(len("recall"), *map(len, run.scores))
    heading = _line("recall", measures, width) + "\n"
    for cluster, scores in run.scores.items():
        fields = {"id": cluster} | {name: score._asdict() for name, score in scores.items()}
        yield Row(fields, heading + _line(cluster, (f"{score.recall:.5f}" for score in scores.values()), width))
        heading = ""
    yield _mean(run, other, measures)


def _mean(run: ScoredRun, other: ScoredRun | None, measures: Sequence[str]) -> Row:
    means = {name: run.mean(name)._asdict() for name in measures}
    intervals = {name: run.intervals(name) for name in measures}
    fields = {"id": "mean", **means, "clusters": len(run.scores), "intervals": intervals, "signature": run.signature}
    table = [
        (name, ["{:.5f} [{:.4f} {:.4f}]".format(mean, *intervals[name][part]) for part, mean in means[name].items()])
        for name in measures
    ]
    lines = _table("mean", ["recall [95%]", "precision [95%]", "F1 [95%]"], table, 23)
    if other:
        theirs = {name: other.mean(name)._asdict() for name in measures}
        p_values = {name: run.p_values(other, name)._asdict() for name in measures}
        fields |= {"against": theirs, "p": p_values}
        table = [
            (name, [f"{means[name][part] - theirs[name][part]:+.5f} p={p:.4f}" for part, p in p_values[name].items()])
            for name in measures
        ]
        lines += _table("gain", ["recall", "precision", "F1"], table, 23)
    return Row(fields, "\n".join([*lines, "", run.signature]))


def _table(title: str, columns: list[str], rows: list[tuple[str, list[str]]], cell: int) -> list[str]:
    return ["", *(_line(label, cells, 8, cell) for label, cells in [(title, columns), *rows])]


def _line(label: str, cells: Iterable[str], width: int, cell: int = 8) -> str:
    return "  ".join([label.ljust(width), *(text.ljust(cell) for text in cells)]).rstrip()
