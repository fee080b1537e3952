"""Adding to a user's own trees what rules need and the trees lack."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from masc_dsl.trees.tree import Scheme, Tree, Word
from masc_engine.parsing.notices import notice_once
from masc_engine.parsing.projection import project
from masc_engine.parsing.protocol import Request
from masc_engine.parsing.universal import to_universal

SCHEME_NAMES = {"spacy": "spaCy's", "ud": "UD"}


class Needs(NamedTuple):
    phrases: bool
    scheme: Scheme | None
    entities: bool
    lemmas: bool

    def unmet_by(self, tree: Tree, has_entities: bool) -> "Needs":
        words = [word for word in tree.words if word.text.strip()]
        has_lemmas = all(word.lemma and word.tag and word.pos for word in words if word.text != "_")
        return Needs(
            self.phrases and not tree.labels,
            None if self.scheme == tree.scheme else self.scheme,
            self.entities and not has_entities,
            self.lemmas and not has_lemmas,
        )

    def names(self) -> list[str]:
        dependencies = f"dependencies with {SCHEME_NAMES.get(self.scheme or '')} labels"
        names = ("phrases", dependencies, "entities", "lemmas or tags")
        return [name for name, needed in zip(names, self, strict=True) if needed]


def complete(
    trees: Sequence[Tree], needs: Needs, parse: Callable[[list[Request], bool], list[Tree]], notices: bool
) -> list[Tree]:
    has_entities = any(word.ent for tree in trees for word in tree.words)
    lacks = [needs.unmet_by(tree, has_entities) for tree in trees]
    lacking = [number for number, lack in enumerate(lacks) if any(lack)]
    to_parse = [number for number in lacking if not _follows_from_dependencies(trees[number], lacks[number])]
    if notices and (names := dict.fromkeys(name for number in to_parse for name in lacks[number].names())):
        notice_once(f"the input has no {' and no '.join(names)}, which are needed here; spaCy supplies them")
    if notices and any(lack.scheme == "ud" for lack in lacks):
        notice_once("UD labels are needed here, so spaCy's dependencies are converted to those")
    requests = [_request(trees[number]) for number in to_parse]
    parsed = dict(zip(to_parse, parse(requests, needs.entities and not has_entities), strict=True))
    completed = list(trees)
    for number in lacking:
        tree = trees[number]
        completed[number] = _merge(tree, parsed.get(number, tree), lacks[number])
    return completed


def _follows_from_dependencies(tree: Tree, lack: Needs) -> bool:
    """Whether all that is lacking follows from the tree's own dependencies."""
    if tree.scheme != "spacy" or lack.entities or lack.lemmas:
        return False
    return all(word.tag and word.text.strip() for word in tree.words) and sum(w.head < 0 for w in tree.words) == 1


def _overt(tree: Tree) -> list[int]:
    """The words that are not traces."""
    return [index for index, word in enumerate(tree.words) if word.text.strip()]


def _request(tree: Tree) -> Request:
    words = [tree.words[index] for index in _overt(tree)]
    tokens = tuple(word.text for word in words)
    return Request(" ".join(tokens), tokens, tuple(word.tag for word in words))


def _merge(tree: Tree, parsed: Tree, lack: Needs) -> Tree:
    overt = _overt(tree)
    words = list(tree.words)
    supplied = to_universal(parsed.words) if lack.scheme == "ud" else parsed.words
    for index, new in zip(overt, supplied, strict=True):
        old = words[index]
        head, dep = (overt[new.head] if new.head >= 0 else -1, new.dep) if lack.scheme else (old.head, old.dep)
        morph = old.morph if old.pos and old.lemma else old.morph or new.morph
        known = old.lemma or new.lemma, old.tag or new.tag, old.pos or new.pos, morph, old.ent or new.ent
        words[index] = Word(old.text, old.start, old.end, *known, head, dep)
    if lack.scheme and 0 < len(overt) < len(words):
        _attach_traces(tree, words, set(overt))
    tree = replace(tree, words=tuple(words), scheme=lack.scheme or tree.scheme)
    if not lack.phrases:
        return tree
    labels, parents = _phrases(tree, parsed, overt)
    return replace(tree, labels=labels, parents=parents)


def _phrases(tree: Tree, parsed: Tree, overt: list[int]) -> tuple[tuple[str, ...], tuple[int, ...]]:
    if parsed.labels and len(overt) == len(tree.words):
        return parsed.labels, parsed.parents
    # A word with no text was not parsed, but must have its leaf.
    words = [word._replace(head=overt[0] if overt else min(0, at - 1), dep="dep") for at, word in enumerate(tree.words)]
    for index, word in zip(overt, parsed.words, strict=True):
        words[index] = word._replace(head=overt[word.head] if word.head >= 0 else -1)
    return project(words)


def _attach_traces(tree: Tree, words: list[Word], overt: set[int]) -> None:
    """Attach each trace to the head of the smallest phrase around it that has words, so that no trace is a head."""
    leaves = tree.leaves()
    for index in set(range(len(words))) - overt:
        node, around = leaves[index] if leaves else -1, set[int]()
        while node >= 0 and not (around := overt.intersection(tree.words_under(node))):
            node = tree.parents[node]
        around = around or overt
        words[index] = words[index]._replace(head=min(at for at in around if words[at].head not in around), dep="dep")
