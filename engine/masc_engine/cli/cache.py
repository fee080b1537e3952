"""`masc-dsl cache`."""

from typing import Literal

from masc_dsl.phrasing import counted
from masc_dsl.trees.column_cache import clear_columns, columns_folder, columns_size
from masc_engine.cli.options import Output
from masc_engine.cli.output import Row, write_rows
from masc_engine.parsing import cache as parse_cache


def cache(action: Literal["show", "clear"] = "show", /, *, output: Output = Output()) -> int:
    """Show or clear the cache of parses and of searched treebanks. MASC_CACHE moves it, and MASC_CACHE_MB bounds it.

    For example:

        masc-dsl cache clear

    Parameters
    ----------
    action
        Clearing costs only the time to parse and read again, and leaves the models where they are.
    """
    file, sentences, size, limit = parse_cache.usage()
    held = f"{counted(sentences, 'sentence')}, {size / 1e6:,.1f} MB"
    columns = columns_size()
    if action == "clear":
        parse_cache.clear()
        clear_columns()
    fields = {"file": str(file), "sentences": sentences, "bytes": size, "limit": limit, "cleared": action == "clear"}
    text = f"{file}: cleared of {held}" if action == "clear" else f"{file}: {held} of at most {limit // 10**6:,} MB"
    fields |= {"columns_folder": str(columns_folder()), "columns_bytes": columns}
    if columns:
        text += (
            f"\n{columns_folder()}: {'cleared of ' * (action == 'clear')}{columns / 1e6:,.1f} MB of columns for grep"
        )
    return write_rows([Row(fields, text)], output)
