"""What finding themes and fusing them give back."""

from dataclasses import dataclass
from typing import NamedTuple

from masc_dsl.trees.tree import Tree
from masc_engine.corpus.documents import Sentence
from masc_engine.display import Displayable
from masc_engine.runtime.candidates import Candidate, Span


class Link(NamedTuple):
    """A word of the basis, and the word of another sentence that it aligns with."""

    word: int  # of the basis
    source: int  # the number of the other sentence in the theme
    other: int  # of that sentence
    rules: tuple[str, ...]  # the paraphrases that it took; none for the same word in the same role


@dataclass(frozen=True, slots=True)
class Difference:
    """A point on which the sources disagree. Each side is the words in which one sentence puts it."""

    kind: str  # "number", "when", or "whether" something happened
    sides: tuple[Span, ...]

    def fields(self) -> dict[str, object]:
        sides = [
            {"document": sentence.document.id, "text": sentence.text[start:end], "span": sentence.locate(start, end)}
            for sentence, start, end in self.sides
        ]
        return {"kind": self.kind, "sides": sides}

    def __str__(self) -> str:
        sides = (f"“{sentence.text[start:end]}” ({sentence.document.id})" for sentence, start, end in self.sides)
        return f"{self.kind}: {' against '.join(sides)}"


@dataclass(frozen=True, slots=True)
class Fusion(Displayable):
    """One sentence for several, and how it came about."""

    sentences: tuple[Sentence, ...]
    trees: tuple[Tree, ...]
    candidate: Candidate | None = None  # None where they share nothing
    basis: int = 0  # the sentence that the candidate was cut from
    links: tuple[Link, ...] = ()
    confirming: tuple[int, ...] = ()  # the other sentences that share with it a verb and two constituents
    differences: tuple[Difference, ...] = ()
    why: str = ""  # what it rests on, or why there is nothing

    @property
    def text(self) -> str:
        return self.candidate.text if self.candidate else ""

    def fields(self) -> dict[str, object]:
        """As a row of JSON Lines."""
        sources = self.candidate.sources if self.candidate else {}
        return {
            "text": self.text,
            "rules": self.candidate.rules if self.candidate else [],
            "sources": [{"document": name, "spans": spans} for name, spans in sources.items()],
            "added": self.candidate.added if self.candidate else [],
            "support": list(self.candidate.support) if self.candidate else [],
            "differences": [each.fields() for each in self.differences],
        }

    def __str__(self) -> str:
        return self.text
