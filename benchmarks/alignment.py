"""Alignment and themes.  `python benchmarks/alignment.py [PART ...]`

  pairs    F1 on the pyramids' development pairs, of a classifier fitted on their training pairs, and of TF-IDF
  phrases  the shared subjects, verbs and other constituents of `alignment_labels.tsv` that are aligned
  misses   those of its tuning part that are not
  speed    processor time to analyse and align the development groups of PyrFus, and to find a cluster's themes
  sample   pairs from the development groups that have no labels yet, with nothing of the system's, to be labelled
  links    100 links that rest on context, from those pairs, to be labelled right or wrong

Needs MASC_CORPORA, and MASC_TOOLS for the independent scorer.
"""

import argparse
import os
import random
import runpy
import time
from collections import Counter
from itertools import permutations
from pathlib import Path

from masc_engine import Fusing, Sentence, read_clusters
from masc_engine.corpus.rows import read_groups, read_pairs
from masc_engine.fusion.alignment import Aligner
from masc_engine.fusion.analysis import FusionRules
from masc_engine.fusion.classifier import Classifier, PairJudge
from masc_engine.fusion.comparison import compare
from masc_engine.fusion.links import Alignment
from masc_engine.fusion.themes import ThemeFinder
from masc_engine.parsing.parser import Parser
from masc_engine.training.similarity import fit_classifier

LABELS = Path(__file__).with_name("alignment_labels.tsv")
KINDS = "subjects", "verbs", "other constituents"


def read(reader, name):
    return list(reader([Path(os.environ["MASC_CORPORA"], f"{name}.jsonl")]).strict())


def analysed(groups, rules):
    sentences = [Sentence.alone(text) for group in groups for text in group]
    trees = Parser().parse([each.text for each in sentences], entities=rules.needs_entities)
    remaining = iter(rules.analyse(sentences, trees, Parser()))
    return [[next(remaining) for _ in group] for group in groups]


def aligned(left, right, rules):
    """Before any clash is looked for: two reports of one event align, even where they give different dates."""
    found = Alignment()
    for phrase in Aligner(left, right, rules).phrases:
        found.add(phrase.aligned)
    return found


def agreed(left, right, rules):
    return compare(left, right, rules).shared


def labels():
    return [line.split("\t") for line in LABELS.read_text("utf-8").splitlines() if not line.startswith("#")]


def word_at(sentence, offset):
    return next(at for at, word in enumerate(sentence.words) if word.end > int(offset))


def outcomes(align=aligned):
    """For each label: its part and kind, whether its two words are linked, and the two words in their sentences."""
    rules, rows = FusionRules.load(), labels()
    groups = {row.id: row.sentences for name in ("train", "dev") for row in read(read_groups, f"fusion_pyrfus_{name}")}
    for (part, _, *columns), pair in zip(rows, analysed([groups[row[1]][:2] for row in rows], rules), strict=True):
        left, right = pair
        links = align(left, right, rules).links
        for kind, column in zip(KINDS, columns, strict=True):
            for offset, partners in (label.split("=") for label in column.split() if label != "-"):
                word, others = word_at(left, offset), [word_at(right, each) for each in partners.split("/")]
                yield part, kind, word in links and links[word][0] in others, (left, word), (right, others[0])


def marked(sentence, word):
    return " ".join(f"[{each.text}]" if at == word else each.text for at, each in enumerate(sentence.words))


def unlabelled():
    done = {row[1] for row in labels()}
    rows = {row.sentences[:2]: row for row in read(read_groups, "fusion_pyrfus_dev")}
    return [rows[pair] for pair in random.Random(0).sample(sorted(rows), len(rows)) if rows[pair].id not in done]


def pairs():
    scorer = runpy.run_path(str(Path(os.environ["MASC_TOOLS"], "score.py")))["score"]
    classifier = fit_classifier(read(read_pairs, "similarity_pyramid_train"), Parser())
    rows = read(read_pairs, "similarity_pyramid_dev")
    for name, baseline in ("classifier", False), ("TF-IDF", True):
        judged = PairJudge(classifier, Parser(), baseline)(rows)
        predicted = [{"id": row.id, "similar": similar} for row, (_, similar) in zip(rows, judged, strict=True)]
        print(f"{name:12}", scorer("similarity", [row.fields for row in rows], predicted))


def phrases():
    counts, unclashing = (Counter(outcome[:3] for outcome in outcomes(align)) for align in (aligned, agreed))
    for part, kind in dict.fromkeys(key[:2] for key in counts):
        found, labelled = counts[part, kind, True], counts[part, kind, True] + counts[part, kind, False]
        left = unclashing[part, kind, True] / labelled
        print(f"{part:8}{kind:20}{found / labelled:4.0%}  {found} of {labelled}; {left:.0%} without those that clash")


def misses():
    for part, kind, found, left, right in outcomes():
        if part == "tuning" and not found:
            print(f"{kind}: {marked(*left)}\n   {marked(*right)}")


def speed():
    rules, groups = FusionRules.load(), [row.sentences for row in read(read_groups, "fusion_pyrfus_dev")]
    finder, clusters = (
        ThemeFinder(Classifier.read(), Fusing.load(parser=Parser(cache=False))),
        read(read_clusters, "duc2006"),
    )
    finder(clusters[-1:])  # loads the models
    Parser().parse([Sentence.alone(text).text for group in groups for text in group], entities=rules.needs_entities)
    start = time.process_time()
    compared = [compare(*pair, rules) for group in analysed(groups, rules) for pair in permutations(group, 2)]
    print(f"{1000 * (time.process_time() - start) / len(compared):.1f} ms a pair, besides parsing")
    start = time.process_time()
    finder(clusters[:6:3])
    print(f"{(time.process_time() - start) / 2:.1f} s for the themes of 25 stories, with parsing")


def sample():
    for row in unlabelled():
        print(row.id, *row.sentences[:2], sep="\n   ")


def links():
    rules, found = FusionRules.load(), []
    for left, right in analysed([row.sentences[:2] for row in unlabelled()], rules):
        shared = compare(left, right, rules).shared
        found += [(marked(left, word), marked(right, shared.links[word][0])) for word in shared.inferred]
    for number, (left, right) in enumerate(random.Random(0).sample(found, min(100, len(found))), 1):
        print(f"{number}. {left}\n   {right}")


PARTS = {part.__name__: part for part in (pairs, phrases, misses, speed, sample, links)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["pairs", "phrases"])
    parts = parser.parse_args().parts
    if not {"MASC_CORPORA", "MASC_TOOLS"} <= os.environ.keys():
        print("skipped: MASC_CORPORA and MASC_TOOLS must name their folders")
        return
    for part in parts:
        PARTS[part]()


if __name__ == "__main__":
    main()
