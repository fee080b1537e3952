"""Read the text of one rule file into statements, going on after each error."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from masc_dsl.diagnostics.catalogue import MAX_FAULTS, report
from masc_dsl.diagnostics.suggestions import closest, suggestion
from masc_dsl.errors import Diagnostic, Identifier, RuleError
from masc_dsl.phrasing import either
from masc_dsl.rules.model import Kind
from masc_dsl.rules.syntax.clauses import parse_passage
from masc_dsl.rules.syntax.keywords import CLAUSES, DEFINITIONS, KEYWORDS, RULE_FORMS, SCOPES, SURGERY_KINDS
from masc_dsl.rules.syntax.layout import Block, Passage, split_blocks
from masc_dsl.rules.syntax.statements import (
    ClauseText,
    Directive,
    LabelList,
    Labels,
    RuleFile,
    RuleText,
    Scope,
    Statement,
    Unreadable,
    UseLine,
)
from masc_dsl.rules.syntax.syntax_errors import CURLY_QUOTES
from masc_dsl.rules.syntax.tsurgeon import is_script, script_blocks, with_macros
from masc_dsl.trees.tree import Scheme

_NOT_A_COMMENT = ("#", "//", "/*", "-- ", ";", "% ")
_SHAPES = (  # what a line that has no keyword is likely to lack
    (r"-+>|[=!]=|never\b|finds\b|[<>$&|!?\[.,]", "if it goes on from the line above, indent it deeper than that"),
    (r"\(*(?:\{|%[\w-]+\S* +!?[<>][a-z])", "put `deps` before a Semgrex pattern"),
    (r"\(*[@/%_]|\S+ +!?[<>$]|[A-Z]+=", "put `match` before a Tregex pattern"),
    (r"['`]|[A-Z]?[a-z]* \w+ \w", 'put an explanation in double quotes `"`, or `# ` before a comment'),
)


def parse_file(text: str, name: str) -> RuleFile:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    reader = _Reader()
    statements: list[Statement] = []
    if is_script(text, name):
        text = with_macros(text, name)
    for block in script_blocks(text, name) if is_script(text, name) else split_blocks(text, name):
        if len(reader.diagnostics) >= MAX_FAULTS:
            reader.diagnostics.append(report("too-large", block.heading.place, limit=f"{MAX_FAULTS} faults in a file"))
            reader.complete = False
            break
        statements += reader.read(block)
    schemes = [statement.scheme for statement in statements if isinstance(statement, Labels)]
    label_lists = tuple(statement for statement in statements if isinstance(statement, LabelList))
    # Labels of the author's own are read as they stand in the CoNLL-U file, as those of Universal Dependencies are.
    usual: Scheme = "ud" if any(each.kind.text == "dep" for each in label_lists) else "spacy"
    return RuleFile(
        name,
        text,
        schemes[-1] if schemes else usual,
        tuple(statement for statement in statements if isinstance(statement, UseLine)),
        tuple(statement for statement in statements if not isinstance(statement, Directive)),
        tuple(reader.diagnostics),
        reader.complete,
        label_lists,
    )


class _Reader:
    """A misspelt keyword is reported, and its line is then read as if it were right."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.complete = True
        self._after_a_list = False

    def read(self, block: Block) -> list[Statement]:
        scope, heading = self._split_scope(block.heading)
        statements = self._definition(Block(heading, block.clauses), block.heading.place.column > 1)
        if scope and any(isinstance(statement, Directive) for statement in statements):
            advice = "it goes before a definition that has a name; remove it here"
            self._report("unknown-keyword", block.heading, advice=advice)
        return [each if isinstance(each, Directive) else replace(each, scope=scope) for each in statements]

    def _split_scope(self, heading: Passage) -> tuple[Scope, Passage]:
        word = heading.first_word
        if word in DEFINITIONS or not (rest := heading.without_first_word()).text:
            return "", heading
        if word not in SCOPES and rest.first_word in DEFINITIONS and (guesses := closest(word, SCOPES)):
            self._report("unknown-keyword", heading, advice=suggestion(word, guesses))
            word = guesses[0]
        if word not in SCOPES:
            return "", heading
        return "local" if word == "local" else "override", rest

    def _definition(self, block: Block, is_indented: bool) -> list[Statement]:
        heading, faults = block.heading, len(self.diagnostics)
        if heading.first_word not in DEFINITIONS:
            guesses = self._reject_heading(block)
            if len(guesses) != 1:
                return self._placeholders(heading, guesses or DEFINITIONS)
            heading = heading.starting_with(guesses[0])
        elif is_indented:
            self._report("indentation", heading, advice="a definition starts at the margin, so remove the indent")
        word, mended = heading.first_word, len(self.diagnostics) > faults
        self._after_a_list = word in ("words", "pairs")
        statement = self._parse(heading, None, quietly=mended)
        if statement is None:
            placeholders = self._placeholders(heading, [word])
            if word in RULE_FORMS and word != "pattern":  # its clauses can still be checked
                unnamed = RuleText(Identifier(f"on line {heading.place.line}", heading.place), word)
                return [*placeholders, replace(self._with_clauses(unnamed, block), unread=(heading,))]
            return placeholders
        if isinstance(statement, RuleText):
            return [self._with_clauses(statement, block)]
        for passage in block.clauses[:1]:
            self._report("stray-clause", passage)
        return [statement]

    def _with_clauses(self, rule: RuleText, block: Block) -> RuleText:
        clauses, unread = list(rule.clauses), []
        for passage in block.clauses:
            faults = len(self.diagnostics)
            if faults < MAX_FAULTS and (clause := self._clause(passage, rule)):
                clauses.append(clause)
            if len(self.diagnostics) > min(faults, MAX_FAULTS - 1):
                unread.append(passage)
        if rule.required and rule.kind not in ("trim", "guard"):
            heading = block.heading
            place = heading.locate(heading.text.index("required", rule.name.place.column), len("required"))
            advice = "remove it, or make the rule a `trim`"
            self.diagnostics.append(report("misplaced-clause", place, word="required", kind=rule.kind, advice=advice))
        return replace(rule, clauses=tuple(clauses), unread=tuple(unread))

    def _clause(self, passage: Passage, rule: RuleText) -> ClauseText | None:
        word, allowed = passage.first_word, RULE_FORMS[rule.kind].clauses
        if passage.place.column == 1:
            self._report("indentation", passage, advice="indent a clause under its rule")
        known = word in allowed or word in ('"', *CURLY_QUOTES) or (word == "[" and rule.kind in SURGERY_KINDS)
        if not known:
            guesses = self._reject_clause(passage, rule)
            if len(guesses) != 1:
                return None
            passage = passage.starting_with(guesses[0])
        parts = self._parse(passage, rule.kind, quietly=not known)
        return parts and ClauseText(passage, parts if isinstance(parts, tuple) else (parts,))

    def _reject_clause(self, passage: Passage, rule: RuleText) -> list[str]:
        """Gives the keywords that may be meant."""
        word, shape = passage.first_word, RULE_FORMS[rule.kind]
        if homes := [kind for kind, form in RULE_FORMS.items() if word in form.actions + form.extras + form.patterns]:
            own = shape.patterns[:1] if word == "match" else shape.actions or shape.patterns
            advice = f"write {either(own)}, or change the heading to `{homes[0]} {rule.name.text}`"
            self._report("misplaced-clause", passage, kind=rule.kind, advice=advice)
        elif passage.text.startswith(_NOT_A_COMMENT):
            self._report("bad-comment", passage)
        elif word.isalpha() and (guesses := closest(word, shape.clauses)):
            self._report("unknown-keyword", passage, advice=suggestion(word, guesses))
            return guesses
        elif passage.text.count('"') == 1:
            self._report("unclosed-quote", passage)
        else:
            likely = next((advice for opening, advice in _SHAPES if re.match(opening, passage.text)), None)
            listing = suggestion("", shape.clauses, "indent a continued line deeper")
            self._report("unknown-keyword", passage, advice=likely or listing)
        return []

    def _reject_heading(self, block: Block) -> list[str]:
        heading = block.heading
        word = heading.first_word
        guesses = closest(word, DEFINITIONS)
        if heading.text.startswith(_NOT_A_COMMENT):
            self._report("bad-comment", heading)
        elif re.fullmatch(r'"\S+\.trim"', heading.text.split()[0]):
            self._report("unknown-keyword", heading, advice="put `use` before a file's name")
        elif word in SCOPES:
            self._report("unknown-keyword", heading, advice="write one of `local` and `override`, then a definition")
        elif word in KEYWORDS or word == '"':
            self._report("stray-clause", heading)
        elif word == "required":
            self._report("unknown-keyword", heading, advice="it goes last: `trim NAME required`")
        else:
            if len(guesses) > 1 or not block.clauses:  # `pair x = ...` is no `repair`
                fitting = [kind for kind in DEFINITIONS if self._parse(heading.starting_with(kind), None, True)]
                guesses = closest(word, fitting) or guesses
            keywords = [*DEFINITIONS, *CLAUSES] if closest(word, CLAUSES, 0.75) else [*DEFINITIONS]
            advice = suggestion(word, guesses or keywords)
            if self._after_a_list and not block.clauses and "=" not in heading.text:
                advice = f"if this line goes on with the list above, indent it; or else {advice}"
            self._report("unknown-keyword", heading, advice=advice)
            return guesses
        return []

    def _parse(self, passage: Passage, kind: Kind | None, quietly: bool = False) -> Any:
        try:
            return parse_passage(passage, kind)
        except RuleError as error:
            self.diagnostics += () if quietly else error.diagnostics
            return None

    def _report(self, code: str, passage: Passage, **fields: str) -> None:
        word = passage.first_word if passage.first_word.isalnum() else passage.text.split()[0][:30]
        self.diagnostics.append(report(code, passage.place, word=word, **fields))

    def _placeholders(self, heading: Passage, kinds: Iterable[str]) -> list[Statement]:
        """The name is the second word, or the first if the keyword was left out. If it is lost, any may be missed."""
        words = re.findall(r"\w[\w-]*", heading.text.partition("=")[0])
        if "use" in kinds or "labels" in kinds or len(words) != 2:
            self.complete = self.complete and heading.text.startswith(_NOT_A_COMMENT)
        return [Unreadable(Identifier(name, heading.place), kind) for name in words[:2][-1:] for kind in kinds]
