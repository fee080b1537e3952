"""`masc-dsl themes`."""

import logging
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from masc_dsl.errors import MascError
from masc_dsl.phrasing import counted
from masc_engine.cli.options import Column, Input, Output, Parsing, Rules, Running, Trace
from masc_engine.cli.output import Row, console, run
from masc_engine.corpus.clusters import read_clusters
from masc_engine.corpus.documents import Cluster
from masc_engine.corpus.rows import PairRow, read_pairs
from masc_engine.fusion.classifier import Classifier, PairJudge
from masc_engine.fusion.fusing import Fusing
from masc_engine.fusion.themes import Theme, ThemeFinder, Unit, text_of

log = logging.getLogger("masc")


def themes(
    *inputs: Input,
    every: Annotated[bool, Parameter(name="--all")] = False,
    pairs: bool = False,
    baseline: bool = False,
    unit: Unit = "sentence",
    model: Path | None = None,
    rules: Rules = None,
    column: Column = None,
    parsing: Parsing = Parsing(),
    running: Running = Running(),
    output: Output = Output(),
    trace: Trace = False,
) -> int:
    """Group the passages in which different documents say much the same, and show where they disagree.

    Example:

        masc-dsl themes examples/articles

    Parameters
    ----------
    every
        Also show the themes whose passages look alike but do not align.
    pairs
        Judge given pairs: JSON Lines with `a`, `b`, and a `group` that names their topic.
    baseline
        Judge the pairs by TF-IDF alone.
    unit
        What a passage is.
    model
        A file that `train similarity` made.
    """
    classifier, parser = Classifier.read(model), parsing.chosen()
    if pairs:
        # One batch, since a pair is judged among all the passages of its group.
        scores = PairJudge(classifier, parser, baseline)
        return run(scores, read_pairs(inputs), _verdict, output, running, batch=sys.maxsize)
    if baseline:
        raise MascError("--baseline judges given pairs; add --pairs")

    def render(cluster: Cluster, all_themes: list[Theme]) -> Row:
        found = [theme for theme in all_themes if every or theme.aligns]
        hidden = len(all_themes) - len(found)
        others = f"; --all shows {hidden} whose passages only look alike" if hidden else ""
        if not found:
            log.warning("%s: no two documents say the same thing, so there is no theme%s", cluster.id, others)
        for number, theme in enumerate(found if trace else (), 1):
            from masc_engine.cli.fusion_trace import draw_fusion

            console().print(draw_fusion(f"{cluster.id}, theme {number}", theme.fusion))
        lines = [line for number, theme in enumerate(found, 1) for line in _lines(number, theme)]
        heading = f"{cluster.id}: {counted(len(found), 'theme')}{others if found else ''}"
        return Row({"id": cluster.id, "themes": [theme.fields() for theme in found]}, "\n".join([heading, *lines]))

    finder = ThemeFinder(classifier, Fusing.load(rules, parser), unit)
    return run(finder, read_clusters(inputs, column), render, output, running, batch=1)


def _verdict(pair: PairRow, judged: tuple[float, bool]) -> Row:
    score, similar = judged
    fields = {"id": pair.id, "similar": similar, "score": round(score, 4)}
    return Row(fields, f"{pair.id}\t{'similar' if similar else 'different'}\t{score:.2f}")


def _lines(number: int, theme: Theme) -> Iterator[str]:
    yield f"\n{number}. {theme.fusion.text or f'({theme.fusion.why})'}"
    yield from (f"   {passage[0].document.id}: {text_of(passage)}" for passage in theme.passages)
    yield from (f"   They differ on {difference}" for difference in theme.fusion.differences)
