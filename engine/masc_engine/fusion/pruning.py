"""Cut from a basis what its theme does not share, by the trims and under the guards."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from math import exp
from typing import Literal, NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.compression.combining import combine, effective
from masc_engine.compression.ranker import Ranker, WordScores
from masc_engine.fusion.analysis import FusionRules
from masc_engine.fusion.intersection import BARRED, Intersection
from masc_engine.fusion.planning import PrunedClause
from masc_engine.hooks.fusion import FusionPattern
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.candidates import Candidate
from masc_engine.runtime.finishing import finish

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
    worth: Callable[[WordSet], float]  # of a set of words, as the sum of theirs; it guides the search
    merit: Callable[[WordSet], float]  # of a finished pruning
    is_bold: bool  # whether any trim will do, with no other source to show that it is safe


def prune(
    intersections: Sequence[Intersection], rules: RuleSet, parser: Parser, purpose: Purpose
) -> dict[Intersection, list[Pruned]]:
    """For each basis, its best pruning for each goal, unless every one keeps a barred word."""
    pruned: dict[Intersection, list[Pruned]] = {each: [] for each in intersections}
    hopeful = [each for each in intersections if purpose == "group" or each.aligned_verbs or each.confirmed]
    if not hopeful:
        return pruned
    batch = Batch(rules, [each.basis.tree for each in hopeful], parser, [each.basis.sentence for each in hopeful])
    trims, numbers = rules.of_kind("trim", "mcr"), {each: number for number, each in enumerate(hopeful)}
    offered, required = batch.cuts(trims), {rule.name for rule in trims if rule.required}
    drafts = [
        (goal, draft)
        for goal in _goals(hopeful, purpose)
        for draft in _drafts(batch, numbers[goal.found], goal, offered, required)
    ]
    finished = finish(batch, [draft for _, draft in drafts])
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
    word_scores = Ranker.shipped().word_scores([each.basis.outline for each in loose]) if loose else []
    chances = {
        found: _chances(found, scores) for found, scores in zip(loose, word_scores, strict=True) if found.comparisons
    }
    for found in intersections:
        outline, spare = found.basis.outline, found.basis.classes.spare
        if found in chances:
            values = [BARRED if at in found.barred else each for at, each in enumerate(chances[found])]
            yield _Goal(
                found, WordScores(outline, values, None).worth, WordScores(outline, chances[found], None).score, True
            )
            continue
        for unwanted in (spare, spare | (outline.whole - found.aligned)) if purpose == "summary" else (NO_WORDS,):
            worth = WordScores(outline, found.values(unwanted), None).worth
            yield _Goal(found, worth, worth, purpose == "group")


def _chances(found: Intersection, scores: WordScores) -> list[float]:
    """Where no verb aligns, much that is shared goes unseen. So the compressor's judgement of each word counts too."""
    basis, chances = found.basis, []
    backers = Counter(word for each in found.comparisons for word in each.matched | each.related)
    for at, word in enumerate(basis.words):
        below = (child for child in basis.children[at] if child in basis.content)
        host = at if at in basis.content or word.head < 0 else next(below, word.head)
        votes = backers[host] / len(found.comparisons)
        chances.append(1 / (1 + exp(-(_BY_VOTES * votes + _BY_RANKER * scores.worth(WordSet.of(at)) + _BIAS))))
    return chances


def _drafts(
    batch: Batch, at: int, goal: _Goal, offered: Sequence[Sequence[Cut]], required: set[str]
) -> Iterator[Draft]:
    found = goal.found
    cuts = [cut for cut in offered[at] if found.comparisons and (goal.is_bold or found.may_cut(cut.dropped))]
    ways = combine(found.basis.outline.content, cuts, required, batch.guards[at], goal.worth, _WIDTH)
    for kept in sorted((kept for kept in ways if not kept & found.barred), key=goal.merit, reverse=True)[:_DRAFTS]:
        yield Draft(at, kept, effective(ways[kept]))


def misread(clauses: Sequence[PrunedClause], rules: FusionRules, parser: Parser) -> list[bool]:
    """For each, whether its own parse is no sentence, or has other verbs or subjects than it was meant to keep.

    A pruning that rests on a wrong parse is seldom a sentence, and then the parser reads it in another way.
    """
    trees = parser.parse([clause.candidate.text for clause in clauses])
    sound = rules.find(FusionPattern.SENTENCE, trees, parser) if trees else []
    return [not (whole and _agree(clause, tree)) for clause, tree, whole in zip(clauses, trees, sound, strict=True)]


def _agree(clause: PrunedClause, anew: Tree) -> bool:
    old, kept = clause.basis.words, list(clause.kept)
    spelt = [old[at].text.lower() for at in kept], [word.text.lower() for word in anew.words]
    for one, other, size in SequenceMatcher(None, *spelt, autojunk=False).get_matching_blocks():
        for at, word in zip(kept[one : one + size], anew.words[other : other + size], strict=True):
            same_class = (old[at].tag[:2] == "VB") == (word.tag[:2] == "VB")
            same_role = ("subj" in old[at].dep) == ("subj" in word.dep)
            if not (same_class and same_role) or (word.head < 0) != (at == clause.verb):
                return False
    return True
