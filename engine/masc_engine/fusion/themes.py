"""`themes`: the groups of passages in which different documents say much the same."""

import datetime
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Literal

import numpy as np

from masc_dsl.errors import MascError
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.corpus.arguments import as_documents
from masc_engine.corpus.documents import Cluster, Document, Sentence
from masc_engine.corpus.topic import Topic
from masc_engine.fusion.classifier import Classifier
from masc_engine.fusion.fusing import Fusing
from masc_engine.fusion.results import Fusion
from masc_engine.fusion.similarity import Compared, Passages
from masc_engine.parsing.parser import Parser

_JOINING = 0.5  # of a group's members, that a unit must be similar to
_ENOUGH = 5  # members; the index offers a unit only its nearest, so it cannot be linked to half of a large group
_LARGEST_SEED = 8

Unit = Literal["sentence", "paragraph"]
Passage = tuple[Sentence, ...]


@dataclass(frozen=True, slots=True)
class Theme:
    passages: tuple[Passage, ...]  # by date
    fusion: Fusion  # what they share, and where they differ

    @property
    def date(self) -> datetime.date | None:
        """The earliest on which any of it was published."""
        return min((each.document.date for each in self.fusion.sentences if each.document.date), default=None)

    @property
    def aligns(self) -> bool:
        """Whether its passages have a fusion or a difference. The others mostly share no more than a few words."""
        return bool(self.fusion.text or self.fusion.differences)

    def fields(self) -> dict[str, object]:
        passages = [
            {"document": each[0].document.id, "span": (each[0].start, each[-1].end), "text": text_of(each)}
            for each in self.passages
        ]
        return {
            "date": self.date and self.date.isoformat(),
            "text": self.fusion.text,
            "passages": passages,
            "differences": [each.fields() for each in self.fusion.differences],
        }


@dataclass(frozen=True)
class ThemeFinder:
    """The job, with all that it has loaded, so that it can be sent to a worker."""

    classifier: Classifier
    fusing: Fusing
    unit: Unit = "sentence"

    def __call__(self, clusters: Sequence[Cluster]) -> list[list[Theme]]:
        return [self._themes(Topic.of(each, 0).sentences) for each in clusters]

    def groups(self, sentences: Sequence[Sentence], trees: Mapping[Sentence, Tree]) -> list[list[Passage]]:
        """Those that most documents have a part in come first. Passages of one document are never compared."""
        copies: dict[str, list[Passage]] = {}  # a wire story's sentences recur word for word, and are compared once
        for passage in _passages(sentences, self.unit):
            copies.setdefault(text_of(passage), []).append(passage)
        units = list(copies.values())
        sources = [{id(passage[0].document) for passage in unit} for unit in units]
        passages = Passages(
            [[trees[sentence] for sentence in unit[0]] for unit in units], self.classifier.needs_encoder
        )
        one, other = passages.close_pairs
        apart = np.array([len(sources[a] | sources[b]) > 1 for a, b in zip(one, other, strict=True)], np.bool_)
        one, other = one[apart], other[apart]
        compared = Compared(passages, one, other)
        chances = self.classifier.chances(compared).round(6)
        # The classifier learned from summaries, in which nearly every sentence has a match; most in a story have none.
        is_close = compared.cosines >= self.classifier.tfidf_threshold
        similar = is_close & (chances >= self.classifier.theme_threshold)
        groups = cluster(zip(one[similar].tolist(), other[similar].tolist(), chances[similar].tolist(), strict=True))
        placed = {number for group in groups for number in group}
        groups += [[number] for number, own in enumerate(sources) if len(own) > 1 and number not in placed]
        groups.sort(key=lambda group: -len(set().union(*(sources[number] for number in group))))
        order = {sentence: at for at, sentence in enumerate(sentences)}
        return [
            sorted((each for at in group for each in units[at]), key=lambda each: order[each[0]]) for group in groups
        ]

    def _themes(self, sentences: Sequence[Sentence]) -> list[Theme]:
        trees = self.fusing.parse(sentences)
        groups = self.groups(sentences, trees)
        fused = self.fusing.alternatives(
            [[each for passage in group for each in passage] for group in groups], trees, "theme"
        )
        return [Theme(tuple(group), own[0].fusion) for group, own in zip(groups, fused, strict=True)]


def themes(
    documents: Iterable[str | Document] | str,
    *,
    unit: Unit = "sentence",
    unaligned: bool = False,
    rules: str | Path | RuleSet | None = None,
    model: str | Path | None = None,
    parser: str = "sm",
    cache: bool = True,
) -> list[Theme]:
    """The themes of some texts, the most widely shared first. Plain texts are cited as d1, d2 and so on.

    `unaligned` keeps the themes whose passages look alike but do not align.
    """
    if unit not in ("sentence", "paragraph"):
        raise MascError(f"there is no unit {unit!r}; choose sentence or paragraph")
    finder = ThemeFinder(Classifier.read(model), Fusing.load(rules, Parser(parser, cache)), unit)
    [found] = finder([Cluster("documents", as_documents(documents, "d"))])
    return [theme for theme in found if unaligned or theme.aligns]


def text_of(passage: Passage) -> str:
    return " ".join(sentence.text for sentence in passage)


def _passages(sentences: Sequence[Sentence], unit: Unit) -> list[Passage]:
    if unit == "sentence":
        return [(sentence,) for sentence in sentences]
    return [tuple(run) for _, run in groupby(sentences, lambda each: (id(each.document), each.paragraph))]


def cluster(similar: Iterable[tuple[int, int, float]]) -> list[list[int]]:
    """From the similar pairs, each with its strength, to groups; the one with the strongest seed first.

    This is the paper's clustering: one greedy pass, seeded by cliques, in which a unit may join several groups.
    """
    edges = sorted(similar, key=lambda edge: (-edge[2], edge[:2]))
    links: dict[int, dict[int, float]] = {}
    for one, other, strength in edges:
        links.setdefault(one, {})[other] = links.setdefault(other, {})[one] = strength
    groups: list[list[int]] = []
    placed: set[int] = set()
    for one, other, _ in edges:
        if one not in placed and other not in placed:
            groups.append(_grown(_clique(one, other, links), links))
            placed.update(groups[-1])
    return groups


def _clique(one: int, other: int, links: dict[int, dict[int, float]]) -> list[int]:
    members, common = [one, other], links[one].keys() & links[other].keys()
    while common and len(members) < _LARGEST_SEED:
        members.append(max(sorted(common), key=lambda unit: sum(links[unit][member] for member in members)))
        common &= links[members[-1]].keys()
    return members


def _grown(seed: list[int], links: dict[int, dict[int, float]]) -> list[int]:
    votes = Counter(unit for member in seed for unit in links[member] if unit not in seed)
    joining = (unit for unit, count in votes.items() if count >= min(_JOINING * len(seed), _ENOUGH))
    return sorted([*seed, *joining])
