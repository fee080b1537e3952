"""Paraphrases from a word-aligned parallel corpus, after Bannard and Callison-Burch (2005).

Two English phrases that translate the same foreign phrase f may mean the same: p(e2|e1) = sum of p(f|e1) p(e2|f).
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from masc_dsl.errors import InputError
from masc_dsl.streams import name_of
from masc_engine.corpus.files import read_lines
from masc_engine.selection.paraphrases import Paraphrase
from masc_engine.text.terms import content, stems

MOST_WORDS = 1000  # of one sentence
KEPT = 5  # paraphrases of each phrase
LEAST_PROBABILITY = 0.01

_COLUMNS = re.compile(r"\t|\|\|\|")
_LINK = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


class Aligned(NamedTuple):
    english: list[str]
    foreign: list[str]
    links: list[tuple[int, int]]  # an English word's number, then a foreign word's

    def swapped(self) -> "Aligned":
        return Aligned(self.foreign, self.english, [(second, first) for first, second in self.links])


def read_aligned(path: Path) -> Iterator[Aligned]:
    """A sentence, its translation and links such as `0-0 1-2`: on three lines, or on one, between tabs or `|||`."""
    lines = enumerate(read_lines(path), 1)
    for number, line in lines:
        if not line.strip():
            continue
        if len(parts := _COLUMNS.split(line)) != 3:
            parts = [line, *(following for _, following in islice(lines, 2))]
        yield _aligned(parts, f"{name_of(path)}:{number}")


def pivot_paraphrases(corpus: Iterable[Aligned], longest: int, least: int) -> list[Paraphrase]:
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
        best = sorted(chances.items(), key=lambda entry: (-entry[1], entry[0]))[:KEPT]
        rows += (Paraphrase(english, other, chance) for other, chance in best if chance >= LEAST_PROBABILITY)
    return rows


def phrase_pairs(sentence: Aligned, longest: int) -> Iterator[tuple[str, str]]:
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


def _aligned(parts: list[str], place: str) -> Aligned:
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
    return Aligned(english, foreign, links)
