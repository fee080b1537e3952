"""rich's console, made safe for users' text."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, ConsoleRenderable, RenderHook
from rich.segment import Segment

from masc_engine.cli.escapes import escaped


def plain_console(stderr: bool) -> Console:
    """It reads no markup or emoji codes in what it prints, and passes no control character on."""
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    console.push_render_hook(_EscapingHook())
    return console


class _EscapingHook(RenderHook):
    def process_renderables(self, renderables: list[ConsoleRenderable]) -> list[ConsoleRenderable]:
        return [_Escaped(renderable) for renderable in renderables]


@dataclass(frozen=True, slots=True)
class _Escaped:
    renderable: ConsoleRenderable

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for segment in console.render(self.renderable, options):
            yield segment if segment.control else Segment(escaped(segment.text), segment.style)
