"""The roles that paraphrases imply, by which one paraphrase can build on another.

In "Italy was defeated by France", `passive-subject` makes "Italy" an object and `passive-agent` makes "France" a
subject. A rule about "X defeats Y" must see them so. The other rules are therefore matched on a tree that also has a
copy of "Italy" and of "France" under the verb, each with its implied label. They are copies, since a word may serve two
verbs. A match on a copy is then put down to the word itself, and credited to both rules.
"""

from collections.abc import Sequence
from dataclasses import replace

from masc_dsl.trees.tree import Tree
from masc_dsl.trees.word_sets import WordSet
from masc_engine.fusion.paraphrases import Occurrence, Role


class ExtendedTree:
    def __init__(self, tree: Tree, roles: Sequence[Sequence[Role]], children: Sequence[Sequence[int]]) -> None:
        words, self._size = list(tree.words), len(tree.words)
        self._origins = list(range(self._size))
        self._implied: dict[int, Role] = {}  # by the copy
        for head, own in enumerate(roles):
            for role in (role for role in own if role.rules):
                copy, below = len(words), [child for child in children[role.word] if child != head]
                self._implied[copy] = role
                self._origins += [role.word, *below]
                words.append(words[role.word]._replace(head=head, dep=role.label))
                words += [words[child]._replace(head=copy) for child in below]
        self.tree = replace(tree, words=tuple(words), labels=(), parents=())

    def is_copy(self, word: int) -> bool:
        return word >= self._size

    def original(self, found: Occurrence) -> Occurrence:
        if max(found.words.values()) < self._size:
            return found
        roles = [self._implied[word] for word in found.words.values() if word in self._implied]
        absorbed = WordSet.of(*(self._origins[word] for word in found.absorbed))
        return Occurrence(
            {name: self._origins[word] for name, word in found.words.items()},
            absorbed | WordSet.union(role.absorbed for role in roles),
            tuple(rule for role in roles for rule in role.rules),
        )
