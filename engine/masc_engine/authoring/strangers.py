"""Why a search may have found nothing."""

from collections.abc import Iterator

from masc_dsl.diagnostics.suggestions import closest
from masc_dsl.patterns.attributes import LABELS, TESTABLE
from masc_dsl.patterns.form import Literal, Pattern, Test, walk
from masc_dsl.phrasing import either
from masc_dsl.trees.forest import Forest


class Strangers:
    """The labels and tags of a pattern that the trees seen so far lack: the likeliest reason for finding nothing."""

    def __init__(self, pattern: Pattern) -> None:
        tests = [part for part, negated in walk(pattern) if isinstance(part, Test) and not (negated or part.negated)]
        self._unseen = {
            (test.attribute, value.text): set[str]()
            for test in tests
            for value in test.values
            if isinstance(value, Literal) and test.attribute in (*LABELS, "dep", "tag", "pos", "cpos", "upos")
        }
        self._on = pattern.on

    def see(self, forest: Forest) -> None:
        for (attribute, text), seen in list(self._unseen.items()):
            column = TESTABLE[attribute].column(forest, self._on)
            if text in column.vocabulary.numbers:
                del self._unseen[attribute, text]
            else:
                ids = column.ids[forest.phrases.has_children] if attribute in LABELS else column.ids
                seen.update(column.vocabulary.values[number] for number in set(ids.tolist()))

    def notices(self) -> Iterator[str]:
        for (attribute, text), seen in self._unseen.items():
            near = closest(text, seen)
            advice = f"; did you mean {either(near)}?" if near else ""
            yield f"nothing in the input has the {'label' if attribute in (*LABELS, 'dep') else 'tag'} `{text}`{advice}"
