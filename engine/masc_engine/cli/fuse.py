"""`masc-dsl fuse`."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter

from masc_dsl.errors import MascError
from masc_engine.cli.options import Input, Output, Parsing, Report, Rules, Running, Trace
from masc_engine.cli.output import Row, console, run
from masc_engine.cli.reporting import reporting
from masc_engine.corpus.rows import GroupRow, read_groups
from masc_engine.fusion.fusing import Fusing
from masc_engine.fusion.results import Fusion

log = logging.getLogger("masc")


@dataclass(frozen=True)
class _Job:
    fusing: Fusing

    def __call__(self, rows: Sequence[GroupRow]) -> list[Fusion]:
        return self.fusing([row.sentences for row in rows])


def fuse(
    *inputs: Input,
    sentence: Annotated[list[str] | None, Parameter(alias="-s", allow_leading_hyphen=True)] = None,
    union: bool = False,
    rules: Rules = None,
    parsing: Parsing = Parsing(),
    running: Running = Running(),
    output: Output = Output(),
    trace: Trace = False,
    report: Report = None,
) -> int:
    """Write one sentence for what several share: those of each text file, or each row's `sentences` in JSON Lines.

    For example:

        masc-dsl fuse -s "Students occupied the library on Monday." -s "The library was occupied by students."

    Parameters
    ----------
    sentence
        A sentence of the group, in place of files. Give it once for each.
    union
        Write all that the sentences say of one event and do not dispute, in place of only what they share.
    """
    if inputs and sentence:
        raise MascError('give either input files or -s "A sentence." -s "Another."')
    job = _Job(Fusing.load(rules, parsing.chosen(), union=union))

    def render(row: GroupRow, fusion: Fusion) -> Row:
        if trace:
            from masc_engine.cli.fusion_trace import draw_fusion

            console().print(draw_fusion(row.id, fusion))
        elif not fusion.text and output.format == "text":
            log.warning("%s: nothing is fused: %s", row.id, "; ".join([fusion.why, *map(str, fusion.differences)]))
        elif fusion.differences and output.format == "text":
            log.warning("%s: the sentences differ on %s", row.id, "; ".join(map(str, fusion.differences)))
        return Row({"id": row.id, **fusion.fields()}, fusion.text)

    rows = [GroupRow("1", tuple(sentence))] if sentence else read_groups(inputs)
    with reporting(report, render, job.fusing.rules.rule_set) as reported:
        return run(job, rows, reported, output, running, batch=256)
