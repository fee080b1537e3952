"""What WordNet and VerbNet say of single words. Words are lower-case, and are lemmas unless said otherwise."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

PartOfSpeech = Literal["ADJ", "ADV", "NOUN", "VERB"]
PARTS_OF_SPEECH: tuple[PartOfSpeech, ...] = get_args(PartOfSpeech)


def synonyms(lemma: str, pos: str, senses: int = 1) -> tuple[str, ...]:
    """The other words in the lemma's most frequent senses, of which the table holds three."""
    synsets = table("synonyms").get(f"{lemma} {pos}", "").split("|")[:senses]
    return tuple(dict.fromkeys(" ".join(synsets).split()))


def lemmas_with_synonyms() -> list[str]:
    return list(dict.fromkeys(key.partition(" ")[0] for key in table("synonyms")))


def antonyms(lemma: str) -> frozenset[str]:
    """Opposites in any sense and part of speech. The relation is symmetric."""
    return _entry("antonyms", lemma)


def derivations(lemma: str) -> frozenset[str]:
    """Derivationally related words: destroy and destruction, France and French. The relation is symmetric."""
    return _entry("derivations", lemma)


def verb_classes(lemma: str) -> frozenset[str]:
    """The top-level VerbNet classes of a verb, such as `say-37.7`."""
    return _entry("verb-classes", lemma)


def irregular_forms() -> Mapping[str, str]:
    """The base of each irregular inflection: went, go."""
    return table("irregular-forms")


def _entry(name: str, lemma: str) -> frozenset[str]:
    return frozenset(table(name).get(lemma, "").split())


@cache
def table(name: str) -> dict[str, str]:
    """One of the files in `data/`."""
    lines = (files(__package__) / "data" / f"{name}.tsv").read_text("utf-8").splitlines()
    return dict(line.split("\t") for line in lines)
