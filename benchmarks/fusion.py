"""MultiGen, part by part.  `python benchmarks/fusion.py [PART ...]`

  pairs      F1 on the pyramids' development pairs, of a classifier fitted on their training pairs, and of TF-IDF
  fuse       ROUGE-2 F1 on the development groups of PyrFus: in full, with a part taken away, and in reverse order
  summaries  ROUGE-2 recall on DUC 2003, and how many of the sentences are really fused
  offered    ROUGE-2 recall and time of the default method, without and with fused sentences to choose from
  speed      processor time for a cluster of 25 stories against the time to parse it, and for ten times as many
  phrases    pairs of sentences from the themes of PyrFus, with the aligned words in brackets, to be labelled
  sample     100 fused sentences from the automatic themes of DUC 2006, each with its theme, to be labelled

Needs MASC_CORPORA, and MASC_TOOLS for the independent scorer.
"""

import argparse
import os
import random
import runpy
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from masc_engine import Fusing, Sentence, Settings, Summarizer, read_clusters, split_sentences
from masc_engine.corpus.rows import read_groups, read_pairs
from masc_engine.evaluation.rouge import References
from masc_engine.evaluation.significance import paired_p
from masc_engine.fusion.analysis import FusionRules
from masc_engine.fusion.classifier import Classifier, PairJudge
from masc_engine.fusion.comparison import compare
from masc_engine.fusion.themes import ThemeFinder
from masc_engine.parsing.parser import Parser
from masc_engine.selection.coverage.method import Coverage
from masc_engine.training.similarity import fit_classifier


def read(reader, name):
    return list(reader([Path(os.environ["MASC_CORPORA"], f"{name}.jsonl")]).strict())


def score(task, rows, field, answers):
    scorer = runpy.run_path(str(Path(os.environ["MASC_TOOLS"], "score.py")))["score"]
    predicted = [{"id": row.id, field: answer} for row, answer in zip(rows, answers, strict=True)]
    return scorer(task, [row.fields for row in rows], predicted)


def pairs():
    classifier = fit_classifier(read(read_pairs, "similarity_pyramid_train"), Parser())
    rows = read(read_pairs, "similarity_pyramid_dev")
    for name, baseline in ("classifier", False), ("TF-IDF", True):
        judged = PairJudge(classifier, Parser(), baseline)(rows)
        print(f"{name:12}", score("similarity", rows, "similar", [similar for _, similar in judged]))


def fuse():
    rows, whole = read(read_groups, "fusion_pyrfus_dev"), Fusing.load()
    groups, rules = [row.sentences for row in rows], whole.rules.rule_set
    literal = FusionRules(replace(rules, rules=tuple(rule for rule in rules.rules if rule.kind != "paraphrase")))
    for name, fusions in {
        "in full": whole(groups),
        "without paraphrases": replace(whole, rules=literal)(groups),
        "without grafting": replace(whole, grafts=False)(groups),
        "in reverse order": whole([group[::-1] for group in groups]),
    }.items():
        empty, confirmed = fmean(not each.text for each in fusions), fmean(bool(each.confirming) for each in fusions)
        figure = score("fusion", rows, "text", [each.text for each in fusions])["rouge2_f1"]
        print(f"{name:20} {figure:.3f}   empty {empty:.0%}, confirmed {confirmed:.0%}")
    for name, texts in ("first input", [g[0] for g in groups]), ("shortest input", [min(g, key=len) for g in groups]):
        print(f"{name:20} {score('fusion', rows, 'text', texts)['rouge2_f1']:.3f}")


def summaries():
    summarizer, recalls, fused, grafted = Summarizer(Settings("fusion")), [], [], []
    for cluster in read(read_clusters, "duc2003"):
        summary = summarizer.summarize(cluster)
        recalls.append(References(cluster.references, cluster.words).recall(summary.text))
        given = {sentence.text for document in cluster.documents for sentence in split_sentences(document)}
        fused += [bool(each.fusions) and each.text not in given for each in summary.sentences]
        grafted += [bool({"graft", "conjunct", "difference"} & set(each.rules)) for each in summary.sentences]
    print(f"ROUGE-2 recall {100 * fmean(recalls):.2f}")
    print(f"of {len(fused)} sentences, {fmean(fused):.0%} align two documents and differ from every source sentence;")
    print(f"{fmean(grafted):.0%} have words that their basis lacks")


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


def phrases():
    rules, rows = FusionRules.load(), read(read_groups, "fusion_pyrfus_dev")
    for number, pair in enumerate(random.Random(0).sample(sorted({row.sentences[:2] for row in rows}), 70), 1):
        sentences = [Sentence.alone(text) for text in pair]
        left, right = rules.analyse(sentences, Parser().parse([each.text for each in sentences]), Parser())
        aligned = compare(left, right, rules).shared.left
        marked = (f"[{word.text}]" if at in aligned else word.text for at, word in enumerate(left.words))
        print(f"{number}.", *marked, f"\n   {right.sentence.text}")


def sample():
    finder = ThemeFinder(Classifier.read(), Fusing.load())
    fusions = [theme.fusion for own in finder(read(read_clusters, "duc2006")[3::4]) for theme in own]
    new = {each.text: each for each in fusions if each.text and all(each.text != one.text for one in each.sentences)}
    for number, fusion in enumerate(random.Random(0).sample(list(new.values()), 100), 1):
        aligned = dict.fromkeys([fusion.basis, *fusion.confirming, *(link.source for link in fusion.links)])
        print(f"{number}. {fusion.text}", *(f"   {fusion.sentences[at].text}" for at in aligned), sep="\n")


PARTS = {part.__name__: part for part in (pairs, fuse, summaries, offered, speed, phrases, sample)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["pairs", "fuse", "summaries"])
    parts = parser.parse_args().parts
    if not {"MASC_CORPORA", "MASC_TOOLS"} <= os.environ.keys():
        print("skipped: MASC_CORPORA and MASC_TOOLS must name their folders")
        return
    for part in parts:
        PARTS[part]()


if __name__ == "__main__":
    main()
