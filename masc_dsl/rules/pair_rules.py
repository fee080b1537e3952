"""What makes a `clash` or a `graft` impossible to run: a name that is bound in the wrong one of its two sentences."""

from collections.abc import Iterator

from masc_dsl.diagnostics.catalogue import report
from masc_dsl.diagnostics.suggestions import suggestion
from masc_dsl.errors import Diagnostic
from masc_dsl.rules.model import DIFFERENCE_KINDS, DateItem, Inflected, Insert, PairedWord, Replace, Rule, Target
from masc_dsl.rules.syntax.statements import RuleText

SECOND_SIDES = {"clash": "against", "graft": "donor"}
REPORT_NAMES = ("agency", "date")  # a graft's template may use them unbound, for the report that it cites


def pair_faults(rule: Rule, text: RuleText) -> Iterator[Diagnostic]:
    yield from _test_faults(rule)
    if rule.kind not in SECOND_SIDES:
        return
    for clause in [each for each in text.clauses if each.passage.first_word == "differ"][1:]:
        yield report("syntax", clause.passage.place, reason="a rule has one `differ`; write a rule for each")
    if rule.differ and rule.differ.kind not in DIFFERENCE_KINDS:
        advice = suggestion(rule.differ.kind, DIFFERENCE_KINDS)
        yield report("unknown-name", rule.differ.place, noun="kind of difference", name=rule.differ.kind, advice=advice)
    if rule.same is None and (rule.kind == "clash" or rule.differ):
        yield report("lone-side", rule.place, kind=rule.kind, name=rule.name, side=SECOND_SIDES[rule.kind])
    elif rule.same:
        yield from _side_faults(rule, set(rule.query.names), set(rule.same.names))
    for item in (item for write in _writes(rule) for item in write.template):
        if isinstance(item, Inflected | PairedWord | DateItem):
            word = "like" if isinstance(item, Inflected) else "in" if isinstance(item, PairedWord) else "@"
            place = item.like.place if isinstance(item, Inflected) else item.place
            advice = "it copies the donor's words as they are, so write a name or a string"
            yield report("misplaced-clause", place, word=word, kind=rule.kind, advice=advice)


def _test_faults(rule: Rule) -> Iterator[Diagnostic]:
    for test in rule.tests:
        if test.other is not None and rule.kind not in SECOND_SIDES:
            advice = "only a `clash` or a `graft` is tested on two sentences"
            yield report("misplaced-clause", test.place, word="with", kind=rule.kind, advice=advice)
        elif test.other is None and rule.kind in SECOND_SIDES and rule.same:
            yield report("lone-test", test.place, kind=rule.kind)


def _side_faults(rule: Rule, first: set[str], second: set[str]) -> Iterator[Diagnostic]:
    side = SECOND_SIDES[rule.kind]
    pairs = [(each.first, each.second) for each in (*rule.wheres, rule.differ) if each]
    places = [write.target if isinstance(write, Replace) else write.anchor for write in _writes(rule)]
    copies = [item for write in _writes(rule) for item in write.template if isinstance(item, Target)]
    for targets, own, keyword in (
        ([*(one for one, _ in pairs), *places], first, "deps"),
        ([*(other for _, other in pairs), *copies], second, side),
    ):
        for target in (end for named in targets for end in (named, named.through) if end):
            if target.name in (first | second) - own:
                yield report("wrong-side", target.place, name=target.name, side=keyword)
    if not rule.differ and rule.kind == "graft" and first.isdisjoint(second):
        yield report("unjoined-sides", rule.place, name=rule.name)


def _writes(rule: Rule) -> list[Replace | Insert]:
    return [write for writes in rule.writes for write in writes if isinstance(write, Replace | Insert)]
