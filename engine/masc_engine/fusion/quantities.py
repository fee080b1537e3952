"""The words in which a sentence gives a number, and the value of that number."""

from fractions import Fraction

from masc_dsl.trees.word_sets import WordSet
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.hooks.fusion import FusionTable

_HUNDRED = 100


def quantity(sentence: FusionSentence, word: int) -> WordSet:
    """A number with its bounds and the noun that it counts, as in "at least 12 people"."""
    words, amounts = sentence.words, sentence.classes.amount
    while words[word].head >= 0 and words[word].head in amounts:
        word = words[word].head
    last = max(word, words[word].head) if word in sentence.classes.counting else word
    first = (sentence.outline.subtrees[word] & sentence.nodes).plus(word).first
    while first > 1 and _is_hyphenated(sentence, first - 2):
        first -= 2
    while _is_hyphenated(sentence, last):
        last += 2
    return WordSet.span(first, last + 1)


def _is_hyphenated(sentence: FusionSentence, number: int) -> bool:
    """Whether a hyphen ties it to a further number, as in a score or a range."""
    amounts = sentence.classes.amount
    return number in amounts and number + 2 in amounts and sentence.words[number + 1].text in ("-", "–")


def value_of(sentence: FusionSentence, word: int, rules: FusionRules) -> tuple[Fraction | str, ...]:
    """The same for "1.5 million" and "1,500,000", and for "Fourteen" and "14". A range or a score has two parts."""
    spelt = dict(rules.rule_set.pairs[FusionTable.NUMBER_WORD])
    parts: list[Fraction | str] = []
    follows_a_word = False
    for at in (quantity(sentence, word) & sentence.classes.amount).plus(word):
        key = sentence.words[at].text.lower().replace(",", "")
        try:
            value = Fraction(spelt.get(key, key)) if len(key) < _HUNDRED and "e" not in spelt.get(key, key) else None
        except (ValueError, ZeroDivisionError):
            value = None
        before = parts[-1] if parts else None
        if value is not None and isinstance(before, Fraction) and key in spelt and value >= _HUNDRED:
            parts[-1] = before * value
        elif value is not None and isinstance(before, Fraction) and key in spelt and follows_a_word and value < before:
            parts[-1] = before + value
        else:
            parts.append(key if value is None else value)
        follows_a_word = key in spelt
    return tuple(parts)
