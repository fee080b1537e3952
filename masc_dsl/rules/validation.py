"""What makes a rule impossible to run, whatever the vocabulary: missing parts, and names that nothing binds."""

import re
from collections.abc import Iterator, Sequence

import regex

from masc_dsl.diagnostics.catalogue import report
from masc_dsl.diagnostics.suggestions import closest, suggestion
from masc_dsl.errors import Diagnostic, Identifier
from masc_dsl.patterns import form
from masc_dsl.patterns.regexes import compile_java
from masc_dsl.phrasing import either
from masc_dsl.rules.model import Rule, SetFeature, Target, targets_of
from masc_dsl.rules.pair_rules import REPORT_NAMES, pair_faults
from masc_dsl.rules.surgery.operands import (
    COLUMNS,
    AddWord,
    Attach,
    DependencyOperation,
    NewLabel,
    Operation,
    Position,
    SetColumn,
    TreeLiteral,
)
from masc_dsl.rules.syntax.embedded import Embedded, written_bindings
from masc_dsl.rules.syntax.keywords import RULE_FORMS
from masc_dsl.rules.syntax.statements import PatternText, RuleText


def rule_faults(rule: Rule, text: RuleText, patterns: Sequence[Embedded]) -> Iterator[Diagnostic]:
    shape = RULE_FORMS[rule.kind]
    keywords = {clause.passage.first_word for clause in text.clauses}
    if shape.actions and not keywords & {*shape.actions, "["}:
        yield report("no-action", rule.place, kind=rule.kind, name=rule.name, actions=either(shape.actions))
    yield from _misplaced(rule, text)
    if not rule.query.clauses:
        yield report("no-pattern", rule.place, kind=rule.kind, name=rule.name)
        return
    yield from pair_faults(rule, text)
    bound = {*rule.query.names, *(rule.same.names if rule.same else ())}
    hidden = {part.text for each in patterns for part in each.pattern.every(form.Name)} - bound
    faults = []
    if rule.kind != "pattern":
        mentions = (name for pattern in patterns for name in pattern.names(form.Backreference, form.LabelLink))
        faults = [fault for name in mentions for fault in _unbound(name, bound | hidden, set())]
    for fault in (*faults, *_action_faults(rule, bound, hidden)):
        is_edge = fault.code == "unbound-name" and fault.subject in _edge_names(patterns)
        yield report("edge-name", fault.place, name=fault.subject) if is_edge else fault


def _edge_names(patterns: Sequence[Embedded]) -> set[str | None]:
    relations = (relation for each in patterns for relation in each.pattern.every(form.Relation))
    return {name for relation in relations for name in (relation.edge, relation.variable)}


def damaged_rule_faults(text: RuleText, actions: Rule) -> Iterator[Diagnostic]:
    """The faults of a rule that has unreadable clauses, as far as they would remain once those are mended.

    An unreadable clause might bind a name, so a name is called unbound only if no such clause could account for it.
    """
    patterns = text.parts(PatternText)
    doubtful = [*text.unread, *(pattern.passage for pattern in patterns if pattern.parsed is None)]
    bound = {name.text for pattern in patterns for name in written_bindings(pattern.passage)}
    sure = bool(patterns) and all(passage.first_word == "test" for passage in doubtful)
    sure = sure and not any("%" in pattern.passage.text for pattern in patterns)
    unclear = " ".join(passage.text for passage in doubtful)
    yield from _misplaced(actions, text)
    for fault in _action_faults(actions, set(bound), set()):
        name = fault.subject
        if not name or ((sure or closest(name, bound, 0.8)) and not re.search(rf"{re.escape(name)}(?![\w-])", unclear)):
            yield fault


def _misplaced(rule: Rule, text: RuleText) -> Iterator[Diagnostic]:
    outcomes = RULE_FORMS[rule.kind].outcomes
    for test in (test for test in rule.tests if test.relation not in outcomes):
        yield report(
            "misplaced-clause", test.place, word=test.relation, kind=rule.kind, advice=f"write {either(outcomes)}"
        )
    yield from _misplaced_surgery(rule, text)
    for opposites in {"deepest", "shallowest"}, {"leftmost", "rightmost"}:
        if rule.order and opposites <= set(rule.order.keys):
            reason = f"{either(sorted(opposites), 'and')} are opposites; remove one"
            yield report("syntax", rule.order.target.place, reason=reason)


def _misplaced_surgery(rule: Rule, text: RuleText) -> Iterator[Diagnostic]:
    on_phrases = [step for step in text.parts(Operation) if step.keyword != "delete"]  # `delete` suits either tree
    on_dependencies = [part for part in text.all_parts if isinstance(part, DependencyOperation)]
    tregexes = [pattern for pattern in text.parts(PatternText) if pattern.on == "tree"]
    if on_phrases and (on_dependencies or rule.kind == "correct"):
        yield report("mixed-surgery", on_phrases[0].place, word=on_phrases[0].keyword)
    elif rule.kind == "correct":
        advice = "it runs before there are phrases, so write `deps` or `unless deps`"
        for pattern in tregexes:
            yield report("misplaced-clause", pattern.passage.place, word="match", kind=rule.kind, advice=advice)
    elif on_dependencies and not text.unread and 0 < len(tregexes) == len(text.parts(PatternText)):
        reason = "`attach`, `add`, `set` and `delete word` work on dependencies; bind their names with `deps`"
        yield report("syntax", on_dependencies[0].place, reason=reason)


def _action_faults(rule: Rule, bound: set[str], hidden: set[str]) -> Iterator[Diagnostic]:
    templates = (write.template for writes in rule.writes for write in writes if not isinstance(write, SetFeature))
    copied = {item for template in templates for item in template if isinstance(item, Target)}
    for target in (end for named in _targets(rule) for end in (named, named.through) if end):
        if not (rule.kind == "graft" and target in copied and target.name in REPORT_NAMES):
            yield from _unbound(Identifier(target.name, target.place), bound, hidden, in_template=target in copied)
    for operation in rule.operations:
        yield from _operation_faults(operation, bound, hidden)
    for step in () if rule.operations else rule.dependency_operations:
        yield from _dependency_faults(step, bound, hidden)


def _dependency_faults(step: DependencyOperation, bound: set[str], hidden: set[str]) -> Iterator[Diagnostic]:
    """The name that `add` gives to its word is added to `bound`, for the operations after it."""
    names = [name for name, _ in step.conditions] + [step.neighbour if isinstance(step, AddWord) else step.word]
    if isinstance(step, Attach | AddWord):
        names.append(step.head)
        if not re.fullmatch(r"\S+", step.label.text):
            yield report("syntax", step.label.place, reason="a label is one word, such as `obl` or `obl:tmod`")
    yield from (fault for name in names for fault in _unbound(name, bound, hidden))
    match step:
        case Attach() if step.word.text == step.head.text:
            yield report("syntax", step.head.place, reason="a word cannot be its own head; name another after `to`")
        case AddWord() if not step.text.strip() or "\t" in step.text:
            yield report("syntax", step.place, reason="the new word is empty or holds a tab; write it in the quotes")
        case AddWord(name=str(name)):
            bound.add(name)
        case SetColumn() if step.key.text not in COLUMNS and not step.key.text[0].isupper():
            advice = "use `attach`" if step.key.text == "head" else suggestion(step.key.text, COLUMNS)
            reason = f"`{step.key.text}` is no column that `set` writes; {advice} (a feature starts with a capital)"
            yield report("unknown-attribute", step.key.place, reason=reason)
        case SetColumn() if "\t" in step.value.text:
            yield report("syntax", step.value.place, reason="a value cannot hold a tab; write a space")


def _operation_faults(operation: Operation, bound: set[str], hidden: set[str]) -> Iterator[Diagnostic]:
    """The names that an operation gives to new nodes are added to `bound`, for the operations after it."""
    for operand in (*(name for name, _ in operation.conditions), *operation.operands):
        match operand:
            case Identifier():
                yield from _unbound(operand, bound, hidden)
            case Position():
                yield from _unbound(operand.anchor, bound, hidden)
            case NewLabel(regex=str(source)):
                yield from _substitution_faults(operand, source)
                for kind, name in operand.pieces():
                    if kind == "node":
                        yield from _unbound(Identifier(name, operand.place), bound, hidden)
            case TreeLiteral():
                bound.update(filter(None, (part.read()[1] for part, _ in operand.walk())))
                yield from _template_faults(operand, operation.keyword)


def _template_faults(template: TreeLiteral, keyword: str) -> Iterator[Diagnostic]:
    needs_foot = keyword.startswith("adjoin") or (keyword == "createSubtree" and template.children)
    if needs_foot and template.feet != 1:
        yield report("bad-foot", template.place, keyword=keyword, count=template.feet)
    for part, _ in template.walk():
        label, _, is_foot = part.read()
        if not label and not (keyword == "adjoinF" if is_foot else keyword == "adjoinH" and part is template):
            yield report(
                "syntax", part.place, reason="a node has no label; write one after each `(`, as in (NP (NN word))"
            )


def _substitution_faults(new: NewLabel, source: str) -> Iterator[Diagnostic]:
    try:
        compiled = compile_java(source)
    except regex.error as error:
        yield report("bad-regex", new.place, reason=f"/{source}/ is not a regular expression: {error.msg}")
        return
    groups = {*map(str, range(compiled.groups + 1)), *compiled.groupindex}
    for kind, group in new.pieces():
        if kind == "group" and group not in groups:
            yield report("bad-regex", new.place, reason=f"/{source}/ has no group {group}; put `(` and `)` round one")


def _unbound(name: Identifier, bound: set[str], hidden: set[str], in_template: bool = False) -> Iterator[Diagnostic]:
    if name.text in bound:
        return
    keywords = ("in", "word", "like", "before", "after") if in_template else ("in", "word")
    if name.text in hidden:
        others = f", or use {either(sorted(bound))}" if bound else ""
        yield report("negated-name", name.place, name=name.text, others=others)
    elif not closest(name.text, bound) and (keyword := closest(name.text, keywords)):
        yield report("unbound-name", name.place, name=name.text, advice=f"did you mean {either(keyword)}?")
    else:
        remedy = f"add `={name.text}` to a node of the pattern"
        advice = suggestion(name.text, bound, f'put new text in quotes: "{name.text}"' if in_template else remedy)
        yield report("unbound-name", name.place, name=name.text, advice=advice)


def _targets(rule: Rule) -> Iterator[Target]:
    for cuts, writes in zip(rule.options, rule.writes, strict=True):
        yield from (target for cut in cuts for target in targets_of(cut))
        yield from dict.fromkeys(target for write in writes for target in targets_of(write))
    for protect in rule.protects:
        yield from (protect.target, protect.anchor)
    for where in rule.wheres:
        yield from (where.first, where.second)
    if rule.order:
        yield rule.order.target
    if rule.differ:
        yield from dict.fromkeys((rule.differ.first, rule.differ.second))
