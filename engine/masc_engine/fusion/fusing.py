"""`fuse`: try each sentence as the basis, prune it, graft on what it lacks, and keep the best.

Every step takes the sentences in an order of their own, so the order in which they were given never matters.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from typing import NamedTuple

from masc_dsl.rules.model import RuleSet
from masc_dsl.trees.tree import Tree
from masc_engine.corpus.arguments import each_text
from masc_engine.corpus.documents import Sentence
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.differences import differences_in
from masc_engine.fusion.intersection import Intersection
from masc_engine.fusion.pair_matching import load_fusion_rules
from masc_engine.fusion.planning import intersected, united
from masc_engine.fusion.pruning import Pruned, Purpose, misread, prune
from masc_engine.fusion.results import Difference, Fusion, Link
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.candidates import Candidate, Span
from masc_engine.text.terms import content, stems


@dataclass(frozen=True, slots=True)
class FusionLimits:
    bases_of_group: int = 8  # the most central sentences are tried as the basis; each is aligned with all the others
    bases_of_theme: int = 4
    least_words: int = 2  # salient ones, that an unconfirmed fusion of a given group must share
    least_share: float = 0.15  # and their share of its own
    least_aligned: int = 3  # salient words that it must share, a verb among them, in a theme of the classifier's
    room_in_union: int = 40  # words that grafts may add
    room_in_summary: int = 10


LIMITS = FusionLimits()


class Fused(NamedTuple):
    """A fusion, with what sentence planning needs to know of its basis."""

    fusion: Fusion
    basis: FusionSentence | None = None


@dataclass(frozen=True)
class Fusing:
    """The job, with all that it has loaded, so that it can be sent to a worker."""

    rules: FusionRules
    parser: Parser
    union: bool = False

    @classmethod
    def load(
        cls, rules: str | Path | RuleSet | None = None, parser: Parser | None = None, *, union: bool = False
    ) -> "Fusing":
        loaded = load_fusion_rules(rules)
        return cls(loaded, (parser or Parser()).under(loaded.rule_set), union)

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
        remaining = iter(self.rules.analyse(sentences, [trees[each] for each in sentences], self.parser))
        analysed = [[next(remaining) for _ in theme] for theme in themes]
        tried = [self.intersections(theme, purpose) for theme in analysed]
        pruned = prune(tried, self.rules.rule_set, self.parser, purpose, self.union)
        given = purpose == "group"
        found = [_fit([one for each in own for one in pruned[each]], own, given, self.union) for own in tried]
        if not given:
            found = self._proofread(found)
        return [self._fusions(*each, purpose) for each in zip(analysed, tried, found, strict=True)]

    def intersections(self, theme: Sequence[FusionSentence], purpose: Purpose) -> list[Intersection]:
        """For each sentence that is tried as the basis, what the theme shares with it."""
        ordered = sorted(theme, key=lambda each: (len(each.sentence.text), each.sentence.text))
        return [Intersection(basis, ordered, self.rules) for basis in _central(ordered, purpose)]

    def _proofread(self, themes: list[list[Pruned]]) -> list[list[Pruned]]:
        bold = {each.candidate.text: each for own in themes for each in own if each.is_cut_deeply}
        faulty = set(compress(bold, misread(list(bold.values()), self.rules, self.parser)))
        return [[each for each in own if each.candidate.text not in faulty] for own in themes]

    def _fusions(
        self, theme: list[FusionSentence], tried: list[Intersection], pruned: list[Pruned], purpose: Purpose
    ) -> list[Fused]:
        numbers = {each: number for number, each in enumerate(theme)}
        places = {each.sentence: number for each, number in numbers.items()}
        differences = differences_in((each.basis, one) for each in tried for one in each.comparisons)
        differences = tuple(
            replace(each, sides=tuple(sorted(each.sides, key=lambda side: places[side.sentence])))
            for each in differences
        )
        nothing = Fusion(tuple(each.sentence for each in theme), tuple(each.tree for each in theme))
        nothing = replace(nothing, differences=differences)
        completed = list(self._completed(tried, sorted(pruned, key=lambda each: -each.candidate.score), purpose))
        completed.sort(key=lambda each: _union_rank(each[1]) if self.union else (-each[1].score, 0))
        fusions = [Fused(_fusion(nothing, numbers, found, candidate), found.basis) for found, candidate in completed]
        return fusions or [Fused(replace(nothing, why=_why_not(tried, differences)))]

    def _completed(
        self, tried: list[Intersection], pruned: list[Pruned], purpose: Purpose
    ) -> Iterator[tuple[Intersection, Candidate]]:
        given = purpose == "group"
        for each in pruned:
            if self.union:
                candidates = [united(each, tried, self.rules, given, LIMITS.room_in_union)]
            else:
                candidates = [intersected(each, pruned, self.rules, given)]
            if purpose == "summary":
                candidates.append(united(each, tried, self.rules, given, LIMITS.room_in_summary, brief=True))
            distinct = {candidate.text: candidate for candidate in candidates if candidate}
            yield from ((each.intersection, candidate) for candidate in distinct.values())


def fuse(
    sentences: Iterable[str],
    *,
    union: bool = False,
    rules: str | Path | RuleSet | None = None,
    parser: str = "sm",
    cache: bool = True,
) -> Fusion:
    """One sentence for what several share; with `union`, for all that they say and do not dispute.

    For many groups, `Fusing.load(...)` takes a list and is far faster.
    """
    group = list(each_text(sentences, Sentence))
    return Fusing.load(rules, Parser(parser, cache), union=union)([group])[0]


def _sentences(group: Sequence[str | Sentence]) -> list[Sentence]:
    if isinstance(group, str):
        raise TypeError("expected a list of groups, each a list of sentences; for one group, call masc_engine.fuse")
    numbered = enumerate(each_text(group, Sentence), 1)
    given = (each if isinstance(each, Sentence) else Sentence.alone(each, f"s{at}") for at, each in numbered)
    return [sentence for sentence in given if sentence.text]


def _central(theme: Sequence[FusionSentence], purpose: Purpose) -> list[FusionSentence]:
    """The distinct sentences that have most of the others' words."""
    keys = [{each.keys[at] for at in each.salient} for each in theme]
    counts = Counter(key for own in keys for key in own)
    whole = [(at, each.sentence) for at, each in enumerate(theme) if not each.sentence.quoted]
    distinct = {sentence.text: at for at, sentence in reversed(whole)}.values()
    ranked = sorted(distinct, key=lambda at: (-sum(counts[key] - 1 for key in keys[at]) / (len(keys[at]) + 20), at))
    return [
        theme[at] for at in sorted(ranked[: LIMITS.bases_of_group if purpose == "group" else LIMITS.bases_of_theme])
    ]


def _fit(prunings: list[Pruned], tried: Sequence[Intersection], given: bool, union: bool) -> list[Pruned]:
    """Where a given group has no clash, one basis that shares enough shows that all of them tell of one thing.

    Not so for a union: the basis that says most would win, however little it has to do with the rest.
    """
    fit = [each for each in prunings if _shares_enough(each, given)]
    if union or not given or not fit or any(each.barred for each in tried):
        return fit
    return [each for each in prunings if each in fit or _is_backed(each)]


def _is_backed(pruned: Pruned) -> bool:
    found = pruned.intersection
    return any(found.backing[at] for at in pruned.kept & found.basis.salient)


def _shares_enough(pruned: Pruned, given: bool) -> bool:
    found, kept = pruned.intersection, pruned.candidate.kept
    if found.confirmed & found.basis.classes.predicate & kept or (given and not found.comparisons):
        return True
    salient = found.basis.salient & kept
    if not given:
        has_verb = found.aligned_verbs & kept
        return bool(has_verb) and len(found.shared & salient) >= max(LIMITS.least_aligned, len(salient) / 2)
    shared = len((found.shared | found.related) & (salient - found.basis.classes.description))
    is_enough = shared >= max(LIMITS.least_words, LIMITS.least_share * len(salient))
    return is_enough or shared == len(found.basis.salient) > 0


def _union_rank(candidate: Candidate) -> tuple[float, int]:
    """The one that says most; of those, the one that was changed least."""
    said = (piece.sentence.text[piece.start : piece.end] for piece in candidate.pieces if isinstance(piece, Span))
    return -len({term for text in said for term in content(stems(text))}), len(candidate.cuts)


def _fusion(
    nothing: Fusion, numbers: Mapping[FusionSentence, int], found: Intersection, candidate: Candidate
) -> Fusion:
    comparisons = sorted(found.comparisons, key=lambda each: numbers[each.right])
    confirming = tuple(numbers[each.right] for each in comparisons if each.confirmed & candidate.kept)
    links = tuple(
        Link(word, numbers[each.right], other, rules)
        for each in comparisons
        for word, (other, rules) in sorted(each.shared.links.items())
    )
    why = _why(len(confirming), len(numbers))
    return replace(
        nothing, candidate=candidate, basis=numbers[found.basis], links=links, confirming=confirming, why=why
    )


def _why(confirming: int, size: int) -> str:
    if size == 1:
        return "there is only one sentence"
    if confirming:
        return f"{confirming + 1} of {size} sentences share a verb and two of its constituents"
    return "the sentences share these words, though no verb with two constituents"


def _why_not(tried: Sequence[Intersection], differences: Sequence[Difference]) -> str:
    if differences:
        return "the sentences disagree"
    kinds = {clash.kind for each in tried for one in each.comparisons for clash in one.clashes.found}
    for kind, what in ("who", "who did what"), ("when", "when it happened"), ("number", "their numbers"):
        if kind in kinds:
            return f"the sentences look alike, but differ in {what}"
    if any(each.barred for each in tried):
        return "the sentences look alike, but do not say the same"
    return "the sentences share too little"
