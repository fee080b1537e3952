"""Cut from a basis what its theme does not share, by the trims and under the guards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_engine.candidates import Candidate
from masc_engine.compression.batch import Batch, Draft
from masc_engine.compression.combining import combine, effective
from masc_engine.compression.finishing import finish
from masc_engine.compression.ranker import Judge
from masc_engine.corpus.documents import Sentence
from masc_engine.fusion.intersection import BARRED, Intersection

_WIDTH, _DRAFTS = 16, 2  # prunings that are searched, and that are finished in case a guard refuses the best


class Pruned(NamedTuple):
    intersection: Intersection
    candidate: Candidate


def prune(
    batch: Batch, sentences: Sequence[Sentence], intersections: Sequence[Intersection], lean: bool
) -> dict[int, list[Pruned]]:
    """By the number of each basis: its best pruning, unless each keeps a barred word.

    A `lean` basis has two, for a summary to choose from: all that is shared, and only what is aligned.
    """
    trims = batch.rules.of_kind("trim", "mcr")
    offered, required = batch.cuts(trims), {rule.name for rule in trims if rule.required}
    drafts = [
        (each, unwanted, draft)
        for each in intersections
        for unwanted in ((each.basis.marks.spare, each.basis.marks.spare | ~each.aligned) if lean else (0,))
        for draft in _drafts(batch, each, unwanted, offered[each.basis.number] if each.comparisons else (), required)
    ]
    finished = finish(batch, sentences, [draft for _, _, draft in drafts])
    best: dict[int, dict[int, Pruned]] = {each.basis.number: {} for each in intersections}
    for (each, unwanted, draft), candidate in zip(drafts, finished, strict=True):
        if candidate and not candidate.kept & each.barred:
            best[draft.sentence].setdefault(unwanted, Pruned(each, candidate))
    return {at: list({each.candidate.text: each for each in own.values()}.values()) for at, own in best.items()}


def _drafts(
    batch: Batch, found: Intersection, unwanted: int, cuts: Sequence[Cut], required: set[str]
) -> Iterator[Draft]:
    at, outline = found.basis.number, found.basis.outline
    worth = Judge(outline, found.values(unwanted), None).worth
    ways = combine(outline.content, cuts, required, batch.guards[at], worth, _WIDTH)
    for kept in sorted(ways, key=lambda kept: -ways[kept][0])[:_DRAFTS]:
        if ways[kept][0] > BARRED / 2:
            yield Draft(at, kept, effective(ways[kept][1]))
