"""Reads Tregex and Semgrex patterns, and says in plain words what is wrong with one that the grammar refuses."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from masc_dsl.diagnostics.suggestions import suggestion
from masc_dsl.patterns.builder import BuildError, PatternBuilder
from masc_dsl.patterns.faults import MAX_LENGTH, Code, PatternError, check_nesting
from masc_dsl.patterns.form import On, Pattern, PatternSpan
from masc_dsl.patterns.relations import RELATIONS

_GRAMMARS = {"tree": "tregex.lark", "deps": "semgrex.lark"}


def parse_pattern(text: str, on: On = "tree") -> Pattern:
    """Tregex for `tree`, and Semgrex for `deps`. Raises PatternError."""
    if len(text) > MAX_LENGTH:
        reason = f"the pattern is longer than {MAX_LENGTH:,} characters; put long lists in `words`"
        raise PatternError(text, PatternSpan(0, 1), "pattern-limit", reason)
    try:
        parts: Any = _parser(on).parse(text)
    except BuildError as error:
        raise PatternError(text, error.span, error.code, error.reason) from None
    except UnexpectedCharacters as error:
        raise diagnose(text, on, error.pos_in_stream or 0, frozenset(error.allowed)) from None
    except UnexpectedToken as error:
        offset = len(text) if error.token.type == "$END" else error.token.start_pos
        raise diagnose(text, on, offset or 0, frozenset(error.expected)) from None
    pattern = Pattern(text, on, *parts)
    check_nesting(pattern)
    return pattern


@cache
def _parser(on: On) -> Lark:
    return Lark.open_from_package(
        "masc_grammars", _GRAMMARS[on], start="pattern", parser="lalr", transformer=PatternBuilder()
    )


_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_OPENERS = {closer: opener for opener, closer in _CLOSERS.items()}
_LANDMARK = re.compile(r"/(?:\\.|[^/\\\n])*/|(?<=[^\s{]:)[^\s;{}|/()\[\]][^\s;{}|()\[\]]*|[][(){}/“”‘’]")
_WORD = re.compile(r"[\w'-]+|[<>$.,:=+#`^~*-]+|.")
_NODE = {"tree": "a node, such as `NP`, `/regex/` or `__`", "deps": "a word in braces, such as `{}` or `{tag:NN}`"}
_DIALECT = {"tree": "Tregex", "deps": "Semgrex"}
_RELATION = {"tree": "`<`, `<<` or `$+`", "deps": "`>nsubj`, `<` or `>>`"}

_Diagnosis = tuple[PatternSpan, Code, str]


def diagnose(text: str, on: On, offset: int, expected: frozenset[str]) -> PatternError:
    """`offset` is where the parser stopped, and `expected` holds the terminals that could have come there."""
    return PatternError(text, *next(_brackets(text), None) or _slip(text, on, offset, expected))


def _brackets(text: str) -> Iterator[_Diagnosis]:
    unclosed: list[re.Match[str]] = []
    for found in _LANDMARK.finditer(text):
        sign, span = found[0], PatternSpan(found.start(), 1)
        if sign in "“”‘’":
            yield span, "curly-quote", f"`{sign}` is a curly quote; a label takes no quotes, and a mark goes in `/ /`"
        elif sign == "/":
            yield span, "unclosed-bracket", "this regex is never closed; add a `/`"
        elif sign in _CLOSERS:
            if unclosed and _holds_attributes(unclosed[-1]) and not text.endswith(":", 0, found.start()):
                yield _unclosed(unclosed[-1])
            unclosed.append(found)
        elif sign in _OPENERS:
            if all(opening[0] != _OPENERS[sign] for opening in unclosed):
                if unclosed:
                    yield _unclosed(unclosed[-1])
                yield span, "unclosed-bracket", f"this `{sign}` closes nothing; add a `{_OPENERS[sign]}`, or remove it"
            elif (opening := unclosed.pop())[0] != _OPENERS[sign]:
                yield _unclosed(opening)
    yield from map(_unclosed, reversed(unclosed))


def _holds_attributes(opening: re.Match[str]) -> bool:
    return opening[0] == "{" and not opening.string[: opening.start()].rstrip().endswith("<...")


def _unclosed(opening: re.Match[str]) -> _Diagnosis:
    reason = f"this `{opening[0]}` is never closed; add a `{_CLOSERS[opening[0]]}`"
    return PatternSpan(opening.start(), 1), "unclosed-bracket", reason


def _slip(text: str, on: On, offset: int, expected: frozenset[str]) -> _Diagnosis:
    before, here = text[:offset].rstrip(), _WORD.match(text, offset)
    found = here[0] if here else ""
    last = before.split()[-1] if before else ""
    span = PatternSpan(offset, len(found)) if found else PatternSpan(len(before) - len(last), len(last))
    if not text.strip():
        return PatternSpan(0, 1), "pattern-syntax", f"the pattern is empty; write {_NODE[on]}"
    if odd := _odd_relation(text, on, offset):
        return odd
    return span, "pattern-syntax", _advice(on, last, found, expected, after=text[offset + len(found) :])


def _odd_relation(text: str, on: On, offset: int) -> _Diagnosis | None:
    """A run of relation signs, such as `<<<<` or `=>`, that no relation is spelled with."""
    for run in re.finditer(r"(?<![\w/{}])[-<>$.,=+#`^~*]+", text):
        if run.start() <= offset < run.end() and run[0] not in RELATIONS[on] and run[0].strip("=~*#-"):
            other: On = "deps" if on == "tree" else "tree"
            advice = suggestion(run[0], RELATIONS[on], f"write one such as {_RELATION[on]}")
            where = f", though {_DIALECT[other]} has it" if run[0] in RELATIONS[other] else ""
            reason = f"`{run[0]}` is not a relation in {_DIALECT[on]}{where}; {advice}"
            return PatternSpan(run.start(), len(run[0])), "unknown-relation", reason
    return None


def _advice(on: On, last: str, found: str, expected: frozenset[str], after: str) -> str:
    instead = f"not `{found}`" if found else "but the pattern ends"
    wants_node = "LABEL" in expected if on == "tree" else {"LBRACE", "NOT"} <= expected
    if "IS" in expected:
        return f"an attribute is written `key:value`, as in `{{lemma:say}}`; put a `:` after `{last.split('{')[-1]}`"
    if "VALUE" in expected:
        return f"a value must follow the `:`, {instead}; a mark such as `;` goes in a regex, `/;/`"
    if "KEY" in expected:
        return f"an attribute such as `lemma:say` must come here, {instead}"
    if "NAME" in expected and not wants_node:
        return f"a name must follow `{last[-1:]}`, {instead}"
    if wants_node and on == "tree" and found == "{":
        return "braces must follow a label, as in `__{lemma:say}`; a pattern over dependencies needs `deps` or `--deps`"
    if wants_node and on == "tree" and re.fullmatch(r"[.,:$?!;]+", found) and not after.strip(" )]")[:1].isalnum():
        return f"`{found}` cannot be a bare label; write `/^{re.escape(found)}$/`"
    if wants_node and on == "deps" and found[:1].isalnum():
        return f"a word is described in braces: write `{{word:{found}}}` or `{{tag:{found}}}`"
    if wants_node:
        return f"{_NODE[on]}, must {f'follow `{last}`' if last else 'come first'}, {instead}"
    if "RBRACE" in expected and "RELATION" not in expected:
        return f"attributes are parted by `;`, {instead}"
    if found == "{" and on == "tree":
        return "braces go between the label and the name, as in `NP{lemma:day}=x`"
    return f"a relation such as {_RELATION[on]} must come here, {instead}"
