"""Put a clause or a label together with topics within a limit, as Topiary does (Zajic, Dorr and Schwartz 2004)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from masc_dsl.editing.wording import capitalised
from masc_engine.headlines.parts import Part
from masc_engine.runtime.candidates import Candidate, Span

# Worth is counted in words that a person's headline is expected to share. Prose reads better than a list, so each
# topic must earn its place.
_AFTER_HEAD = (2, 0.25)  # the most topics, and what each must be worth
_ALONE = (5, 0.05)
_SEPARATOR = 2  # bytes
_SLOT = 10  # bytes that a topic is charged for being one of few, so that a whole name beats a part of it


class Composition(NamedTuple):
    head: Part | None  # a clause or a label
    topics: tuple[Part, ...]
    worth: float

    def candidate(self) -> Candidate:
        """Its tree and cuts are those of its first part."""
        first, *others = (part.candidate for part in (self.head, *self.topics) if part)
        text, pieces = first.text if self.head else capitalised(first.text), list[Span | str](first.pieces)
        for number, other in enumerate(others):
            mark = ";" if self.head and not number else ","
            text += f"{mark} {other.text}"
            pieces += (mark, *other.pieces)
        return replace(first, text=text, pieces=tuple(pieces), score=self.worth)


def compose(head: Part | None, topics: Sequence[Part], limit: int) -> Composition:
    """Fill the room that the head leaves with the topics that add the most for their size, and repeat no word."""
    said = dict(head.chances) if head else {}
    room, worth = limit - (head.size if head else -_SEPARATOR), sum(said.values())
    most, cost = _AFTER_HEAD if head else _ALONE
    gains = [(topic.worth - cost, topic) for topic in topics if topic.size + _SEPARATOR <= room]
    chosen: list[Part] = []
    for gain, topic in sorted(gains, key=lambda pair: -pair[0] / (pair[1].size + _SLOT)):
        if len(chosen) == most or (gain <= 0 and (head or chosen)):
            break
        if topic.size + _SEPARATOR <= room and said.keys().isdisjoint(topic.chances):
            chosen.append(topic)
            said |= topic.chances
            room, worth = room - topic.size - _SEPARATOR, worth + gain
    chosen.sort(key=lambda topic: (topic.candidate.sentence.position, topic.candidate.kept.last))
    return Composition(head, tuple(chosen), worth)
