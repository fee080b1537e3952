"""The points on which sentences disagree, each with the words in which every side puts it."""

from collections.abc import Iterable

from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.comparison import SentenceComparison, compare
from masc_engine.fusion.quantities import quantity
from masc_engine.fusion.results import Difference
from masc_engine.runtime.candidates import Span


def differences_between(one: FusionSentence, other: FusionSentence, rules: FusionRules) -> tuple[Difference, ...]:
    """Where two sentences tell of the same event and disagree. `FusionRules.analyse` gives such sentences."""
    return differences_in([(one, compare(one, other, rules)), (other, compare(other, one, rules))])


def differences_in(comparisons: Iterable[tuple[FusionSentence, SentenceComparison]]) -> tuple[Difference, ...]:
    """Of sentences, each with its comparison to another. Disputes that have a side in common are one difference."""
    found: list[tuple[str, dict[Span, None]]] = []
    for left, comparison in comparisons:
        for kind, word, other, _ in comparison.clashes.disputes:
            sides = dict.fromkeys([_side(left, kind, word), _side(comparison.right, kind, other)])
            known = next((known for same, known in found if same == kind and known.keys() & sides), None)
            if known is None:
                found.append((kind, sides))
            else:
                known.update(sides)
    return tuple(Difference(kind, tuple(sides)) for kind, sides in found)


def _side(sentence: FusionSentence, kind: str, word: int) -> Span:
    """A number with its noun, a date, or else the whole sentence."""
    words = sentence.outline.content
    if kind == "number":
        words = quantity(sentence, word)
    elif kind == "when":
        head = sentence.words[word].head
        words &= sentence.outline.subtrees[head if head in sentence.classes.time_word else word]
    return Span(sentence.sentence, sentence.words[words.first].start, sentence.words[words.last].end)
