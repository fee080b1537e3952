"""Other ways to say a word or a short phrase. About half are wrong, so they detect redundancy and never rewrite."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from masc_dsl.errors import InputError
from masc_engine.corpus.files import read_text
from masc_engine.lexicon.words import PARTS_OF_SPEECH, lemmas_with_synonyms, synonyms
from masc_engine.text.terms import content, stems

VERSION = 1
WORDNET = "wordnet"
_HEADING = "# masc-dsl paraphrases, version "
_REMEDY = f"make a table with `masc-dsl train paraphrases`, or name {WORDNET}"

Phrase = tuple[str, ...]


class Paraphrase(NamedTuple):
    phrase: str
    other: str
    probability: float


class Paraphrases:
    """A table by stems. Phrases that share their stems share one unit of probability."""

    def __init__(self, rows: Iterable[Paraphrase]) -> None:
        table: dict[Phrase, dict[Phrase, float]] = defaultdict(lambda: defaultdict(float))
        for phrase, other, probability in rows:
            source, target = stems(phrase), stems(other)
            if source != target and content(source) and content(target):
                table[source][target] += probability
        self._table = dict(table)
        self._longest = max(map(len, table), default=0)

    def __repr__(self) -> str:
        """The whole table, which a signature is made from."""
        return repr({phrase: dict(others) for phrase, others in self._table.items()})

    @classmethod
    def load(cls, source: str | Path) -> "Paraphrases":
        """WordNet's, or those of a file that `train paraphrases` wrote."""
        return cls(_from_wordnet() if source == WORDNET else _from_file(Path(source)))

    def bag(self, texts: Iterable[Sequence[str]]) -> dict[Phrase, float]:
        """The expected counts, had one paraphrase been drawn at random for each phrase of the texts."""
        bag: dict[Phrase, float] = defaultdict(float)
        for text in texts:
            for size in range(1, self._longest + 1):
                for phrase in zip(*(text[start:] for start in range(size)), strict=False):
                    if others := self._table.get(phrase):
                        whole = sum(others.values())
                        for other, probability in others.items():
                            bag[other] += probability / whole
        return bag


def paraphrase_lines(rows: Iterable[Paraphrase]) -> Iterator[str]:
    yield f"{_HEADING}{VERSION}"
    yield from (f"{phrase}\t{other}\t{probability:.4g}" for phrase, other, probability in rows)


def _from_wordnet() -> Iterator[Paraphrase]:
    """As in the paper's section 6.2: the single words of the most frequent sense in each part of speech."""
    for lemma in lemmas_with_synonyms():
        yield from (Paraphrase(lemma, other, 1.0) for pos in PARTS_OF_SPEECH for other in synonyms(lemma, pos))


def _from_file(path: Path) -> Iterator[Paraphrase]:
    if not path.exists():
        raise InputError(f"{path}: there is no such file; {_REMEDY}")
    lines = ((number, line) for number, line in enumerate(read_text(path).splitlines(), 1) if line.strip())
    _, heading = next(lines, (0, ""))
    if heading.strip() != f"{_HEADING}{VERSION}":
        cause = "is from another version" if heading.startswith(_HEADING) else "is not a table of paraphrases"
        raise InputError(f"{path}: this {cause}; {_REMEDY}")
    for number, line in lines:
        try:
            phrase, other, written = line.split("\t")
            if not 0 < (probability := float(written)) <= 1:
                raise ValueError(written)
        except ValueError:
            raise InputError(f"{path}:{number}: expected two phrases and a probability, separated by tabs") from None
        yield Paraphrase(phrase, other, probability)
