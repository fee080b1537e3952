"""Say in plain words why a heading or a clause does not parse, and point at the mistake and not at its effect."""

import re
from collections.abc import Callable
from functools import partial

from lark import Lark, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from masc_dsl.diagnostics.catalogue import report
from masc_dsl.diagnostics.suggestions import closest
from masc_dsl.errors import Diagnostic
from masc_dsl.phrasing import either, listed
from masc_dsl.rules.syntax.common_mistakes import CLAUSE_MISTAKES, known_mistake
from masc_dsl.rules.syntax.keywords import KEYWORDS, MODIFIERS, keywords_in
from masc_dsl.rules.syntax.layout import Passage

CURLY_QUOTES = "“”„‘’«»"
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|(?<!\S)#(?!\S)[^\n]*', re.DOTALL)
_WORD = re.compile(r'[\w-]+(?<!-)|"|[^\w\s"]+|\S')
_TERMINALS = {
    "$END": "the end of the line",
    "NAME": "a name",
    "DATE_UNIT": "a date such as `@day-1`",
    "DATE_SIDE": "one such as `@last x`",
    "STRING": 'text in quotes `"..."`',
    "PATTERN": "a pattern",
    "WORD": "a word",
    "TERM": "a word",
    "LIST": "a %list",
    "OPEN": "a tree in brackets",
    "COLUMN": "a column or a feature",
    "VALUE": "a label or a value",
    "LEAF": "a label",
    "LABEL": "a label",
    "QUOTED_LABEL": "a label",
    "SUBSTITUTION": "/regex/text/",
    "POSITION": "a position (`$+`, `$-`, `>1`, `>-1`)",
    "WORD_ONLY": "`word`",
    "ALL": "`all`",
}


def diagnose(error: UnexpectedInput, passage: Passage, grammar: Lark, start: str, kind: str) -> Diagnostic:
    assert isinstance(error, UnexpectedToken | UnexpectedCharacters)
    text = passage.text
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    offset = len(text) if ended else error.pos_in_stream or 0
    terminals = error.interactive_parser.accepts()
    parses = partial(_parses, grammar, start)
    if fault := (
        stray_clause(passage, offset)
        or _quoting_fault(passage, offset)
        or _bracket_fault(passage, terminals, offset)
        or _misspelling(passage, offset, parses)
        or known_mistake(passage, CLAUSE_MISTAKES, parses)
    ):
        return fault

    symbols = sorted((grammar.get_terminal(name).pattern.raw or "")[1:-1] for name in terminals - _TERMINALS.keys())
    kinds = [phrase for name, phrase in _TERMINALS.items() if name in terminals]
    if passage.first_word == "strategy":
        kinds = ["`(`" if kind == _TERMINALS["OPEN"] else kind for kind in kinds]
    expected = listed([f"`{symbol}`" for symbol in symbols] + list(dict.fromkeys(reversed(kinds))))
    keyword = keywords_in(kind).get(passage.first_word)
    form = keyword.form if keyword else '"EXPLANATION"' if text.startswith('"') else "[OPERATION] [OPERATION]"
    word = _WORD.match(text, offset)
    if word is None:
        last = len(_STRING_OR_COMMENT.sub(_blank_comment, text).rstrip())
        return report(
            "syntax", passage.locate(last), reason=f"expected {expected}, but the line ends; the form is: {form}"
        )
    place = passage.locate(offset, len(word[0]))
    if near := closest(word[0], filter(str.isalpha, symbols)):
        return report("unknown-keyword", place, word=word[0], advice=f"did you mean {either(near)}?")
    if word[0].startswith("#"):
        return report("bad-comment", place)
    return report("syntax", place, reason=f"expected {expected}, but found `{word[0][:40]}`; the form is: {form}")


def _parses(grammar: Lark, start: str, text: str) -> bool:
    try:
        return bool(grammar.parse(text, start=start))
    except UnexpectedInput:
        return False


def _misspelling(passage: Passage, offset: int, parses: Callable[[str], bool]) -> Diagnostic | None:
    """A misspelt keyword may pass for a name, so that the parser stops only at the next word."""
    text = passage.text
    for word in reversed([*re.finditer(r"(?<!\S)[A-Za-z]+(?!\S)", text[: offset + 30])][1:][-3:]):
        for keyword in closest(word[0], MODIFIERS):
            if parses(text[: word.start()] + keyword + text[word.end() :]):
                place = passage.locate(word.start(), len(word[0]))
                return report("unknown-keyword", place, word=word[0], advice=f"did you mean `{keyword}`?")
    return None


def stray_clause(passage: Passage, offset: int) -> Diagnostic | None:
    """A clause that is indented too far, up to the line of `offset`, reads as more of the one above."""
    for line in re.finditer(r"\n[ \t]*(\w+) ", passage.text):
        if line.start() < offset and line[1] in KEYWORDS and passage.text.count('"', 0, line.start()) % 2 == 0:
            advice = "indent it no deeper than the clause above"
            return report("indentation", passage.locate(line.start(1), len(line[1])), word=line[1], advice=advice)
    return None


def _blank_comment(found: re.Match[str]) -> str:
    return found[0] if found[0].startswith('"') else " " * len(found[0])


def _quoting_fault(passage: Passage, offset: int) -> Diagnostic | None:
    text = _STRING_OR_COMMENT.sub(_blank_comment, passage.text)
    if text[offset : offset + 1] in set(CURLY_QUOTES):
        return report("curly-quote", passage.locate(offset), quote=text[offset])
    quotes = [found.start() for found in re.finditer(r'\\.|"', text) if found[0] == '"']
    if len(quotes) % 2 == 0:
        return None
    # The first string that runs over a line's end is the one that lost its quote.
    pairs = zip(quotes[::2], quotes[1::2], strict=False)
    opening = next((start for start, end in pairs if "\n" in text[start:end]), quotes[-1])
    if curly := re.compile(r'[^"\n]*?([“”])(?=\s*(?:$|\n|->|never|==|!=|finds))').search(text, quotes[0]):
        return report("curly-quote", passage.locate(curly.start(1)), quote=curly[1])
    return report("unclosed-quote", passage.locate(min(opening, offset)))


def _bracket_fault(passage: Passage, terminals: set[str], stop: int) -> Diagnostic | None:
    text = _STRING_OR_COMMENT.sub(lambda found: " " * len(found[0]), passage.text)
    for opener, closer, terminal in ("(", ")", "RPAR"), ("[", "]", "RSQB"):
        if text[stop : stop + 1] == closer and text.count(closer) > text.count(opener):
            reason = f"this `{closer}` closes nothing; add a `{opener}`, or remove it"
            return report("unclosed-bracket", passage.locate(stop), reason=reason)
        if terminal in terminals and text.count(opener) > text.count(closer):
            opened: list[int] = []
            for offset, character in enumerate(text):
                if character == opener:
                    opened.append(offset)
                elif character == closer and opened:
                    opened.pop()
            return report(
                "unclosed-bracket", passage.locate(opened[-1]), reason=f"`{opener}` is never closed; add `{closer}`"
            )
    return None
