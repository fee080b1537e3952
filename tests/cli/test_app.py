import os
import pty
import re
import shlex
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from itertools import takewhile
from pathlib import Path

import pytest

from masc_engine.cli.app import COMMANDS, build_app

ARTICLES = Path(__file__).parents[2] / "examples/articles"
COLOUR = re.compile(r"\x1b\[(?:\d+;)*(?:3\d|9[0-7])[;m]")


def commands():
    app = build_app()
    for name in COMMANDS:
        below = [each for each in app[name] if not each.startswith("-")]
        yield from [(name, each) for each in below] or [(name,)]


@pytest.mark.parametrize("command", list(commands()), ids=" ".join)
def test_help_has_an_example_that_the_command_accepts(command, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["masc-dsl", *command, "--help"])
    monkeypatch.setenv("COLUMNS", "300")
    monkeypatch.delitem(sys.modules, "masc_engine.cli.train", raising=False)  # its help depends on the arguments
    app = build_app()
    app.help_print(command)
    examples = re.findall(rf"^ *masc-dsl ({' '.join(command)}\b.*)", capsys.readouterr().out, re.MULTILINE)
    assert examples, 'a docstring without "Parameters" must say "For example:", since "Example:" is dropped from it'
    for example in examples:
        app.parse_args(list(takewhile(lambda word: word not in "|<>", shlex.split(example))))


def test_version(cli):
    assert cli("--version").stdout == f"masc-dsl {version('masc-dsl')}\n"


def test_a_misspelt_flag_is_one_line_with_a_suggestion(cli):
    done = cli("summarize", ARTICLES, "--wrods", 5)
    [message] = done.stderr.splitlines()
    assert (done.returncode, "--words" in message) == (2, True)


def test_completion_offers_commands_and_their_flags(cli, tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    done = cli("--install-completion", "--shell", "bash", "--output", tmp_path / "completion", env=home)
    assert done.returncode == 0, done.stderr

    def offered(*words):
        script = f"""source completion; COMP_WORDS=(masc-dsl {" ".join(words)}); COMP_CWORD={len(words)}
                     $(complete -p masc-dsl | grep -o '_[a-z_]*'); echo "${{COMPREPLY[@]}}" """
        return subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True).stdout.split()

    assert offered("summ") == ["summarize"]
    assert offered("summarize", "--sch") == ["--scheduler"]


def on_a_terminal(*arguments, **variables):
    """What a command shows where all three of its streams are a terminal."""
    screen, terminal = pty.openpty()
    plain = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    command = [Path(sys.executable).with_name("masc-dsl"), *arguments]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    shown = b""
    with subprocess.Popen(command, env=plain | {"TERM": "xterm", **variables}, **streams), suppress(OSError):
        os.close(terminal)
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    return shown.decode()


def test_a_terminal_gets_progress_and_colour_unless_told_not_to(tmp_path):
    corpus = tmp_path / "[bold].jsonl"
    row = '{"documents": [{"id": "[red]a", "text": "The page held a [bold] tag and a :smile: code."}]}\n'
    corpus.write_text(row + "\n" * 300_000 + row + "{broken\n")
    arguments = ("summarize", corpus, "--method", "lead", "--trace")
    shown = on_a_terminal(*arguments, COLUMNS="300")
    assert re.search("done,.*left", shown) and COLOUR.search(shown)
    assert all(text in shown for text in ("[bold].jsonl:300003", "[red]a", "[bold] tag and a :smile: code"))
    assert not COLOUR.search(on_a_terminal(*arguments, NO_COLOR="1"))


def test_no_input_on_a_terminal_is_an_error_and_no_wait():
    assert "name a file or a folder" in on_a_terminal("summarize", "--method", "lead")


def test_a_notice_cannot_carry_codes_to_the_terminal(cli):
    done = cli("summarize", "--method", "lead", "a\x1b[2J\nb")
    assert done.stderr.startswith(r"a\x1b[2J\nb: no such file")


def test_results_are_utf_8_in_any_locale(cli):
    text = "José paid €5 for it.\n"
    assert cli("summarize", "--method", "lead", stdin=text, env={"PYTHONIOENCODING": "ascii"}).stdout == text
