"""A sentence, divided by what became of its words. Traces, listings and reports all draw from this.

It is read off the pieces of the output, so that it cannot disagree with the output. Where

    The mill, which opened in 1850, shut on Monday.

has become "The mill shut on May 6. The mill opened in 1850.", a trace gives the stretches as

    The mill[-, which-] [~opened in 1850~][-,-] shut on [-Monday-]{+May 6+}. {~The mill opened in 1850~}{+.+}

"Opened in 1850" has moved, and is neither cut nor added. "On" stays, although a rule wrote it anew with the date.
"""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from masc_dsl.trees.word_sets import WordSet
from masc_engine.corpus.documents import Sentence
from masc_engine.reports.attribution import EditingRules
from masc_engine.reports.documents import as_written
from masc_engine.runtime.candidates import Candidate, Span

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*\b|\w+|\S")


class SourceStretch(NamedTuple):
    """Words of the source, or else words that are put in at this place."""

    text: str
    stays: bool = True
    rule: str = ""  # named once, with the last stretch of its edit
    inserted: tuple[str, ...] = ()
    moved: bool = False  # the source's own words, at the place that they left or at the one that they came to


class Origin(NamedTuple):
    """A part of the output, and the sentence that it is taken from. None for words that a rule wrote."""

    space: str  # before it
    text: str
    sentence: Sentence | None


class _SourceToken(NamedTuple):
    start: int
    end: int
    word: int  # of the tree


class _OutputToken(NamedTuple):
    start: int
    end: int
    piece: int
    source: int | None  # the token of the source that it copies


def _placed_pieces(candidate: Candidate) -> Iterator[tuple[int, int, Span | str]]:
    """Each piece with its range in the candidate's text, where it may have gained or lost a capital."""
    text, end = candidate.text, 0
    for piece in candidate.pieces:
        start = len(text) - len(text[end:].lstrip())
        end = start + (piece.end - piece.start if isinstance(piece, Span) else len(piece.strip()))
        yield start, end, piece


def stretches(candidate: Candidate) -> list[SourceStretch]:
    """Their texts spell the source. What stays and what is inserted spells the output, but for spaces and capitals."""
    return _Comparison(candidate).stretches() if candidate.tree else [SourceStretch(candidate.sentence.text)]


def marked(stretch: SourceStretch) -> tuple[str, str]:
    """For a terminal: the text between marks, so that it says as much without colour, and its colour."""
    if inserted := "".join(stretch.inserted):
        return (f"{{~{inserted}~}}", "blue") if stretch.moved else (f"{{+{inserted}+}}", "green")
    if stretch.stays:
        return stretch.text, ""
    return (f"[~{stretch.text}~]", "blue") if stretch.moved else (f"[-{stretch.text}-]", "red")


def origins(candidate: Candidate) -> list[Origin]:
    """They spell the output. A mark by itself goes with the words before it."""
    found: list[Origin] = []
    done = 0
    for start, end, piece in _placed_pieces(candidate):
        space, text = candidate.text[done:start], candidate.text[start:end]
        sentence = piece.sentence if isinstance(piece, Span) else None
        if found and (sentence == found[-1].sentence or not any(map(str.isalnum, text))):
            found[-1] = found[-1]._replace(text=found[-1].text + space + text)
        else:
            found.append(Origin(space, text, sentence))
        done = end
    return found


def words_given(candidate: Candidate) -> WordSet:
    """The words of its tree that the output has, in their place or elsewhere."""
    if not candidate.tree:
        return candidate.kept
    comparison = _Comparison(candidate)
    return WordSet.of(*(comparison.source[at].word for at in comparison.given))


class _Comparison:
    """Pairs the tokens of the source with those of the output that stand in their place."""

    def __init__(self, candidate: Candidate) -> None:
        assert candidate.tree
        self.candidate, self.tree, self.rules = candidate, candidate.tree, EditingRules(candidate)
        self.source = [
            _SourceToken(*found.span(), at)
            for at, word in enumerate(self.tree.words)
            for found in _TOKEN.finditer(self.tree.text, word.start, word.end)
        ]
        self.output = list(self._output_tokens())
        kept = [at if token.word in candidate.kept else -1 for at, token in enumerate(self.source)]
        self.pairs = [pair for block in _blocks(kept, [token.source for token in self.output]) for pair in block]
        self.pairs = sorted([*self.pairs, *self._written_again()])
        self._follow_conjunctions()
        self.given = {at for at, _ in self.pairs} | {each.source for each in self.output if each.source is not None}

    def _output_tokens(self) -> Iterator[_OutputToken]:
        for number, (start, end, piece) in enumerate(_placed_pieces(self.candidate)):
            if isinstance(piece, Span) and piece.sentence == self.candidate.sentence:
                shift = start - piece.start
                for at, token in enumerate(self.source):
                    if piece.start <= token.start < piece.end:
                        yield _OutputToken(token.start + shift, token.end + shift, number, at)
            else:
                for found in _TOKEN.finditer(self.candidate.text, start, end):
                    yield _OutputToken(*found.span(), number, None)

    def _gaps(self) -> Iterator[tuple[range, range]]:
        """The unpaired tokens of the source and of the output, before each pair and after the last."""
        source, output = 0, 0
        for next_source, next_output in (*self.pairs, (len(self.source), len(self.output))):
            yield range(source, next_source), range(output, next_output)
            source, output = next_source + 1, next_output + 1

    def _written_again(self) -> Iterator[tuple[int, int]]:
        """A word that is replaced by a phrase that has it, as a surname is by the full name, has not been cut."""
        for gone, new in self._gaps():
            copied = [self.output[at].source for at in new]  # these pair only with the very token that they copy
            before = [at if at in copied else self._source_text(at, at).lower() for at in gone if new]
            after = [
                self._output_text(at, at).lower() if own is None else own for at, own in zip(new, copied, strict=True)
            ]
            for block in _blocks(before, after):
                if any(self.source[gone[at]].word in self.rules.rewritten for at, _ in block):
                    yield from ((gone[one], new[other]) for one, other in block)

    def _follow_conjunctions(self) -> None:
        """Mending moves the "and" of a list that has lost its last member, and spells it as a string."""
        lost = {
            self._source_text(at, at): at
            for at, token in enumerate(self.source)
            if self.tree.words[token.word].tag == "CC" and token.word not in self.candidate.kept
        }
        for at, token in enumerate(self.output):
            if isinstance(piece := self.candidate.pieces[token.piece], str) and piece in lost:
                self.output[at] = token._replace(source=lost[piece])

    def stretches(self) -> list[SourceStretch]:
        found: list[SourceStretch] = []
        text, done = self.tree.text, 0
        for gone, new in self._gaps():
            if gone or new:
                start = self.source[gone.start].start if gone else self.source[gone.start - 1].end if gone.start else 0
                end = self.source[gone[-1]].end if gone else start
                found.append(SourceStretch(text[done:start]))
                found += self._edited(gone, new, follows_space=text[:start].endswith(" "))
                if (
                    new
                    and self.candidate.text[self.output[new[-1]].end :].startswith(" ")
                    and text[end : end + 1] != " "
                ):
                    found.append(SourceStretch(" "))
                done = end
        return _named_once([each for each in (*found, SourceStretch(text[done:])) if each.text or each.inserted])

    def _edited(self, gone: range, new: range, follows_space: bool) -> list[SourceStretch]:
        """What is put in stands after the words that the same rule took out."""
        removed, inserted = list(self._removals(gone)), list(self._insertions(gone, new))
        if follows_space and inserted and inserted[0].text == " ":
            del inserted[0]
        if removed and new and self.output[new[0]].piece < len(self.candidate.frame.before):
            framing = [at for at in new if self.output[at].piece < len(self.candidate.frame.before)]
            rest = self._edited(gone, new[len(framing) :], follows_space=True)
            return [*self._insertions(gone, new[: len(framing)]), SourceStretch(" "), *rest]
        rules = {each.rule for each in inserted} - {""}
        at = max((at + 1 for at, each in enumerate(removed) if each.rule in rules), default=len(removed))
        return [*removed[:at], *inserted, *removed[at:]]

    def _removals(self, gone: range) -> Iterator[SourceStretch]:
        for (rule, moved), group in groupby(
            gone, lambda at: (self.rules.of_word(self.source[at].word), at in self.given)
        ):
            first, *others = group
            if first > gone.start:
                yield SourceStretch(self.tree.text[self.source[first - 1].end : self.source[first].start])
            yield SourceStretch(self._source_text(first, max(others, default=first)), False, rule, moved=moved)

    def _insertions(self, gone: range, new: range) -> Iterator[SourceStretch]:
        around = [token.word for token in self.source[max(gone.start - 1, 0) : gone.stop + 1]]

        def kind(at: int) -> tuple[str, bool] | None:
            token = self.output[at]
            piece = self.candidate.pieces[token.piece]
            if token.source is None and isinstance(piece, Span) and piece.sentence == as_written(self.candidate):
                return None  # the speaker's name, which stands there in the document
            return self.rules.of_insertion(token.piece, around, gone.stop == len(self.source)), token.source is not None

        for edit, group in groupby(new, kind):
            first, *others = group
            if self.candidate.text[: self.output[first].start].endswith(" "):
                yield SourceStretch(" ")
            text = self._output_text(first, max(others, default=first))
            yield SourceStretch("", True, edit[0], (text,), edit[1]) if edit else SourceStretch(text)

    def _source_text(self, first: int, last: int) -> str:
        return self.tree.text[self.source[first].start : self.source[last].end]

    def _output_text(self, first: int, last: int) -> str:
        return self.candidate.text[self.output[first].start : self.output[last].end]


def _blocks(one: Sequence[Hashable], other: Sequence[Hashable]) -> Iterator[list[tuple[int, int]]]:
    """The runs that both have, in order, as pairs of positions."""
    if one and other:
        for here, there, size in SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks():
            yield [(here + step, there + step) for step in range(size)]


def _named_once(found: list[SourceStretch]) -> list[SourceStretch]:
    following = ""
    for at, stretch in reversed(list(enumerate(found))):
        if stretch.inserted or not stretch.text.isspace():
            found[at] = stretch._replace(rule="") if stretch.rule == following else stretch
            following = stretch.rule
    return found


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
