"""The checks that `check` adds to loading: vocabulary, patterns that cannot match, and idle definitions."""

import re
from collections.abc import Iterator

from masc_dsl.checks.actions import action_faults, unknown_guards, unknown_settings
from masc_dsl.checks.contradictions import contradictions
from masc_dsl.checks.hooks import misspelt_hooks
from masc_dsl.checks.names import namesakes, true_causes, unjoined_names
from masc_dsl.checks.replacements import conflict_faults, replacement_faults
from masc_dsl.checks.spellings import bare_lists, odd_entries, odd_literals
from masc_dsl.checks.unused import forgotten_names, idle_definitions, unused
from masc_dsl.checks.vocabulary import ParserVocabulary, unknown_kinds, unknown_labels, unknown_values
from masc_dsl.diagnostics.catalogue import report
from masc_dsl.diagnostics.suggestions import suggestion
from masc_dsl.errors import Diagnostic
from masc_dsl.rules.loading import Reading
from masc_dsl.rules.model import Key, RuleTest
from masc_dsl.rules.scope import key_of
from masc_dsl.rules.shipped import is_shipped
from masc_dsl.rules.surgery.operands import Operation
from masc_dsl.rules.syntax.statements import Exemption, PatternText, RuleFile, RuleText

_MAX_PARTS = 1000  # of a pattern that is searched for contradictions, in time that grows with the square


def lint(reading: Reading, vocabulary: ParserVocabulary) -> Reading:
    """Add the faults of the file, and of the files that it uses, shipped ones aside."""
    used = [file for file in reading.files[:-1] if not is_shipped(file.name)]
    files = (*used, reading.files[-1])
    vocabulary = vocabulary.with_declared(each for file in files for each in file.label_lists)
    faults = [fault for file in files for fault in _file_faults(file, reading, vocabulary)]
    return reading.with_diagnostics([*faults, *conflict_faults(reading.graph)])


def _file_faults(file: RuleFile, reading: Reading, vocabulary: ParserVocabulary) -> list[Diagnostic]:
    rules = [definition for definition in file.definitions if isinstance(definition, RuleText)]
    patterns = [
        reading.patterns[text] for rule in rules for text in rule.parts(PatternText) if text in reading.patterns
    ]
    visible = reading.visible(file)
    defined = {name for kind, name in visible if kind == "pattern"}
    marks = [mark for pattern in patterns for mark in pattern.marks]
    idle = idle_definitions(reading) if file is reading.files[-1] else []
    forgotten = forgotten_names(reading, file, idle)

    found = [fault for definition in file.definitions for fault in odd_entries(definition)]
    found += (fault for pattern in patterns for fault in odd_literals(pattern, forgotten, defined))
    if not is_shipped(file.name):  # loading word frequencies would be much of a static check's time
        keys = {name: key_of(visible["pattern", name])[1] for name in defined - forgotten}
        lists = {name: reading.rules.words[key] for name, key in keys.items() if key in reading.rules.words}
        found += (fault for pattern in patterns for fault in bare_lists(pattern, lists, vocabulary.is_common))
        found += misspelt_hooks(file, vocabulary)
    found += namesakes(rules)
    found += unknown_kinds(file.label_lists)
    found += replacement_faults(file, reading.graph, _always_keys(file, vocabulary))
    found += (
        fault
        for rule in reading.rules.rules
        if rule.place.file == file.name
        for fault in action_faults(rule, vocabulary)
    )
    found += true_causes(file, reading.errors, vocabulary.is_english)
    for name in marks if file.complete else ():
        if name.text not in defined and name.text not in (shipped := vocabulary.always().patterns):
            advice = suggestion(name.text, {*defined, *shipped}, "define it with `pattern`")
            found.append(report("unknown-name", name.place, noun="pattern", name=name.text, advice=advice))
    explained, meant = {fault.place for fault in found}, {fault.subject for fault in found}
    for rule in rules:
        found += (fault for fault in _rule_faults(rule, file, reading, vocabulary) if fault.place not in explained)
    return [*found, *unused(each for each in idle if each.name.text not in meant)]


def _always_keys(file: RuleFile, vocabulary: ParserVocabulary) -> set[Key]:
    """The shipped guards and repairs, which are loaded only for a file that might replace one."""
    if is_shipped(file.name) or not any(each.kind in ("guard", "repair") for each in file.definitions):
        return set()
    return {rule.key for rule in vocabulary.always().of_kind("guard", "repair")}


def _rule_faults(
    rule: RuleText, file: RuleFile, reading: Reading, vocabulary: ParserVocabulary
) -> Iterator[Diagnostic]:
    yield from unknown_settings(rule, vocabulary)
    if rule.parts(Exemption) and file.complete:
        guards = [each.name.text for each in reading.definitions.values() if each.kind == "guard"]
        yield from unknown_guards(rule, [*guards, *vocabulary.guards()])
    if not any(fault.code == "unbound-name" for fault in reading.diagnostics):
        yield from unjoined_names(rule, vocabulary.is_english)
    # A treebank may have any labels, and a rewrite may make up more.
    on_treebanks = rule.kind in ("rewrite", "pattern") and any(each.kind == "rewrite" for each in file.definitions)
    own = _labels_in_trees(
        [each for each in file.definitions if isinstance(each, RuleText)] if on_treebanks else [rule]
    )
    for matched, unless in rule.sides():
        sides = [[reading.patterns[text] for text in texts if text in reading.patterns] for texts in (matched, unless)]
        for embedded in (*sides[0], *sides[1]):
            yield from unknown_values(embedded, vocabulary, file.scheme)
            if embedded.pattern.on == "tree":
                yield from unknown_labels(embedded, vocabulary, own, strict=not on_treebanks)
        whole = [
            [embedded for embedded in side if embedded.whole and len(embedded.parts) < _MAX_PARTS] for side in sides
        ]
        yield from contradictions(whole[0], whole[1], vocabulary.phrases, vocabulary.attributes["tag"])


def _labels_in_trees(rules: list[RuleText]) -> set[str]:
    """The labels that the operations and the bracketed tests of these rules mention."""
    clauses = [clause for rule in rules for clause in rule.clauses]
    made = (clause.passage.text for clause in clauses if isinstance(clause.parts[0], Operation))
    given = (test.given for rule in rules for test in rule.parts(RuleTest))
    return {*re.findall(r"[\w$-]+", " ".join(made)), *re.findall(r"(?<=\()[^\s()]+(?= [^)]*\))", " ".join(given))}
