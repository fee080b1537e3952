"""Sentence planning: join sentences that share a subject, and add dates and news sources where they help."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.mending import Edit
from masc_dsl.editing.wording import Piece, Run
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.corpus.documents import Document
from masc_engine.corpus.sentences import dateline_of
from masc_engine.fusion.analysis import FusionSentence
from masc_engine.runtime.candidates import Candidate
from masc_engine.runtime.finishing import revise
from masc_engine.text.dates import spell_day

_LONGEST = 36  # words, of two sentences that are joined


class PrunedClause(NamedTuple):
    """A candidate, with the analysis of the sentence that it was cut from."""

    candidate: Candidate
    basis: FusionSentence

    @property
    def kept(self) -> WordSet:
        return self.candidate.kept & self.basis.outline.content

    @property
    def verb(self) -> int:
        return min(self.kept, key=self.basis.outline.depths.__getitem__)

    @property
    def subject(self) -> int | None:
        """The subject of the main verb, if it opens the sentence and picks out someone in particular."""
        basis, kept, verb = self.basis, self.kept, self.verb
        for child in basis.children[verb]:
            is_subject = child < verb and child in basis.classes.known_subject and child in kept
            if is_subject and kept.first in basis.outline.subtrees[child]:
                return child
        return None

    @property
    def is_simple(self) -> bool:
        """Whether words that follow it can only belong to its main verb."""
        classes = self.basis.classes
        has_one_verb = self.kept & classes.predicate == WordSet.of(self.verb)
        return has_one_verb and not self.kept.overlaps(classes.denied | classes.hedged)

    @property
    def is_cut_deeply(self) -> bool:
        """Whether it has lost more than a linking word or a weekday, which is safe under any parse."""
        return bool(self.basis.content - self.kept - self.basis.classes.time_word)

    def names(self, subject: int) -> set[str]:
        return {self.basis.keys[at] for at in self.basis.outline.subtrees[subject] & self.kept & self.basis.content}

    def followed(self, word: int, rule: str, *pieces: Piece) -> Candidate:
        own = self.candidate.replaced.get(word, (Run(self.basis.tree, word, word + 1),))
        own = tuple(piece for piece in own if piece != ".")  # mending puts the full stop back
        return revise(self.candidate, self.basis.mender, {word: (*own, *pieces)}, [Cut(rule, NO_WORDS)])


def combined(first: PrunedClause, second: PrunedClause) -> Candidate | None:
    """One sentence for two that share a subject: the second as a conjunct, or else as a relative clause."""
    subject, partner = first.subject, second.subject
    if subject is None or partner is None or first.candidate.length + second.candidate.length > _LONGEST:
        return None
    same = first.basis.words[subject].text.lower() == second.basis.words[partner].text.lower()
    quotes = any(mark in each.candidate.text for each in (first, second) for mark in ('"', "“", "``", "''", "("))
    if not same or quotes or not second.names(partner) <= first.names(subject):
        return None
    predicate = _predicate(second, partner)
    if first.is_simple:
        return first.followed(first.kept.last, "conjunct", "and", *predicate)
    classes, words = first.basis.classes, first.basis.outline.subtrees[subject] & first.kept
    pronoun = "who" if subject in classes.personal else "which" if subject in classes.impersonal else None
    if pronoun and words.last == subject and subject not in first.candidate.replaced and second.is_simple:
        return first.followed(subject, "relative-clause", ",", pronoun, *predicate, ",")
    return None


def _predicate(clause: PrunedClause, subject: int) -> Iterator[Piece]:
    outline, mender = clause.basis.outline, clause.basis.mender
    edit = mender.mend(clause.kept - outline.subtrees[subject], clause.candidate.replaced)
    inside = (edit.kept & outline.content).extent
    for piece in mender.write(Edit(edit.kept & inside, edit.replaced)).pieces:
        if isinstance(piece, Run):
            yield piece._replace(source=piece.source or clause.candidate.sentence)
        elif piece != ".":
            yield piece


def dated(clause: PrunedClause, latest: datetime.date | None) -> Candidate:
    """What was still to come when it was reported may be past by the latest report, so it gets its date."""
    document, ends_plainly = clause.candidate.sentence.document, clause.candidate.text.endswith(".")
    is_stale = document.date and latest and document.date < latest and clause.verb in clause.basis.classes.pending
    if not is_stale or not ends_plainly or "(" in clause.candidate.text:
        return clause.candidate
    agency = agency_of(document)
    note = f"as reported{f' by {agency}' if agency else ''} on {_day(document)}"
    return clause.followed(clause.kept.last, "report-date", "(", *note.split(), ")")


def provenance(rival: Document, own: Document) -> str:
    """What tells the reader which report has the other number."""
    if (agency := agency_of(rival)) and agency != agency_of(own):
        return f"according to {agency}"
    return f"in a report of {_day(rival)}" if rival.date and rival.date != own.date else "in another report"


def agency_of(document: Document) -> str | None:
    """The news source that a dateline names."""
    dateline = dateline_of(document)
    return dateline.agency if dateline and dateline.place else None


def _day(document: Document) -> str | None:
    return spell_day(document.date) if document.date else None
