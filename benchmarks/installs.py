"""Install a wheel, an sdist and a git URL of the last commit, each afresh with empty caches, and summarize.

Give the Pythons to try, or none for this one. Each must reach PyPI and conda-forge.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def install_and_summarize(python, source, articles):
    with tempfile.TemporaryDirectory() as folder:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("MASC_", "PYTHON"))}
        fresh = {"cwd": folder, "env": inherited | {"XDG_CACHE_HOME": folder, "PIP_NO_CACHE_DIR": "1"}}
        began = time.perf_counter()
        run(python, "-m", "venv", "venv", **fresh)
        run("venv/bin/pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile", source, **fresh)
        installed = time.perf_counter()
        summary = run("venv/bin/masc-dsl", "summarize", articles, "--words", "100", **fresh)
        seconds = f"installed in {installed - began:.0f} s, first run in {time.perf_counter() - installed:.0f} s"
        print(f"{run(python, '-V').strip()}, {Path(source).name}: {len(summary.split())} words; {seconds}", flush=True)
        return summary


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch, "clone")
        run("git", "clone", "--quiet", ROOT, clone)
        run(sys.executable, "-m", "build", "--quiet", "--outdir", Path(scratch, "dist"), clone)
        sources = [*sorted(Path(scratch, "dist").iterdir()), f"git+{clone.as_uri()}"]
        summaries = {
            install_and_summarize(python, source, clone / "examples/articles")
            for python in sys.argv[1:] or [sys.executable]
            for source in sources
        }
        print(f"the same summary from all: {len(summaries) == 1}")
