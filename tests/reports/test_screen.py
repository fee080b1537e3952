from rich.console import Console
from rich.text import Text

from masc_engine.cli.screen import Screen

SENTENCE = "The [bold]old[/bold] bridge \x1b[2J carries six lanes over the river."


def test_a_terminal_gets_colour_and_a_hanging_indent():
    line = Screen(Console(force_terminal=True, color_system="standard", width=36)).line((SENTENCE, "red"), lead="  - ")
    assert "\x1b[31m" in line and "\x1b[2J" not in line
    assert [each.rstrip() for each in Text.from_ansi(line).plain.splitlines()] == [
        "  - The [bold]old[/bold] bridge �[2J",
        "    carries six lanes over the",
        "    river.",
    ]


def test_a_pipe_gets_one_plain_line():
    assert Screen(None).line((SENTENCE, "red"), lead="  - ") == "  - " + SENTENCE.replace("\x1b", "�")


def test_a_file_is_not_wrapped_to_the_terminal(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert "\n" in Screen.of(None).wrapped("word " * 500, 2)
    assert "\n" not in Screen.of(tmp_path / "out.txt").wrapped("word " * 500, 2)
