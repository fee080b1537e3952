"""The examples of the README and the manual, each page in a scratch folder that holds a copy of examples/.

A fence with `file=NAME` is written to that file. In a `console` fence each `$ ` line is run, and what follows is
its output, where `...` stands for anything. A `pycon` fence is a doctest, and a `trim` fence must pass `check`.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        ["bash", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | {"PATH": path, "COLUMNS": "80"},
    )


def run_console(block, place):
    for command, expected in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        done = shell(command)
        agrees = doctest.OutputChecker().check_output(expected, done.stdout, LOOSELY)
        assert agrees and done.returncode == 0, f"{place}: $ {command}\n{done.stdout}(exit {done.returncode})"


def run_python(block, place, names):
    test = doctest.DocTestParser().get_doctest(block, names, place, place, 0)
    report = []
    results = doctest.DocTestRunner(optionflags=LOOSELY).run(test, out=report.append, clear_globs=False)
    assert not results.failed, "".join(report)
    names.update(test.globs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_examples_do_what_the_page_says(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names, rule_files = {}, []
    for fence in MarkdownIt().parse(page.read_text("utf-8")):
        if fence.type != "fence":
            continue
        language, _, name = fence.info.partition(" file=")
        place = f"{page.name}:{fence.map[0] + 1}"
        if name:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(fence.content, "utf-8")
        elif language == "console":
            run_console(fence.content, place)
        elif language == "pycon":
            run_python(fence.content, place, names)
        elif language == "trim":
            rule_files.append(f"line-{fence.map[0] + 1}.trim")
            Path(rule_files[-1]).write_text(fence.content, "utf-8")
    if rule_files:
        done = shell(f"masc-dsl check {' '.join(rule_files)}")
        assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    inline = [token for block in MarkdownIt().parse(page.read_text("utf-8")) for token in block.children or ()]
    targets = [
        token.attrs.get("href") or token.attrs["src"] for token in inline if token.type in ("link_open", "image")
    ]
    files = [target.partition("#")[0] for target in targets if "://" not in target]
    assert [file for file in files if not (page.parent / file).exists()] == []
