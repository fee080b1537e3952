"""Make the word tables of `paraphrase.trim` from the lexicon: `python -m masc_engine.fusion.derive rules`."""

import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from wordfreq import iter_wordlist, zipf_frequency

from masc_dsl.rules.loading import load_rules
from masc_engine.hooks.alignment import AlignmentList
from masc_engine.lexicon import words

_RAREST = 2.8  # on the Zipf scale; rarer words would double the tables, which every run reads
_HEADING = "# From WordNet 3.0, under its licence; made by `python -m masc_engine.fusion.derive`.\n"


def synonyms() -> Iterator[tuple[str, str]]:
    """Each must be in the other's commonest sense: any two senses would pair "fire" with "can"."""
    for lemma in words.lemmas_with_synonyms():
        for pos in words.PARTS_OF_SPEECH:
            for other in words.synonyms(lemma, pos):
                if lemma < other and lemma in words.synonyms(other, pos):
                    yield lemma, other


def derived() -> Iterator[tuple[str, str]]:
    """The verb comes first, and is paired with itself where it is a noun too. An employer is no act of employing."""
    for lemma in iter_wordlist("en"):
        is_verb = bool(words.verb_classes(lemma))
        for other in words.derivations(lemma):
            if (is_verb or (not words.verb_classes(other) and lemma < other)) and not _is_doer(lemma, other):
                yield lemma, other
        if is_verb and words.synonyms(lemma, "NOUN", senses=3):
            yield lemma, lemma


def _is_doer(*pair: str) -> bool:
    return max(pair, key=len).endswith(_doer_endings())


@cache
def _doer_endings() -> tuple[str, ...]:
    return tuple(load_rules("alignment").words[AlignmentList.DOER_ENDING])


def main(folder: Path) -> None:
    for name, pairs in ("synonyms", synonyms()), ("derived", derived()):
        common = {pair for pair in pairs if all(w.isalpha() and zipf_frequency(w, "en") >= _RAREST for w in pair)}
        rows = "".join(f"{one}\t{other}\n" for one, other in sorted(common) if min(len(one), len(other)) > 2)
        (folder / f"{name}.tsv").write_text(_HEADING + rows, "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
