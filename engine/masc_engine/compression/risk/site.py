"""Where a cut lies in the dependency tree.

In "The club edged closer Monday to a deal", a cut of "closer Monday" has the top "closer", the head "edged" and the
neighbours "edged" and "to". A cut of "Police said" from "Police said it rained" has no head, and lifts "rained".
"""

from typing import NamedTuple

from masc_dsl.editing.outline import Outline
from masc_dsl.trees.tree import Word
from masc_dsl.trees.word_sets import WordSet

NOBODY = Word("", 0, 0)  # stands for a head or a neighbour that is not there
_PHRASE = 5  # words at most


class Site(NamedTuple):
    outline: Outline
    words: tuple[Word, ...]  # and then NOBODY, which so stands both at -1 and past the last word
    gone: WordSet  # content words, as are `kept`
    kept: WordSet
    top: int  # of the words that go and whose heads do not, the one with the most beneath it
    strays: tuple[int, ...]  # the others of them
    lifted: int  # the highest word that stays though its head goes, or -1
    head: int  # of `top`
    first: int  # of the words that go
    last: int
    before: int  # the content word that stays before the cut, or -1
    after: int

    @classmethod
    def of(cls, outline: Outline, gone: WordSet) -> "Site":
        words, kept = outline.tree.words, outline.content - gone
        tops = sorted(
            (at for at in gone if words[at].head not in gone), key=lambda at: -len(outline.subtrees[at] & gone)
        )
        orphans = [at for at in kept & outline.subtrees[tops[0]] if words[at].head in gone]
        lifted = max(orphans, key=lambda at: len(outline.subtrees[at]), default=-1)
        top, *strays = tops
        first = gone.first
        places = words[top].head, first, gone.last, kept.before(first).last, kept.after(first).first
        return cls(outline, (*words, NOBODY), gone, kept, top, tuple(strays), lifted, *places)

    @property
    def marks(self) -> tuple[str, str]:
        """The tags of the punctuation on either side. An edge of the sentence counts as one, and a word as none."""
        flanks = self.first - 1, self.last + 1
        before, after = ("" if at in self.outline.content else self.words[at].tag or "|" for at in flanks)
        return before, after

    @property
    def shapes(self) -> tuple[str, ...]:
        """The kinds of cut that this is: by its length, by its marks, and by the labels of the tree."""
        size = "word" if len(self.gone) == 1 else "phrase" if len(self.gone) <= _PHRASE else "clause"
        setting = "set off" if all(self.marks) else "run on"
        if self.lifted >= 0:
            return size, setting, f"lifts {self.words[self.lifted].dep}"
        label = self.words[self.top].dep + ("<" if self.top < self.head else ">")
        return size, setting, label, f"{label} of {self.words[self.head].pos}"

    def kinship(self, one: int, other: int) -> str:
        if self.words[one].head == other or self.words[other].head == one:
            return "dependent" if self.words[other].head == one else "head"
        return "sister" if self.words[one].head == self.words[other].head else "distant"

    def dependents(self, head: int, among: WordSet) -> list[int]:
        words = self.words
        return [at for at in among & self.outline.subtrees[head] if words[at].head == head] if head >= 0 else []

    def ancestors(self) -> list[int]:
        """From the head up to the root."""
        path, at = [], self.head
        while at >= 0:
            path.append(at)
            at = self.words[at].head
        return path
