"""`evaluate` against NIST's Perl scorer, on the lead baseline's summaries of DUC 2006: agreement, and CPU time.

Needs MASC_CORPORA, MASC_TOOLS, Perl and the rouge-metric package.
"""

import os
import resource
import sys
import time
from pathlib import Path

from masc_engine.corpus.clusters import read_clusters
from masc_engine.evaluation import tokens
from masc_engine.evaluation.rouge import MEASURES
from masc_engine.evaluation.runs import Scorer
from masc_engine.selection.settings import Settings
from masc_engine.summary import Summarizer


def main() -> None:
    if not {"MASC_CORPORA", "MASC_TOOLS"} <= os.environ.keys():
        return print("skipped: MASC_CORPORA and MASC_TOOLS must name the folders of the corpora and of rouge155.py")
    sys.path.append(os.environ["MASC_TOOLS"])
    import rouge155

    clusters = list(read_clusters([Path(os.environ["MASC_CORPORA"], "duc2006.jsonl")]).strict())
    lead = Summarizer(Settings("lead"))
    summaries = {cluster.id: lead.summarize(cluster).text for cluster in clusters}
    rows = [{"id": each.id, "words": each.words, "references": each.references} for each in clusters]
    Scorer().score(clusters[:1], {clusters[0].id: "Start-up is not timed."})
    for measures in (("rouge1", "rouge2", "rougeSU4"), tuple(MEASURES)):
        tokens.word_stems.cache_clear()
        started = time.process_time()
        run = Scorer(measures).score(clusters, summaries)
        for name in measures:
            run.intervals(name)
        ours, started = time.process_time() - started, children_time()
        theirs = rouge155.score(rows, [summaries], full=len(measures) > 3)[0]
        perl = children_time() - started
        for name, (recall, _, _) in zip(measures, theirs.values(), strict=True):
            print(f"{name:9} ours {run.mean(name).recall:.5f}  Perl {recall:.5f}")
        print(f"CPU seconds: ours {ours:.3f}  Perl {perl:.2f}  ({perl / ours:.0f} times as fast)\n")
    return None


def children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    main()
