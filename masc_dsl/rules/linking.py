"""Look up the names in a set of files, and build the rules that are whole."""

import copy
import hashlib
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from masc_dsl.diagnostics.catalogue import MAX_FAULTS, report
from masc_dsl.diagnostics.suggestions import closest, suggestion
from masc_dsl.errors import Diagnostic, Identifier, RuleError
from masc_dsl.patterns import form
from masc_dsl.patterns.faults import PatternError
from masc_dsl.patterns.query import RuleQuery
from masc_dsl.rules.building import build_rule
from masc_dsl.rules.model import Key, Rule, RuleSet, Strategy
from masc_dsl.rules.scope import key_of, local_name, with_local_names
from masc_dsl.rules.shipped import shipped_home
from masc_dsl.rules.sources import read_beside, read_pairs, table_of
from masc_dsl.rules.syntax.embedded import Embedded, opening
from masc_dsl.rules.syntax.statements import (
    Definition,
    PairTable,
    PatternText,
    RuleFile,
    RuleText,
    StrategyText,
    Unreadable,
    WordList,
)
from masc_dsl.rules.validation import damaged_rule_faults, rule_faults
from masc_dsl.trees.tree import Scheme

MAX_REFERENCE_DEPTH = 50
_NOUNS = {"pattern": "word list or pattern", "pairs": "table of pairs", "trim": "trim or MCR"}


def link(files: tuple[RuleFile, ...], complete: bool) -> "Linker":
    """Files in the order of use. `complete` is false if one is missing, which may hold any name."""
    complete = complete and all(file.complete for file in files)
    if any(isinstance(each, PairTable) and each.source for file in files for each in file.definitions):
        return _link.__wrapped__(files, complete)  # the table may have changed
    return _link(files, complete)


@lru_cache(maxsize=32)
def _link(files: tuple[RuleFile, ...], complete: bool) -> "Linker":
    """Most sets start with the same few files, and an edit changes only the last, so their work is shared."""
    if len(files) > 1:
        earlier = link(files[:-1], complete=True)
        replaced = set(map(key_of, files[-1].definitions))
        if earlier.is_sound and replaced.isdisjoint(key for _, key in earlier.references):
            return earlier.copy().add(files[-1:], complete)
    return Linker().add(files, complete)


class Linker:
    """Each definition is linked once, after those that it refers to. What refers to a faulty one is left out too."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.definitions: dict[Key, Definition] = {}
        self.embedded: dict[PatternText, Embedded] = {}
        self.references: list[tuple[Identifier, Key]] = []
        self.needs: dict[Key, tuple[Key, ...]] = {}  # what each definition names itself
        self._complete = True
        self._schemes: dict[str, Scheme] = {}
        self._sound: dict[Key, bool] = {}
        self._chain: list[Key] = []
        self._mentions: list[Identifier] = []  # the references by which each definition in the chain was reached
        self._digest = ""
        self._rules: dict[Key, Rule] = {}
        self._words: dict[str, frozenset[str]] = {}
        self._patterns: dict[str, RuleQuery] = {}
        self._pairs: dict[str, frozenset[tuple[str, str]]] = {}

    def copy(self) -> "Linker":
        twin = Linker()
        vars(twin).update({name: copy.copy(value) for name, value in vars(self).items()})
        return twin

    def add(self, files: tuple[RuleFile, ...], complete: bool, above: RuleSet | None = None) -> "Linker":
        """`above` is linked already, and what it has `replaced` stands in for the definitions in these files."""
        self._complete = complete
        for file in files:
            self._schemes[file.name] = file.scheme
            self._absorb(file.text)
            for definition in file.definitions:
                self._define(definition)
        if above:
            self._adopt(above)
        for key in self.definitions:
            self._link(key)
        return self

    def _adopt(self, above: RuleSet) -> None:
        """What the replacements refer to comes with them. From afar, a list replaces only a list."""
        lists = {key for key, definition in self.definitions.items() if isinstance(definition, WordList)}
        replaced = {key for key in above.replaced if key[0] == "pairs" or (key in lists) == (key[1] in above.words)}
        self._sound |= dict.fromkeys(replaced, True)
        own = self.definitions.keys() - replaced
        self._words |= {name: words for name, words in above.words.items() if ("pattern", name) not in own}
        self._patterns |= {name: query for name, query in above.patterns.items() if ("pattern", name) not in own}
        self._pairs |= {name: pairs for name, pairs in above.pairs.items() if ("pairs", name) not in own}

    @property
    def is_sound(self) -> bool:
        return not self.diagnostics and all(self._sound.values())

    def rule_set(self) -> RuleSet:
        sound = {key: definition for key, definition in self.definitions.items() if self._sound[key]}
        return RuleSet(
            tuple(self._rules[key] for key in sound if key in self._rules),
            tuple(Strategy(s.name.text, s.steps, s.name.place) for s in sound.values() if isinstance(s, StrategyText)),
            dict(self._patterns),
            dict(self._words),
            dict(self._pairs),
            [*self._schemes.values()][-1],
            self._digest,
        )

    def _absorb(self, text: str) -> None:
        self._digest = hashlib.sha256((self._digest + text).encode(errors="replace")).hexdigest()

    def _define(self, definition: Definition) -> None:
        name = definition.name
        key = key_of(definition)
        earlier = self.definitions.get(key)
        if isinstance(definition, Unreadable):
            self.definitions.setdefault(key, definition)
        elif earlier and earlier.name.place.file == name.place.file and not isinstance(earlier, Unreadable):
            self.diagnostics.append(report("repeated-name", name.place, name=name.text, line=earlier.name.place.line))
            self.definitions[key[0], f"{name.text} {name.place}"] = definition
        else:
            if isinstance(definition, WordList) and isinstance(earlier, WordList):
                definition = _extended(definition, earlier)
            for table in self.definitions, self._sound, self._rules, self.needs:
                table.pop(key, None)
            for named in (self._words, self._patterns) if key[0] == "pattern" else ():
                named.pop(key[1], None)
            self.definitions[key] = definition

    def _link(self, key: Key) -> bool:
        if key not in self._sound:
            self._chain.append(key)
            match definition := self.definitions[key]:
                case WordList():
                    sound = self._link_words(key, definition)
                case PairTable():
                    sound = self._link_pairs(key, definition)
                case StrategyText():
                    sound = all([self._refer(step, "trim") for step in definition.mentions])  # noqa: C419
                case RuleText():
                    sound = self._link_rule(key, definition)
                case Unreadable():
                    sound = False
            self._sound[self._chain.pop()] = sound
        return self._sound[key]

    def _resolve(self, name: Identifier, kind: str) -> Key:
        """The file's `local` definition, if it has one. Within that definition, the name is the one that it hides."""
        local, shared = (kind, local_name(name.text, name.place.file)), (kind, name.text)
        is_inside = self._chain[-1:] == [local] and shared in self.definitions
        return local if local in self.definitions and not is_inside else shared

    def _need(self, key: Key) -> None:
        self.needs[self._chain[-1]] = (*self.needs.get(self._chain[-1], ()), key)

    def _refer(self, name: Identifier, kind: str) -> bool:
        key = self._resolve(name, kind)
        self.references.append((name, key))
        self._need(key)
        if key not in self.definitions:
            if self._complete and len(self.diagnostics) < MAX_FAULTS:
                advice = self._advice(name.text, kind)
                self.diagnostics.append(
                    report("unknown-name", name.place, noun=_NOUNS[kind], name=name.text, advice=advice)
                )
            return False
        if self._chain[-1] == key and (home := shipped_home(name.text, "words")):
            advice = f"to add to the shipped list, add the line `use {home}`"
            self.diagnostics.append(
                report("unknown-name", name.place, noun="other list", name=name.text, advice=advice)
            )
            return False
        if key in self._chain:
            circle = " -> ".join(f"%{step}" for _, step in (*self._chain[self._chain.index(key) :], key))
            links = [*self._mentions[self._chain.index(key) :], name]
            self.diagnostics += [report("circular-definition", link.place, circle=circle) for link in links]
            return False
        if len(self._chain) > MAX_REFERENCE_DEPTH:
            self.diagnostics.append(report("too-large", name.place, limit=f"{MAX_REFERENCE_DEPTH} levels of %names"))
            return False
        self._mentions.append(name)
        sound = self._link(key)
        self._mentions.pop()
        return sound

    def _advice(self, name: str, kind: str) -> str:
        for (stock, other), definition in self.definitions.items():
            if stock == kind and definition.scope == "local" and definition.name.text == name:
                return f"the one at {definition.name.place.brief} is `local` to its file; write your own"
            if other == name and not isinstance(definition, Unreadable | RuleText if kind == "pattern" else Unreadable):
                return f"`{name}` is defined by `{definition.kind}`, which will not do here"
        known = [other for family, other in self.definitions if family == kind and " " not in other]
        known = [other for other in known if (kind, other) not in self._chain]
        home = shipped_home(name, {"pattern": "words|pattern", "trim": "trim|mcr"}.get(kind, kind))
        if home and not closest(name, known, 0.8):
            return f"add the line `use {home}`" + (
                f", or else {suggestion(name, known)}" if closest(name, known) else ""
            )
        keywords = "`words` or `pattern`" if kind == "pattern" else f"`{kind}`"
        return suggestion(name, known, f"define it with {keywords}, or `use` the file that does")

    def _link_words(self, key: Key, definition: WordList) -> bool:
        words = {word.text.lower() for word in definition.words}
        sound = True
        for name in definition.includes:
            if not self._refer(name, "pattern"):
                sound = False
            elif (included := self._resolve(name, "pattern")[1]) in self._words:
                words |= self._words[included]
            else:
                advice = "a list can include only what `words` defines, and this is a `pattern`"
                self.diagnostics.append(
                    report("unknown-name", name.place, noun="word list", name=name.text, advice=advice)
                )
        self._words[key[1]] = frozenset(words)
        return sound

    def _link_pairs(self, key: Key, table: PairTable) -> bool:
        pairs = table_of((first.text, second.text) for first, second in table.pairs)
        if table.source:
            try:
                text = read_beside(Path(table.source.place.file).parent / table.source.text, table.source)
                pairs = read_pairs(text, table.source)
                self._absorb(text)
            except RuleError as error:
                self.diagnostics += error.diagnostics
                return False
        self._pairs[key[1]] = pairs
        return True

    def _link_rule(self, key: Key, text: RuleText) -> bool:
        written = text.parts(PatternText)
        checks = [self._link_pattern(pattern) for pattern in written]
        checks += [self._refer(table, "pairs") for table in text.tables]
        if text.unread or not all(checks):
            self.diagnostics += damaged_rule_faults(
                text, build_rule(text, self._schemes[text.name.place.file], RuleQuery(()))
            )
            return False
        rule = self._build(key, text)
        try:
            faults = list(rule_faults(rule, text, [self.embedded[part] for part in written]))
        except PatternError as error:
            faults = [report(error.code, rule.place, reason=error.reason)]
        self.diagnostics += faults
        if any(fault.severity == "error" for fault in faults):
            return False
        self._rules[key] = rule
        if rule.kind == "pattern":
            self._patterns[key[1]] = rule.query
        return True

    def _link_pattern(self, written: PatternText) -> bool:
        embedded, on = written.parsed, written.on or self._tree_of(written)
        if embedded is None or embedded.pattern.on != on:
            from masc_dsl.rules.syntax.pattern_recovery import parse_embedded

            embedded, faults = parse_embedded(written.passage, on)
            self.diagnostics += faults
            if embedded is None:
                return False
        self.embedded[written] = embedded
        for mark in embedded.marks:
            self._need(self._resolve(mark, "pattern"))
        sound = [self._refer(name, "pattern") for name in embedded.references]
        return embedded.whole and all(sound)

    def _tree_of(self, written: PatternText) -> form.On:
        """A one-line `pattern` that opens with a `%name` is on the same tree as that."""
        first = written
        for _ in range(MAX_REFERENCE_DEPTH):
            braced, reference = opening(written.passage)
            named = self.definitions.get(self._resolve(Identifier(reference or "", written.passage.place), "pattern"))
            if not (isinstance(named, RuleText) and named.parts(PatternText)):
                if first.parsed and "{" in first.passage.text:
                    return first.parsed.pattern.on
                return "deps" if braced else "tree"
            written = named.parts(PatternText)[0]
            if written.on:
                return written.on
        return "tree"

    def _build(self, key: Key, text: RuleText) -> Rule:
        needs = [need for need in self.needs.get(key, ()) if need in self.definitions]
        names = {
            (stock, self.definitions[stock, name].name.text): name
            for stock, name in needs
            if self.definitions[stock, name].scope == "local"
        }
        query, same = (self._query(side, names) for side in text.sides())
        rule = build_rule(text, self._schemes[text.name.place.file], query, same if same.clauses else None)
        if names:
            rule = replace(
                rule, wheres=with_local_names(rule.wheres, names), writes=with_local_names(rule.writes, names)
            )
        return replace(rule, local_name=key[1]) if text.scope == "local" else rule

    def _query(self, side: tuple[list[PatternText], list[PatternText]], names: dict[Key, str]) -> RuleQuery:
        patterns = tuple(tuple(self.embedded[text].pattern for text in texts) for texts in side)
        clauses, unless = with_local_names(patterns, names) if names else patterns
        return RuleQuery(clauses, unless, self._words, self._patterns)


def _extended(definition: WordList, earlier: WordList) -> WordList:
    """`words saying = %saying tweet` adds to the list that it replaces."""
    others = tuple(name for name in definition.includes if name.text != definition.name.text)
    if len(others) == len(definition.includes):
        return definition
    return replace(definition, words=earlier.words + definition.words, includes=earlier.includes + others)
