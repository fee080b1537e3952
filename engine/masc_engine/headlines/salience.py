"""How likely each word of a story's opening is to be in the headline that a person would write.

A logistic regression reads the word's place in its tree, how the rest of the story returns to it, and how rare it
is in English. It knows no word by name, so it serves any subject.
"""

import json
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, log10
from pathlib import Path

from masc_dsl.editing.outline import Outline, each_of
from masc_engine.corpus.documents import Sentence
from masc_engine.stored import stored_model
from masc_engine.text.terms import stems

VERSION = 1
SHIPPED = Path(__file__).with_name("data") / "salience.json"
_OPENING = 4  # sentences, in which a story says again what it is about
_READ = 80  # sentences; what a long text says later has no bearing on its headline
_STEPS = (1, 2, 3, 4, 6, 9, 13, 19, 28)


class Story:
    """In how many of a document's sentences each stem stands."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        each = [set(stems(sentence.text)) for sentence in sentences[:_READ]]
        self.length = len(each)
        self.spread = Counter(stem for own in each for stem in own)
        self.opening = Counter(stem for own in each[:_OPENING] for stem in own)
        self.lead = each[0] if each else set()


def traits(story: Story, position: int, outline: Outline, core: Sequence[float]) -> Iterator[tuple[int, list[str]]]:
    """Each word of the story's sentence at `position`, with its traits. `core` is the ranker's chance for each."""
    from wordfreq import get_frequency_dict

    frequencies, words = get_frequency_dict("en", "small"), outline.tree.words
    terms = [(*stems(word.text), "")[0] for word in words]
    spreads = [bisect(_STEPS, story.spread[term]) for term in terms]
    later = min(position, 1)
    for place, at in enumerate(each_of(outline.content)):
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
                f"place {bisect(_STEPS, place)} {later}",
                f"sentence {min(position, 3)} {term in story.lead}",
                f"core {int(core[at] * 8)} {later}",
                f"frequency {frequency} {word.pos}",
                f"spread {spread} {frequency // 3}",
                f"share {share} {word.pos}",
                f"opening {story.opening[term]} {is_common}",
                f"head-spread {spreads[word.head]} {word.dep == 'compound'}",
                f"story {bisect(_STEPS, story.length)} {is_common}",
                f"letters {min(len(word.text) // 3, 4)} {word.text.isupper()}",
                f"hyphen {'-' in outline.tree.text[max(word.start - 1, 0) : word.end + 1]}",
            ],
        )


@dataclass(frozen=True, eq=False)
class Salience:
    bias: float
    weights: Mapping[str, float]

    @staticmethod
    @cache
    def shipped() -> "Salience":
        return Salience.read(SHIPPED)

    @classmethod
    def read(cls, path: Path) -> "Salience":
        with stored_model(path, VERSION, "the weights of headlines", "headlines") as stored:
            return cls(float(stored["bias"]), {trait: float(weight) for trait, weight in stored["traits"].items()})

    def to_json(self, origin: str) -> str:
        return json.dumps({"version": VERSION, "origin": origin, "bias": self.bias, "traits": self.weights}, indent=0)

    def chance(self, own: Sequence[str]) -> float:
        return 1 / (1 + exp(-max(self.bias + sum(self.weights.get(trait, 0.0) for trait in own), -50)))
