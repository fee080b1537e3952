"""From drafts to candidates: mend, repair, let the guards judge, and write. Every compressor ends here."""

from collections.abc import Sequence
from dataclasses import replace

from masc_dsl.editing.cuts import Cut, cuts
from masc_dsl.editing.matches import matches
from masc_dsl.editing.mending import Edit, Mender, Replacements
from masc_dsl.editing.wording import Piece
from masc_dsl.trees.word_sets import WordSet
from masc_engine.corpus.documents import Sentence
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.candidates import Candidate, Span


def finish(batch: Batch, drafts: Sequence[Draft], *, repair_all: bool = False) -> list[Candidate | None]:
    """A candidate for each draft, or None where a guard forbids it or nothing is left.

    Repairs pass over a sentence that nothing has edited, unless `repair_all`: a headline needs them for its tense.
    """
    edits = [batch.mender(draft.sentence).apply(draft.kept, draft.cuts) for draft in drafts]
    mended = [draft._replace(kept=edit.kept) for draft, edit in zip(drafts, edits, strict=True)]
    changed = [at for at, draft in enumerate(mended) if draft.kept and (repair_all or _is_changed(batch, draft))]
    repairs = batch.rules.of_kind("repair") if changed else ()
    trimmed = [mended[at] for at in changed]
    views = {scheme: batch.trimmed(trimmed, scheme) for scheme in {repair.scheme for repair in repairs}}
    for repair in repairs:
        forest, outlines = views[repair.scheme]
        for number, match in matches(repair.query, forest, outlines):
            at = changed[number]
            for cut in cuts(repair, match, outlines[number], batch.rules.pairs, mended[at].kept):
                if _may_repair(batch, drafts[at], mended[at], cut):
                    edits[at], mended[at] = _repaired(batch.mender(drafts[at].sentence), edits[at], mended[at], cut)
    return [
        write_candidate(batch.sentences[draft.sentence], batch.mender(draft.sentence), edit, draft.cuts)
        if edit.kept and not batch.guards[draft.sentence].veto(edit.kept, draft.cuts)
        else None
        for draft, edit in zip(mended, edits, strict=True)
    ]


def revise(candidate: Candidate, mender: Mender, replaced: Replacements, more: Sequence[Cut] = ()) -> Candidate:
    """The candidate with further words replaced or cut. The caller answers for what that means: no guard is asked.

    A Run of another sentence names that Sentence as its `source`.
    """
    kept = candidate.kept - WordSet.union(cut.dropped for cut in more)
    edit = mender.apply(kept, (*candidate.cuts, *more), {**candidate.replaced, **replaced})
    text, pieces = mender.write(edit)
    text, cited = candidate.frame.around(text, tuple(_cited(piece, candidate.sentence) for piece in pieces))
    cuts_made = (*candidate.cuts, *more)
    return replace(candidate, text=text, pieces=cited, kept=edit.kept, cuts=cuts_made, replaced=edit.replaced)


def write_candidate(sentence: Sentence, mender: Mender, edit: Edit, made: tuple[Cut, ...] = ()) -> Candidate:
    text, pieces = mender.write(edit)
    cited = tuple(_cited(piece, sentence) for piece in pieces)
    return Candidate(text, cited, sentence, mender.outline.tree, edit.kept, made, edit.replaced)


def _cited(piece: Piece, basis: Sentence) -> Span | str:
    if isinstance(piece, str):
        return piece
    return Span(piece.source if isinstance(piece.source, Sentence) else basis, piece.start, piece.end)


def _is_changed(batch: Batch, draft: Draft) -> bool:
    return draft.kept != batch.outlines[draft.sentence].whole or any(cut.writing for cut in draft.cuts)


def _may_repair(batch: Batch, trimmed: Draft, repaired: Draft, cut: Cut) -> bool:
    """A repair leaves alone what a template wrote, which it cannot see, and rewords nothing that must stay verbatim."""
    if any(earlier.writing and earlier.touched.overlaps(cut.touched) for earlier in trimmed.cuts):
        return False
    return not cut.writing or not batch.guards[repaired.sentence].veto(repaired.kept, (*repaired.cuts, cut))


def _repaired(mender: Mender, edit: Edit, draft: Draft, cut: Cut) -> tuple[Edit, Draft]:
    printed = dict(cut.writing.printed) if cut.writing else {}
    after = mender.apply(edit.kept - cut.dropped, (*draft.cuts, cut), {**edit.replaced, **printed})
    if after == edit:
        return edit, draft
    return after, draft.after(cut._replace(dropped=edit.kept - after.kept, depth=0))._replace(kept=after.kept)
