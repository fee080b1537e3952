"""What a draft is worth as a headline, and about how many bytes it takes.

Worth is counted in the words that it can expect to share with a person's headline, less a charge for the risk of its
cuts.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.outline import Outline
from masc_dsl.editing.wording import text_of
from masc_dsl.trees.word_sets import WordSet
from masc_engine.compression.ranker import Ranker, WordScores
from masc_engine.compression.risk.assessing import RiskAssessor
from masc_engine.compression.word_features import WordTable
from masc_engine.corpus.documents import Sentence
from masc_engine.headlines.salience import Salience, Story, traits
from masc_engine.text.terms import stems

_SHORT = 2  # words


@dataclass(frozen=True)
class HeadlineSettings:
    word: float = 0.05  # what a word must be worth to stay even though there is room for it
    byte: float = 0.02  # what a byte is worth, about, to a search that does not yet know what else fits
    risk: float = 1.5  # the charge for a cut that is sure to be faulty
    pointless: float = 0.3  # how far a lost point counts as a fault, since salience weighs that too
    edit: float = 0.05  # the least charge for a cut or a template
    essential_word: float = 0.5  # the charge for a short one that takes what the pattern `essential` finds
    essential_phrase: float = 1.1  # and for a longer one, or one that splits a term of the story
    news: float = 0.9  # the gain of a sentence in which the pattern `news` is found
    scene: float = 0.8  # the charge for one in which `scene` is
    later: float = 0.8  # the charge for any sentence but the first
    position: float = 0.1  # and for each sentence that stands before it
    enough: float = 0.8  # the score of a clause of news above which no later sentence is read


class LeadSentence(NamedTuple):
    """One of the first sentences of a story."""

    story: Story
    sentence: Sentence


def described(
    lead: Sequence[LeadSentence], outlines: Sequence[Outline], as_first: bool = False
) -> Iterator[dict[int, list[str]]]:
    """For each sentence, the traits of its words; with `as_first`, as if it opened the story."""
    table = WordTable(outlines)
    core, starts = Ranker.shipped().chances(table).tolist(), table.starts.tolist()
    for at, ((story, sentence), outline) in enumerate(zip(lead, outlines, strict=True)):
        yield dict(traits(story, 0 if as_first else sentence.position, outline, core[starts[at] : starts[at + 1]]))


class HeadlineScorer:
    """Weighs sets of one sentence's words."""

    def __init__(
        self, outline: Outline, described: dict[int, list[str]], salience: Salience, settings: HeadlineSettings
    ) -> None:
        words = outline.tree.words
        self._content = outline.content
        self.stems = [" ".join(stems(word.text)) for word in words]
        self._chances = [
            salience.chance(described[at]) - settings.word if at in described else 0.0 for at in range(len(words))
        ]
        # A word pays for the space or the hyphen before it.
        sizes = [
            len(word.text.encode()) + (not at or words[at - 1].end < word.start or at - 1 not in described)
            for at, word in enumerate(words)
        ]
        self._sizes = WordScores(outline, sizes, None)
        self._sums = WordScores(outline, self._chances, None)
        self.scores = WordScores(
            outline, [chance - settings.byte * size for chance, size in zip(self._chances, sizes, strict=True)], None
        )

    def size(self, kept: WordSet) -> float:
        """Before templates are filled, and punctuation is mended."""
        return self._sizes.worth(kept) - 1

    def saving(self, cut: Cut) -> float:
        """The bytes that a template saves in the whole sentence."""
        printed = dict(cut.writing.printed) if cut.writing else {}
        written = sum(len(text_of(piece).encode()) + 1 for pieces in printed.values() for piece in pieces)
        return self._sizes.worth(cut.dropped | WordSet.of(*printed)) - written

    def worth(self, kept: WordSet) -> float:
        """How many of a person's headline words it can expect to hold, if none is said twice."""
        return self._sums.worth(kept)

    def chances(self, kept: WordSet) -> dict[str, float]:
        return {self.stems[at]: self._chances[at] for at in reversed([*kept & self._content])}


class Essential(NamedTuple):
    part: int  # a word that should stay
    whole: int  # the word that it should stay with
    is_term: bool  # whether the story uses the two as one term


@dataclass(frozen=True)
class CutCharges:
    """What each cut of one sentence takes from the worth of a draft."""

    assessor: RiskAssessor
    essentials: Collection[Essential]
    required: Collection[str]  # rules whose cuts are a matter of style, which the model of risk takes for faults
    settings: HeadlineSettings

    def __call__(self, cut: Cut) -> float:
        if cut.rule in self.required:
            return 0.0
        if cut.writing:
            return self.settings.edit
        risk, settings = self.assessor.of_words(cut.dropped), self.settings
        lost = [each for each in self.essentials if each.part in cut.dropped and each.whole not in cut.dropped]
        fault = risk.broken + risk.misleading + settings.pointless * risk.pointless
        is_slight = len(cut.dropped) <= _SHORT and not any(each.is_term for each in lost)
        essential = settings.essential_word if is_slight else settings.essential_phrase
        return settings.edit + settings.risk * fault + essential * bool(lost)
