"""The part of `summarize --trace` that lists what was not taken as content, and why."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from masc_engine.corpus.documents import Cluster, with_plain_spaces
from masc_engine.corpus.sentences import left_out

_LONGEST_SHOWN = 300  # characters of one passage


def draw_left_out(cluster: Cluster) -> RenderableType:
    parts: list[RenderableType] = []
    for document in cluster.documents:
        table = Table.grid(padding=(0, 1))
        table.add_column(style="dim", justify="right", width=18)
        table.add_column(overflow="fold")
        for each in left_out(document):
            shown = each.text if len(each.text) <= _LONGEST_SHOWN else f"{each.text[:_LONGEST_SHOWN]}…"
            table.add_row(each.omission, Text(shown))
        if table.row_count:
            parts += [Text(f"Left out of {with_plain_spaces(document.id)}:", "bold"), table, ""]
    return Group(*parts)
