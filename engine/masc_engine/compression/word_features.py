"""What the ranker knows of each word: its place in the tree and its neighbours, and nothing of any rule."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from masc_dsl.editing.outline import Outline

# Each word is described by its own traits and by some of these relatives'. "head/head" is its head's head.
SLOTS = {
    "word": ("lemma", "ending", "tag", "dep", "case", "enclosed", "repeated", "side", "rank", "size", "depth"),
    "position": ("at", "start", "place", "end", "length", "from root", "commas", "verbs before", "verbs after"),
    "head": ("lemma", "tag", "dep", "size", "start", "side"),
    "head/head": ("lemma", "dep"),
    "head/head/head": ("dep",),
    "head/left child": ("dep",),
    "head/right child": ("dep", "size"),
    "head/last child": ("dep",),
    "previous": ("lemma", "tag", "dep"),
    "previous/previous": ("tag",),
    "next": ("lemma", "tag", "dep"),
    "next/next": ("tag",),
    "first": ("lemma", "tag"),  # of the word's subtree
    "before": ("lemma", "tag", "dep"),  # the subtree
    "before/head": ("dep",),
    "after": ("tag", "dep"),
    "left child": ("lemma", "tag", "dep", "size"),
    "right child": ("lemma", "tag", "dep", "size"),
    "right child/right child": ("dep",),
    "last child": ("dep", "size"),
    "root": ("lemma", "tag", "at"),
    "root/left child": ("size",),
    "root/right child": ("dep",),
}
COLUMNS = [(relative, trait) for relative, traits in SLOTS.items() for trait in traits]
_BUCKET_EDGES = np.array([1, 2, 3, 4, 6, 8, 11, 15, 20, 26, 33, 42, 55])


class WordTable:
    """The words of a batch end to end, with a blank one last that stands for a missing relative."""

    def __init__(self, outlines: Sequence[Outline]) -> None:
        words = [word for outline in outlines for word in outline.tree.words]
        counts = np.array([len(outline.tree.words) for outline in outlines], dtype=np.intp)
        self.starts = np.concatenate([[0], np.cumsum(counts)])
        start, length, every = np.repeat(self.starts[:-1], counts), np.repeat(counts, counts), np.arange(len(words))
        self.depth = np.array([depth for outline in outlines for depth in outline.depths], dtype=np.intp)
        self.head = np.array([word.head for word in words], dtype=np.intp)
        self.head = np.where(self.head < 0, -1, self.head + start)
        subtrees = [subtree for outline in outlines for subtree in outline.subtrees]
        first = start + np.array([subtree.first for subtree in subtrees], dtype=np.intp)
        last = start + np.array([subtree.last for subtree in subtrees], dtype=np.intp)
        is_word = np.array([word.dep != "punct" for word in words], dtype=bool)
        left, right = every[is_word & (self.head > every)], every[is_word & (self.head >= 0) & (self.head < every)]

        def inside(at: NDArray[np.intp]) -> NDArray[np.intp]:
            return np.where((at >= start) & (at < start + length), at, -1)

        root = np.where(self.head < 0, every, self.head)
        for _ in range(int(self.depth.max(initial=0)).bit_length()):
            root = root[root]
        self.relatives = {
            "word": every,
            "position": every,
            "head": self.head,
            "previous": inside(every - 1),
            "next": inside(every + 1),
            "first": first,
            "before": inside(first - 1),
            "after": inside(last + 1),
            "left child": self._last_child(left[::-1]),
            "right child": self._last_child(right[::-1]),
            "last child": self._last_child(right),
            "root": root,
        }
        tags = [word.tag for word in words]
        lemmas, deps = [word.lemma.lower() for word in words], [word.dep for word in words]
        self.strings = {"lemma": lemmas, "ending": [word.text[-3:].lower() for word in words], "tag": tags, "dep": deps}

        def so_far(counted: Sequence[int]) -> NDArray[np.intp]:
            sums = np.cumsum(counted, dtype=np.intp)
            return np.asarray(sums - np.append(0, sums)[start])

        verbs = so_far([word.tag.startswith("VB") and not word.dep.startswith("aux") for word in words])
        self.numbers = {
            "side": np.where(self.head > every, 0, 7) + np.minimum(_bucket(abs(self.head - every)), 6),
            "size": _bucket(last - first + 1),
            "depth": np.minimum(self.depth, 9),
            "start": _bucket(first - start),
            "place": 10 * (every - start) // length,
            "end": _bucket(start + length - 1 - last),
            "case": np.array([word.text[:1].isupper() + word.text.isupper() for word in words], dtype=np.intp),
            "rank": self._ranks(right),
            "enclosed": so_far([(tag in ("``", "-LRB-")) - (tag in ("''", "-RRB-")) for tag in tags]).clip(0, 1),
            "repeated": _repeated(list(zip(start.tolist(), lemmas, strict=True))),
            "at": _bucket(every - start),
            "from root": np.clip(
                np.sign(every - root) * ((_bucket(abs(every - root)) + 1) // 2) + 6, 0, len(_BUCKET_EDGES)
            ),
            "commas": np.minimum(so_far([tag == "," for tag in tags]), 5),
            "verbs before": np.minimum(verbs, 6),
            "verbs after": np.minimum(verbs[start + length - 1] - verbs, 6),
            "length": _bucket(length),
        }

    def _last_child(self, children: NDArray[np.intp]) -> NDArray[np.intp]:
        """For each word, the last of `children` that depends on it, or -1."""
        found = np.full(len(self.head), -1)
        found[self.head[children]] = children
        return found

    def _ranks(self, right: NDArray[np.intp]) -> NDArray[np.intp]:
        """1 for the first dependent to the right of its head, 2 for the second, and so on; 0 for the others."""
        ordered = right[np.argsort(self.head[right], kind="stable")]
        heads = self.head[ordered]
        ranks = np.zeros(len(self.head), dtype=np.intp)
        ranks[ordered] = np.minimum(np.arange(len(ordered)) - np.searchsorted(heads, heads) + 1, 4)
        return ranks

    def codes(self, vocabularies: dict[str, dict[str, int]]) -> NDArray[np.intp]:
        """A row for each word and a column for each of COLUMNS. 0 is a missing relative and 1 an unknown value."""
        traits = {trait: values + 2 for trait, values in self.numbers.items()}
        for trait, values in self.strings.items():
            known = vocabularies[trait]
            traits[trait] = np.array([known.get(value, 1) for value in values], dtype=np.intp)
        padded = {trait: np.append(values, 0) for trait, values in traits.items()}
        relatives = {path: self._follow(path) for path in SLOTS}
        return np.stack([padded[trait][relatives[path]] for path, trait in COLUMNS], axis=1)

    def _follow(self, path: str) -> NDArray[np.intp]:
        found: NDArray[np.intp] = self.relatives["word"]
        for step in path.split("/"):
            found = np.append(self.relatives[step], -1)[found]
        return found


def column_sizes(vocabularies: dict[str, dict[str, int]]) -> list[int]:
    return [2 + (len(vocabularies[trait]) if trait in vocabularies else len(_BUCKET_EDGES) + 1) for _, trait in COLUMNS]


def _repeated(keys: Sequence[object]) -> NDArray[np.intp]:
    """1 where the same key comes earlier, 2 where it comes later, 3 where both."""
    first = dict(zip(reversed(keys), range(len(keys) - 1, -1, -1), strict=True))
    last = {key: at for at, key in enumerate(keys)}
    return np.array([(first[key] < at) + 2 * (last[key] > at) for at, key in enumerate(keys)], dtype=np.intp)


def _bucket(values: NDArray[np.intp]) -> NDArray[np.intp]:
    """The bucket of each count or distance. Buckets grow wider as the values grow."""
    return np.searchsorted(_BUCKET_EDGES, values, side="right")
