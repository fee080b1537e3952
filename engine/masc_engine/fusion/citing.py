"""The documents that agree with a fused sentence are among its sources."""

from collections.abc import Iterator
from dataclasses import replace

from masc_engine.fusion.results import Fusion, Link
from masc_engine.runtime.candidates import Candidate, Span

_CITED = 3  # documents besides the basis


def credited(candidate: Candidate, fusion: Fusion) -> Candidate:
    """Each word is cited once. So that the documents that agree are cited too, each gets an aligned stretch that
    it has letter for letter.
    """
    pieces, basis = list(candidate.pieces), fusion.sentences[fusion.basis]
    sources = list(dict.fromkeys([*fusion.confirming, *(link.source for link in fusion.links)]))
    most = max(2, candidate.length // (min(len(sources), _CITED) + 1))
    for source in sources:
        cited = {piece.sentence.document.id for piece in pieces if isinstance(piece, Span)}
        if len(cited) > _CITED or fusion.sentences[source].document.id in cited:
            continue
        stretches = [
            (at, own, theirs)
            for own, theirs in _identical_stretches(
                fusion, [link for link in fusion.links if link.source == source], most
            )
            for at, piece in enumerate(pieces)
            if isinstance(piece, Span) and piece.sentence is basis and piece.start <= own.start and own.end <= piece.end
        ]
        if stretches:
            at, own, theirs = max(stretches, key=lambda each: each[1].end - each[1].start)
            whole = pieces[at]
            assert isinstance(whole, Span)
            around = _stripped(whole._replace(end=own.start)), theirs, _stripped(whole._replace(start=own.end))
            pieces[at : at + 1] = [each for each in around if each.start < each.end]
    return replace(candidate, pieces=tuple(pieces))


def _identical_stretches(fusion: Fusion, links: list[Link], most: int) -> Iterator[tuple[Span, Span]]:
    """The stretches, from one aligned word to another, that are spelt alike in both sentences."""
    for at, first in enumerate(links):
        for last in links[at : at + most]:
            own = _span(fusion, fusion.basis, first.word, last.word)
            theirs = _span(fusion, first.source, first.other, last.other)
            text = own.sentence.text[own.start : own.end]
            stands_free = not own.start or own.sentence.text[own.start - 1] == " "
            stands_free = stands_free and own.sentence.text[own.end : own.end + 1] in " ,."
            if (
                last.word - first.word < most
                and stands_free
                and text == theirs.sentence.text[theirs.start : theirs.end]
            ):
                yield own, theirs


def _span(fusion: Fusion, sentence: int, first: int, last: int) -> Span:
    words = fusion.trees[sentence].words
    return Span(fusion.sentences[sentence], words[first].start, words[last].end)


def _stripped(span: Span) -> Span:
    text = span.sentence.text[span.start : span.end]
    start = span.end - len(text.lstrip())
    return Span(span.sentence, start, start + len(text.strip()))
