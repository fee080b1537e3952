"""Cut from a basis what its theme does not share, by the trims and under the guards."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from masc_dsl.editing.cuts import Cut
from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import NO_WORDS, WordSet
from masc_engine.compression.combining import combine, effective
from masc_engine.compression.ranker import WordScores
from masc_engine.compression.risk.assessing import RiskAssessor, risk_assessors
from masc_engine.fusion.analysis import FusionRules
from masc_engine.fusion.grafting import main_word
from masc_engine.fusion.intersection import BARRED, Intersection
from masc_engine.fusion.merit import Merit, harm_of, richest_of
from masc_engine.hooks.fusion import FusionPattern, FusionRole
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import Batch, Draft
from masc_engine.runtime.candidates import Candidate
from masc_engine.runtime.finishing import finish

# Prunings that are searched, whose risk is assessed, and that are finished in case a guard refuses the best.
_WIDTH, _ASSESSED, _DRAFTS = 24, 8, 2
_MOST_RISK = 0.35  # of a cut in a theme that nobody vouches for

# A group is given by the user, who vouches that it says one thing, so words in common will do for a shared phrase.
# A theme was found by the classifier, and may be noise. A summary's themes are pruned in more than one way.
Purpose = Literal["group", "theme", "summary"]


class Pruned(NamedTuple):
    intersection: Intersection
    candidate: Candidate  # its `score` is its merit

    @property
    def kept(self) -> WordSet:
        return self.candidate.kept & self.intersection.basis.outline.content

    @property
    def is_cut_deeply(self) -> bool:
        """Whether it has lost more than a linking word or a weekday, which is safe under any parse."""
        basis = self.intersection.basis
        return bool(basis.content - self.kept - basis.classes.time_word)


class _Goal(NamedTuple):
    """What one pruning of a basis aims at."""

    found: Intersection
    worth: Callable[[WordSet], float]  # of a set of words, as the sum of theirs; it guides the search
    merit: Merit
    is_bold: bool  # whether any trim will do, with no other source to show that it is safe
    by_merit: bool = False  # whether merit, and not worth, picks among the prunings that the search finds


def prune(
    themes: Sequence[Sequence[Intersection]], rules: RuleSet, parser: Parser, purpose: Purpose, union: bool
) -> dict[Intersection, list[Pruned]]:
    """For each basis, its best pruning for each goal, unless every one keeps a barred word."""
    pruned: dict[Intersection, list[Pruned]] = {each: [] for theme in themes for each in theme}
    goals = [goal for theme in themes for goal in _goals(theme, purpose, union)]
    numbers = {found: number for number, found in enumerate(dict.fromkeys(goal.found for goal in goals))}
    if not goals:
        return pruned
    batch = Batch(rules, [each.basis.tree for each in numbers], parser, [each.basis.sentence for each in numbers])
    trims = rules.of_kind("trim", "mcr")
    offered, required = batch.cuts(trims), {rule.name for rule in trims if rule.required}
    assessors = risk_assessors(batch)
    drafts = [
        (goal, draft)
        for goal in goals
        for at in [numbers[goal.found]]
        for draft in _drafts(batch, at, goal, offered[at], required, assessors[at])
    ]
    finished = finish(batch, [draft for _, draft in drafts])
    met: set[_Goal] = set()
    for (goal, draft), candidate in zip(drafts, finished, strict=True):
        if goal not in met and candidate and not candidate.kept & goal.found.barred:
            met.add(goal)
            if all(candidate.text != each.candidate.text for each in pruned[goal.found]):
                risk = assessors[draft.sentence].of_cuts(draft.cuts)
                rated = candidate.rated(goal.merit.of(candidate.kept, risk), {}, risk)
                pruned[goal.found].append(Pruned(goal.found, rated))
    return pruned


def _goals(theme: Sequence[Intersection], purpose: Purpose, union: bool) -> Iterator[_Goal]:
    """A summary has two to choose from: all that is shared, and only what is aligned. A union keeps all it can."""
    richest = richest_of(theme)
    for found in theme:
        outline, classes, merit = found.basis.outline, found.basis.classes, Merit(found, richest)
        if purpose != "group" and not (found.aligned_verbs or found.confirmed):
            continue
        if union:
            values = [BARRED if at in found.barred else -1.0 if at in classes.linking else 1.0 for at in outline.whole]
            yield _Goal(found, WordScores(outline, values, None).worth, merit, purpose == "group")
        elif purpose == "group":
            worth = WordScores(outline, found.values(), None).worth
            yield _Goal(found, worth, merit, is_bold=True, by_merit=True)
        else:
            spare = classes.spare
            for unwanted in (spare, spare | (outline.whole - found.aligned)) if purpose == "summary" else (NO_WORDS,):
                yield _Goal(found, WordScores(outline, found.values(unwanted), None).worth, merit, is_bold=False)


def _drafts(
    batch: Batch, at: int, goal: _Goal, offered: Sequence[Cut], required: set[str], assessor: RiskAssessor
) -> list[Draft]:
    found = goal.found

    def is_safe(cut: Cut) -> bool:
        return found.may_cut(cut.dropped) and harm_of(assessor.of_cuts([cut])) < _MOST_RISK

    cuts = [cut for cut in usable(offered, found, batch.rules, goal.is_bold) if goal.is_bold or is_safe(cut)]
    ways = combine(found.basis.outline.content, cuts, required, batch.guards[at], goal.worth, _WIDTH)
    allowed = (kept for kept in ways if not kept & found.barred)
    best = sorted(allowed, key=goal.merit.of if goal.by_merit else goal.worth, reverse=True)[:_ASSESSED]
    drafts = [Draft(at, kept, effective(ways[kept])) for kept in best]
    if goal.by_merit:
        drafts.sort(key=lambda draft: -goal.merit.of(draft.kept, assessor.of_cuts(draft.cuts)))
    return drafts[:_DRAFTS]


def usable(offered: Sequence[Cut], found: Intersection, rules: RuleSet, given: bool) -> list[Cut]:
    """Some trims are sound only where another document does without what they cut."""
    names = {rule.name: rule.query.names for rule in rules.of_kind("trim", "mcr")}

    def is_usable(cut: Cut) -> bool:
        if FusionRole.BESIDE in names[cut.rule]:
            top = main_word(found.basis, (cut.dropped & found.basis.content) or cut.dropped)
            return given and top not in found.shared
        return FusionRole.UNSHARED not in names[cut.rule] or found.does_without(cut.dropped, given)

    return list(filter(is_usable, offered)) if found.comparisons else []


def misread(prunings: Sequence[Pruned], rules: FusionRules, parser: Parser) -> list[bool]:
    """For each, whether its own parse is no sentence, or has other verbs or subjects than it was meant to keep.

    A pruning that rests on a wrong parse is seldom a sentence, and then the parser reads it in another way.
    """
    trees = parser.parse([each.candidate.text for each in prunings])
    if not trees:
        return []
    patterns = FusionPattern.SENTENCE, FusionPattern.VERB_OR_SUBJECT
    sound, anew = (rules.find(pattern, trees, parser) for pattern in patterns)
    return [not (whole and agrees) for whole, agrees in zip(sound, map(_agree, prunings, trees, anew), strict=True)]


def _agree(pruned: Pruned, anew: Tree, verbs_and_subjects: WordSet) -> bool:
    basis, kept = pruned.intersection.basis, list(pruned.kept)
    before, verb = basis.classes[FusionPattern.VERB_OR_SUBJECT], main_word(basis, pruned.kept)
    spelt = [basis.words[at].text.lower() for at in kept], [word.text.lower() for word in anew.words]
    for one, other, size in SequenceMatcher(None, *spelt, autojunk=False).get_matching_blocks():
        for at, now in zip(kept[one : one + size], range(other, other + size), strict=True):
            if (at in before) != (now in verbs_and_subjects) or (anew.words[now].head < 0) != (at == verb):
                return False
    return True
