"""Does `previous` keep a summary off what the reader knows?  `python benchmarks/updates.py [METHOD ...] [--topics N]`

Each DUC 2006 topic is split by date into three parts. The second and third are summarized in 100 words, with and
without the parts before them. Overlap is the share of a summary's bigrams, those of two stop words aside, that occur
in the earlier parts. ROUGE-2 is against the whole topic's references, which reward old news too. Needs MASC_CORPORA.
"""

import argparse
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from masc_engine.corpus.clusters import read_clusters
from masc_engine.corpus.documents import Cluster
from masc_engine.evaluation.rouge import References
from masc_engine.evaluation.significance import paired_p
from masc_engine.selection.settings import Settings
from masc_engine.summary import METHODS, Summarizer
from masc_engine.text.terms import content, stems

WORDS = 100


def updates(topic: Cluster) -> Iterator[Cluster]:
    documents = tuple(sorted(topic.documents, key=lambda document: (document.date, document.id)))
    for start, end in pairwise(round(len(documents) * share) for share in (0.4, 0.72, 1)):
        yield replace(topic, documents=documents[start:end], already_read=documents[:start], words=WORDS)


def bigrams(texts: Iterable[str]) -> list[tuple[str, str]]:
    return [pair for text in texts for pair in pairwise(stems(text)) if content(pair)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("methods", nargs="*", default=list(METHODS))
    parser.add_argument("--topics", type=int, default=50)
    arguments = parser.parse_args()
    if "MASC_CORPORA" not in os.environ:
        return print("skipped: MASC_CORPORA must name the folder of duc2006.jsonl")
    topics = list(read_clusters([Path(os.environ["MASC_CORPORA"], "duc2006.jsonl")]).strict())[: arguments.topics]
    parts = [part for topic in topics for part in updates(topic)]
    known = [set(bigrams(document.text for document in part.already_read)) for part in parts]
    references = [References(part.references, None) for part in parts]
    print("method    overlap without, with previous   p        ROUGE-2 without, with")
    for method in arguments.methods:
        summarizer = Summarizer(Settings(method))
        overlaps, recalls = [], []
        for given in ([replace(part, already_read=()) for part in parts], parts):
            texts = [summarizer.summarize(part).text for part in given]
            said = (bigrams(text.splitlines()) for text in texts)
            overlaps.append([fmean(pair in old for pair in new) for new, old in zip(said, known, strict=True)])
            recalls.append(fmean(map(References.recall, references, texts)))
        without, with_previous = map(fmean, overlaps)
        print(
            f"{method:9} {without:<16.3f} {with_previous:<15.3f} {paired_p(*overlaps):<8.4f}",
            f"{recalls[0]:<16.4f} {recalls[1]:.4f}",
        )
    return None


if __name__ == "__main__":
    main()
