"""Parse one heading or one clause with the grammar, and turn it into a statement."""

import re
from dataclasses import replace
from functools import cache
from importlib import resources
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Transformer_NonRecursive, UnexpectedInput, v_args
from lark.exceptions import VisitError
from lark.lexer import PatternRE, PatternStr, TerminalDef

from masc_dsl.diagnostics.catalogue import report
from masc_dsl.errors import Identifier, Place, RuleError
from masc_dsl.patterns.form import On
from masc_dsl.rules.model import (
    Append,
    CountedDate,
    DateItem,
    Delete,
    Differ,
    Edit,
    Fallback,
    Inflected,
    Insert,
    Item,
    Keep,
    Kind,
    NamedDate,
    NewText,
    Order,
    PairedWord,
    Protect,
    Replace,
    RuleTest,
    SetFeature,
    Step,
    Target,
    Template,
    Where,
)
from masc_dsl.rules.surgery.operands import (
    AddWord,
    Attach,
    DeleteWord,
    NewLabel,
    Operand,
    Operation,
    Position,
    SetColumn,
    Side,
    TreeLiteral,
    unescape,
)
from masc_dsl.rules.syntax.embedded import opening
from masc_dsl.rules.syntax.keywords import SURGERY_KINDS
from masc_dsl.rules.syntax.layout import Passage
from masc_dsl.rules.syntax.pattern_recovery import parse_embedded
from masc_dsl.rules.syntax.statements import (
    ClauseText,
    Exemption,
    ExplanationText,
    LabelList,
    Labels,
    Option,
    PairTable,
    PatternText,
    RuleText,
    StrategyText,
    Surgery,
    UseLine,
    WordList,
)
from masc_dsl.rules.syntax.syntax_errors import diagnose

MAX_NESTING = 100
_NODE_NAME = re.compile(r"[^\W\d][\w-]*")
_SUBSTITUTION = re.compile(r"/((?:[^/\\]|\\.)*)/(?:(.*)/)?")


def _match_whole_words(terminal: TerminalDef) -> None:
    if isinstance(terminal.pattern, PatternStr) and terminal.pattern.value.isalpha():
        terminal.pattern = PatternRE(rf"{terminal.pattern.value}(?![\w-])", raw=terminal.pattern.raw)
        terminal.priority = 2


@cache
def grammar() -> Lark:
    source = resources.files("masc_grammars").joinpath("trim.lark").read_text(encoding="utf-8")
    starts = ["definition", "clause", "surgery_clause"]
    return Lark(source, parser="lalr", start=starts, edit_terminals=_match_whole_words)


def parse_passage(passage: Passage, kind: Kind | None) -> Any:
    """A clause in a rule of this kind gives a part or a tuple of them; with no kind, a heading gives a statement.

    Raises RuleError.
    """
    start = "definition" if kind is None else "surgery_clause" if kind in SURGERY_KINDS else "clause"
    try:
        return _Builder(passage, kind).transform(grammar().parse(passage.text, start=start))
    except UnexpectedInput as error:
        raise RuleError([diagnose(error, passage, grammar(), start, kind or "")]) from None
    except VisitError as error:
        raise error.orig_exc from None


@v_args(inline=True)
class _Builder(Transformer_NonRecursive[Token, Any]):
    """A method for each rule of trim.lark."""

    def __init__(self, passage: Passage, kind: Kind | None) -> None:
        super().__init__(visit_tokens=False)
        self.passage = passage
        self.rule_kind = kind
        self.mentions: list[Identifier] = []

    def _place(self, token: Token) -> Place:
        return self.passage.locate(token.start_pos or 0, len(token.partition("\n")[0]))

    def _name(self, token: Token) -> Identifier:
        return Identifier(_text(token), self._place(token))

    def _target(self, token: Token, word_only: bool = False) -> Target:
        return Target(str(token), word_only, self._place(token))

    def _pattern(self, token: Token, on: On | None, role: Any = "match") -> PatternText:
        passage = Passage(str(token), self._place(token))
        braced, reference = opening(passage)
        trees: list[On] = [on] if on else ["deps", "tree"] if reference else ["deps" if braced else "tree"]
        attempts = (parse_embedded(passage, tree) for tree in trees)
        return PatternText(passage, on, role, next((parsed for parsed, faults in attempts if not faults), None))

    def _limit(self, depth: int) -> None:
        if depth > MAX_NESTING:
            raise RuleError([report("too-large", self.passage.place, limit=f"{MAX_NESTING} levels of brackets")])

    def use_shipped(self, name: Token, *without: Token) -> UseLine:
        return UseLine(self._name(name), shipped=True, without=tuple(map(self._name, without)))

    def use_file(self, path: Token, *without: Token) -> UseLine:
        return UseLine(self._name(path), shipped=False, without=tuple(map(self._name, without)))

    def labels(self, scheme: Any) -> Labels:
        return Labels(scheme)

    def label_list(self, kind: Token, *labels: Token) -> LabelList:
        return LabelList(self._name(kind), tuple(self._name(label).text for label in labels))

    def words(self, name: Token, *items: Token) -> WordList:
        words = tuple(self._name(item) for item in items if item.type != "LIST")
        includes = tuple(Identifier(item[1:], self._place(item)) for item in items if item.type == "LIST")
        return WordList(self._name(name), words, includes)

    def pair(self, first: Token, second: Token) -> tuple[Identifier, Identifier]:
        return self._name(first), self._name(second)

    def pairs(self, name: Token, *pairs: tuple[Identifier, Identifier]) -> PairTable:
        return PairTable(self._name(name), pairs)

    def pairs_file(self, name: Token, path: Token) -> PairTable:
        return PairTable(self._name(name), (), self._name(path))

    def short_pattern(self, name: Token, pattern: Token) -> RuleText:
        clause = ClauseText(self.passage, (self._pattern(pattern, None),))
        return RuleText(self._name(name), "pattern", clauses=(clause,))

    def block_pattern(self, name: Token) -> RuleText:
        return RuleText(self._name(name), "pattern")

    def heading(self, kind: Any, name: Token, required: str | None) -> RuleText:
        return RuleText(self._name(name), kind, required is not None)

    def strategy(self, name: Token, steps: tuple[Step, ...]) -> StrategyText:
        self._limit(max(accumulate((sign == "(") - (sign == ")") for sign in self.passage.text)))
        return StrategyText(self._name(name), steps, tuple(self.mentions))

    def fallback(self, *branches: tuple[Step, ...]) -> tuple[Step, ...]:
        return (Fallback(branches),) if len(branches) > 1 else branches[0]

    def steps(self, *items: Token | tuple[Step, ...]) -> tuple[Step, ...]:
        self.mentions += [self._name(item) for item in items if isinstance(item, Token)]
        return tuple(step for item in items for step in ((str(item),) if isinstance(item, Token) else item))

    def scheme(self, keyword: Token) -> str:
        return str(keyword)

    kind = required = order_key = absent = side = scheme

    def explanation(self, *strings: Token) -> ExplanationText:
        return ExplanationText(" ".join(map(_text, strings)))

    def match(self, pattern: Token) -> PatternText:
        return self._pattern(pattern, "tree")

    def deps(self, pattern: Token) -> PatternText:
        return self._pattern(pattern, "deps")

    def same(self, pattern: Token) -> PatternText:
        return self._pattern(pattern, "deps", "same")

    def unless_match(self, pattern: Token) -> PatternText:
        return self._pattern(pattern, "tree", "unless")

    def unless_deps(self, pattern: Token) -> PatternText:
        return self._pattern(pattern, "deps", "unless")

    def where(self, first: Token, second: Token, table: Token) -> Where:
        return Where(self._target(first), self._target(second), str(table), self._place(table))

    def differ(self, first: Token, second: Token | None, kind: Token) -> Differ:
        return Differ(self._target(first), self._target(second or first), str(kind), self._place(kind))

    def option(self, *edits: Edit | tuple[SetFeature, ...]) -> Option:
        return Option(_flattened(edits))

    def despite(self, *guards: Token) -> Exemption:
        return Exemption(tuple(map(self._name, guards)))

    def order(self, *items: Any) -> Order:
        return Order(items[:-1], self._target(items[-1]))

    def protect(self, whole: Token | None, target: Target, anchor: Target) -> Protect:
        return Protect(target, anchor, whole is not None)

    def feature(self, feature: Token, value: Token) -> tuple[str, str]:
        return str(feature), str(value)

    def set(self, name: Token, *features: tuple[str, str]) -> tuple[SetFeature, ...]:
        return tuple(SetFeature(self._target(name), *feature) for feature in features)

    def delete(self, *targets: Target) -> Delete:
        return Delete(targets)

    def keep(self, targets: tuple[Target, ...], within: Target | None) -> Keep:
        return Keep(targets, within)

    def replace(self, target: Target, template: Template) -> Replace:
        return Replace(target, template)

    def insert(self, template: Template, side: Side, anchor: Target) -> Insert:
        return Insert(template, side, anchor)

    def append(self, template: Template) -> Append:
        return Append(template)

    def template(self, *items: Item) -> Template:
        return items

    def new_text(self, string: Token) -> NewText:
        return NewText(_text(string), self._place(string))

    def paired_word(self, target: Target, table: Token) -> PairedWord:
        return PairedWord(target, str(table), self._place(table))

    def counted_date(self, written: Token) -> CountedDate:
        unit = written.rstrip("+-0123456789")
        return CountedDate(unit.removeprefix("@"), int(written.removeprefix(unit) or 0), self._place(written))

    def named_date(self, side: Token, target: Target) -> NamedDate:
        return NamedDate(side.removeprefix("@"), target, self._place(side))

    def inflected(self, item: NewText | Target | PairedWord | DateItem, like: Token) -> Inflected:
        return Inflected(item, self._target(like))

    def targets(self, *targets: Target) -> tuple[Target, ...]:
        return targets

    def target(self, word_only: Token | None, name: Token) -> Target:
        return self._target(name, word_only is not None)

    def stretch(self, first: Token, last: Token) -> Target:
        return Target(str(first), False, self._place(first), self._target(last))

    def other_text(self, text: Token | TreeLiteral) -> str:
        return _text(text)

    def test(
        self, given: Token | TreeLiteral, other: str | None, *outcomes: tuple[Token, list[str]]
    ) -> tuple[RuleTest, ...]:
        """Outputs are listed together; each `==` and `!=` is a test by itself."""
        expected: dict[tuple[Any, int], list[str]] = {}
        for number, (relation, texts) in enumerate(outcomes):
            expected.setdefault((str(relation), number * (relation in ("==", "!="))), []).extend(texts)
        place = self.passage.place
        return tuple(
            RuleTest(_text(given), relation, tuple(texts), place, other) for (relation, _), texts in expected.items()
        )

    def outcome(self, relation: Token, *texts: Token | TreeLiteral) -> tuple[Token, list[str]]:
        return relation, [_text(text) for text in texts if isinstance(text, TreeLiteral) or text.type == "STRING"]

    def tree(self, bracket: Token, *items: Token | TreeLiteral) -> TreeLiteral:
        label = str(items[0]) if items and isinstance(items[0], Token) else ""
        children = tuple(self.label(item) if isinstance(item, Token) else item for item in items[bool(label) :])
        depth = 1 + max((child.depth for child in children), default=0)
        self._limit(depth)
        return TreeLiteral(label, children, self._place(bracket), depth)

    def label(self, token: Token) -> TreeLiteral:
        return TreeLiteral(str(token), (), self._place(token))

    def name_or_leaf(self, token: Token) -> Identifier | TreeLiteral:
        return self._name(token) if _NODE_NAME.fullmatch(token) else self.label(token)

    def position(self, relation: Token, anchor: Token) -> Position:
        return Position(str(relation), self._name(anchor))

    def new_label(self, token: Token) -> NewLabel:
        parts = _SUBSTITUTION.fullmatch(token)
        if parts and parts[2] is not None:
            return NewLabel(parts[2], parts[1], self._place(token))
        return NewLabel(str(token) if token.type == "LABEL" else unescape(token[1:-1]), None, self._place(token))

    def operation(self, keyword: Token, *items: Token | Operand) -> Operation:
        operands = tuple(self._name(item) if isinstance(item, Token) else item for item in items)
        return Operation(str(keyword), operands, self._place(keyword))

    def deletions(self, *targets: Target) -> tuple[Surgery, ...]:
        steps: list[Surgery] = []
        for target in targets:
            name, place = Identifier(target.name, target.place), target.place
            if target.through:
                advice = "name each node that is to go"
                raise RuleError([report("misplaced-clause", place, word="..", kind=self.rule_kind, advice=advice)])
            steps.append(DeleteWord(name, False, place) if target.word_only else Operation("delete", (name,), place))
        return tuple(steps)

    def value(self, token: Token) -> Identifier:
        return self._name(token)

    def attach(self, word: Token, head: Token, label: Identifier) -> Attach:
        return Attach(self._name(word), self._name(head), label, self._place(word))

    def add_word(
        self, text: Token, name: Token | None, side: Side, beside: Token, head: Token, label: Identifier
    ) -> AddWord:
        named = str(name) if name else None
        return AddWord(_text(text), named, side, self._name(beside), self._name(head), label, self._place(text))

    def column(self, key: Token, value: Identifier) -> tuple[Identifier, Identifier]:
        return Identifier("upos" if key == "cpos" else str(key), self._place(key)), value

    def set_columns(self, word: Token, *columns: tuple[Identifier, Identifier]) -> tuple[SetColumn, ...]:
        return tuple(SetColumn(self._name(word), key, value, key.place) for key, value in columns)

    def operations(self, *items: Surgery | tuple[Surgery, ...]) -> tuple[Surgery, ...]:
        return _flattened(items)

    def if_exists(self, absent: str | None, name: Token, item: Any) -> tuple[Surgery, ...]:
        condition = self._name(name), absent is None
        return tuple(replace(inner, conditions=(condition, *inner.conditions)) for inner in _flattened((item,)))


def _flattened(items: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(part for item in items for part in (item if isinstance(item, tuple) else (item,)))


def _text(item: Token | TreeLiteral) -> str:
    if isinstance(item, Token) and item.type == "STRING":
        return re.sub(r'\\(["\\])', r"\1", re.sub(r"[ \t]*\n\s*", " ", item[1:-1]))
    return str(item)
