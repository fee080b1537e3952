"""What a set of a sentence's words is worth as a headline, and about how many bytes it takes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from masc_dsl.editing.outline import Outline
from masc_dsl.trees.word_sets import WordSet
from masc_engine.compression.ranker import Ranker, WordScores
from masc_engine.compression.word_features import WordTable
from masc_engine.corpus.documents import Sentence
from masc_engine.headlines.salience import Salience, Story, traits
from masc_engine.text.terms import stems

_BYTE = 0.02  # what a byte is worth, about: the search weighs words in these terms before it knows what else fits
_WORD = 0.06  # what a word must be worth to stay even though there is room for it


class LeadSentence(NamedTuple):
    """One of the first sentences of a story."""

    story: Story
    sentence: Sentence


def described(lead: Sequence[LeadSentence], outlines: Sequence[Outline]) -> Iterator[dict[int, list[str]]]:
    """For each sentence, the traits of its words."""
    table = WordTable(outlines)
    core, starts = Ranker.shipped().chances(table).tolist(), table.starts.tolist()
    for at, ((story, sentence), outline) in enumerate(zip(lead, outlines, strict=True)):
        yield dict(traits(story, sentence.position, outline, core[starts[at] : starts[at + 1]]))


class HeadlineScorer:
    """Weighs sets of one sentence's words."""

    def __init__(self, outline: Outline, described: dict[int, list[str]], salience: Salience) -> None:
        words = outline.tree.words
        self._content = outline.content
        self._stems = [" ".join(stems(word.text)) for word in words]
        self._chances = [salience.chance(described[at]) - _WORD if at in described else 0.0 for at in range(len(words))]
        # A word pays for the space or the hyphen before it.
        sizes = [
            len(word.text.encode()) + (not at or words[at - 1].end < word.start or at - 1 not in described)
            for at, word in enumerate(words)
        ]
        self._sizes = WordScores(outline, sizes, None)
        self._sums = WordScores(outline, self._chances, None)
        self.scores = WordScores(
            outline, [c - _BYTE * size for c, size in zip(self._chances, sizes, strict=True)], None
        )

    def size(self, kept: WordSet) -> float:
        """Before punctuation and inflection are mended."""
        return self._sizes.worth(kept) - 1

    def worth(self, kept: WordSet) -> float:
        """How many of a person's headline words it can expect to hold, if none is said twice."""
        return self._sums.worth(kept)

    def chances(self, kept: WordSet) -> dict[str, float]:
        return {self._stems[at]: self._chances[at] for at in reversed([*kept & self._content])}
