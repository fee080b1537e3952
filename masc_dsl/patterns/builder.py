"""Builds the intermediate form as the parser recognises each rule of tregex.lark and semgrex.lark."""

import re
from dataclasses import replace
from typing import Any

import regex
from lark import Token, Transformer, v_args

from masc_dsl.diagnostics.suggestions import suggestion
from masc_dsl.patterns.affixes import affixes
from masc_dsl.patterns.attributes import ATTRIBUTES, keyed_attribute
from masc_dsl.patterns.faults import Code
from masc_dsl.patterns.form import (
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
    PatternSpan,
    Reference,
    Regex,
    Relation,
    Test,
    Value,
    all_of,
    either_node,
)
from masc_dsl.patterns.regexes import compile_java, spelled_out
from masc_dsl.patterns.relations import RELATIONS

_COMPARISON = re.compile(r"(<=|>=|<|>|=)?([0-9]{1,9})")
_NUMBERED = re.compile(r"(<<<|<|>)(-?[0-9]+)")

Braces = tuple[tuple[Test, ...], PatternSpan]


class BuildError(Exception):
    def __init__(self, span: PatternSpan, code: Code, reason: str) -> None:
        self.span, self.code, self.reason = span, code, reason


def span_of(*parts: Any) -> PatternSpan:
    """The stretch from the first of some tokens, spans or parts to the last. Absent ones are passed over."""
    spans = [
        PatternSpan(part.start_pos or 0, len(part)) if isinstance(part, Token) else getattr(part, "span", part)
        for part in parts
        if part is not None
    ]
    return PatternSpan(spans[0].offset, sum(spans[-1]) - spans[0].offset)


def _value(part: Token | Value) -> Value:
    if not isinstance(part, Token):
        return part
    if part.type.endswith("REFERENCE"):
        return Reference(part[1:], span_of(part))
    return Literal(str(part), span_of(part))


def _is_top(span: PatternSpan) -> Test:
    return Test("depth", (Comparison("=", 0, span),), span)


@v_args(inline=True)
class PatternBuilder(Transformer[Token, Any]):
    def pattern(self, nodes: tuple[Node, ...], unique: Any = None) -> Any:
        return nodes, unique

    def unique(self, *names: Token) -> tuple[Backreference, ...]:
        return tuple(Backreference(str(name), span_of(name)) for name in names)

    def alternatives(self, *nodes: Node) -> tuple[Node, ...]:
        return nodes

    def segments(self, first: Node, *others: Node) -> Node:
        return self.related(first, all_of(*(Relation(":", other, other.span) for other in others)))

    def related(self, node: Node, constraint: Constraint | None) -> Node:
        return replace(node, constraint=all_of(node.constraint, constraint)) if constraint else node

    def group(self, nodes: tuple[Node, ...], name: Name | None = None) -> Node:
        node = either_node(nodes)
        if name and node.name:
            return Node((), node.span, name, Relation("==", node, node.span))
        return replace(node, name=name) if name else node

    def choice(self, negation: Token | None, nodes: tuple[Node, ...], name: Name | None) -> Node:
        if not negation:
            return self.group(nodes, name)
        span = span_of(negation)
        return Node((), span, name, Not(Relation("==", either_node(nodes), span), span))

    def described(
        self,
        negation: Token | None,
        at: Token | None,
        labels: list[Value],
        captures: Regex | None,
        braces: Braces | None,
        name: Name | None,
    ) -> Node:
        tests, end = braces or ((), None)
        span, attribute = span_of(*labels), "category" if at else "label"
        if captures:
            tests = (Test(attribute, (captures,), captures.span), *tests)
        spelled = [label.text for label in labels if isinstance(label, Literal)]
        if spelled == ["_ROOT_"] and len(labels) == 1:
            tests = (_is_top(span), *tests)
        elif "__" not in spelled:
            tests = (Test(attribute, tuple(labels), span), *tests)
        return Node(tests, span_of(negation, at, span, captures, end, name), name, negated=bool(negation))

    def captures(self, *groups: Token) -> Regex:
        """After `__` or a plain label, as in `__#0%x`, a variable takes the whole label."""
        return Regex("^.*$", span_of(*groups), tuple((0, group.partition("%")[2]) for group in groups))

    def passed(self, negation: Token | None, at: Token | None, labels: list[Value], braces: Braces | None) -> Node:
        return self.described(negation, at, labels, None, braces, None)

    def link(self, negation: Token | None, at: Token | None, linked: Token, name: Name | None) -> Node:
        span = span_of(linked)
        link = LabelLink(str(linked), "category" if at else "label", span)
        return Node(
            (link,), span_of(negation, at, PatternSpan(span.offset - 1, 1), linked, name), name, negated=bool(negation)
        )

    def backreference(self, negation: Token | None, name: Name) -> Node:
        span = span_of(negation, PatternSpan(name.span.offset - 1, 1), name)
        return Node((Backreference(name.text, name.span),), span, negated=bool(negation))

    def word(self, negation: Token | None, braces: Braces, name: Name | None) -> Node:
        tests, span = braces[0], span_of(negation, braces[1], name)
        if negation and name and not tests:
            return Node((Backreference(name.text, name.span),), span, negated=True)
        return Node(tests, span, name, negated=bool(negation))

    def listed_word(self, negation: Token | None, listed: Token, braces: Braces | None, name: Name | None) -> Node:
        tests, end = braces or ((), None)
        test = Test("word", (_value(listed),), span_of(listed))
        return self.word(negation, ((test, *tests), span_of(listed, end)), name)

    def name(self, name: Token) -> Name:
        return Name(str(name), span_of(name))

    def labels(self, *labels: Token | Value) -> list[Value]:
        return list(map(_value, labels))

    values = edge_labels = labels

    def value(self, value: Token | Value) -> Value:
        return Regex(".*", span_of(value)) if value == "__" else _value(value)

    def regex(self, token: Token, *groups: Token) -> Regex:
        source = token[1:-1]
        if not groups and (spelled_out(source, True) is not None or affixes(source, True) or affixes(source, False)):
            return Regex(source, span_of(token))
        try:
            count = compile_java(source).groups
        except regex.error as error:
            raise BuildError(span_of(token), "bad-regex", _regex_advice(token, error.msg)) from None
        variables = tuple((int(number), name) for number, name in (group[1:].split("%") for group in groups))
        for group, (number, _) in zip(groups, variables, strict=True):
            if number > count:
                raise BuildError(span_of(group), "bad-regex", f"`{token}` has no group {number}; mark one with `( )`")
        return Regex(source, span_of(token, *groups), variables)

    def attributes(self, opening: Token, *rest: Any) -> Braces:
        return tuple(test for tests in rest[:-1] for test in tests), span_of(opening, rest[-1])

    def attribute(self, key: Token, sign: Token | None = None, *rest: Any) -> list[Test]:
        if sign is None:
            span = span_of(key)
            return [_is_top(span) if key == "$" else Test("idx", (Comparison("=", 0, span),), span)]
        if (keyed := keyed_attribute(str(key))) and len(rest) == 1:
            return [Test(keyed[0], tuple(rest[0]), span_of(key), sign == "!:", Literal(keyed[1], span_of(key)))]
        if key not in ATTRIBUTES:
            advice = suggestion(key, ATTRIBUTES, "the commonest are `word`, `lemma`, `tag`, `cpos` and `ent`")
            if "." in key:
                advice = f"an entry of the last column of CoNLL-U is written `MISC.{key.partition('.')[2] or 'Gloss'}`"
            raise BuildError(span_of(key), "unknown-attribute", f"there is no attribute `{key}`; {advice}")
        if len(rest) > 1:
            if key != "morphofeatures" or sign == "!:":
                raise BuildError(span_of(rest[0]), "pattern-syntax", "only `morphofeatures:` takes values in braces")
            return list(rest[1:-1])
        values = tuple(_checked(key, value) for value in rest[0])
        return [Test(str(key), values, span_of(key), sign == "!:")]

    def feature(self, key: Token | Regex, sign: Token, values: list[Value]) -> Test:
        feature = key if isinstance(key, Regex) else Literal(str(key), span_of(key))
        return Test("morphofeatures", tuple(values), span_of(feature, sign), sign == "!:", feature)

    def any_of(self, *parts: Constraint) -> Constraint:
        return AnyOf(parts)

    def all_of(self, *parts: Constraint) -> Constraint | None:
        return all_of(*parts)

    def negation(self, sign: Token, part: Constraint) -> Constraint:
        return Not(part, span_of(sign))

    def optional(self, sign: Token, part: Constraint) -> Constraint:
        return Maybe(part, span_of(sign))

    def relation(self, symbol: Token, target: Node) -> Constraint:
        if not (numbered := _NUMBERED.fullmatch(symbol)):
            return Relation(str(symbol), target, span_of(symbol))
        if not int(numbered[2]):
            reason = f"counting starts at 1: write `{numbered[1]}1` for the first, or `{numbered[1]}-1` for the last"
            raise BuildError(span_of(symbol), "unknown-relation", reason)
        return Relation(numbered[1] + "i", target, span_of(symbol), numbers=(int(numbered[2]),))

    def chain(self, symbol: Token, via: Node, target: Node) -> Constraint:
        return Relation(str(symbol), target, span_of(symbol), via=via)

    def children(self, symbol: Token, _opening: Token, *rest: Any) -> Constraint | None:
        span, nodes = span_of(symbol), rest[:-1]
        listed = [Relation("<i", node, span, numbers=(position,)) for position, node in enumerate(nodes, 1)]
        return all_of(*listed, Not(Relation("<i", Node((), span), span, numbers=(len(nodes) + 1,)), span))

    def dependency(
        self,
        depths: Token | None,
        symbol: Token,
        labels: list[Value] | None,
        variable: Token | None,
        edge: Name | None,
        target: Node,
    ) -> Constraint:
        if depths and symbol not in ("<<", ">>"):
            raise BuildError(span_of(depths), "unknown-relation", f"only `>>` and `<<` take depths, not `{symbol}`")
        if (labels or variable or edge) and not RELATIONS["deps"][symbol].label:
            reason = f"`{symbol}` follows no dependency, so it takes no label; a word stands in `{{ }}`"
            raise BuildError(span_of(*labels) if labels else span_of(variable, edge), "pattern-syntax", reason)
        label = Test("dep", tuple(labels), span_of(*labels)) if labels else None
        numbers = tuple(map(int, depths.split(","))) if depths else ()
        names = str(variable) if variable else None, edge.text if edge else None
        return Relation(str(symbol), target, span_of(depths, symbol), label, numbers, None, *names)


def _checked(key: Token, value: Value) -> Value:
    if key == "was" and not isinstance(value, Literal):
        raise BuildError(value.span, "pattern-syntax", "`was:` takes the bare name of a pattern, as in `was:conjoined`")
    if not (ATTRIBUTES[key].numeric and isinstance(value, Literal)):
        return value
    if not (found := _COMPARISON.fullmatch(value.text)):
        raise BuildError(
            value.span, "pattern-syntax", f"`{key}` is a number: write `{key}:3`, `{key}:>3` or `{key}:<=3`"
        )
    return Comparison(found[1] or "=", int(found[2]), value.span)


def _regex_advice(token: Token, cause: str) -> str:
    remedies = {
        "missing )": "add the `)`, or write `\\(` for a bracket",
        "unbalanced parenthesis": "add the `(`, or write `\\)` for a bracket",
        "unterminated character set": "add the `]`, or write `\\[` for a bracket",
        "nothing to repeat": "write `.*` for any text, or put `\\` before a `*`, `+` or `?` that stands for itself",
    }
    return f"the regex `{token[:60]}` is faulty: {cause}" + (f"; {remedies[cause]}" if cause in remedies else "")
