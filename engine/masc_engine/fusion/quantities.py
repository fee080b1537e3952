"""The words in which a sentence gives a number, and the value of that number."""

import re
from decimal import Decimal
from math import isclose

from masc_dsl.trees.word_sets import WordSet
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.hooks.fusion import FusionTable

_NUMBER = re.compile(r"\d{1,30}(\.\d{1,30})?")
_SMALLEST_FACTOR = 100  # of the number words that multiply what stands before them
_ROUNDING = 0.1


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


def agree(one: FusionSentence, word: int, other: FusionSentence, partner: int, rules: FusionRules) -> bool:
    """Whether two numbers have one value, or one is the other rounded: as a rough figure, or in another unit."""
    ours, theirs = value_of(one, word, rules), value_of(other, partner, rules)
    sizes = dict(rules.rule_set.pairs[FusionTable.UNIT_SIZE])
    units = [_number(sizes.get(each.keys[each.words[at].head], "")) for each, at in ((one, word), (other, partner))]
    match ours, theirs, units:
        case (Decimal() as first,), (Decimal() as second,), [Decimal() as unit, Decimal() as rival] if unit != rival:
            return isclose(first * unit, second * rival, rel_tol=_ROUNDING)
        case (Decimal() as first,), (Decimal() as second,), _ if _is_rough(one, word) or _is_rough(other, partner):
            return isclose(first, second, rel_tol=_ROUNDING)
    return ours == theirs


def _is_rough(sentence: FusionSentence, word: int) -> bool:
    words = quantity(sentence, word)
    return any(at + 1 in words for at in sentence.classes.approximator)


def value_of(sentence: FusionSentence, word: int, rules: FusionRules) -> tuple[Decimal | str, ...]:
    """The same for "1.5 million" and "1,500,000", and for "Fourteen" and "14". A range or a score has two parts."""
    spelt = dict(rules.rule_set.pairs[FusionTable.NUMBER_WORD])
    parts: list[Decimal | str] = []
    follows_a_word = False
    for at in (quantity(sentence, word) & sentence.classes.amount).plus(word):
        text = sentence.words[at].text.lower().replace(",", "")
        value, before = _number(spelt.get(text, text)), parts[-1] if parts else None
        if value is None or not isinstance(before, Decimal) or text not in spelt:
            parts.append(text if value is None else value)
        elif value >= _SMALLEST_FACTOR:
            parts[-1] = before * value
        elif follows_a_word and value < before:
            parts[-1] = before + value
        else:
            parts.append(value)
        follows_a_word = text in spelt
    return tuple(parts)


def _number(text: str) -> Decimal | None:
    return Decimal(text) if _NUMBER.fullmatch(text) else None
