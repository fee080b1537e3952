"""Sentence planning: join sentences that share a subject, and add dates and news sources where they help."""

import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.mending import Edit, Mender
from masc_dsl.editing.outline import between, each_of, first_of, last_of
from masc_dsl.editing.wording import Piece, Run
from masc_engine.anaphora.dates import UNITS
from masc_engine.compression.finishing import revise
from masc_engine.corpus.documents import Document
from masc_engine.fusion.analysis import Analysis
from masc_engine.runtime.candidates import Candidate

_LONGEST = 36  # words, of two sentences that are joined
_DATELINE = re.compile(r"\b[A-Z]{2,}[^()\n]{0,40}\(([A-Z][A-Za-z]+(?: [A-Z][a-z]+)?)\) *(?:--?|[_—–]) ")
_DATELINE_WITHIN = 400  # characters


class Clause(NamedTuple):
    """A candidate, with the analysis of the sentence that it was cut from."""

    candidate: Candidate
    basis: Analysis

    @property
    def kept(self) -> int:
        return self.candidate.kept & self.basis.outline.content

    @property
    def verb(self) -> int:
        return min(each_of(self.kept), key=self.basis.outline.depths.__getitem__)

    @property
    def subject(self) -> int | None:
        """The subject of the main verb, if it opens the sentence and picks out someone in particular."""
        basis = self.basis
        for child in basis.children[self.verb]:
            opens = basis.outline.subtrees[child] >> first_of(self.kept) & 1
            if opens and (basis.marks.known_subject & self.kept) >> child & 1 and child < self.verb:
                return child
        return None

    @property
    def is_simple(self) -> bool:
        """Whether words that follow it can only belong to its main verb."""
        marks = self.basis.marks
        return self.kept & marks.predicate == 1 << self.verb and not self.kept & (marks.denied | marks.hedged)

    @property
    def is_cut_deeply(self) -> bool:
        """Whether it has lost more than a linking word or a weekday, which is safe under any parse."""
        return bool(self.basis.content & ~self.kept & ~self.basis.marks.time_word)

    def names(self, subject: int) -> set[str]:
        return {
            self.basis.keys[at] for at in each_of(self.basis.outline.subtrees[subject] & self.kept & self.basis.content)
        }

    def followed(self, word: int, rule: str, *pieces: Piece) -> Candidate:
        own = self.candidate.replaced.get(word, (Run(self.basis.outline.tree, word, word + 1),))
        own = tuple(piece for piece in own if piece != ".")  # mending puts the full stop back
        return revise(self.candidate, {word: (*own, *pieces)}, [Cut(rule, 0)])


def combined(first: Clause, second: Clause) -> Candidate | None:
    """One sentence for two that share a subject: the second as a conjunct, or else as a relative clause."""
    subject, twin = first.subject, second.subject
    if subject is None or twin is None or first.candidate.length + second.candidate.length > _LONGEST:
        return None
    same = first.basis.words[subject].text.lower() == second.basis.words[twin].text.lower()
    quotes = any(mark in each.candidate.text for each in (first, second) for mark in ('"', "“", "``", "''", "("))
    if not same or quotes or not second.names(twin) <= first.names(subject):
        return None
    predicate = _predicate(second, twin)
    if first.is_simple:
        return first.followed(last_of(first.kept), "conjunct", "and", *predicate)
    marks, words = first.basis.marks, first.basis.outline.subtrees[subject] & first.kept
    pronoun = "who" if marks.personal >> subject & 1 else "which" if marks.impersonal >> subject & 1 else None
    if pronoun and last_of(words) == subject and subject not in first.candidate.replaced and second.is_simple:
        return first.followed(subject, "relative-clause", ",", pronoun, *predicate, ",")
    return None


def _predicate(clause: Clause, subject: int) -> Iterator[Piece]:
    outline = clause.basis.outline
    mender = Mender(outline)
    edit = mender.mend(clause.kept & ~outline.subtrees[subject], clause.candidate.replaced)
    inside = between(first_of(edit.kept & outline.content), last_of(edit.kept & outline.content) + 1)
    for piece in mender.write(Edit(edit.kept & inside, edit.replaced)).pieces:
        if isinstance(piece, Run):
            yield piece._replace(source=piece.source or clause.candidate.sentence)
        elif piece != ".":
            yield piece


def dated(clause: Clause, latest: datetime.date | None) -> Candidate:
    """What was still to come when it was reported may be past by the latest report, so it gets its date."""
    document, ends_plainly = clause.candidate.sentence.document, clause.candidate.text.endswith(".")
    is_stale = document.date and latest and document.date < latest and clause.basis.marks.pending >> clause.verb & 1
    if not is_stale or not ends_plainly or "(" in clause.candidate.text:
        return clause.candidate
    agency = agency_of(document)
    note = f"as reported{f' by {agency}' if agency else ''} on {_day(document)}"
    return clause.followed(last_of(clause.kept), "report-date", "(", *note.split(), ")")


def provenance(rival: Document, own: Document) -> str:
    """What tells the reader which report has the other number."""
    if (agency := agency_of(rival)) and agency != agency_of(own):
        return f"according to {agency}"
    return f"in a report of {_day(rival)}" if rival.date and rival.date != own.date else "in another report"


def agency_of(document: Document) -> str | None:
    """The news source that a dateline names."""
    found = _DATELINE.search(document.text, 0, _DATELINE_WITHIN)
    return found[1] if found else None


def _day(document: Document) -> str | None:
    return UNITS["day"].spell(document.date, 0) if document.date else None
