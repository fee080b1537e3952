"""Tsurgeon's operations, carried out on a draft for one match."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from masc_dsl.errors import Identifier
from masc_dsl.patterns.regexes import MAX_SECONDS, compile_java
from masc_dsl.rules.surgery.draft import Node, Piece, TreeDraft
from masc_dsl.rules.surgery.faults import SurgeryError
from masc_dsl.rules.surgery.operands import NewLabel, Operand, Operation, Position, TreeLiteral, replacement_pieces
from masc_dsl.trees.spelling import escape

_INDEX = re.compile(r".-([0-9]{1,9})$")
_UNWRITABLE = re.compile(r"[\s()]")
MAX_LABEL_LENGTH = 10_000


class Site:
    """One match in a draft: the nodes that its names stand for, and what its variable groups captured."""

    def __init__(self, draft: TreeDraft, nodes: dict[str, Node], variables: Mapping[str, str | None]) -> None:
        self.draft = draft
        self.nodes = nodes
        self.variables = variables
        self.labels_before, self.depths_before = draft.labels[:], draft.depths[:]
        self.last_index: int | None = None

    def perform(self, operation: Operation) -> None:
        """An optional name that is unbound is passed over; so is an operation that cannot do without it."""
        nodes = self.nodes
        operands: list[Operand | Node] = []
        for name, wanted in operation.conditions:
            if (name.text in nodes) != wanted:
                return
        for operand in operation.operands:
            if isinstance(operand, Identifier):
                if operand.text in nodes:
                    operands.append(nodes[operand.text])
            elif not isinstance(operand, Position) or operand.anchor.text in nodes:
                operands.append(operand)
        if len(operands) == len(operation.operands) or operation.keyword in ("delete", "prune", "coindex"):
            OPERATIONS[operation.keyword](self, *operands)

    def finish(self) -> bool:
        """Whether the operations have changed the tree."""
        self.draft.settle(self.labels_before[0])
        return self.draft.labels != self.labels_before or self.draft.depths != self.depths_before

    def make(self, *sources: Node | TreeLiteral) -> Piece:
        """Copies of nodes, and the nodes of templates."""
        whole = Piece([], [], [])
        for source in sources:
            if isinstance(source, TreeLiteral):
                piece = self.make_footed(source)[0]
            else:
                index = self.draft.nodes.index(source)
                piece = self.draft.copy(index, self.draft.end(index))
            whole = Piece(whole.nodes + piece.nodes, whole.labels + piece.labels, whole.depths + piece.depths)
        return whole

    def make_footed(self, template: TreeLiteral) -> tuple[Piece, Node]:
        """A new tree and its foot. A bare label is its own foot."""
        piece, feet = Piece([], [], []), []
        for part, depth in template.walk():
            label, name, is_foot = part.read()
            piece.nodes.append(node := self.draft.new_node())
            piece.labels.append(label)
            piece.depths.append(depth)
            if name:
                self.nodes[name] = node
            if is_foot:
                feet.append(node)
        return piece, (feet or piece.nodes)[0]

    def put(self, piece: Piece, position: Position) -> None:
        draft, anchor = self.draft, self.nodes[position.anchor.text]
        if not draft.holds(anchor):
            raise SurgeryError(f"`{position.anchor.text}` has been removed, or lies within the node that is moved")
        index = draft.nodes.index(anchor)
        if position.relation in ("$+", "$-"):
            draft.paste(piece, index if position.relation == "$+" else draft.end(index), draft.depths[index])
            return
        gaps, number = [*draft.children(index), draft.end(index)], int(position.relation[1:])
        if abs(number) > len(gaps):
            raise SurgeryError(f"`{position.anchor.text}` has too few children for `{position.relation}`")
        draft.paste(piece, gaps[number - (number > 0)], draft.depths[index] + 1)


def _delete(site: Site, *nodes: Node) -> None:
    for node in nodes:
        site.draft.set_aside(site.draft.take(node))


def _prune(site: Site, *nodes: Node) -> None:
    for node in nodes:
        parent = site.draft.parent(site.draft.nodes.index(node))
        _delete(site, node)
        site.draft.prune_upwards(parent)


def _excise(site: Site, top: Node, bottom: Node) -> None:
    draft = site.draft
    upper, lower = draft.nodes.index(top), draft.nodes.index(bottom)
    is_below = upper <= lower < draft.end(upper)
    draft.swap(top, draft.take_children(bottom) if is_below else draft.copy(lower + 1, draft.end(lower)))


def _relabel(site: Site, node: Node, new: NewLabel) -> None:
    named = {}
    for kind, name in replacement_pieces(new.text) if new.regex is not None else ():
        if kind == "node":
            named[kind, name] = site.draft.label(site.nodes[name]) if name in site.nodes else ""
        elif kind == "variable":
            named[kind, name] = site.variables.get(name) or ""
    site.draft.relabel(node, _new_label(site.draft.label(node), new.text, new.regex, tuple(named.items())))


@lru_cache(maxsize=4096)
def _new_label(old: str, text: str, regex: str | None, named: tuple[tuple[tuple[str, str], str], ...]) -> str:
    """`named` holds what each `={node}` and `%{variable}` stands for. A treebank has few labels, so this is cached."""

    def expanded(found: Any) -> str:
        return "".join(
            found[int(part) if part.isdecimal() else part] or "" if kind == "group" else values.get((kind, part), part)
            for kind, part in replacement_pieces(text)
        )

    values = dict(named)
    try:
        label = text if regex is None else compile_java(regex).sub(expanded, old, timeout=MAX_SECONDS)
    except TimeoutError:
        raise SurgeryError(f"the regex ran for more than {MAX_SECONDS} seconds") from None
    if not 0 < len(label) <= MAX_LABEL_LENGTH:
        raise SurgeryError(f"the label {old[:40]} would become {'endlessly long' if label else 'empty'}")
    return _UNWRITABLE.sub(lambda found: escape(found[0]), label)


def _insert(site: Site, source: Node | TreeLiteral, position: Position) -> None:
    site.put(site.make(source), position)


def _move(site: Site, node: Node, position: Position) -> None:
    site.put(site.draft.take(node), position)


def _moveprune(site: Site, node: Node, position: Position) -> None:
    parent = site.draft.parent(site.draft.nodes.index(node))
    _move(site, node, position)
    site.draft.prune_upwards(parent)


def _replace(site: Site, node: Node, *sources: Node | TreeLiteral) -> None:
    site.draft.swap(node, site.make(*sources))


def _create_subtree(site: Site, template: TreeLiteral, *ends: Node) -> None:
    draft, (piece, foot) = site.draft, site.make_footed(template)
    first, last = min(map(draft.nodes.index, ends)), max(map(draft.nodes.index, ends))
    if not all(map(draft.holds, ends)):
        raise SurgeryError("a node that `createSubtree` names has been removed")
    if draft.parent(first) != draft.parent(last):
        raise SurgeryError("the two nodes are not sisters")
    depth = draft.depths[first]
    run = draft.cut(first, draft.end(last))
    draft.paste(piece, first, depth)
    draft.give_children(foot, run)


def _adjoin(site: Site, template: TreeLiteral, node: Node) -> None:
    (piece, foot), children = site.make_footed(template), site.draft.take_children(node)
    site.draft.swap(node, piece)
    site.draft.give_children(foot, children)


def _adjoin_keeping_top(site: Site, template: TreeLiteral, node: Node) -> None:
    draft, (piece, foot) = site.draft, site.make_footed(template)
    draft.set_aside(piece)
    draft.give_children(foot, draft.take_children(node))
    draft.give_children(node, draft.take_children(piece.nodes[0]))


def _adjoin_keeping_foot(site: Site, template: TreeLiteral, node: Node) -> None:
    piece, foot = site.make_footed(template)
    site.draft.swap(node, piece)
    site.draft.swap(foot, site.draft.take(node))


def _coindex(site: Site, *nodes: Node) -> None:
    site.last_index = (site.last_index or _highest_index(site.draft.spelled(site.labels_before))) + 1
    for node in nodes:
        site.draft.relabel(node, f"{site.draft.label(node)}-{site.last_index}")


def _highest_index(labels: Sequence[str]) -> int:
    return max((int(found[1]) for found in map(_INDEX.search, labels) if found), default=0)


OPERATIONS: dict[str, Callable[..., None]] = {
    "delete": _delete,
    "prune": _prune,
    "excise": _excise,
    "relabel": _relabel,
    "insert": _insert,
    "move": _move,
    "moveprune": _moveprune,
    "replace": _replace,
    "createSubtree": _create_subtree,
    "adjoin": _adjoin,
    "adjoinH": _adjoin_keeping_top,
    "adjoinF": _adjoin_keeping_foot,
    "coindex": _coindex,
}
