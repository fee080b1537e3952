"""A sentence, divided by what became of its words. Traces, listings and reports all draw from this."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from masc_dsl.editing.wording import write
from masc_engine.runtime.candidates import Candidate


class SourceStretch(NamedTuple):
    text: str
    stays: bool = True
    rule: str = ""  # that cut it
    inserted: tuple[str, ...] = ()  # in its place


def stretches(candidate: Candidate) -> Iterator[SourceStretch]:
    """Their texts, joined, are the source sentence."""
    if not candidate.tree:
        yield SourceStretch(candidate.sentence.text)
        return
    source, words, done = candidate.tree.text, candidate.tree.words, 0
    for (rule, stays), group in groupby(range(len(words)), _word_outcomes(candidate).__getitem__):
        members = list(group)
        start, end = words[members[0]].start, words[members[-1]].end
        if done < start:
            yield SourceStretch(source[done:start])
        rewritten = (at for at in members if candidate.replaced.get(at) and at in candidate.kept)
        inserted = tuple(write(candidate.replaced[at], capital=False).text for at in rewritten)
        if start < end:  # a trace has no width
            yield SourceStretch(source[start:end], stays, rule, inserted)
        done = end
    for cut in candidate.cuts:
        for sentence in cut.writing.appended if cut.writing else ():
            yield SourceStretch("", False, cut.rule, (write(sentence).text,))


def _word_outcomes(candidate: Candidate) -> list[tuple[str, bool]]:
    """For each word, the rule that changed it and whether it stays as it was. Marks go with the cut beside them."""
    assert candidate.tree
    size = len(candidate.tree.words)
    stays = [at in candidate.kept and at not in candidate.replaced for at in range(size)]
    rules = [""] * size
    for cut in candidate.cuts:
        for at in (*cut.dropped, *(dict(cut.writing.printed) if cut.writing else ())):
            rules[at] = rules[at] or cut.rule
    # What the engine writes itself, such as a date, comes with an empty cut; those stand in the order of their words.
    unexplained = (at for at in candidate.replaced if not rules[at])
    for cut, at in zip((cut for cut in candidate.cuts if not cut.touched), unexplained, strict=False):
        rules[at] = cut.rule
    for neighbour, order in ((-1, range(1, size)), (1, range(size - 2, -1, -1))):
        for at in order:
            if not stays[at + neighbour]:
                rules[at] = rules[at] or rules[at + neighbour]
    return [("" if kept else rule, kept) for rule, kept in zip(rules, stays, strict=True)]


def divided(text: str, spans: Iterable[tuple[int, int]]) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it lies in one of the spans."""
    done = 0
    for start, end in sorted(spans):
        if done < start:
            yield text[done:start], False
        if done < end:
            yield text[max(start, done) : end], True
        done = max(done, start, end)
    if done < len(text):
        yield text[done:], False
