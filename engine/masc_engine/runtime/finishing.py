"""From drafts to candidates: mend, repair, let the guards judge, and write. Every compressor ends here."""

from collections.abc import Sequence
from dataclasses import replace

from masc_dsl.editing.cuts import Cut, Match, cuts, matches
from masc_dsl.editing.mending import Edit, Mender, Replacements
from masc_dsl.editing.outline import Outline
from masc_dsl.editing.wording import Piece
from masc_dsl.rules.model import Rule
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.corpus.documents import Sentence
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.candidates import Candidate, Span
from masc_engine.runtime.inflection import inflected


def finish(batch: Batch, drafts: Sequence[Draft]) -> list[Candidate | None]:
    """A candidate for each draft, or None where a guard forbids it or nothing is left."""
    edits = [batch.mender(draft.sentence).mend(draft.kept) for draft in drafts]
    made = [draft.cuts for draft in drafts]
    changed = [
        at for at, draft in enumerate(drafts) if edits[at].kept not in (NO_WORDS, batch.outlines[draft.sentence].whole)
    ]
    trimmed = [drafts[at]._replace(kept=edits[at].kept) for at in changed]
    repairs = batch.rules.of_kind("repair") if changed else ()
    views = {scheme: batch.trimmed(trimmed, scheme) for scheme in {repair.scheme for repair in repairs}}
    for repair in repairs:
        forest, outlines = views[repair.scheme]
        for number, match in matches(repair.query, forest, outlines):
            at = changed[number]
            edit = _repaired(batch.mender(drafts[at].sentence), edits[at], repair, match, outlines[number])
            if edit != edits[at]:
                made[at] += (Cut(repair.name, edits[at].kept - edit.kept),)
                edits[at] = edit
    return [
        write_candidate(batch.sentences[draft.sentence], batch.mender(draft.sentence), edit, cuts_made)
        if edit.kept and not batch.guards[draft.sentence].veto(edit.kept)
        else None
        for draft, edit, cuts_made in zip(drafts, edits, made, strict=True)
    ]


def revise(candidate: Candidate, mender: Mender, replaced: Replacements, more: Sequence[Cut] = ()) -> Candidate:
    """The candidate with further words replaced or cut. The caller answers for what that means: no guard is asked.

    A Run of another sentence names that Sentence as its `source`.
    """
    kept = candidate.kept - WordSet.union(cut.dropped for cut in more)
    edit = mender.mend(kept, {**candidate.replaced, **replaced})
    text, pieces = mender.write(edit)
    cited = tuple(_cited(piece, candidate.sentence) for piece in pieces)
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


def _repaired(mender: Mender, edit: Edit, repair: Rule, match: Match, outline: Outline) -> Edit:
    for cut in cuts(repair, match, outline, edit.kept):
        edit = mender.mend(edit.kept - cut.dropped, edit.replaced)
    for setting in repair.settings:
        if bound := match.get(setting.target.name):
            word = outline.tree.words[bound.head]
            if (form := inflected(word, setting.feature, setting.value)) != word.text:
                edit = Edit(edit.kept, {**edit.replaced, bound.head: (form,)})
    return edit
