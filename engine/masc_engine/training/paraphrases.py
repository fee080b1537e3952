"""Paraphrases from a word-aligned parallel corpus, after Bannard and Callison-Burch (2005).

Two English phrases that translate the same foreign phrase f may mean the same: p(e2|e1) = sum of p(f|e1) p(e2|f).
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from cyclopts import Parameter, validators

from masc_dsl.errors import InputError
from masc_dsl.streams import name_of
from masc_engine.corpus.files import list_files, read_lines
from masc_engine.selection.paraphrases import Paraphrase, paraphrase_lines
from masc_engine.text.terms import content, stems
from masc_engine.training.job import TrainingJob

MOST_WORDS = 1000  # of one sentence

_COLUMNS = re.compile(r"\t|\|\|\|")
_LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


@dataclass(frozen=True)
class ParaphraseTraining:
    per_phrase: int = 5  # the likeliest paraphrases of each phrase are kept
    min_probability: float = 0.01


class SentencePair(NamedTuple):
    english: list[str]
    foreign: list[str]
    links: list[tuple[int, int]]  # an English word's number, then a foreign word's

    def swapped(self) -> "SentencePair":
        return SentencePair(self.foreign, self.english, [(second, first) for first, second in self.links])


def train(
    job: TrainingJob,
    data: Path,
    /,
    *,
    english: Literal["first", "second"] = "first",
    longest: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=7))] = 3,
    least: Annotated[int, Parameter(validator=validators.Number(gte=1))] = 1,
) -> str:
    """Extract pivot paraphrases from a word-aligned parallel corpus, for `--paraphrases`.

    Example:

        masc-dsl train paraphrases alignment-en-fr.txt -o paraphrases.tsv

    Parameters
    ----------
    data
        A sentence, its translation and their links (`0-0 1-2`): on three lines, or on one between tabs or `|||`.
    english
        Which of the two sentences is the English one.
    longest
        The most words in a phrase. The paper's is 1.
    least
        How often a translation must be seen. Raise it for a large corpus.
    output
        Write the table to this file in place of standard output.
    """
    corpus = (sentence for file in list_files([data]) for sentence in read_aligned(file))
    rows = pivot_paraphrases(corpus if english == "first" else map(SentencePair.swapped, corpus), longest, least)
    if not rows:
        raise InputError(f"{name_of(data)}: no two English phrases share a translation; give a larger corpus")
    return "\n".join(paraphrase_lines(rows))


def read_aligned(path: Path) -> Iterator[SentencePair]:
    """A sentence, its translation and links such as `0-0 1-2`: on three lines, or on one, between tabs or `|||`."""
    lines = enumerate(read_lines(path), 1)
    for number, line in lines:
        if not line.strip():
            continue
        if len(parts := _COLUMNS.split(line)) != 3:
            parts = [line, *(following for _, following in islice(lines, 2))]
        yield _aligned(parts, f"{name_of(path)}:{number}")


def pivot_paraphrases(
    corpus: Iterable[SentencePair], longest: int, least: int, settings: ParaphraseTraining = ParaphraseTraining()
) -> list[Paraphrase]:
    """Of phrases of up to `longest` words, from the translations that were seen at least `least` times."""
    counts = Counter(pair for sentence in corpus for pair in phrase_pairs(sentence, longest))
    translations: dict[str, Counter[str]] = defaultdict(Counter)
    originals: dict[str, Counter[str]] = defaultdict(Counter)
    for (english, foreign), count in counts.items():
        if count >= least:
            translations[english][foreign] = originals[foreign][english] = count
    meanings = {english: set(content(stems(english))) for english in translations}
    totals = {foreign: others.total() for foreign, others in originals.items()}
    rows: list[Paraphrase] = []
    for english in sorted(filter(meanings.get, translations)):
        chances: dict[str, float] = defaultdict(float)
        for foreign, count in translations[english].items():
            share = count / translations[english].total() / totals[foreign]
            for other, times in originals[foreign].items():
                # A phrase with no content word of its own is a mere part or inflection of the first.
                if not (meanings[other] <= meanings[english] or meanings[english] <= meanings[other]):
                    chances[other] += share * times
        best = sorted(chances.items(), key=lambda entry: (-entry[1], entry[0]))[: settings.per_phrase]
        rows += (Paraphrase(english, other, chance) for other, chance in best if chance >= settings.min_probability)
    return rows


def phrase_pairs(sentence: SentencePair, longest: int) -> Iterator[tuple[str, str]]:
    """English phrases with their translations: both begin and end in a linked word, and no link leads out of them."""
    english, foreign, links = sentence
    targets, sources = defaultdict(list), defaultdict(list)
    for source, target in links:
        targets[source].append(target)
        sources[target].append(source)
    for start in list(targets):
        low, high = len(foreign), -1
        for end in range(start, min(start + longest, len(english))):
            if not english[end][0].isalnum():
                break
            if end not in targets:
                continue
            low, high = min(low, *targets[end]), max(high, *targets[end])
            if high - low <= longest and all(
                start <= at <= end for word in range(low, high + 1) for at in sources[word]
            ):
                yield " ".join(english[start : end + 1]), " ".join(foreign[low : high + 1])


def _aligned(parts: list[str], place: str) -> SentencePair:
    matches = [_LINK.fullmatch(link) for link in parts[-1].split()]
    if len(parts) < 3 or not all(matches):
        raise InputError(f"{place}: expected a sentence, its translation, and word links such as `0-0 1-2`")
    english, foreign = parts[0].lower().split(), parts[1].lower().split()
    if max(len(english), len(foreign)) > MOST_WORDS:
        raise InputError(f"{place}: a sentence may have at most {MOST_WORDS} words; align sentence by sentence")
    links = [(int(match[1]), int(match[2])) for match in matches if match]
    for first, second in links:
        if first >= len(english) or second >= len(foreign):
            raise InputError(f"{place}: the link {first}-{second} points past the end of a sentence; count from 0")
    return SentencePair(english, foreign, links)
