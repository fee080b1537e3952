"""Candidates as later reports leave them: the latest figure stands, and sources of one day are both given."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.wording import Run
from masc_engine.corpus.documents import Sentence
from masc_engine.runtime.batch import AnalysedSentence
from masc_engine.runtime.candidates import Candidate, Fault
from masc_engine.runtime.finishing import revise
from masc_engine.selection.story.dating import Dating
from masc_engine.selection.story.later_reports import Dispute, Verdicts

_SUPERSEDED = Fault("flaw", "superseded", "a later report gives another figure, or tells how it ended")
_DISPUTED = "disputed-figure"


def brought_up_to_date(
    sources: Sequence[AnalysedSentence],
    families: Sequence[Sequence[Candidate]],
    verdicts: Verdicts,
    dating: Dating,
    wordings: Mapping[str, str],
) -> list[list[Candidate]]:
    """A superseded candidate gets its date, or goes. Even so it is a flaw, where the later sentence can stand."""
    sound = {_place(each.sentence) for family in families for each in family if not each.faults_of("flaw")}

    def updated(source: AnalysedSentence, candidate: Candidate) -> Candidate | None:
        dispute, found = verdicts.disputed.get(source.sentence), verdicts.superseded.get(source.sentence)
        if dispute and dispute.words.last in candidate.kept:
            candidate = _with_rival(candidate, source, dispute, wordings[_DISPUTED])
        if not found or found.word not in candidate.kept:
            return candidate
        dated = dating.as_reported(candidate)
        return replace(dated, faults=(*dated.faults, _SUPERSEDED)) if dated and _place(found.later) in sound else dated

    return [
        [kept for each in family if (kept := updated(source, each))]
        for source, family in zip(sources, families, strict=True)
    ]


def _place(sentence: Sentence) -> tuple[int, int]:
    """The same with and without its opening label."""
    return id(sentence.document), sentence.position


def _with_rival(candidate: Candidate, source: AnalysedSentence, dispute: Dispute, wording: str) -> Candidate:
    last = dispute.words.last
    own = candidate.replaced.get(last, (Run(source.tree, last, last + 1),))
    return revise(candidate, source.mender, {last: (*own, "(", dispute.rival, wording, ")")}, [Cut(_DISPUTED)])
