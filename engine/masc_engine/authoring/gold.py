"""Rules against people's compressions: which cuts the people also made, and which of theirs no rule makes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from statistics import fmean
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.outline import Outline
from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import WordSet
from masc_engine.authoring.drafts import allowed_cuts
from masc_engine.compression.compressing import Compressing
from masc_engine.evaluation.compressions import share_kept, token_f1, words_kept
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.sources import InputSentence

MISSED_SHOWN = 10  # constructions


class MarkedSentence(NamedTuple):
    """A sentence with the words of one deletion marked."""

    id: str
    sentence: str
    spans: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, name: str, tree: Tree, words: WordSet) -> "MarkedSentence":
        return cls(name, tree.text, ((tree.words[words.first].start, tree.words[words.last].end),))

    def fields(self) -> dict[str, object]:
        return {"id": self.id, "sentence": self.sentence, "spans": self.spans}


@dataclass(slots=True)
class GoldScores:
    """Sums over the sentences that have compressions, so that those of two parts of a corpus add up."""

    examples: int  # that are kept of each kind
    sentences: int = 0
    skipped: int = 0  # compressions that are not their sentence with words left out
    sums: dict[str, float] = field(default_factory=dict)  # of the figures that `means` gives
    judged: Counter[str] = field(default_factory=Counter)  # for each rule, its cuts, once for each compression
    agreed: Counter[str] = field(default_factory=Counter)
    disagreements: dict[str, list[MarkedSentence]] = field(default_factory=dict)  # by rule
    missed: Counter[str] = field(default_factory=Counter)  # by construction
    missed_examples: dict[str, list[MarkedSentence]] = field(default_factory=dict)

    @property
    def means(self) -> dict[str, float]:
        """F1 says little without the ratio, since an untouched sentence scores well."""
        names = ("f1", "ratio", "untouched_f1", "gold_ratio")
        return {name: round(self.sums.get(name, 0) / (self.sentences or 1), 4) for name in names}

    @property
    def commonest_missed(self) -> list[tuple[str, int]]:
        return sorted(self.missed.items(), key=lambda entry: (-entry[1], entry[0]))[:MISSED_SHOWN]

    def precision(self, rule: str) -> float | None:
        """The share of its cuts of which the person dropped every word."""
        return round(self.agreed[rule] / self.judged[rule], 4) if self.judged[rule] else None

    def add(self, other: "GoldScores") -> None:
        self.sentences += other.sentences
        self.skipped += other.skipped
        self.sums = {name: self.sums.get(name, 0) + other.sums.get(name, 0) for name in {*self.sums, *other.sums}}
        for counts in "judged", "agreed", "missed":
            getattr(self, counts).update(getattr(other, counts))
        for own, more in (self.disagreements, other.disagreements), (self.missed_examples, other.missed_examples):
            for name, sentences in more.items():
                own[name] = (own.get(name, []) + sentences)[: self.examples]

    def fields(self) -> dict[str, object]:
        """As a row of JSON Lines."""
        missed = [
            {"construction": name, "count": count, "examples": [each.fields() for each in self.missed_examples[name]]}
            for name, count in self.commonest_missed
        ]
        return {"kind": "gold", "sentences": self.sentences, "skipped": self.skipped, **self.means, "missed": missed}


def summed(total: GoldScores | None, more: GoldScores | None) -> GoldScores | None:
    if total and more:
        total.add(more)
    return total or more


def gold_scores(
    rules: RuleSet,
    sources: Sequence[InputSentence],
    trees: Sequence[Tree],
    parser: Parser,
    ratio: float | None,
    examples: int,
) -> GoldScores | None:
    """Sentences without compressions are passed over. None if none has any."""
    scores = GoldScores(examples)
    given = [replace(each, tree=tree) for each, tree in zip(sources, trees, strict=True) if each.compressions]
    if not given or not rules.of_kind("trim", "mcr"):
        return None
    batch = Batch(rules, [each.tree for each in given if each.tree], parser)
    allowed = allowed_cuts(batch, rules.of_kind("trim", "mcr"))
    outputs = Compressing.load(rules, ratio, parser=parser)(given)
    for at, (source, output) in enumerate(zip(given, outputs, strict=True)):
        outline = batch.outlines[at]
        aligned = {each: kept for each in source.compressions if (kept := words_kept(outline, each)) is not None}
        references = [each for each in source.compressions if each in aligned]
        scores.skipped += len(source.compressions) - len(references)
        if references:
            scores.add(_of_sentence(outline.tree.text, output.text, references, examples))
            for reference in references:
                scores.add(_of_cuts(source.id, outline, allowed[at], aligned[reference], examples))
    return scores


def _of_sentence(sentence: str, output: str, references: list[str], examples: int) -> GoldScores:
    scores = GoldScores(examples, sentences=1)
    scores.sums.update(
        {
            "f1": token_f1(output, references),
            "ratio": share_kept(output, sentence),
            "untouched_f1": token_f1(sentence, references),
            "gold_ratio": fmean(share_kept(each, sentence) for each in references),
        }
    )
    return scores


def _of_cuts(name: str, outline: Outline, allowed: Sequence[Cut], kept: WordSet, examples: int) -> GoldScores:
    scores = GoldScores(examples)
    for cut in allowed:
        scores.judged[cut.rule] += 1
        if cut.dropped.overlaps(kept):
            scores.disagreements.setdefault(cut.rule, []).append(MarkedSentence.of(name, outline.tree, cut.dropped))
        else:
            scores.agreed[cut.rule] += 1
    made = WordSet.union(cut.dropped for cut in allowed if not cut.dropped.overlaps(kept))
    for construction, words in _deletions(outline, kept):
        if not words.issubset(made):
            scores.missed[construction] += 1
            scores.missed_examples.setdefault(construction, []).append(MarkedSentence.of(name, outline.tree, words))
    return scores


def _deletions(outline: Outline, kept: WordSet) -> Iterator[tuple[str, WordSet]]:
    """Each dropped word whose head is kept, with what was dropped below it."""
    words, dropped = outline.tree.words, outline.content - kept
    for at in dropped:
        word, below = words[at], outline.subtrees[at] & outline.content
        if word.head in dropped or (word.tag == "CC" and below.issubset(dropped)):  # "and" goes with its conjunct
            continue
        name = construction_name(word.dep) if word.head >= 0 else "main-clause"
        if not below.issubset(dropped):
            name += ", but for a part of it"
        elif word.tag.lower() in _glossary().words["function-tag"]:
            name += f" “{word.lemma.lower()}”"
        yield name, below - kept


def construction_name(label: str) -> str:
    return dict(_glossary().pairs["construction"]).get(label, label.replace(":", "-").lower())


@cache
def _glossary() -> RuleSet:
    return load_rules("glossary")
