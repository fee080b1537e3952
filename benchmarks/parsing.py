"""Accuracy and speed of parsing, through the command line.

    parsing.py accuracy [PARSER [SENTENCES]]   bracket F1 with gold tokens, on all trees or a seeded sample
    parsing.py speed                           start-up, spaCy, the projection and the cache

Needs MASC_DATA and MASC_TOOLS, and for the WSJ sample NLTK_DATA. Only WSJ 0001-0100 is read; the rest is held out.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from masc_dsl import read_treebank
from masc_engine.parsing.parser import Parser
from masc_engine.parsing.projection import project
from masc_engine.parsing.spacy_backend import SpacyBackend


def parse(*arguments, cache):
    """The command's output, and the seconds of processor time that it took."""
    command = [Path(sys.executable).with_name("masc-dsl"), "parse", *map(str, arguments), "--format", "ptb"]
    before = sum(os.times()[2:4])
    done = subprocess.run(command, env=os.environ | {"MASC_CACHE": str(cache)}, check=True, stdout=subprocess.PIPE)
    return done.stdout, sum(os.times()[2:4]) - before


def treebanks(data):
    if "NLTK_DATA" in os.environ:
        folder = Path(os.environ["NLTK_DATA"], "corpora/treebank/combined")
        yield "WSJ 0001-0100", [tree for at in range(1, 101) for tree in read_treebank(folder / f"wsj_{at:04}.mrg")]
    yield "anc.ptb", list(read_treebank(data / "anc.ptb"))


def tokens(tree):
    return " ".join(tree.labels[leaf] for leaf, word in zip(tree.leaves(), tree.words, strict=True) if word.text)


def accuracy(data, scratch, parser="sm", sentences=None):
    for name, trees in treebanks(data):
        trees = random.Random(0).sample(trees, int(sentences)) if sentences else trees
        trees = list(filter(tokens, trees))
        gold, text, predicted = (scratch / file for file in ("gold.ptb", "tokens.txt", "predicted.ptb"))
        gold.write_text("".join(tree.penn() + "\n" for tree in trees), "utf-8")
        text.write_text("".join(tokens(tree) + "\n" for tree in trees), "utf-8")
        predicted.write_bytes(parse(text, "--pretokenized", "--parser", parser, cache=scratch)[0])
        print(name, flush=True)
        subprocess.run([sys.executable, Path(os.environ["MASC_TOOLS"], "brackets.py"), gold, predicted], check=True)


def seconds(work):
    began = time.process_time()
    return work(), time.process_time() - began


def speed(data, scratch):
    corpus = data / "compression_google_train.jsonl"
    (_, cold), (_, warm) = (parse("-s", "The dam held.", cache=scratch) for _ in range(2))
    print(f"one sentence: {cold:.2f} s, and {warm:.2f} s from the cache")
    (first, slow), (second, fast) = (parse(corpus, cache=scratch) for _ in range(2))
    assert first == second
    print(f"{corpus.name}: {slow:.2f} s, then {fast:.2f} s; start-up aside, {(slow - cold) / (fast - warm):.1f} times")

    import spacy

    texts = [json.loads(row)["sentence"] for row in corpus.read_text("utf-8").splitlines()[:2000]]
    parser, nlp = Parser(cache=False), spacy.load(SpacyBackend.published("sm").folder, exclude=["ner"])
    parser.parse(["The model is loaded."])
    trees, ours = seconds(lambda: parser.parse(texts))
    _, theirs = seconds(lambda: list(nlp.pipe(texts)))
    _, projecting = seconds(lambda: [project(tree.words) for tree in trees])
    words = sum(len(tree.words) for tree in trees)
    print(f"both trees: {words / ours:,.0f} words/s; spaCy as it comes, without entities: {words / theirs:,.0f}")
    print(f"the projection: {projecting / (ours - projecting):.0%} of the rest of the parse")


if __name__ == "__main__":
    if not os.environ.keys() >= {"MASC_DATA", "MASC_TOOLS"}:
        sys.exit("Skipped: MASC_DATA and MASC_TOOLS do not name the folders of corpora and scorers.")
    if sys.argv[1:2] not in (["accuracy"], ["speed"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        {"accuracy": accuracy, "speed": speed}[sys.argv[1]](Path(os.environ["MASC_DATA"]), Path(folder), *sys.argv[2:])
