"""Text as NIST's ROUGE-1.5.5 sees it: cut at the word limit, split, and stemmed.

Its stemmer is Porter's, but with a fourth step that may strip up to three suffixes ("environmental" becomes
"environ"). No library has that variant, and rouge-score's own, NLTK's, takes seconds to import.
"""

import re
from functools import lru_cache
from itertools import chain
from string import punctuation

from rouge_score.tokenize import tokenize

from masc_engine.lexicon.words import irregular_forms

_CONSONANTS, _VOWELS = "[^aeiou][^aeiouy]*", "[aeiouy][aeiou]*"
_has_vowel = re.compile(f"({_CONSONANTS})?[aeiouy]").match
_has_syllable = re.compile(f"({_CONSONANTS})?{_VOWELS}{_CONSONANTS}").match
_has_two_syllables = re.compile(f"({_CONSONANTS})?({_VOWELS}{_CONSONANTS}){{2}}").match
_is_one_syllable = re.compile(f"({_CONSONANTS})?{_VOWELS}{_CONSONANTS}({_VOWELS})?").fullmatch
_is_short = re.compile(f"{_CONSONANTS}[aeiouy][^aeiouwxy]").fullmatch


def _suffixes(table: str) -> dict[str, str]:
    pairs = (entry.partition(":")[::2] for entry in table.split())
    return dict(sorted(pairs, key=lambda pair: -len(pair[0])))


_STEPS = [
    (tuple(suffixes), suffixes, condition)
    for table, condition in [
        ("y:i", _has_vowel),
        (
            "ational:ate tional:tion enci:ence anci:ance izer:ize bli:ble alli:al entli:ent eli:e ousli:ous "
            "ization:ize ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al iviti:ive "
            "biliti:ble logi:log",
            _has_syllable,
        ),
        ("icate:ic ative alize:al iciti:ic ical:ic ful ness", _has_syllable),
        ("al ance ence er ic able ible ant ement ou ism ate iti ous ive ize", _has_two_syllables),
        ("ment", _has_two_syllables),
    ]
    for suffixes in [_suffixes(table)]
]


def sentence_tokens(text: str, words: int | None = None, stemmed: bool = True) -> list[list[str]]:
    """The tokens of each line, as far as the first `words` words reach."""
    sentences = []
    for line in text.splitlines():
        kept = line.split()[:words]
        if words is not None:
            words -= len(kept)
        if tokens := list(chain.from_iterable(map(word_stems, kept))) if stemmed else tokenize(" ".join(kept), None):
            sentences.append(tokens)
    return sentences


@lru_cache(maxsize=65_536)
def word_stems(word: str) -> tuple[str, ...]:
    if (bare := word.strip(punctuation).lower()) != word:
        return word_stems(bare)
    return (stem(word),) if word.isascii() and word.isalnum() else tuple(map(stem, tokenize(word, None)))


def stem(word: str) -> str:
    if len(word) <= 3:
        return word
    if base := irregular_forms().get(word):
        return base
    # An initial y is a consonant, which the patterns above take the capital for.
    word = _uninflected(word.capitalize() if word[0] == "y" else word)
    for endings, replacements, condition in _STEPS:
        if word.endswith(endings):
            suffix = next(filter(word.endswith, endings))
            if condition(root := word.removesuffix(suffix)):
                word = root + replacements[suffix]
    if word.endswith(("ent", "sion", "tion")) and _has_two_syllables(word[:-3]):
        word = word[:-3]
    root = word[:-1]
    if word.endswith("e") and (_has_two_syllables(root) or (_is_one_syllable(root) and not _is_short(root))):
        word = root
    if word.endswith("ll") and _has_two_syllables(word):
        word = word[:-1]
    return word.lower()


def _uninflected(word: str) -> str:
    if word.endswith(("sses", "ies")):
        word = word[:-2]
    elif not word.endswith("ss"):
        word = word.removesuffix("s")
    if word.endswith("eed"):
        return word[:-1] if _has_syllable(word[:-3]) else word
    root = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
    if root == word or not _has_vowel(root):
        return word
    if root[-2:] == root[-1] * 2 and root[-1] not in "aeiouylsz":
        return root[:-1]
    return root + "e" if root.endswith(("at", "bl", "iz")) or _is_short(root) else root
