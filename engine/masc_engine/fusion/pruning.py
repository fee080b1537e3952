"""Cut from a basis what its theme does not share, by the trims and under the guards."""

from collections.abc import Callable, Iterator, Sequence
from math import exp
from statistics import fmean
from typing import Literal, NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.rules.model import RuleSet
from masc_engine.compression.combining import combine, effective
from masc_engine.compression.finishing import finish
from masc_engine.compression.ranker import Judge, Ranker
from masc_engine.fusion.intersection import BARRED, Intersection
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.candidates import Candidate

_WIDTH, _DRAFTS = 16, 2  # prunings that are searched, and that are finished in case a guard refuses the best
_BY_VOTES, _BY_RANKER, _BIAS = 1.6, 2.5, -2.2  # the log odds that a word is shared; from the training part of PyrFus

# A group is given by the user, who vouches that it says one thing: words in common will do for a shared phrase, and
# its first sentence is the basis if it can be. A theme was found by the classifier, and may be noise.
Purpose = Literal["group", "theme", "summary"]


class Pruned(NamedTuple):
    intersection: Intersection
    candidate: Candidate


class _Goal(NamedTuple):
    """What one pruning of a basis aims at."""

    found: Intersection
    worth: Callable[[int], float]  # of a set of words, as the sum of theirs; it guides the search
    merit: Callable[[int], float]  # of a finished pruning
    is_bold: bool  # whether any trim will do, with no other source to show that it is safe


def prune(
    intersections: Sequence[Intersection], rules: RuleSet, parser: Parser, purpose: Purpose
) -> dict[Intersection, list[Pruned]]:
    """For each basis, its best pruning for each goal, unless every one keeps a barred word."""
    pruned: dict[Intersection, list[Pruned]] = {each: [] for each in intersections}
    hopeful = [each for each in intersections if purpose == "group" or each.aligned_verbs or each.confirmed]
    if not hopeful:
        return pruned
    batch = Batch(rules, [each.basis.outline.tree for each in hopeful], parser)
    trims, numbers = rules.of_kind("trim", "mcr"), {each: number for number, each in enumerate(hopeful)}
    offered, required = batch.cuts(trims), {rule.name for rule in trims if rule.required}
    drafts = [
        (goal, draft)
        for goal in _goals(hopeful, purpose)
        for draft in _drafts(batch, numbers[goal.found], goal, offered, required)
    ]
    finished = finish(batch, [each.basis.sentence for each in hopeful], [draft for _, draft in drafts])
    met: set[_Goal] = set()
    for (goal, _), candidate in zip(drafts, finished, strict=True):
        if goal not in met and candidate and not candidate.kept & goal.found.barred:
            met.add(goal)
            if all(candidate.text != each.candidate.text for each in pruned[goal.found]):
                pruned[goal.found].append(Pruned(goal.found, candidate))
    return pruned


def _goals(intersections: Sequence[Intersection], purpose: Purpose) -> Iterator[_Goal]:
    """A summary has two to choose from: all that is shared, and only what is aligned."""
    loose = [each for each in intersections if not each.aligned_verbs] if purpose == "group" else []
    judges = Ranker.shipped().judges([each.basis.outline for each in loose]) if loose else []
    chances = {found: _chances(found, judge) for found, judge in zip(loose, judges, strict=True) if found.comparisons}
    for found in intersections:
        outline, spare = found.basis.outline, found.basis.marks.spare
        if found in chances:
            values = [BARRED if found.barred >> at & 1 else each for at, each in enumerate(chances[found])]
            yield _Goal(found, Judge(outline, values, None).worth, Judge(outline, chances[found], None).score, True)
            continue
        for unwanted in (spare, spare | ~found.aligned) if purpose == "summary" else (0,):
            worth = Judge(outline, found.values(unwanted), None).worth
            yield _Goal(found, worth, worth, purpose == "group")


def _chances(found: Intersection, judge: Judge) -> list[float]:
    """Where no verb aligns, much that is shared goes unseen. So the compressor's judgement of each word counts too."""
    basis, chances = found.basis, []
    for at, word in enumerate(basis.words):
        below = (child for child in basis.children[at] if basis.content >> child & 1)
        host = at if basis.content >> at & 1 or word.head < 0 else next(below, word.head)
        votes = fmean((each.echoed | each.akin) >> host & 1 for each in found.comparisons)
        chances.append(1 / (1 + exp(-(_BY_VOTES * votes + _BY_RANKER * judge.worth(1 << at) + _BIAS))))
    return chances


def _drafts(
    batch: Batch, at: int, goal: _Goal, offered: Sequence[Sequence[Cut]], required: set[str]
) -> Iterator[Draft]:
    found = goal.found
    cuts = [cut for cut in offered[at] if found.comparisons and (goal.is_bold or found.may_cut(cut.dropped))]
    ways = combine(found.basis.outline.content, cuts, required, batch.guards[at], goal.worth, _WIDTH)
    for kept in sorted((kept for kept in ways if not kept & found.barred), key=goal.merit, reverse=True)[:_DRAFTS]:
        yield Draft(at, kept, effective(ways[kept][1]))
