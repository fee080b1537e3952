"""Record what every command prints for the development corpora, to show that a change keeps behaviour.

    python benchmarks/outputs.py [--sample] FOLDER [NAME ...]

Record before and after the change, and compare the folders with `diff -r`. Signatures are left out, since they change
with the text of the rules. Needs MASC_DATA and MASC_CORPORA.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

# Each input: the variable that names its folder, its file, and how many lines of it a sample has.
INPUTS = {
    "duc2006.jsonl": ("MASC_CORPORA", "duc2006.jsonl", 4),
    "duc2003.jsonl": ("MASC_CORPORA", "duc2003.jsonl", 3),
    "stories.jsonl": ("MASC_CORPORA", "headline_duc2003.jsonl", 40),
    "written.jsonl": ("MASC_CORPORA", "compression_written_dev.jsonl", 200),
    "groups.jsonl": ("MASC_CORPORA", "fusion_pyrfus_dev.jsonl", 120),
    "pairs.jsonl": ("MASC_CORPORA", "similarity_pyramid_dev.jsonl", 300),
    "opinosis.jsonl": ("MASC_DATA", "opinosis.jsonl", 3),
    "trees.ptb": ("MASC_DATA", "sample1000.ptb", 150),
    "ewt.conllu": ("MASC_DATA", "en_ewt-ud-dev.conllu", None),
}
WIDE = {"COLUMNS": "300"}  # so that no signature is wrapped
SENTENCE = "However, the bridge, which opened in 1937, was not closed on Monday, officials said."
COMMANDS = {
    "summarize": "summarize duc2006.jsonl --format jsonl --trace",
    "summarize-generic": "summarize duc2003.jsonl opinosis.jsonl --format markdown --report report.html",
    "summarize-masc": "summarize duc2003.jsonl --method masc --format jsonl --trace",
    "summarize-hmm": "summarize duc2003.jsonl --method masc --compressor hmm --format jsonl",
    "summarize-fusion": "summarize duc2003.jsonl --method fusion --format jsonl --trace --report report.html",
    "summarize-lead": "summarize duc2003.jsonl --method lead --format jsonl",
    "summarize-mmr": "summarize duc2006.jsonl --method mmr --format jsonl",
    "summarize-centroid": "summarize duc2003.jsonl --method centroid --format jsonl",
    "compress": "compress written.jsonl --candidates 8 --format jsonl --trace --report report.html",
    "compress-trimmer": "compress written.jsonl --rules trimmer --ratio 0.6 --candidates 4 --format jsonl",
    "compress-hmm": "compress written.jsonl --compressor hmm --ratio 0.6 --format jsonl",
    "compress-trees": "compress trees.ptb --rules prose --candidates 4 --format jsonl",
    "headline": "headline stories.jsonl --format jsonl",
    "headline-hmm": "headline stories.jsonl --compressor hmm --format jsonl",
    "themes": "themes duc2003.jsonl --format jsonl",
    "themes-pairs": "themes pairs.jsonl --pairs --format jsonl",
    "fuse": "fuse groups.jsonl --format jsonl --trace --report report.html",
    "check": "check prose brief guards references fusion paraphrase headline trimmer",
    "stats": "stats brief written.jsonl --report report.html",
    "diff": "diff prose brief written.jsonl --report report.html",
    "explain": f"explain prose --rule relative-clause -s '{SENTENCE}'",
    "grep": "grep '@NP < (@SBAR=clause <, @WHNP)' trees.ptb --format jsonl",
    "grep-deps": "grep --deps '{}=verb >obl {}' ewt.conllu",
    "parse": "parse written.jsonl --format ptb",
    "evaluate": "evaluate duc2003.jsonl lead.jsonl --format jsonl",
}


def run(command: str, folder: Path) -> str:
    program = Path(sys.executable).with_name("masc-dsl")
    done = subprocess.run(
        [program, *shlex.split(command)], cwd=folder, env=os.environ | WIDE, capture_output=True, encoding="utf-8"
    )
    printed = f"{done.stdout}{done.stderr}exit {done.returncode}\n"
    if (report := folder / "report.html").exists():
        printed += report.read_text("utf-8")
        report.unlink()
    return re.sub(r"version:[^\s\"<]+", "", printed)


def record(names: list[str], destination: Path, sample: bool) -> None:
    destination.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, (variable, file, lines) in INPUTS.items():
            content = Path(os.environ[variable], file).read_bytes().splitlines(keepends=True)
            (folder / name).write_bytes(b"".join(content[: lines if sample else None]))
        if "evaluate" in names:
            run("summarize duc2003.jsonl --method lead --format jsonl -o lead.jsonl", folder)
        for name in names:
            (destination / name).write_text(run(COMMANDS[name], folder), "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sample", action="store_true", help="use only the first lines of each corpus")
    parser.add_argument("--list", action="version", version=" ".join(COMMANDS), help="print the names")
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="the commands to record; all, by default")
    options = parser.parse_args()
    record(options.names or list(COMMANDS), options.folder, options.sample)
