"""What Jupyter shows for a tree, a match and a forest."""

from collections.abc import Sequence
from html import escape

from masc_dsl.trees.svg import tree_svg
from masc_dsl.trees.tree import Marks, On, Tree

SHOWN = 5  # trees of a forest, or matches of a search


def tree_html(tree: Tree, on: On | None = None, marks: Marks | None = None) -> str:
    """The sentence over its tree, which scrolls sideways where it would otherwise shrink past reading."""
    drawing = tree_svg(tree, on, marks).replace("<svg ", '<svg style="max-width:none" ', 1)
    figure = f'<p>{escape(tree.text)}</p><div style="overflow-x:auto">{drawing}</div>'
    return f'<div class="tex2jax_ignore mathjax_ignore">{figure}</div>'  # MathJax would read $...$ as a formula


def forest_html(forest: Sequence[Tree]) -> str:
    return gallery_html(list(map(tree_html, forest[: SHOWN + 1])), f"of {len(forest):,} trees")


def gallery_html(figures: Sequence[str], things: str) -> str:
    """Give one figure more than is shown, if there are more, and the heading says so."""
    heading = f"The first {SHOWN}" if len(figures) > SHOWN else len(figures)
    return f"<p><b>{heading} {things}</b></p>{''.join(figures[:SHOWN])}"
