"""Drawings for the terminal: trees, down the page so that any sentence fits, and carets under a line of a rule."""

from collections.abc import Callable, Iterator

from rich.cells import cell_len
from rich.text import Text

from masc_dsl.errors import Place
from masc_dsl.trees.spelling import printable
from masc_dsl.trees.tree import Marks, On, Tree
from masc_engine.cli.output import console

MARKED = "bold red"

_Layout = Callable[[int], tuple[list[int], Text, list[int]]]  # a node's line, between what goes above and below it


def draw_excerpt(line: str, place: Place, style: str = MARKED) -> Text:
    """A numbered line with carets under the place. Of a line too long for the screen, the part around the place."""
    room, column = max(console().width - 7, 40), place.column - 1
    start = max(column - room // 2, 0) if column + min(place.length, 20) >= room else 0
    before = printable(f"{'...' if start else ''}{line[start:column]}")
    shown = Text(before + printable(line[column:]))
    shown.truncate(room, overflow="ellipsis")
    carets = "^" * max(min(cell_len(line[column : column + place.length]), shown.cell_len - cell_len(before)), 1)
    margins = (f"{place.line:4} | ", "dim"), ("\n     | ", "dim")
    return Text.assemble(margins[0], shown, margins[1], " " * cell_len(before), (carets, style))


def draw_tree(tree: Tree, on: On = "tree", marks: Marks | None = None) -> Text:
    """The phrases or the dependencies. Marks are phrase nodes, or words counted from 0. `.plain` is the bare text."""
    children = tree.children(on)
    layout = (_phrase_layout if on == "tree" else _word_layout)(tree, children, marks or {})
    return Text("\n").join(line for top in children[-1] for line in _lines(top, layout))


def _phrase_layout(tree: Tree, children: dict[int, list[int]], marks: Marks) -> _Layout:
    labels = dict(enumerate(tree.labels)) | tree.spelled_leaves()

    def layout(node: int) -> tuple[list[int], Text, list[int]]:
        line = _marked(labels[node], node, marks, "cyan")
        while len(children[node]) == 1:
            (node,) = children[node]
            line.append(" ─ " if children[node] else " ", "dim")
            line.append(_marked(labels[node], node, marks, "cyan" if children[node] else ""))
        return [], line, children[node]

    return layout


def _word_layout(tree: Tree, children: dict[int, list[int]], marks: Marks) -> _Layout:
    spellings = tree.spellings()

    def layout(index: int) -> tuple[list[int], Text, list[int]]:
        word, dependents = tree.words[index], children[index]
        names, _, pointer = marks.get(index, "").partition(" ")
        line = Text.assemble(
            (printable(word.dep), "cyan"), " ", (printable(spellings[index] + names), MARKED * (index in marks))
        )
        line.append(printable(f" {word.tag or word.pos}"), "dim")
        line.append(f" {pointer}".rstrip(), MARKED)
        return [each for each in dependents if each < index], line, [each for each in dependents if each > index]

    return layout


def _marked(label: str, node: int, marks: Marks, style: str) -> Text:
    return Text(printable(label + marks.get(node, "")), MARKED if node in marks else style)


def _lines(top: int, layout: _Layout) -> Iterator[Text]:
    """Each node waits with three margins: for what is above it, for itself, and for what is below it."""
    waiting: list[Text | tuple[int, str, str, str]] = [(top, "", "", "")]
    while waiting:
        entry = waiting.pop()
        if isinstance(entry, Text):
            yield entry
            continue
        node, upper, own, lower = entry
        above, line, below = layout(node)
        for child in reversed(below):
            fork, rest = ("└─ ", "   ") if child == below[-1] else ("├─ ", "│  ")
            waiting.append((child, lower + "│  ", lower + fork, lower + rest))
        waiting.append(Text.assemble((own, "dim"), line))
        for child in reversed(above):
            fork, rest = ("┌─ ", "   ") if child == above[0] else ("├─ ", "│  ")
            waiting.append((child, upper + rest, upper + fork, upper + "│  "))
