"""What two passages can have in common. Each feature is a kind of item, and a passage has a set of each kind."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from masc_dsl.rules.loading import load_rules
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.tree import Tree
from masc_engine.hooks.alignment import AlignmentClass
from masc_engine.lexicon.words import derivations, synonyms, verb_classes
from masc_engine.text.terms import STOP_STEMS, stem

NEAR = 5  # words; as far apart as the two members of a composite feature may be


class Term(NamedTuple):
    """A content word."""

    at: int
    text: str
    stem: str
    lemma: str
    pos: str
    heads_phrase: bool
    governor: str  # the stem of the nearest content word above it


def terms_of(passages: Sequence[Sequence[Tree]]) -> list[list[Term]]:
    """For each passage. Its words are numbered on from sentence to sentence, with a gap of `NEAR` between two."""
    trees = [tree for passage in passages for tree in passage]
    heads = load_rules("alignment").patterns[AlignmentClass.PHRASE_HEAD].heads(Forest.of(trees)) if trees else ()
    remaining = iter(heads)
    return [_terms(passage, remaining) for passage in passages]


def _terms(trees: Sequence[Tree], phrase_heads: Iterator[bool]) -> list[Term]:
    terms, offset = [], 0
    for tree in trees:
        words = tree.words
        stems = [_content_stem(word.text) for word in words]
        for at, word in enumerate(words):
            heads = bool(next(phrase_heads))
            if stems[at]:
                above = word.head
                while above >= 0 and not stems[above]:
                    above = words[above].head
                governor = stems[above] if above >= 0 else ""
                terms.append(
                    Term(offset + at, word.text.lower(), stems[at], word.lemma.lower(), word.pos, heads, governor)
                )
        offset += len(words) + NEAR
    return terms


@lru_cache(maxsize=2**16)
def _content_stem(text: str) -> str:
    found = stem(text.lower().replace(",", "").replace(".", ""))
    return found if found not in STOP_STEMS and any(map(str.isalnum, found)) else ""


@lru_cache(maxsize=2**16)
def related_stems(lemma: str, pos: str) -> tuple[str, ...]:
    return tuple(map(stem, (lemma, *synonyms(lemma, pos, 2), *derivations(lemma))))


def _near(terms: Sequence[Term], distance: int = NEAR) -> Iterator[tuple[Term, Term]]:
    for at, one in enumerate(terms):
        for other in terms[at + 1 : at + 1 + distance]:
            if other.at - one.at <= distance:
                yield one, other


def _either_way(pairs: Iterable[tuple[Term, Term]]) -> Iterator[tuple[str, str]]:
    return ((a.stem, b.stem) if a.stem < b.stem else (b.stem, a.stem) for a, b in pairs)


ITEMS: dict[str, Callable[[Sequence[Term]], Iterable[Hashable]]] = {
    # Primitive
    "stem": lambda terms: (term.stem for term in terms),
    "word": lambda terms: (term.text for term in terms),
    "word and part of speech": lambda terms: ((term.lemma, term.pos) for term in terms),
    "first four letters": lambda terms: (term.text[:4] for term in terms),
    "noun-phrase head": lambda terms: (term.stem for term in terms if term.heads_phrase),
    "proper noun": lambda terms: (term.stem for term in terms if term.pos == "PROPN"),
    "number": lambda terms: (term.stem for term in terms if term.pos == "NUM"),
    "verb": lambda terms: (term.stem for term in terms if term.pos == "VERB"),
    "synonym": lambda terms: (each for term in terms for each in related_stems(term.lemma, term.pos)),
    "verb class": lambda terms: (each for term in terms if term.pos == "VERB" for each in verb_classes(term.lemma)),
    # Composite: by order, by distance and by syntactic class
    "two in order": lambda terms: ((one.stem, other.stem) for one, other in _near(terms)),
    "two side by side": lambda terms: _either_way(_near(terms, 2)),
    "two near": lambda terms: _either_way(_near(terms)),
    "two near, one a verb": lambda terms: _either_way(p for p in _near(terms) if "VERB" in (p[0].pos, p[1].pos)),
    "two noun-phrase heads near": lambda terms: _either_way(_near([term for term in terms if term.heads_phrase])),
    "word and its governor": lambda terms: ((term.stem, term.governor) for term in terms if term.governor),
}
