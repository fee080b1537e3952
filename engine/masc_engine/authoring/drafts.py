"""What `stats` and `diff` both ask of a rule set: its drafts before any is ranked, and the guards that veto them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from masc_dsl.editing.cuts import Cut
from masc_dsl.rules.model import Rule
from masc_dsl.trees.tree import Tree
from masc_engine.compression.combining import combine, with_writings
from masc_engine.compression.strategies import StrategyRun
from masc_engine.compression.trimming import MIN_WORDS
from masc_engine.corpus.arguments import each_text
from masc_engine.jobs.batches import in_batches
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.sources import InputSentence

BATCH = 1000  # sentences
BRACKETS = frozenset(("tree", "word", "tag"))  # what rules can read from Penn brackets without a parser


def numbered_batches(
    sentences: Iterable[str | Tree] | str | Tree, compressions: Iterable[str | Sequence[str]] | None = None
) -> Iterator[list[InputSentence]]:
    """The sentences that a Python caller passed, each with its number as its id."""
    texts = each_text(sentences, Tree)
    if compressions is None:
        return in_batches(with_compressions((text, ()) for text in texts), BATCH)
    golds = [compressions] if isinstance(compressions, str) else compressions
    return in_batches(with_compressions(zip(texts, golds, strict=True)), BATCH)


def with_compressions(pairs: Iterable[tuple[str | Tree, str | Sequence[str]]]) -> Iterator[InputSentence]:
    """From pairs of a sentence and its compression or compressions, as a Python caller passes them."""
    for number, pair in enumerate(pairs.items() if isinstance(pairs, Mapping) else pairs, 1):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise TypeError(f"expected pairs of a sentence and its compressions, not a {type(pair).__name__}")
        yield replace(InputSentence.of(pair[0], str(number)), compressions=tuple(each_text(pair[1])))


def allowed_cuts(batch: Batch, rules: Sequence[Rule]) -> list[list[Cut]]:
    """For each sentence, the distinct plain cuts of each rule that the guards allow by themselves."""
    return [
        [
            cut
            for cut in {(cut.rule, cut.dropped): cut for cut in offered if not cut.writing}.values()
            if not vetoing_guards(batch, Draft(at, batch.outlines[at].content).after(cut))
        ]
        for at, offered in enumerate(batch.cuts(rules))
    ]


def vetoing_guards(batch: Batch, draft: Draft) -> list[str]:
    """The guards that forbid the draft, as it is or once it is mended."""
    guards = batch.guards[draft.sentence]
    broken = list(guards.broken(draft.kept, draft.cuts))
    if guards.demands and not broken:
        broken = list(guards.broken(batch.mender(draft.sentence).mend(draft.kept).kept, draft.cuts))
    return list(dict.fromkeys(demand.guard for demand in broken))


def strategy_drafts(
    batch: Batch, offered: Sequence[Sequence[Cut]], run: StrategyRun | None = None
) -> list[list[Draft]]:
    """For each sentence, the output of every step of the strategy, run as far as it goes without a ratio."""
    required = {rule.name for rule in batch.rules.of_kind("trim", "mcr") if rule.required}
    starts = []
    for at, (outline, own) in enumerate(zip(batch.outlines, offered, strict=True)):
        forced = [cut for cut in own if cut.rule in required]
        found = combine(outline.content, forced, required, batch.guards[at], worth=len, width=1)
        starts += with_writings(batch, [Draft(at, *way) for way in found.items()], forced, required, width=1)
    run = run or StrategyRun(batch, shortest_lengths(batch))
    drafts: list[list[Draft]] = [[] for _ in offered]
    for draft in run.outputs(batch.rules.strategies[-1].steps, starts):
        drafts[draft.sentence].append(draft)
    return drafts


def shortest_lengths(batch: Batch) -> list[int]:
    """For each sentence, the length at which a strategy stops when no ratio is given."""
    return [MIN_WORDS] * len(batch)
