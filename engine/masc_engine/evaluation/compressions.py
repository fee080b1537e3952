"""A compression against a person's: which words each kept, and how far they agree."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from masc_dsl.editing.outline import Outline
from masc_dsl.trees.word_sets import WordSet
from masc_engine.text.terms import TOKEN, tokens

_MAX_CELLS = 250_000  # of the table that aligns a sentence with its compression


def token_f1(text: str, references: Sequence[str]) -> float:
    """The mean over the references. The order of the words does not count."""
    given = Counter(tokens(text))
    wanted = (Counter(tokens(reference)) for reference in references)
    return fmean(2 * (given & each).total() / (given.total() + each.total() or 1) for each in wanted)


def share_kept(text: str, sentence: str) -> float:
    return len(tokens(text)) / (len(tokens(sentence)) or 1)


def words_kept(outline: Outline, compression: str) -> WordSet | None:
    """The content words that the compression has. None if it is not the sentence with words left out."""
    source = list(TOKEN.finditer(outline.tree.text))
    places = _subsequence([_plain(each[0]) for each in source], list(map(_plain, TOKEN.findall(compression))))
    if places is None:
        return None
    is_kept = [False] * len(outline.tree.text)
    for place in places:
        is_kept[source[place].start() : source[place].end()] = [True] * len(source[place][0])
    kept, words = [], outline.tree.words
    for at in outline.content:
        word = words[at]
        if any(is_kept[word.start : word.end]) or (not TOKEN.search(word.text) and word.text in compression):
            kept.append(at)
    return WordSet.of(*kept)


def _plain(token: str) -> str:
    """A compression may have another capital, and "an" for "a"."""
    return re.sub("^an$", "a", token.lower())


def _subsequence(source: Sequence[str], kept: Sequence[str]) -> list[int] | None:
    """Where each kept token stands in the source. Of several ways, the one with the fewest gaps."""
    if not kept or len(source) * len(kept) > _MAX_CELLS:
        return None
    ways: dict[int, tuple[int, list[int]]] = {-1: (0, [])}  # by the place of the last token: its gaps, and its places
    for token in kept:
        earlier, ways = ways, {}
        for place in (place for place, each in enumerate(source) if each == token):
            # Among equals the later place wins, so that "the" stays with the noun that follows it.
            options = [(gaps + (last + 1 < place), -last) for last, (gaps, _) in earlier.items() if last < place]
            if options:
                gaps, last = min(options)
                ways[place] = gaps, [*earlier[-last][1], place]
        if not ways:
            return None
    return min(ways.values(), key=lambda way: way[0] + (way[1][-1] + 1 < len(source)))[1]
