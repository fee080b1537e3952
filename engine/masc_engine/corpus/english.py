"""What reading needs to know of English. The words are in `rules/sentences.trim`."""

import re
from collections.abc import Mapping
from functools import cache

from masc_dsl.rules.loading import load_rules

_LETTERS = re.compile(r"[^\W\d_]+")
_OTHER_LANGUAGES = ("de", "es", "fr", "it", "nl", "pl", "pt", "sv", "tr", "id")
_FEWEST_WORDS_TO_JUDGE = 5


@cache
def word_lists() -> Mapping[str, frozenset[str]]:
    return load_rules("sentences").words


def any_of(name: str) -> str:
    """A regular expression for the words of one list, in any case."""
    longest_first = sorted(word_lists()[name], key=lambda word: (-len(word), word))
    return rf"(?i:{'|'.join(map(re.escape, longest_first))})(?!\w)"


def is_mostly_lower_case(text: str) -> bool:
    """True of running text, and false of names and titles."""
    words = [word for word in text.split() if not word[0].isdigit()]
    return sum(word.islower() and word.rstrip(".,;:!?)").isalpha() for word in words) * 2 > len(words)


def is_english(text: str) -> bool:
    """Text that is too short to judge passes."""
    words = _LETTERS.findall(text[:1000].lower())
    function_words = word_lists()["english-function-words"]
    if sum(word in function_words for word in words) * 16 >= len(words):
        return True
    words = _LETTERS.findall(text[:10_000])
    letters = "".join(words)
    if sum(letter > "\u024f" for letter in letters) * 2 > len(letters) > 2 * _FEWEST_WORDS_TO_JUDGE:
        return False
    # Names say nothing of the language.
    common = [word for word in words if word.islower() and len(word) > 1][:300]
    return len(common) < _FEWEST_WORDS_TO_JUDGE or _is_most_like_english(common)


def _is_most_like_english(words: list[str]) -> bool:
    from wordfreq import zipf_frequency

    def familiarity(language: str) -> float:
        return sum(zipf_frequency(word, language, "small") for word in words) / len(words)

    # English prose scores about 5.5 on this scale, a list of technical terms 2, and an unknown word 0.
    english = familiarity("en")
    if english > 4.5 or (english < 1.5 and len(words) > 4 * _FEWEST_WORDS_TO_JUDGE):
        return english > 4.5
    return not any(familiarity(language) > english + 1 for language in _OTHER_LANGUAGES)
