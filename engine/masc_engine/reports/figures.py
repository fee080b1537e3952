"""What the templates need computed: bars, tree drawings and aligned ranges."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from masc_dsl.trees.svg import tree_svg
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import WordSet
from masc_engine.corpus.documents import Sentence
from masc_engine.reports.documents import as_written
from masc_engine.runtime.batch import MAX_WORDS
from masc_engine.runtime.candidates import Candidate, Span

if TYPE_CHECKING:
    from masc_engine.fusion.results import Fusion

_BARS = 10
_COLOURS = 6  # that parts.css has for sources
_UNALIGNED = "did not align"


class Bar(NamedTuple):
    """`left` and `width` are percentages of a track on which zero lies where the values need it."""

    name: str
    value: float
    left: float
    width: float


def bars(values: Mapping[str, float]) -> list[Bar]:
    """The largest first."""
    ranked = sorted(values.items(), key=lambda entry: (-abs(entry[1]), entry[0]))
    if len(ranked) > _BARS + 1:
        ranked[_BARS:] = [(f"{len(ranked) - _BARS} others", sum(value for _, value in ranked[_BARS:]))]
    ends = [0, *(value for _, value in ranked)]
    scale = 100 / (max(ends) - min(ends) or 1)
    return [Bar(name, value, (min(value, 0) - min(ends)) * scale, abs(value) * scale) for name, value in ranked]


def trees(tree: Tree | None, kept: WordSet) -> Iterator[tuple[str, Markup]]:
    """Each drawing with its title. The words outside `kept` are faded."""
    if tree and 0 < len(tree.words) <= MAX_WORDS:
        faded = [at for at in range(len(tree.words)) if at not in kept]
        if tree.labels:
            yield "Phrase tree", Markup(tree_svg(tree, "tree", faded=faded))
        if tree.scheme:
            yield "Dependencies", Markup(tree_svg(tree, "deps", faded=faded))


def borrowed(candidate: Candidate) -> dict[Sentence, list[tuple[int, int]]]:
    """For each sentence but its own that the candidate has words of, their ranges."""
    found: dict[Sentence, list[tuple[int, int]]] = {}
    own = candidate.sentence, as_written(candidate)
    for piece in candidate.pieces:
        if isinstance(piece, Span) and piece.sentence not in own:
            found.setdefault(piece.sentence, []).append((piece.start, piece.end))
    return found


def colour(sentence: Sentence, fusions: Sequence["Fusion"]) -> int:
    """By its place among the sentences of the themes."""
    sentences = [each for fusion in fusions for each in fusion.sentences]
    return (sentences.index(sentence) if sentence in sentences else len(sentences)) % _COLOURS


class ThemeMember(NamedTuple):
    sentence: Sentence
    part: str  # that it has in the fusion; empty if nothing was fused
    aligned: list[tuple[int, int]]  # the ranges that align with the basis
    rules: list[str]  # the paraphrases by which they do


def members(fusion: "Fusion") -> list[ThemeMember]:
    """The basis first, and those that do not align with it last."""
    found = []
    for number, sentence in enumerate(fusion.sentences):
        links = [link for link in fusion.links if link.source == number]
        words = [fusion.trees[number].words[link.other] for link in links]
        rules = list(dict.fromkeys(rule for link in links for rule in link.rules))
        part = "" if not fusion.candidate else "basis" if number == fusion.basis else "aligned" if links else _UNALIGNED
        found.append(ThemeMember(sentence, part, [(word.start, word.end) for word in words], rules))
    return sorted(found, key=lambda each: (each.part != "basis", each.part == _UNALIGNED))


def file_name(path: str) -> str:
    """Without its folder, since reports are shared and a path may be private."""
    return Path(path).name
