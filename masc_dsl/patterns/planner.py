"""From the intermediate form to the evaluator's conditions: slots for names, and `%name` looked up."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Literal as OneOf
from typing import NamedTuple

from masc_dsl.patterns.attributes import LABELS
from masc_dsl.patterns.binders import Bind, Group, Refer, SlotValue, edge, edge_label, head_word, itself
from masc_dsl.patterns.descriptions import Check, Choices, Description, Subpattern, shared
from masc_dsl.patterns.enhanced_relations import (
    DEPARTURES,
    ENHANCED_ROUTES,
    ArcDescription,
    arc_edge,
    arc_label,
    arrival,
)
from masc_dsl.patterns.evaluator import (
    Agreement,
    Binder,
    Condition,
    Every,
    Negated,
    NodeFinder,
    Optionally,
    Related,
    Some,
)
from masc_dsl.patterns.form import (
    AllOf,
    AnyOf,
    Backreference,
    Comparison,
    Constraint,
    LabelLink,
    Literal,
    Maybe,
    Name,
    Node,
    Not,
    On,
    Pattern,
    Reference,
    Regex,
    Relation,
    Test,
    Value,
    either_node,
    walk,
)
from masc_dsl.patterns.regexes import CASELESS, spelled_out
from masc_dsl.patterns.relations import RELATIONS

Slot = tuple[OneOf["tree", "deps", "variable", "edge"], str]


class MatchPlan(NamedTuple):
    root: NodeFinder
    slots: dict[Slot, int]  # the lines of the table
    shown: list[Slot]  # those that are bound outside negation, in the order of the text
    required: list[Description]  # what some node must fit; those that are likeliest to be absent come first


class Planner:
    """With `every_name` false, only what decides whether a root matches is bound. `enhanced` plans for DEPS graphs."""

    def __init__(
        self,
        words: Mapping[str, frozenset[str]],
        patterns: Mapping[str, Subpattern],
        first_only: bool,
        every_name: bool,
        enhanced: bool = False,
    ) -> None:
        self._words, self._patterns = words, patterns
        self._first_only, self._every_name, self._enhanced = first_only, every_name, enhanced
        self._slots: dict[Slot, int] = {}
        self._filled: set[Slot] = set()  # the slots that may be bound at the point reached
        self._mentions: Counter[Slot] = Counter()
        self._optionals = 0  # those around the point reached that bind their first candidate

    def plan(self, clauses: Sequence[Pattern], unless: Sequence[Pattern]) -> MatchPlan:
        self._mentions = Counter(slot for pattern in (*clauses, *unless) for slot in _mentions(pattern))
        first = clauses[0]
        root = self._node(either_node(first.alternatives), first.on)
        later = [self._anywhere(either_node(clause.alternatives), first.on, clause.on) for clause in clauses[1:]]
        bound = set(self._filled)
        shown = [slot for slot in self._slots if slot in bound and slot[0] != "edge"]
        for clause in unless:
            later.append(Negated(self._anywhere(either_node(clause.alternatives), first.on, clause.on)))
            self._filled = set(bound)
        if later:
            root = NodeFinder(root.description, root.binders, root.conditions + later, not root.exact, root.writes)
        return MatchPlan(root, self._slots, shown, sorted(dict.fromkeys(root.required), key=attrgetter("cost")))

    def _anywhere(self, node: Node, source: On, on: On) -> Condition:
        slot, target = self._slot_holding(node, on), self._node(node, on)
        return Related(
            source, None, target, slot=slot, binds_target=self._is_bound(node, on), agreement=_agreement(target)
        )

    def _slot_holding(self, node: Node, on: On) -> int | None:
        name = node.known_as or ""
        return self._slots[on, name] if (on, name) in self._filled else None

    def _node(self, node: Node, on: On, label: Test | None = None, by: Relation | None = None) -> NodeFinder:
        tests = [part for part in node.description if isinstance(part, Test)]
        references = [part for part in node.description if not isinstance(part, Test)]
        if label and node.negated:
            return self._node(Node((), node.span, constraint=Relation("==", node, node.span)), on, label, by)
        binders: list[Binder] = [self._refer(part, on, node.negated) for part in references]
        binds = self._variables(tests, on) if not node.negated else []
        if by:
            binds += self._edge_names(by, edge_label, edge)
        if node.name:
            binds += self._name(node.name.text, on)
        description = self._description(tests + ([label] if label else []), on, node.negated and not references)
        conditions = [self._condition(part, on) for part in node.conjuncts]
        consults = bool(references) or any(bind.full for bind in binds)
        return NodeFinder(description, [*binders, *binds], conditions, consults, bool(binds))

    def _condition(self, constraint: Constraint, on: On) -> Condition:
        before = set(self._filled)
        match constraint:
            case AllOf(parts):
                return Every([self._condition(part, on) for part in parts])
            case Maybe(part):
                # In Tregex `?< A` binds its first candidate, but `?[< A < B]` and `?[< A | < B]` bind each.
                first_only = self._first_only and not isinstance(part, AllOf | AnyOf)
                self._optionals += first_only
                optional = Optionally(self._condition(part, on), first_only)
                self._optionals -= first_only
                return optional
            case Not(part):
                negated, self._filled = Negated(self._condition(part, on)), before
                return negated
            case AnyOf(parts):
                branches, after = [], set(before)
                for part in parts:
                    self._filled = set(before)
                    branches.append(self._condition(part, on))
                    after |= self._filled
                self._filled = after
                return Some(branches)
            case Relation():
                return self._relation(constraint, on)

    def _relation(self, relation: Relation, on: On) -> Condition:
        if relation.symbol == ":":
            return self._anywhere(relation.target, on, on)
        if self._enhanced and relation.symbol in DEPARTURES:
            return self._over_arc(relation)
        kind, label, via = RELATIONS[on][relation.symbol], relation.label, relation.via
        through = None
        if via:
            through = self._description([part for part in via.description if isinstance(part, Test)], on, via.negated)
        elif label and kind.label == "path":
            through, label = self._description([label], on, False), None
        slot, target = self._slot_holding(relation.target, on), self._node(relation.target, on, label, relation)
        order = kind.order if self._optionals else None
        is_bound = self._is_bound(relation.target, on)
        route = ENHANCED_ROUTES.get(relation.symbol, kind.route) if self._enhanced else kind.route
        return Related(on, route, target, relation.numbers, through, slot, is_bound, order, _agreement(target))

    def _over_arc(self, relation: Relation) -> Condition:
        binds = self._edge_names(relation, arc_label, arc_edge)
        labelled = shared(
            ArcDescription, "deps", (self._check(relation.label, "deps"),) if relation.label else (), False
        )
        arrives = Related("deps", arrival, self._node(relation.target, "deps"), binds_target=True)
        arc = NodeFinder(labelled, list(binds), [arrives], any(bind.full for bind in binds), bool(binds))
        order = RELATIONS["deps"][">"].order if self._optionals else None
        return Related("deps", DEPARTURES[relation.symbol], arc, relation.numbers, order=order)

    def _edge_names(self, relation: Relation, label_of: SlotValue, edge_of: SlotValue) -> list[Bind]:
        binds = self._bind(("variable", relation.variable), label_of) if relation.variable else []
        return binds + (self._bind(("edge", relation.edge), edge_of) if relation.edge else [])

    def _is_bound(self, node: Node, on: On) -> bool:
        return node.name is not None and (on, node.name.text) in self._slots

    def _name(self, name: str, on: On) -> list[Bind]:
        """A name in both trees has a slot in each: for the phrase, and for its head word."""
        shared = self._mentions["tree", name] > 0 and self._mentions["deps", name] > 0
        binds = self._bind((on, name), itself, shared)
        return binds + self._bind(("deps", name), head_word, shared) if shared and on == "tree" else binds

    def _variables(self, tests: list[Test], on: On) -> list[Bind]:
        binds = []
        for test in tests:
            for regex in [value for value in test.values if isinstance(value, Regex) and not test.negated]:
                for number, variable in regex.groups:
                    key = test.feature.text if isinstance(test.feature, Literal) else None
                    group = Group(on, test.attribute, key, regex.source, _is_whole(test), number)
                    binds += self._bind(("variable", variable), group)
        return binds

    def _bind(self, slot: Slot, value_of: SlotValue, needed: bool = False) -> list[Bind]:
        if not (needed or self._every_name or self._mentions[slot] > 1):
            return []
        bind = Bind(self._line(slot), value_of, full=slot in self._filled)
        self._filled.add(slot)
        return [bind]

    def _refer(self, reference: Backreference | LabelLink, on: On, negated: bool) -> Binder:
        if isinstance(reference, LabelLink):
            return Refer(self._line((on, reference.name)), itself, negated, reference.attribute)
        if on == "tree" and ("tree", reference.name) not in self._filled:
            return Refer(self._line(("deps", reference.name)), head_word, negated)
        return Refer(self._line((on, reference.name)), itself, negated)

    def _line(self, slot: Slot) -> int:
        return self._slots.setdefault(slot, len(self._slots))

    def _description(self, tests: list[Test], on: On, negated: bool) -> Description:
        return shared(
            Description, on, tuple(sorted([self._check(test, on) for test in tests], key=attrgetter("cost"))), negated
        )

    def _check(self, test: Test, on: On) -> Check:
        if not test.feature and len(test.values) == 1 and isinstance(value := test.values[0], Literal):
            return _literal_check(on, test.attribute, value.text, test.negated)
        own, used = [], []
        for value in test.values:
            if isinstance(value, Reference) and value.name not in self._words:
                used.append(self._patterns[value.name])
            else:
                own.append(value)
        choices = self._choices(own, _is_whole(test)) if own else None
        feature = self._choices([test.feature], True) if test.feature else None
        reads_marks = test.attribute == "was" or any(pattern.marks for pattern in used)
        return shared(Check, on, test.attribute, choices, test.negated, feature, tuple(used), reads_marks)

    def _choices(self, values: Iterable[Value], whole: bool) -> Choices:
        exact, caseless, regexes, comparisons = [], [], [], []
        for value in values:
            match value:
                case Literal(text):
                    exact.append(text)
                case Regex(source) if (words := spelled_out(source, whole)) is None:
                    regexes.append(source)
                case Regex(source) if source.startswith(CASELESS):
                    caseless.append(_in_lower_case(frozenset(words or ())))
                case Regex():
                    exact += words or ()
                case Reference(name):
                    caseless.append(_in_lower_case(self._words[name]))
                case Comparison(operator, number):
                    comparisons.append((operator, number))
        return shared(Choices, frozenset(exact), tuple(caseless), tuple(regexes), whole, tuple(comparisons))


@lru_cache(maxsize=4096)
def _literal_check(on: On, attribute: str, text: str, negated: bool) -> Check:
    """Half of all tests are such, and planning is much of the cost of a short run."""
    choices = shared(Choices, frozenset([text]), (), (), attribute not in LABELS, ())
    return shared(Check, on, attribute, choices, negated, None, (), attribute == "was")


def _agreement(target: NodeFinder) -> Agreement | None:
    for binder in target.binders:
        if isinstance(binder, Refer) and binder.attribute and not binder.negated:
            return binder.agreement
        if isinstance(binder, Bind) and binder.full and isinstance(binder.value_of, Group):
            return binder.agreement
    return None


@lru_cache(maxsize=1024)
def _in_lower_case(words: frozenset[str]) -> frozenset[str]:
    return frozenset(map(str.lower, words))


def _is_whole(test: Test) -> bool:
    """A regex may match any part of a label, as in Tregex, but must match all of a value in braces, as in Semgrex."""
    return test.attribute not in LABELS


def _mentions(pattern: Pattern) -> Iterable[Slot]:
    for part, _ in walk(pattern):
        match part:
            case Name(name) | Backreference(name) | LabelLink(name):
                yield pattern.on, name
            case Regex():
                yield from (("variable", variable) for _, variable in part.groups)
            case Relation():
                if part.variable:
                    yield "variable", part.variable
                if part.edge:
                    yield "edge", part.edge
