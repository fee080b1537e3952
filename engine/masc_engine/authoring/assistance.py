"""What an editor offers at the cursor: completions, help, and the place of a definition."""

import re
from collections.abc import Mapping
from functools import cached_property

from masc_dsl.errors import Place
from masc_dsl.patterns import form
from masc_dsl.patterns.attributes import ATTRIBUTES
from masc_dsl.patterns.relations import RELATIONS
from masc_dsl.rules.loading import Reading
from masc_dsl.rules.model import Key
from masc_dsl.rules.shipped import shipped_sets
from masc_dsl.rules.sources import is_file, used_path
from masc_dsl.rules.syntax.embedded import opening, without_comments, written_bindings
from masc_dsl.rules.syntax.keywords import DEFINITIONS, KEYWORDS, RULE_FORMS, SCOPES, keywords_in
from masc_dsl.rules.syntax.layout import Block, Passage, split_blocks
from masc_dsl.rules.syntax.statements import ExplanationText, RuleText, Unreadable
from masc_engine.authoring.checking import vocabulary

_WORD = re.compile(r"\w[\w-]*")
_SHOWN_WORDS = 40
_PATTERN_KEYWORDS = ("match", "deps", "same", "unless", "pattern")


class Cursor:
    """A place in the file that was read. Most of this works on the text, since that is often half typed."""

    def __init__(self, reading: Reading, line: int, column: int) -> None:
        self.reading = reading
        self.file = reading.files[-1]
        self.line, self.column = line, column
        self.text = self.file.lines[line - 1] if line <= len(self.file.lines) else ""
        self.before = self.text[: column - 1]

    def completions(self) -> Mapping[str, str]:
        """Each word that may stand here, with a line about it."""
        passage, before = self._passage, self.before
        if without_comments(before) != before or before.count('"') % 2:
            return {}
        if re.search(r"%[\w-]*$", before):
            return self._defined("pattern")
        if passage is None or (passage.place.line == self.line and re.fullmatch(r"\s*\w*", before)):
            return self._keywords()
        match passage.keyword:
            case keyword if keyword in _PATTERN_KEYWORDS:
                return self._in_pattern(passage)
            case "despite":
                return {"all": "every guard"} | dict.fromkeys(vocabulary().guards(), "guard") | self._defined("guard")
            case "use" if " without " in before:
                return {rule.name: rule.kind for rule in self.reading.rules.rules if rule.kind != "pattern"}
            case "use":
                return dict.fromkeys(shipped_sets(), "shipped rules")
            case "labels":
                return dict.fromkeys(vocabulary().dependencies, "dependency labels")
            case "strategy":
                return self._defined("trim")
            case "where" if " in " in before:
                return self._defined("pairs")
            case keyword if keyword in KEYWORDS and keyword not in (*DEFINITIONS, "test"):
                return dict.fromkeys(self._bindings, "node")
        return {}

    def help(self) -> str | None:
        """In Markdown."""
        for name, key in self.reading.references:
            if self._is_at(name.place) and key in self.reading.definitions:
                return self._describe(key)
        for embedded in self.reading.patterns.values():
            for part, _ in embedded.parts if embedded.passage.place.line <= self.line else ():
                if isinstance(part, form.Relation) and self._is_at(embedded.place(part)):
                    return f"`A {part.symbol} B`: {RELATIONS[embedded.pattern.on][part.symbol].help}"
                keyed = isinstance(part, form.Test) and part.attribute == self._word in ATTRIBUTES
                if keyed and self._is_at(embedded.place(part)):
                    return f"`{self._word}`: {ATTRIBUTES[self._word].help}"
        if self._word in KEYWORDS and re.fullmatch(r"\s*(?:(?:option|unless|local|override)\s+)?\w*", self.before):
            return "`{}`\n\n{}".format(*keywords_in(self._kind)[self._word])
        return None

    def definition(self) -> Place | None:
        for name, key in self.reading.references:
            if self._is_at(name.place) and key in self.reading.definitions:
                return self.reading.definitions[key].name.place
        for use in self.file.uses:
            if use.target.place.line == self.line and is_file(used_path(use, self.file)):
                return Place(str(used_path(use, self.file)), 1, length=0)
        return self._bindings.get(self._word)

    def _is_at(self, place: Place) -> bool:
        is_on_line = (place.file, place.line) == (self.file.name, self.line)
        return is_on_line and 0 <= self.column - place.column < place.length

    @cached_property
    def _word(self) -> str:
        return next((word[0] for word in _WORD.finditer(self.text) if word.start() < self.column <= word.end()), "")

    @cached_property
    def _block(self) -> Block | None:
        blocks = split_blocks(self.file.text, self.file.name)
        return next((block for block in reversed(blocks) if block.heading.place.line <= self.line), None)

    @cached_property
    def _passages(self) -> list[Passage]:
        return [self._block.heading, *self._block.clauses] if self._block else []

    @cached_property
    def _passage(self) -> Passage | None:
        return next(
            (passage for passage in self._passages if passage.place.line <= self.line <= passage.last_line), None
        )

    @cached_property
    def _bindings(self) -> dict[str, Place]:
        patterns = [passage for passage in self._passages if passage.keyword in _PATTERN_KEYWORDS]
        return dict(reversed([name for passage in patterns for name in written_bindings(passage)]))

    @property
    def _kind(self) -> str:
        return self._block.heading.keyword if self._block else ""

    def _keywords(self) -> dict[str, str]:
        if not self.before[:1].isspace():
            return {word: keyword.meaning for word, keyword in (DEFINITIONS | SCOPES).items()}
        clauses = next((shape.clauses for name, shape in RULE_FORMS.items() if name == self._kind), ())
        return {word: keywords_in(self._kind)[word].meaning for word in clauses}

    def _defined(self, family: str) -> dict[str, str]:
        definitions = (item for (kind, _), item in self.reading.visible(self.file).items() if kind == family)
        return {item.name.text: item.kind for item in definitions if not isinstance(item, Unreadable)}

    def _in_pattern(self, passage: Passage) -> Mapping[str, str]:
        known = vocabulary()
        dependencies = dict.fromkeys(known.dependencies[self.file.scheme], "dependency label")
        if braces := re.search(r"\{(?:[^{}]*;)?\s*(?:(\w+)!?:)?[^{};]*$", self.before):
            if braces[1] is None:
                return dict.fromkeys(known.attributes, "") | {key: entry.help for key, entry in ATTRIBUTES.items()}
            return dependencies if braces[1] == "dep" else dict.fromkeys(known.attributes.get(braces[1], ()), braces[1])
        if re.search(r"[=~][\w-]*$", self.before):
            return dict.fromkeys(self._bindings, "node")
        defined = Passage(passage.text.partition("=")[2], passage.place)
        if re.match(r"deps|same|unless\s+deps", passage.text) or (passage.keyword == "pattern" and opening(defined)[0]):
            return dependencies if re.search(r"[<>][-+]*[\w:]*$", self.before) else {}
        tags = filter(_WORD.match, known.attributes["tag"])
        return dict.fromkeys(known.phrases, "phrase") | dict.fromkeys(tags, "tag")

    def _describe(self, key: Key) -> str:
        definition = self.reading.definitions[key]
        if isinstance(definition, RuleText):
            source = "\n".join(definition.working_texts())
            return " ".join(part.text for part in definition.parts(ExplanationText)) + f"\n```trim\n{source}\n```"
        rules, name = self.reading.rules, key[1]
        items = sorted(map(":".join, rules.pairs.get(name, ())) if key[0] == "pairs" else rules.words.get(name, ()))
        more = f" ... ({len(items)} in all)" if len(items) > _SHOWN_WORDS else ""
        return f"```trim\n{definition.kind} {definition.name.text} = {' '.join(items[:_SHOWN_WORDS])}{more}\n```"
