"""No output destroys what the user wrote, and no text of theirs commands the terminal."""

import json
from pathlib import Path

import pytest

from masc_dsl.errors import MascError
from masc_engine import read_documents
from masc_engine.cli.invocation import Invocation, with_wildcards_expanded
from masc_engine.cli.overwriting import refuse_to_overwrite

FILES = {
    "in/a.txt": "The river rose.",
    "in/b.txt": "Crews closed the bridge.",
    "rules/mine.trim": 'use "more.rules"\n',
    "rules/more.rules": 'pairs nouns from "nouns.tsv"\n',
    "rules/nouns.tsv": "destroy\tdestruction\n",
    "weights.json": "{}",
    "model/vocab/strings.json": "[]",
    "notes.html": "<!doctype html><title>My notes on masc-dsl</title>",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(FILES)


def write(texts):
    for name, text in texts.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


@pytest.mark.parametrize("flag", ["output", "report", "predictions"])
@pytest.mark.parametrize("link", [None, Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize(
    ("arguments", "target"),
    [
        ({"inputs": (Path("in"),)}, "in/b.txt"),
        ({"rules": "rules/mine.trim"}, "rules/more.rules"),
        ({"new": "rules/mine.trim"}, "rules/nouns.tsv"),
        ({"files": ("rules",)}, "rules/nouns.tsv"),
        ({"start": Path("weights.json")}, "weights.json"),
        ({"parser": "model"}, "model/vocab/strings.json"),
    ],
)
def test_no_output_replaces_a_file_that_is_read(flag, link, arguments, target):
    if link:
        link(Path("link"), target)
    with pytest.raises(MascError, match="is an input as well"):
        refuse_to_overwrite(Invocation.of("any", arguments | {flag: Path("link" if link else target)}))


def test_no_output_replaces_a_table_of_the_shipped_rules():
    with pytest.raises(MascError, match="is an input as well"):
        refuse_to_overwrite(Invocation.of("fuse", {"output": Path(__file__).parents[2] / "rules/synonyms.tsv"}))


@pytest.mark.parametrize("name", ["in/a.txt", "notes.html"])
def test_a_report_replaces_nothing_but_a_report(name):
    with pytest.raises(MascError, match="is not an earlier report"):
        refuse_to_overwrite(Invocation.of("summarize", {"report": Path(name)}))


def test_a_report_among_the_inputs_is_replaced_and_never_read(cli):
    arguments = ("summarize", "in", "--method", "lead", "--report", "in/report")
    first, second = cli(*arguments), cli(*arguments)
    assert (second.returncode, second.stdout) == (0, first.stdout)
    assert "in/report: is a report of masc-dsl, and is skipped" in second.stderr


def test_an_output_whose_name_was_forgotten_before_a_wildcard():
    write({"in/c.txt": "Schools opened."})
    invocation = Invocation.of("summarize", {"output": Path("in/a.txt")})
    with pytest.raises(MascError, match="first file of a wildcard"):
        refuse_to_overwrite(invocation, ["-o", "in/a.txt", "in/b.txt", "in/c.txt"])
    refuse_to_overwrite(invocation, ["in/b.txt", "in/c.txt", "-o", "in/a.txt"])


def test_backups_and_the_parts_of_a_saved_page_are_no_documents():
    names = ["#a.txt#", "~$a.docx", "a.txt.bak", "a.txt.save", "site.css", "menu.js", "page_files/frame.txt"]
    write({f"in/{name}": "The flood killed four." for name in [*names, "case_files/c.txt"]})
    write({"in/page.html": "<html><body><article><p>Schools opened as shelters on Monday.</p></article></body></html>"})
    for given in ("in", "in/*"):
        assert [each.id for each in read_documents(given).strict()] == ["a.txt", "b.txt", "c.txt", "page.html"]
    assert [each.id for each in read_documents("in/a.txt.bak").strict()] == ["a.txt.bak"]


def test_wildcards_are_expanded_in_the_names_of_files_only():
    assert with_wildcards_expanded("inputs", (Path("in/?.txt"),)) == (Path("in/a.txt"), Path("in/b.txt"))
    assert with_wildcards_expanded("files", ("rules/*.trim", "prose")) == ("rules/mine.trim", "prose")
    assert with_wildcards_expanded("rules", "*/*.trim") == "rules/mine.trim"
    assert with_wildcards_expanded("pattern", "*") == "*"
    with pytest.raises(MascError, match="matches 2 files"):
        with_wildcards_expanded("clusters", Path("in/*"))


@pytest.mark.parametrize("form", ["markdown", "jsonl"])
def test_control_characters_are_printed_as_text(cli, form):
    name = "a\x1b[2J\x9b2J\x1b]0;title\x07"
    row = {"id": name, "documents": [{"id": name, "text": "The river rose two metres."}]}
    done = cli("summarize", "--method", "lead", "--trace", "--format", form, stdin=json.dumps(row))
    for stream in (done.stdout, done.stderr):
        assert "u001b" in stream
        assert not set(stream) & set("\x1b\x9b\x07")
    assert form != "jsonl" or json.loads(done.stdout)["id"] == name
