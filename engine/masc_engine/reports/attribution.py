"""Which rule answers for each word that a candidate has lost or gained."""

from collections.abc import Iterable, Iterator, Sequence

from masc_dsl.editing.wording import Run
from masc_dsl.trees.word_sets import WordSet
from masc_engine.runtime.candidates import Candidate

# The parts of a frame, as `anaphora.framing` lists them among the rules.
_BEFORE, _AFTER = ("with-prompt", "with-label"), ("with-rebuttal", "with-reason")


class EditingRules:
    def __init__(self, candidate: Candidate) -> None:
        assert candidate.tree
        self._candidate, self._tree = candidate, candidate.tree
        writings = [cut.writing for cut in candidate.cuts if cut.writing]
        self.rewritten = WordSet.union([WordSet.of(*candidate.replaced), *(each.touched for each in writings)])
        self._rules = [""] * len(self._tree.words)
        for cut in candidate.cuts:
            for at in cut.dropped - candidate.kept:
                self._rules[at] = self._rules[at] or cut.rule
            for at, _ in cut.writing.printed if cut.writing else ():
                self._rules[at] = cut.rule
        for at, rule in list(self._names_and_phrases()):
            self._rules[at] = rule
        self._spread_to_marks()

    def of_word(self, at: int) -> str:
        return self._rules[at]

    def of_insertion(self, piece: int, around: Sequence[int], is_last: bool) -> str:
        """For a piece of the output, which stands beside or in place of the words `around`."""
        candidate = self._candidate
        if piece < len(candidate.frame.before):
            return ", ".join(rule for rule in _BEFORE if rule in candidate.rules)
        if piece >= len(candidate.pieces) - len(candidate.frame.after):
            return _first(rule for rule in _AFTER if rule in candidate.rules)
        appending = _first(cut.rule for cut in candidate.cuts if is_last and cut.writing and cut.writing.appended)
        inner_first = (*around[1:-1], *around)
        return appending or _first(self._rules[at] for at in inner_first if at in candidate.replaced)

    def _names_and_phrases(self) -> Iterator[tuple[int, str]]:
        """What is written without a template, such as a full name, comes with a cut that is empty or lies beside it.

        Such cuts are made last, and in the order in which their words were replaced.
        """
        cuts = [cut for cut in self._candidate.cuts if not cut.writing and cut.rule not in (*_BEFORE, *_AFTER)]
        words = [at for at in self._candidate.replaced if not self._rules[at] and not self._is_only_mended(at)]
        empty = [cut.rule for cut in cuts if not cut.dropped]
        if len(empty) > len(words):  # several phrases were grafted on one word, and nothing says by which rule each
            yield from ((at, ", ".join(dict.fromkeys(empty))) for at in words)
            return
        for at in reversed(words):
            beside = WordSet.span(max(at - 2, 0), at + 3)  # a comma may stand between
            if own := [cut for cut in cuts if not cut.dropped or cut.dropped.overlaps(beside)]:
                cuts.remove(own[-1])
                yield at, own[-1].rule

    def _is_only_mended(self, at: int) -> bool:
        """Whether the word has gained no more than a capital, a mark or the conjunction of its list."""
        conjunctions = {word.text for word in self._tree.words if word.tag == "CC"}
        return all(
            (piece.tree is self._tree and (piece.first, piece.stop) == (at, at + 1))
            if isinstance(piece, Run)
            else piece in conjunctions or not any(map(str.isalnum, piece))
            for piece in self._candidate.replaced[at]
        )

    def _spread_to_marks(self) -> None:
        """What mending has dropped goes with the cut beside it."""
        size, kept = len(self._rules), self._candidate.kept
        for neighbour, order in ((-1, range(1, size)), (1, range(size - 2, -1, -1))):
            for at in order:
                if at not in kept and (at + neighbour not in kept or at + neighbour in self.rewritten):
                    self._rules[at] = self._rules[at] or self._rules[at + neighbour]


def _first(rules: Iterable[str]) -> str:
    return next(filter(None, rules), "")
