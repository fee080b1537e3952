"""The disputes of a theme as a reader is told them: each side in the words of its source."""

from collections.abc import Sequence

from masc_dsl.editing.outline import between, first_of, last_of
from masc_engine.fusion.analysis import Analysis
from masc_engine.fusion.intersection import Intersection
from masc_engine.fusion.results import Difference
from masc_engine.runtime.candidates import Span


def differences_of(tried: Sequence[Intersection]) -> tuple[Difference, ...]:
    """Disputes that have a side in common are one difference."""
    found: list[tuple[str, dict[Span, None]]] = []
    for each in tried:
        for word, disputes in each.disputes.items():
            for other, (kind, _, rival) in disputes:
                sides = dict.fromkeys([_side(each.basis, kind, word), _side(other, kind, rival)])
                known = next((known for same, known in found if same == kind and known.keys() & sides), None)
                if known is None:
                    found.append((kind, sides))
                else:
                    known.update(sides)
    return tuple(Difference(kind, tuple(sides)) for kind, sides in found)


def _side(sentence: Analysis, kind: str, word: int) -> Span:
    words = stated(sentence, kind, word)
    return Span(sentence.sentence, sentence.words[first_of(words)].start, sentence.words[last_of(words)].end)


def stated(sentence: Analysis, dispute_kind: str, word: int) -> int:
    """The words in which a sentence takes its side: a number with its bounds and its noun, or the whole sentence."""
    if dispute_kind != "number":
        return sentence.outline.content
    words, amounts = sentence.words, sentence.marks.amount
    while words[word].head >= 0 and amounts >> words[word].head & 1:
        word = words[word].head
    last = max(word, words[word].head) if words[word].dep in ("nummod", "det") else word
    first = first_of(sentence.outline.subtrees[word] & sentence.nodes | 1 << word)
    while first > 1 and _is_hyphenated(sentence, first - 2):
        first -= 2
    while _is_hyphenated(sentence, last):
        last += 2
    return between(first, last + 1)


def _is_hyphenated(sentence: Analysis, number: int) -> bool:
    """Whether a hyphen ties it to a further number, as in a score or a range."""
    amounts = sentence.marks.amount
    return bool(amounts >> number & amounts >> number + 2 & 1) and sentence.words[number + 1].text in ("-", "–")
