"""Accuracy and speed of the sentence splitter, on gold sentences that are joined up again.

Needs MASC_DATA. With --errors, prints the places where it differs from the gold.
"""

import json
import os
import sys
import time
from itertools import accumulate
from pathlib import Path

from masc_engine.corpus.boundaries import sentence_ranges
from masc_engine.corpus.documents import Document
from masc_engine.corpus.paragraphs import ends_in_stop
from masc_engine.corpus.sentences import split_sentences

SENTENCES_A_PARAGRAPH = 5


def news(data):
    with (data / "compression_google_dev.jsonl").open(encoding="utf-8") as rows:
        return [json.loads(row)["sentence"].strip() for row in rows]


def web(data):
    lines = (data / "en_ewt-ud-dev.conllu").read_text(encoding="utf-8").splitlines()
    return [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]


def score(name, sentences):
    # A sentence without a stop gives no sign of its end once its line break is gone.
    sentences = [sentence for sentence in sentences if ends_in_stop(sentence)]
    right = wrong = missed = 0
    paragraphs = []
    for at in range(0, len(sentences), SENTENCES_A_PARAGRAPH):
        group = sentences[at : at + SENTENCES_A_PARAGRAPH]
        paragraphs.append(text := " ".join(group))
        gold = set(accumulate(len(sentence) + 1 for sentence in group[:-1]))
        found = {start for start, _ in sentence_ranges(text, 0, len(text))} - {0}
        right, wrong, missed = right + len(gold & found), wrong + len(found - gold), missed + len(gold - found)
        for place in sorted(gold ^ found) if "--errors" in sys.argv else ():
            print("missed" if place in gold else "wrong ", f"{text[:place][-40:]}| {text[place:][:30]}")
    began = time.process_time()
    split_sentences(Document(name, "\n\n".join(paragraphs)))
    speed = len(sentences) / (time.process_time() - began)
    print(
        f"{name}: {right + missed} boundaries, precision {right / (right + wrong):.1%},"
        f" recall {right / (right + missed):.1%}, {speed:,.0f} sentences/s"
    )


if __name__ == "__main__":
    if "MASC_DATA" not in os.environ:
        sys.exit("Skipped: MASC_DATA does not name the folder of corpora.")
    split_sentences(Document("", "The word lists are loaded once."))
    for read in (news, web):
        score(read.__name__, read(Path(os.environ["MASC_DATA"])))
