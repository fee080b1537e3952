"""Punctuation, put where the Treebank puts it.

A mark goes as high as it can, between the phrases on either side of it. The second of a pair joins the first,
and what stands between brackets or dashes becomes a PRN.
"""

from masc_engine.parsing.projection.nodes import Constituent, DependencyNode

PARTNERS = {"-RRB-": "-LRB-", "''": "``", ",": ",", ":": ":"}
DASHES = frozenset({"--", "—", "–", "---", "_"})


def punctuate(top: Constituent, marks: list[DependencyNode]) -> None:
    dashes = {mark.index for mark in marks if mark.text in DASHES}
    for mark in marks:
        phrase = top
        while inner := next((c for c in phrase.children if c.first < mark.index < c.last), None):
            phrase = inner
        at = sum(child.first < mark.index for child in phrase.children)
        if mark.tag != ":" or mark.index in dashes:
            phrase, at, partner = _beside_partner(phrase, at, mark, dashes)
        else:
            partner = None
        phrase.children.insert(at, mark.leaf)
        if partner is not None and mark.tag in ("-RRB-", ":"):
            _parenthesize(phrase, partner, at)


def _beside_partner(
    phrase: Constituent, at: int, mark: DependencyNode, dashes: set[int]
) -> tuple[Constituent, int, int | None]:
    """Look down the right edge of what precedes the mark for the mark that it closes."""
    wanted = PARTNERS.get(mark.tag)
    inner, end = phrase, at
    while wanted and end:
        children = inner.children
        for place in range(end - 1, -1, -1):
            label = children[place].label
            if label == wanted and (wanted != ":" or children[place].first in dashes):
                if wanted != "," or (inner is not phrase and inner.label == "NP" and place == end - 2):
                    return inner, end, place
                break
            if label == mark.tag:
                break
        inner = children[end - 1]
        end = len(inner.children)
    return phrase, at, None


def _parenthesize(phrase: Constituent, opening: int, closing: int) -> None:
    aside = phrase.children[opening : closing + 1]
    if any(not child.children and child.label == "." for child in aside) or len(aside) == len(phrase.children):
        return
    if len(aside) == 3 and aside[1].label == "PRN":
        aside[1:2] = aside[1].children
    phrase.children[opening : closing + 1] = [Constituent("PRN", aside)]
