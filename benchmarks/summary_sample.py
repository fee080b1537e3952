"""Summaries to be read blind.  `python benchmarks/summary_sample.py FOLDER [--rival FILE] [--last N] [--seed N]`

For each of the last clusters of DUC 2006, `blind.md` has ours, a person's and a rival's in random order, to be rated
for coherence and usefulness. The rival's come from `summarize --format jsonl`. `key.json` says which is which, and
`sources.md` has each of our sentences beside its source and its date. Needs MASC_CORPORA.
"""

import argparse
import json
import os
import random
from collections.abc import Iterator
from pathlib import Path

from masc_engine.corpus.clusters import read_clusters
from masc_engine.selection.settings import Settings
from masc_engine.summary import Summarizer, Summary


def beside_sources(summary: Summary) -> Iterator[str]:
    dates = [document.date for document in summary.cluster.documents if document.date]
    yield f"## {summary.cluster.id}: reports from {min(dates)} to {max(dates)}\n"
    for each in summary.sentences:
        source = each.candidate.sentence
        yield f"- {each.text}\n  - {source.document.id}, {source.document.date:%A %Y-%m-%d}: {source.text}"
    yield ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rival", type=Path)
    parser.add_argument("--last", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if "MASC_CORPORA" not in os.environ:
        return print("skipped: MASC_CORPORA must name the folder of duc2006.jsonl")
    clusters = list(read_clusters([Path(os.environ["MASC_CORPORA"], "duc2006.jsonl")]).strict())[-arguments.last :]
    rows = map(json.loads, arguments.rival.read_text("utf-8").splitlines()) if arguments.rival else ()
    rivals = {row["id"]: row["summary"] for row in rows}
    chance, summarizer = random.Random(arguments.seed), Summarizer(Settings())
    blind, sources, key = [], [], {}
    for cluster in clusters:
        summary = summarizer.summarize(cluster)
        texts = {"ours": summary.text, "person": chance.choice(cluster.references), "rival": rivals.get(cluster.id)}
        writers = [writer for writer, text in texts.items() if text]
        chance.shuffle(writers)
        key[cluster.id] = dict(zip("ABC", writers, strict=False))
        blind.append(f"## {cluster.id}: {cluster.query.title}\n\n{cluster.query.narrative}\n")
        blind += [f"{letter}. {' '.join(texts[writer].split())}\n" for letter, writer in key[cluster.id].items()]
        sources += beside_sources(summary)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name, lines in ("blind.md", blind), ("sources.md", sources), ("key.json", [json.dumps(key, indent=1)]):
        (arguments.folder / name).write_text("\n".join(lines), "utf-8")
    return None


if __name__ == "__main__":
    main()
