"""Quality and speed of headlines and of HMM Hedge, by the independent scorer.

    headlines.py rouge    DUC 2003, with the salience of words fitted on the other folds of its topics
    headlines.py sample   100 of its last 150 stories, which the rules were not developed on, to be labelled
    headlines.py hedge    HMM Hedge on the Google development set
    headlines.py speed    both, through the command line with an empty cache

Needs MASC_DATA, MASC_TOOLS and MASC_CORPORA.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

from masc_engine import Compressing, Document, Headlining, split_sentences
from masc_engine.training.headlines import fit_salience

FOLDS = 3
VARIANTS = {
    "trimmer": {},
    "trimmer, topics": {"topics": True},
    "hmm": {"compressor": "hmm"},
    "hmm, topics": {"compressor": "hmm", "topics": True},
}
UNREAD, SAMPLED, OPENING, SEED = 150, 100, 6, 16


def rows_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def score(task, gold, predicted):
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps(row) + "\n" for row in predicted)
        file.flush()
        command = [sys.executable, Path(os.environ["MASC_TOOLS"], "score.py"), task, gold, file.name]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def rouge(stories, _):
    examples = [(Document(row["id"], row["text"]), row["references"]) for row in rows_of(stories)]
    topics = sorted({document.id.partition("/")[0] for document, _ in examples})
    written = {name: {} for name in VARIANTS}
    for fold in range(FOLDS):
        tested = [document for document, _ in examples if document.id.partition("/")[0] in topics[fold::FOLDS]]
        salience = fit_salience([example for example in examples if example[0] not in tested])
        for name, options in VARIANTS.items():
            headlines = replace(Headlining.load(**options), salience=salience)(tested)
            written[name] |= {document.id: headline for document, headline in zip(tested, headlines, strict=True)}
    leads = [{"id": document.id, "text": split_sentences(document)[0].text} for document, _ in examples]
    print("the first 75 bytes", score("headline", stories, leads))
    for name, headlines in written.items():
        print(name, score("headline", stories, [{"id": key, "text": each.text} for key, each in headlines.items()]))
        print("   ", dict(Counter(map(form, headlines.values()))))


def form(headline):
    if not headline.notice:
        return "a clause and topics" if ";" in headline.candidate.pieces else "a clause"
    return "a label" if headline.candidate and "label" in headline.candidate.rules else "topics"


def sample(stories, _):
    """JSON Lines, each with a headline and the sentences that it could have come from."""
    rows = random.Random(SEED).sample(rows_of(stories)[-UNREAD:], SAMPLED)
    documents = [Document(row["id"], row["text"]) for row in rows]
    for document, written in zip(documents, Headlining.load()(documents), strict=True):
        opening = " ".join(sentence.text for sentence in split_sentences(document)[:OPENING])
        print(json.dumps({"id": document.id, "headline": written.text, "opening": opening}))


def hedge(_, sentences):
    rows = rows_of(sentences)
    for count in (1, 32):
        made = Compressing.load(compressor="hmm", candidates=count)([row["sentence"] for row in rows])
        predicted = [
            {"id": row["id"], "text": each.text, "candidates": each.candidates}
            for row, each in zip(rows, made, strict=True)
        ]
        print(f"{count} candidates", score("compression", sentences, predicted))


def speed(stories, sentences):
    for command, file in (("headline", stories), ("compress", sentences)):
        for compressor in ("trimmer", "hmm"):
            arguments = [command, file, "--compressor", compressor, "--no-cache"]
            before = sum(os.times()[2:4])
            subprocess.run([Path(sys.executable).with_name("masc-dsl"), *arguments], check=True, capture_output=True)
            seconds = sum(os.times()[2:4]) - before
            print(f"{command} by {compressor}: {len(rows_of(file))} in {seconds:.1f} s of processor time")


if __name__ == "__main__":
    if not os.environ.keys() >= {"MASC_DATA", "MASC_TOOLS", "MASC_CORPORA"}:
        sys.exit("Skipped: MASC_DATA, MASC_TOOLS and MASC_CORPORA do not name the folders of corpora and scorers.")
    if sys.argv[1:] not in (["rouge"], ["sample"], ["hedge"], ["speed"]):
        sys.exit(__doc__)
    {"rouge": rouge, "sample": sample, "hedge": hedge, "speed": speed}[sys.argv[1]](
        Path(os.environ["MASC_CORPORA"], "headline_duc2003.jsonl"),
        Path(os.environ["MASC_DATA"], "compression_google_dev.jsonl"),
    )
