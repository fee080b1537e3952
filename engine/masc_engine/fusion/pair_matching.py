"""Match the rules that span two sentences, clashes and grafts.

Each side of such a rule is matched in its own sentence. Two matches make one if every name that the sides share stands
for words that correspond, and if each `where` finds its two words in its table.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from masc_dsl.patterns.query import RuleQuery
from masc_dsl.rules.loading import load_beneath, load_rules
from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.rules.shipped import is_shipped
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.hooks.alignment import AlignmentTable
from masc_engine.hooks.fusion import WordClass

Names = Mapping[str, int]  # one match of one side: the word of each name


def load_fusion_rules(given: str | Path | RuleSet | None = None) -> FusionRules:
    """The shipped clashes and grafts hold beside a user's rules, as guards do, unless replaced or left out.

    The first clash to match decides, so a user's come first.
    """
    if given is None:
        return FusionRules.load()
    own = given if isinstance(given, RuleSet) else load_rules(given)
    book = FusionRules.load(given).rule_set
    defined = {rule.key for rule in book.rules}
    missing = [rule for rule in load_beneath("fusion", own).of_kind("clash", "graft") if rule.key not in defined]
    classes = {name: book.patterns[name] for name in WordClass}
    ordered = sorted((*book.rules, *missing), key=lambda rule: rule.kind == "clash" and is_shipped(rule.place.file))
    return FusionRules(replace(book, rules=tuple(_reading(classes, rule) for rule in ordered)))


def _reading(classes: Mapping[WordClass, RuleQuery], rule: Rule) -> Rule:
    """A user's pattern replaces the word class of its name, so it must do so within these rules too."""
    if rule.kind not in ("clash", "graft"):
        return rule

    def rebound(query: RuleQuery) -> RuleQuery:
        patterns = {**query.patterns, **{str(name): each for name, each in classes.items()}}
        return RuleQuery(query.clauses, query.unless, query.words, patterns)

    return replace(rule, query=rebound(rule.query), same=rule.same and rebound(rule.same))


def shared_names(rule: Rule) -> list[str]:
    return [name for name in rule.query.names if rule.same and name in rule.same.names]


def side_matches(rule: Rule, sentence: FusionSentence, second: bool = False) -> Sequence[Names]:
    query = rule.same if second else rule.query
    return sentence.bindings(query, rule.scheme) if query else ()


def joint_matches(
    rule: Rule,
    first: FusionSentence,
    second: FusionSentence,
    rules: FusionRules,
    correspond: Callable[[int, int], bool],
) -> Iterator[tuple[Names, Names]]:
    shared = shared_names(rule)
    for theirs in side_matches(rule, second, second=True):
        for ours in side_matches(rule, first):
            is_joined = all(correspond(ours[name], theirs[name]) for name in shared if name in ours and name in theirs)
            if is_joined and tables_agree(rule, first, ours, second, theirs, rules):
                yield ours, theirs


def tables_agree(
    rule: Rule, first: FusionSentence, ours: Names, second: FusionSentence, theirs: Names, rules: FusionRules
) -> bool:
    for where in rule.wheres:
        if where.first.name not in ours or where.second.name not in theirs:
            return False
        pair = first.keys[ours[where.first.name]], second.keys[theirs[where.second.name]]
        is_opposite = where.table == AlignmentTable.OPPOSITE and rules.opposed(*pair)
        if not is_opposite and pair not in rules.rule_set.pairs[where.table]:
            return False
    return True
