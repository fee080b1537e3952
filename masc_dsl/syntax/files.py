"""Read the text of one rule file into statements, going on after each error."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal

from masc_dsl.checks.catalogue import closest, report, suggestion
from masc_dsl.editing.surgery_operands import Name
from masc_dsl.errors import Diagnostic, RuleError
from masc_dsl.syntax.clauses import parse_passage
from masc_dsl.syntax.keywords import CLAUSES, DEFINITIONS, KEYWORDS, RULE_FORMS
from masc_dsl.syntax.layout import Block, Passage, split_blocks
from masc_dsl.syntax.slips import CURLY_QUOTES
from masc_dsl.syntax.statements import Clause, Labels, RuleFile, RuleText, Statement, Unreadable, Use


@lru_cache(maxsize=32)
def parse_file(text: str, name: str) -> RuleFile:
    """The editor asks on each keystroke, so the files that did not change are remembered."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    reader = _Reader()
    statements = [statement for block in split_blocks(text, name) for statement in reader.read(block)]
    schemes = [statement.scheme for statement in statements if isinstance(statement, Labels)]
    return RuleFile(
        name,
        text,
        schemes[-1] if schemes else "spacy",
        tuple(statement for statement in statements if isinstance(statement, Use)),
        tuple(statement for statement in statements if not isinstance(statement, Use | Labels)),
        tuple(reader.diagnostics),
    )


class _Reader:
    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []

    def read(self, block: Block) -> list[Statement]:
        heading = block.heading
        word = heading.first_word
        if word not in DEFINITIONS:
            self._reject_heading(block)
            guesses = closest(word, DEFINITIONS)
            return _placeholders(heading, guesses or DEFINITIONS)
        if heading.place.column > 1:
            self._report("indentation", heading, advice="a definition starts at the margin, so remove the indent")
        statement = self._parse(heading, "definition")
        if statement is None:
            return _placeholders(heading, [word])
        if isinstance(statement, RuleText):
            return [self._with_clauses(statement, block)]
        for passage in block.clauses[:1]:
            self._report("stray-clause", passage)
        return [statement]

    def _with_clauses(self, rule: RuleText, block: Block) -> RuleText:
        read = [self._clause(passage, rule) for passage in block.clauses]
        if rule.required and rule.kind != "trim":
            heading = block.heading
            place = heading.locate(heading.text.index("required", rule.name.place.column), len("required"))
            advice = "remove it, or make the rule a `trim`"
            self.diagnostics.append(report("misplaced-clause", place, word="required", kind=rule.kind, advice=advice))
        return replace(rule, clauses=(*rule.clauses, *filter(None, read)), intact=all(read))

    def _clause(self, passage: Passage, rule: RuleText) -> Clause | None:
        word, allowed = passage.first_word, RULE_FORMS[rule.kind].clauses
        if passage.place.column == 1:
            self._report("indentation", passage, advice="indent a clause under its rule")
        if word in allowed or word in ('"', *CURLY_QUOTES) or (word == "[" and rule.kind == "rewrite"):
            parts = self._parse(passage, "clause")
            return parts and Clause(passage, parts if isinstance(parts, tuple) else (parts,))
        if word in KEYWORDS:
            homes = [kind for kind, form in RULE_FORMS.items() if word in form.actions + form.extras]
            advice = suggestion("", allowed, f"make the rule a `{homes[0]}`" if homes else "")
            self._report("misplaced-clause", passage, kind=rule.kind, advice=advice)
        elif word == "#":
            self._report("bad-comment", passage)
        elif passage.text.count('"') == 1:
            self._report("unclosed-quote", passage)
        elif word.isalpha() and closest(word, allowed):
            self._report("unknown-keyword", passage, advice=suggestion(word, allowed))
        else:
            advice = suggestion("", allowed, 'put an explanation in quotes `"`, or indent a continued line deeper')
            self._report("unknown-keyword", passage, advice=advice)
        return None

    def _reject_heading(self, block: Block) -> None:
        heading = block.heading
        word = heading.first_word
        if word == "#" or heading.text.startswith(("//", "--", ";", "% ")):
            self._report("bad-comment", heading)
        elif word in KEYWORDS or word == '"':
            self._report("stray-clause", heading)
        else:
            known = [*DEFINITIONS, *CLAUSES] if closest(word, CLAUSES, 0.75) else DEFINITIONS
            self._report("unknown-keyword", heading, advice=suggestion(word, known))

    def _parse(self, passage: Passage, start: Literal["definition", "clause"]) -> Any:
        try:
            return parse_passage(passage, start)
        except RuleError as error:
            self.diagnostics += error.diagnostics
            return None

    def _report(self, code: str, passage: Passage, **fields: str) -> None:
        self.diagnostics.append(report(code, passage.place, word=passage.first_word, **fields))


def _placeholders(heading: Passage, kinds: Iterable[str]) -> list[Statement]:
    """The name is the second word, or the first if the keyword was left out."""
    names = re.findall(r"\w[\w-]*", heading.text.partition("=")[0])[:2][-1:]
    return [Unreadable(Name(name, heading.place), kind) for name in names for kind in kinds]
