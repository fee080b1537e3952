"""How likely each word of a story's opening is to be in the headline that a person would write.

A logistic regression reads the word's place in its tree, how often the rest of the story repeats it, and how rare it
is in English. It knows no word by name, so it serves any subject.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise
from math import log10
from pathlib import Path

from masc_dsl.editing.outline import Outline
from masc_engine.corpus.documents import Sentence
from masc_engine.learning.logistic import LogisticModel
from masc_engine.learning.model_files import ModelFormat, indented_json
from masc_engine.text.terms import stems

FORMAT = ModelFormat("the weights of headlines", "headlines", version=1, layout=partial(indented_json, indent=0))
SHIPPED = Path(__file__).with_name("data") / "salience.json"
_OPENING = 4  # first sentences, in which a story tends to repeat its main words
_READ = 80  # sentences; what a long text says later has no bearing on its headline
_BUCKET_EDGES = (1, 2, 3, 4, 6, 9, 13, 19, 28)


class Story:
    """In how many of a document's sentences each stem stands."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        in_order = [list(stems(sentence.text)) for sentence in sentences[:_READ]]
        each = list(map(set, in_order))
        self._pairs = Counter(pair for own in in_order for pair in set(pairwise(own)))
        self.length = len(each)
        self.spread = Counter(stem for own in each for stem in own)
        self.opening = Counter(stem for own in each[:_OPENING] for stem in own)
        self.lead = each[0] if each else set()

    def is_term(self, first: str, second: str) -> bool:
        """Whether the story seldom has the second stem without the first, as in "death penalty"."""
        return self._pairs[first, second] >= max(2, self.spread[second] / 2)


def traits(story: Story, position: int, outline: Outline, core: Sequence[float]) -> Iterator[tuple[int, list[str]]]:
    """Each word of the story's sentence at `position`, with its traits. `core` is the ranker's chance for each."""
    from wordfreq import get_frequency_dict

    frequencies, words = get_frequency_dict("en", "small"), outline.tree.words
    terms = [(*stems(word.text), "")[0] for word in words]
    spreads = [bisect(_BUCKET_EDGES, story.spread[term]) for term in terms]
    later = min(position, 1)
    for place, at in enumerate(outline.content):
        word, term, spread = words[at], terms[at], spreads[at]
        frequency = int(2 * log10(frequencies.get(word.text.lower(), 1e-7) * 1e7))
        share = bisect((0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.55), story.spread[term] / (story.length + 3))
        is_common = frequency > 8
        yield (
            at,
            [
                f"tag {word.tag}",
                f"dep {word.dep} {word.pos}",
                f"head {words[word.head].dep} {word.dep}",
                f"depth {min(outline.depths[at], 8)}",
                f"place {bisect(_BUCKET_EDGES, place)} {later}",
                f"sentence {min(position, 3)} {term in story.lead}",
                f"core {int(core[at] * 8)} {later}",
                f"frequency {frequency} {word.pos}",
                f"spread {spread} {frequency // 3}",
                f"share {share} {word.pos}",
                f"opening {story.opening[term]} {is_common}",
                f"head-spread {spreads[word.head]} {word.dep == 'compound'}",
                f"story {bisect(_BUCKET_EDGES, story.length)} {is_common}",
                f"letters {min(len(word.text) // 3, 4)} {word.text.isupper()}",
                f"hyphen {'-' in outline.tree.text[max(word.start - 1, 0) : word.end + 1]}",
            ],
        )


@dataclass(frozen=True, eq=False)
class Salience:
    model: LogisticModel

    @staticmethod
    @cache
    def shipped() -> "Salience":
        return Salience.read(SHIPPED)

    @classmethod
    def read(cls, path: Path) -> "Salience":
        with FORMAT.read(path) as stored:
            return cls(LogisticModel.of(stored["bias"], stored["traits"]))

    def to_json(self, origin: str) -> str:
        return FORMAT.to_json(origin, {"bias": self.model.bias, "traits": self.model.weights})

    def chance(self, word_traits: Sequence[str]) -> float:
        return self.model.chance(word_traits)
