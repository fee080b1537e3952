"""An edited document as a unified diff."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from difflib import unified_diff
from itertools import accumulate

from masc_engine.copyediting.editing import EditedDocument

_LINE = re.compile(r"[^\n]*\n|[^\n]+")  # as `patch` counts them
_HUNK = re.compile(r"@@ -(\d+)(?:,(\d+))? ")


def diff_lines(name: str, before: str, edited: EditedDocument) -> Iterator[str]:
    """Each hunk's first line names the rules that made its changes."""
    lines = _LINE.findall(before)
    line_starts = [0, *accumulate(map(len, lines))]
    edit_starts = [edit.start for edit in edited.edits]
    for line in unified_diff(lines, _LINE.findall(edited.text), name, name, n=1):
        if hunk := _HUNK.match(line):
            first = int(hunk[1]) - 1
            start, end = line_starts[first], line_starts[first + int(hunk[2] or 1)]
            within = edited.edits[bisect_left(edit_starts, start) : bisect_left(edit_starts, end + 1)]
            yield f"{line.rstrip()} {', '.join(dict.fromkeys(edit.rule for edit in within))}\n"
        else:
            yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
