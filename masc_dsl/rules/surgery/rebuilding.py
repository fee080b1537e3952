"""A sentence after surgery on its dependencies: its words numbered anew, with its text, phrases and lines to match."""

from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from masc_dsl.rules.surgery.draft import DraftSource, Piece, TreeDraft
from masc_dsl.trees.conllu import entity_in
from masc_dsl.trees.conllu_splicing import Splice, spliced
from masc_dsl.trees.conllu_writing import cells_of, with_cells
from masc_dsl.trees.forest import Forest
from masc_dsl.trees.spelling import escape, natural_gaps
from masc_dsl.trees.tree import Tree, Word

_NO_TAG = "X"  # above a new leaf whose word has no tag


class WordEdits(NamedTuple):
    """A word is known by its index in the source sentence, and a new word by a higher number. So are the heads."""

    words: list[Word]  # with the deleted ones
    order: list[int]  # the words that the sentence now has
    heirs: dict[int, int]  # for each deleted word, the head that it had
    cells: dict[tuple[int, str], str]  # what is new in DEPS and MISC


def rebuilt(source: Tree, edits: WordEdits, keeps_text: bool) -> Tree:
    notes = {word: cell for (word, column), cell in edits.cells.items() if column == "MISC"}
    for word, misc in notes.items():
        edits.words[word] = edits.words[word]._replace(ent=entity_in(misc))
    has_same_words = not edits.heirs and len(edits.words) == len(source.words)
    if has_same_words and (keeps_text or not (notes or _respelled(source, edits))):
        tree = Tree(source.text, tuple(edits.words), source.labels, source.parents, source.scheme, source.block)
    else:
        places = {word: place for place, word in enumerate(edits.order)} | {-1: -1}
        text, laid_out = _laid_out(source, edits, _gaps(source, edits, notes))
        words = tuple(word._replace(head=places[word.head]) for word in laid_out)
        tree = Tree(text, words, *_phrases(source, edits), source.scheme)
        if source.block:
            heirs = {word: _living_heir(word, edits.heirs) for word in edits.heirs}
            tree = replace(tree, block=spliced(source, tree, Splice(edits.order, heirs)))
    if cells := {(edits.order.index(word), key): c for (word, key), c in edits.cells.items() if word in edits.order}:
        tree = with_cells(tree, cells)
    return _with_labels_of_words(tree, source, edits) if tree.labels else tree


def _respelled(source: Tree, edits: WordEdits) -> set[int]:
    return {word for word, old in enumerate(source.words) if edits.words[word].text != old.text}


def _living_heir(word: int, heirs: dict[int, int]) -> int:
    for _ in heirs:
        word = heirs.get(word, word)
    return -1 if word in heirs else word


def _gaps(source: Tree, edits: WordEdits, notes: dict[int, str]) -> list[str]:
    """The space after each word but the last. Where words meet that did not, it is what a writer would put."""
    old, words, order = source.gaps(), edits.words, edits.order
    natural = list(natural_gaps([words[word].text for word in order], [words[word].tag for word in order]))
    has_spaces = len(old) < 3 or any(old[:-1])  # Chinese has none
    gaps, respelled = [], set(_respelled(source, edits))
    for place, (word, following) in enumerate(pairwise(order), 1):
        is_old = following < len(old) and word < len(old)
        gap = old[word] if is_old and old[word] == old[following - 1] else natural[place] * has_spaces
        if not gap and source.block and not respelled.isdisjoint((word, following)) and not _stands_apart(source, word):
            gap = natural[place] * has_spaces  # "didn't" as "did" and "not" is no longer one token
        if word in notes:
            gap = "" if "SpaceAfter=No" in notes[word].split("|") else gap or " " * _stands_apart(source, word)
        gaps.append(gap)
    return gaps


def _stands_apart(source: Tree, word: int) -> bool:
    """Whether only its own SpaceAfter=No could join the word to the next, as a multiword token does too."""
    return word >= len(source.words) or "SpaceAfter=No" in cells_of(source, "MISC")[word].split("|")


def _laid_out(source: Tree, edits: WordEdits, gaps: list[str]) -> tuple[str, list[Word]]:
    """The text, and the words with their offsets in it. "de" and "el" stay "del" while nothing parts them."""
    spellings, respelled = source.spellings(), _respelled(source, edits)
    spans = [(word.start, word.end) for word in source.words]
    text, words = source.text[: spans[0][0]], list[Word]()
    for span, group in groupby(edits.order, lambda word: spans[word] if word < len(spans) else word):
        members = list(group)
        is_fused = isinstance(span, tuple) and span[0] < span[1] and spans.count(span) > 1
        is_whole = is_fused and spans.count(span) == len(members)  # type: ignore[arg-type]
        for token in [members] if is_whole else [[member] for member in members]:
            first = edits.words[token[0]]
            is_as_spelled = token[0] < len(spans) and token[0] not in respelled
            form = source.text[first.start : first.end] if is_whole else first.text
            if is_as_spelled and not is_fused:
                form = spellings[token[0]]
            words += (edits.words[word]._replace(start=len(text), end=len(text) + len(form)) for word in token)
            gap = gaps[len(words) - 1] if len(words) <= len(gaps) else ""
            text += form + (gap or " " * (token[-1] != members[-1]))
    return text, words


def _phrases(source: Tree, edits: WordEdits) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """A deleted word's leaf goes, and a new word's stands beside its neighbour's."""
    if not source.labels or edits.order == list(range(len(source.words))):
        return source.labels, source.parents
    draft = TreeDraft(DraftSource(Forest.of([source])), 0)
    leaves = source.leaves()
    tags = {word: source.parents[leaf] for word, leaf in enumerate(leaves)}
    for place, word in enumerate(edits.order):
        if word not in tags:
            index = draft.nodes.index(tags[edits.order[place - 1]] if place else tags[0])
            tags[word] = draft.new_node()
            piece = Piece([tags[word], draft.new_node()], [_NO_TAG, ""], [0, 1])
            draft.paste(piece, draft.end(index) if place else index, max(draft.depths[index], 1))
    for word in edits.heirs.keys() & range(len(leaves)):
        draft.take(leaves[word])
    draft.settle(draft.source.labels[0])
    return tuple(draft.spelled(draft.labels)), draft.parents()


def _with_labels_of_words(tree: Tree, source: Tree, edits: WordEdits) -> Tree:
    """A word's new spelling and tag show in the phrase tree too."""
    labels = list(tree.labels)
    for leaf, number, word in zip(tree.leaves(), edits.order, tree.words, strict=True):
        old = source.words[number] if number < len(source.words) else Word("", 0, 0)
        if word.text != old.text:
            labels[leaf] = escape(word.text)
        if word.tag != old.tag:
            labels[tree.parents[leaf]] = escape(word.tag) or _NO_TAG
    return replace(tree, labels=tuple(labels))
