"""The compressors' scores by the independent scorer, and what trimming costs beside parsing, in CPU seconds.

MASC_DATA=... MASC_TOOLS=... [MASC_CORPORA=...] python benchmarks/compression.py
"""

import json
import os
import sys
import time
from pathlib import Path

from masc_engine import Compressing
from masc_engine.parsing.parser import Parser

GOOGLE = ("MASC_DATA", "compression_google_dev.jsonl")
RUNS = {
    GOOGLE: [{}, {"candidates": 32}, {"rules": "prose", "candidates": 32}, {"rules": "trimmer"}],
    ("MASC_CORPORA", "compression_written_dev.jsonl"): [{"ratio": 0.72}],
    ("MASC_CORPORA", "compression_broadcast_dev.jsonl"): [{"ratio": 0.72}],
}
BATCH = 256  # as in the command


def timed(job, items):
    started = time.process_time()
    results = [result for at in range(0, len(items), BATCH) for result in job(items[at : at + BATCH])]
    return results, time.process_time() - started


def main() -> None:
    sys.path.append(os.environ["MASC_TOOLS"])
    from score import score

    parser = Parser(cache=False)
    parser.parse(["Loading the model is not timed."])
    for (variable, name), runs in RUNS.items():
        if variable not in os.environ:
            continue
        gold = [json.loads(line) for line in Path(os.environ[variable], name).read_text("utf-8").splitlines()]
        trees, parsing = timed(parser.parse, [" ".join(row["sentence"].split()) for row in gold])
        print(f"{name}: {len(gold)} sentences parsed in {parsing:.2f} s")
        for settings in runs:
            compressions, seconds = timed(Compressing.load(**settings), trees)
            pairs = zip(gold, compressions, strict=True)
            rows = [{"id": row["id"], "text": each.text, "candidates": each.candidates} for row, each in pairs]
            print(f"  {settings}: {seconds / parsing:.2f} of that time, {score('compression', gold, rows)}")


if __name__ == "__main__":
    main()
