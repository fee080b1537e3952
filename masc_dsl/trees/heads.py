"""Which child heads a phrase, by the table in Collins's thesis (1999, pages 236-238) as Tregex applies it."""

from functools import cache

import numpy as np

from masc_dsl.trees.columns import Column, Ints, Mask, follow
from masc_dsl.trees.graphs import Graph, PhraseGraph

# Each search runs from the left or the right. Categories are tried in turn; those joined by | are tried together.
# Where nothing is found, the head is the first child that the last search meets.
_NOUN_PHRASE = ("right NN|NNP|NNPS|NNS|NX|POS|JJR", "left NP", "right $|ADJP|PRN CD JJ|JJS|RB|QP")
_SEARCHES = {
    "ADJP": ("left NNS QP NN $ ADVP JJ VBN VBG ADJP JJR NP JJS DT FW RBR RBS SBAR RB",),
    "ADVP": ("right RB RBR RBS FW ADVP TO CD JJR JJ IN NP JJS NN",),
    "CONJP": ("right CC RB IN",),
    "FRAG": ("right",),
    "LST": ("right LS :",),
    "NAC": ("left NN NNS NNP NNPS NP NAC EX $ CD QP PRP VBG JJ JJS JJR ADJP FW",),
    "NML": _NOUN_PHRASE,
    "NP": _NOUN_PHRASE,
    "PP": ("right IN TO VBG VBN RP FW",),
    "PRT": ("right RP",),
    "QP": ("left $ IN NNS NN JJ RB DT CD NCD QP JJR JJS",),
    "RRC": ("right VP NP ADVP ADJP PP",),
    "S": ("left TO IN VP S SBAR ADJP UCP NP",),
    "SBAR": ("left WHNP WHPP WHADVP WHADJP IN DT S SQ SINV SBAR FRAG",),
    "SBARQ": ("left SQ S SINV SBARQ FRAG",),
    "SINV": ("left VBZ VBD VBP VB MD VP S SINV ADJP NP",),
    "SQ": ("left VBZ VBD VBP VB MD VP SQ",),
    "UCP": ("right",),
    "VP": ("left TO VBD VBN MD VBZ VB VBG VBP AUX AUXG VP ADJP NN NNS NP",),
    "WHADJP": ("left CC WRB JJ ADJP",),
    "WHADVP": ("right CC WRB",),
    "WHNP": ("left WDT WP WP$ WHADJP WHPP WHNP",),
    "WHPP": ("right IN TO FW",),
    "X": ("right",),
    "XS": ("right IN",),
}
_PUNCTUATION = ("''", "``", "-LRB-", "-RRB-", ".", ":", ",")
_UNLISTED = 100


def collins_heads(phrases: PhraseGraph, categories: Column) -> Ints:
    """The head child of each node. A phrase that the table lacks is headed by its first child."""
    codes, ranks, from_right = _table()
    numbers = categories.vocabulary.numbers
    code = np.zeros(len(numbers), np.intp)
    code[categories.vocabulary.find(codes)] = [codes[category] for category in codes if category in numbers]
    code = code[categories.ids]
    pair = code[phrases.parent] * len(ranks) + code
    rank, size = ranks.take(pair), phrases.size
    best = np.full(size + 1, (_UNLISTED + 1) * size)
    standing = rank * size + np.where(from_right.take(pair), size - 1 - phrases.nodes, phrases.nodes)
    np.minimum.at(best, phrases.parent, standing)
    heads = ((standing == best[phrases.parent]) & (phrases.parent >= 0)).nonzero()[0]

    # The head of "A and B" is A.
    head_child = np.full(size, -1)
    head_child[phrases.parent[heads]] = heads
    heads = heads[heads - phrases.parent[heads] > 2]
    conjunction = phrases.previous_sister[heads]
    conjunct = follow(phrases.previous_sister, conjunction)
    moves = (rank[heads] < _UNLISTED) & (conjunct >= 0) & categories.is_in(("CC", "CONJP"))[conjunction]
    moves &= ~categories.is_in(_PUNCTUATION)[conjunct]
    head_child[phrases.parent[heads]] = np.where(moves, conjunct, heads)
    return head_child


def dependency_heads(phrases: PhraseGraph, deps: Graph, labels: Column) -> Ints:
    """The word of each phrase that stands highest in the dependency tree, punctuation aside."""
    size = deps.size
    standing = np.append((deps.depth + size * labels.is_in(("punct",))) * size + deps.nodes, 0)
    bounds = np.column_stack((phrases.first_word, phrases.last_word + 1)).ravel()
    return np.where(phrases.length > 0, np.minimum.reduceat(standing, bounds)[::2] % size, -1)


@cache
def _table() -> tuple[dict[str, int], Ints, Mask]:
    """A code for each category, and for each parent's and child's codes the child's rank and the side searched."""
    named = sorted({*_SEARCHES, *" ".join(map(" ".join, _SEARCHES.values())).replace("|", " ").split()})
    codes = {category: code for code, category in enumerate(named, 1)}
    ranks = np.full((len(codes) + 1, len(codes) + 1), _UNLISTED)
    from_right = np.zeros(ranks.shape, bool)
    for parent, searches in _SEARCHES.items():
        from_right[codes[parent]] = searches[-1].startswith("right")
        tries = [(side, group) for side, *groups in map(str.split, searches) for group in groups]
        for rank, (side, group) in enumerate(tries):
            children = [codes[category] for category in group.split("|")]
            ranks[codes[parent], children] = rank
            from_right[codes[parent], children] = side == "right"
    return codes, ranks, from_right
