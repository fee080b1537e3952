"""`stats` and `diff` on cached sentences, against parsing them once. Times are the CPU seconds of whole commands.

MASC_DATA=... python benchmarks/workbench.py [SENTENCES]
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

EDITS = {
    "new-rule.trim": "use prose\ntrim age\n  deps {} >amod {lemma:/old|new/}=age\n  delete age\n",
    "new-guard.trim": "use trimmer\nguard places\n  deps {}=head >prep {lemma:in}=place\n  protect place with head\n",
}
COMMANDS = [
    "stats prose",
    "stats brief",
    "stats trimmer",
    "diff prose new-rule.trim",
    "diff trimmer new-guard.trim",
    "diff prose brief",
    "diff brief trimmer",
]


def sentences(data: Path) -> list[str]:
    """Google's 9,000 news sentences, and then web text."""
    rows = (line for part in ("train", "dev") for line in (data / f"compression_google_{part}.jsonl").open())
    web = (data / "en_ewt-ud-dev.conllu").read_text("utf-8").splitlines()
    texts = [json.loads(row)["sentence"] for row in rows]
    return list(dict.fromkeys(texts + [line.removeprefix("# text = ") for line in web if line.startswith("# text = ")]))


def seconds(command: str, folder: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    arguments = ["masc-dsl", *command.split(), "corpus.jsonl", "--jobs", "1", "-o", os.devnull]
    subprocess.run(arguments, cwd=folder, env=os.environ | {"MASC_CACHE": folder}, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(count: int = 10_000) -> None:
    corpus = sentences(Path(os.environ["MASC_DATA"]))[:count]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "corpus.jsonl").write_text("".join(json.dumps({"sentence": each}) + "\n" for each in corpus))
        for name, rules in EDITS.items():
            Path(folder, name).write_text(rules)
        parsing = seconds("parse --format ptb", folder)
        print(f"{f'parse {len(corpus):,} sentences':30}{parsing:6.1f} s", flush=True)
        for command in COMMANDS:
            taken = seconds(command, folder)
            print(f"{command:30}{taken:6.1f} s  {taken / parsing:.2f} of parsing", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
