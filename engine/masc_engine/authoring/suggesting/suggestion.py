"""Suggest rules: gather examples, search for patterns, run those as real rules, and give each its tests."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from masc_dsl.errors import InputError, MascError
from masc_dsl.phrasing import counted
from masc_dsl.rules.loading import read_rules
from masc_dsl.rules.model import Rule, RuleSet
from masc_dsl.rules.syntax.formatting import formatted
from masc_dsl.trees.word_sets import WordSet
from masc_engine.authoring.checking import check_statically
from masc_engine.authoring.drafts import BATCH, allowed_cuts, with_compressions
from masc_engine.authoring.suggesting.conditions import LISTS
from masc_engine.authoring.suggesting.examples import ExampleCollector
from masc_engine.authoring.suggesting.search import PatternSearch, SearchSettings
from masc_engine.authoring.suggesting.spelling import SuggestedRule
from masc_engine.compression.trials import outputs
from masc_engine.evaluation.compressions import words_kept
from masc_engine.jobs.batches import in_batches
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch
from masc_engine.runtime.rulebook import ALWAYS, load_rulebook
from masc_engine.runtime.sources import InputSentence, trees_of

DEFAULT_LIMIT = 20  # rules
_TRIED = 8  # sentences, from which each test of a rule is chosen
_FILE = Path("suggested.trim")

log = logging.getLogger("masc")


@dataclass(frozen=True, slots=True)
class _Part:
    """One batch of the sentences."""

    batch: Batch
    golds: list[list[WordSet]]  # for each sentence, the words that each of its compressions keeps


def suggest(
    pairs: Iterable[tuple[str, str | Sequence[str]]],
    *,
    rules: str | Path | RuleSet | None = None,
    limit: int = DEFAULT_LIMIT,
    parser: str = "sm",
    cache: bool = True,
) -> str:
    """The text of a rule file, from pairs of a sentence and its compression or compressions.

    With `rules`, only what those do not cut already.
    """
    return suggested_file(list(with_compressions(pairs)), rules, limit, Parser(parser, cache))


def suggested_file(
    sources: Sequence[InputSentence],
    rules: str | Path | RuleSet | None,
    limit: int,
    parser: Parser,
    advance: Callable[[int, float], object] = lambda sentences, share: None,
) -> str:
    if limit < 1:
        raise MascError(f"the limit must be 1 rule or more, not {limit}")
    if not any(source.compressions for source in sources):
        raise InputError('no sentence has a compression; give rows with "sentence" and "compressions"')
    known = load_rulebook(rules or ALWAYS, ALWAYS)
    collector, parts = ExampleCollector(), list[_Part]()
    for some in in_batches((source for source in sources if source.compressions), BATCH):
        parts.append(part := _aligned(some, known, parser))
        done = BATCH * (len(parts) - 1)
        collector.add(part.batch, part.golds, allowed_cuts(part.batch, known.of_kind("trim", "mcr")))
        advance(done + len(some), 0.9 * (done + len(some)) / len(sources))  # searching and testing take the rest
    used = sum(len(golds) for part in parts for golds in part.golds)
    if skipped := sum(len(source.compressions) for source in sources) - used:
        log.warning("skipped %s: not the sentence with words left out", counted(skipped, "compression"))
    found = _best_rules(collector, SearchSettings.for_corpus(used), [rule.name for rule in known.rules])
    tested = (each for rule in found if (each := _tested(rule, parts, parser)))
    suggested = [rule for _, rule in zip(range(limit), tested, strict=False)]
    if not suggested:
        log.warning("no rule can be suggested: %s", _why_none(collector, parts, bool(rules)))
    return _file_text(suggested, used)


def _aligned(sources: Sequence[InputSentence], rules: RuleSet, parser: Parser) -> _Part:
    batch = Batch(rules, trees_of(sources, rules, parser), parser)
    golds = [
        [kept for each in source.compressions if (kept := words_kept(outline, each)) is not None]
        for source, outline in zip(sources, batch.outlines, strict=True)
    ]
    return _Part(batch, golds)


def _best_rules(collector: ExampleCollector, settings: SearchSettings, taken: list[str]) -> Iterator[SuggestedRule]:
    conditions = list(collector.numbers)
    found = [
        (pattern.score, SuggestedRule(kind, pattern.conditions))
        for kind, examples in sorted(collector.examples.items())
        if sum(examples.is_made) >= settings.support
        for pattern in PatternSearch(examples, conditions, settings).patterns()
    ]
    for _, rule in sorted(found, key=lambda each: -each[0]):
        named = rule.named(taken)
        taken = [*taken, named.name]
        yield named


def _tested(suggested: SuggestedRule, parts: Sequence[_Part], parser: Parser) -> SuggestedRule | None:
    """With the figures and tests of the rule as it really runs. None if it does not earn a place."""
    text = _file_text([suggested], 0)
    if check_statically(text, _FILE).diagnostics:
        return None
    own = read_rules(text, _FILE).rules
    [rule] = (each for each in own.of_kind("trim") if each.name == suggested.name)
    agreed, judged, right, near_misses = 0, 0, list[str](), list[tuple[bool, str]]()
    for part in parts:
        for source, golds, made in zip(part.batch, part.golds, allowed_cuts(part.batch, [rule]), strict=True):
            verdicts = [not cut.dropped.overlaps(kept) for cut in made for kept in golds]
            agreed, judged = agreed + sum(verdicts), judged + len(verdicts)
            if verdicts and all(verdicts):
                right.append(source.tree.text)
            elif not made:
                near_misses.append(
                    (all(word.dep != suggested.kind.label for word in source.tree.words), source.tree.text)
                )
    alone = [text for _, text in sorted(near_misses, key=lambda each: (each[0], len(each[1]), each[1]))]
    tests = _tests(load_rulebook(own), rule, sorted(right, key=lambda text: (len(text), text)), alone, parser)
    return replace(suggested, support=agreed, precision=agreed / judged, tests=tests) if tests else None


def _tests(
    rules: RuleSet, rule: Rule, right: list[str], alone: list[str], parser: Parser
) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Up to two sentences that the rule cuts as the person did, and one that it must leave alone."""

    def tried(texts: list[str]) -> list[tuple[str, tuple[str, ...]]]:
        distinct = list(dict.fromkeys(texts))[:_TRIED]
        trials = outputs(rules, rule, parser.parse(distinct), parser) if distinct else []
        return [(text, trial.outputs) for text, trial in zip(distinct, trials, strict=True)]

    cut = sorted((test for test in tried(right) if test[1]), key=lambda test: len(test[1]))[:2]
    # Where the rule cuts every sentence, one of its own outputs must do.
    unchanged = [test for test in tried([*alone[: _TRIED - 2], *(results[-1] for _, results in cut)]) if not test[1]]
    return (*cut, *unchanged[:1]) if cut else ()


def _why_none(collector: ExampleCollector, parts: Sequence[_Part], has_rules: bool) -> str:
    if any(any(examples.is_made) for examples in collector.examples.values()):
        return "the examples contradict each other, or are too few, for each kind of phrase that they cut"
    aligned = (
        (source, kept) for part in parts for source, golds in zip(part.batch, part.golds, strict=True) for kept in golds
    )
    if all(kept == source.outline.content for source, kept in aligned):
        return "no compression leaves out a word"
    return (
        "the given rules make these cuts already, or " * has_rules
        + "the cuts are no whole phrases, or guards forbid them"
    )


def _file_text(rules: Sequence[SuggestedRule], examples: int) -> str:
    heading = (
        f"# Suggested from {counted(examples, 'compression')}. A rule's support is the number of its cuts that the\n"
        "# compressions make too, and its precision is their share of all its cuts.\n"
    )
    uses = [f"use {LISTS}\n"] * any(rule.uses_shipped_list for rule in rules)
    return formatted("\n".join([heading, *uses, *(rule.text() for rule in rules)]))
