"""What the model of risk knows of a cut. Nothing here depends on the rule that made it.

A trait is a fact that holds or not, such as "before=,". A measure is a number, such as the share of words that go.
Each counts once by itself, and once more for the cut's shape: a cut after a comma means more for a relative clause
than for an adjective.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import log, log1p
from typing import NamedTuple

from masc_dsl.editing.outline import Outline
from masc_dsl.rules.loading import load_rules
from masc_dsl.trees.tree import Word
from masc_dsl.trees.word_sets import WordSet
from masc_engine.compression.risk.site import Site
from masc_engine.compression.risk.usage import (
    EDGE,
    NOTHING_AFTER,
    NOTHING_BEFORE,
    Usage,
    is_open_class,
    relation,
    symbol,
    word_class,
)

_ALWAYS = {"always": 3.0}  # the bias; its value is large so that the penalty on weights leaves it nearly free
# Four cuts in five parse alike, so these come to 0 on average, which is the value where there was no second parse.
_SECOND_PARSE = {True: -0.4, False: 1.6}


class Description(NamedTuple):
    shapes: tuple[str, ...]  # from the broadest to the narrowest
    features: Mapping[str, float]  # the measures, and 1 for each trait that holds

    def reparsed(self, parses_alike: bool) -> "Description":
        """With what a second parse has shown."""
        return Description(self.shapes, {**self.features, "second parse": _SECOND_PARSE[parses_alike]})


@cache
def _word_lists() -> Mapping[str, Sequence[str]]:
    """For each lemma, the names of the shipped word lists that hold it."""
    names: dict[str, list[str]] = {}
    for name, lemmas in load_rules("lexicon").words.items():
        for lemma in lemmas:
            names.setdefault(lemma, []).append(name)
    return names


class CutDescriber:
    """Describes any number of cuts of one sentence, which it studies once."""

    def __init__(self, outline: Outline, chances: Sequence[float], usage: Usage) -> None:
        """`chances` are the ranker's, that a person would keep each word."""
        self._outline, self._chances, self._usage = outline, chances, usage
        words = outline.tree.words
        self._lemmas = [word.lemma.lower() for word in words]
        lists = _word_lists()
        self._lists = [lists.get(lemma, ()) for lemma in self._lemmas]
        self._surprises = [usage.surprise(word) for word in words]
        self._worth = sum(chances[at] for at in outline.content) or 1.0
        self._information = sum(self._surprises[at] for at in outline.content) or 1.0

    def describe(self, gone: WordSet) -> Description:
        site = Site.of(self._outline, gone)
        traits = {
            *self._phrase(site),
            *self._surroundings(site),
            *self._seam(site),
            *self._doubts(site),
            *self._rest(site),
        }
        measures = self._loss(site) | self._need(site) | _ALWAYS
        return Description(site.shapes, dict.fromkeys(traits, 1.0) | measures)

    def _phrase(self, site: Site) -> Iterator[str]:
        """What goes."""
        top = site.words[site.top]
        yield from self._word("top", site, site.top)
        yield f"first={symbol(site.words[site.first])}"
        yield f"size={len(site.gone).bit_length()}"
        for at in site.dependents(site.top, site.gone):
            yield f"with={site.words[at].dep}"
            yield f"with={relation(site.words[at])}"
            if at > site.top and not is_open_class(top):
                yield from self._word("object", site, at)
                yield f"phrase={symbol(top)} {site.words[at].pos}"
        for at in site.gone:
            yield f"takes={site.words[at].pos}"
            for name in self._lists[at]:
                yield f"takes %{name}"
        if site.lifted >= 0:
            yield from self._word("lifted", site, site.lifted)
            for at in site.dependents(site.lifted, site.kept):
                yield f"lifted has={site.words[at].dep} {symbol(site.words[at])}"

    def _surroundings(self, site: Site) -> Iterator[str]:
        """What it goes from."""
        head, path = site.words[site.head], site.ancestors()
        yield from self._word("head", site, site.head)
        yield f"head is={head.dep}"
        yield f"joins={head.pos} {symbol(site.words[site.top])}"
        yield f"depth={min(len(path), 5)}"
        yield f"head's role={head.dep} {symbol(site.words[head.head])}"
        for at in path[1:]:
            yield f"within={site.words[at].dep}"
            for name in self._lists[at]:
                yield f"under %{name}"
        others = site.dependents(site.head, site.kept)
        for at in others:
            yield f"head has={site.words[at].dep}"
            yield f"head has={relation(site.words[at])}"
            for name in self._lists[at]:
                yield f"beside %{name}"
        if not any((at > site.head) == (site.top > site.head) and is_open_class(site.words[at]) for at in others):
            yield "last on its side"
        if not any(at > site.head for at in others):
            yield "head ends its phrase"

    def _seam(self, site: Site) -> Iterator[str]:
        """What stands on either side, marks included."""
        before, after = symbol(site.words[site.first - 1]), symbol(site.words[site.last + 1])
        yield from (f"before={before}", f"after={after}")
        yield f"between={' '.join(site.marks)}"
        yield f"from={symbol(site.words[site.first])} to={after}"
        yield f"last={site.words[site.last].tag} next={site.words[site.last + 1].pos}"
        if site.before >= 0 and site.after >= 0:
            yield f"neighbours={site.kinship(site.before, site.after)}"
        if site.after >= 0:
            yield f"next is={site.kinship(site.top, site.after)}"
            yield f"next={symbol(site.words[site.after])} {site.words[site.after].dep}"
        yield f"seam={site.words[site.before].pos} {site.words[site.after].pos}"
        yield f"follows={site.words[site.before].dep}"
        yield f"precedes={site.words[site.after].dep}"
        if site.before == site.head >= 0:
            yield "follows its head"
        if site.before < 0:
            yield "opens"
        if site.after < 0:
            yield "closes"
        around = site.first - 1, site.first, site.last, site.last + 1
        yield "capitals=" + "".join("A" if at > 0 and site.words[at].text[:1].isupper() else "a" for at in around)
        if site.words[site.last + 1].text[:1].isupper():
            yield "before a capital"

    def _rest(self, site: Site) -> Iterator[str]:
        """What the sentence is left with."""
        words = self._outline.tree.words
        root = site.lifted if site.head < 0 else site.ancestors()[-1]
        yield from self._word("root", site, root)
        for at in site.dependents(root, site.kept):
            yield f"root has={words[at].dep} {words[at].pos}"
        kept = {words[at].pos: words[at] for at in site.kept}
        yield from [f"keeps={pos}" for pos, word in kept.items() if is_open_class(word)]
        yield from [f"takes the last={words[at].pos}" for at in site.gone if words[at].pos not in kept]
        if site.head >= 0:
            branch = [site.top, *site.ancestors()][-2]
            yield f"branch={words[branch].dep}"
            yield f"head keeps={min(len(self._outline.subtrees[site.head] & site.kept).bit_length(), 5)}"
            yield f"words after head={min(len((self._outline.subtrees[site.head] & site.kept).after(site.head)), 4)}"
            for at in site.dependents(site.head, site.kept):
                if relation(words[at]) == relation(words[site.top]):
                    yield "has a twin"

    def _doubts(self, site: Site) -> Iterator[str]:
        """Signs that the parse is wrong, or that the cut takes more or less than a phrase."""
        words, gone = self._outline.tree.words, site.gone
        yield from (f"stray={words[at].dep}" for at in site.strays)
        if gone.extent.overlaps(site.kept):
            yield "scattered"
        inner = gone.extent - self._outline.content
        yield from (f"holds={words[at].tag}" for at in inner)
        yield from (f"holds={words[at].dep}" for at in gone if at != site.top and words[at].pos in ("VERB", "AUX"))
        if any(words[at].head not in gone for at in inner if site.first < at):
            yield "holds another's mark"
        for at in gone:
            if words[at].head in gone and at != site.top:
                yield f"inner={words[at].dep}"
        # A word that stays may point at one that goes, as "the mill" does at "a mill".
        lemma = self._lemmas.__getitem__
        lost = {lemma(at) for at in gone if is_open_class(words[at])}
        later = list(site.kept.after(site.last))
        if not lost.isdisjoint(map(lemma, later)):
            yield "said again after"
        if not lost.isdisjoint(map(lemma, site.kept.before(site.first))):
            yield "said before"
        if site.head >= 0 and lemma(site.head) in map(lemma, site.kept.minus(site.head)):
            yield "head said twice"
        if "PRON" in [words[at].pos for at in later]:
            yield "pronoun after"

    def _word(self, role: str, site: Site, at: int) -> Iterator[str]:
        if at >= 0:
            yield f"{role}={self._lemmas[at]}"
            yield f"{role} tag={site.words[at].tag}"
            for name in self._lists[at]:
                yield f"{role} %{name}"

    def _loss(self, site: Site) -> dict[str, float]:
        """How much of the message goes. Each measure is scaled to lie mostly between -1 and 1."""
        chances = [self._chances[at] for at in site.gone]
        information = sum(self._surprises[at] for at in site.gone)
        return {
            "share of words": 3 * len(site.gone) / len(self._outline.content) - 0.6,
            "words left": log(len(site.kept) / 18 + 0.01) * 1.5,
            "share of worth": 2 * (sum(chances) / self._worth) ** 0.5 - 0.6,
            "worth": log1p(sum(chances)) - 0.6,
            "chance of top": _log_odds(self._chances[site.top]) / 2,
            "chance of head": _log_odds(self._chances[site.head]) / 3 if site.head >= 0 else 0.0,
            "best chance": 2 * max(chances) - 0.8,
            "share of information": 3 * information / self._information - 0.6,
            "information left": log((self._information - information) / 90 + 0.01) * 1.5,
            "place": 2 * site.first / len(self._outline.whole) - 1,
            "words before": log1p(len(site.kept.before(site.first))) / 1.5 - 1,
        }

    def _need(self, site: Site) -> dict[str, float]:
        """How much the corpus expects the head to have what goes, and the neighbours to stand together."""
        usage, top, head = self._usage, site.words[site.top], site.words[site.head]
        left, right = (_symbol_at(site, at) for at in (site.before, site.after))
        measures = {
            "seam": usage.affinity(left, right) / 2,
            "bond before": usage.affinity(left, symbol(site.words[site.first])) / 2,
            "bond after": usage.affinity(symbol(site.words[site.last]), right) / 2,
            "rarest word": max(self._surprises[at] for at in site.gone) / 4 - 2,
            "rarity of top": self._surprises[site.top] / 4 - 2 if is_open_class(top) else 0.0,
        }
        if site.before >= 0 and not site.dependents(site.before, site.kept.after(site.before)):
            measures["last word can end"] = self._lift(site.words[site.before], NOTHING_AFTER)
        if site.head < 0:
            return measures
        paired = usage.times_paired(head, top)
        return measures | {
            "rarity of head": self._surprises[site.head] / 4 - 2 if is_open_class(head) else 0.0,
            "head takes it": 3 * usage.rate(head, relation(top)) - 0.5,
            "head favours it": self._lift(head, relation(top)),
            "head favours its kind": self._lift(head, top.dep),
            "head does without": self._lift(head, NOTHING_AFTER if site.top > site.head else NOTHING_BEFORE),
            "paired": log1p(paired) / 2,
            "top belongs to head": 3 * paired / (usage.uses(top) + 5),
            "head belongs to top": 3 * paired / (usage.uses(head) + 5),
            f"distance from {word_class(head)}": log(abs(site.top - site.head)) - 0.7,
        }

    def _lift(self, word: Word, event: str) -> float:
        return log(self._usage.rate(word, event) / self._usage.class_rate(word, event))


def _symbol_at(site: Site, at: int) -> str:
    return symbol(site.words[at]) if at >= 0 else EDGE


def _log_odds(chance: float) -> float:
    return log((chance + 0.01) / (1.01 - chance))
