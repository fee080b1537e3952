"""Accuracy and speed of parsing, and the speed of rewriting.

    parsing.py accuracy [PARSER [SENTENCES]]   bracket F1 with gold tokens, on all trees or a seeded sample
    parsing.py corrections                     bracket F1 without and with the shipped `correct` rules, and their cost
    parsing.py speed                           start-up, spaCy, the projection and the cache
    parsing.py rewrite                         `rewrite` with one rule, against `grep` with its pattern

Needs MASC_DATA and MASC_TOOLS, and for the WSJ sample NLTK_DATA. Only WSJ 0001-0100 is read; the rest is held out.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from uuid import uuid4

from masc_dsl import Tree, load_rules, read_treebank
from masc_engine.parsing.corrections import Corrections
from masc_engine.parsing.parser import Parser
from masc_engine.parsing.projection import project
from masc_engine.parsing.spacy_backend import SpacyBackend

ANC_SEED = 15  # shuffles anc.ptb into the half on which the corrections were developed, and the held-out half
REWRITES = [
    ("anc.ptb", "NN=x", "relabel x NOUN"),
    ("anc.ptb", "@ADVP=x", "delete x"),
    ("anc.ptb", "@NP < (JJ=x $+ JJ=y)", "createSubtree ADJP x y"),
    ("en_ewt-ud-dev.conllu", "{}=v >iobj {}=x", "attach x to v as obl"),
    ("en_ewt-ud-dev.conllu", "{}=v >nsubj {}=x", "attach x to v as subj"),
    ("en_ewt-ud-dev.conllu", "{} >advmod {}=x", "delete word x"),
]


def parse(*arguments, cache):
    return run("parse", *arguments, "--format", "ptb", cache=cache)


def run(*arguments, cache):
    """The command's output, and the seconds of processor time that it took."""
    command = [Path(sys.executable).with_name("masc-dsl"), *map(str, arguments)]
    before = sum(os.times()[2:4])
    done = subprocess.run(command, env=os.environ | {"MASC_CACHE": str(cache)}, check=True, stdout=subprocess.PIPE)
    return done.stdout, sum(os.times()[2:4]) - before


def treebanks(data):
    if "NLTK_DATA" in os.environ:
        folder = Path(os.environ["NLTK_DATA"], "corpora/treebank/combined")
        yield "WSJ 0001-0100", [tree for at in range(1, 101) for tree in read_treebank(folder / f"wsj_{at:04}.mrg")]
    yield "anc.ptb", list(read_treebank(data / "anc.ptb"))


def tokens(tree):
    """All but the traces, as the scorer counts them."""
    return " ".join(tree.labels[leaf] for leaf in tree.leaves() if tree.labels[tree.parents[leaf]] != "-NONE-")


def accuracy(data, scratch, parser="sm", sentences=None):
    for name, trees in treebanks(data):
        trees = random.Random(0).sample(trees, int(sentences)) if sentences else trees
        trees = list(filter(tokens, trees))
        text = scratch / "tokens.txt"
        text.write_text("".join(tokens(tree) + "\n" for tree in trees), "utf-8")
        predicted, _ = parse(text, "--pretokenized", "--parser", parser, cache=scratch)
        print(name, scores(trees, predicted.decode(), scratch), sep="\n", flush=True)


def scores(trees, predicted, scratch):
    """The scorer's table."""
    files = scratch / "gold.ptb", scratch / "predicted.ptb"
    for file, text in zip(files, ("".join(tree.penn() + "\n" for tree in trees), predicted), strict=True):
        file.write_text(text, "utf-8")
    return subprocess.check_output([sys.executable, Path(os.environ["MASC_TOOLS"], "brackets.py"), *files], text=True)


def corrections(data, scratch):
    sets = {name: list(filter(tokens, trees)) for name, trees in treebanks(data)}
    random.Random(ANC_SEED).shuffle(anc := sets.pop("anc.ptb"))
    sets |= {"anc.ptb, development half": anc[: len(anc) // 2], "anc.ptb, held-out half": anc[len(anc) // 2 :]}
    none = Corrections(without=frozenset(rule.name for rule in load_rules("corrections").of_kind("correct")))
    Parser(cache=False).parse(["The model and the rules are loaded."])
    for name, trees in sets.items():
        texts = list(map(tokens, trees))
        plain, parsing = seconds(partial(Parser(cache=False, corrections=none).parse, texts, pretokenized=True))
        bare = [Tree(tree.text, tree.words, scheme="spacy") for tree in plain]
        _, projecting = seconds(partial(in_batches, none, bare))
        corrected, correcting = seconds(partial(in_batches, Corrections(), bare))
        before, after = (
            scores(trees, "".join(tree.penn() + "\n" for tree in each), scratch).splitlines()[2].split()[-1]
            for each in (plain, corrected)
        )
        print(f"{name}: F1 {before} to {after}, for {(correcting - projecting) / parsing:.1%} more time", flush=True)


def in_batches(corrections, trees, size=256):
    return [tree for at in range(0, len(trees), size) for tree in corrections.apply_shipped(trees[at : at + size])]


def rewrite(data, scratch):
    for name, pattern, operation in REWRITES:
        treebank, rules, on_deps = scratch / name, scratch / "rule.trim", name.endswith(".conllu")
        treebank.write_bytes((data / name).read_bytes() * 6)
        rules.write_text(f"labels ud\nrewrite it\n  {'deps' if on_deps else 'match'} {pattern}\n  {operation}\n")
        _, ours = run("rewrite", rules, treebank, cache=scratch)
        search = ["grep", *["--deps"] * on_deps, pattern, treebank]
        listing, counting = (run(*search, *flags, cache=scratch / uuid4().hex)[1] for flags in ([], ["--count"]))
        print(f"{operation}: {ours:.1f} s; {ours / listing:.1f} times grep, {ours / counting:.1f} times --count")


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
    benchmarks = {each.__name__: each for each in (accuracy, corrections, speed, rewrite)}
    if len(sys.argv) < 2 or sys.argv[1] not in benchmarks:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        benchmarks[sys.argv[1]](Path(os.environ["MASC_DATA"]), Path(folder), *sys.argv[2:])
