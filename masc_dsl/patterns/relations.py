"""Every relation of Tregex and of Semgrex: what it means, and the path that it follows.

A relation is one entry in `_TREGEX` or `_SEMGREX`. The matcher, `check`, `explain` and the editor read it there.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from masc_dsl.patterns import steps
from masc_dsl.patterns.form import On
from masc_dsl.patterns.paths import (
    Chain,
    Either,
    Hop,
    NodeRange,
    NodeSet,
    Reversible,
    Same,
    Sisters,
    Traversal,
    Walk,
)
from masc_dsl.patterns.steps import Formula, Step
from masc_dsl.trees.columns import Ints, Mask, chain_ends, follow
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.graphs import Graph


class Arguments(NamedTuple):
    """What is written with a relation. `nodes` are those that a chain may pass, or that bear the label."""

    numbers: tuple[int, ...]
    nodes: NodeSet | None


# A forest keeps its traversals, so a traversal must not hold the forest, or a stream of them would fill the memory.
Route = Callable[[Forest, Arguments], Traversal]
ReversibleRoute = Callable[[Forest, Arguments], Reversible]
Order = Callable[[Graph, Ints, Ints], tuple[Ints, ...]]  # for pairs of source and target, keys to sort the targets by


def _forwards(_graph: Graph, _sources: Ints, targets: Ints) -> tuple[Ints, ...]:
    return (targets,)


def _backwards(_graph: Graph, _sources: Ints, targets: Ints) -> tuple[Ints, ...]:
    return (-targets,)


def _upwards(graph: Graph, _sources: Ints, targets: Ints) -> tuple[Ints, ...]:
    return (-graph.depth[targets],)


def _outermost_first(graph: Graph, sources: Ints, targets: Ints) -> tuple[Ints, ...]:
    """By the sister of an ancestor that holds the target: the highest, and then the nearest."""
    mine, theirs = sources, targets
    while (apart := graph.parent[mine] != graph.parent[theirs]).any():
        lead = graph.depth[mine] - graph.depth[theirs]
        mine = np.where(apart & (lead >= 0), graph.parent[mine], mine)
        theirs = np.where(apart & (lead <= 0), graph.parent[theirs], theirs)
    return graph.depth[theirs], abs(theirs - mine), targets


Direction = Literal["child", "down", "up", "sister"]  # "down" may go below the children


class RelationKind(NamedTuple):
    """Only `help` and `route` are needed to search. The later fields let `explain` and `check` say more."""

    help: str  # of `A relation B`
    route: Route
    label: Literal["target", "path"] | None = None  # whether it takes a dependency label, and what that tests
    order: Order = _forwards  # in which Tregex or Semgrex meets the candidates, of which `?` binds the first
    similar: str = ""  # the wider or opposite relations that `explain` tries when this one fails
    reads_heads: bool = True  # false for a relation of word order, which holds in a file without heads too
    direction: Direction | None = None  # in which B lies
    one_target: bool = False  # whether there is at most one B
    reflexive: bool = False  # whether B may be A
    implies: str = ""  # the relations that hold wherever this one does
    inverse: str = ""  # a relation that leads from B to A and to no other node

    @property
    def runs_backwards(self) -> bool:
        """Whether its candidates are met from the last in preorder to the first."""
        return self.order in (_backwards, _upwards)


def graph_of(forest: Forest, on: On) -> Graph:
    return forest.phrases if on == "tree" else forest.deps


def same_tree(source: Graph, target: Graph) -> Traversal:
    """To every node of the sentence, in the same tree or in the other."""
    return NodeRange(lambda nodes: (target.starts[source.tree[nodes]], target.starts[source.tree[nodes] + 1]))


def _reverse(route: ReversibleRoute) -> Route:
    return lambda forest, given: route(forest, given).reversed()


def _parent(forest: Forest, _: Arguments) -> Hop:
    return Hop(forest.phrases.parent)


def _hop(forest: Forest, name: Hashable, step: Formula | None, back: Formula) -> Hop:
    """Without `step`, it is found by undoing `back`."""

    def build() -> Hop:
        forwards = Step(forest.phrases, step or partial(steps.inverse, back), is_costly=not step)
        return Hop(forwards, Step(forest.phrases, back))

    return forest.remember(name, build)


def _child(forest: Forest, position: int) -> Hop:
    down = partial(steps.nth_child, position) if position > 0 else steps.last_child if position == -1 else None
    return _hop(forest, ("child", position), down, partial(steps.parent_of_nth, position))


def _first_child(forest: Forest, _: Arguments) -> Hop:
    return _child(forest, 1)


def _last_child(forest: Forest, _: Arguments) -> Hop:
    return _child(forest, -1)


def _nth_child(forest: Forest, given: Arguments) -> Hop:
    return _child(forest, *given.numbers)


def _only_child(forest: Forest, _: Arguments) -> Hop:
    return _hop(forest, "only child", steps.only_child, steps.parent_of_only)


def _next_sister(forest: Forest, _: Arguments) -> Hop:
    return _hop(forest, "next sister", steps.next_sister, steps.previous_sister)


def _walk(route: Callable[[Forest, Arguments], Hop]) -> ReversibleRoute:
    return lambda forest, given: Walk((hop := route(forest, given)).step, back=hop.back)


def _first_leaf(forest: Forest) -> Step:
    return forest.remember("first leaf", lambda: Step(forest.phrases, steps.first_leaf))


def _leftmost(forest: Forest, _: Arguments) -> Reversible:
    first_leaf = _first_leaf(forest)
    return NodeRange(lambda nodes: (nodes + 1, first_leaf[nodes] + 1))


def _chain(route: Route) -> Route:
    return lambda forest, given: Chain(route(forest, given), given.nodes) if given.nodes else route(forest, given)


def _either(first: Route, second: Route) -> Route:
    return lambda forest, given: Either(first(forest, given), second(forest, given))


def _sisters(on: On, side: int) -> Route:
    return lambda forest, _: Sisters(graph_of(forest, on).parent, side)


def _same(_forest: Forest, _: Arguments) -> Traversal:
    return Same()


def _descendants(forest: Forest, _: Arguments, only: Mask | None = None) -> Reversible:
    phrases = forest.phrases
    return NodeRange(lambda nodes: (nodes + 1, phrases.end[nodes]), only)


def _leaves(forest: Forest, given: Arguments) -> Traversal:
    return _descendants(forest, given, forest.phrases.is_leaf)


def _later(forest: Forest, _: Arguments) -> Reversible:
    phrases = forest.phrases
    return NodeRange(lambda nodes: (phrases.end[nodes], phrases.starts[phrases.tree[nodes] + 1]))


def _next(forest: Forest, _: Arguments) -> Reversible:
    """The nodes that begin at the next word are consecutive, down to that word's leaf."""
    phrases, first_leaf = forest.phrases, _first_leaf(forest)

    def bounds(nodes: Ints) -> tuple[Ints, Ints]:
        after = phrases.end[nodes]
        following = after % phrases.size  # after the last tree, the top of the first
        return after, (first_leaf[following] + 1) * (phrases.parent[following] >= 0)

    return NodeRange(bounds)


def _opening_of_previous(forest: Forest, _: Arguments) -> Traversal:
    """The largest phrase that ends just before, and its leftmost descendants: what Tregex's `,+` steps to."""
    phrases, first_leaf = forest.phrases, _first_leaf(forest)

    largest = phrases.previous_sister[chain_ends(np.where(phrases.previous_sister < 0, phrases.parent, -1))]

    def bounds(nodes: Ints) -> tuple[Ints, Ints]:
        before = largest[nodes]
        return np.maximum(before, 0), np.where(before < 0, 0, first_leaf[np.maximum(before, 0)] + 1)

    return NodeRange(bounds)


def _head(forest: Forest, _: Arguments) -> Reversible:
    return Hop(forest.head_child)


def _heads(forest: Forest, _: Arguments) -> Reversible:
    return Walk(forest.head_child)


def _nth_leaf(forest: Forest, given: Arguments) -> Traversal:
    phrases, (position,) = forest.phrases, given.numbers
    word = phrases.first_word + position - 1 if position > 0 else phrases.last_word + position + 1
    return Hop(follow(phrases.leaves, np.where(phrases.length >= abs(position), word, -1)))


def _governor(side: int = 0) -> ReversibleRoute:
    """To the governor, wherever it is or only on one side."""

    def route(forest: Forest, given: Arguments) -> Reversible:
        deps = forest.deps
        step = np.where((deps.parent - deps.nodes) * side > 0, deps.parent, -1) if side else deps.parent
        return Hop(np.where(given.nodes.mask[:-1], step, -1) if given.nodes else step)

    return route


def _governors(forest: Forest, given: Arguments) -> Reversible:
    fewest, most = (given.numbers[0], given.numbers[-1]) if given.numbers else (1, None)
    return Walk(forest.deps.parent, fewest, most, given.nodes.mask if given.nodes else None)


def _neighbour(side: int, sharing: str) -> Route:
    """To the next word on one side, if it has the same `tree` or the same `parent`."""

    def step(deps: Graph) -> Ints:
        shared, beside = getattr(deps, sharing), deps.nodes + side
        return np.where((np.append(shared, -1)[beside] == shared) & (shared >= 0), beside, -1)

    return lambda forest, _: Hop(forest.remember((sharing, side), lambda: step(forest.deps)))


def _earlier_words(forest: Forest, _: Arguments) -> Reversible:
    deps = forest.deps
    return NodeRange(lambda words: (deps.starts[deps.tree[words]], words))


def _later_words(forest: Forest, _: Arguments) -> Reversible:
    deps = forest.deps
    return NodeRange(lambda words: (words + 1, deps.starts[deps.tree[words] + 1]))


_children = _reverse(_parent)
_to_child = partial(RelationKind, direction="child", one_target=True, implies="< <<", inverse=">", similar="< <<")
_to_parent = partial(RelationKind, direction="up", implies="> >>", similar="> >>")
_to_descendant = partial(RelationKind, direction="down")
_to_ancestor = partial(RelationKind, direction="up", order=_upwards, similar=">>")
_to_sister = partial(RelationKind, direction="sister")
_in_word_order = partial(RelationKind, reads_heads=False)

_TREGEX = {
    "<": _to_child("A is the parent of B", _children, similar="<< >", one_target=False),
    ">": _to_parent("A is a child of B", _parent, similar=">> <", one_target=True),
    "<<": _to_descendant("A dominates B", _descendants, similar=">>"),
    ">>": _to_ancestor("A is dominated by B", _reverse(_descendants), similar="<<"),
    "<,": _to_child("B is the first child of A", _first_child),
    ">,": _to_parent("A is the first child of B", _reverse(_first_child)),
    "<-": _to_child("B is the last child of A", _last_child),
    ">-": _to_parent("A is the last child of B", _reverse(_last_child)),
    "<i": _to_child("B is child number i of A; -1 is the last", _nth_child),
    ">i": _to_parent("A is child number i of B; -1 is the last", _reverse(_nth_child)),
    "<:": _to_child("B is the only child of A", _only_child),
    ">:": _to_parent("A is the only child of B", _reverse(_only_child)),
    "<<,": _to_descendant("B is a leftmost descendant of A", _leftmost, similar="<<", implies="<<"),
    ">>,": _to_ancestor("A is a leftmost descendant of B", _reverse(_leftmost)),
    "<<-": _to_descendant("B is a rightmost descendant of A", _walk(_last_child), similar="<<", implies="<<"),
    ">>-": _to_ancestor("A is a rightmost descendant of B", _reverse(_walk(_last_child))),
    "<<:": _to_descendant("A dominates B through only children", _walk(_only_child), similar="<<", implies="<<"),
    ">>:": _to_ancestor("B dominates A through only children", _reverse(_walk(_only_child))),
    "<<<": _to_descendant("B is a leaf under A", _leaves),
    "<<<i": _to_descendant("B is leaf number i under A; -1 is the last", _nth_leaf),
    "<#": _to_child("B is the head child of A", _head),
    ">#": _to_parent("A is the head child of B", _reverse(_head)),
    "<<#": _to_descendant("B heads A, at any depth", _heads, similar="<<", implies="<<"),
    ">>#": _to_ancestor("A heads B, at any depth", _reverse(_heads)),
    "$": _to_sister("A is a sister of B", _either(_sisters("tree", 1), _sisters("tree", -1))),
    "$+": _to_sister(
        "B is the next sister of A",
        _next_sister,
        similar="$++ $- .",
        one_target=True,
        implies="$++ $",
        inverse="$-",
    ),
    "$-": _to_sister(
        "B is the sister just before A",
        _reverse(_next_sister),
        similar="$-- $+ ,",
        one_target=True,
        implies="$-- $",
        inverse="$+",
    ),
    "$++": _to_sister("B is a later sister of A", _sisters("tree", 1), order=_backwards, similar="$-- ..", implies="$"),
    "$--": _to_sister("B is an earlier sister of A", _sisters("tree", -1), similar="$++ ,,", implies="$"),
    ".": RelationKind("B begins just after A ends", _next, similar="..", implies=".."),
    ",": RelationKind("B ends just before A begins", _reverse(_next), similar=",,", implies=",,"),
    "..": RelationKind("B begins after A ends", _later, order=_outermost_first),
    ",,": RelationKind("B ends before A begins", _reverse(_later), order=_outermost_first),
    "<+": _to_descendant("A <+(C) B: A dominates B, with only C between them", _chain(_children), similar="<<"),
    ">+": _to_ancestor("A >+(C) B: B dominates A, with only C between them", _chain(_parent)),
    ".+": RelationKind("A .+(C) B: B follows A, with only C between them", _chain(_next)),
    ",+": RelationKind("A ,+(C) B: B precedes A, with only C between them", _chain(_opening_of_previous)),
    "==": RelationKind("A and B are the same node", _same, reflexive=True),
    "<=": RelationKind("B is A itself or a child of A", _either(_same, _children), reflexive=True),
    ":": RelationKind(
        "B is anywhere in the same tree", lambda forest, _: same_tree(forest.phrases, forest.phrases), reflexive=True
    ),
}
SYNONYMS = {
    "<`": "<-",
    ">`": ">-",
    "<<`": "<<-",
    ">>`": ">>-",
    "$.": "$+",
    "$,": "$-",
    "$..": "$++",
    "$,,": "$--",
}
_SEMGREX = {
    ">": RelationKind(
        "A is the governor of B", _reverse(_governor()), "target", similar="< >>", implies=">>", inverse="<"
    ),
    "<": RelationKind(
        "A is a dependent of B", _governor(), "path", similar="> <<", direction="up", one_target=True, implies="<<"
    ),
    ">>": RelationKind(
        "B is below A, at any depth; a label tests B's own", _reverse(_governors), "target", similar="<<"
    ),
    "<<": RelationKind(
        "B is above A, at any depth; a label tests the edge from B",
        _governors,
        "path",
        order=_upwards,
        similar=">>",
        direction="up",
    ),
    "<>": RelationKind("B is the governor or a dependent of A", _either(_governor(), _reverse(_governor())), "path"),
    ">++": RelationKind(
        "B is a dependent of A, to its right",
        _reverse(_governor(-1)),
        "target",
        similar=">",
        implies="> >>",
        inverse="<",
    ),
    ">--": RelationKind(
        "B is a dependent of A, to its left", _reverse(_governor(1)), "target", similar=">", implies="> >>", inverse="<"
    ),
    "<++": RelationKind("B is the governor of A, to its right", _governor(1), "path", similar="<", direction="up"),
    "<--": RelationKind("B is the governor of A, to its left", _governor(-1), "path", similar="<", direction="up"),
    "$+": RelationKind(
        "B is the word after A, and has the same governor", _neighbour(1, "parent"), similar="$++", one_target=True
    ),
    "$-": RelationKind(
        "B is the word before A, and has the same governor", _neighbour(-1, "parent"), similar="$--", one_target=True
    ),
    "$++": RelationKind("B is a later word with the same governor as A", _sisters("deps", 1)),
    "$--": RelationKind("B is an earlier word with the same governor as A", _sisters("deps", -1)),
    ".": _in_word_order(
        "B is the word after A", _neighbour(1, "tree"), similar="..", one_target=True, implies="..", inverse="-"
    ),
    "-": _in_word_order(
        "B is the word before A", _neighbour(-1, "tree"), similar="--", one_target=True, implies="--", inverse="."
    ),
    "..": _in_word_order("B is a later word than A", _later_words),
    "--": _in_word_order("B is an earlier word than A", _earlier_words),
    "==": _in_word_order("A and B are the same word", _same, reflexive=True),
    ":": _in_word_order(
        "B is anywhere in the same sentence", lambda forest, _: same_tree(forest.deps, forest.deps), reflexive=True
    ),
}

RELATIONS: dict[On, dict[str, RelationKind]] = {
    "tree": _TREGEX | {synonym: _TREGEX[symbol] for synonym, symbol in SYNONYMS.items()},
    "deps": _SEMGREX,
}


def symbols_leading(on: On, *directions: Direction) -> frozenset[str]:
    return frozenset(symbol for symbol, kind in RELATIONS[on].items() if kind.direction in directions)
