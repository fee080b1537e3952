"""Count the language models of HMM Hedge in sentences and their compressions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from masc_dsl.editing.outline import Outline
from masc_engine.compression.hedge.models import EDGE, Counts, LanguageModels, Symbol
from masc_engine.training.compressions import CompressionExample, kept_words, read_compressions
from masc_engine.training.job import TrainingJob


@dataclass(frozen=True)
class HmmTraining:
    min_count: int = 8  # a rarer word is known only by its role


def train(job: TrainingJob, data: Path, /) -> str:
    """Count the language models of HMM Hedge, for `--compressor hmm --model`.

    Example:

        masc-dsl train hmm compressions.jsonl -o models.json

    Parameters
    ----------
    data
        JSON Lines, each with a `sentence` and a list of its `compressions`.
    output
        Write the models to this file in place of standard output.
    """
    return count_models(read_compressions(data, job.parser)).to_json(job.origin)


def count_models(examples: Sequence[CompressionExample], settings: HmmTraining = HmmTraining()) -> LanguageModels:
    """The compressions are the headlines; what they leave out is what the story adds."""
    seen = Counter(word.text.lower() for tree, _ in examples for word in tree.words)
    vocabulary = frozenset(word for word, count in seen.items() if count >= settings.min_count)
    bigrams: list[tuple[Symbol, Symbol]] = []
    story: list[Symbol] = []
    for tree, compression in examples:
        kept = kept_words(tree, compression)
        symbols = {at: Symbol.of(tree.words[at], vocabulary) for at in Outline(tree).content}
        bigrams += pairwise([EDGE, *(symbol for at, symbol in symbols.items() if kept[at]), EDGE])
        story += (symbol for at, symbol in symbols.items() if not kept[at])
    headline = [symbol for _, symbol in bigrams]
    return LanguageModels(
        vocabulary,
        roles=_counted([*(("headline", role) for _, role in headline), *(("story", role) for _, role in story)]),
        words=_counted((role, word) for word, role in headline + story),
        headline_words=_counted((role, word) for word, role in headline),
        story_words=_counted((role, word) for word, role in story),
        after_role=_counted((previous.role, symbol.role) for previous, symbol in bigrams),
        after_word=_counted((" ".join(previous), symbol.role) for previous, symbol in bigrams if previous.word),
    )


def _counted(events: Iterable[tuple[str, str]]) -> Counts:
    table: dict[str, Counter[str]] = defaultdict(Counter)
    for context, outcome in events:
        table[context][outcome] += 1
    return Counts(dict(table))
