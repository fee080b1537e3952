"""A trim that rests on a wrong parse is seldom a sentence, and then the parser reads it in quite another way."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from masc_dsl.editing.outline import each_of
from masc_dsl.trees.tree import Tree
from masc_engine.candidates import Candidate
from masc_engine.parsing.parser import Parser


def misread(candidates: Sequence[Candidate], parser: Parser) -> list[bool]:
    """For each candidate, whether its own parse has another main verb or subject than the trim was meant to leave."""
    trimmed = [each for each in candidates if each.tree and each.text != each.sentence.text]
    trees = dict(zip((each.text for each in trimmed), parser.parse([each.text for each in trimmed]), strict=True))
    return [each.text in trees and not _agree(each, trees[each.text]) for each in candidates]


def _agree(candidate: Candidate, anew: Tree) -> bool:
    assert candidate.tree
    old, new = candidate.tree.words, anew.words
    kept = list(each_of(candidate.kept & (1 << len(old)) - 1))
    matcher = SequenceMatcher(None, [old[at].text.lower() for at in kept], [word.text.lower() for word in new], False)
    places = {
        kept[one + step]: other + step for one, other, size in matcher.get_matching_blocks() for step in range(size)
    }

    def kept_head(at: int) -> int:
        while (at := old[at].head) >= 0 and not candidate.kept >> at & 1:
            pass
        return at

    tops = [at for at in places if old[at].pos != "PUNCT" and kept_head(at) < 0]
    root = next(at for at, word in enumerate(new) if word.head < 0)
    return root in {places[at] for at in tops}
