"""The checks that `check` adds to loading: vocabulary, patterns that cannot match, and idle definitions."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from masc_dsl.checks.contradictions import contradictions
from masc_dsl.checks.names import namesakes, true_causes, unjoined_names
from masc_dsl.checks.spellings import bare_lists, odd_entries, odd_literals
from masc_dsl.checks.unused import forgotten_names, idle_definitions, unused
from masc_dsl.checks.vocabulary import Vocabulary, unknown_labels, unknown_setting, unknown_values
from masc_dsl.diagnostics.catalogue import report
from masc_dsl.diagnostics.suggestions import suggestion
from masc_dsl.errors import Diagnostic, Name
from masc_dsl.patterns import form
from masc_dsl.rules.loading import Reading
from masc_dsl.rules.model import RuleTest, SetFeature
from masc_dsl.rules.surgery.operands import Operation
from masc_dsl.rules.syntax.compiled import SHIPPED
from masc_dsl.rules.syntax.embedded import Embedded
from masc_dsl.rules.syntax.statements import PatternText, RuleFile, RuleText

_MAX_PARTS = 1000  # of a pattern that is searched for contradictions, in time that grows with the square


def lint(reading: Reading, vocabulary: Vocabulary) -> Reading:
    """Add the faults of the file, and of the files that it uses, shipped ones aside."""
    used = [file for file in reading.files[:-1] if Path(file.name).parent != SHIPPED]
    files = (*used, reading.files[-1])
    return reading.with_diagnostics([fault for file in files for fault in _file_faults(file, reading, vocabulary)])


def _file_faults(file: RuleFile, reading: Reading, vocabulary: Vocabulary) -> list[Diagnostic]:
    rules = [definition for definition in file.definitions if isinstance(definition, RuleText)]
    patterns = [
        reading.patterns[text] for rule in rules for text in rule.parts(PatternText) if text in reading.patterns
    ]
    defined = {name for kind, name in reading.definitions if kind == "pattern"}
    marks = [*_marks(patterns)]
    idle = idle_definitions(reading, {name.text for name in marks}) if file is reading.files[-1] else []
    forgotten = forgotten_names(reading, file, idle)

    found = [fault for definition in file.definitions for fault in odd_entries(definition)]
    found += (fault for pattern in patterns for fault in odd_literals(pattern, forgotten, defined))
    if Path(file.name).parent != SHIPPED:  # loading word frequencies would be much of a static check's time
        lists = {name: words for name, words in reading.rules.words.items() if name not in forgotten}
        found += (fault for pattern in patterns for fault in bare_lists(pattern, lists, vocabulary.is_common))
    found += namesakes(rules)
    found += true_causes(file, reading.errors, vocabulary.is_english)
    for name in marks if file.complete else ():
        if name.text not in defined and name.text not in (shipped := vocabulary.marks()):
            advice = suggestion(name.text, {*defined, *shipped}, "define it with `pattern`")
            found.append(report("unknown-name", name.place, noun="pattern", name=name.text, advice=advice))
    explained, meant = {fault.place for fault in found}, {fault.subject for fault in found}
    for rule in rules:
        found += (fault for fault in _rule_faults(rule, file, reading, vocabulary) if fault.place not in explained)
    return [*found, *unused(each for each in idle if each.name.text not in meant)]


def _rule_faults(rule: RuleText, file: RuleFile, reading: Reading, vocabulary: Vocabulary) -> Iterator[Diagnostic]:
    for setting in rule.parts(SetFeature):
        yield from unknown_setting(setting, vocabulary)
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


def _marks(patterns: Sequence[Embedded]) -> Iterator[Name]:
    for embedded in patterns:
        for test in embedded.pattern.every(form.Test) if "was" in embedded.passage.text else ():
            if test.attribute == "was":
                yield from (Name(v.text, embedded.place(v)) for v in test.values if isinstance(v, form.Literal))
