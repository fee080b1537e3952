"""Writes the tables of hooks.md from the table of hooks.

python docs/make_hooks.py
"""

from itertools import groupby
from pathlib import Path

from masc_engine.hooks.table import HOOKS

PAGE = Path(__file__).with_name("hooks.md")
MARK = "<!-- What follows is made by make_hooks.py. -->\n"


def page():
    lines = [PAGE.read_text("utf-8").partition(MARK)[0] + MARK]
    for rule_set, groups in groupby(HOOKS, key=lambda group: group.rule_set):
        lines += [f"## {rule_set}.trim\n", "| Name | Kind | Meaning |", "|---|---|---|"]
        lines += [f"| `{hook}` | {group.kind} | {hook.meaning} |" for group in groups for hook in group.hooks]
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
