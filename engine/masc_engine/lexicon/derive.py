"""Make the tables in `data/`: `python -m masc_engine.lexicon.derive wordnet|verbnet FOLDER`.

The folder holds WordNet 3.0's database files (the format of its wndb(5) page), or VerbNet's XML files.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from wordfreq import zipf_frequency

from masc_engine.lexicon.words import PARTS_OF_SPEECH, PartOfSpeech

SENSES = 3
PLACED_SENSES = 6  # those of a word that are placed in the hierarchy
RAREST = 2.5  # on the Zipf scale, of the words that are placed there
LETTERS = dict(zip("arnv", PARTS_OF_SPEECH, strict=True))

Table = Mapping[str, str]


class Synset(NamedTuple):
    words: list[str]
    pointers: list[list[str]]  # symbol, offset, part of speech, and the numbers of the two words in hexadecimal


Synsets = Mapping[tuple[PartOfSpeech, str], Synset]


def wordnet(folder: Path) -> dict[str, Table]:
    synsets = {(pos, row[0]): _synset(row) for pos in PARTS_OF_SPEECH for row in _rows(folder / f"data.{pos.lower()}")}
    exceptions = (row for pos in PARTS_OF_SPEECH for row in _rows(folder / f"{pos.lower()}.exc"))
    return {
        # A form that several parts of speech share keeps its last base, as in NIST's scorer.
        "irregular-forms": {form: base for form, base, *_ in exceptions if form.isalnum()},
        "synonyms": dict(_synonyms(folder, synsets)),
        "antonyms": _grouped(_related(synsets, "!")),
        "derivations": _grouped(_related(synsets, "+", "\\")),
        **_hierarchy(folder, synsets),
    }


def verbnet(folder: Path) -> dict[str, Table]:
    classes = [ElementTree.parse(file).getroot() for file in folder.glob("*.xml")]
    members = ((member.attrib["name"], top.attrib["ID"]) for top in classes for member in top.iter("MEMBER"))
    return {"verb-classes": _grouped((verb.lower(), name) for verb, name in members if verb.isalpha())}


def _rows(file: Path) -> list[list[str]]:
    """Indented lines are the licence, and a bar begins a gloss."""
    return [line.partition("|")[0].split() for line in file.read_text("utf-8").splitlines() if line[0] != " "]


def _synset(row: list[str]) -> Synset:
    end = 4 + 2 * int(row[3], 16)
    words = [word.partition("(")[0].lower() for word in row[4:end:2]]
    return Synset(words, [row[at : at + 4] for at in range(end + 1, end + 1 + 4 * int(row[end]), 4)])


def _synonyms(folder: Path, synsets: Synsets) -> Iterator[tuple[str, str]]:
    for pos in PARTS_OF_SPEECH:
        for word, _, count, *rest in _rows(folder / f"index.{pos.lower()}"):
            senses = [
                " ".join(
                    other for other in dict.fromkeys(synsets[pos, offset].words) if other.isalpha() and other != word
                )
                for offset in rest[-int(count) :][:SENSES]
            ]
            if word.isalpha() and any(senses):
                yield f"{word} {pos}", "|".join(senses).rstrip("|")


def _hierarchy(folder: Path, synsets: Synsets) -> dict[str, Table]:
    """The senses of common words and of verbs with a particle, and two levels above them. Synsets are numbered anew."""

    def above(synset: tuple[PartOfSpeech, str]) -> list[tuple[PartOfSpeech, str]]:
        # What is above an adjective is the head of its cluster, which is the only one that has an antonym.
        pointers = synsets[synset].pointers
        symbols = "@" if any(symbol == "!" for symbol, *_ in pointers) else "@&"
        return [(synset[0], offset) for symbol, offset, *_ in pointers if symbol in symbols]

    senses = {}
    for pos in PARTS_OF_SPEECH:
        for word, _, count, *rest in _rows(folder / f"index.{pos.lower()}"):
            parts = word.split("_")
            is_common = all(part.isalpha() and zipf_frequency(part, "en") >= RAREST for part in parts)
            if is_common and len(parts) <= (2 if pos == "VERB" else 1):
                senses[" ".join([*parts, pos])] = [(pos, offset) for offset in rest[-int(count) :][:PLACED_SENSES]]
    own = {synset for each in senses.values() for synset in each}
    hypernyms = {synset: above(synset) for synset in own.union(*map(above, own))}
    numbers = {synset: f"{at:x}" for at, synset in enumerate(sorted(set(hypernyms).union(*hypernyms.values())))}
    return {
        "senses": {key: " ".join(numbers[synset] for synset in each) for key, each in senses.items()},
        "hypernyms": {numbers[key]: " ".join(numbers[up] for up in each) for key, each in hypernyms.items() if each},
    }


def _related(synsets: Synsets, *symbols: str) -> Iterator[tuple[str, str]]:
    for synset in synsets.values():
        for symbol, offset, letter, numbers in synset.pointers:
            if symbol in symbols and numbers != "0000":
                word = synset.words[int(numbers[:2], 16) - 1]
                other = synsets[LETTERS[letter], offset].words[int(numbers[2:], 16) - 1]
                if word != other and (word + other).isalpha():
                    yield from ((word, other), (other, word))


def _grouped(pairs: Iterable[tuple[str, str]]) -> Table:
    groups = defaultdict(set)
    for key, value in pairs:
        groups[key].add(value)
    return {key: " ".join(sorted(values)) for key, values in groups.items()}


if __name__ == "__main__":
    _, source, folder = sys.argv
    for name, table in {"wordnet": wordnet, "verbnet": verbnet}[source](Path(folder)).items():
        text = "".join(f"{key}\t{value}\n" for key, value in sorted(table.items()))
        (Path(__file__).parent / "data" / f"{name}.tsv").write_text(text, "utf-8")
