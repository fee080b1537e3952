"""Install the last commit afresh, with no model at hand, and summarize.

    installs.py [PYTHON...]          from a wheel, an sdist and a git URL, with pip
    installs.py lowest [PYTHON...]   at the lowest version that pyproject.toml allows of each library, with uv

Give the Pythons to try, or none for this one. Each must reach PyPI and conda-forge.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SENTENCE = "The river rose two metres overnight, and crews closed the lower bridge."
PAGE = f"<html><body><nav>Home</nav><article><p>{SENTENCE}</p></article></body></html>"


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def isolated(folder):
    """The options of a command that runs in the folder, and finds none of this user's models or parses."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("MASC_", "PYTHON"))}
    return {"cwd": folder, "env": inherited | {"XDG_CACHE_HOME": folder, "PIP_NO_CACHE_DIR": "1"}}


def install_and_summarize(python, source, articles):
    with tempfile.TemporaryDirectory() as folder:
        fresh = isolated(folder)
        began = time.perf_counter()
        run(python, "-m", "venv", "venv", **fresh)
        run("venv/bin/pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile", source, **fresh)
        installed = time.perf_counter()
        summary = run("venv/bin/masc-dsl", "summarize", articles, "--words", "100", **fresh)
        seconds = f"installed in {installed - began:.0f} s, first run in {time.perf_counter() - installed:.0f} s"
        print(f"{run(python, '-V').strip()}, {Path(source).name}: {len(summary.split())} words; {seconds}", flush=True)
        return summary


def each_source(pythons, clone):
    dist = clone.with_name("dist")
    run(sys.executable, "-m", "build", "--quiet", "--outdir", dist, clone)
    sources = [*sorted(dist.iterdir()), f"git+{clone.as_uri()}"]
    articles = clone / "examples/articles"
    summaries = {install_and_summarize(python, source, articles) for python in pythons for source in sources}
    print(f"the same summary from all: {len(summaries) == 1}")


def lowest_versions(python, clone):
    with tempfile.TemporaryDirectory() as folder:
        venv, fresh = Path(folder, "venv"), isolated(folder)
        run("uv", "venv", "--quiet", "--python", python, venv)
        # The libraries count as direct only where the project's file is given as a list of requirements.
        lowest = ["--resolution", "lowest-direct", "--requirements", clone / "pyproject.toml"]
        run("uv", "pip", "install", "--quiet", "--python", venv, *lowest, clone)
        print(*run("uv", "pip", "freeze", "--quiet", "--python", venv).split(), flush=True)
        summary = run(venv / "bin/masc-dsl", "summarize", clone / "examples/articles", "--words", "100", **fresh)
        Path(folder, "page.html").write_text(PAGE, "utf-8")
        of_page = run(venv / "bin/masc-dsl", "summarize", "page.html", **fresh)
        if not summary.split() or "river rose" not in of_page:
            sys.exit(f"wrong summaries: {summary!r} and {of_page!r}")
        run("uv", "pip", "install", "--quiet", "--python", venv, "fpdf2", "hypothesis", "pytest", "python-docx")
        subprocess.run([venv / "bin/pytest", "--quiet", clone / "tests/corpus/test_typeset.py"], check=True, **fresh)
        print(f"{run(python, '-V').strip()}, lowest versions: {len(summary.split())} words; HTML, PDF, Word read")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch, "clone")
        run("git", "clone", "--quiet", ROOT, clone)
        if sys.argv[1:2] == ["lowest"]:
            for python in sys.argv[2:] or [sys.executable]:
                lowest_versions(python, clone)
        else:
            each_source(sys.argv[1:] or [sys.executable], clone)
