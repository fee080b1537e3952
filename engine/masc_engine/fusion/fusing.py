"""`fuse`: choose a basis, prune what the theme does not share, and graft on what the basis lacks."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.corpus.arguments import each_text
from masc_engine.corpus.documents import Sentence
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.grafting import completed
from masc_engine.fusion.intersection import Intersection, differences_of
from masc_engine.fusion.planning import PrunedClause
from masc_engine.fusion.pruning import Pruned, Purpose, misread, prune
from masc_engine.fusion.results import Difference, Fusion, Link
from masc_engine.parsing.parser import Parser

_BASES = 3  # sentences of a theme that are tried as its basis; each is aligned with all the others
_LEAST_WORDS, _LEAST_SHARE = 2, 0.15  # of salient words, that an unconfirmed fusion must share
_ALIGNED = 3  # salient words that it must share, a verb among them, in a theme that was found by the classifier
_CONFIRMED = 0.1  # what a confirmed phrase adds to a basis's merit


class Fused(NamedTuple):
    """A fusion, with what sentence planning needs to know of its basis."""

    fusion: Fusion
    basis: FusionSentence | None = None


@dataclass(frozen=True)
class Fusing:
    """The job, with all that it has loaded, so that it can be sent to a worker."""

    rules: FusionRules
    parser: Parser
    grafts: bool = True

    @classmethod
    def load(cls, rules: str | Path | RuleSet | None = None, parser: Parser | None = None) -> "Fusing":
        loaded = FusionRules.load(rules)
        return cls(loaded, (parser or Parser()).under(loaded.rule_set))

    def __call__(self, groups: Sequence[Sequence[str | Sentence]]) -> list[Fusion]:
        """Plain sentences count as documents of their own, and are cited as s1, s2 and so on."""
        themes = [_sentences(group) for group in groups]
        trees = self.parse([sentence for theme in themes for sentence in theme])
        return [own[0].fusion for own in self.alternatives(themes, trees, "group")]

    def parse(self, sentences: Sequence[Sentence]) -> dict[Sentence, Tree]:
        trees = self.parser.parse([sentence.text for sentence in sentences], entities=self.rules.needs_entities)
        return dict(zip(sentences, trees, strict=True))

    def alternatives(
        self, themes: Sequence[Sequence[Sentence]], trees: Mapping[Sentence, Tree], purpose: Purpose
    ) -> list[list[Fused]]:
        """For each theme the fusions that its bases yield, best first; or else one that is empty."""
        sentences = [sentence for theme in themes for sentence in theme]
        if not sentences:
            return [[Fused(Fusion((), (), why="there is no sentence"))] for _ in themes]
        analyses = self.rules.analyse(sentences, [trees[each] for each in sentences], self.parser)
        remaining = iter(analyses)
        analysed = [[next(remaining) for _ in theme] for theme in themes]
        tried = [[Intersection(basis, theme, self.rules) for basis in _central(theme, purpose)] for theme in analysed]
        pruned = prune([each for theme in tried for each in theme], self.rules.rule_set, self.parser, purpose)
        found = [[one for each in own for one in pruned[each]] for own in tried]
        if purpose != "group":
            found = self._proofread([[each for each in own if _shares_enough(each, False)] for own in found])
        return [self._fusions(*each, purpose == "group") for each in zip(analysed, tried, found, strict=True)]

    def _proofread(self, themes: list[list[Pruned]]) -> list[list[Pruned]]:
        clauses = (PrunedClause(each.candidate, each.intersection.basis) for own in themes for each in own)
        bold = {each.candidate.text: each for each in clauses if each.is_cut_deeply}
        faulty = set(compress(bold, misread(list(bold.values()), self.rules, self.parser)))
        return [[each for each in own if each.candidate.text not in faulty] for own in themes]

    def _fusions(
        self, theme: list[FusionSentence], tried: list[Intersection], pruned: list[Pruned], given: bool
    ) -> list[Fused]:
        differences = differences_of(tried)
        trees = tuple(each.tree for each in theme)
        nothing = Fusion(tuple(each.sentence for each in theme), trees, differences=differences)
        richest = max((len(each.shared & each.basis.content) for each in tried), default=0)
        fit = [each for each in pruned if len(theme) == 1 or _shares_enough(each, given)]
        fit.sort(key=lambda each: -_merit(each, richest))
        first = next((each for each in fit if given and each.intersection.basis is theme[0]), None)
        if first:
            lead = next((each for each in fit if each is not first and _is_outdone(first, each)), first)
            fit.sort(key=lambda each: each is not lead)
        numbers = {each: number for number, each in enumerate(theme)}
        fusions = []
        for each in fit:
            basis, comparisons = each.intersection.basis, each.intersection.comparisons
            confirming = tuple(numbers[one.right] for one in comparisons if one.confirmed & each.candidate.kept)
            links = tuple(
                Link(word, numbers[one.right], other, rules)
                for one in comparisons
                for word, (other, rules) in sorted(one.shared.links.items())
            )
            fusion = replace(
                nothing,
                candidate=completed(each, pruned if self.grafts else ()),
                basis=numbers[basis],
                links=links,
                confirming=confirming,
                why=_why(len(confirming), len(theme)),
            )
            fusions.append(Fused(fusion, basis))
        return fusions or [Fused(replace(nothing, why=_why_not(tried, differences)))]


def fuse(
    sentences: Iterable[str], *, rules: str | Path | RuleSet | None = None, parser: str = "sm", cache: bool = True
) -> Fusion:
    """One sentence for what several share. For many groups, `Fusing.load(...)` takes a list and is far faster."""
    group = list(each_text(sentences, Sentence))
    return Fusing.load(rules, Parser(parser, cache))([group])[0]


def _sentences(group: Sequence[str | Sentence]) -> list[Sentence]:
    if isinstance(group, str):
        raise TypeError("expected a list of groups, each a list of sentences; for one group, call masc_engine.fuse")
    numbered = enumerate(each_text(group, Sentence), 1)
    given = (each if isinstance(each, Sentence) else Sentence.alone(each, f"s{at}") for at, each in numbered)
    return [sentence for sentence in given if sentence.text]


def _central(theme: Sequence[FusionSentence], purpose: Purpose) -> list[FusionSentence]:
    """The first of a group, and the distinct sentences that have most of the others' words, in the order given."""
    keys = [{each.keys[at] for at in each.salient} for each in theme]
    counts = Counter(key for own in keys for key in own)
    whole = [(at, each.sentence) for at, each in enumerate(theme) if not each.sentence.quoted]
    distinct = {sentence.text: at for at, sentence in reversed(whole)}.values()
    ranked = sorted(distinct, key=lambda at: (-sum(counts[key] - 1 for key in keys[at]) / (len(keys[at]) + 20), at))
    return [theme[at] for at in sorted({*ranked[:_BASES], 0} if theme and purpose == "group" else ranked[:_BASES])]


def _shares_enough(pruned: Pruned, given: bool) -> bool:
    found, kept = pruned.intersection, pruned.candidate.kept
    if found.confirmed & found.basis.classes.predicate & kept:
        return True
    salient = found.basis.salient & kept
    if not given:
        has_verb = found.aligned_verbs & kept
        return bool(has_verb) and len(found.shared & salient) >= max(_ALIGNED, len(salient) / 2)
    shared = len((found.shared | found.related) & (salient - found.basis.classes.description))
    size = len(salient)
    return (shared >= _LEAST_WORDS and shared >= _LEAST_SHARE * size) or shared == len(found.basis.salient) > 0


def _is_outdone(first: Pruned, other: Pruned) -> bool:
    """Whether the other says only what is aligned, where the first has an unshared main verb or a mere pronoun."""
    own, rival = (PrunedClause(each.candidate, each.intersection.basis) for each in (first, other))
    unaligned = (rival.kept & rival.basis.salient) - other.intersection.aligned - rival.basis.classes.description
    if own.verb in first.intersection.shared:
        is_vague = own.kept.first in own.basis.classes.pronoun_subject
        is_named = unaligned and unaligned.last < rival.verb and rival.verb in other.intersection.aligned
        return bool(is_vague and is_named)
    return not unaligned and rival.verb in other.intersection.aligned_verbs | other.intersection.confirmed


def _merit(pruned: Pruned, richest: int) -> float:
    """How well the words that are kept match those that are shared, as an F-measure."""
    found, kept = pruned.intersection, pruned.candidate.kept
    content = found.basis.content & kept
    worth = len(content & found.shared) - len(found.basis.classes.pronoun_subject & kept) / 2
    unshared_description = found.basis.classes.description - found.shared
    merit = 2 * worth / (len(content - unshared_description) + richest or 1)
    return merit + _CONFIRMED * bool(found.confirmed & kept)


def _why(confirming: int, size: int) -> str:
    if size == 1:
        return "there is only one sentence"
    if confirming:
        return f"{confirming + 1} of {size} sentences share a verb and two of its constituents"
    return "the sentences share these words, though no verb with two constituents"


def _why_not(tried: Sequence[Intersection], differences: Sequence[Difference]) -> str:
    if differences:
        return "the sentences disagree"
    if any(each.barred for each in tried):
        return "the sentences look alike, but differ in who did what"
    return "the sentences share too little"
