"""`fuse`: choose a basis, prune what the theme does not share, and graft on what the basis lacks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from masc_dsl.editing.cuts import Cut
from masc_dsl.editing.outline import each_of, first_of, last_of
from masc_dsl.rules import RuleSet
from masc_engine.candidates import Span
from masc_engine.compression.batch import Batch, Draft
from masc_engine.compression.combining import combine, effective
from masc_engine.compression.finishing import finish
from masc_engine.compression.ranker import Judge
from masc_engine.corpus.documents import Sentence
from masc_engine.fusion.analysis import Analysis, Knowledge
from masc_engine.fusion.differences import stated
from masc_engine.fusion.grafting import Pruned, completed
from masc_engine.fusion.intersection import BARRED, Intersection
from masc_engine.fusion.results import Difference, Fusion, Link
from masc_engine.parsing.parser import Parser

_BASES = 4  # sentences of a theme that are tried as its basis; each is aligned with all the others
_WIDTH, _DRAFTS = 24, 3  # prunings of a basis that are searched, and that are finished
_LEAST_WORDS, _LEAST_SHARE = 2, 0.15  # of telling words, that an unconfirmed fusion must share
_FIRST = 0.6  # the advantage of the sentence that was given first, or published first
_CONFIRMED = 0.1


@dataclass(frozen=True)
class Fusing:
    """The job, with all that it has loaded, so that it can be sent to a worker."""

    knowledge: Knowledge
    parser: Parser = Parser()
    grafts: bool = True

    @classmethod
    def load(cls, rules: str | Path | RuleSet | None = None, parser: Parser = Parser()) -> "Fusing":
        return cls(Knowledge.load(rules), parser)

    def __call__(self, groups: Sequence[Sequence[str | Sentence]]) -> list[Fusion]:
        """Plain sentences count as documents of their own, and are cited as s1, s2 and so on."""
        return [fusions[0] for fusions in self.alternatives([_sentences(group) for group in groups])]

    def alternatives(self, themes: Sequence[Sequence[Sentence]]) -> list[list[Fusion]]:
        """For each theme a fusion from each basis that yields one, best first; or else one that is empty."""
        sentences = [sentence for theme in themes for sentence in theme]
        trees = self.parser.parse([sentence.text for sentence in sentences], entities=self.knowledge.needs_entities)
        batch, analyses = self.knowledge.analyse(sentences, trees, self.parser)
        remaining = iter(analyses)
        analysed = [[next(remaining) for _ in theme] for theme in themes]
        tried = [[Intersection(basis, theme, self.knowledge) for basis in _central(theme)] for theme in analysed]
        pruned = _prune(batch, sentences, [each for theme in tried for each in theme])
        return [self._fusions(theme, own, pruned) for theme, own in zip(analysed, tried, strict=True)]

    def _fusions(self, theme: list[Analysis], tried: list[Intersection], pruned: dict[int, Pruned]) -> list[Fusion]:
        sentences, trees = tuple(each.sentence for each in theme), tuple(each.outline.tree for each in theme)
        differences = _differences(tried)
        own = [pruned[each.basis.number] for each in tried if each.basis.number in pruned]
        richest = max((each.shared & each.basis.content).bit_count() for each in tried) if tried else 0
        fit = [each for each in own if len(theme) == 1 or _shares_enough(each)]
        fusions = []
        for each in sorted(fit, key=lambda each: -_merit(each, theme[0], richest)):
            intersection, kept = each.intersection, each.candidate.kept
            confirming = tuple(theme.index(one.right) for one in intersection.comparisons if one.confirmed & kept)
            links = tuple(
                Link(word, theme.index(one.right), other, rules)
                for one in intersection.comparisons
                for word, (other, rules) in sorted(one.shared.links.items())
            )
            candidate = completed(each, own if self.grafts else ())
            why = _why(len(confirming), len(theme))
            basis = theme.index(intersection.basis)
            fusions.append(Fusion(sentences, trees, candidate, basis, links, confirming, differences, why))
        return fusions or [Fusion(sentences, trees, differences=differences, why=_why_not(tried, differences))]


def fuse(
    sentences: Iterable[str], *, rules: str | Path | RuleSet | None = None, parser: str = "sm", cache: bool = True
) -> Fusion:
    """One sentence for what several share. For many groups, `Fusing.load(...)` takes a list and is far faster."""
    return Fusing.load(rules, Parser(parser, cache))([[sentences] if isinstance(sentences, str) else list(sentences)])[0]


def _sentences(group: Sequence[str | Sentence]) -> list[Sentence]:
    given = (each if isinstance(each, Sentence) else Sentence.alone(each, f"s{at}") for at, each in enumerate(group, 1))
    return [sentence for sentence in given if sentence.text]


def _central(theme: Sequence[Analysis]) -> list[Analysis]:
    """The distinct sentences that have most of the words of the others, in the order given."""
    keys = [{each.keys[at] for at in each_of(each.telling)} for each in theme]
    counts = Counter(key for own in keys for key in own)
    distinct = {each.sentence.text: at for at, each in reversed(list(enumerate(theme)))}.values()
    ranked = sorted(distinct, key=lambda at: (-sum(counts[key] - 1 for key in keys[at]) / (len(keys[at]) + 20), at))
    return [theme[at] for at in sorted(ranked[:_BASES])]


def _prune(batch: Batch, sentences: Sequence[Sentence], intersections: Sequence[Intersection]) -> dict[int, Pruned]:
    """By the number of the basis: its best pruning that the guards allow, unless each keeps a barred word."""
    trims = batch.rules.of_kind("trim", "mcr")
    offered, required = batch.cuts(trims), {rule.name for rule in trims if rule.required}
    drafts = [(each, draft) for each in intersections for draft in _drafts(batch, each, offered, required)]
    best: dict[int, Pruned] = {}
    for (each, draft), candidate in zip(drafts, finish(batch, sentences, [draft for _, draft in drafts]), strict=True):
        if candidate and not candidate.kept & each.barred:
            best.setdefault(draft.sentence, Pruned(each, candidate))
    return best


def _drafts(batch: Batch, found: Intersection, offered: list[list[Cut]], required: set[str]) -> Iterator[Draft]:
    at, outline = found.basis.number, found.basis.outline
    worth = Judge(outline, found.values, None).worth
    ways = combine(outline.content, offered[at] if found.comparisons else (), required, batch.guards[at], worth, _WIDTH)
    for kept in sorted(ways, key=lambda kept: -ways[kept][0])[:_DRAFTS]:
        if ways[kept][0] > BARRED / 2:
            yield Draft(at, kept, effective(ways[kept][1]))


def _shares_enough(pruned: Pruned) -> bool:
    found, kept = pruned.intersection, pruned.candidate.kept
    if found.confirmed & found.basis.marks.predicate & kept:
        return True
    shared, telling = ((found.shared | found.akin) & found.basis.telling & kept).bit_count(), (found.basis.telling & kept).bit_count()
    return (shared >= _LEAST_WORDS and shared >= _LEAST_SHARE * telling) or shared == found.basis.telling.bit_count() > 0


def _merit(pruned: Pruned, first: Analysis, richest: int) -> float:
    """How well the words that are kept match those that are shared, as an F-measure."""
    found, kept = pruned.intersection, pruned.candidate.kept
    content = found.basis.content & kept
    worth = (content & found.shared).bit_count()
    worth -= (found.basis.marks.pronoun_subject & kept).bit_count() / 2
    merit = 2 * worth / ((content & ~found.basis.marks.description | content & found.shared).bit_count() + richest or 1)
    return merit + _FIRST * (found.basis is first) + _CONFIRMED * bool(found.confirmed & kept)


def _differences(tried: Sequence[Intersection]) -> tuple[Difference, ...]:
    """Disputes that have a side in common are one difference."""
    found: list[tuple[str, dict[Span, None]]] = []
    for each in tried:
        for word, disputes in each.disputes.items():
            for other, (kind, _, rival) in disputes:
                sides = dict.fromkeys([_side(each.basis, kind, word), _side(other, kind, rival)])
                known = next((known for same, known in found if same == kind and known.keys() & sides), None)
                if known is None:
                    found.append((kind, sides))
                else:
                    known.update(sides)
    return tuple(Difference(kind, tuple(sides)) for kind, sides in found)


def _side(sentence: Analysis, kind: str, word: int) -> Span:
    words = stated(sentence, kind, word)
    return Span(sentence.sentence, sentence.words[first_of(words)].start, sentence.words[last_of(words)].end)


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
