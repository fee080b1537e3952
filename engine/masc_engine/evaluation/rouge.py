"""ROUGE with NIST's pooling: hits and totals are summed over all the references before they are divided."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, count, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rouge_score.scoring import fmeasure

from masc_dsl.errors import InputError
from masc_engine.evaluation.subsequences import Sentences, union_marks
from masc_engine.evaluation.tokens import sentence_tokens

MOST_WORD_PAIRS = 100_000_000
_RADIX = 2**21 + 17  # Three words fit in 64 bits; four wrap round, which is as good as a hash.

Numbers = NDArray[np.int64]


class Score(NamedTuple):
    recall: float
    precision: float
    f1: float

    @classmethod
    def of(cls, hits: float, wanted: float, given: float, exponent: float = 1) -> "Score":
        recall, precision = ((hits / total) ** (1 / exponent) if total else 0.0 for total in (wanted, given))
        return cls(recall, precision, fmeasure(precision, recall))


class NumberedText(NamedTuple):
    """Each word is its number in the references' vocabulary, or 0 if it is not there."""

    sentences: Sentences
    words: Numbers


def ngrams(words: Numbers, n: int) -> Numbers:
    """A number for each run of n words."""
    return words if n == 1 else ngrams(words[:-1], n - 1) * _RADIX + words[n - 1 :]


def skip_bigrams(words: Numbers) -> Numbers:
    """Pairs with up to four words between them, and every word alone but the last, which NIST leaves out."""
    firsts = words * _RADIX
    return np.concatenate([-words[:-1], *(firsts[:-distance] + words[distance:] for distance in range(1, 6))])


def occurrences(grams: Numbers, among: Numbers) -> Numbers:
    ordered = np.sort(among)
    return ordered.searchsorted(grams, "right") - ordered.searchsorted(grams)


@dataclass(frozen=True, slots=True)
class Overlap:
    """Counts shared grams, which run on over the ends of sentences."""

    grams: Callable[[Numbers], Numbers]

    def __call__(self, summary: NumberedText, references: Sequence[NumberedText]) -> Score:
        given, counts = np.unique(self.grams(summary.words), return_counts=True)
        wanted = [self.grams(reference.words) for reference in references]
        hits = np.minimum(counts, [occurrences(given, grams) for grams in wanted]).sum()
        return Score.of(int(hits), sum(map(len, wanted)), int(counts.sum()) * len(wanted))


@dataclass(frozen=True, slots=True)
class Subsequence:
    """Weighs the runs of each reference sentence that lie in a longest common subsequence."""

    exponent: float

    def __call__(self, summary: NumberedText, references: Sequence[NumberedText]) -> Score:
        targets = [words for reference in references for words in reference.sentences]
        given = Counter(summary.words.tolist())
        if not given or not targets:
            return Score(0.0, 0.0, 0.0)
        if given.total() * sum(map(len, targets)) > MOST_WORD_PAIRS:
            raise InputError(
                f"ROUGE-L and ROUGE-W compare at most {MOST_WORD_PAIRS:,} pairs of words; "
                "lower the word limit, or choose other measures"
            )
        marks = iter(union_marks(targets, summary.sentences, self.exponent).tolist())
        hits = wanted = 0.0
        for reference in references:
            unused = given.copy()
            for words in reference.sentences:
                hits += self._weigh(words, [next(marks) for _ in words], unused)
            # NIST weighs the reference's length twice, which is why ROUGE-W's recall is so low.
            wanted += sum(len(words) ** self.exponent for words in reference.sentences) ** self.exponent
        return Score.of(hits, wanted, given.total() ** self.exponent * len(references), self.exponent)

    def _weigh(self, words: Sequence[int], marks: list[bool], unused: Counter[int]) -> float:
        weight, run = 0.0, 0
        for word, marked, goes_on in zip(words, marks, [*marks[1:], False], strict=True):
            if marked and unused[word]:
                unused[word] -= 1
                run += 1
                if not goes_on or self.exponent == 1:
                    weight, run = weight + run**self.exponent, 0
        return weight


MEASURES: dict[str, Callable[[NumberedText, Sequence[NumberedText]], Score]] = {
    "rouge1": Overlap(partial(ngrams, n=1)),
    "rouge2": Overlap(partial(ngrams, n=2)),
    "rouge3": Overlap(partial(ngrams, n=3)),
    "rouge4": Overlap(partial(ngrams, n=4)),
    "rougeL": Subsequence(1),
    "rougeW": Subsequence(1.2),
    "rougeSU4": Overlap(skip_bigrams),
}
OTHER_NAMES = {"rougeLsum": "rougeL"}  # rouge-score's name for NIST's ROUGE-L, which compares sentences


class References:
    """One cluster's reference summaries. They, and each summary, are cut after `words` words."""

    def __init__(self, texts: Iterable[str], words: int | None, stemmed: bool = True) -> None:
        self._tokens = partial(sentence_tokens, words=words, stemmed=stemmed)
        references = list(map(self._tokens, texts))
        vocabulary = dict.fromkeys(chain.from_iterable(chain.from_iterable(references)))
        self._numbers = dict(zip(vocabulary, count(1)))
        self.texts = list(map(self._numbered, references))

    def read(self, summary: str) -> NumberedText:
        """The summary has a sentence a line."""
        return self._numbered(self._tokens(summary))

    def score(self, summary: str, measures: Iterable[str] = MEASURES) -> dict[str, Score]:
        text = self.read(summary)
        return {name: MEASURES[OTHER_NAMES.get(name, name)](text, self.texts) for name in measures}

    def recall(self, summary: str, measure: str = "rouge2") -> float:
        return self.score(summary, [measure])[measure].recall

    def _numbered(self, tokens: list[list[str]]) -> NumberedText:
        sentences = [list(map(self._numbers.get, words, repeat(0))) for words in tokens]
        return NumberedText(sentences, np.fromiter(chain.from_iterable(sentences), np.int64))
