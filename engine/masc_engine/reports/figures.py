"""What the templates need computed: bars, tree drawings, the context of a sentence, and aligned ranges."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from masc_dsl.trees.svg import tree_svg
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import WordSet
from masc_engine.corpus.documents import Sentence
from masc_engine.runtime.batch import MAX_WORDS
from masc_engine.runtime.candidates import Candidate, Span

if TYPE_CHECKING:
    from masc_engine.fusion.results import Fusion

_CONTEXT = 14  # words of the document on either side of a sentence
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\n[ \t]")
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
    return _on_one_scale(ranked)


def scores(candidates: Sequence[Candidate]) -> list[Bar]:
    return _on_one_scale([(candidate.text, candidate.score) for candidate in candidates])


def _on_one_scale(values: Sequence[tuple[str, float]]) -> list[Bar]:
    ends = [0, *(value for _, value in values)]
    scale = 100 / (max(ends) - min(ends) or 1)
    return [Bar(name, value, (min(value, 0) - min(ends)) * scale, abs(value) * scale) for name, value in values]


def trees(tree: Tree | None, kept: WordSet) -> Iterator[tuple[str, Markup]]:
    """Each drawing with its title. The words outside `kept` are faded."""
    if tree and 0 < len(tree.words) <= MAX_WORDS:
        faded = [at for at in range(len(tree.words)) if at not in kept]
        if tree.labels:
            yield "Phrase tree", Markup(tree_svg(tree, "tree", faded=faded))
        if tree.scheme:
            yield "Dependencies", Markup(tree_svg(tree, "deps", faded=faded))


def context(sentence: Sentence) -> tuple[str, str]:
    """What stands before and after the sentence in its paragraph."""
    text, reach = sentence.document.text, 20 * _CONTEXT
    before = _PARAGRAPH_BREAK.split(text[max(0, sentence.start - reach) : sentence.start])[-1].split()
    after = _PARAGRAPH_BREAK.split(text[sentence.end : sentence.end + reach])[0].split()
    return (
        "… " * (len(before) > _CONTEXT) + " ".join(before[-_CONTEXT:]),
        " ".join(after[:_CONTEXT]) + " …" * (len(after) > _CONTEXT),
    )


def borrowed(candidate: Candidate) -> dict[Sentence, list[tuple[int, int]]]:
    """For each sentence but its own that the candidate has words of, their ranges."""
    found: dict[Sentence, list[tuple[int, int]]] = {}
    for piece in candidate.pieces:
        if isinstance(piece, Span) and piece.sentence != candidate.sentence:
            found.setdefault(piece.sentence, []).append((piece.start, piece.end))
    return found


def origins(candidate: Candidate) -> Iterator[tuple[str, Sentence | None]]:
    """The candidate's text in stretches, each with the sentence that it is from; None for spaces and added words."""
    at = 0
    for piece in candidate.pieces:
        start = len(candidate.text) - len(candidate.text[at:].lstrip())
        end = start + (piece.end - piece.start if isinstance(piece, Span) else len(piece.strip()))
        if start > at:
            yield candidate.text[at:start], None
        yield candidate.text[start:end], piece.sentence if isinstance(piece, Span) else None
        at = end
    if at < len(candidate.text):
        yield candidate.text[at:], None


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
