"""Find the best way to cut each sentence to a number of bytes.

    The Federal Aviation Administration said on Thursday that it would inspect the wiring of old jets.

1. Plain cuts are combined: "Federal Aviation Administration said it would inspect wiring of old jets", and others.
2. The drafts are ranked by the salience of their words, less the risk of their cuts.
3. One that is too long takes templates until it fits: "FAA said it would inspect wiring of old jets".
4. Repairs give it the style of a headline: "FAA to inspect wiring of old jets".

A draft's size is known only after step 4, which is slow. So the best drafts are finished a few at a time, and each
that proves too long shows how much the repairs save in that sentence.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.matches import Match, matches
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.compression.combining import combine, effective
from masc_engine.headlines.scoring import HeadlineScorer
from masc_engine.hooks.headlines import HeadlinePattern, HeadlineRole
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.candidates import Candidate, Span
from masc_engine.runtime.finishing import finish

_WIDTH = 48  # combinations that the search holds
_MOST_SAVED = 18  # bytes, by the repairs of one sentence
_ROUNDS = (1, 2, 2, 4, 8)  # drafts of each sentence that are finished together
_TYPED_QUOTE = re.compile("``|''")
_LAST_STOP = re.compile(r"(?<=[a-z]{2})[.,](?=['\"”’]$)")


@dataclass
class CutSearch:
    """The cuts that the rules offer in one sentence, and what each is charged."""

    batch: Batch
    at: int
    scorer: HeadlineScorer
    offered: Sequence[Cut]
    required: frozenset[str]
    charge: Callable[[Cut], float]

    def drafts(self, words: WordSet, needed: WordSet = NO_WORDS) -> list[Draft]:
        """Ways to cut these words of the sentence, of every length."""
        inner = [cut for cut in self.offered if cut.dropped.issubset(words - needed)]
        guards, worth = self.batch.guards[self.at], self.scorer.scores.worth
        inner.sort(key=lambda cut: len(guards.must_go_with(cut)))  # of two alike, the one that more guards excuse
        ways = combine(words, inner, self.required, guards, worth, _WIDTH, self._charge)
        return [Draft(self.at, kept, made) for kept, made in ways.items()]

    def score(self, draft: Draft) -> float:
        return self.scorer.worth(draft.kept) - sum(map(self._charge, draft.cuts))

    def ranked(self, drafts: Sequence[Draft], room: float) -> list[Draft]:
        """Those that templates may bring within the room, best first."""
        near = [draft for draft in drafts if self.least_size(draft) <= room]
        return sorted(near, key=lambda draft: -self.score(draft))

    def least_size(self, draft: Draft) -> float:
        return self.scorer.size(draft.kept) - sum(saving for _, saving in self._templates(draft))

    def written(self, draft: Draft, room: float) -> tuple[Draft, float]:
        """The draft with the required templates, and as many others as it needs to fit; and its size."""
        size = self.scorer.size(draft.kept)
        for cut, saving in list(self._templates(draft)):
            # What it replaces may have been trimmed already, and those cuts are then idle.
            outer = draft._replace(cuts=tuple(made for made in draft.cuts if not _lies_within(made, cut)))
            if (cut.rule in self.required or size > room) and self.batch.allows(outer, cut):
                draft, size = outer.after(cut), size - saving
        return draft._replace(cuts=effective(draft.cuts)), size

    def _templates(self, draft: Draft) -> Iterator[tuple[Cut, float]]:
        for cut, saving in self._savings:
            if (cut.touched - cut.dropped).issubset(draft.kept) and cut.touched.overlaps(draft.kept):
                yield cut, saving - self.scorer.size(cut.dropped - draft.kept) - 1

    def _charge(self, cut: Cut) -> float:
        key = (cut.rule, cut.dropped)
        if key not in self._charges:
            self._charges[key] = self.charge(cut) if cut.rule in self._rules else 0.0
        return self._charges[key]

    def __post_init__(self) -> None:
        self._rules = {cut.rule for cut in self.offered}  # other cuts are a compressor's own, or make a label
        self._charges: dict[tuple[str, WordSet], float] = {}
        savings = [(cut, self.scorer.saving(cut)) for cut in self.offered if cut.writing]
        self._savings = sorted(savings, key=lambda each: (each[0].rule not in self.required, -each[1]))


@dataclass
class _Attempt:
    search: CutSearch
    untried: list[Draft]
    saved: float = _MOST_SAVED  # what the repairs are expected to save
    fitting: list[Candidate] = field(default_factory=list)

    def next_drafts(self, count: int, limit: int) -> list[Draft]:
        self.untried = [draft for draft in self.untried if self.search.least_size(draft) <= limit + self.saved]
        if count == _ROUNDS[-1]:  # the last chance, which goes to those that are surest to fit
            self.untried.sort(key=lambda draft: self.search.least_size(draft) > limit)
        chosen, self.untried = self.untried[:count], self.untried[count:]
        return chosen


def best_fitting(
    batch: Batch, drafted: Sequence[tuple[CutSearch, Sequence[Draft]]], limit: int, are_clauses: bool = True
) -> list[Candidate | None]:
    """For each list of drafts, the best that takes no more than the limit once it is finished."""
    ranked = [search.ranked(drafts, limit + _MOST_SAVED) for search, drafts in drafted]
    if are_clauses:
        ranked = _printable(batch, ranked)
    attempts = [_Attempt(search, own) for (search, _), own in zip(drafted, ranked, strict=True)]
    for count in _ROUNDS:
        tried = [
            (attempt, draft, *attempt.search.written(draft, limit + attempt.saved))
            for attempt in attempts
            if not attempt.fitting
            for draft in attempt.next_drafts(count, limit)
        ]
        finished = _well_punctuated(batch, [written for _, _, written, _ in tried])
        for (attempt, draft, _, size), candidate in zip(tried, finished, strict=True):
            if not candidate:
                continue
            candidate = _typeset(_without_full_stop(candidate))
            if (true_size := len(candidate.text.encode())) <= limit:
                attempt.fitting.append(replace(candidate, score=attempt.search.score(draft)))
            elif size - true_size < attempt.saved:
                attempt.saved = size - true_size
                attempt.untried.insert(0, draft)  # it may yet fit, with more templates
    return [attempt.fitting[0] if attempt.fitting else None for attempt in attempts]


def _lies_within(made: Cut, template: Cut) -> bool:
    return not made.writing and made.dropped.issubset(template.dropped)


def _printable(batch: Batch, ranked: Sequence[Sequence[Draft]]) -> list[list[Draft]]:
    drafts = [(number, draft) for number, own in enumerate(ranked) for draft in own]
    printable: list[list[Draft]] = [[] for _ in ranked]
    if drafts:
        view = batch.trimmed([draft for _, draft in drafts], "spacy")
        found = matches(batch.rules.patterns[HeadlinePattern.UNPRINTABLE], *view)
        faulty = {at for at, match in found if not _is_rewritten(match, drafts[at][1])}
        for at, (number, draft) in enumerate(drafts):
            if at not in faulty:
                printable[number].append(draft)
    return printable


def _well_punctuated(batch: Batch, drafts: Sequence[Draft]) -> list[Candidate | None]:
    """The drafts finished. Only then are their marks settled, which the pattern `mispunctuated` reads."""
    finished = finish(batch, drafts, repair_all=True)
    if made := [(at, Draft(drafts[at].sentence, _shown(each))) for at, each in enumerate(finished) if each]:
        view = batch.trimmed([draft for _, draft in made], "spacy")
        for number, _ in matches(batch.rules.patterns[HeadlinePattern.MISPUNCTUATED], *view):
            finished[made[number][0]] = None
    return finished


def _shown(candidate: Candidate) -> WordSet:
    """A mark among the words that a template replaces is kept, and printed as nothing."""
    return candidate.kept - WordSet.of(*(at for at, pieces in candidate.replaced.items() if not pieces))


def _is_rewritten(match: Match, draft: Draft) -> bool:
    """A pronoun is no fault where a name is printed for it."""
    pronoun = match.get(HeadlineRole.PRONOUN)
    return bool(pronoun and any(cut.writing and pronoun.head in cut.writing.changed for cut in draft.cuts))


def _typeset(candidate: Candidate) -> Candidate:
    """Newswire types a quotation mark as two others, and puts the full stop inside it."""
    return replace(candidate, text=_LAST_STOP.sub("", _TYPED_QUOTE.sub("'", candidate.text)))


def _without_full_stop(candidate: Candidate) -> Candidate:
    *pieces, last = candidate.pieces
    if isinstance(last, Span) and candidate.tree:
        stop = next(word for word in candidate.tree.words if word.end >= last.end)
        if stop.text != ".":
            return candidate
        if rest := last.sentence.text[last.start : stop.start].rstrip():
            pieces.append(last._replace(end=last.start + len(rest)))
    elif last != ".":
        return candidate
    return replace(candidate, text=candidate.text[:-1].rstrip(), pieces=tuple(pieces))
