"""Why two sentences align; or else which two words came nearest to it, and under which paraphrase."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple

from masc_dsl.diagnostics.suggestions import suggestion
from masc_dsl.errors import MascError
from masc_dsl.rules.model import Rule
from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import WordSet
from masc_engine.authoring.descriptions import Detail
from masc_engine.authoring.paraphrase_misses import ParaphraseMisses
from masc_engine.corpus.documents import Sentence
from masc_engine.fusion.alignment import Aligner
from masc_engine.fusion.analysis import FusionRules, FusionSentence
from masc_engine.fusion.comparison import SentenceComparison, compare
from masc_engine.fusion.links import Alignment, Pair
from masc_engine.parsing.parser import Parser
from masc_engine.runtime.batch import MAX_WORDS
from masc_engine.runtime.sources import is_tree

PairOutcome = Literal["aligned", "partly", "clash", "missed"]


class WordLink(NamedTuple):
    a: int
    b: int
    rules: tuple[str, ...]
    inferred: bool  # from the context, and not from the spelling or a list
    name: Literal["a", "b"] | None  # which of the two a fusion prefers, if they are taken to refer to one thing


class NearestMiss(NamedTuple):
    words: Pair | None  # None where a rule was asked about, and has no two words to try
    rule: Rule | None
    facts: tuple[Detail, ...]


@dataclass(frozen=True, slots=True)
class PairExplanation:
    trees: tuple[Tree, Tree]
    outcome: PairOutcome
    links: tuple[WordLink, ...]
    unaligned: tuple[WordSet, WordSet]  # content words
    clashes: tuple[Detail, ...]
    miss: NearestMiss | None


def explain_pair(rules: str | Path, name: str | None, sentences: Sequence[str], parser: Parser) -> PairExplanation:
    """With a `name`, the miss is that rule's, unless it took part."""
    loaded = FusionRules.load(rules)
    names = [rule.name for rule in loaded.rule_set.of_kind("paraphrase")]
    if name and name not in names:
        advice = suggestion(name, names) or "to explain another kind of rule, give one sentence"
        raise MascError(f"{rules}: has no paraphrase named `{name}`; {advice}")
    left, right = _analysed(sentences, loaded, parser)
    aligner, comparison = Aligner(left, right, loaded), compare(left, right, loaded)
    found = Alignment()
    for phrase in (phrase for phrase in aligner.phrases if phrase.aligned.constituents):
        found.add(phrase.aligned)
    links, clashes = tuple(_links(found)), tuple(dict.fromkeys(_clashes(left, comparison, found)))
    unaligned = left.content - found.left, right.content - found.right
    outcome = _outcome(left, right, found, bool(clashes))
    misses, miss = ParaphraseMisses(aligner, loaded), None
    pairs = _nearest_pairs(aligner, found)
    if name and all(name not in link.rules for link in links):
        miss = NearestMiss(*misses.of_rule(name, pairs))
    elif not name and pairs:
        miss = NearestMiss(pairs[0], *misses.at(*pairs[0]))
    return PairExplanation((left.tree, right.tree), outcome, links, unaligned, clashes, miss)


def _analysed(sentences: Sequence[str], rules: FusionRules, parser: Parser) -> list[FusionSentence]:
    trees = [
        Tree.from_penn(text) if is_tree(text) else parser.parse([text], rules.needs_entities)[0] for text in sentences
    ]
    if any(len(tree.words) > MAX_WORDS for tree in trees):
        raise MascError(f"a sentence has more than {MAX_WORDS} words, so it is not aligned")
    return rules.analyse([Sentence.alone(tree.text) for tree in trees], trees, parser)


def _links(found: Alignment) -> Iterator[WordLink]:
    names: dict[int, Literal["a", "b"]] = {each.word: "a" if each.name_is_left else "b" for each in found.renamings}
    for word, (other, rules) in sorted(found.links.items()):
        yield WordLink(word, other, rules, word in found.inferred, names.get(word))


def _clashes(left: FusionSentence, comparison: SentenceComparison, found: Alignment) -> Iterator[Detail]:
    for each in comparison.clashes.disputes:
        yield Detail(each.kind, f'"{left.words[each.word].text}" against "{comparison.right.words[each.other].text}"')
    if not comparison.clashes.disputes:
        for word in comparison.clashes.barred & found.left & left.content:
            yield Detail("unshared", f'"{left.words[word].text}" aligns, but B does not say the same with it')


def _outcome(left: FusionSentence, right: FusionSentence, found: Alignment, clashes: bool) -> PairOutcome:
    if clashes:
        return "clash"
    if found.left.overlaps(left.classes.predicate) or found.right.overlaps(right.classes.predicate):
        return "aligned"
    return "partly" if found.links else "missed"


def _nearest_pairs(aligner: Aligner, found: Alignment) -> list[Pair]:
    """Unaligned verbs, those with most in common first; and unaligned words in the same role under aligned ones."""
    left, right = aligner.left, aligner.right
    ours, theirs = left.content - found.left, right.content - found.right
    verbs = list(product(ours & left.classes.predicate, theirs & right.classes.predicate))
    verbs.sort(key=lambda pair: -aligner.size(aligner.frame(*pair)))
    rivals = [pair for phrase in aligner.phrases for pair in phrase.aligned.rivals]
    rivals = [(word, other) for word, other in rivals if word in ours and other in theirs]
    has_rivals_under_a_verb = rivals and any(phrase.word in left.classes.predicate for phrase in aligner.phrases)
    return rivals + verbs if has_rivals_under_a_verb else verbs + rivals
