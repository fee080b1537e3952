"""The experiments of the MASC paper, cross-validated on DUC 2006.  `python benchmarks/masc.py [EXPERIMENT ...]`

Experiments that are named together share their candidates. Needs MASC_CORPORA; `paraphrases` also needs NLTK_DATA,
with the comtrans corpus.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from masc_engine import Cluster, Settings, Summarizer, read_clusters
from masc_engine.evaluation.runs import ScoredRun, Scorer
from masc_engine.selection.paraphrases import WORDNET, paraphrase_lines
from masc_engine.selection.pool import Pool
from masc_engine.selection.settings import MascOptions
from masc_engine.training.paraphrases import pivot_paraphrases, read_aligned
from masc_engine.training.tuning.tuner import MEASURES, Plan, Tuner

Row = Sequence[str]

HEADING = ("ROUGE-1", "ROUGE-2", "ROUGE-SU4", "p")
OURS = "first-sentence,same-fact,language-model,new-central-words,new-central-pairs,new-relevant-pairs,new-common-pairs"
# The paper's features alone, so that redundancy is all that keeps a summary from repeating itself.
PAPER = Plan(drop=OURS)


@cache
def corpus() -> list[Cluster]:
    return list(read_clusters([Path(os.environ["MASC_CORPORA"], "duc2006.jsonl")]).strict())


@cache
def pools(settings: Settings) -> list[Pool]:
    return list(Tuner(settings).pools(corpus()))


@cache
def held_out(plan: Plan, compressor: str = "trimmer", **changes: Any) -> ScoredRun:
    options = MascOptions(**changes)
    settings = Settings(compressor=compressor, masc=options)
    tuner = Tuner(settings, plan)
    cases = tuner.cases(pools(replace(settings, masc=replace(options, paraphrases=None))))
    return tuner.score(cases, tuner.summaries(cases, tuner.cross_validate(cases, 5), 5))


def rows(title: str, runs: dict[str, Callable[[], ScoredRun]]) -> Iterator[Row]:
    """Each p is that of ROUGE-2 recall against the first row."""
    yield title, *HEADING
    first = None
    for name, make in runs.items():
        run = make()
        p = f"{run.p_values(first, 'rouge2').recall:.4f}" if first else ""
        yield name, *(f"{100 * run.mean(measure).recall:.2f}" for measure in MEASURES), p
        first = first or run


def table1() -> Iterator[Row]:
    def start() -> ScoredRun:
        tuner = Tuner(Settings())
        cases = tuner.cases(pools(Settings()))
        return tuner.score(cases, tuner.summaries(cases, [tuner.start] * len(cases), 5))

    return rows(
        "Weights",
        {
            "Starting weights": start,
            "Tuned": lambda: held_out(Plan()),
            "Tuned, without our features": lambda: held_out(PAPER),
            "Tuned, words at no cost": lambda: held_out(Plan(word_cost=0)),
        },
    )


def table2() -> Iterator[Row]:
    tuner, depths = Tuner(Settings()), range(1, 6)
    cases = tuner.cases(pools(Settings()))
    yield "ROUGE-2", *(f"Ns = {depth}" for depth in depths)
    for fitted in depths:
        weights = tuner.cross_validate(cases, fitted)
        runs = (tuner.score(cases, tuner.summaries(cases, weights, depth)) for depth in depths)
        yield f"No = {fitted}", *(f"{100 * run.mean('rouge2').recall:.2f}" for run in runs)


def compression() -> Iterator[Row]:
    return rows(
        "Candidates",
        {
            "Trimmer": lambda: held_out(Plan()),
            "Trimmer without the MCRs": lambda: held_out(Plan(), compression="no-mcrs"),
            "Whole sentences": lambda: held_out(Plan(), compression="none"),
            "HMM Hedge": lambda: held_out(Plan(), "hmm"),
        },
    )


def redundancy() -> Iterator[Row]:
    def only(*features: str) -> Callable[[], ScoredRun]:
        dropped = [name for name in [*OURS.split(","), "redundancy", "redundancy-share"] if name not in features]
        return lambda: held_out(Plan(add=",".join(features), drop=",".join(dropped)))

    return rows(
        "Redundancy",
        {
            "None": only(),
            "As printed": only("redundancy"),
            "Per word": only("redundancy-per-word"),
            "From 0 to 1": only("redundancy-share"),
            "Split in two": only("summary-model", "language-model"),
        },
    )


def paraphrases() -> Iterator[Row]:
    def using(source: str) -> ScoredRun:
        return held_out(PAPER, paraphrases=source)

    def pivots(longest: int) -> ScoredRun:
        aligned = read_aligned(Path(os.environ["NLTK_DATA"], "corpora/comtrans/alignment-en-fr.txt"))
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder, "paraphrases.tsv")
            table.write_text("\n".join(paraphrase_lines(pivot_paraphrases(aligned, longest, 1))), "utf-8")
            return using(str(table))

    return rows(
        "Paraphrases",
        {
            "None": lambda: held_out(PAPER),
            "WordNet": lambda: using(WORDNET),
            "Pivots, single words": lambda: pivots(1),
            "Pivots, up to three words": lambda: pivots(3),
        },
    )


def baselines() -> Iterator[Row]:
    def summarized(method: str) -> Callable[[], ScoredRun]:
        summarize = Summarizer(Settings(method)).summarize
        return lambda: Scorer(MEASURES).score(corpus(), {each.id: summarize(each).text for each in corpus()})

    return rows("Method", {method: summarized(method) for method in ("lead", "mmr", "centroid")})


def speed() -> Iterator[Row]:
    def seconds(work: Callable[[], object]) -> float:
        started = time.process_time()
        work()
        return time.process_time() - started

    pools(Settings())  # fills the parse cache
    summarize = Summarizer(Settings("masc")).summarize
    yield "With parses cached", "CPU seconds"
    yield "summarize", f"{seconds(lambda: list(map(summarize, corpus()))):.1f}"
    yield f"tune, all {Plan().rounds} rounds", f"{seconds(lambda: Tuner(Settings()).tune(corpus())):.1f}"


EXPERIMENTS = {each.__name__: each for each in (table1, table2, compression, redundancy, paraphrases, baselines, speed)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiments", nargs="+", choices=list(EXPERIMENTS))
    names = parser.parse_args().experiments
    needed = {"MASC_CORPORA"} | ({"NLTK_DATA"} if "paraphrases" in names else set())
    if missing := sorted(needed - os.environ.keys()):
        return print(f"skipped: {missing[0]} must name a folder of corpora")
    for name in names:
        for number, row in enumerate(EXPERIMENTS[name]()):
            print("|", " | ".join(row), "|", flush=True)
            if not number:
                print("|---" * len(row) + "|")
        print()
    return None


if __name__ == "__main__":
    main()
