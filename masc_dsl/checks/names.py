"""Names that are misspelt where they are bound or defined, and not where they are used."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from masc_dsl.diagnostics.catalogue import report
from masc_dsl.diagnostics.suggestions import one_slip_apart
from masc_dsl.errors import Diagnostic, Identifier
from masc_dsl.rules.model import definition_key
from masc_dsl.rules.syntax.embedded import written_bindings
from masc_dsl.rules.syntax.statements import PatternText, RuleFile, RuleText

_NAME = re.compile(r"\w+(?:-\w+)*")
_SHORTEST = 4  # shorter names, such as `v` and `n`, are often one letter apart on purpose


def true_causes(file: RuleFile, errors: list[Diagnostic], is_english: Callable[[str], bool]) -> Iterator[Diagnostic]:
    """A name that is not found is reported where it is used. This adds the binding, if that is the likelier mistake."""
    faults = [fault for fault in errors if fault.place.file == file.name and fault.subject]
    everywhere = _NAME.findall(file.text) if faults else []
    for fault in faults:
        used, suspects, nearby = fault.subject, [], everywhere
        above = [each for each in file.definitions if each.name.place.line <= fault.place.line]
        if fault.code == "unknown-name":
            suspects = [definition.name for definition in file.definitions]
        elif fault.code == "unbound-name" and above and isinstance(rule := above[-1], RuleText):
            suspects, nearby = _bindings(rule), _words_of(rule)
            yield from _lost_signs(rule, used)
        elif fault.code == "negated-name" and above and isinstance(rule := above[-1], RuleText):
            places = (name.place for name in _bindings(rule) if name.text == used)
            yield from (replace(fault, place=place, severity="warning") for place in places)
        for text, place in suspects:
            if one_slip_apart(text, used) and nearby.count(text) == 1 and _differ_in_letters(text, used):
                is_repeated = nearby.count(used) > 1 and len(used) >= _SHORTEST and is_english(used) >= is_english(text)
                if is_repeated or (not is_english(text) and (is_english(used) or everywhere.count(used) > 1)):
                    yield replace(report("misspelt-name", place, word=text, meant=used), severity="error")


def unjoined_names(rule: RuleText, is_english: Callable[[str], bool]) -> Iterator[Diagnostic]:
    """A mistake in a name that joins two clauses leaves them unjoined, and the rule still runs."""
    patterns = rule.parts(PatternText)
    if len(patterns) < 2:
        return
    words, bindings = _words_of(rule), [list(written_bindings(pattern.passage)) for pattern in patterns]

    def trust(name: str) -> tuple[int, bool, int]:
        return words.count(name), is_english(name), -words.index(name)

    for number, own in enumerate(bindings):
        others = {name.text for names in (*bindings[:number], *bindings[number + 1 :]) for name in names}
        for text, place in (name for name in own if words.count(name.text) == 1):
            for meant in sorted(others - {name.text for name in own}):
                is_apart = others.isdisjoint(name.text for name in own)
                is_plain_typo = sorted(text) == sorted(meant) or (len(text) > _SHORTEST and text[-1] == meant[-1])
                near = len(meant) >= _SHORTEST and one_slip_apart(text, meant) and _differ_in_letters(text, meant)
                suspect = near and (is_apart or (is_plain_typo and text[0] == meant[0]))
                if suspect and trust(text) < trust(meant):
                    yield report("misspelt-name", place, word=text, meant=meant)


def namesakes(rules: list[RuleText]) -> Iterator[Diagnostic]:
    """Rules of two kinds can share a name and run, but traces and `explain` could not tell them apart."""
    first: dict[str, RuleText] = {}
    for rule in (rule for rule in rules if rule.kind != "pattern"):
        name, earlier = rule.name.text, first.setdefault(rule.name.text, rule)
        if definition_key(earlier.kind, name) != definition_key(rule.kind, name):
            fault = report("repeated-name", rule.name.place, name=name, line=earlier.name.place.line)
            yield replace(fault, severity="warning")


def _lost_signs(rule: RuleText, name: str) -> Iterator[Diagnostic]:
    for pattern in rule.parts(PatternText):
        for found in re.finditer(rf"(?<=[A-Z_]){re.escape(name)}(?![\w-])", pattern.passage.text):
            place = pattern.passage.locate(found.start(), len(name))
            yield report("unbound-name", place, name=name, advice=f"write `={name}` here")


def _bindings(rule: RuleText) -> list[Identifier]:
    return [name for pattern in rule.parts(PatternText) for name in written_bindings(pattern.passage)]


def _words_of(rule: RuleText) -> list[str]:
    return _NAME.findall(" ".join(rule.working_texts()))


def _differ_in_letters(first: str, second: str) -> bool:
    """`verb1` and `verb2` are both meant."""
    return re.sub(r"[\d_]", "", first) != re.sub(r"[\d_]", "", second)
