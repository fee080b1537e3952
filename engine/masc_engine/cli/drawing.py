"""Trees drawn in the terminal, down the page so that any sentence fits its width."""

from collections.abc import Callable, Iterator, Mapping

from rich.text import Text

from masc_dsl.matching.form import On
from masc_dsl.trees.tree import Tree

MARKED = "bold red"
Marks = Mapping[int, str]  # the nodes to highlight, each with a note such as "=subject", or with none

_Layout = Callable[[int], tuple[list[int], Text, list[int]]]  # a node's line, between what goes above and below it


def draw_tree(tree: Tree, on: On = "tree", marks: Marks | None = None) -> Text:
    """The phrases or the dependencies. Marks are phrase nodes, or words counted from 0. `.plain` is the bare text."""
    parents = tree.parents if on == "tree" else [word.head for word in tree.words]
    children: dict[int, list[int]] = {node: [] for node in range(-1, len(parents))}
    for node, parent in enumerate(parents):
        children[parent].append(node)
    layout = (_phrase_layout if on == "tree" else _word_layout)(tree, children, marks or {})
    return Text("\n").join(line for top in children[-1] for line in _lines(top, layout))


def _phrase_layout(tree: Tree, children: dict[int, list[int]], marks: Marks) -> _Layout:
    def layout(node: int) -> tuple[list[int], Text, list[int]]:
        line = _marked(tree.labels[node], node, marks, "cyan")
        while len(children[node]) == 1:
            (node,) = children[node]
            line.append(" ─ " if children[node] else " ", "dim")
            line.append(_marked(tree.labels[node], node, marks, "cyan" if children[node] else ""))
        return [], line, children[node]

    return layout


def _word_layout(tree: Tree, children: dict[int, list[int]], marks: Marks) -> _Layout:
    def layout(index: int) -> tuple[list[int], Text, list[int]]:
        word, dependents = tree.words[index], children[index]
        line = Text.assemble((word.dep, "cyan"), " ", _marked(word.text, index, marks, ""), (f" {word.tag}", "dim"))
        return [each for each in dependents if each < index], line, [each for each in dependents if each > index]

    return layout


def _marked(label: str, node: int, marks: Marks, style: str) -> Text:
    return Text(label + marks[node], MARKED) if node in marks else Text(label, style)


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
