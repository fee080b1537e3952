"""Punctuation, put where the Treebank puts it."""

from masc_engine.parsing.projection.nodes import Node, Phrase


def punctuate(top: Phrase, marks: list[Node]) -> None:
    for mark in marks:
        phrase = top
        while inner := next((c for c in phrase.children if c.first < mark.index < c.last), None):
            phrase = inner
        at = sum(child.last < mark.index for child in phrase.children)
        before = phrase.children[at - 1] if at else None
        if (
            mark.tag == ","
            and before
            and before.label == "NP"
            and before.children[-2:-1]
            and before.children[-2].label == ","
        ):
            before.children.append(mark.leaf)
        else:
            phrase.children.insert(at, mark.leaf)
