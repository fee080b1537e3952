"""Trees as SVG, and as Jupyter shows them: phrases as branches, and dependencies as arcs over the words.

A drawing takes the colour of the text around it, so it suits light and dark pages. It has no ids, scripts or style
sheet, so any number can share a page. Marked parts have the class `marked`, and faded ones the class `faded`.
"""

from collections.abc import Collection, Iterator, Sequence
from html import escape
from itertools import accumulate
from unicodedata import east_asian_width

from masc_dsl.trees.spelling import printable
from masc_dsl.trees.tree import Marks, On, Tree

_ROW, _ARC_STEP, _MARGIN, _PADDING = 32, 22, 16, 12
_MARKED = ' class="marked" color="#e4572e" font-weight="bold"'
_FADED = ' class="faded" opacity=".45"'


def tree_svg(tree: Tree, on: On | None = None, marks: Marks | None = None, faded: Collection[int] = ()) -> str:
    """The phrases if there are any, or else the dependencies.

    `marks` are phrase nodes, or for dependencies words counted from 0. `faded` holds the words that were cut.
    """
    draw = _phrases if (on or ("tree" if tree.labels else "deps")) == "tree" else _dependencies
    width, height, shapes = draw(tree, marks or {}, set(faded))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="tree" role="img" width="{width:.0f}" height="{height}" '
        f'viewBox="0 0 {width:.0f} {height}" font-family="system-ui, sans-serif" font-size="13" text-anchor="middle">'
        f"<title>{_escaped(tree.text)}</title>{''.join(shapes)}</svg>"
    )


def _phrases(tree: Tree, marks: Marks, faded: set[int]) -> tuple[float, int, list[str]]:
    children, leaves = tree.children("tree"), tree.leaves()
    spelled = tree.spelled_leaves()
    labels = [spelled.get(node, label) + marks.get(node, "") for node, label in enumerate(tree.labels)]
    widths, gone = list(map(_width, labels)), {leaves[word] for word in faded}
    for node in reversed(range(len(labels))):
        widths[node] = max(widths[node], sum(widths[child] for child in children[node]))
        if children[node] and gone.issuperset(children[node]):
            gone.add(node)

    xs, rows = [width / 2 for width in widths], [0] * len(labels)
    for node in range(len(labels)):
        left = xs[node] - sum(widths[child] for child in children[node]) / 2
        for child in children[node]:
            xs[child], rows[child] = left + widths[child] / 2, rows[node] + 1
            left += widths[child]
    for node in reversed(range(len(labels))):
        if children[node]:
            xs[node] = (xs[children[node][0]] + xs[children[node][-1]]) / 2
    bottom = max(rows, default=0)
    for leaf in leaves:  # the words stand on one line, so that the sentence can be read
        rows[leaf] = bottom

    shapes = []
    for node, parent in enumerate(tree.parents):
        x, y = xs[node], _MARGIN + rows[node] * _ROW
        branch = _line(f"M{xs[parent]:.0f} {_MARGIN + rows[parent] * _ROW + 5}L{x:.0f} {y - 13}") if node else ""
        shapes.append(_group(branch + _text(x, y, labels[node]), node in marks, node in gone))
    return max(widths, default=0), bottom * _ROW + 2 * _MARGIN, shapes


def _dependencies(tree: Tree, marks: Marks, faded: set[int]) -> tuple[float, int, list[str]]:
    """An arc's label stands at its dependent, where it has room however short the arc is."""
    texts = [spelling + marks.get(index, "") for index, spelling in enumerate(tree.spellings())]
    widths = [max(map(_width, (text, word.tag, word.dep))) for text, word in zip(texts, tree.words, strict=True)]
    xs = [right - width / 2 for right, width in zip(accumulate(widths), widths, strict=True)]
    levels = dict(_arc_levels(tree))
    foot = _MARGIN + max(levels.values(), default=1) * _ARC_STEP
    shapes = []
    for index, (word, x) in enumerate(zip(tree.words, xs, strict=True)):
        if index in levels:
            start = xs[word.head] + (6 if word.head < index else -6)
            top = foot - levels[index] * _ARC_STEP
            turn = 8 if word.head < index else -8
            arc = f"M{start:.0f} {foot}V{top + 8}q0 -8 {turn} -8H{x - turn:.0f}q{turn} 0 {turn} 8V{foot}"
        else:
            arc = f"M{x:.0f} 2V{foot}"
        arrow = _line(f"{arc}m-3 -6l3 6l3 -6") if tree.scheme else ""
        below = _text(x, foot + 14, word.dep, small=True) + _text(x, foot + 32, texts[index])
        below += _text(x, foot + 48, word.tag or word.pos, small=True)
        shapes.append(_group(arrow + below, index in marks, index in faded))
    return sum(widths), foot + 40 + _MARGIN, shapes


def _arc_levels(tree: Tree) -> Iterator[tuple[int, int]]:
    """Each dependent, and a height for its arc that clears the shorter arcs beneath it."""
    heights = [0] * len(tree.words)  # over the space after each word
    arcs = [(*sorted((index, word.head)), index) for index, word in enumerate(tree.words) if word.head >= 0]
    for left, right, index in sorted(arcs, key=lambda arc: arc[1] - arc[0]):
        level = max(heights[left:right]) + 1
        heights[left:right] = [level] * (right - left)
        yield index, level


def _width(text: str) -> float:
    """A generous guess, since the reader's browser chooses the font."""
    return _PADDING + sum(14 if east_asian_width(letter) in "WF" else 7.5 if letter.islower() else 9 for letter in text)


def _group(shapes: str, marked: bool, faded: bool) -> str:
    return f'<g fill="currentColor"{_MARKED if marked else _FADED if faded else ""}>{shapes}</g>'


def _line(path: str) -> str:
    return f'<path d="{path}" fill="none" stroke="currentColor" opacity=".6"/>'


def _text(x: float, y: int, text: str, small: bool = False) -> str:
    size = ' font-size="11" opacity=".75"' if small else ""
    return f'<text x="{x:.0f}" y="{y}"{size}>{_escaped(text)}</text>'


def _escaped(text: str) -> str:
    """XML has no way to write most control characters."""
    return escape(printable(text))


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
