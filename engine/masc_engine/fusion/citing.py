"""The documents that agree with a fused sentence, whether or not it has words of theirs."""

from collections.abc import Iterable

from masc_dsl.trees.word_sets import WordSet
from masc_engine.fusion.intersection import Intersection


def support_of(found: Intersection, kept: WordSet) -> list[str]:
    """Those with a sentence that contradicts none of the kept words, and confirms a phrase or has most of them."""
    salient = kept & found.basis.salient
    return in_order(
        each.right.sentence.document.id
        for each in found.comparisons
        if not each.clashes.barred & kept and (each.confirmed & kept or 2 * len(each.matched & salient) > len(salient))
    )


def in_order(documents: Iterable[str]) -> list[str]:
    """Each once, with "s2" before "s10"."""
    return sorted(set(documents), key=lambda name: (len(name), name))
