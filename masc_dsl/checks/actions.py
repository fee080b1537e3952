"""Actions that load, but can hardly do what their author means."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from masc_dsl.checks.vocabulary import ParserVocabulary, unknown_dependency, unknown_value
from masc_dsl.diagnostics.catalogue import report
from masc_dsl.diagnostics.suggestions import closest, suggestion
from masc_dsl.errors import Diagnostic, Identifier
from masc_dsl.patterns import form
from masc_dsl.patterns.attributes import FEATURES
from masc_dsl.phrasing import either
from masc_dsl.rules.model import Append, Delete, Insert, NewText, Replace, Rule, SetFeature, Target
from masc_dsl.rules.surgery.changes import is_change
from masc_dsl.rules.surgery.operands import AddWord, Attach, Operation, SetColumn, TreeLiteral
from masc_dsl.rules.syntax.statements import Exemption, RuleText


def unknown_guards(text: RuleText, guards: Collection[str]) -> Iterator[Diagnostic]:
    for name, place in (guard for clause in text.parts(Exemption) for guard in clause.guards):
        if name != "all" and name not in guards:
            advice = suggestion(name, [*guards, "all"]) or "`masc-dsl explain` names the guard that stops a rule"
            yield report("unknown-name", place, noun="guard", name=name, advice=advice)


def unknown_settings(text: RuleText, vocabulary: ParserVocabulary) -> Iterator[Diagnostic]:
    for setting in (edit for edit in text.edits if isinstance(edit, SetFeature)):
        if setting.feature not in FEATURES:
            reason = f"there is no feature `{setting.feature}`; {suggestion(setting.feature, FEATURES, 'try `Number`')}"
            yield report("unknown-attribute", setting.target.place, reason=reason)
        elif (known := vocabulary.values_of(setting.feature)) and setting.value not in known:
            yield unknown_value(setting.feature, setting.value, setting.target.place, vocabulary)


def action_faults(rule: Rule, vocabulary: ParserVocabulary) -> Iterator[Diagnostic]:
    yield from _template_faults(rule)
    yield from _relabelled_words(rule)
    for step in rule.dependency_operations:
        if isinstance(step, Attach | AddWord):
            yield from _label_faults(step.label, rule, vocabulary)
        elif isinstance(step, SetColumn) and step.value.text not in ("", "_"):
            yield from _column_faults(step, rule, vocabulary)
    for test in rule.tests if rule.kind == "correct" else ():
        if not all(map(is_change, test.expected)):
            yield report("bad-correct-test", test.place)


def _template_faults(rule: Rule) -> Iterator[Diagnostic]:
    for cuts, writes in zip(rule.options, rule.writes, strict=True):
        removed = [_spelling(target) for cut in cuts if isinstance(cut, Delete) for target in cut.targets]
        for write in writes:
            if isinstance(write, Replace):
                if _spelling(write.target) in removed:
                    yield report("double-edit", write.target.place, name=write.target.name)
                removed.append(_spelling(write.target))
            match write:
                case Insert((NewText("", place),)) | Append((NewText("", place),)):
                    yield report("syntax", place, reason="this adds nothing; write the words in the quotes")


def _spelling(target: Target) -> tuple[str, bool, str | None]:
    return target.name, target.word_only, target.through.name if target.through else None


def _relabelled_words(rule: Rule) -> Iterator[Diagnostic]:
    """A name from `deps` alone stands for the largest phrase that its word heads, so a verb's S would be relabelled."""
    relabelled = [step.operands[0] for step in rule.operations if step.keyword == "relabel"]
    if not relabelled:
        return
    tregexes = (clause for clause in rule.query.expanded[0] if clause.on == "tree")
    nodes = {name.text for clause in tregexes for name in clause.every(form.Name)} | _new_nodes(rule.operations)
    for name in relabelled:
        if isinstance(name, Identifier) and name.text not in nodes:
            yield report("relabelled-word", name.place, name=name.text)


def _new_nodes(operations: tuple[Operation, ...]) -> set[str | None]:
    trees = (operand for step in operations for operand in step.operands if isinstance(operand, TreeLiteral))
    return {node.read()[1] for tree in trees for node, _ in tree.walk()}


def _label_faults(label: Identifier, rule: Rule, vocabulary: ParserVocabulary) -> Iterator[Diagnostic]:
    """A rewrite may turn a treebank into any scheme, so there only a near miss counts, and as a warning."""
    if label.text in vocabulary.dependencies[rule.scheme]:
        return
    faults = unknown_dependency(label.text, label.place, vocabulary, rule.scheme)
    known = frozenset().union(*vocabulary.dependencies.values())
    if rule.kind == "correct":
        yield from faults
    elif label.text.partition(":")[0] not in known and closest(label.text, known, 0.75):
        yield from (replace(fault, severity="warning") for fault in faults)


def _column_faults(step: SetColumn, rule: Rule, vocabulary: ParserVocabulary) -> Iterator[Diagnostic]:
    """A treebank may have tags, features and values that the parser lacks."""
    key, (value, place) = step.key.text, step.value
    if key == "dep":
        yield from _label_faults(step.value, rule, vocabulary)
    elif key[0].isupper() and key not in FEATURES and (near := closest(key, FEATURES, 0.85)):
        reason = f"`{key}` is no universal feature; did you mean {either(near)}?"
        yield replace(report("unknown-attribute", step.key.place, reason=reason), severity="warning")
    elif (known := vocabulary.values_of(key)) and value not in known:
        is_closed = rule.kind == "correct" or key == "upos"
        if is_closed or (key != "tag" and closest(value, known, 0.8)):
            yield unknown_value(key, value, place, vocabulary)
