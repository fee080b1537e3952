"""What `stats` and `diff` both ask of a rule set: its drafts before any is ranked, and the guards that veto them."""

from collections.abc import Iterable, Iterator, Sequence

from masc_dsl.editing.cuts import Cut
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


def numbered_batches(sentences: Iterable[str | Tree] | str | Tree) -> Iterator[list[InputSentence]]:
    """The sentences that a Python caller passed, each with its number as its id."""
    numbered = enumerate(each_text(sentences, Tree), 1)
    return in_batches((InputSentence.of(each, str(number)) for number, each in numbered), BATCH)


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
