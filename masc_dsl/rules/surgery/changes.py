"""What surgery did to a sentence's words, in the form in which a test states it.

tabled >prep pursuant       "pursuant" has a new head or label
ROOT >ROOT tabled           "tabled" is the new root
pursuant tag=IN             it has a new value in a column, a feature or a part of MISC
pursuant Degree=            it has lost one
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from masc_dsl.trees.conllu_writing import cells_of
from masc_dsl.trees.tree import Tree, Word

_CHANGE = re.compile(r"\S+ >\S+ \S+|\S+ [^\s=]+=.*")


def is_change(text: str) -> bool:
    return bool(_CHANGE.fullmatch(text))


def word_changes(before: Tree, after: Tree) -> Iterator[str]:
    """In the order of the words. A deleted word shows only in the text, and in its dependents' new heads."""
    origins = _origins(before, after) | {-1: -1}
    old_values, new_values = _values(before), _values(after)
    for place, word in enumerate(after.words):
        old = before.words[origins[place]] if place in origins else Word(word.text, 0, 0)
        if (origins.get(word.head), word.dep) != (old.head, old.dep):
            yield f"{after.words[word.head].text if word.head >= 0 else 'ROOT'} >{word.dep} {word.text}"
        was, now = old_values[origins[place]] if place in origins else {"word": word.text}, new_values[place]
        # These two follow from the places of the words.
        derived = ("deps", "MISC.SpaceAfter") if before.text != after.text else ()
        for key in now | was:
            if was.get(key, "") != now.get(key, "") and key not in derived:
                yield f"{old.text} {key}={now.get(key, '')}"


def _origins(before: Tree, after: Tree) -> dict[int, int]:
    """The index that each word had, unless it is new."""
    old, new = ([word.text for word in tree.words] for tree in (before, after))
    origins: dict[int, int] = {}
    for _, old_start, old_end, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if old_end - old_start == end - start:
            origins.update(zip(range(start, end), range(old_start, old_end), strict=True))
    return origins


def _values(tree: Tree) -> list[dict[str, str]]:
    """For each word, what `set` can write, under the key that it takes."""
    values = []
    for word, deps, misc in zip(tree.words, cells_of(tree, "DEPS"), cells_of(tree, "MISC"), strict=True):
        columns = {"word": word.text, "lemma": word.lemma, "upos": word.pos, "tag": word.tag, "deps": deps}
        pairs = [*word.morph.split("|"), *(f"MISC.{note}" for note in misc.split("|") if note)]
        values.append(columns | dict(pair.partition("=")[::2] for pair in pairs if pair))
    return values
