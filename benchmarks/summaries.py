"""The default summarizer's ROUGE, cross-validated.  `python benchmarks/summaries.py [VARIANT ...] [--folds N]`

The concept model is fitted on DUC 2006, DUC 2003 and Opinosis together, less one fold of each, and summarizes that
fold. Each variant takes one thing away, and is tested against the default, cluster by cluster:

  untrimmed  no trimming rules
  unedited   nothing that serves only the reader: no check of references or repeats, no cost for a cut or a scrap
  unlearned  a pair of terms weighs as many documents as hold it, and no model is used

Needs MASC_CORPORA and MASC_DATA. With MASC_TOOLS, Perl and rouge-metric, NIST's scorer gives its figures too.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from masc_engine.corpus.clusters import read_clusters
from masc_engine.corpus.documents import Cluster
from masc_engine.evaluation.runs import Scorer
from masc_engine.parsing.parser import Parser
from masc_engine.selection.coverage.selector import SHIPPED
from masc_engine.selection.parameters import Parameters, ScoreParameters
from masc_engine.selection.settings import Settings
from masc_engine.selection.weights import read_weights
from masc_engine.summary import Summarizer, Summary
from masc_engine.text.arrays import firsts, total
from masc_engine.training.coverage import concept_examples, fit_concepts

SETS = {"duc2006": "MASC_CORPORA", "duc2003": "MASC_CORPORA", "opinosis": "MASC_DATA"}


def folds_of(clusters: Sequence[Cluster], folds: int) -> dict[str, int]:
    """Clusters that share a story share a fold."""
    of_document: dict[str, int] = {}
    of_cluster = {}
    for number, cluster in enumerate(clusters):
        shared = (of_document[each.id] for each in cluster.documents if each.id in of_document)
        of_cluster[cluster.id] = fold = next(shared, number % folds)
        of_document |= dict.fromkeys((each.id for each in cluster.documents), fold)
    return of_cluster


class DocumentCounts:
    """In place of the concept model: a pair is worth the share of the documents that have it."""

    def weigh(self, evidence):
        index = evidence.index
        counts = total(index.pair[firsts(index.pair, index.document[index.pair_at])], None, index.pairs)
        counts *= index.is_content[index.left] | index.is_content[index.right]
        return np.pad(counts[:, None] / (len(index.topic.documents) + 1), ((0, 0), (0, 2)))

    def reweigh(self, evidence, weights, trees):
        return weights


def varied(weights: Path, variant: str) -> Summarizer:
    scores = ScoreParameters(same_fact=1, scrap=0, opening=0) if variant == "unedited" else ScoreParameters()
    summarizer = Summarizer(Settings(weights=weights, parameters=Parameters(scores=scores)))
    method = summarizer.method
    if variant == "untrimmed":
        method.rules = replace(method.rules, rules=method.rules.of_kind("guard", "repair"))
    elif variant == "unedited":
        method.anaphora_rules, method.selector.features = replace(method.anaphora_rules, rules=()), []
    elif variant == "unlearned":
        method.selector.model = DocumentCounts()
    return summarizer


def cross_validated(clusters: Sequence[Cluster], folds: int, variants: Sequence[str]) -> dict[str, dict[str, Summary]]:
    fold_of = folds_of(clusters, folds)
    examples = {cluster.id: concept_examples(cluster, Parser()) for cluster in clusters}
    summaries: dict[str, dict[str, Summary]] = {variant: {} for variant in variants}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "weights.json")
        for fold in range(folds):
            model = fit_concepts([each for name, own in examples.items() if fold_of[name] != fold for each in own])
            path.write_text(model.to_json(read_weights(SHIPPED, "coverage")), "utf-8")
            for variant in variants:
                summarizer = varied(path, variant)
                held_out = (cluster for cluster in clusters if fold_of[cluster.id] == fold)
                summaries[variant] |= {cluster.id: summarizer.summarize(cluster) for cluster in held_out}
    return summaries


def report(name: str, clusters: Sequence[Cluster], summaries: dict[str, dict[str, Summary]]) -> None:
    measures = ("rouge1", "rouge2", "rougeSU4")
    texts = {variant: {each.id: own[each.id].text for each in clusters} for variant, own in summaries.items()}
    runs = {variant: Scorer(measures).score(clusters, own) for variant, own in texts.items()}
    print(f"\n{name:10} ROUGE-1  ROUGE-2  SU4      p of ROUGE-2  sentences edited  words used")
    for variant, run in runs.items():
        own = [summaries[variant][each.id] for each in clusters]
        edited = np.mean([bool(choice.rules) for summary in own for choice in summary.sentences])
        used = [len(summary.text.split()) / summary.words for summary in own]
        recalls = "".join(f"{100 * run.mean(measure).recall:<9.2f}" for measure in measures)
        p = run.p_values(runs["default"], "rouge2").recall
        print(f"{variant:10} {recalls}{p:<14.4f}{edited:<18.0%}{min(used):.0%} to {max(used):.0%}")
    if "MASC_TOOLS" in os.environ:
        sys.path.append(os.environ["MASC_TOOLS"])
        import rouge155

        rows = [{"id": each.id, "words": each.words, "references": each.references} for each in clusters]
        for measure, (recall, low, high) in rouge155.score(rows, [texts["default"]])[0].items():
            print(f"NIST's {measure:10}{100 * recall:.2f} [{100 * low:.2f}, {100 * high:.2f}]")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("variants", nargs="*", default=["untrimmed", "unedited", "unlearned"])
    parser.add_argument("--folds", type=int, default=5)
    arguments = parser.parse_args()
    if not set(SETS.values()) <= os.environ.keys():
        return print("skipped: MASC_CORPORA and MASC_DATA must name the folders of the corpora")
    sets = {name: list(read_clusters([Path(os.environ[SETS[name]], f"{name}.jsonl")]).strict()) for name in SETS}
    variants = list(dict.fromkeys(["default", *arguments.variants]))
    summaries = cross_validated([each for own in sets.values() for each in own], arguments.folds, variants)
    for name, clusters in sets.items():
        report(name, clusters, summaries)
    return None


if __name__ == "__main__":
    main()
