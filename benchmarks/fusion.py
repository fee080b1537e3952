"""MultiGen, part by part.  `python benchmarks/fusion.py [PART ...]`

  fuse           ROUGE-2 F1 on the shuffled development groups of PyrFus, and how many unions draw on two sources
  weights        refit the weights of a pruning's merit on the training groups of PyrFus
  summaries      ROUGE-2 recall on DUC 2003, and how many of the sentences are really fused
  offered        ROUGE-2 recall and time of the default method, without and with fused sentences to choose from
  speed          processor time for a cluster of 25 stories against the time to parse it, and for ten times as many
  intersections  100 fused sentences from the automatic themes of DUC 2006, each with its sources, to be labelled
  unions         the same for unions

The samples come from the last 25 clusters, which no rule was written from. Needs MASC_CORPORA, and MASC_TOOLS for the
independent scorer.
"""

import argparse
import os
import random
import runpy
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from masc_engine import Fusing, Sentence, Settings, Summarizer, read_clusters, split_sentences
from masc_engine.compression.combining import combine, effective
from masc_engine.compression.ranker import WordScores
from masc_engine.compression.risk.assessing import risk_assessors
from masc_engine.corpus.rows import read_groups
from masc_engine.evaluation.rouge import References
from masc_engine.evaluation.significance import paired_p
from masc_engine.fusion.analysis import FusionRules
from masc_engine.fusion.classifier import Classifier
from masc_engine.fusion.merit import WEIGHTS, Merit, richest_of
from masc_engine.fusion.pruning import usable
from masc_engine.fusion.themes import ThemeFinder
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.candidates import Span
from masc_engine.selection.coverage.method import Coverage

SET = ("strays", "pronoun", "unnamed", "linking")
UNREAD = slice(25, None)  # of the clusters of DUC 2006


def read(reader, name):
    return list(reader([Path(os.environ["MASC_CORPORA"], f"{name}.jsonl")]).strict())


def scorer():
    score = runpy.run_path(str(Path(os.environ["MASC_TOOLS"], "score.py")))["fusion"]
    return lambda rows, texts: score([(row.fields, {"text": text}) for row, text in zip(rows, texts, strict=True)])[
        "rouge2_f1"
    ]


def sentences_used(fusion):
    return {piece.sentence for piece in fusion.candidate.pieces if isinstance(piece, Span)} if fusion.candidate else ()


def fuse():
    rows, whole, rouge = read(read_groups, "fusion_pyrfus_dev"), Fusing.load(), scorer()
    shuffler, rules = random.Random(0), whole.rules.rule_set
    groups = [shuffler.sample(row.sentences, len(row.sentences)) for row in rows]
    literal = FusionRules(replace(rules, rules=tuple(rule for rule in rules.rules if rule.kind != "paraphrase")))
    for name, job in {
        "in full": whole,
        "without paraphrases": replace(whole, rules=literal),
        "union": replace(whole, union=True),
    }.items():
        fusions = job(groups)
        texts, combined = [each.text for each in fusions], fmean(len(sentences_used(each)) > 1 for each in fusions)
        print(f"{name:20} {rouge(rows, texts):.3f}   empty {texts.count('') / len(texts):.0%}, combined {combined:.0%}")
    print(f"{'shortest input':20} {rouge(rows, [min(group, key=len) for group in groups]):.3f}")


def rated_prunings(part):
    """For each group, the features of every pruning of every basis, and its ROUGE-2 F1."""
    rows, job, rouge = read(read_groups, f"fusion_pyrfus_{part}"), Fusing.load(), scorer()
    rules = job.rules.rule_set
    sentences = [Sentence.alone(text) for row in rows for text in row.sentences]
    trees = job.parser.parse([each.text for each in sentences], entities=job.rules.needs_entities)
    analyses, batch = job.rules.analyse(sentences, trees, job.parser), Batch(rules, trees, job.parser, sentences)
    offered, assessors = batch.cuts(rules.of_kind("trim", "mcr")), risk_assessors(batch)
    numbers, remaining = {each: at for at, each in enumerate(analyses)}, iter(analyses)
    for row in rows:
        tried, features, scores = job.intersections([next(remaining) for _ in row.sentences], "group"), [], []
        for found in tried:
            basis, at, merit = found.basis, numbers[found.basis], Merit(found, richest_of(tried))
            cuts = usable(offered[at], found, rules, given=True)
            worth = WordScores(basis.outline, found.values(), None).worth
            for kept, made in combine(basis.outline.content, cuts, (), basis.guards, worth, 24).items():
                if not kept & found.barred:
                    features.append(merit.features(kept, assessors[at].of_cuts(effective(made))))
                    scores.append(rouge([row], [basis.mender.write(basis.mender.mend(kept)).text]))
        if scores:
            yield features, np.array(scores)


def weights():
    """Those with the best expected score. The weights that make a fusion prefer names and drop strays are held."""
    groups = [(np.array([[each[name] for name in WEIGHTS] for each in own]), y) for own, y in rated_prunings("train")]
    present = np.array(list(WEIGHTS.values()))

    def loss(tried):
        value, slope = 0.05 * np.sum((tried - present) ** 2), 0.1 * (tried - present)
        for features, scores in groups:
            chances = softmax(features @ tried)
            value, slope = value - chances @ scores, slope - features.T @ (chances * (scores - chances @ scores))
        return value, slope

    bounds = [(value, value) if name in SET else (None, None) for name, value in WEIGHTS.items()]
    print(dict(zip(WEIGHTS, minimize(loss, present, jac=True, bounds=bounds).x.round(1).tolist(), strict=True)))


def summaries():
    summarizer, recalls, fused, grafted = Summarizer(Settings("fusion")), [], [], []
    for cluster in read(read_clusters, "duc2003"):
        summary = summarizer.summarize(cluster)
        recalls.append(References(cluster.references, cluster.words).recall(summary.text))
        given = {sentence.text for document in cluster.documents for sentence in split_sentences(document)}
        fused += [bool(each.fusions) and each.text not in given for each in summary.sentences]
        grafted += [len(each.sources) > 1 for each in summary.sentences]
    print(f"ROUGE-2 recall {100 * fmean(recalls):.2f}")
    print(f"of {len(fused)} sentences, {fmean(fused):.0%} align two documents and differ from every source sentence;")
    print(f"{fmean(grafted):.0%} have words of two documents")


class Offered(Coverage):
    """The default method, with the fusions of its shortlist among the candidates."""

    finder = ThemeFinder(Classifier.read(), Fusing.load())

    def pool(self, topic):
        concepts = self.selector.weigh(topic)
        batch = self.analyse(self.selector.shortlist(concepts))
        sentences, tree_of = batch.sentences, {each.sentence: each.tree for each in batch}
        families = dict(zip(sentences, self.compressor.candidates(batch), strict=True))
        themes = [[each for (each,) in group] for group in self.finder.groups(sentences, tree_of)]
        for own in self.finder.fusing.alternatives(themes, tree_of, "summary"):
            for candidate in filter(None, (each.fusion.candidate for each in own)):
                families[candidate.sentence].append(candidate)
        return self.selector.pool(concepts, batch, list(families.values()))


def offered():
    clusters, summarizer = read(read_clusters, "duc2003") + read(read_clusters, "duc2006")[:20], Summarizer(Settings())
    references, recalls = [References(each.references, each.words) for each in clusters], []
    for cluster in clusters:
        summarizer.pool(cluster)  # fills the parse cache
    for name, method in ("default", Coverage), ("with fusions", Offered):
        summarizer.method, start = method(Settings()), time.process_time()
        texts = [summarizer.summarize(cluster).text for cluster in clusters]
        seconds = (time.process_time() - start) / len(clusters)
        recalls.append(list(map(References.recall, references, texts)))
        print(f"{name:14} ROUGE-2 recall {100 * fmean(recalls[-1]):.2f}, {seconds:.2f} s a cluster besides parsing")
    print(f"p = {paired_p(*recalls):.2f}")


def speed():
    def seconds(work, given):
        start = time.process_time()
        work(given)
        return time.process_time() - start

    clusters, parser = read(read_clusters, "duc2006"), Parser(cache=False)
    summarizer = Summarizer(Settings("fusion", cache=False))
    finder = ThemeFinder(Classifier.read(), Fusing.load(parser=parser))
    summarizer.summarize(clusters[-1])  # loads the models
    tenfold = replace(clusters[0], id="tenfold", documents=sum((each.documents for each in clusters[:10]), ()))
    for name, chosen in ("25 stories, mean of 4", clusters[:10:3]), ("250 stories", [tenfold]):
        texts = [[one.text for each in own.documents for one in split_sentences(each)] for own in chosen]
        parsing = fmean(seconds(parser.parse, own) for own in texts)
        summary = fmean(seconds(summarizer.summarize, own) for own in chosen)
        themes = fmean(seconds(finder, [own]) for own in chosen)
        print(f"{name:24} parsing {parsing:.2f} s, summary {summary:.2f} s, themes {themes:.2f} s", flush=True)


def sample(union, clusters=UNREAD, size=100):
    """An intersection must differ from every source, and a union must have words of two."""
    finder = ThemeFinder(Classifier.read(), Fusing.load(union=union))
    fusions = [theme.fusion for own in finder(read(read_clusters, "duc2006")[clusters]) for theme in own]
    new = {each.text: each for each in fusions if each.text and all(each.text != one.text for one in each.sentences)}
    drawn = [each for each in new.values() if not union or len(sentences_used(each)) > 1]
    for number, fusion in enumerate(random.Random(0).sample(drawn, min(size, len(drawn))), 1):
        aligned = dict.fromkeys([fusion.basis, *fusion.confirming, *(link.source for link in fusion.links)])
        sources = dict.fromkeys(
            each.text for each in (*(fusion.sentences[at] for at in aligned), *sentences_used(fusion))
        )
        print(f"{number}. {fusion.text}", *(f"   {text}" for text in sources), sep="\n")


def intersections():
    sample(union=False)


def unions():
    sample(union=True)


PARTS = {part.__name__: part for part in (fuse, weights, summaries, offered, speed, intersections, unions)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["fuse", "summaries"])
    parts = parser.parse_args().parts
    if not {"MASC_CORPORA", "MASC_TOOLS"} <= os.environ.keys():
        print("skipped: MASC_CORPORA and MASC_TOOLS must name their folders")
        return
    for part in parts:
        PARTS[part]()


if __name__ == "__main__":
    main()
