"""`masc-dsl summarize`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, validators

from masc_dsl.errors import InputError
from masc_engine.cli.citations import markdown, timeline
from masc_engine.cli.options import Column, Destination, Input, Parsing, Report, Rules, Running, Trace
from masc_engine.cli.output import Row, console, run
from masc_engine.cli.reporting import reporting
from masc_engine.corpus.clusters import read_clusters, read_documents
from masc_engine.corpus.documents import Cluster, Omission, Query
from masc_engine.corpus.items import Items
from masc_engine.corpus.sentences import all_sentences, lack_of_stops
from masc_engine.jobs.batches import growing_sizes
from masc_engine.selection.settings import MascOptions, Settings
from masc_engine.summary import Summarizer, Summary

_CLUSTERS_AT_ONCE = 8


@Parameter(name="*")
@dataclass(frozen=True)
class SummaryOutput(Destination):
    format: Literal["text", "markdown", "timeline", "jsonl"] = "text"
    "A sentence a line; Markdown, with numbered sources; a dated list; or JSON Lines, with spans, rules and dates."


@dataclass(frozen=True)
class _Job:
    summarizer: Summarizer

    def __call__(self, clusters: Sequence[Cluster]) -> list[Summary]:
        return self.summarizer.summarize_all(clusters)


def _without_stops(cluster: Cluster) -> InputError | None:
    """The fault of a cluster whose only content is text that cannot be split into sentences."""
    unsplit = None
    for document in cluster.documents:
        for sentence in all_sentences(document):
            if sentence.omission is None:
                return None
            if sentence.omission is Omission.UNPUNCTUATED:
                unsplit = unsplit or sentence
    return InputError(f"{unsplit.document.id}: {lack_of_stops(unsplit)}") if unsplit else None


def summarize(
    *inputs: Input,
    query: str | None = None,
    words: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    sentences: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    ratio: float | None = None,
    already_read: list[Path] | None = None,
    method: str = "coverage",
    compressor: str = "trimmer",
    weights: Path | None = None,
    rules: Rules = None,
    column: Column = None,
    masc: Annotated[MascOptions, Parameter(name="*")] = MascOptions(),
    parsing: Parsing = Parsing(),
    running: Running = Running(),
    output: SummaryOutput = SummaryOutput(),
    trace: Trace = False,
    report: Report = None,
) -> int:
    """Summarize documents. Files and folders make one cluster; JSON Lines or a DUC tree may hold many.

    Example:

        masc-dsl summarize examples/articles --words 100 --trace

    Parameters
    ----------
    query
        What the summary should be about, in place of each cluster's own query.
    words
        The most words that a summary may have, in place of each cluster's own limit. With neither, 250.
    sentences
        How many sentences a summary has, where the documents allow. With --words or --ratio, both limits hold.
    ratio
        The word limit as a share of the documents' words, such as 0.2.
    already_read
        A file or folder that the reader knows, so that the summary tells what is new. May be repeated.
    method
        coverage, masc or fusion, or one of the baselines lead, mmr and centroid.
    compressor
        `trimmer` runs the rules; `hmm` is HMM Hedge.
    weights
        A weights file from `tune` or `train coverage`, in place of the shipped one.
    """
    settings = Settings(method, words, rules, compressor, weights, (), parsing.parser, parsing.cache, masc)
    job = _Job(Summarizer(replace(settings, sentences=sentences, ratio=ratio)))
    known = tuple(read_documents(already_read, column).strict()) if already_read else ()

    lone: list[Cluster] = []  # the first cluster, where no second is in sight; any other gets a heading

    def given() -> Iterator[tuple[Cluster | InputError, float]]:
        for cluster, progress in read_clusters(inputs, column).with_progress():
            if isinstance(cluster, Cluster):
                asked = Query(query) if query else cluster.query
                cluster = replace(cluster, query=asked, already_read=cluster.already_read + known)
                cluster = _without_stops(cluster) or cluster
            yield cluster, progress

    # To look ahead in a pipe would hold back a summary.
    may_look_ahead = bool(inputs) and all(path.is_file() or path.is_dir() for path in inputs)

    def clusters() -> Iterator[tuple[Cluster | InputError, float]]:
        rest = given()
        first = list(islice(rest, 2 if inputs and all(path.exists() for path in inputs) else 1))
        good = [cluster for cluster, _ in first if isinstance(cluster, Cluster)]
        lone.extend(good if len(good) == 1 else ())
        yield from chain(first, rest)

    def render(cluster: Cluster, summary: Summary) -> Row:
        if trace:
            from masc_engine.cli.left_out import draw_left_out
            from masc_engine.cli.trace import draw_summary

            console().print(draw_left_out(cluster))
            console().print(draw_summary(summary))
        if output.format == "markdown":
            return Row(summary.fields(), markdown(summary))
        is_lone = any(cluster is each for each in lone)
        text = timeline(summary) if output.format == "timeline" else summary.text
        return Row(summary.fields(), text if is_lone else f"## {cluster.id}\n\n{text}\n")

    with reporting(report, render, *job.summarizer.method.rule_sets) as reported:
        sizes = growing_sizes(_CLUSTERS_AT_ONCE, running.jobs or 1) if may_look_ahead and not running.scheduler else 1
        return run(job, Items(clusters), reported, output, running, batch=sizes)
