"""Results for people: coloured and wrapped on a terminal, and elsewhere plain lines that `grep` can find."""

import sys
import textwrap
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rich.console import Console
from rich.text import Text

from masc_dsl.trees.spelling import printable
from masc_engine.cli.consoles import plain_console
from masc_engine.cli.escapes import Styled

_NARROWEST = 20


@dataclass(frozen=True, slots=True)
class Screen:
    terminal: Console | None

    @staticmethod
    def of(file: Path | None) -> "Screen":
        """`file` is where results go, if not to standard output."""
        return Screen(None if file or not sys.stdout.isatty() else _terminal())

    def rendered(self, drawing: Text, wrap: bool = False) -> str:
        if not self.terminal:
            return drawing.plain
        with self.terminal.capture() as captured:
            self.terminal.print(drawing, end="", soft_wrap=not wrap)
        return Styled(captured.get())

    def wrapped(self, text: str, indent: int) -> str:
        """For a text that starts at that indent."""
        if not self.terminal:
            return printable(text)
        width = max(self.terminal.width - indent, _NARROWEST)
        return ("\n" + " " * indent).join(textwrap.wrap(printable(text), width, break_on_hyphens=False))

    def line(self, *parts: str | tuple[str, str], lead: str = "", wrap: bool = True) -> str:
        """A part is a text, or a text and its style. Wrapped lines stand under the end of `lead`."""
        styled = [(printable(part), "") if isinstance(part, str) else (printable(part[0]), part[1]) for part in parts]
        if not self.terminal:
            return lead + "".join(text for text, _ in styled)
        text, margin = Text.assemble(*styled), " " * max(len(lead), 4)
        lines = text.wrap(self.terminal, max(self.terminal.width - len(margin), _NARROWEST)) if wrap else [text]
        return self.rendered(Text(lead) + Text(f"\n{margin}").join(lines))


@cache
def _terminal() -> Console:
    return plain_console(stderr=False)
