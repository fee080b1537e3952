"""Who and what a document has named. Only the few sentences that may hold an answer are parsed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from masc_dsl.editing.outline import between, first_of
from masc_dsl.editing.wording import Run
from masc_dsl.rules.model import RuleSet
from masc_engine.anaphora.findings import Reading, read, words_of
from masc_engine.corpus.documents import Sentence
from masc_engine.parsing.parser import Parser

_NAMES = ("person", "named", "subject", "somebody")


class Person(NamedTuple):
    """One mention of a person."""

    head: int
    name: Run
    titled: Run  # the name, with the title or description that stands before it
    description: Run | None  # in apposition

    @property
    def words(self) -> list[str]:
        return self.name.text.split()


class Context:
    """The sentences of one cluster."""

    def __init__(self, sentences: Iterable[Sentence], rules: RuleSet, parser: Parser) -> None:
        self._rules, self._parser = rules, parser
        self._documents: dict[int, list[Sentence]] = defaultdict(list)
        for sentence in sentences:
            self._documents[id(sentence.document)].append(sentence)
        self._readings: dict[Sentence, Reading] = {}

    def words(self, name: str) -> Collection[str]:
        """One of the word lists of the rules."""
        return self._rules.words[name]

    def around(self, sentence: Sentence) -> Sequence[Sentence]:
        """All the sentences of its document."""
        return self._documents[id(sentence.document)]

    def before(self, sentence: Sentence) -> Sequence[Sentence]:
        return self.around(sentence)[: sentence.position]

    def readings(self, sentences: Iterable[Sentence]) -> list[Reading]:
        """With their named entities. Sentences cost less when they are asked for together."""
        wanted = list(sentences)
        if new := [sentence for sentence in dict.fromkeys(wanted) if sentence not in self._readings]:
            trees = self._parser.parse([sentence.text for sentence in new], entities=True)
            self._readings.update(zip(new, read(self._rules, _NAMES, new, trees, self._parser), strict=True))
        return [self._readings[sentence] for sentence in wanted]


def people(reading: Reading) -> list[Person]:
    names: dict[int, int] = defaultdict(int)
    titles: dict[int, int] = defaultdict(int)
    descriptions: dict[int, int] = {}
    for _, match in reading.binding("person"):
        head = match["person"].head
        names[head] |= 1 << head | words_of(match, "forename")
        titles[head] |= words_of(match, "title")
        if "description" in match:
            descriptions.setdefault(head, match["description"].words)
    return [
        Person(
            head,
            reading.run(name),
            reading.run(name | titles[head] if _unbroken(reading, name | titles[head], head) else name),
            reading.run(descriptions[head]) if head in descriptions else None,
        )
        for head, name in names.items()
        if _unbroken(reading, name, head)
    ]


def _unbroken(reading: Reading, words: int, last: int) -> bool:
    """Whether the words run without a gap up to `last`, and no further."""
    return (words ^ between(first_of(words), last + 1)) & reading.outline.content == 0
