"""Make `data/spellings.txt`: `python -m masc_engine.text.derive SENTENCES.jsonl TREEBANK`.

The table has each word as it is usually written in the middle of a sentence: "dam", "Paris", "NASA". The sentences
say which words are names and acronyms, and lemminflect's dictionary gives the ordinary words that they lack.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from lemminflect import getAllLemmas
from spacy.lang.en.stop_words import STOP_WORDS
from wordfreq import top_n_list

from masc_dsl import read_treebank
from masc_engine.text.spelling import USUAL_SPELLINGS

VOCABULARY = 100_000  # of the commonest English words
NAME_COUNT = 4  # a dictionary word is a name if it is capitalised more than this many times as often as not

_INSIDE_A_SENTENCE = re.compile(r"(?<=[\w,] )[A-Za-z]+\b(?!['’]t)")


def usual_spellings(sentences: Iterable[str]) -> list[str]:
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for word in _INSIDE_A_SENTENCE.findall(sentence):
            seen[word.lower()][word] += 1
    words = (word for word in top_n_list("en", VOCABULARY) if word.isascii() and word.isalpha() and len(word) > 1)
    return sorted({"a", *filter(None, (_usual(word, seen[word]) for word in words))}, key=str.lower)


def _usual(word: str, seen: Counter[str]) -> str | None:
    commonest, count = seen.most_common(1)[0] if seen else (word, 0)
    if _is_in_dictionary(word):
        # A name that is taken for an ordinary word misleads the guards less than the reverse does.
        return commonest if count > NAME_COUNT * (seen[word] + 1) else word
    if count:
        return commonest
    return word.title() if _is_in_dictionary(word.title()) else None


def _is_in_dictionary(word: str) -> bool:
    """lemminflect looks a word up as it is given only if told that it is a proper noun."""
    return word in STOP_WORDS or bool(getAllLemmas(word, "PROPN" if word.istitle() else None))


if __name__ == "__main__":
    rows = Path(sys.argv[1]).read_text("utf-8").splitlines()
    sentences = [json.loads(row)["sentence"] for row in rows] + [tree.text for tree in read_treebank(Path(sys.argv[2]))]
    spellings = usual_spellings(sentences)
    Path(str(USUAL_SPELLINGS)).write_text("".join(f"{word}\n" for word in spellings), "utf-8")
