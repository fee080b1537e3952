"""Tsurgeon's operations, carried out on a draft for one match."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from masc_dsl.editing.surgery_draft import Draft, Node, SurgeryError
from masc_dsl.editing.surgery_operands import Name, NewLabel, Operand, Operation, Position, Template
from masc_dsl.matching.regexes import MAX_SECONDS, compile_java
from masc_dsl.trees.spelling import escape

_INDEX = re.compile(r".-([0-9]{1,9})$")
_UNWRITABLE = re.compile(r"[\s()]")
MAX_LABEL_LENGTH = 10_000


class Site:
    """One match in a draft: the nodes that its names stand for, and what its variable groups captured."""

    def __init__(self, draft: Draft, nodes: dict[str, Node], variables: Mapping[str, str | None]) -> None:
        self.draft = draft
        self.nodes = nodes
        self.variables = variables
        self.last_index: int | None = None

    def perform(self, operation: Operation) -> None:
        """An optional name that is unbound is passed over; so is an operation that cannot do without it."""
        if any((name.text in self.nodes) != wanted for name, wanted in operation.conditions):
            return
        operands = [operand for operand in operation.operands if self._is_bound(operand)]
        if len(operands) == len(operation.operands) or operation.keyword in ("delete", "prune", "coindex"):
            OPERATIONS[operation.keyword](self, *map(self._resolve, operands))

    def _is_bound(self, operand: Operand) -> bool:
        name = operand.anchor if isinstance(operand, Position) else operand
        return not isinstance(name, Name) or name.text in self.nodes

    def _resolve(self, operand: Operand) -> Any:
        return self.nodes[operand.text] if isinstance(operand, Name) else operand

    def make(self, source: Node | Template) -> Node:
        """A copy of a node, or the nodes of a template."""
        return source.copy() if isinstance(source, Node) else self.make_footed(source)[0]

    def make_footed(self, template: Template) -> tuple[Node, Node]:
        """The top and the foot of a new tree. A bare label is both."""
        feet: list[Node] = []

        def build(part: Template) -> Node:
            label, name, is_foot = part.read()
            node = Node(label)
            node.adopt([build(child) for child in part.children])
            if name:
                self.nodes[name] = node
            if is_foot:
                feet.append(node)
            return node

        top = build(template)
        return top, feet[0] if feet else top

    def put(self, node: Node, position: Position) -> None:
        anchor = self.nodes[position.anchor.text]
        if not self.draft.holder.covers(anchor):
            raise SurgeryError(f"`{position.anchor.text}` has been removed, or lies within the node that is moved")
        if position.relation in ("$+", "$-"):
            self.draft.swap(anchor, [node, anchor] if position.relation == "$+" else [anchor, node])
            return
        count, number = len(anchor.children), int(position.relation[1:])
        if abs(number) > count + 1:
            raise SurgeryError(f"`{position.anchor.text}` has too few children for `{position.relation}`")
        index = count + 1 + number if number < 0 else max(number - 1, 0)
        anchor.adopt([*anchor.children[:index], node, *anchor.children[index:]])


def _delete(site: Site, *nodes: Node) -> None:
    for node in nodes:
        site.draft.swap(node, [])


def _prune(site: Site, *nodes: Node) -> None:
    for node in nodes:
        parent = node.parent
        site.draft.swap(node, [])
        site.draft.prune_upwards(parent)


def _excise(site: Site, top: Node, bottom: Node) -> None:
    site.draft.swap(top, bottom.disown() if top.covers(bottom) else [child.copy() for child in bottom.children])


def _relabel(site: Site, node: Node, new: NewLabel) -> None:
    label = new.text
    if new.regex is not None:
        try:
            label = compile_java(new.regex).sub(lambda m: "".join(_expand(site, new, m)), node.label, timeout=MAX_SECONDS)
        except TimeoutError:
            raise SurgeryError(f"the regex ran for more than {MAX_SECONDS} seconds") from None
    if not 0 < len(label) <= MAX_LABEL_LENGTH:
        raise SurgeryError(f"the label {node.label[:40]} would become {'endlessly long' if label else 'empty'}")
    node.label = _UNWRITABLE.sub(lambda found: escape(found[0]), label)


def _expand(site: Site, new: NewLabel, found: Any) -> Iterator[str]:
    for kind, text in new.pieces():
        match kind:
            case "group":
                yield found[int(text) if text.isdecimal() else text] or ""
            case "node":
                yield site.nodes[text].label if text in site.nodes else ""
            case "variable":
                yield site.variables.get(text) or ""
            case _:
                yield text


def _insert(site: Site, source: Node | Template, position: Position) -> None:
    site.put(site.make(source), position)


def _move(site: Site, node: Node, position: Position) -> None:
    site.draft.swap(node, [])
    site.put(node, position)


def _moveprune(site: Site, node: Node, position: Position) -> None:
    parent = node.parent
    _move(site, node, position)
    site.draft.prune_upwards(parent)


def _replace(site: Site, node: Node, *sources: Node | Template) -> None:
    site.draft.swap(node, [site.make(source) for source in sources])


def _create_subtree(site: Site, template: Template, first: Node, last: Node | None = None) -> None:
    parent, last = first.parent, last or first
    if parent is None or last.parent is not parent:
        raise SurgeryError("the two nodes are not sisters")
    start, end = sorted(map(parent.children.index, (first, last)))
    top, foot = site.make_footed(template)
    foot.adopt(parent.children[start : end + 1])
    parent.adopt([*parent.children[:start], top, *parent.children[end + 1 :]])


def _adjoin(site: Site, template: Template, node: Node) -> None:
    top, foot = site.make_footed(template)
    foot.adopt(node.disown())
    site.draft.swap(node, [top])


def _adjoin_keeping_top(site: Site, template: Template, node: Node) -> None:
    top, foot = site.make_footed(template)
    foot.adopt(node.disown())
    node.adopt(top.disown())


def _adjoin_keeping_foot(site: Site, template: Template, node: Node) -> None:
    top, foot = site.make_footed(template)
    if foot is not top:
        site.draft.swap(node, [top])
        site.draft.swap(foot, [node])


def _coindex(site: Site, *nodes: Node) -> None:
    site.last_index = (site.last_index or _highest_index(site.draft.labels)) + 1
    for node in nodes:
        node.label += f"-{site.last_index}"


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
