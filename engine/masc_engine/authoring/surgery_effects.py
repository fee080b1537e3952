"""What `rewrite` and `correct` rules do to sentences, in the forms that `check`, `explain`, `stats` and `diff` show."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from masc_dsl.rules.model import Key, Rule, RuleSet
from masc_dsl.rules.surgery.changes import word_changes
from masc_dsl.rules.surgery.rewriting import acts_on_phrases, rewrite
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Tree
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.sources import InputSentence


class SurgeryDifference(NamedTuple):
    """A sentence that two rule sets leave differently."""

    sentence: int
    rules: list[Key]  # that changed it, the new set's first
    before: tuple[str, ...]
    after: tuple[str, ...]


def effects(rule: Rule, forest: Forest) -> Iterator[tuple[str, ...]]:
    """For each tree: the new phrase tree; or the changes to its words and any new text; or nothing."""
    on_phrases = acts_on_phrases(rule, forest)
    for before, after in zip(forest, rewrite([rule], forest), strict=True):
        if on_phrases:
            yield (after.penn(),) * (after.penn() != before.penn())
        else:
            yield _changes(before, after)


def _changes(before: Tree, after: Tree) -> tuple[str, ...]:
    return (*word_changes(before, after), *[after.text] * (after.text != before.text))


def correction_matches(rule: Rule, rules: RuleSet, sources: Sequence[InputSentence], parser: Parser) -> list[int]:
    """The sentence of each match, in the trees as they are when the rule's turn comes. The user's own have none."""
    numbers = [number for number, source in enumerate(sources) if source.tree is None]
    texts = [sources[number].sentence.text for number in numbers]
    trees = parser.under(rules).before(rule).parse(texts, "ent" in rule.query.needs)
    return [numbers[at] for at in rule.query.bindings(Forest.of(trees)).tree.tolist()] if trees else []


def correction_differences(
    old: RuleSet, new: RuleSet, sources: Sequence[InputSentence], parser: Parser
) -> Iterator[SurgeryDifference]:
    """Where the two sets' corrections give different parses. Each side states the words as it has them."""
    numbers = [number for number, source in enumerate(sources) if source.tree is None]
    texts = [sources[number].sentence.text for number in numbers]
    parses = zip(numbers, parser.under(old).parse(texts), parser.under(new).parse(texts), strict=True)
    differing = [(number, was, now) for number, was, now in parses if was.words != now.words]
    some = [sources[number] for number, _, _ in differing]
    matched = [
        (rule.key, set(correction_matches(rule, rules, some, parser)))
        for rules in (new, old)
        for rule in parser.under(rules).corrections.differing_from(
            parser.under(old if rules is new else new).corrections
        )
    ]
    for at, (number, was, now) in enumerate(differing):
        keys = [key for key, sentences in matched if at in sentences] or [key for key, _ in matched]
        yield SurgeryDifference(number, keys, _changes(now, was), _changes(was, now))


def rewrite_differences(
    old: RuleSet, new: RuleSet, trees: Sequence[Tree], parser: Parser
) -> Iterator[SurgeryDifference]:
    """Where the two sets' rewrites give different trees."""
    rules = [*old.of_kind("rewrite"), *new.of_kind("rewrite")]
    if any(not rule.dependency_operations or "tree" in rule.query.needs for rule in rules):
        trees = parser.complete(trees, phrases=True)
    if new.scheme == "ud" and all(tree.scheme and not tree.block for tree in trees):
        trees = parser.complete(trees, scheme="ud")
    forest = Forest.of(trees)
    on_phrases = all(acts_on_phrases(rule, forest) for rule in rules)
    results = zip(_rewritten(old, trees), _rewritten(new, trees), strict=True)
    for number, ((was, old_rules), (now, new_rules)) in enumerate(results):
        if not new_rules + old_rules:
            continue
        before, after = (
            (tree.penn(),) if on_phrases else _changes(trees[number], tree) or (tree.text,) for tree in (was, now)
        )
        if before != after:
            yield SurgeryDifference(number, new_rules + old_rules, before, after)


def _rewritten(rules: RuleSet, trees: Sequence[Tree]) -> Iterator[tuple[Tree, list[Key]]]:
    """Each tree as the rewrites leave it, and the rules that changed it."""
    acted: list[list[Key]] = [[] for _ in trees]
    for rule in rules.of_kind("rewrite"):
        rewritten = list(rewrite([rule], trees))
        for keys, was, now in zip(acted, trees, rewritten, strict=True):
            if was != now or was.block != now.block:
                keys.append(rule.key)
        trees = rewritten
    return zip(trees, acted, strict=True)
