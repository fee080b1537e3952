"""What a rule set offers for each sentence before anything is ranked: the ground of `stats` and `diff`."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from masc_dsl.editing.cuts import Cut
from masc_dsl.trees.tree import Tree
from masc_engine.compression.combining import combine
from masc_engine.compression.strategies import StrategyRun
from masc_engine.compression.trimming import MIN_WORDS
from masc_engine.jobs.batches import in_batches
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.sources import Source

BATCH = 1000  # sentences
BRACKETS = frozenset(("tree", "word", "tag"))  # the needs that Penn brackets meet with no parser


def numbered_batches(sentences: Iterable[str | Tree]) -> Iterator[list[Source]]:
    return in_batches((Source.of(each, str(number)) for number, each in enumerate(sentences, 1)), BATCH)


def objections(batch: Batch, draft: Draft) -> list[str]:
    """The guards that forbid the draft, as it is or once it is mended."""
    guards, kept = batch.guards[draft.sentence], draft.kept
    if guards.demands and not guards.veto(kept):
        kept = batch.mender(draft.sentence).mend(kept).kept
    return list(dict.fromkeys(guard for guard, anchor, words in guards.demands if kept & anchor and words & ~kept))


def strategy_drafts(
    batch: Batch, offered: Sequence[Sequence[Cut]], runner: Callable[[Batch, Sequence[int]], StrategyRun] = StrategyRun
) -> list[list[Draft]]:
    """For each sentence, the output of every step of the strategy, run as far as it goes without a ratio."""
    required = {rule.name for rule in batch.rules.of_kind("trim", "mcr") if rule.required}
    starts = []
    for at, (outline, own) in enumerate(zip(batch.outlines, offered, strict=True)):
        forced = [cut for cut in own if cut.rule in required]
        found = combine(outline.content, forced, required, batch.guards[at], int.bit_count, width=1)
        starts += [Draft(at, kept, made) for kept, (_, made) in found.items()]
    drafts: list[list[Draft]] = [[] for _ in offered]
    for draft in runner(batch, [MIN_WORDS] * len(offered)).outputs(batch.rules.strategies[-1].steps, starts):
        drafts[draft.sentence].append(draft)
    return drafts
