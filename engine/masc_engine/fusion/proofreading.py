"""A pruning that rests on a wrong parse is seldom a sentence, and then the parser reads it in another way."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from masc_dsl.editing.outline import each_of
from masc_dsl.trees.tree import Tree
from masc_engine.fusion.analysis import Knowledge
from masc_engine.fusion.planning import Clause
from masc_engine.parsing.parser import Parser


def misread(clauses: Sequence[Clause], knowledge: Knowledge, parser: Parser) -> list[bool]:
    """For each, whether its own parse is no sentence, or has other verbs or subjects than it was meant to keep."""
    trees = parser.parse([clause.candidate.text for clause in clauses])
    sound = knowledge.find("sentence", trees, parser) if trees else []
    return [not (whole and _agree(clause, tree)) for clause, tree, whole in zip(clauses, trees, sound, strict=True)]


def _agree(clause: Clause, anew: Tree) -> bool:
    old, kept = clause.basis.words, list(each_of(clause.kept))
    spelt = [old[at].text.lower() for at in kept], [word.text.lower() for word in anew.words]
    for one, other, size in SequenceMatcher(None, *spelt, autojunk=False).get_matching_blocks():
        for at, word in zip(kept[one : one + size], anew.words[other : other + size], strict=True):
            same_class = (old[at].tag[:2] == "VB") == (word.tag[:2] == "VB")
            same_role = ("subj" in old[at].dep) == ("subj" in word.dep)
            if not (same_class and same_role) or (word.head < 0) != (at == clause.verb):
                return False
    return True
