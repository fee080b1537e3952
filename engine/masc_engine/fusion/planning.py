"""Sentence planning: complete a pruned basis from the rest of its theme, join two sentences, and date a forecast.

What is written is up to the `graft` rules. This module decides which words they may take.
"""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.corpus.documents import Document
from masc_engine.corpus.sentences import dateline_of
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.citing import in_order, support_of
from masc_engine.fusion.comparison import SentenceComparison, compare
from masc_engine.fusion.grafting import CitedReport, Donor, Grafter, main_word
from masc_engine.fusion.intersection import Intersection
from masc_engine.fusion.pruning import Pruned
from masc_engine.runtime.candidates import Candidate

_FURTHER_CLAUSE = 10.0  # what a second confirmed clause adds to the merit of a fusion


class PrunedClause(NamedTuple):
    """A candidate, with the analysis of the sentence that it was cut from."""

    candidate: Candidate
    basis: FusionSentence


def intersected(pruned: Pruned, others: Sequence[Pruned], rules: FusionRules, given: bool) -> Candidate | None:
    """With the shared phrases that it lacks, and one further clause that the theme confirms.

    A donor gives only what its own guards let it keep beside the same word, so a graft claims nothing new.
    """
    found = pruned.intersection
    donors = [
        (each.intersection, Donor(comparison, each.candidate, _agreed(each.intersection)))
        for each in others
        if (comparison := found.comparison_with(each.intersection.basis))
    ]
    grafter = Grafter(found.basis, pruned.candidate, rules, given)
    if not _add_rivals(grafter, pruned):
        return None
    grafter.add_phrases([donor for _, donor in donors])
    is_joined = any(grafter.add_clause(donor) for own, donor in donors if _is_further_clause(found, own, donor))
    return replace(_supported(grafter.candidate(), found), score=pruned.candidate.score + is_joined * _FURTHER_CLAUSE)


def united(
    pruned: Pruned, others: Sequence[Intersection], rules: FusionRules, given: bool, room: int, brief: bool = False
) -> Candidate | None:
    """With all that the others say of the same event, and that none disputes. A `brief` one takes no spare word."""
    found, donors = pruned.intersection, []
    for each in others:
        if comparison := found.comparison_with(each.basis):
            unwanted = each.barred | WordSet.of(*each.rival_numbers) | (each.basis.classes.spare if brief else NO_WORDS)
            donors.append(_whole(comparison, each.basis.content - unwanted))
    grafter = Grafter(found.basis, pruned.candidate, rules, given, room)
    if not _add_rivals(grafter, pruned):
        return None
    grafter.add_phrases(donors)
    return _supported(grafter.candidate(), found)


def joined(first: PrunedClause, second: PrunedClause, rules: FusionRules) -> Candidate | None:
    """One sentence for two that share a subject."""
    grafter = Grafter(first.basis, first.candidate, rules)
    if not grafter.add_clause(Donor(compare(first.basis, second.basis, rules), second.candidate, NO_WORDS)):
        return None
    both = {*first.candidate.support} & {*second.candidate.support, second.candidate.sentence.document.id}
    return replace(grafter.candidate(), support=tuple(in_order(both)))


def dated(clause: PrunedClause, latest: datetime.date | None, rules: FusionRules) -> Candidate:
    """What a report left to the future may be past by the latest report, so it gets its date."""
    candidate, document = clause.candidate, clause.candidate.sentence.document
    if not (document.date and latest and document.date < latest) or "(" in candidate.text or candidate.text[-1] != ".":
        return candidate
    grafter = Grafter(clause.basis, candidate, rules)
    grafter.add_note(CitedReport(_agency_of(document), document.date))
    return grafter.candidate()


def _agreed(found: Intersection) -> WordSet:
    return (found.aligned & found.shared) | found.basis.classes.description


def _whole(comparison: SentenceComparison, wanted: WordSet) -> Donor:
    return Donor(comparison, Candidate.untouched(comparison.right.sentence, comparison.right.tree), wanted)


def _supported(candidate: Candidate, found: Intersection) -> Candidate:
    return replace(candidate, support=tuple(support_of(found, candidate.kept)))


def _add_rivals(grafter: Grafter, pruned: Pruned) -> bool:
    """False if a disputed number cannot be given both ways, since one side alone would be passed off as agreed."""
    own = pruned.candidate.sentence.document
    return all(
        grafter.add_rival(_whole(comparison, NO_WORDS), dispute, _report(comparison.right.sentence.document, own))
        for word, rivals in pruned.intersection.rival_numbers.items()
        if word in pruned.candidate.kept
        for comparison, dispute in rivals
    )


def _is_further_clause(found: Intersection, own: Intersection, donor: Donor) -> bool:
    """Whether the theme confirms the donor's main clause, of which the basis has nothing but the subject."""
    source, kept = own.basis, donor.candidate.kept & own.basis.outline.content
    verb = main_word(source, kept)
    predicate = kept.after(verb - 1) & source.salient
    is_new = not predicate & donor.comparison.shared.right and {*found.basis.keys}.isdisjoint(
        source.keys[at] for at in predicate
    )
    return verb in own.confirmed and not own.rival_numbers and is_new


def _report(rival: Document, own: Document) -> CitedReport:
    """Only what tells the one report from the other."""
    agency = _agency_of(rival)
    return CitedReport(agency if agency != _agency_of(own) else None, rival.date if rival.date != own.date else None)


def _agency_of(document: Document) -> str | None:
    dateline = dateline_of(document)
    return dateline.agency if dateline and dateline.place else None
