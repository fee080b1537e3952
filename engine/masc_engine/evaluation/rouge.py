"""ROUGE with NIST's pooling: hits and totals are summed over all the references before they are divided."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import NamedTuple

from rouge_score.scoring import fmeasure

from masc_dsl.errors import InputError
from masc_engine.evaluation.subsequences import union_marks
from masc_engine.evaluation.tokens import Sentences, sentence_tokens

MOST_WORD_PAIRS = 100_000_000

Gram = tuple[str, ...]


class Score(NamedTuple):
    recall: float
    precision: float
    f1: float

    @classmethod
    def of(cls, hits: float, wanted: float, given: float, exponent: float = 1) -> "Score":
        recall, precision = ((hits / total) ** (1 / exponent) if total else 0.0 for total in (wanted, given))
        return cls(recall, precision, fmeasure(precision, recall))


def ngrams(tokens: Sequence[str], n: int) -> Iterable[Gram]:
    return zip(*(tokens[i:] for i in range(n)), strict=False)


def skip_bigrams(tokens: Sequence[str]) -> Iterable[Gram]:
    """Pairs with up to four words between them, and every word alone but the last, which NIST leaves out."""
    return chain(zip(tokens[:-1]), *(zip(tokens, tokens[distance:], strict=False) for distance in range(1, 6)))


@dataclass(frozen=True, slots=True)
class Overlap:
    """Counts shared grams, which run on over the ends of sentences."""

    grams: Callable[[Sequence[str]], Iterable[Gram]]

    def count(self, text: Sentences) -> Counter[Gram]:
        return Counter(self.grams(list(chain.from_iterable(text))))

    def __call__(self, summary: Sentences, references: Sequence[Sentences]) -> Score:
        given, wanted = self.count(summary), list(map(self.count, references))
        hits = sum(min(given[gram], counts[gram]) for counts in wanted for gram in given.keys() & counts.keys())
        return Score.of(hits, sum(counts.total() for counts in wanted), given.total() * len(wanted))


@dataclass(frozen=True, slots=True)
class Subsequence:
    """Weighs the runs of each reference sentence that lie in a longest common subsequence."""

    exponent: float

    def __call__(self, summary: Sentences, references: Sequence[Sentences]) -> Score:
        targets = list(chain.from_iterable(references))
        given = Counter(chain.from_iterable(summary))
        if not given or not targets:
            return Score(0.0, 0.0, 0.0)
        if given.total() * sum(map(len, targets)) > MOST_WORD_PAIRS:
            raise InputError(
                f"ROUGE-L and ROUGE-W compare at most {MOST_WORD_PAIRS:,} pairs of words; "
                "lower the word limit, or choose other measures"
            )
        marks = iter(union_marks(targets, summary, self.exponent).tolist())
        hits = wanted = 0.0
        for reference in references:
            unused = given.copy()
            for words in reference:
                hits += self._weigh(words, [next(marks) for _ in words], unused)
            # NIST weighs the reference's length twice, which is why ROUGE-W's recall is so low.
            wanted += sum(len(words) ** self.exponent for words in reference) ** self.exponent
        return Score.of(hits, wanted, given.total() ** self.exponent * len(references), self.exponent)

    def _weigh(self, words: list[str], marks: list[bool], unused: Counter[str]) -> float:
        weight, run = 0.0, 0
        for word, marked, goes_on in zip(words, marks, [*marks[1:], False], strict=True):
            if marked and unused[word]:
                unused[word] -= 1
                run += 1
                if not goes_on or self.exponent == 1:
                    weight, run = weight + run**self.exponent, 0
        return weight


BIGRAMS = Overlap(partial(ngrams, n=2))

MEASURES: dict[str, Callable[[Sentences, Sequence[Sentences]], Score]] = {
    "rouge1": Overlap(partial(ngrams, n=1)),
    "rouge2": BIGRAMS,
    "rouge3": Overlap(partial(ngrams, n=3)),
    "rouge4": Overlap(partial(ngrams, n=4)),
    "rougeL": Subsequence(1),
    "rougeW": Subsequence(1.2),
    "rougeSU4": Overlap(skip_bigrams),
}


class References:
    """One cluster's reference summaries. They, and each summary, are cut after `words` words."""

    def __init__(self, texts: Iterable[str], words: int | None, stemmed: bool = True) -> None:
        self._read = partial(sentence_tokens, words=words, stemmed=stemmed)
        self.texts = list(map(self._read, texts))

    def score(self, summary: str, measures: Iterable[str] = MEASURES) -> dict[str, Score]:
        """The summary has a sentence a line."""
        sentences = self._read(summary)
        return {name: MEASURES[name](sentences, self.texts) for name in measures}

    def recall(self, summary: str, measure: str = "rouge2") -> float:
        return self.score(summary, [measure])[measure].recall
