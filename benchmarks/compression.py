"""The figures of `compress`, and samples of its output for a reader to judge.

  python benchmarks/compression.py scores      token F1, words kept, and CPU time beside that of parsing
  python benchmarks/compression.py risk        the model of risk, cross-validated on the labelled cuts
  python benchmarks/compression.py sample      300 default compressions, 60 of each genre, as JSON Lines
  python benchmarks/compression.py sample --ratio 0.72     100 of Clarke and Lapata's written news

`scores` needs MASC_DATA, MASC_TOOLS and, for Clarke and Lapata's sets, MASC_CORPORA. For `sample`, see genres.py.
"""

import argparse
import json
import os
import random
import re
import sys
import time
from itertools import pairwise
from pathlib import Path

import numpy as np

from genres import GENRES, is_reserved, rows, whole
from masc_engine import Compressing
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.candidates import Risk
from masc_engine.training.labelled_cuts import SOUND, read_labelled_cuts
from masc_engine.training.risk import describe, fit_risk

LABELS = Path(__file__).with_name("data") / "model_labelled_cuts.jsonl"
WRITTEN = ("MASC_CORPORA", "compression_written_dev.jsonl")
RUNS = {
    WRITTEN: [{}, {"rules": "prose"}, {"ratio": 0.72}],
    ("MASC_CORPORA", "compression_broadcast_dev.jsonl"): [{}, {"ratio": 0.72}],
    ("MASC_DATA", "compression_google_dev.jsonl"): [{}, {"ratio": 0.45}, {"rules": "trimmer"}],
}
BATCH = 256  # as in the command
FOLDS = 5
BANDS = (0, 0.03, 0.06, 0.12, 0.25, 0.5, 1)  # of risk


def timed(job, items):
    started = time.process_time()
    results = [result for at in range(0, len(items), BATCH) for result in job(items[at : at + BATCH])]
    return results, time.process_time() - started


def plain(gold):
    return [" ".join(row["sentence"].split()) for row in gold]


def scores(_):
    sys.path.append(os.environ["MASC_TOOLS"])
    from score import score

    parser = Parser(cache=False)
    Compressing.load(parser=parser)(["Loading the models, which is slow, is not timed."])
    for (variable, name), runs in RUNS.items():
        if variable not in os.environ:
            continue
        gold = rows(variable, name)
        _, parsing = timed(parser.parse, plain(gold))
        print(f"{name}: {len(gold)} sentences parsed in {parsing:.2f} s")
        for settings in runs:
            compressions, seconds = timed(Compressing.load(parser=parser, **settings), plain(gold))
            texts = [{"id": row["id"], "text": each.text} for row, each in zip(gold, compressions, strict=True)]
            expected = Risk(*np.mean([each.ranked[0].risk for each in compressions], axis=0).round(3).tolist())
            print(f"  {settings}: {seconds / parsing:.1f} times that, {score('compression', gold, texts)}, {expected}")


def risk(_):
    from sklearn.metrics import roc_auc_score

    examples = describe(read_labelled_cuts([LABELS]), Parser())
    models = [fit_risk([each for each in examples if each.sentence % FOLDS != fold]) for fold in range(FOLDS)]
    risks = np.array([models[each.sentence % FOLDS].risk(each.cut) for each in examples])
    labels, totals = np.array([each.label for each in examples]), risks.sum(axis=1)
    print(f"{len(examples)} cuts; area under the ROC curve for any fault: {roc_auc_score(labels != SOUND, totals):.3f}")
    for fault, chances in zip(Risk._fields, risks.T, strict=True):
        print(f"  {fault}: {(labels == fault).sum()} cuts, {roc_auc_score(labels == fault, chances):.3f}")
    for low, high in pairwise(BANDS):
        band = labels[(low < totals) & (totals <= high)]
        print(f"  risk {low} to {high}: {len(band)} cuts, {(band != SOUND).mean():.1%} faulty")


def product_reviews():
    documents = (document for row in rows("MASC_DATA", "opinosis.jsonl") for document in row["documents"])
    return [re.sub(r" ([.!?,])", r"\1", document["text"]) for document in documents]


def sample(arguments):
    """A sentence that is left as it was counts as a compression, and as a sound one."""
    draw = random.Random(arguments.seed).sample
    lines = (line for path in arguments.unlike for line in path.read_text("utf-8").splitlines())
    read = {json.loads(line)["sentence"] for line in lines}

    def unread(sentences):
        return [each for each in dict.fromkeys(sentences) if each not in read]

    if arguments.ratio:
        drawn = [("written news", sentence) for sentence in draw(unread(plain(rows(*WRITTEN))), 100)]
    else:
        reserved = {name: unread(filter(is_reserved, whole(genre()))) for name, genre in GENRES.items()}
        if len(reserved["reviews"]) < 60:  # EWT has enough for one sample only
            reserved["reviews"] += unread(filter(is_reserved, whole(product_reviews())))
        drawn = [(name, sentence) for name, sentences in reserved.items() for sentence in draw(sentences, 60)]
    compressions = Compressing.load(ratio=arguments.ratio)([sentence for _, sentence in drawn])
    for (genre, sentence), compression in zip(drawn, compressions, strict=True):
        row = {"genre": genre, "sentence": sentence, "text": compression.text, "changed": compression.text != sentence}
        print(json.dumps(row, ensure_ascii=False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    tasks = {task.__name__: task for task in (scores, risk, sample)}
    parser.add_argument("task", nargs="?", choices=tasks, default="scores")
    parser.add_argument("--ratio", type=float)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--unlike", type=Path, nargs="*", default=[], help="earlier samples, to share no sentence with")
    arguments = parser.parse_args()
    tasks[arguments.task](arguments)


if __name__ == "__main__":
    main()
