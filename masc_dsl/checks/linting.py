"""The checks that `check` adds to loading: vocabulary, patterns that cannot match, and idle definitions."""

import re
from collections.abc import Iterator

from masc_dsl.checks.catalogue import report, suggestion
from masc_dsl.checks.contradictions import contradictions
from masc_dsl.checks.unused import unused_definitions
from masc_dsl.checks.vocabulary import Vocabulary, unknown_labels, unknown_setting, unknown_values
from masc_dsl.editing.surgery_operands import Name, Operation
from masc_dsl.errors import Diagnostic
from masc_dsl.loading import Reading
from masc_dsl.matching import form
from masc_dsl.rules import RuleTest, SetFeature
from masc_dsl.syntax.statements import RuleText, WordList

_CURLY_WORD = re.compile(r"[“‘„«]\w")
_COMMA_AFTER_WORD = re.compile(r"\w[,;|]$")


def lint(reading: Reading, vocabulary: Vocabulary, marks: frozenset[str] = frozenset()) -> Reading:
    """Add the faults of the file itself. `marks` holds the patterns that `was:` may name without defining them."""
    file = reading.files[-1]
    rules = [definition for definition in file.definitions if isinstance(definition, RuleText)]
    found = [*_word_faults(reading)]
    for rule in rules:
        found += _rule_faults(rule, reading, vocabulary, rules)
    named = [*_marks(reading)]
    known = marks | {name for kind, name in reading.definitions if kind == "pattern"}
    for name in (name for name in named if name.text not in known):
        advice = suggestion(name.text, known, "define it with `pattern`")
        found.append(report("unknown-name", name.place, noun="pattern", name=name.text, advice=advice))
    if not reading.errors:  # a clause that could not be read may refer to anything
        found += unused_definitions(reading, {name.text for name in named})
    return reading.with_diagnostics(found)


def _rule_faults(rule: RuleText, reading: Reading, vocabulary: Vocabulary, rules: list[RuleText]) -> Iterator[Diagnostic]:
    for setting in rule.parts(SetFeature):
        yield from unknown_setting(setting, vocabulary)
    # A treebank may have any labels, and a rewrite may make up more.
    on_treebanks = rule.kind in ("rewrite", "pattern") and any(other.kind == "rewrite" for other in rules)
    own = _labels_in_trees(rules if on_treebanks else [rule])
    for matched, unless in rule.sides():
        sides = [[reading.patterns[text] for text in texts if text in reading.patterns] for texts in (matched, unless)]
        for embedded in (*sides[0], *sides[1]):
            yield from unknown_values(embedded, vocabulary, reading.files[-1].scheme)
            if embedded.pattern.on == "tree":
                yield from unknown_labels(embedded, vocabulary, own, strict=not on_treebanks)
        yield from contradictions(sides[0], sides[1], vocabulary.phrases, vocabulary.attributes["tag"])


def _labels_in_trees(rules: list[RuleText]) -> set[str]:
    """The labels that the operations and the bracketed tests of these rules mention."""
    clauses = [clause for rule in rules for clause in rule.clauses]
    made = (clause.passage.text for clause in clauses if isinstance(clause.parts[0], Operation))
    given = (test.given for rule in rules for test in rule.parts(RuleTest))
    return {*re.findall(r"[\w$-]+", " ".join(made)), *re.findall(r"(?<=\()[^\s()]+(?= [^)]*\))", " ".join(given))}


def _marks(reading: Reading) -> Iterator[Name]:
    for embedded in reading.patterns.values():
        for part, _ in embedded.parts if "was" in embedded.passage.text else ():
            if isinstance(part, form.Test) and part.attribute == "was":
                yield from (Name(v.text, embedded.place(v)) for v in part.values if isinstance(v, form.Literal))


def _word_faults(reading: Reading) -> Iterator[Diagnostic]:
    for definition in reading.files[-1].definitions:
        if isinstance(definition, WordList):
            bare = [word for word in definition.words if word.place.length == len(word.text)]
            for word in [word for word in bare if _CURLY_WORD.match(word.text)][:1]:
                yield report("curly-quote", word.place, quote=word.text[0])
            for word in [word for word in bare if _COMMA_AFTER_WORD.search(word.text)][:1]:
                yield report("list-separator", word.place, word=word.text, sign=word.text[-1])
