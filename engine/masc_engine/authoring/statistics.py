"""`stats`: run each rule on some sentences, and tally what it does."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from time import process_time
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut, cuts
from masc_dsl.editing.guards import Guards, protections
from masc_dsl.editing.matches import matches
from masc_dsl.editing.outline import Outline
from masc_dsl.errors import MascError
from masc_dsl.rules.loading import load_rules
from masc_dsl.rules.model import Key, Rule, RuleSet
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.authoring.drafts import BRACKETS, numbered_batches, strategy_drafts, vetoing_guards
from masc_engine.authoring.gold import gold_scores
from masc_engine.authoring.surgery_effects import correction_matches
from masc_engine.authoring.tallies import RuleExample, RuleTally, Statistics, example_rank
from masc_engine.authoring.vetoed_tests import vetoed_tests
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.candidates import Candidate
from masc_engine.runtime.finishing import finish, write_candidate
from masc_engine.runtime.rulebook import ALWAYS, load_rulebook, needs
from masc_engine.runtime.sources import InputSentence, trees_of


@dataclass(frozen=True)
class StatsJob:
    """The job, with all that it has loaded, so that it can be sent to a worker."""

    name: str
    rules: RuleSet
    own: frozenset[Key]
    parser: Parser
    examples: int
    ratio: float | None = None  # at which the set is scored against gold compressions

    @classmethod
    def load(cls, rules: str | Path, parser: Parser, examples: int, ratio: float | None = None) -> "StatsJob":
        given, always = load_rules(rules), load_rules(ALWAYS)
        shipped = {rule.place for rule in always.rules} if given.digest != always.digest else set()
        own = [rule for rule in given.rules if rule.kind != "pattern" and rule.place not in shipped]
        if not own and not given.strategies:
            raise MascError(f"{rules}: holds no rule to run; to count a pattern, use `masc-dsl grep --count`")
        trims = given.strategies or given.of_kind("trim", "mcr", "guard", "repair")
        to_run = load_rulebook(given) if trims else given
        return cls(str(rules), to_run, frozenset(rule.key for rule in own), parser, examples, ratio)

    def empty_result(self) -> Statistics:
        tallies = {rule.key: RuleTally(rule.kind, rule.name, rule.explanation, rule.place) for rule in self.rules.rules}
        return Statistics(self.name, tallies, self.own, self.examples)

    def tested_result(self) -> Statistics:
        """To add the sentences to: it holds only what the rules' own tests show."""
        total = self.empty_result()
        for key, test in vetoed_tests(self.rules, self.parser):
            total.tallies[key].vetoed_tests.append(test)
        return total

    def __call__(self, sources: Sequence[InputSentence]) -> list[Statistics | None]:
        """A job returns one result for each item, so the first holds the whole tally and the rest are None."""
        trees = trees_of(sources, self.rules, self.parser)
        only_rewrites = all(rule.kind in ("rewrite", "pattern") for rule in self.rules.rules)
        takes_brackets = only_rewrites and needs(self.rules) <= BRACKETS and all(tree.labels for tree in trees)
        takes_conllu = only_rewrites and "tree" not in needs(self.rules) and all(tree.block for tree in trees)
        sentences = [source.sentence for source in sources]
        batch = Batch(self.rules, trees, self.parser, sentences, as_given=takes_brackets or takes_conllu)
        found = _RuleCounter(batch, sources, self.empty_result()).run()
        found.gold = gold_scores(self.rules, sources, trees, self.parser, self.ratio, self.examples)
        return [found, *[None] * (len(sources) - 1)]


def rule_stats(
    rules: str | Path,
    sentences: Iterable[str | Tree] | str | Tree,
    *,
    compressions: Iterable[str | Sequence[str]] | None = None,
    ratio: float | None = None,
    examples: int = 2,
    parser: str = "sm",
    cache: bool = True,
) -> Statistics:
    """What each rule of a file does to the sentences. With their `compressions`, also how often people agree."""
    batches = numbered_batches(sentences, compressions)
    job = StatsJob.load(rules, Parser(parser, cache), examples, ratio)
    total = job.tested_result()
    for sources in batches:
        for part in filter(None, job(sources)):
            total.add(part)
    return total


class _ExampleDraft(NamedTuple):
    """A draft that may be shown as an example, and the guard that vetoed it, if one did."""

    draft: Draft
    guard: str = ""


class _RuleCounter:
    """Runs each rule on one batch, and fills in the tallies."""

    def __init__(self, batch: Batch, sources: Sequence[InputSentence], found: Statistics) -> None:
        self.batch, self.sources, self.found = batch, sources, found
        self.rules = batch.rules
        # For each rule, its first draft in each sentence. The examples are chosen from these.
        self.fired: dict[Key, dict[int, _ExampleDraft]] = defaultdict(dict)
        self.vetoed: dict[Key, dict[int, _ExampleDraft]] = defaultdict(dict)

    def run(self) -> Statistics:
        self.found.sentences = len(self.sources)
        self.found.words = sum(len(source.sentence.text.split()) for source in self.sources)
        self._build_columns()
        self.batch.guards = self._guards()
        offered = self._offered()
        drafts = self._allowed(offered)
        if self.rules.strategies:
            drafts = [draft for own in strategy_drafts(self.batch, offered) for draft in own if draft.cuts]
        self._count_cuts(drafts)
        if repairs := [rule for rule in self.rules.of_kind("repair") if rule.key in self.found.own]:
            self._count_repairs(repairs, drafts)
        for rule in self.rules.of_kind("paraphrase", "rewrite", "correct"):
            self._count_matches(rule)
        self._write_examples()
        return self.found

    def _build_columns(self) -> None:
        """The first rule to read a column would otherwise be charged for building it."""
        for scheme in {rule.scheme for rule in self.rules.rules}:
            forest = self.batch.view(scheme).forest
            for column in ("text", "lemma", "tag", "pos", "morph", "dep"):
                forest.column(column)
            _ = forest.categories, forest.head_words, forest.deps

    @contextmanager
    def _timing(self, rule: Rule) -> Iterator[list[int]]:
        """Time the block for the rule. The block adds the sentence number of each match to the list."""
        tally, started = self.found.tallies[rule.key], process_time()
        sentences: list[int] = []
        yield sentences
        tally.seconds += process_time() - started
        tally.matches += len(sentences)
        tally.sentences += len(set(sentences))

    def _guards(self) -> list[Guards]:
        """The same as `Batch.guards`, with each guard timed and its matches counted."""
        guards = [Guards() for _ in self.sources]
        for guard in self.rules.of_kind("guard"):
            with self._timing(guard) as sentences:
                for at, match, outline in self.batch.matches(guard):
                    sentences.append(at)
                    guards[at].demands += protections(guard, match, outline)
        return guards

    def _offered(self) -> list[list[Cut]]:
        offered: list[dict[tuple[str, Hashable], Cut]] = [{} for _ in self.sources]
        for rule in self.rules.of_kind("trim", "mcr"):
            with self._timing(rule) as sentences:
                for at, match, outline in self.batch.matches(rule):
                    sentences.append(at)
                    for cut in cuts(rule, match, outline, self.rules.pairs):
                        offered[at].setdefault((cut.rule, cut.effect), cut)
        return [list(own.values()) for own in offered]

    def _allowed(self, offered: Sequence[Sequence[Cut]]) -> list[Draft]:
        """Each cut is judged by itself. Every guard that objects is counted, so that none seems idle behind another."""
        allowed = []
        for at, own in enumerate(offered):
            for cut in own:
                draft = Draft(at, self.batch.outlines[at].content - cut.dropped, (cut,))
                if not (guards := vetoing_guards(self.batch, draft)):
                    allowed.append(draft)
                    continue
                self.found.tallies["trim", cut.rule].vetoes[guards[0]] += 1
                self.vetoed["trim", cut.rule].setdefault(at, _ExampleDraft(draft, guards[0]))
                for guard in guards:
                    self.found.tallies["guard", guard].vetoes[cut.rule] += 1
                    self.vetoed["guard", guard].setdefault(at, _ExampleDraft(draft, guard))
        return allowed

    def _count_cuts(self, drafts: Sequence[Draft]) -> None:
        makers: dict[tuple[int, Hashable], dict[str, Cut]] = defaultdict(dict)
        for draft in drafts:
            for cut in draft.cuts:
                makers[draft.sentence, cut.effect].setdefault(cut.rule, cut)
                self.fired["trim", cut.rule].setdefault(draft.sentence, _ExampleDraft(draft))
        made: dict[tuple[int, str], list[Cut]] = defaultdict(list)
        for (at, _), same in makers.items():
            for name, cut in same.items():
                made[at, name].append(cut)
                tally = self.found.tallies["trim", name]
                tally.cuts += 1
                if len(same) == 1:
                    tally.own_cuts += 1
                else:
                    tally.shared += Counter(same.keys() - {name})
        for (at, name), own in made.items():
            self.found.tallies["trim", name].words_saved += _most_words(own, self.batch.outlines[at])

    def _count_repairs(self, repairs: Sequence[Rule], drafts: Sequence[Draft]) -> None:
        mended = [draft._replace(kept=self.batch.mender(draft.sentence).mend(draft.kept).kept) for draft in drafts]
        views = {scheme: self.batch.trimmed(mended, scheme) for scheme in {repair.scheme for repair in repairs}}
        matching: set[int] = set()
        for repair in repairs if drafts else ():
            with self._timing(repair) as sentences:
                numbers = [number for number, _ in matches(repair.query, *views[repair.scheme])]
                sentences += [drafts[number].sentence for number in numbers]
            matching.update(numbers)
        matched = [drafts[number] for number in sorted(matching)]
        for draft, candidate in zip(matched, finish(self.batch, matched), strict=True):
            for cut in candidate.cuts[len(draft.cuts) :] if candidate else ():
                tally = self.found.tallies["repair", cut.rule]
                tally.cuts += 1
                tally.own_cuts += 1
                tally.words_saved += _written_words(cut.dropped, self.batch.outlines[draft.sentence])
                self.fired["repair", cut.rule].setdefault(draft.sentence, _ExampleDraft(draft))

    def _count_matches(self, rule: Rule) -> None:
        with self._timing(rule) as sentences:
            if rule.kind == "correct":
                sentences += correction_matches(rule, self.rules, self.sources, self.batch.parser)
            for query in filter(None, (rule.query, rule.same)) if rule.kind != "correct" else ():
                sentences += [at for at, _, _ in self.batch.matches(replace(rule, query=query))]
        self.fired[rule.key] = {at: _ExampleDraft(Draft(at, self.batch.outlines[at].whole)) for at in sorted(sentences)}

    def _write_examples(self) -> None:
        fired = [(key, each.draft) for key, by_sentence in self.fired.items() for each in self._best(by_sentence)]
        cutting = [draft for _, draft in fired if draft.cuts]
        finished = dict(zip(cutting, finish(self.batch, cutting), strict=True))
        for key, draft in fired:
            source = self.sources[draft.sentence]
            untouched = Candidate.untouched(source.sentence, self.batch.outlines[draft.sentence].tree)
            self.found.tallies[key].examples.append(RuleExample(source.id, finished.get(draft) or untouched))
        for key, by_sentence in self.vetoed.items():
            for draft, guard in self._best(by_sentence):
                source, mender = self.sources[draft.sentence], self.batch.mender(draft.sentence)
                forbidden = write_candidate(source.sentence, mender, mender.apply(draft.kept, draft.cuts), draft.cuts)
                self.found.tallies[key].vetoed.append(RuleExample(source.id, forbidden, guard))

    def _best(self, by_sentence: dict[int, _ExampleDraft]) -> list[_ExampleDraft]:
        distinct = {self.sources[at].sentence.text: by_sentence[at] for at in sorted(by_sentence, reverse=True)}
        order = sorted(distinct, key=lambda text: (example_rank(text), distinct[text].draft.sentence))
        return [distinct[text] for text in order[: self.found.examples]]


def _written_words(words: WordSet, outline: Outline) -> int:
    """As a summary counts them: "well-known" and "didn't" are one each."""
    parts = [each & words for each in outline.compounds if each.overlaps(words)]
    return outline.length(words) - sum(len(each) - 1 for each in parts)


def _most_words(made: Sequence[Cut], outline: Outline) -> int:
    """What one rule's cuts save together, largest first. An MCR's alternatives exclude each other."""
    gone = NO_WORDS
    needed: list[WordSet] = []
    for cut in sorted(made, key=lambda cut: -len(cut.dropped)):
        with_cut = gone | cut.dropped
        if not any(rest.issubset(with_cut) for rest in (*needed, *cut.rests_on)):
            gone = with_cut
            needed += cut.rests_on
    written = sum(cut.writing.extra_words for cut in made if cut.writing and cut.dropped.issubset(gone))
    return _written_words(gone, outline) - written
